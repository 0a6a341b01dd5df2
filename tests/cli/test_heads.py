import json

import pytest

from arabic_coref.cli import main
from arabic_coref.formats import read_documents
from tests import tiny
from tests.trees import head_texts, write_treebank

FINNISH = [
    "kaupungin/NOUN/2/nmod talo/NOUN/0/root",
    "kissat/NOUN/0/root ja/CCONJ/3/cc koirat/NOUN/1/conj",
    "maan/NOUN/3/nmod uusi/ADJ/3/amod laki/NOUN/0/root",
]
CONFIGS = tiny.ROOT / "training_config" / "heads"


@pytest.fixture
def heads(capsys):
    def run(*arguments, status=0):
        assert main(["heads", *map(str, arguments)]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


@pytest.fixture
def treebank(tmp_path):
    return write_treebank(tmp_path / "fi.conllu", FINNISH)


@pytest.fixture
def train(heads, treebank, monkeypatch):
    monkeypatch.setenv("DATA", str(treebank.parent))

    def run(*arguments, config="english", status=0, **settings):
        paths = {"train_data_paths": [str(treebank)], "test_data_paths": [str(treebank)]}
        overrides = json.dumps(paths | settings)
        config = CONFIGS / f"{config}.jsonnet"
        return heads("train", config, "--overrides", overrides, *arguments, status=status)

    return run


@pytest.mark.parametrize("method", ["memory_based", "structured"])
def test_a_new_language_needs_only_a_treebank(heads, train, treebank, tmp_path, method):
    model = tmp_path / "fi.safetensors"
    scores = train("--output", model, detector={"type": method, "language": "fi"})
    assert json.loads(scores)["longer"] == {"mentions": 3, "precision": 1, "recall": 1, "f1": 1}
    assert heads("evaluate", treebank, "--model", model) == scores
    assert train(detector={"type": "stored", "path": str(model)}) == scores


@pytest.mark.parametrize(
    ("config", "method", "recall"),
    [("english", "heuristic", 1 / 4), ("chinese", "heuristic", 3 / 4), ("english", "rules", 1)],
)
def test_a_config_chooses_the_method_and_the_language(train, config, method, recall):
    scores = json.loads(train(config=config, **{"detector.type": method}))
    assert scores["longer"]["recall"] == recall


def test_a_treebank_in_utf_16_is_read_with_the_option_that_the_error_names(heads, train, treebank):
    evaluate = ("evaluate", treebank, "--method", "rules", "--language", "en")
    expected = heads(*evaluate), train()
    treebank.write_text(treebank.read_text("utf-8"), "utf-16")
    assert "--encoding" in heads(*evaluate, status=1)
    assert (heads(*evaluate, "--encoding", "utf-16"), train("--encoding", "utf-16")) == expected


def test_a_config_can_replace_the_test_data_s_tags(train, tmp_path):
    # The treebank calls the second word a name, which makes it the head. Our tagger knows better.
    line = "الرئيس/NOUN/0/root الجديد/PROPN/1/appos"
    settings = {
        "test_data_paths": [str(write_treebank(tmp_path / "ar.conllu", [line]))],
        "detector.type": "rules",
    }
    own, ours = (json.loads(train(config=c, **settings)) for c in ("arabic", "arabic_own_tagger"))
    assert (own["longer"]["f1"], ours["longer"]["f1"]) == (1, 0)


def test_apply_writes_heads_that_conllu_keeps(heads, tmp_path):
    record = {"text": "جاء أحمد وعلي مع أمهما", "clusters": [[[4, 13], [19, 22]]]}
    (tmp_path / "in.jsonl").write_text(json.dumps(record))
    heads("apply", tmp_path / "in.jsonl", "--output", tmp_path / "out.conllu")
    [document] = read_documents(tmp_path / "out.conllu")
    assert head_texts(document) == [["أحمد", "علي"], ["هما"]]

    [[first, _]] = json.loads(heads("apply", tmp_path / "in.jsonl", "--method", "heuristic"))[
        "mentions"
    ]
    assert (first["heads"], first["kind"]) == ([[4, 8]], "name")


def test_a_tagger_trained_on_a_users_treebank_is_used_in_place_of_ours(heads, tmp_path):
    rows = [("و", "CCONJ", "SpaceAfter=No"), ("جاء", "VERB", "_"), ("سوق", "PROPN", "_")]
    sentence = "".join(
        f"{number}\t{form}\t_\t{tag}\t_\t_\t0\troot\t_\t{misc}\n"
        for number, (form, tag, misc) in enumerate(rows, 1)
    )
    (tmp_path / "ar.conllu").write_text(f"{sentence}\n" * 40, encoding="utf-8")
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": "وجاء سوق", "clusters": [[[5, 8]]]}))
    tagger = tmp_path / "tagger"
    heads(
        "train-tagger", tmp_path / "ar.conllu", "--text", tmp_path / "in.jsonl", "--output", tagger
    )
    outputs = [
        heads("apply", tmp_path / "in.jsonl", "--tagger", name) for name in ("linear", tagger)
    ]
    assert [json.loads(o)["mentions"][0][0]["kind"] for o in outputs] == ["noun_phrase", "name"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "rules", "--language", "fi"], "knows ar, en, zh, not the language 'fi'"),
        (["--language", "fi"], "the detector is for 'ar', not the language 'fi'"),
        (["--tag-set", "stts"], "unknown tag set 'stts'"),
        (["--tag-set", "penn"], "fi.conllu: document fi.conllu: a token has no tag"),
        (["--method", "rules", "--language", "en", "--tagger", "linear"], "only Arabic can be"),
        (["--model", "missing"], "missing: No such file"),
        ([], "the corpus is not Arabic"),
    ],
)
def test_a_wrong_option_gives_one_line(heads, treebank, options, message):
    [line] = heads("evaluate", treebank, *options, status=1).splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"detector.type": "neural"}, "neural not in acceptable choices"),
        ({"detector": {"type": "rules", "language": "fi"}}, "not the language 'fi'"),
        ({"train_data_paths": []}, "has not been trained"),
        ({"train_data_paths": [str(tiny.WRITTEN)]}, "the text has no tokens or tags"),
    ],
)
def test_a_wrong_config_gives_one_line(train, settings, message):
    assert message in train(status=1, **settings).splitlines()[-1]
