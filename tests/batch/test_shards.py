import datetime
import json

import pyarrow as pa
import pytest
from pyarrow.parquet import write_table

from arabic_coref import InputError
from arabic_coref.batch import shards


def read_all(path, shard_bytes):
    refused = []
    planned = shards.plan(str(path), path.stat().st_size, shard_bytes)
    return [d for shard in planned for d in shards.read(shard, refused.append)], refused


@pytest.mark.parametrize("shard_bytes", [1, 7, 27, 28, 1000])
def test_every_line_is_in_exactly_one_shard(tmp_path, shard_bytes):
    lines = [json.dumps({"id": n, "text": "نص"}, ensure_ascii=False) for n in range(5)]
    (tmp_path / "a.jsonl").write_bytes(("\ufeff" + "\r\n\r\n".join(lines)).encode())
    documents, refused = read_all(tmp_path / "a.jsonl", shard_bytes)
    assert ([document.id for document in documents], refused) == ([0, 1, 2, 3, 4], [])


def test_bad_lines_are_refused_with_their_place_and_cause(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'{"a"\n\xff\n{"text": 1}\n{"text": "x"}\n')
    documents, refused = read_all(tmp_path / "a.jsonl", 1000)
    assert [document.id for document in documents] == ["a.jsonl, byte 19"]
    causes = ["byte 0: not valid JSON", "byte 5: this is not UTF-8", 'byte 7: "text" must be']
    assert all(cause in message for cause, message in zip(causes, refused, strict=True))


@pytest.mark.parametrize("shard_bytes", [1, 100, 10_000])
def test_every_parquet_row_is_in_exactly_one_shard(tmp_path, shard_bytes):
    texts = ["x"] * 6 + [None] + ["x"] * 2
    table = pa.table({"id": range(9), "text": texts, "day": [datetime.date(2020, 1, 2)] * 9})
    write_table(table, tmp_path / "a.parquet", row_group_size=5)
    documents, [refused] = read_all(tmp_path / "a.parquet", shard_bytes)
    assert [document.id for document in documents] == [0, 1, 2, 3, 4, 5, 7, 8]
    assert documents[0].metadata == {"day": "2020-01-02"}
    assert "a.parquet, row 7" in refused


def test_a_parquet_file_without_text_is_refused_before_any_work(tmp_path):
    path = tmp_path / "a.parquet"
    write_table(pa.table({"body": ["x"]}), path)
    with pytest.raises(InputError, match=r'a.parquet: has no column "text".*\["body"\]'):
        shards.plan(str(path), path.stat().st_size, 100)
