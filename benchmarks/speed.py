"""Words a second from raw text: ours, its bare encoder's and the peers', on the same cores.

pip install --no-deps fastcoref==2.1.6
python benchmarks/speed.py DATA/texts.jsonl
"""

import argparse
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import peers

from arabic_coref import Document, Resolver
from arabic_coref.formats import read_documents
from arabic_coref.runtime.onnx_network import OnnxNetwork, available_cores
from arabic_coref.runtime.stored import DEFAULT_MODEL

WARM_UP = "وصل الوزير إلى المدينة صباحا، وقال إنه سيزور مدارسها."


def ours(texts: list[str]) -> peers.Run:
    resolver = Resolver.load()
    return lambda texts: list(resolver.pipe(texts))


def bare_encoder(texts: list[str]) -> peers.Run:
    """The limit: the same windows through the same int8 graph, cut before the clock starts."""
    network, pool = OnnxNetwork(DEFAULT_MODEL), ThreadPoolExecutor(available_cores())
    cut = {text: network.pieces(network.cut(Document(text))).windows for text in [WARM_UP, *texts]}

    def run(texts: list[str]) -> object:
        windows = [window for text in texts for window in cut[text]]
        return [wait() for wait in network.encoder.submit(windows, pool)]

    return run


SYSTEMS = {
    "arabic-coref": ours,
    "bare-encoder": bare_encoder,
    "fastcoref": lambda _: peers.fastcoref(),
    "allennlp-models": lambda _: peers.allennlp_models(),
}


def measure(name: str, texts: list[str]) -> tuple[float, float]:
    """Seconds without loading, and peak memory in GB with it."""
    run = SYSTEMS[name](texts)
    run([WARM_UP])
    start = time.perf_counter()
    run(texts)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    arguments = parser.parse_args()
    texts = [document.text for document in read_documents(arguments.texts)]
    words = sum(len(text.split()) for text in texts)
    print(f"{len(texts)} documents, {words} words, {available_cores()} cores\n")
    print("| system | words a second | peak memory, GB |\n|---|---|---|")
    for name in arguments.systems:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as alone:
            seconds, memory = alone.submit(measure, name, texts).result()
        print(f"| {name} | {words / seconds:.0f} | {memory:.1f} |", flush=True)


if __name__ == "__main__":
    main()
