"""What each combatant may be called, and which of them are one of a kind with others."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sandlog.events.core import Description, Pronouns
from sandlog.projections.history.descriptions import UNDESCRIBED
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import folded

_NUMBERED = re.compile(r"(\D*[^\W\d_]{3})[ #_-]*(\d+)")
_LAST_DIGITS = re.compile(r"(?<!\d)\d+$")
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)


Bearer = tuple[str, str]
"""A combatant's short name, and a full name."""


class Role(NamedTuple):
    """`short` is the name for daily use. One of a `kind`, such as "Wild Man", has a `number`."""

    name: str
    short: str
    pronouns: Pronouns | None
    epithets: tuple[str, ...]
    kind: str
    number: int
    common: frozenset[str] = frozenset()
    """The epithets that others of the kind have too."""


class Roles(dict[str, Role]):
    def __init__(
        self, fight: Fight[Any], descriptions: Mapping[str, Description], earlier: "Roles | None"
    ) -> None:
        names = ((who, member.name) for who, member in fight.roster.items())
        self.borne: list[Bearer] = [*dict.fromkeys([*(earlier.borne if earlier else ()), *names])]
        """Former names too, so that nobody takes over a number that the reader knows."""
        described = {who: descriptions.get(who, UNDESCRIBED) for who in fight.roster}
        owners = _owners_of_short_names(fight, described)
        numbers = _numbers(self.borne)
        firsts: dict[str, str] = {}
        self.kinds: dict[str, set[str]] = defaultdict(set)
        for (who, _), (kind, _) in numbers.items():
            self.kinds[kind].add(who)
        for who, description in described.items():
            name = short = fight.name(who)
            epithets = [_definite(each) for each in description.epithets]
            # A nickname such as "Red" stays with the first to have it.
            epithets = [
                e for e in epithets if e.startswith("the ") or firsts.setdefault(e, who) == who
            ]
            kind, number = numbers.get((who, fight.roster[who].name), ("", 0))
            if given := description.short:
                if owners.get(given) == [who] and not kind:
                    short = given
                elif given not in owners:
                    # A reader cannot tell who that is, so it is introduced as an epithet is.
                    epithets.insert(0, _definite(given))
            self[who] = Role(name, short, description.pronouns, tuple(epithets), kind, number)
        for kind, members in self.kinds.items():
            kin = [who for who in members if who in self and self[who].kind == kind]
            borne = Counter(epithet for who in kin for epithet in self[who].epithets)
            common = frozenset(epithet for epithet, count in borne.items() if count > 1)
            self.update({who: self[who]._replace(common=common) for who in kin})


def _owners_of_short_names(
    fight: Fight[Any], described: Mapping[str, Description]
) -> dict[str, list[str]]:
    """A short name belongs to those whose name holds it, and not to a copy with another name."""
    owners = {}
    for short in {each.short for each in described.values() if each.short}:
        word = re.compile(rf"(?<!\w){re.escape(short)}", re.IGNORECASE)
        if bearers := [who for who, each in fight.roster.items() if word.search(each.name)]:
            owners[short] = bearers
    return owners


def _numbers(borne: Iterable[Bearer]) -> dict[Bearer, tuple[str, int]]:
    """Number "Wild Man 2" and "Goblin2", the "Goblin" before it, and those who share a name."""
    kinds: dict[str, dict[Bearer, tuple[str, int]]] = defaultdict(dict)
    namesakes: Counter[str] = Counter()
    for who, name in borne:
        kind = _ARTICLE.sub("", name)
        if (numbered := _NUMBERED.fullmatch(kind)) and not numbered[1].isupper():
            kind, digits = numbered.groups()
        elif own := _LAST_DIGITS.search(who):
            digits = own[0]
        else:
            namesakes[name] += 1
            digits = str(namesakes[name])
        if kind and unicodedata.name(kind[-1], "").startswith("LATIN"):  # It needs a plural.
            kinds[folded(kind)][who, name] = kind, int(digits.lstrip("0")[:9] or 0)
    found: dict[Bearer, tuple[str, int]] = {}
    for kin in kinds.values():
        places = {(who, number) for (who, _), (_, number) in kin.items()}
        count, numbers = len({who for who, _ in places}), {number for _, number in places}
        # "Unit 731" is a name, and not the 731st of anything in this fight. Nobody is the zeroth.
        if (
            count > 1
            and len(numbers) == len(places)
            and 0 < min(numbers) <= max(numbers) <= 2 * count
        ):
            kind, _ = next(iter(kin.values()))
            found |= {bearer: (kind, number) for bearer, (_, number) in kin.items()}
    return found


def _definite(epithet: str) -> str:
    """Give "the archer" for "archer" or "an archer". "Red" and "Bo's sister" stay as they are."""
    bare = _ARTICLE.sub("", epithet)
    return f"the {bare}" if bare != epithet or bare[0].islower() else epithet
