"""Rebuild the word list that `text.final_letters` reads, from the default model's training text.

python scripts/usual_spellings.py fixtures/written.jsonl corpus DATA/train.jsonl

The list decides what a model is given, so change it only together with the weights.
"""

import re
import sys
from collections import Counter

from arabic_coref.formats import read_documents
from arabic_coref.text import final_letters
from arabic_coref.text.final_letters import AS_TYPED, DEFINITE, USUAL_SPELLINGS
from arabic_coref.text.normalise import bare

WORD = re.compile(r"\b[\u0621-\u064a]+[\u0629\u0647\u0649\u064a]\b")


def main(paths: list[str]) -> None:
    counts: Counter[str] = Counter()
    for path in paths:
        for document in read_documents(path):
            counts.update(WORD.findall(bare(document.text)))
    # A word met only with the article still tells how it is spelled without.
    stems = [word[article.end() :] for word in counts if (article := DEFINITE.match(word))]
    usual: dict[str, str] = {}
    for word in [*(word for word, _ in counts.most_common()), *stems]:
        usual.setdefault(word[:-1] + word[-1].translate(AS_TYPED), word)

    # Shortest first, list only the words that the rules and the words before them get wrong.
    USUAL_SPELLINGS.write_text("")
    listed = final_letters.usual_endings()
    words = []
    for typed in sorted(usual, key=len):
        if final_letters.respell(typed) != usual[typed]:
            listed[typed] = usual[typed][-1]
            words.append(usual[typed])
    USUAL_SPELLINGS.write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
