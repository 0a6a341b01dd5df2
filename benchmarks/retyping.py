"""How much a model's score moves when the same text is typed another way.

python benchmarks/retyping.py DATA/dev.jsonl [MODEL]
"""

import random
import re
import sys
import unicodedata
from collections.abc import Callable
from itertools import accumulate

from arabic_coref import Document, Resolver
from arabic_coref.formats import read_documents
from arabic_coref.scoring import Scorer, overt
from arabic_coref.text import letters

# What each character of a text becomes, so that gold offsets can follow.
Retyping = Callable[[str], list[str]]

LETTER = "[\u0621-\u064a]"
WORD_END = "(?![\u064b-\u0652]*[\u0621-\u064a])"
ISOLATED_FORMS = {
    unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFEF4, 0xFE7F, -1)
}


def where(pattern: str, change: Callable[[str], str]) -> Retyping:
    def retype(text: str) -> list[str]:
        typed = list(text)
        for match in re.finditer(pattern, text):
            typed[match.start()] = change(match[0])
        return typed

    return retype


RETYPINGS: dict[str, Retyping] = {
    "as it is": list,
    # Arbitrary short vowels: the model sees none of them, right or wrong.
    "vocalised": where(LETTER, lambda c: c + random.Random(c).choice("\u064e\u064f\u0650\u0652")),
    "tatweel": where(f"[\u0633-\u063a\u0641-\u0647](?={LETTER})", lambda c: c + letters.TATWEEL),
    "no hamzas": where("[\u0622-\u0626]", lambda c: unicodedata.normalize("NFD", c)[0]),
    "presentation forms": where(LETTER, lambda c: ISOLATED_FORMS.get(c, c)),
    "NFD": where(".", lambda c: unicodedata.normalize("NFD", c)),
    "direction marks": where(" ", lambda c: "\u200f \u200e"),
    "CRLF": where("\n", lambda c: "\r\n"),
    "detached waw": where(
        rf"(?<![\w\u064b-\u0652]){letters.WAW}(?=(?:ال|قال|كان){LETTER}*)", lambda c: c + " "
    ),
    "alef maksura for yeh": where(letters.YEH + WORD_END, lambda c: letters.ALEF_MAKSURA),
    "heh for teh marbuta": where(letters.TEH_MARBUTA, lambda c: letters.HEH),
    "no punctuation": where(r"[^\w\s]", lambda c: " " if unicodedata.category(c)[0] == "P" else c),
}


def retyped(document: Document, retyping: Retyping) -> Document:
    parts = retyping(document.text)
    text, offsets = "".join(parts), [0, *accumulate(map(len, parts))]

    def moved(start: int, end: int) -> tuple[int, int]:
        start, end = offsets[start], offsets[end]
        while start < end and text[end - 1].isspace():  # a closing mark became a space
            end -= 1
        while start < end and text[start].isspace():
            start += 1
        return start, end

    return Document.from_spans(text, ([moved(*s) for s in c.spans] for c in document.clusters))


def main(data: str, model: str | None = None) -> None:
    resolver, documents = Resolver.load(model), list(read_documents(data))
    print("| typed | overt | all |\n|---|---|---|")
    for name, retyping in RETYPINGS.items():
        keys = [retyped(document, retyping) for document in documents]
        written, every = Scorer(), Scorer()
        for pair in zip(keys, resolver.pipe(key.text for key in keys), strict=True):
            key, response = ([cluster.spans for cluster in side.clusters] for side in pair)
            written.add(overt(key), overt(response))
            every.add(key, response)
        scores = (f"{100 * scorer.scores()['conll']['f1']:.1f}" for scorer in (written, every))
        print(f"| {name} | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
