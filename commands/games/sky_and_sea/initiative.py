"""Initiative, which puts everyone in a band, and the clock of three bands to a round."""

from collections.abc import Iterator, Mapping, Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Action, Breach, Event, Remedy, Slot, Step, Term, Thrown, own_bonuses, tally
from sandlog.projections.games.sky_and_sea.state import BANDS, Fight, InitiativeRolls, State
from . import rules
from .stats import maneuver_die, maneuver_roll, stat
from .turn import close_opening, combat_is_on

_GIVEN = "the referee's target"


class Initiative(Action[State], frozen=True, tag="initiative"):
    """Start combat. The heroes roll against the foes' best Awareness, or against a target."""

    labels = {"target": "Number to beat"}

    target: int | None = None

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        if initiative := fight.game.initiative:
            yield rules.IN_COMBAT.broken(
                f"Initiative was called at #{initiative.called.action}.",
                Remedy("To go on to the next band", "next") if fight.game.in_combat else "",
            )
        if self.target is None and not _foes(fight):
            yield rules.NO_TARGET.broken(
                "No side without a hero has anyone active, so there is no Awareness to beat.",
                "" if initiative else Remedy("Give the number to beat", "initiative target=3"),
            )

    def events(self, fight: Fight) -> Iterator[Event]:
        to_beat = _sharpest_foe(fight) if self.target is None else None
        to_beat = to_beat or rules.INITIATIVE.term(self.target or 0, _GIVEN, fight.head)
        yield from close_opening(fight)
        yield e.InitiativeCalled(fight.head, tally(to_beat))

    def caption(self, fight: Fight) -> str | None:
        return "Roll initiative" + ("" if self.target is None else f" against {self.target}")


def steps(fight: Fight, initiative: InitiativeRolls) -> Iterator[Step]:
    state, called = fight.game, initiative.called
    owing = [w for w in state.active() if state.sheet(w).hero and w not in initiative.rolls]
    for who in owing:
        ask = maneuver_roll(state, Slot(who, called.action, "initiative"))
        yield [_rolled(state, called, who, thrown)] if (thrown := fight.thrown(ask)) else ask
    if not owing:
        placed = [_placed(state, initiative, who) for who in state.fighters]
        yield [*placed, *_begin_next_band(fight, {each.who: each.band for each in placed}, ())]


def _foes(fight: Fight) -> list[str]:
    state = fight.game
    heroic = {member.side for who, member in fight.roster.items() if state.sheet(who).hero}
    return [who for who in state.active() if fight.roster[who].side not in heroic]


def _sharpest_foe(fight: Fight) -> Term | None:
    each = (stat(fight.game, who, "awareness", rules.INITIATIVE) for who in _foes(fight))
    return max(each, key=lambda term: term.amount, default=None)


def _rolled(
    state: State, called: e.InitiativeCalled, who: str, thrown: Thrown
) -> e.InitiativeRolled:
    total = tally(maneuver_die(thrown), *own_bonuses(state, who).of(who, "maneuver"))
    result: e.Outcome = "success" if total.total > called.to_beat.total else "failure"
    cause = rules.INITIATIVE.cause(called.action, thrown.entry)
    return e.InitiativeRolled(called.action, who, total, called.to_beat, result, cause)


def _placed(state: State, initiative: InitiativeRolls, who: str) -> e.BandAssigned:
    fighter, roll = state.fighters[who], initiative.rolls.get(who)
    if roll and fighter.sheet.hero and (fighter.active or state.house.fallen_roll == "counted"):
        return e.BandAssigned(who, "first" if roll.result == "success" else "last", roll.cause)
    return unrolled_band(who, fighter.sheet, fighter.source("hero"), initiative.called.action)


class Next(Action[State], frozen=True, tag="next"):
    """Go on to the next band that has an active member."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        yield from combat_is_on(fight.game, "There are no bands before combat.", firm=True)
        if not any(fighter.active for fighter in fight.game.fighters.values()):
            hint = Remedy("Close the fight", "end")
            yield rules.UNABLE.broken("Nobody is left to act.", hint, firm=True)

    def events(self, fight: Fight) -> Iterator[Event]:
        state, later = fight.game, _bands_after(fight.game.band)
        yield from close_opening(fight)
        if state.initiative and _is_rolled_again(fight) and not any(map(state.members, later)):
            before = state.initiative.called.to_beat.base
            to_beat = before if before.what == _GIVEN else _sharpest_foe(fight) or before
            entries = (*to_beat.entries, *state.house.source("initiative"))
            again = rules.INITIATIVE.term(to_beat.amount, to_beat.what, *entries)
            yield e.InitiativeCalled(fight.head, tally(again))
        else:
            bands = {who: fighter.band for who, fighter in state.fighters.items()}
            yield from _begin_next_band(fight, bands, later)

    def caption(self, fight: Fight) -> str | None:
        return "Next band"


def _is_rolled_again(fight: Fight) -> bool:
    state = fight.game
    if state.house.initiative == "once" or len({fight.roster[w].side for w in state.active()}) < 2:
        return False
    return any(state.sheet(who).hero for who in state.active())


def _bands_after(band: e.Band | None) -> tuple[e.Band, ...]:
    return BANDS[BANDS.index(band) + 1 :] if band else ()


def _begin_next_band(
    fight: Fight, bands: Mapping[str, e.Band | None], later: Sequence[e.Band]
) -> Iterator[Event]:
    state = fight.game
    occupied = {bands[who] for who, each in state.fighters.items() if each.status == "active"}
    ahead = [band for band in (*later, *BANDS) if band in occupied] or (*later, *BANDS)
    round_, band = state.round + (ahead[0] not in later), ahead[0]
    yield e.BandBegan(round_, band, rules.TURN_ORDER.cause(fight.head))
    for who, fighter in state.fighters.items():
        if fighter.evading and bands[who] == band:
            yield e.EvadeEnded(who, rules.EVADE.cause(fighter.source("evading"), fight.head))


def unrolled_band(who: str, sheet: e.Sheet, *entries: int) -> e.BandAssigned:
    """Give the band of someone who has made no initiative roll."""
    return e.BandAssigned(who, "last" if sheet.hero else "foes", rules.TURN_ORDER.cause(*entries))


def later_bands(fight: Fight) -> Iterator[list[Next]]:
    later = [band for band in _bands_after(fight.game.band) if fight.game.members(band)]
    return ([Next()] * steps for steps in range(1, len(later) + 1))
