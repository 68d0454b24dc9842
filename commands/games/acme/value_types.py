"""The values that this game's lines hold."""

from dataclasses import replace
from typing import Annotated

from sandlog.kit import WHO, InputError, ValueType, integer, list_of, one_of, word, word_or_none
from sandlog.projections.games.acme.stats import ABILITIES, ATTRIBUTES

COUNT = integer(0)
BARE_HANDS = "none"


def _read_pool(text: str) -> tuple[str, str]:
    attribute, plus, ability = text.partition("+")
    if not plus:
        raise InputError(
            f'"{text}" is not an Attribute and an Ability.', "Write it like wits+athletics."
        )
    return one_of(*ATTRIBUTES).read(attribute.strip()), one_of(*ABILITIES).read(ability.strip())


Count = Annotated[int, COUNT]
Traits = Annotated[tuple[str, str], ValueType("ATTRIBUTE+ABILITY", _read_pool, "+".join)]
Movers = Annotated[tuple[str, ...], replace(list_of(WHO), shape="MOVER[,…]")]
WeaponName = Annotated[str, word("weapon")]
WeaponOrNone = Annotated[str, word_or_none("weapon")]
CharmName = Annotated[str, word("charm")]
