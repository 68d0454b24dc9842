"""The served pages' controls: who is to act, the actions for a tap, and what options mean."""

from collections.abc import Iterator

from sandlog.kit import WHO, Action, Choice, Controls, Pick, Stride, tidy
from sandlog.projections.games.dying_sun.state import Fight, State
from .attacks import Attack, Cast, Shoot, has_an_attack_left, has_done_nothing
from .movement import Move
from .phases import Next
from .specials import find_special
from .turn import can_act, feet_left, half_moves
from .weapons import at_hand, best_first


def _to_act(fight: Fight) -> Iterator[str]:
    state = fight.game
    return (who for who in state.fighters if can_act(state, who) and _has_more_to_do(state, who))


def _has_more_to_do(state: State, who: str) -> bool:
    if state.phase == "movement":
        return half_moves(state, who) > 0
    if state.phase == "melee":
        return has_an_attack_left(state, who)
    has_means = state.phase == "sorcery" or bool(at_hand(state, who, missile=True))
    return has_means and has_done_nothing(state, who)


def _against(fight: Fight, who: str, target: str) -> Iterator[Action[State]]:
    state = fight.game
    blades, bows = (best_first(state.acting(who), missile=each) for each in (False, True))
    if state.phase == "movement":
        yield Move(who, to=target)
        if left := tidy(feet_left(state, who)):
            yield Move(who, toward=target, by=left)
            yield Move(who, away=target, by=left)
    elif state.phase == "sorcery":
        yield Cast(who, target)
    elif state.phase == "missile":
        yield from [Shoot(who, target, bow.name) for bow in bows] or [Shoot(who, target)]
    elif bows and not blades:
        # An archer who taps a distant foe means to shoot, and not to charge bare-handed.
        yield Shoot(who, target, bows[0].name)
        yield Attack(who, target)
    else:
        for weapon in [blade.name for blade in blades] or (None,):
            yield Attack(who, target, weapon)
            yield Attack(who, target, weapon, charge=True)


def _stride(fight: Fight, who: str) -> Stride:
    state, name = fight.game, WHO.write(who)
    if start := state.place(who):
        return Stride(f"move {name} to=", "ft", start, tidy(feet_left(state, who)))
    return Stride(f"place {name} at=", "ft")


def _clock(fight: Fight) -> Iterator[Next]:
    yield Next()
    if fight.game.phase in ("melee", "missile"):
        yield Next("movement")
    if fight.game.phase != "movement":
        yield Next("round")


def _meaning(fight: Fight, ask: Choice | Pick, option: str) -> str:
    state, foe = fight.game, ask.slot.about
    if ask.slot.purpose == "parting-shot":
        return f"A free attack on {foe}." if option == "strike" else f"Let {foe} go."
    if ask.slot.purpose == "artifact":
        fates = {"break": "broken", "drain": "drained of its power", "none": "unharmed"}
        return f"The artifact is {fates[option]}."
    if option == "none":
        return "The damage, and nothing more."
    return find_special(state, option).meaning(state.house, foe or "")


CONTROLS = Controls[State](
    to_act=_to_act, against=_against, stride=_stride, clock=_clock, meaning=_meaning
)
