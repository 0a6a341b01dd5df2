"""Plans a job, skips what an earlier run finished, and hands the rest to Ray Data."""

import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import ray

from arabic_coref.batch import shards
from arabic_coref.batch.cluster import connect
from arabic_coref.batch.inputs import input_sizes
from arabic_coref.batch.storage import absolute, list_files, read_file, write_file
from arabic_coref.batch.worker import REFUSED, ShardWorker
from arabic_coref.errors import InputError
from arabic_coref.runtime.resolver import Resolver

_JOB = "_job.json"
_SHOWN = 20


class Summary(NamedTuple):
    done: int
    skipped: int
    refused: int
    first_refusals: list[str]


def run_job(
    inputs: Sequence[str],
    output: str,
    format: str,
    model: str | None,
    min_confidence: float,
    shard_bytes: int,
    workers: int | None,
) -> Summary:
    output, model = absolute(output), model and os.path.abspath(model)
    sizes = input_sizes(inputs, output)
    planned = [s for path, size in sizes.items() for s in shards.plan(path, size, shard_bytes)]
    options = {"format": format, "model": model, "min_confidence": min_confidence}
    # Here first: Ray would restart for ever a worker that cannot load the model.
    Resolver.load(model, min_confidence=min_confidence)

    written = list_files(output)
    _claim(output, {**options, "shard_bytes": shard_bytes}, sizes, written)
    pending = [shard for shard in planned if f"{output}/{shard.name}.{format}" not in written]
    if pending:
        connect()
        cores = int(ray.cluster_resources().get("CPU", 1))
        rows = ray.data.from_items([s._asdict() for s in pending], override_num_blocks=len(pending))
        rows.map(
            ShardWorker,
            fn_constructor_kwargs={"output": output, **options},
            compute=ray.data.ActorPoolStrategy(
                size=min(workers or cores, len(pending)), max_tasks_in_flight_per_actor=1
            ),
            num_cpus=1,
        ).materialize()

    return Summary(len(pending), len(planned) - len(pending), *_refusals(output))


def _refusals(output: str) -> tuple[int, list[str]]:
    """How many records were refused, which may be all of an archive, and the first messages."""
    count = 0
    first: list[str] = []
    for path in sorted(list_files(f"{output}/{REFUSED}")):
        if path.endswith(".txt"):
            lines = read_file(path).splitlines()
            count += len(lines)
            first += [line.decode() for line in lines[: _SHOWN - len(first)]]
    return count, first


def _claim(
    output: str, options: dict[str, Any], sizes: dict[str, int], written: dict[str, int]
) -> None:
    """Record the job, refusing a folder whose finished parts would not be this job's."""
    record = f"{output}/{_JOB}"
    if record in written:
        earlier = json.loads(read_file(record))
        changed = [key for key, value in options.items() if earlier["options"][key] != value]
        changed += [
            path for path, size in sizes.items() if earlier["sizes"].get(path, size) != size
        ]
        if changed:
            raise InputError(f"{output}: {changed[0]} has changed since this job began there")
        sizes = {**earlier["sizes"], **sizes}
    write_file(record, json.dumps({"options": options, "sizes": sizes}, indent=2).encode())
