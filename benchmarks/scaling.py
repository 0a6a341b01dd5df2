"""Time and peak memory of whole commands, start to exit: one sentence, long documents, many.

python benchmarks/scaling.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from arabic_coref.formats import read_documents
from arabic_coref.runtime.stored import DEFAULT_MODEL

CORPUS = Path(__file__).parent.parent / "corpus"
COMMANDS = Path(sys.executable).parent


def run(*command: str | Path) -> str:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return f"{time.perf_counter() - start:.1f} | {usage.ru_maxrss / 1e6:.2f}"


def first_words(lines: list[str], count: int) -> str:
    words = (word for line in cycle(lines) for word in f"{line}\n".split(" "))
    return " ".join(islice(words, count))


def main() -> None:
    lines = [line for document in read_documents(CORPUS) for line in document.text.splitlines()]
    records = [
        json.dumps({"text": " ".join(line.split()[:6])}) for line in islice(cycle(lines), 20_000)
    ]
    inputs = {
        "one sentence": ("txt", first_words(lines, 10).replace("\n", "")),
        "a document of 10,000 words": ("txt", first_words(lines, 10_000)),
        "a document of 100,000 words": ("txt", first_words(lines, 100_000)),
        "1,000 documents of 6 words": ("jsonl", "\n".join(records[:1000])),
        "10,000 documents of 6 words": ("jsonl", "\n".join(records[:10_000])),
        "20,000 documents of 6 words": ("jsonl", "\n".join(records)),
    }
    print("| input | seconds | peak memory, GB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for number, (name, (suffix, content)) in enumerate(inputs.items()):
            path = Path(scratch, f"input.{suffix}")
            path.write_text(content, encoding="utf-8")
            if number == 0:
                run(COMMANDS / "arabic-coref", "resolve", path)  # so that the cache is warm
                figures = run(COMMANDS / "allennlp", "predict", DEFAULT_MODEL, path)
                print(f"| {name}, by `allennlp predict` | {figures} |")
            print(f"| {name} | {run(COMMANDS / 'arabic-coref', 'resolve', path)} |", flush=True)


if __name__ == "__main__":
    main()
