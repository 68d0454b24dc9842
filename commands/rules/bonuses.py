"""What effects add to an action. A game asks for these terms where it adds up a number."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from sandlog.events.base import Event, Tally, Term, tally
from sandlog.events.effects import Effect, EffectGiven
from sandlog.projections.state.effects import Borne, WithEffects, revised_by
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.settings import Settings
from sandlog.projections.text.spelling import match
from .core_rules import EFFECT

H = TypeVar("H", bound=Settings)


class Bonuses(NamedTuple):
    """The effects that count in one action, for its actor and for the other party."""

    counting: Sequence[Borne] = ()
    inflicts: Sequence[Effect] = ()

    def of(self, who: str, key: str, sign: int = 1) -> Sequence[Term]:
        """Give the terms for one of someone's numbers. `sign` is −1 where it is taken off."""
        return self.counting and [  # type: ignore[return-value]
            Term(sign * amount, each.effect.name, EFFECT.id, each.entries, who)
            for each in self.counting
            if each.who == who and (amount := each.effect.numbers.get(key))
        ]

    def added_to(self, raw: Tally, who: str, key: str) -> Tally:
        """Add the terms to a number that they cannot take below 0, such as damage."""
        terms = self.counting and self.of(who, key)
        return EFFECT.at_least(0, tally(*raw.terms, *terms)) if terms else raw

    def house_of(self, who: str, house: H) -> H:
        """Give the table's settings as they are for someone in this action."""
        if self.counting:
            house = revised_by(house, (each for each in self.counting if each.who == who))
        return house

    def on_hit(self, target: str, *, waits: bool = False) -> list[Event]:
        return [EffectGiven(target, effect, waits) for effect in self.inflicts]


_NONE = Bonuses()


def bonuses(
    fight: Fight, action: int, who: str, other: str | None = None, weapon: str | None = None
) -> Bonuses:
    """Gather what counts in the action that an entry declared, where `who` acts on `other`."""
    state: WithEffects = fight.game
    table = state.effect_table
    if not (table.borne or table.gear or fight.modified):
        return _NONE
    parties = {other: state.counting(other, None, action)} if other else {}
    parties[who] = state.counting(who, weapon, action)
    inflicts = [table.defined[name][0] for name in table.fitted(who, weapon)[0].inflicts]
    if line := fight.modified.get(action):
        opposite = other if line.who == who else who
        for bearer, effects in ((line.who, line.ours), (opposite, line.theirs)):
            if bearer and bearer in parties and line.who in parties:
                parties[bearer] += (Borne(bearer, effect, (action,)) for effect in effects)
        inflicts += line.inflicts if line.who == who else ()

    for bearer, party in parties.items():
        named = {it.effect.name if it.effect.name in table.defined else id(it): it for it in party}
        parties[bearer] = list(named.values())  # A defined effect counts once.

    def counts(borne: Borne) -> bool:
        foe = other if borne.who == who else who
        if not (against := borne.effect.against) or not foe:
            return not against
        member, borne_by_foe = fight.roster[foe], (each.effect.name for each in parties[foe])
        return bool(match(against, (foe, member.name, member.side, *borne_by_foe)))

    counting = [
        each
        if counts(each)
        else Borne(each.who, Effect("", settings=each.effect.settings), each.entries)
        for party in parties.values()
        for each in party
    ]
    return Bonuses(counting, list({effect.name: effect for effect in inflicts}.values()))


def own_bonuses(state: WithEffects, who: str) -> Bonuses:
    """Gather what counts for someone where there is no action and no other party."""
    if not state.effect_table.borne:
        return _NONE
    return Bonuses([each for each in state.counting(who) if not each.effect.against])
