"""The structured detector's features. None assumes a word order or needs a word list."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from arabic_coref.syntax.phrase import COMMAS, NOMINALS, Phrase, nesting
from arabic_coref.syntax.titles import is_title

_EDGE = "#"
_BREAKS = frozenset({"ADP", "AUX", "CCONJ", "POSS", "SCONJ", "VERB", ",", "(", ")"})
_MARKS = {**dict.fromkeys(COMMAS, ","), "(": "(", "[": "(", ")": ")", "]": ")", "-": "-"}
_QUOTES = {1: "<", -1: ">"}
_LONGEST_OUTLINE = 5


def _outline(tags: Iterable[str]) -> str:
    """The tags with each run written once, or nothing if they are still many."""
    runs = [tag for tag, _ in groupby(tags)]
    return " ".join(runs) if len(runs) <= _LONGEST_OUTLINE else "long"


def _sweep(tags: Sequence[str]) -> list[tuple[int, str, str, str, int]]:
    """What lies to one side of each word.

    That is: how many nouns; which breaks, such as a preposition, lie beyond a noun; the outline;
    the nearest tag that is no noun's; and how far off the nearest noun is, 0 if there is none.
    """
    seen = []
    nouns, breaks, other, distance = 0, "", _EDGE, 0
    runs: list[str] = []
    for tag in tags:
        outline = " ".join(runs) if len(runs) <= _LONGEST_OUTLINE else "long"
        seen.append((min(nouns, 3), breaks, outline, other, distance))
        if tag in _BREAKS and nouns and tag not in breaks:
            breaks = " ".join(sorted([*breaks.split(), tag]))
        if tag in NOMINALS:
            nouns, distance = nouns + 1, 1
        else:
            other, distance = tag, distance and distance + 1
        if runs[-1:] != [tag]:
            runs.append(tag)
    return seen


class HeadFeatures:
    """Describes each word of a phrase as a head, and two words as heads of adjacent conjuncts."""

    def __init__(self, phrase: Phrase) -> None:
        self._count = len(phrase)
        tags = [
            _MARKS.get(form) or _QUOTES.get(nesting(form), tag) for form, tag, *_ in phrase.words
        ]
        # Padded, so that an index just off either end is the edge.
        self._tags = [*tags, _EDGE, _EDGE]
        self._forms = [*phrase.forms, _EDGE, _EDGE]
        self._last_conjunction = max(
            (i for i, tag in enumerate(tags) if tag == "CCONJ"), default=-1
        )

    def of_words(self) -> list[list[str]]:
        """As many features for each word."""
        count, tags, forms = self._count, self._tags, self._forms
        # A word's first letters stand for an article or another prefix, where a language has one.
        shapes = [f"{tag}{form[:2]}" for tag, form in zip(tags, forms, strict=True)]
        titles = [is_title(form) for form in forms]
        first_noun = next((i for i in range(count) if tags[i] in NOMINALS), 0)
        rows, depth = [], 0
        sides = zip(_sweep(tags[:count]), reversed(_sweep(tags[count - 1 :: -1])), strict=True)
        for i, (left, right) in enumerate(sides):
            nouns_before, breaks_before, before, other_before, back = left
            nouns_after, breaks_after, after, other_after, ahead = right
            tag, form = tags[i], forms[i]
            depth += nesting(form)
            noun_before = shapes[i - back] if back else _EDGE
            noun_after = shapes[i + ahead] if ahead else _EDGE
            rows.append(
                [
                    f"a {tag}",
                    f"b {form}",
                    f"c {shapes[i]}",
                    f"d {tag} {form[-1:]}",
                    f"e {tags[i - 1]} {tag}",
                    f"f {tag} {tags[i + 1]}",
                    f"g {tags[i - 1]} {tag} {tags[i + 1]}",
                    f"h {tags[i - 2]} {tags[i - 1]} {tag}",
                    f"i {tag} {tags[i + 1]} {tags[i + 2]}",
                    f"j {forms[i - 1]} {tag}",
                    f"k {tag} {forms[i + 1]}",
                    f"l {nouns_before} {tag in NOMINALS}",
                    f"m {nouns_after} {tag in NOMINALS}",
                    f"n {breaks_before}",
                    f"o {breaks_after}",
                    f"p {'ADP' in breaks_before} {'VERB' in breaks_before}",
                    f"q {'POSS' in breaks_after} {'CCONJ' in breaks_after}",
                    f"r {before}|{tag}",
                    f"s {tag}|{after}",
                    f"t {other_before} {tag} {tags[i - 1] in NOMINALS}",
                    f"u {other_after} {tag} {tags[i + 1] in NOMINALS}",
                    f"v {noun_before} {tag} {not breaks_before}",
                    f"w {noun_after} {tag} {not breaks_after}",
                    f"x {shapes[first_noun]} {tag} {nouns_before} {not breaks_before}",
                    f"y {forms[first_noun]} {tag} {nouns_before > 0} {not breaks_before}",
                    f"z {depth > 0}",
                    f"F {titles[first_noun]} {forms[i - 1][:2]} {tag} {not breaks_before}",
                    f"G {forms[i - 1][:2]} {tag} {tags[i - 1] == tag} {not breaks_before}",
                    f"C {tags[i - 1]} {titles[i]} {tags[i + 1] == _EDGE}",
                    f"D {tag} {titles[i + 1]} {tags[i + 2] in NOMINALS}",
                    f"E {titles[first_noun]} {tag} {tags[i - 1] == tag} {not breaks_before}",
                    f"A {nouns_before > 0} {tag} {tags[i - 1] == tag} {not breaks_before}",
                    f"B {nouns_after > 0} {tag} {tags[i + 1] == tag} {not breaks_after}",
                ]
            )
        return rows

    def of_link(self, left: int, separator: int, right: int) -> list[str]:
        """`separator` is the last conjunction or comma between the two words."""
        tags, forms = self._tags, self._forms
        gap, lead = tags[left + 1 : separator], tags[separator + 1 : right]
        # The noun nearest the separator competes with `left` to be the conjunct.
        rival = next((i for i in range(separator, left, -1) if tags[i] in NOMINALS), left)
        nouns = min(sum(tag in NOMINALS for tag in gap), 3)
        alike = [
            f"{tags[i] == tags[right]} {forms[i][:2] == forms[right][:2]}" for i in (left, rival)
        ]
        return [
            "1",
            f"2 {tags[left]} {tags[right]}",
            f"3 {forms[separator]}",
            f"4 {_outline(gap)}",
            f"5 {_outline(lead)}",
            f"6 {_outline([*gap, tags[separator], *lead])}",
            f"7 {nouns} {tags[separator]}",
            f"8 {min(len(gap), 8)}",
            f"9 {rival == left} {alike[0]} {alike[1]}",
            f"10 {forms[left][-1:] == forms[right][-1:]} {forms[rival][-1:] == forms[right][-1:]}",
            f"11 {forms[left] == forms[right]} {rival == left}",
            f"12 {tags[left + 1] == tags[right + 1]} {forms[left + 1] == forms[right + 1]} {nouns}",
            f"13 {tags[left - 1] == tags[right - 1]} {tags[right - 1]}",
            f"14 {tags[separator - 1]} {tags[separator]} {tags[separator + 1]}",
            f"15 {tags[separator]} {right <= self._last_conjunction}",
            f"16 {rival == left} {tags[right]} {tags[right + 1]}",
            f"17 {tags[left]} {tags[rival]} {tags[right]} {rival == left}",
            f"20 {is_title(forms[left])} {is_title(forms[right])} {is_title(forms[rival])}",
            *(f"18 {tag}" for tag in sorted(_BREAKS.intersection(gap))),
            *(f"19 {tag}" for tag in sorted(_BREAKS.intersection(lead))),
        ]
