"""What each action comes to, for the story."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import acme as e
from sandlog.kit import Beat, Deed, Moment, People, Wording, predicate
from . import phrases
from .state import State
from .story import blow
from .text_movement import interception, landing, setting_off

_SLOW_START = 4


def beats(action: Sequence[Moment[State]]) -> Iterator[Beat]:
    landed = any(isinstance(moment.event, e.MoveResolved) for moment in action)
    for moment in action:
        match moment.event:
            case e.AttackDeclared() as attack:
                yield blow(attack, action)
            case e.MoveDeclared() as move if not landed:
                yield setting_off(moment, move)
            case e.MoveResolved() as resolved:
                yield from landing(moment, resolved, action)
            case e.BattleJoined(tick):
                yield from _opening(moment, tick.total)
            case _:
                yield from filter(None, [_other(moment)])


def _other(moment: Moment[State]) -> Deed | None:
    ways: Sequence[str]
    match moment.event:
        case e.Aimed(who, target):
            return Deed.by(who, moment, phrases.AIMS, minor=True, t=People(target))
        case e.Guarded(who):
            return Deed.by(who, moment, phrases.GUARDS, minor=True)
        case e.InterceptRolled() as rolled:
            return interception(moment, rolled)
        case e.Acted(who, text) | e.Roamed(who, text):
            fitted, typed = predicate(text), text.strip().removesuffix(".")
            ways = phrases.ACTS if isinstance(moment.event, e.Acted) else phrases.ROAMS
            if ways is phrases.ACTS and _is_a_title(typed):
                ways = phrases.USES
            return Deed.by(who, moment, phrases.DOES if fitted else ways, deed=fitted or typed)
        case e.Placed(who, other, band) if moment.entry.verb == "range":
            return Deed.by(who, moment, phrases.PLACED, t=People(other), where=phrases.WHERE[band])
    return None


def _opening(moment: Moment[State], tick: int) -> Iterator[Deed]:
    state = moment.after.game
    ticks = {who: at for who in state.fighters if (at := state.next_tick(who)) is not None}
    first = state.due()
    if len(ticks) > 1:
        ways = phrases.TOGETHER if len(first) == len(ticks) else phrases.FIRST
        yield Deed(moment, Wording(ways, {"a": People(*first)}), turning=True)
    if slow := [who for who, at in ticks.items() if at - tick >= _SLOW_START]:
        yield Deed(moment, Wording(phrases.SLOW, {"a": People(*slow)}), turning=True)


def _is_a_title(text: str) -> bool:
    """As a Charm's name is: "Rain of Feathered Death"."""
    words = [word for word in text.split() if word not in ("of", "the", "and", "in")]
    return len(words) > 1 and all(word[0].isupper() for word in words)
