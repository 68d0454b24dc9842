"""Playing by tapping."""

from collections.abc import Iterator

from sandlog.kit import WHO, Action, Choice, Controls, Fight, Pick, Stride, counted, tidy
from sandlog.projections.games.dying_sun.state import State
from sandlog.projections.games.dying_sun.stats import feet
from .attacks import Attack, Cast, Shoot, has_an_attack_left, has_done_nothing
from .movement import Move
from .phases import Next
from .turn import acting, can_act, feet_left, half_moves
from .weapons import at_hand, best_first


def _to_act(fight: Fight[State]) -> Iterator[str]:
    state = fight.game
    return (who for who in state.fighters if can_act(state, who) and _has_more_to_do(state, who))


def _has_more_to_do(state: State, who: str) -> bool:
    if state.phase == "movement":
        return half_moves(state, who) > 0
    if state.phase == "melee":
        return has_an_attack_left(state, who)
    has_means = state.phase == "sorcery" or bool(at_hand(state, who, missile=True))
    return has_means and has_done_nothing(state, who)


def _against(fight: Fight[State], who: str, target: str) -> Iterator[Action[State]]:
    state = fight.game
    blades, bows = (best_first(acting(state, who), missile=each) for each in (False, True))
    if state.phase == "movement":
        yield Move(who, to=target)
        if left := tidy(feet_left(state, who)):
            yield Move(who, toward=target, by=left)
            yield Move(who, away=target, by=left)
    elif state.phase == "sorcery":
        yield Cast(who, target)
    elif state.phase == "missile":
        yield from [Shoot(who, target, bow.name) for bow in bows] or [Shoot(who, target)]
    elif blades:
        for blade in blades:
            yield Attack(who, target, blade.name)
            yield Attack(who, target, blade.name, charge=True)
    elif bows:
        # An archer who taps a distant foe means to shoot, and not to charge bare-handed.
        yield Shoot(who, target, bows[0].name)
        yield Attack(who, target)
    else:
        yield Attack(who, target)
        yield Attack(who, target, charge=True)


def _stride(fight: Fight[State], who: str) -> Stride:
    state, name = fight.game, WHO.write(who)
    if start := state.place(who):
        return Stride(f"move {name} to=", "ft", start, tidy(feet_left(state, who)))
    return Stride(f"place {name} at=", "ft")


def _clock(fight: Fight[State]) -> Iterator[Next]:
    yield Next()
    if fight.game.phase in ("melee", "missile"):
        yield Next("movement")
    if fight.game.phase != "movement":
        yield Next("round")


def _meaning(fight: Fight[State], ask: Choice | Pick, option: str) -> str:
    state, house, foe = fight.game, fight.game.house, ask.slot.about
    if ask.slot.purpose == "parting-shot":
        return f"A free attack on {foe}." if option == "strike" else f"Let {foe} go."
    if ask.slot.purpose == "artifact":
        fates = {"break": "broken", "drain": "drained of its power", "none": "unharmed"}
        return f"The artifact is {fates[option]}."
    steps, rounds = counted(house.extra_damage_steps, "step"), counted(house.stun_rounds, "round")
    return {
        "extra-damage": f"The damage multiplier goes up {steps}.",
        "break": f"Ruins {foe}'s natural shield or, if there is none, natural armour.",
        "wound": f"{foe} rolls on the Wounds Table, for a wound that heals.",
        "knock-down": f"{foe} is prone, with no Defense until they stand.",
        "knock-back": f"{foe} is driven back {feet(house.knock_back)}.",
        "disarm": f"{foe} drops a weapon.",
        "stun": f"{foe} makes an INT throw, or loses {rounds}.",
        "display": f"{foe} makes a Morale throw, or is routed.",
        "none": "The damage, and nothing more.",
        **state.specials,
    }.get(option, "")


CONTROLS = Controls[State](
    to_act=_to_act,
    against=_against,
    stride=_stride,
    clock=_clock,
    meaning=_meaning,
)
