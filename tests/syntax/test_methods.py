import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from arabic_coref.errors import InputError, ModelError
from arabic_coref.syntax import shipped, storage
from arabic_coref.syntax.annotation import annotate_with
from arabic_coref.syntax.evaluation import evaluate
from arabic_coref.syntax.examples import read_examples
from arabic_coref.syntax.heuristic import Heuristic
from arabic_coref.syntax.memory_based import MemoryBased
from arabic_coref.syntax.methods import METHODS, load_detector
from arabic_coref.syntax.phrase import Phrase, Word
from arabic_coref.syntax.rules import Rules
from arabic_coref.syntax.structured import Structured
from arabic_coref.syntax.tags import TAGS
from tests.trees import example, head_texts, tagged, tree

TRAINING = [
    example(line)
    for line in (
        "the/DET city/NOUN *hall/NOUN",
        "a/DET *cup/NOUN of/ADP tea/NOUN",
        "*cats/NOUN and/CCONJ *dogs/NOUN",
        "old/ADJ *men/NOUN and/CCONJ young/ADJ *women/NOUN",
        "*kings/NOUN of/ADP spain/PROPN and/CCONJ peru/PROPN",
        "*he/PRON",
    )
]


@pytest.fixture(scope="module", params=METHODS)
def detector(request):
    trained = METHODS[request.param]("en")
    trained.fit(TRAINING)
    return trained


@pytest.mark.parametrize(
    ("method", "language", "line"),
    [
        (Heuristic, "en", "the/DET *city/NOUN hall/NOUN"),
        (Heuristic, "ar", "*أحمد/PROPN و/CCONJ علي/PROPN"),
        (Heuristic, "zh", "他/PRON 的/POSS *书/NOUN"),
        (Rules, "en", "the/DET city/NOUN *hall/NOUN of/ADP Paris/PROPN"),
        (Rules, "en", "President/PROPN Barack/PROPN *Obama/PROPN"),
        (Rules, "en", "his/PRON old/ADJ *friend/NOUN who/SCONJ sells/VERB cars/NOUN"),
        (Rules, "en", "the/DET *book/NOUN I/PRON read/VERB"),
        (Rules, "en", "*Ada/PROPN 's/POSS"),
        (Rules, "en", "*tea/NOUN ,/PUNCT *milk/NOUN and/CCONJ *sugar/NOUN"),
        (Rules, "en", "*Ada/PROPN ,/PUNCT a/DET poet/NOUN"),
        (Rules, "ar", "الرئيس/NOUN الفرنسي/ADJ *إيمانويل/PROPN ماكرون/PROPN"),
        (Rules, "ar", "الدكتور/PROPN *سامي/PROPN"),
        (Rules, "ar", "*رئيس/NOUN فرنسا/PROPN"),
        (Rules, "ar", "*وزير/NOUN الخارجية/NOUN"),
        (Rules, "ar", "*أحمد/PROPN و/CCONJ *علي/PROPN"),
        (Rules, "zh", "*奥巴马/PROPN 总统/NOUN"),
        (Rules, "zh", "美国/PROPN *总统/NOUN"),
        (Rules, "zh", "*老师/NOUN 和/CCONJ *学生/NOUN"),
        (Rules, "zh", "老师/NOUN 和/CCONJ 学生/NOUN 的/POSS *关系/NOUN"),
        (Rules, "en", "the/DET very/ADV *rich/ADJ"),
    ],
)
def test_the_untrained_methods_follow_the_paper(method, language, line):
    phrase, heads = example(line)
    assert method(language).detect([phrase]) == [heads]


def test_the_memory_based_learner_has_exactly_the_papers_fourteen_features():
    phrase, _ = example("he/PRON of/ADP york/PROPN 's/POSS")
    rows = [" ".join(instance) for instance in MemoryBased("en").instances(phrase)]
    assert rows == [
        "he PRON NONE ADP N Y Y N N Y Y Y N N",
        "of ADP PRON PROPN N N N N N N N Y N N",
        "york PROPN ADP POSS N N N N Y N Y N N Y",
        "'s POSS PROPN NONE N N N Y N N N N N N",
    ]


@pytest.mark.parametrize("method", [MemoryBased, Structured])
def test_the_learners_fit_any_language_and_generalise_to_new_words(method):
    learner = method("xx")
    learner.fit(TRAINING)
    unseen = [example("a/DET *jug/NOUN of/ADP ale/NOUN"), example("*x/NOUN and/CCONJ *y/NOUN")]
    assert evaluate(learner, TRAINING + unseen)["all"]["f1"] == 1


words = st.builds(Word, st.sampled_from([",", "(", ")", "and", "x", ""]), st.sampled_from(TAGS))
phrases = st.lists(words, min_size=1, max_size=9).map(lambda found: Phrase(tuple(found)))


@given(phrases)
def test_any_phrase_gets_a_head_and_the_fourth_method_several_only_around_a_conjunction(
    detector, phrase
):
    [heads] = detector.detect([phrase])
    assert heads and list(heads) == sorted(set(heads) & set(range(len(phrase))))
    if detector.method == "structured" and "CCONJ" not in phrase.tags:
        assert len(heads) == 1


@pytest.mark.parametrize(
    ("document", "heads"),
    [
        (tagged("kings/NNS of/IN Spain/NNP and/CC Peru/NNP"), ["kings"]),
        (
            tagged("kings/NNS/(NP(NP* of/IN/(PP* Spain/NNP/*)) and/CC/* Peru/NNP/*)"),
            ["kings", "Peru"],
        ),
        (
            tree(
                "kings/NOUN/0/root of/ADP/3/case Spain/PROPN/1/nmod "
                "and/CCONJ/5/cc Peru/PROPN/1/conj"
            ),
            ["kings", "Peru"],
        ),
    ],
)
def test_either_kind_of_parse_says_where_a_prepositional_phrase_ends(document, heads):
    assert head_texts(annotate_with(Rules("en"), document)) == [heads]


def test_the_fourth_method_takes_no_head_from_what_a_parse_embeds():
    phrase, heads = example("*أحمد/PROPN و/CCONJ *علي/PROPN")
    parsed = Phrase(phrase.words, embedded=(False, True, True))
    assert shipped.detector().detect([phrase, parsed]) == [heads, (0,)]


def test_scores_count_head_tokens_and_keep_single_tokens_apart():
    scores = evaluate(Heuristic("en"), [TRAINING[0], TRAINING[2], TRAINING[5]])
    assert scores["all"] == {"mentions": 3, "precision": 2 / 3, "recall": 2 / 4, "f1": 4 / 7}
    assert scores["single_token"]["f1"] == 1
    assert scores["longer"] == {"mentions": 2, "precision": 1 / 2, "recall": 1 / 3, "f1": 2 / 5}


def test_a_stored_detector_decides_as_before(detector, tmp_path):
    detector.save(tmp_path / "model")
    loaded, inputs = load_detector(tmp_path / "model"), [phrase for phrase, _ in TRAINING]
    assert (loaded.method, loaded.language) == (detector.method, "en")
    assert loaded.detect(inputs) == detector.detect(inputs)


def test_a_file_of_another_kind_or_format_is_refused(tmp_path, monkeypatch):
    (tmp_path / "text").write_text("not a model")
    safetensors.numpy.save_file({"weights": np.zeros(2)}, tmp_path / "foreign")
    with monkeypatch.context() as later:
        later.setattr(storage, "FORMAT_VERSION", 99)
        Rules("en").save(tmp_path / "newer")
    for path, message in [
        (tmp_path / "text", "not a model"),
        (tmp_path / "foreign", "not a model"),
        (tmp_path / "newer", "format 99"),
        (shipped.TAGGER, "holds a tagger"),
    ]:
        with pytest.raises(ModelError, match=message):
            load_detector(path)


@pytest.mark.parametrize("method", [Heuristic, Rules])
def test_a_language_without_rules_is_refused(method):
    with pytest.raises(InputError, match="knows ar, en, zh, not the language 'fr'"):
        method("fr")


@pytest.mark.parametrize("method", [MemoryBased, Structured])
def test_a_learner_says_when_it_was_never_trained(method):
    with pytest.raises(ModelError, match="has not been trained"):
        method("en").detect([TRAINING[0].phrase])


def test_the_shipped_detector_meets_its_target_on_a_treebank_it_never_saw(shared_data):
    examples = read_examples([str(shared_data / "treebanks" / "ar_padt-2016-dev.conllu")], "ar")
    assert evaluate(shipped.detector(), examples[::5])["all"]["f1"] >= 0.92
