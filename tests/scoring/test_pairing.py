import pytest

from arabic_coref.document import Document, Token
from arabic_coref.errors import InputError
from arabic_coref.scoring import pair_documents


def marked(text, tokenised=False, id=None):
    """A document whose one mention is between the bars."""
    before, mention, after = text.split("|")
    text = before + mention + after
    sentences = [[Token(0, len(text))]] if tokenised else None
    return Document.from_spans(
        text, [[(len(before), len(before + mention))]], sentences=sentences, id=id
    )


@pytest.mark.parametrize(
    ("raw", "treebank"),
    [
        ("قال  |الوزير|، إنه", "قالَ |الوَزِيرُ| ، انه"),
        ("قال|| إنه", "قالَ ||إِنَّهُ"),
        ("|هوَ| هنا", "|هو|َ هنا"),
        ("حكومت|ها| هنا", "حكومة |ها| هنا"),
        ("علي|ه|", "على |ه|"),
        ("قال ل|لوزير| ذلك", "قال ل |الوزير| ذلك"),
        ("ل|لجنة| رأي", "ل |اللجنة| رأي"),
        ("مما قال |زيد|", "من ما قال |زيد|"),
        ("رأيتمو|ه|", "رأيتم |ه|"),
        ("دكان|ه|", "دكان\u200b|ه|"),
    ],
)
def test_a_mention_is_found_again_however_a_treebank_spells_the_text(raw, treebank):
    documents = marked(raw), marked(treebank, tokenised=True)
    for key, response in (documents, documents[::-1]):
        ((_, moved),) = pair_documents([key], [response])
        assert (moved.text, moved.clusters[0].spans) == (key.text, key.clusters[0].spans)


def test_a_wrong_mention_stays_wrong_on_the_keys_text():
    ((_, moved),) = pair_documents([marked("قالَ |وزيرُ الصحة|")], [marked("قال |وزير| الصحة")])
    assert moved.mentions[0].text == "وزيرُ"


@pytest.mark.parametrize("other", ["زار |محمد| القاهرة", "زار |أحمد| دمشق", "زار |أحمد|"])
@pytest.mark.parametrize("tokenised", [False, True])
def test_texts_that_really_differ_are_refused_with_the_place(other, tokenised):
    with pytest.raises(InputError, match="document d: the texts differ: the key has .*offset"):
        pair_documents([marked("زار |أحمد| القاهرة", id="d")], [marked(other, tokenised)])


def corpus(*ids):
    return [marked(f"|a| {str(name)[0]}", id=name) for name in ids]


def test_documents_are_paired_by_id_in_any_order_and_with_or_without_part_zero():
    pairs = pair_documents(corpus(7, "b", "c_0"), corpus("c", "b_0", "7"))
    assert [len(response.clusters) for _, response in pairs] == [1, 1, 1]


def test_a_missing_response_is_empty_and_both_kinds_of_stray_are_named(caplog):
    pairs = pair_documents(corpus("a", "b"), corpus("a", "c"))
    assert [(key.id, len(response.clusters)) for key, response in pairs] == [("a", 1), ("b", 0)]
    assert "all missed: b" in caplog.text
    assert "not scored: c" in caplog.text


@pytest.mark.parametrize(
    ("keys", "responses", "message"),
    [
        ("aa", "a", "the key has two documents with the id a"),
        ("ab", "bb", "the response has two documents with the id b"),
        ("ab", "cd", "no document id is in both files"),
        ("", "a", "the key holds no documents"),
    ],
)
def test_ids_that_cannot_be_paired_are_refused(keys, responses, message):
    with pytest.raises(InputError, match=message):
        pair_documents(corpus(*keys), corpus(*responses))
