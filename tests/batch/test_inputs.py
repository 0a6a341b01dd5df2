import pytest

from arabic_coref import InputError
from arabic_coref.batch.inputs import input_sizes


def test_a_folder_gives_its_records_and_warns_of_other_files(tmp_path, caplog):
    read = ["a.jsonl", "b.ndjson", "day/c.PARQUET"]
    hidden = ["._a.jsonl", "_temporary/d.parquet", "out/part-1.jsonl"]
    for name in (*read, *hidden, "e.jsonl.gz", "f.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{}")
    sizes = input_sizes([str(tmp_path)], f"{tmp_path}/out")
    assert sizes == {f"{tmp_path}/{name}": 2 for name in read}
    [warning] = caplog.messages
    assert "e.jsonl.gz and 1 more" in warning


@pytest.mark.parametrize(
    ("location", "cause"),
    [("absent", "no .jsonl or"), ("out", "another --output"), ("odd://x", "cannot be opened")],
)
def test_an_input_that_cannot_be_read_is_named(tmp_path, monkeypatch, location, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=f"{location}: .*{cause}"):
        input_sizes([location], f"{tmp_path}/out")
