"""`arabic-coref batch` on a local cluster of its own."""

import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import ray
from pyarrow.parquet import read_table

from arabic_coref.cli import main
from arabic_coref.formats import read_documents

TEXT = "وصل الوزير إلى المدينة صباحا، وقال إنه سيزور مدارسها."
LINES = [json.dumps({"id": number, "text": TEXT, "source": "x"}) for number in range(60)]


@pytest.fixture(scope="module", autouse=True)
def cluster():
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    ray.init("local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
    yield
    ray.shutdown()


def batch(tmp_path, *options):
    places = [str(tmp_path / "in.jsonl"), "--output", str(tmp_path / "out")]
    return main(["batch", *places, "--workers", "1", "--shard-bytes", "1500", *options])


def workers():
    actors = ray._private.state.actors().values()
    return [
        a["Pid"] for a in actors if "ShardWorker" in a["ActorClassName"] and a["State"] == "ALIVE"
    ]


def test_a_job_outlives_a_killed_worker_and_a_bad_record_then_skips_what_is_done(
    tmp_path, resolver, capsys
):
    (tmp_path / "in.jsonl").write_text("\n".join([*LINES[:9], "{broken", *LINES[9:]]))
    out = tmp_path / "out"
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(batch, tmp_path)
        while not job.done() and not list(out.glob("part-*")):
            time.sleep(0.01)
        [worker] = workers()
        os.kill(worker, signal.SIGKILL)
        done_before = len(list(out.glob("part-*")))
        assert job.result() == 0

    parts = sorted(out.glob("part-*"))
    assert done_before < len(parts)
    documents = [document for part in parts for document in read_documents(part)]
    assert [document.id for document in documents] == list(range(60))
    assert documents[-1].clusters == resolver.resolve(TEXT).clusters
    assert "not valid JSON" in capsys.readouterr().err

    parts.pop().unlink()
    written = [part.stat().st_mtime_ns for part in parts]
    assert batch(tmp_path) == 0
    assert f"1 parts written, {len(parts)} skipped" in capsys.readouterr().err
    assert [part.stat().st_mtime_ns for part in parts] == written

    assert batch(tmp_path, "--min-confidence", "0.5") == 1
    assert "min_confidence has changed" in capsys.readouterr().err


def test_parquet_output_reads_as_one_table(tmp_path):
    (tmp_path / "in.jsonl").write_text("\n".join(LINES[:6]))
    assert batch(tmp_path, "--format", "parquet") == 0
    rows = read_table(tmp_path / "out").to_pylist()
    assert [row["id"] for row in rows] == ["0", "1", "2", "3", "4", "5"]
    assert rows[0]["clusters"][1] == [[15, 22], [50, 52]]
    assert json.loads(rows[0]["metadata"]) == {"source": "x"}
