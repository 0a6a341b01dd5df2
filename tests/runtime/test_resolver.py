"""The shipped model, on the real encoder."""

import itertools
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref import Document, InputError, Resolver
from arabic_coref.document import MAX_CHARACTERS
from arabic_coref.formats import read_documents
from arabic_coref.runtime import passages
from arabic_coref.runtime.stored import DEFAULT_MODEL
from arabic_coref.scoring import Scorer, overt
from arabic_coref.text.normalise import bare
from benchmarks.retyping import RETYPINGS
from tests import tiny
from tests.contract import check_contract, spans

NEWS = (tiny.ROOT / "fixtures" / "news.txt").read_text(encoding="utf-8")
SENTENCE = "وصل الوزير إلى المدينة صباحا، وقال إنه سيزور مدارسها."


def chains(document):
    return [[(bare(m.text), m.kind, m.confidence) for m in c] for c in document.clusters]


def test_pronouns_and_dropped_subjects_join_their_noun_phrases(resolver):
    minister, city = resolver.resolve(SENTENCE).clusters
    assert minister.spans == [(4, 10), (34, 34), (37, 38), (44, 44)]
    assert [(m.text, m.kind) for m in city] == [
        ("المدينة", "noun_phrase"),
        ("ها", "attached_pronoun"),
    ]


def test_the_shipped_model_keeps_its_score_on_dev(resolver, shared_data):
    gold = list(read_documents(shared_data / "msa-coref" / "dev.jsonl"))
    scorer = Scorer()
    for key, response in zip(gold, resolver.pipe(d.text for d in gold), strict=True):
        scorer.add(overt(spans(key)), overt(spans(response)))
    assert scorer.scores()["conll"]["f1"] > 0.785


def test_the_shipped_weights_are_within_25_megabytes():
    files = [path for path in DEFAULT_MODEL.parent.rglob("*") if path.is_file()]
    assert 1e6 < sum(path.stat().st_size for path in files) <= 25e6


@pytest.mark.parametrize(
    "name",
    ["vocalised", "tatweel", "no hamzas", "presentation forms", "NFD", "direction marks", "CRLF"]
    + ["detached waw"],
)
def test_the_same_words_give_the_same_chains_however_they_are_typed(resolver, name):
    typed = "".join(RETYPINGS[name](NEWS))
    assert typed != NEWS
    document = resolver.resolve(typed)
    check_contract(document, typed)
    expected = chains(resolver.resolve(NEWS))
    assert chains(document) == expected != []


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(text, id=name)
        for name, text in {
            "empty": "",
            "one word": "كتابه",
            "two words": "قرأ كتابه",
            "spaces": " \t\r\n\u00a0",
            "punctuation": "... ،؟! «»",
            "letters": "و ب ل ه ك ي و",
            "a replacement character": "\ufffd",
            "a diacritic": "\u064e",
            "a joiner": "\u200d",
            "no pieces among words": "قال \ufffd الرجل \u064e إنه \u200d سيعود",
            "half a character": "قال الرجل \ud83d إنه سيعود",
            "English": "Mary said that she likes her job.",
            "mixed": "كتب John Smith 😀👨‍👩‍👧 في https://example.com/a?b=1 أنه سعيد بعمله",
            "ligatures": "قال محمد ﷺ إنه ﷺ ﷽",
            # The numbers take it past 512 pieces within the 200 words that a sentence may have.
            "a long sentence": "وقال الرجل 31415926535897932384626 إنه زار مدينته " * 33 + ".",
            "no punctuation": "".join(c for c in NEWS if unicodedata.category(c)[0] != "P"),
            "a long word": "قال " + "ب" * 10_000 + "ه إنه",
            "many marks": "قال" + "\u064e" * 10_000 + " إنه",
        }.items()
    ],
)
def test_odd_text_keeps_the_contract_and_the_offsets_after_it(resolver, text):
    check_contract(resolver.resolve(text), text)
    longer = f"{text}\n{SENTENCE}"
    document = resolver.resolve(longer)
    check_contract(document, longer)
    assert (len(longer) - 3, len(longer) - 1) in [mention.span for mention in document.mentions]


@given(st.lists(st.sampled_from(NEWS.split()) | st.text(max_size=4), max_size=12), st.data())
def test_any_text_keeps_the_contract(resolver, words, data):
    text = "".join(
        word + data.draw(st.sampled_from([" ", " ", "", "\n", "\u064e"])) for word in words
    )
    check_contract(resolver.resolve(text), text)


def test_a_result_does_not_depend_on_its_batch(resolver):
    texts = [SENTENCE, NEWS, "", SENTENCE.replace("الوزير", "المدير"), NEWS[:40], NEWS[:55]]
    assert [d.clusters for d in resolver.pipe(texts)] == [
        resolver.resolve(text).clusters for text in texts
    ]


def test_one_resolver_serves_several_threads(resolver):
    texts = [SENTENCE, NEWS] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(resolver.resolve, texts)) == list(resolver.pipe(texts))


def test_pipe_is_lazy_and_in_order(resolver):
    documents = resolver.pipe(str(number) for number in itertools.count())
    assert [document.text for document in itertools.islice(documents, 3)] == ["0", "1", "2"]


def test_pipe_is_lazy_over_empty_texts_too(resolver):
    assert next(resolver.pipe(itertools.repeat(""))).clusters == []


def test_progress_counts_every_word(resolver):
    counts = []
    list(resolver.pipe([SENTENCE, "", "قرأ كتابه"], progress=counts.append))
    assert counts == [9, 2]


def test_text_past_the_limit_is_refused_after_the_texts_before_it(resolver):
    documents = resolver.pipe([SENTENCE, "ا" * (MAX_CHARACTERS + 1)])
    assert next(documents).clusters
    with pytest.raises(InputError, match="limit is 5,000,000"):
        next(documents)


@pytest.mark.parametrize(
    ("method", "argument", "advice"),
    [
        ("resolve", [SENTENCE], "use pipe"),
        ("resolve", SENTENCE.encode(), "not bytes"),
        ("resolve", Document([SENTENCE]), "not list"),
        ("pipe", SENTENCE, "use resolve"),
        ("pipe", {"id": SENTENCE}, "give it the values"),
        ("resolve_tokens", [["نعم", None]], "list of strings"),
        ("resolve_tokens", SENTENCE, "list of sentences"),
        ("resolve_tokens", SENTENCE.split(), "list of sentences"),
    ],
)
def test_a_string_for_a_list_or_the_reverse_says_what_to_use(resolver, method, argument, advice):
    with pytest.raises(TypeError, match=advice):
        getattr(resolver, method)(argument)


def test_tokenised_input_keeps_its_words_and_still_finds_clitics(resolver):
    sentences = [SENTENCE.split(), [], ["ثم", "", "عاد"]]
    document = resolver.resolve_tokens(iter(sentences))
    words = [[document.text[t.start : t.end] for t in tokens] for tokens in document.sentences]
    assert words == [SENTENCE.split(), ["ثم", "عاد"]]
    assert "ها" in [mention.text for mention in document.mentions]


def test_a_least_confidence_leaves_out_the_less_sure_links(resolver):
    def confidences(document):
        return [m.confidence for m in document.mentions if m.confidence is not None]

    every = confidences(resolver.resolve(NEWS))
    least = sorted(every)[len(every) // 2]
    fewer = confidences(Resolver.load(min_confidence=least).resolve(NEWS))
    assert 0 < len(fewer) < len(every)
    assert min(fewer) >= least


def test_a_name_is_one_entity_across_distant_passages(resolver, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_UNITS", 400)
    between = "\n".join(d.text for d in itertools.islice(read_documents(tiny.WRITTEN), 6))
    text = (
        "افتتح مروان الشهابي مصنعا في حلب، وقال إنه سيوسعه.\nوجلست سلمى مع أمها في بيتها.\n"
        f"{between}\nوعاد مروان الشهابي إلى بيته.\nوفتحت سلمى حقيبتها."
    )
    document = resolver.resolve(text)
    check_contract(document, text)
    for name in ("مروان الشهابي", "سلمى"):
        starts = [[m.start for m in cluster if m.text == name] for cluster in document.clusters]
        assert list(filter(None, starts)) == [[text.find(name), text.rfind(name)]]
