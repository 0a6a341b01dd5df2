"""`arabic-coref batch` on a local cluster of its own."""

import json
import os
import select
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import ray
from pyarrow.parquet import read_table

from arabic_coref.batch.cluster import connect
from arabic_coref.cli import main
from arabic_coref.formats import read_documents

TEXT = "وصل الوزير إلى المدينة صباحا، وقال إنه سيزور مدارسها."
LINES = [json.dumps({"id": number, "text": TEXT, "source": "x"}) for number in range(40)]


@pytest.fixture(scope="module", autouse=True)
def cluster(resolver):
    """Any HTTP request of Ray's would come to this proxy."""
    with socket.create_server(("127.0.0.1", 0)) as proxy, pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        patch.setenv("RAY_worker_niceness", "0")  # else other work on the machine starves them
        patch.setenv("http_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        connect()  # here, as Ray's processes end with the thread that started them
        yield proxy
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
    assert [document.id for document in documents] == list(range(40))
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


def test_a_local_cluster_keeps_to_this_machine(cluster):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    assert select.select([cluster], [], [], 0)[0] == []
