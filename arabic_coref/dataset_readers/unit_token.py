from allennlp.data import Token

from arabic_coref.text.units import Unit


class UnitToken(Token):
    """An AllenNLP `Token` that remembers the `Unit` it was made from, for our indexers."""

    __slots__ = ("unit",)

    def __init__(self, text: str, unit: Unit) -> None:
        super().__init__(text, idx=unit.start, idx_end=unit.end)
        self.unit = unit
