import json

import pytest

from arabic_coref.dataset_readers.coref_reader import CorefReader
from arabic_coref.errors import InputError

# Units: زار, عمر, جد, ه, و, نام, and the stop.
TEXT = "زار عمر جده ونام."


@pytest.fixture
def read(tmp_path):
    def read(*records, **options):
        path = tmp_path / "data.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return list(CorefReader({}, **options).read(path))

    return read


@pytest.mark.parametrize("records", [[], [{"text": " "}]])
def test_a_file_without_text_is_refused(read, records):
    with pytest.raises(InputError, match="data.jsonl: has no text"):
        read(*records)


def test_gold_spans_count_units_and_a_dropped_subject_is_an_empty_span(read):
    [instance] = read({"text": TEXT, "clusters": [[[4, 7], [10, 11], [16, 16]]]})
    assert instance["gold"].tensor.tolist() == [[1, 1, 1], [3, 3, 1], [6, 5, 1]]


def test_a_span_in_two_clusters_stays_in_the_first(read):
    [instance] = read({"text": TEXT, "clusters": [[[4, 7], [10, 11]], [[8, 11], [10, 11]]]})
    assert instance["gold"].tensor.tolist() == [[1, 1, 1], [2, 3, 2], [3, 3, 1]]


def test_a_document_without_words_is_passed_over(read):
    assert len(read({"text": " \n"}, {"text": TEXT, "clusters": []})) == 1


def test_the_unpunctuated_copy_keeps_its_labels(read):
    first, second = read({"text": TEXT, "clusters": [[[4, 7], [16, 16]]]}, unpunctuated_share=1)
    assert (len(first["text"]), len(second["text"])) == (7, 6)
    assert second["gold"].tensor.tolist() == first["gold"].tensor.tolist()
