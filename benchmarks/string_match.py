"""The string-match baseline: every repeated definite word is a cluster.

python benchmarks/string_match.py KEY | arabic-coref score KEY -
"""

import argparse
import re
import sys
from collections import defaultdict

from arabic_coref.document import Document
from arabic_coref.formats import read_documents, write_documents
from arabic_coref.text.clitics import Cut, Place
from arabic_coref.text.letters import ALEF, ARTICLE, BEH, CONJUNCTIONS, KAF, LAM
from arabic_coref.text.units import cut_text

# The article loses its alef after the preposition lam.
DEFINITE = re.compile(f"([{CONJUNCTIONS}]?(?:[{BEH}{KAF}]?(?={ARTICLE})|{LAM}(?={LAM})))(.{{4,}})")
# Relative pronouns, and "to" with a pronoun, only look definite.
NOT_NOUNS = {
    "الذي",
    "التي",
    "الذين",
    "اللذان",
    "اللتان",
    "اللواتي",
    "اليه",
    "اليها",
    "اليهم",
}


def cut_before_article(word: str) -> Cut:
    match = DEFINITE.fullmatch(word)
    if not match:
        return ((word, Place.WHOLE),)
    proclitics = ((match[1], Place.PREPOSITION),) if match[1] else ()
    return (*proclitics, (match[2], Place.STEM))


def resolve(document: Document) -> Document:
    spans = defaultdict(list)
    for unit in cut_text(document.text, cut_before_article):
        word = ALEF + unit.form.removeprefix(ALEF)
        if unit.place == Place.STEM and word not in NOT_NOUNS:
            spans[word].append((unit.start, unit.end))
    repeated = [cluster for cluster in spans.values() if len(cluster) > 1]
    return Document.from_spans(document.text, repeated, id=document.id, genre=document.genre)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Link repeated definite words.")
    parser.add_argument("file", help="a file or a folder, in any format")
    write_documents(map(resolve, read_documents(parser.parse_args().file)), sys.stdout, "jsonl")
