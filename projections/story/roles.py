"""What each combatant may be called, and which of them are one of a kind with others."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from sandlog.events.core import Description, Pronouns
from sandlog.projections.descriptions import UNDESCRIBED
from sandlog.projections.fight import Fight

_NUMBERED = re.compile(r"(?:[Tt]he )?(\D*[^\W\d_]{3})[ #_-]*0*([1-9]\d{0,3})")
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)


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
    def __init__(self, fight: Fight[Any], descriptions: Mapping[str, Description]) -> None:
        described = {who: descriptions.get(who, UNDESCRIBED) for who in fight.roster}
        owners = _owners_of_short_names(fight, described)
        numbers = _numbers(fight)
        firsts: dict[str, str] = {}
        self.kinds: dict[str, list[str]] = defaultdict(list)
        for who, description in described.items():
            name = short = fight.name(who)
            epithets = [_definite(each) for each in description.epithets]
            # A nickname such as "Red" stays with the first to have it.
            epithets = [
                e for e in epithets if e.startswith("the ") or firsts.setdefault(e, who) == who
            ]
            kind, number = numbers.get(who, ("", 0))
            if given := description.short:
                if owners.get(given) == [who] and not kind:
                    short = given
                elif given not in owners:
                    # A reader cannot tell who that is, so it is introduced as an epithet is.
                    epithets.insert(0, _definite(given))
            self[who] = Role(name, short, description.pronouns, tuple(epithets), kind, number)
            if kind:
                self.kinds[kind].append(who)
        for kin in self.kinds.values():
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


def _numbers(fight: Fight[Any]) -> dict[str, tuple[str, int]]:
    """Number the likes of "Wild Man 2" and "Goblin2", and those who share a name."""
    found: dict[str, tuple[str, int]] = {}
    namesakes: Counter[str] = Counter()
    for who, member in fight.roster.items():
        if (numbered := _NUMBERED.fullmatch(member.name)) and not numbered[1].isupper():
            found[who] = numbered[1], int(numbered[2])
        elif fight.name(who) != member.name:
            namesakes[member.name] += 1
            found[who] = _ARTICLE.sub("", member.name), namesakes[member.name]
    alike, kin = Counter(found.values()), Counter(kind for kind, _ in found.values())
    muddled = {kind for (kind, _), count in alike.items() if count > 1}
    # "Unit 731" is a name, and not the 731st of anything in this fight.
    muddled |= {kind for kind, number in alike if number > 2 * kin[kind]}
    return {who: one for who, one in found.items() if kin[one[0]] > 1 and one[0] not in muddled}


def _definite(epithet: str) -> str:
    """Give "the archer" for "archer" or "an archer". "Red" and "Bo's sister" stay as they are."""
    bare = _ARTICLE.sub("", epithet)
    return f"the {bare}" if bare != epithet or bare[0].islower() else epithet
