"""The tactics by which `simulate` fights, and the outcomes that `odds` counts."""

from collections.abc import Iterable, Iterator, Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import HURT, Action, Chances, Damage, Dice, Event, Outcome, Playout, Tactics
from sandlog.projections.games.sky_and_sea.state import State
from .attacks import Attack, Counter
from .initiative import Initiative, Next
from .maneuvers import Evade, Hide, Outflank, Search
from .movement import Run
from .stats import Recover
from .status import Flee
from .turn import towards

_LEAST_CHANCE_TO_OUTFLANK = 1 / 3


def _play_band(table: Playout[State]) -> None:
    state = table.fight.game
    if _counter(table):
        return
    if not state.in_combat:
        _open_combat(table)
        return
    played = False
    for who in [who for who in table.order if state.fighters[who].band == state.band]:
        while _is_yet_to_act(table.fight.game, who) and _take_turn(table, who):
            played = True
            _counter(table)
    if not played:
        table.play(Next())


def _take_turn(table: Playout[State], who: str) -> bool:
    if not (spans := _spans(table, who)):
        return False
    if table.is_wary(who) and table.play(*_defenses(table, who, spans)):
        return True
    return table.play(*_offenses(table, who, spans), Recover(who, "guard"))


def _counter(table: Playout[State]) -> bool:
    opening = table.fight.game.opening
    return opening is not None and table.play(Counter(opening.who))


def _is_yet_to_act(state: State, who: str) -> bool:
    is_active = state.fighters[who].status == "active"
    return is_active and state.actions_this_round(who) < state.house_of(who).actions


def _open_combat(table: Playout[State]) -> None:
    """The hidden strike first, if they can from where they are."""
    state = table.fight.game
    for who in [who for who in table.order if state.fighters[who].hidden_from]:
        spans = {f: n for f, n in _spans(table, who).items() if state.hidden(who, f)}
        if state.fighters[who].ambush_strikes < state.house_of(who).ambush_strikes:
            strikes = (s for foe in table.targets(who, spans) for s in _strikes(table, who, foe))
            if table.play(*strikes):
                return
    # Where every side has a hero, the rules leave the number to the referee.
    sharpest = max(state.sheet(who).awareness for who in state.active())
    table.play(Initiative(), Initiative(sharpest))


def _offenses(table: Playout[State], who: str, spans: dict[str, int]) -> Iterator[Action[State]]:
    state = table.fight.game
    if seen := {foe: n for foe, n in spans.items() if who not in state.fighters[foe].hidden_from}:
        at_hand = {foe: n for foe, n in seen.items() if not n}
        target = table.targets(who, at_hand or seen)[0]
        if at_hand or table.tactic(who) == "shoot" or table.fight.off:
            yield from _strikes(table, who, target)
        yield Run(who, toward=target) if seen[target] else Outflank(who, target)
        yield Attack(who, target, ranged=True)  # The restrained cannot run.
    elif spans[hider := min(spans, key=spans.__getitem__)]:
        yield Run(who, to=towards(state, who, state.sheet(hider).span))
    else:
        yield Search(who)


def _strikes(table: Playout[State], who: str, target: str) -> Iterator[Action[State]]:
    if table.tactic(who) == "focus" and _is_worth_outflanking(table.fight.game, who, target):
        yield Outflank(who, target)
    yield Attack(who, target, ranged=table.tactic(who) == "shoot")


def _is_worth_outflanking(state: State, who: str, target: str) -> bool:
    sheet, awareness = state.sheet(who), state.sheet(target).awareness
    if state.hidden(who, target):
        awareness = min(awareness, state.house.unaware_awareness)
    sums = Dice.parse(f"1{sheet.maneuver}").sums
    return sheet.agility > 0 and (sums[-1] - awareness) / len(sums) >= _LEAST_CHANCE_TO_OUTFLANK


def _defenses(table: Playout[State], who: str, foes: Iterable[str]) -> Iterator[Action[State]]:
    """Nobody defends twice running, so that two who are both wary still come to blows."""
    state, last = table.fight.game, table.last(who)
    sheet = state.sheet(who)
    if sheet.life <= max(state.sheet(foe).damage for foe in foes):
        yield Flee(who)
    if isinstance(last, Evade | Hide) or state.fighters[who].hidden_from:
        return
    if state.ground(sheet.span).cover:
        yield Hide(who)
    yield Evade(who)


def _spans(table: Playout[State], who: str) -> dict[str, int]:
    """Give the distance in spans to each active opponent, seen or not."""
    fighters = table.fight.game.fighters
    here = fighters[who].sheet.span
    return {
        foe: abs(other.sheet.span - here)
        for foe in table.foes(who)
        if (other := fighters[foe]).status == "active"
    }


def _damage(events: Sequence[Event]) -> Iterator[Damage]:
    attacker = ""
    for event in events:
        if type(event) is e.AttackResolved:
            attacker = event.attacker
        elif type(event) is e.Lost and event.stat == "life" and event.left.base.rule != HURT.id:
            harm = sum(-term.amount for term in event.left.modifiers if term.amount < 0)
            yield Damage(attacker, event.who, int(harm))


TACTICS = Tactics[State](
    play=_play_band,
    clock=lambda state: max(state.round, 1),
    has_begun=lambda state: state.in_combat,
    names=("attack", "focus", "careful", "shoot"),
    choose=lambda _fight, _choice: "pay",
    options=lambda _: ("pay", "decline"),
    damage=_damage,
    answers_at_once=True,
)


def _outcome(events: Sequence[Event], _action: int, over: bool) -> Outcome | None:
    """A maneuver's result is its tier as rolled. What it leads to depends on the foe's choice."""
    rolled = next((each for each in events if isinstance(each, e.ManeuverRolled)), None)
    settled = next((each for each in events if isinstance(each, e.ManeuverSettled)), None)
    attack = next((each for each in events if isinstance(each, e.AttackResolved)), None)
    if rolled is None:
        return Outcome(attack.result, _life_lost(events, attack.target)) if attack else None
    if attack:
        then = f"{attack.attacker}'s free attack: {attack.result}"
        return Outcome(rolled.result, _life_lost(events, rolled.foe), then)
    if settled and over:
        return Outcome(rolled.result, then="hidden" if settled.result == "success" else "seen")
    return None


def _life_lost(events: Sequence[Event], who: str) -> int:
    losses = (each for each in events if isinstance(each, e.Lost) and each.stat == "life")
    return sum(int(lost.left.base.amount) - lost.left.total for lost in losses if lost.who == who)


CHANCES = Chances[State](
    results=("hit", "blocked", "miss", "success", "struggle", "failure"),
    outcome=_outcome,
    plain=("decline",),
)
