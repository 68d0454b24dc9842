"""What each combatant may be called, and choosing among those so that a reader can follow."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from sandlog.events.core import Description, Pronouns
from sandlog.projections.history.descriptions import UNDESCRIBED
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed, with_article
from sandlog.projections.text.spelling import folded
from .lexicon import cardinal, ordinal, plural

_NUMBERED = re.compile(r"(\D*[^\W\d_]{2})[ #_-]*(\d+)")
_BYNAME = re.compile(r"(?<=\w{2})(?:,| of| the| from| called) ")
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
    side: str
    common: frozenset[str] = frozenset()
    """The epithets that others of the kind have too."""


class Roles(dict[str, Role]):
    def __init__(
        self, fight: Fight, descriptions: Mapping[str, Description], earlier: "Roles | None"
    ) -> None:
        names = ((who, member.name) for who, member in fight.roster.items())
        self.borne: list[Bearer] = [*dict.fromkeys([*(earlier.borne if earlier else ()), *names])]
        """Former names too, so that nobody takes over a number that the reader knows."""
        described = {who: descriptions.get(who, UNDESCRIBED) for who in fight.roster}
        owners = _owners_of_short_names(fight, described)
        numbers = _numbers(self.borne)
        firsts: dict[str, str] = {}
        cut = {who: _first_part(who, fight.name(who)) for who in fight.roster}
        taken = Counter([*cut.values(), *owners, *(kind for kind, _ in {*numbers.values()})])
        self.plurals: dict[str, str] = {}
        self.kinds: dict[str, set[str]] = defaultdict(set)
        for (who, _), (kind, _) in numbers.items():
            self.kinds[kind].add(who)
        for who, description in described.items():
            name = fight.name(who)
            short = cut[who] if taken[cut[who]] == 1 else name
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
            if description.plural:
                self.plurals[kind] = description.plural
            side = fight.roster[who].side
            self[who] = Role(name, short, description.pronouns, (*epithets,), kind, number, side)
        for kind, members in self.kinds.items():
            kin = [who for who in members if who in self and self[who].kind == kind]
            borne = Counter(epithet for who in kin for epithet in self[who].epithets)
            common = frozenset(epithet for epithet, count in borne.items() if count > 1)
            self.update({who: self[who]._replace(common=common) for who in kin})


def _first_part(who: str, name: str) -> str:
    """Cut "Ilse of the Reeds" to "Ilse", and "Doctor Imogen Ash" to her short name, "Ash"."""
    words = (first := _BYNAME.split(name)[0]).split()
    return who if words[2:] and who in words and not _ARTICLE.match(name) else first


def _owners_of_short_names(
    fight: Fight, described: Mapping[str, Description]
) -> dict[str, list[str]]:
    """A short name belongs to those whose name holds it, and not to a copy with another name."""
    owners = {}
    for short in {each.short for each in described.values() if each.short}:
        word = re.compile(rf"(?<!\w){re.escape(_ARTICLE.sub('', short))}", re.IGNORECASE)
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
        distinct = len(numbers) == len(places)
        # "Unit 731" is a name, and not the 731st of anything in this fight. Nobody is the zeroth.
        if count > 1 and distinct and 0 < min(numbers) <= max(numbers) <= 2 * count:
            kind, _ = next(iter(kin.values()))
            found |= {bearer: (kind, number) for bearer, (_, number) in kin.items()}
    return found


def _definite(epithet: str) -> str:
    """Give "the archer" for "archer" or "an archer". "Red" and "Bo's sister" stay as they are."""
    bare = _ARTICLE.sub("", epithet)
    return f"the {bare}" if bare != epithet or bare[0].islower() else epithet


_MOST_NAMED = 6
_EASY_TO_FOLLOW = 3
"""The most people in two sentences, for an epithet or a bare kind to be no riddle."""


class Kind(NamedTuple):
    """Keeps a kind apart from a combatant whose short name is the same word."""

    noun: str


class Context(NamedTuple):
    """Who is mentioned around a place in the story, and who is out of the fight by then."""

    roles: Roles
    paragraph: Sequence[str]
    """In its earlier sentences, of which `previous` is the last."""
    previous: Sequence[str]
    sentence: Sequence[str]
    gone: Container[str]


class Namer:
    def __init__(self) -> None:
        self._met: set[str] = set()
        self._last: set[str] = set()
        """Those whom the reader knows as the last of their kind."""
        self._holders: dict[str, str | Kind] = {}
        """For each epithet that the reader has met, whose it is: a combatant's, or a kind's."""
        self._called: dict[str, str] = {}
        self._in_sentence: dict[str, str] = {}

    def open_sentence(self) -> None:
        self._in_sentence = {}

    def one(self, who: str, form: str, context: Context) -> str:
        """An epithet stands in where the name would otherwise come twice running."""
        role = context.roles[who]
        chosen = plain = self._numbered(who, form, context) if role.kind else self._name(who, role)
        if earlier := self._in_sentence.get(who):
            # Two ways of calling one person would make a sentence seem to hold two people.
            return earlier if earlier in role.epithets else plain
        nearby = {*context.previous, *context.sentence}
        is_near = who in context.previous and len(nearby) <= _EASY_TO_FOLLOW
        if form and is_near and self._called.get(who) == plain:
            chosen = next(iter(self._epithets(who, context)), plain)
        self._called[who] = self._in_sentence[who] = chosen
        self._met.add(who)
        in_full = chosen == (_by_number(role) if role.kind else role.short)
        return chosen + self._introduction(who, role) if in_full and form == "he" else chosen

    def several(self, group: Sequence[str], context: Context) -> str:
        roles = context.roles
        alike: dict[str | Kind, list[str]] = defaultdict(list)
        for who in group:
            alike[Kind(roles[who].kind) if roles[who].kind else who].append(who)
        parts = list(alike.values())
        others = sum(map(len, parts[_MOST_NAMED:]))
        named = [
            self._some(part, context) for part in (parts[:_MOST_NAMED] if others > 1 else parts)
        ]
        return listed([*named, f"{cardinal(others)} others"] if others > 1 else named)

    def _name(self, who: str, role: Role) -> str:
        return role.short if who in self._met else role.name

    def _some(self, some: Sequence[str], context: Context) -> str:
        roles = context.roles
        first, numbers = roles[some[0]], sorted(roles[who].number for who in some)
        name, new = self._name(some[0], first), self._met.isdisjoint(some)
        self._met.update(some)
        if len(some) == 1:
            is_last = first.kind and some[0] in self._last and self._is_last(some[0], context)
            plain = _by_number(first) if first.kind else name
            return f"the last {first.kind}" if is_last else plain
        kind, count = roles.plurals.get(first.kind) or plural(first.kind), cardinal(len(some))
        if len(some) == len(roles.kinds[first.kind]):
            return f"{count} {kind}" if new and numbers[-1] == len(some) else f"the {kind}"
        if len(some) > _MOST_NAMED:
            return f"{count} of the {kind}"
        return f"the {listed(map(ordinal, numbers))} {kind}"

    def _numbered(self, who: str, form: str, context: Context) -> str:
        role, kin = context.roles[who], context.roles.kinds[context.roles[who].kind] - {who}
        near = {*context.sentence, *context.paragraph}
        is_last = self._is_last(who, context)
        if self._stands_out(who, context) or (is_last and who in self._last and not kin & near):
            return f"the {role.kind}"
        if not is_last or (who in context.previous and who not in self._last):
            return _by_number(role)
        self._last.add(who)
        only_kin = len({*context.previous}) > 1 and kin.issuperset(context.previous)
        return "the last of them" if only_kin and form == "he" else f"the last {role.kind}"

    def _is_last(self, who: str, context: Context) -> bool:
        kin = context.roles.kinds[context.roles[who].kind] - {who}
        is_alone = who not in context.gone and all(other in context.gone for other in kin)
        return is_alone and who in self._met and kin.isdisjoint(context.sentence)

    def _stands_out(self, who: str, context: Context) -> bool:
        """Say whether one of a kind has just been mentioned, and no other of that kind has."""
        near = [*context.sentence]
        if not self._in_sentence.get(who):
            if len({*context.previous}) > _EASY_TO_FOLLOW:
                return False
            near += context.paragraph
        kin = (other for other in near if context.roles[other].kind == context.roles[who].kind)
        return (who in self._in_sentence or who in context.previous) and {*kin} == {who}

    def _epithets(self, who: str, context: Context) -> list[str]:
        role = context.roles[who]
        stands_out = role.kind and self._stands_out(who, context)
        holders = {who, Kind(role.kind)} if stands_out else {who}
        return [each for each in role.epithets[::-1] if self._holders.get(each) in holders]

    def _introduction(self, who: str, role: Role) -> str:
        """Attach an epithet that is new to the reader."""
        epithet = next((each for each in role.epithets if each not in self._holders), None)
        if not epithet:
            return ""
        self._holders[epithet] = Kind(role.kind) if epithet in role.common else who
        if not epithet.startswith("the "):
            return f", {epithet}," if "'s " in epithet else f", called {epithet},"
        if epithet in role.common:
            return f", {with_article(epithet.removeprefix('the '))},"
        runs_on = not role.kind and not {"the", "of"} & {*role.short.lower().split()}
        return f" {epithet}" if runs_on else f", {epithet},"


def _by_number(role: Role) -> str:
    return f"the {ordinal(role.number)} {role.kind}"
