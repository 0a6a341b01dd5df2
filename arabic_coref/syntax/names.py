"""What Arabic grammar says of a token being a name, given that it is in a mention."""

from collections.abc import Mapping, Sequence

from arabic_coref.syntax.lexicon import Lexicon
from arabic_coref.syntax.titles import is_title
from arabic_coref.syntax.word_lists import word_list
from arabic_coref.text.clitics import Place
from arabic_coref.text.final_letters import AS_TYPED
from arabic_coref.text.letters import ALEF, ARTICLE, BEH, NOON
from arabic_coref.text.units import Unit

# On the tagger's scale, where a lead of 1 is a sure one.
_SLIGHT, _WEAK, _STRONG = 0.3, 0.8, 1.6
_SON_OF = BEH + NOON
_SERVANT_OF = "\N{ARABIC LETTER AIN}" + BEH + "\N{ARABIC LETTER DAL}"


def chain_key(form: str) -> str:
    """A bare form, the same whether or not its last letter has been restored."""
    return form.translate(AS_TYPED)


def name_evidence(
    tokens: Sequence[Unit], referring: Mapping[str, int], lexicon: Lexicon
) -> list[float]:
    """What to add to each token's score as a proper noun.

    `referring` counts the `chain_key`s of the chain's mentions, other than its first.
    """
    forms = [lexicon.with_whole_article(token.form) for token in tokens]
    alone = len(tokens) == 1
    may_be_title = is_title(forms[0]) or forms[0].startswith(ARTICLE)
    evidence, follows_definite = [], False
    for index, form in enumerate(forms):
        definite, common = form.startswith(ARTICLE), lexicon.is_common(form)
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        possessed = following is not None and following.place == Place.SUFFIX
        counted = index > 0 and forms[index - 1].isdigit()
        # "A hut" returns as "the hut". A final alef may be the accusative's.
        key = chain_key(form)
        introduced = ARTICLE + key in referring or ARTICLE + key.removesuffix(ALEF) in referring
        if following and (following.form == _SON_OF or form == _SERVANT_OF):
            evidence.append(2 * _STRONG)
        elif possessed or counted or (introduced and not index) or form in word_list("not_names"):
            evidence.append(-_STRONG)
        elif definite:
            evidence.append(-_STRONG if common and alone else 0.0)
        elif referring.get(key, 0) > common:
            evidence.append(_STRONG)  # only what is definite refers back
        elif form in lexicon.names:
            evidence.append(_WEAK)
        elif follows_definite and (may_be_title or not common):
            evidence.append(_WEAK)  # a definite word has no genitive and no bare adjective
        elif common:
            evidence.append(-_WEAK if alone else -_SLIGHT)
        else:
            evidence.append(0.0 if index else -_SLIGHT)
        follows_definite = definite or tokens[index].place == Place.SUFFIX
    return evidence
