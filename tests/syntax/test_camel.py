"""camel-tools' real disambiguator, on a stand-in database of three words in its format."""

import json
import sys

import pytest

from arabic_coref.document import Document
from arabic_coref.errors import ModelError
from arabic_coref.syntax import shipped
from arabic_coref.syntax.annotation import annotate_with, phrase_source
from arabic_coref.syntax.camel import CamelTagger

NAME = "calima-msa-r13"
STEMS = {"الرئيس": "noun", "الكبير": "adj", "الكتاب": "noun_prop"}
FEATURES = "diac lex bw gloss pos pos_lex_logprob lex_logprob"


def write_database(path):
    stems = [
        f"{word}\tN\tdiac:{word} lex:{word} bw:{word}/X gloss:x pos:{pos} pos_lex_logprob:-1"
        for word, pos in STEMS.items()
    ]
    sections = {
        "DEFINES": [f"DEFINE {name} {name}:*open*" for name in FEATURES.split()],
        "DEFAULTS": [f"DEFAULT pos:{pos}" for pos in {*STEMS.values()}],
        "ORDER": [f"ORDER {FEATURES}"],
        "TOKENIZATIONS": [],
        "STEMBACKOFF": ["STEMBACKOFF PROP N"],
        "PREFIXES": ["\tP\tdiac: bw: gloss:"],
        "SUFFIXES": ["\tS\tdiac: bw: gloss:"],
        "STEMS": [*stems, "NOAN\tN\tdiac:NOAN lex:NOAN bw:NOAN/NOUN_PROP gloss:x pos:noun_prop"],
        "TABLE AB": ["P N"],
        "TABLE BC": ["N S"],
        "TABLE AC": ["P S"],
    }
    lines = [line for name, rows in sections.items() for line in (f"###{name}###", *rows)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


@pytest.fixture
def data(tmp_path, monkeypatch):
    """An empty data folder. camel-tools reads its catalogue on import, so it is imported anew."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("CAMELTOOLS_DATA", str(tmp_path))
    yield tmp_path
    prefixes = ("camel_tools.data", "camel_tools.disambig", "camel_tools.morphology")
    for name in [name for name in sys.modules if name.startswith(prefixes)]:
        del sys.modules[name]


def write_catalogue(folder):
    component = {"default": NAME, "datasets": {NAME: {"path": NAME}}}
    components = {"DisambigMLE": component, "MorphologyDB": component}
    catalogue = {"version": "1", "packages": {}, "components": components}
    (folder / "catalogue.json").write_text(json.dumps(catalogue))


def test_its_parts_of_speech_replace_our_taggers(data):
    write_catalogue(data)
    (data / "data" / NAME).mkdir(parents=True)
    (data / "data" / NAME / "model.json").write_text("{}")
    write_database(data / "data" / NAME / "morphology.db")
    tagger = CamelTagger()

    document = Document.from_spans("الرئيس الكبير الكتاب", [[(0, 20)]])
    assert phrase_source(document, "ar", tagger).phrase((0, 20)).tags == ["NOUN", "ADJ", "PROPN"]
    [mention] = annotate_with(shipped.detector(), document, tagger).mentions
    assert (mention.heads, mention.kind) == (((14, 20),), "name")


@pytest.mark.parametrize("has_catalogue", [False, True])
def test_without_its_data_the_error_says_how_to_get_it(data, has_catalogue):
    if has_catalogue:
        write_catalogue(data)
    with pytest.raises(ModelError, match="not installed.*camel_data -i light"):
        CamelTagger()
