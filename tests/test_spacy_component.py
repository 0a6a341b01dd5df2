import pickle
from dataclasses import replace

import pytest

from arabic_coref import Document, ModelError, Resolver
from tests import tiny
from tests.render.inline import parse

spacy = pytest.importorskip("spacy")

STORY = parse("زار {1N:أحمد} {2:المدينة  القديمة} وأحب{1:}{2:ها}\nوقال{1:} ل{3:لناس} إن{3:هم} كرام")


class KnowsOneStory:
    """A resolver whose answers are known, and which reads ahead as the real one does."""

    def resolve(self, text):
        return replace(STORY) if text == STORY.text else Document(text)

    def pipe(self, texts):
        return map(self.resolve, list(texts))


@pytest.fixture
def loads(monkeypatch):
    calls = []

    def load(path, min_confidence):
        calls.append((path, min_confidence))
        return KnowsOneStory()

    monkeypatch.setattr(Resolver, "load", load)
    return calls


def pipeline(**config):
    nlp = spacy.blank("ar")
    nlp.add_pipe("arabic_coref", config=config)
    return nlp


def groups(doc):
    return {key: [(span.text, span.label_) for span in spans] for key, spans in doc.spans.items()}


def test_each_chain_is_a_span_group_of_the_tokens_that_hold_its_mentions(loads):
    assert groups(pipeline()(STORY.text)) == {
        "coref_clusters_1": [
            ("أحمد", "name"),
            ("وأحبها", "dropped_subject"),
            ("وقال", "dropped_subject"),
        ],
        "coref_clusters_2": [("المدينة  القديمة", "noun_phrase"), ("وأحبها", "attached_pronoun")],
        "coref_clusters_3": [("للناس", "noun_phrase"), ("إنهم", "attached_pronoun")],
    }


def test_exact_offsets_survive_a_doc_bin(loads):
    nlp = pipeline()
    saved = spacy.tokens.DocBin(docs=[nlp(STORY.text)], store_user_data=True).to_bytes()
    (doc,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)
    assert doc._.coref == STORY
    assert doc._.coref.clusters[1].spans == [(9, 25), (30, 32)]
    assert len(doc.spans) == 3


def test_pipe_gives_each_doc_its_own_chains(loads):
    docs = pipeline().pipe(["", STORY.text, " ", STORY.text])
    assert [len(doc.spans) for doc in docs] == [0, 3, 0, 3]
    assert len(loads) == 1


def test_groups_of_an_earlier_run_go_and_other_groups_stay(loads):
    nlp = pipeline()
    doc = nlp.make_doc("نص آخر")
    assert doc._.coref is None
    doc.spans["coref_clusters_9"] = doc.spans["mine"] = [doc[:1]]
    assert list(nlp(doc).spans) == ["mine"]


def test_a_saved_or_pickled_pipeline_keeps_its_settings(loads, tmp_path):
    nlp = pipeline(model="ours", min_confidence=0.5)
    expected = groups(nlp(STORY.text))
    nlp.to_disk(tmp_path)
    for again in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert groups(again(STORY.text)) == expected
    assert loads == [("ours", 0.5)] * 3


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="absent"):
        pipeline(model=str(tmp_path / "absent"))("نص")


def test_the_default_model_gives_spacy_the_resolvers_own_chains():
    text = (tiny.ROOT / "fixtures" / "news.txt").read_text("utf-8")
    doc = pipeline()(text)
    assert doc._.coref.clusters == Resolver.load().resolve(text).clusters
    assert len(doc.spans) == len(doc._.coref.clusters) > 1
