"""A run of ticks as a story."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from sandlog.events.games import acme as e
from sandlog.kit import Adjusted, Healed, Hurt, Moment, Narration
from . import phrases
from .blows import tell_attack
from .footwork import tell_landing, tell_start
from .state import State
from .words import named

_SLOW_START = 4
_SENTENCES_A_PARAGRAPH = 4
_OUTCOMES_OF_A_MOVE = (e.Placed, e.Withdrew, e.Hindered, e.HindranceEnded)


def narrate(moments: Sequence[Moment[State]], story: Narration) -> None:
    _Chapter(moments, story).tell()


class _Chapter:
    def __init__(self, moments: Sequence[Moment[State]], story: Narration) -> None:
        self._moments = moments
        self._story = story
        self._foiled: dict[int, list[e.InterceptRolled]] = defaultdict(list)
        self._guarding: set[str] = set()
        self._landed = {m.event.action for m in moments if isinstance(m.event, e.MoveResolved)}

    def tell(self) -> None:
        for index, moment in enumerate(self._moments):
            self._action(index, moment)
            self._movement(index, moment)
            self._interlude(index, moment)

    def _action(self, index: int, moment: Moment[State]) -> None:
        match moment.event:
            case e.TurnTaken(who) if moment.entry.verb != "guard":
                self._guarding.discard(who)
            case e.AttackDeclared() as attack:
                run = self._run(index, lambda m: _concerns_attack(m, moment.entry.seq))
                tell_attack(attack, run, self._story)
            case e.Aimed(who, target):
                self._say(phrases.AIMS, moment, [who], t=moment.name(target))
            case e.Guarded(who) if who not in self._guarding:
                # Guards in a row share a sentence, and whoever stays on guard is told only once.
                run = self._run(index, lambda m: m.entry.verb == "guard")
                guards = [m.event.who for m in run if isinstance(m.event, e.Guarded)]
                fresh = [each for each in dict.fromkeys(guards) if each not in self._guarding]
                self._guarding.update(fresh)
                self._say(phrases.ALL_GUARD if len(fresh) > 1 else phrases.GUARDS, moment, fresh)
            case e.Acted(who, text):
                self._in_own_words(phrases.ACTS, moment, who, text)
            case e.Roamed(who, text):
                self._in_own_words(phrases.ROAMS, moment, who, text)

    def _movement(self, index: int, moment: Moment[State]) -> None:
        match moment.event:
            case e.MoveDeclared() as move:
                # A move is told whole when it lands, unless the story needs it under way sooner.
                action = moment.entry.seq
                run = self._run(index, lambda m: action in m.after.game.moves)
                if action not in self._landed or any(_attacks(m, move.who) for m in run):
                    tell_start(move, moment, self._story)
            case e.InterceptDeclared(who, moves) if not self._landed & {*moves.values()}:
                self._say(phrases.CUTS_ACROSS, moment, [who], t=named(map(moment.name, moves)))
            case e.InterceptRolled(result="failure") as intercept:
                self._foiled[intercept.move].append(intercept)
            case e.MoveResolved(action) as resolved:
                run = self._run(index, lambda m: isinstance(m.event, _OUTCOMES_OF_A_MOVE))
                tell_landing(resolved, run, self._foiled[action], self._story)
            case e.Placed(who, other, band) if moment.entry.verb == "range":
                where = phrases.WHERE[band].format(t=moment.name(other))
                self._say(phrases.PLACED, moment, [who], where=where)

    def _interlude(self, index: int, moment: Moment[State]) -> None:
        state = moment.after.game
        match moment.event:
            case e.BattleJoined(tick):
                self._opening(moment, tick.total)
            case e.ClockMoved():
                self._story.paragraph(after=_SENTENCES_A_PARAGRAPH)
            case e.Entered() if self._story.first_mention(("arrival", moment.entry.seq)):
                run = self._run(index, lambda m: m.entry is moment.entry)
                newcomers = [
                    run[-1].name(m.event.who) for m in run if isinstance(m.event, e.Entered)
                ]
                phrases.INTERLUDES.tell_arrival(self._story, moment.entry.seq, *newcomers)
            case Hurt(who) | Healed(who) as mishap:
                name = moment.name(who)
                phrases.INTERLUDES.tell_mishap(self._story, moment.entry.seq, mishap, name)
            case Adjusted(who) | e.Revived(who) | e.Incapacitated(who) if _is_referees(moment):
                status = state.fighters[who].status
                if status != moment.before.game.fighters[who].status:
                    self._say(phrases.DECREED[status], moment, [who])

    def _opening(self, moment: Moment[State], tick: int) -> None:
        state = moment.after.game
        ticks = {who: at for who in state.fighters if (at := state.next_tick(who)) is not None}
        first = state.due()
        if len(ticks) > 1:
            self._say(
                phrases.TOGETHER if len(first) == len(ticks) else phrases.FIRST, moment, first
            )
        if slow := [who for who, at in ticks.items() if at - tick >= _SLOW_START]:
            self._say(phrases.SLOW, moment, slow)

    def _in_own_words(self, ways: phrases.Ways, moment: Moment[State], who: str, text: str) -> None:
        if _is_predicate(text):
            self._say(phrases.DOES, moment, [who], deed=text[0].lower() + text[1:])
        else:
            self._say(ways, moment, [who], deed=text)

    def _run(self, index: int, goes_on: Callable[[Moment[State]], bool]) -> list[Moment[State]]:
        """Give a moment, and those after it for as long as something holds of them."""
        later = (self._moments[n] for n in range(index + 1, len(self._moments)))
        return [self._moments[index], *takewhile(goes_on, later)]

    def _say(
        self, ways: phrases.Ways, moment: Moment[State], who: Iterable[str], **fields: str
    ) -> None:
        self._story.say(ways, [moment.entry.seq], a=named(map(moment.name, who)), **fields)


def _is_referees(moment: Moment[State]) -> bool:
    return moment.entry.verb in ("set", "hurt", "heal")


def _concerns_attack(moment: Moment[State], action: int) -> bool:
    attack = moment.before.game.attack
    return attack.action == action if attack else isinstance(moment.event, e.Incapacitated)


def _attacks(moment: Moment[State], target: str) -> bool:
    return isinstance(moment.event, e.AttackDeclared) and moment.event.target == target


def _is_predicate(text: str) -> bool:
    """Guess whether a text runs on from a name, as "Paws the ground" does and a Charm does not."""
    first, *rest = text.split()
    verb = first.isalpha() and first.endswith("s") and not first.endswith(("ss", "us", "is"))
    title = bool(rest) and (text.istitle() or rest[0] == "of")
    return verb and len(first) > 3 and not title
