"""Declaring an attack: as an action, as a counter, or as what comes of an outflank."""

from collections.abc import Iterator

from sandlog.events.games.sky_and_sea import AttackDeclared, AttackKind
from sandlog.kit import Action, Breach, Cause, Event, Fight, Signed, Who
from sandlog.projections.games.sky_and_sea.state import State
from . import rules, turn


class Attack(Action[State], frozen=True, tag="attack"):
    """Attack in melee or at range."""

    words = ("who", "target")
    rolls = has_odds = True
    usual = ("ranged",)

    who: Who
    target: Who
    ranged: bool = False
    mod: Signed = 0

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from turn.may_strike(fight.game, self.who, self.target)
        if not self.ranged:
            instead = f"Or attack from there: attack {self.who} {self.target} ranged"
            yield from turn.within_reach(fight.game, self.who, self.target, instead)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        kind: AttackKind = "ranged" if self.ranged else "melee"
        yield from turn.take_action(fight, self.who, strike=True)
        yield from declare(fight, fight.head, self.who, self.target, kind, mod=self.mod)

    def caption(self, fight: Fight[State]) -> str | None:
        return f"Attack {self.target} {'at range' if self.ranged else 'in melee'}"


class Counter(Action[State], frozen=True, tag="counter"):
    """Answer a melee attack that did not hit with a free one."""

    words = ("who",)
    rolls = has_odds = True

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, opening = fight.game, fight.game.opening
        yield from _is_ready_to_counter(state, self.who)
        if opening and opening.who == self.who:
            yield from turn.may_target(state, self.who, opening.against)
            yield from turn.within_reach(state, self.who, opening.against)
        else:
            yield rules.NO_OPENING.broken(
                f"{self.who} has no failed melee attack to answer.",
                f"The opening is {opening.who}'s: counter {opening.who}"
                if opening
                else "If play went on too soon, take it back: undo",
            )

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        opening = fight.game.opening
        assert opening, "no-opening cannot be waived"
        free = rules.NO_OPENING.cause(opening.entry)
        yield from turn.close_opening(fight)
        yield from declare(fight, fight.head, self.who, opening.against, "counter", free=free)

    def caption(self, fight: Fight[State]) -> str | None:
        return "Counter, with a free attack"


def may_counter(state: State, who: str) -> str | None:
    """Name the one whose attack a combatant has the opening to answer."""
    opening = state.opening
    if not opening or opening.who != who or state.fighters[opening.against].fled:
        return None
    return None if any(_is_ready_to_counter(state, who)) else opening.against


def _is_ready_to_counter(state: State, who: str) -> Iterator[Breach]:
    yield from turn.is_able(state, who)
    yield from turn.combat_is_on(state, "Nobody counters before combat.")
    if state.fighters[who].evading:
        hint = f'If that is over: set {who} evading=no ruling="WHY"'
        yield rules.EVADING.broken(f"{who} is evading.", hint)


def declare(
    fight: Fight[State],
    action: int,
    who: str,
    target: str,
    kind: AttackKind,
    *,
    mod: int = 0,
    free: Cause | None = None,
) -> Iterator[Event]:
    attacker, defender = fight.game.fighters[who], fight.game.fighters[target]
    advantage = evasion = None
    if target in attacker.hidden_from:
        advantage = rules.ADVANTAGE.cause(attacker.source("hidden_from"))
    if defender.evading:
        evasion = rules.EVADE.cause(defender.source("evading"))
    yield AttackDeclared(action, who, target, kind, mod, free, advantage, evasion)
    yield from turn.expose(fight, who)
