"""The shipped model through AllenNLP, on the real encoder."""

import json

from arabic_coref import Resolver
from arabic_coref.formats import read_documents
from arabic_coref.runtime.stored import DEFAULT_MODEL
from tests import tiny
from tests.contract import spans

SENTENCE = "وصل الوزير إلى المدينة صباحا، وقال إنه سيزور مدارسها."


def test_allennlp_predict_runs_the_default_model(resolver, tmp_path):
    (tmp_path / "in.txt").write_text(SENTENCE + "\n", encoding="utf-8")
    output = tmp_path / "out.jsonl"
    tiny.allennlp("predict", DEFAULT_MODEL, tmp_path / "in.txt", "--output-file", output)
    assert spans(next(read_documents(output))) == spans(resolver.resolve(SENTENCE)) != []


def test_fine_tuning_learns_the_users_scheme_and_keeps_the_rest(resolver, tmp_path):
    # This user marks no dropped subjects.
    clusters = [[[4, 10], [37, 38]], [[15, 22], [50, 52]]]
    mine = tmp_path / "mine.jsonl"
    mine.write_text((json.dumps({"text": SENTENCE, "clusters": clusters}) + "\n") * 12)
    config = tiny.ROOT / "training_config" / "finetune.jsonnet"
    overrides = json.dumps({"train_data_path": str(mine)})
    tiny.allennlp("train", config, "-s", tmp_path / "run", "-o", overrides)

    tuned = Resolver.load(tmp_path / "run" / "model.tar.gz")
    expected = [[tuple(span) for span in cluster] for cluster in clusters]
    assert spans(tuned.resolve(SENTENCE)) == expected != spans(resolver.resolve(SENTENCE))
    [teacher] = tuned.resolve("دخلت المعلمة الصف ومعها حقيبتها.").clusters
    assert [mention.text for mention in teacher] == ["المعلمة", "ها", "ها"]
