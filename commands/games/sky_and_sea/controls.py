"""Help in play: the actions that a tap offers, and warnings about a line that is allowed."""

from collections.abc import Iterator, Sequence

from sandlog.kit import Action, Choice, Command, Controls, Pick, Zone, number
from sandlog.projections.games.sky_and_sea.state import Fight, State
from .attacks import Attack, Counter, may_counter
from .initiative import Initiative, Next
from .maneuvers import Outflank
from .movement import Run
from .turn import is_to_act

# A house rule can make a run as long as it likes. The form still takes any span.
_FARTHEST_SHOWN = 4


def _to_act(fight: Fight) -> Iterator[str]:
    state = fight.game
    return (who for who in state.fighters if is_to_act(state, who) or may_counter(state, who))


def _against(fight: Fight, who: str, target: str) -> Iterator[Action[State]]:
    state = fight.game
    if may_counter(state, who) == target:
        yield Counter(who)
    yield Attack(who, target)
    yield Attack(who, target, ranged=True)
    yield Outflank(who, target)
    if not state.hidden(target, who) and state.sheet(who).span != state.sheet(target).span:
        yield Run(who, toward=target)


def _places(fight: Fight, who: str, zones: Sequence[Zone]) -> Iterator[tuple[Zone, Action[State]]]:
    sheet, most = fight.game.sheet(who), min(fight.game.house_of(who).run_spans, _FARTHEST_SHOWN)
    drawn = {zone.name: zone for zone in zones}
    for span in range(sheet.span - most, sheet.span + most + 1):
        name = f"Span {number(span)}"
        zone, elsewhere = drawn.get(name, Zone(name, [])), span != sheet.span
        if elsewhere or sheet.threshold:
            yield zone, Run(who, span)
        if elsewhere:
            yield zone, Run(who, span, hide=True)
        if elsewhere or not sheet.threshold:
            yield zone, Run(who, span, threshold=True)


def _cautions(fight: Fight, who: str) -> dict[str, str]:
    cost = fight.game.house_of(who).outflank_cost
    risk = f"It costs {cost} Awareness, and a failure gives the foe a free attack."
    if not fight.game.unaware_of(who):
        return {"outflank": risk}
    ends = f"This ends {who}'s hiding"
    plain = dict.fromkeys(("attack", "counter", "evade", "recover", "search"), f"{ends}.")
    return plain | {"outflank": f"{risk} {ends}.", "run": f"{ends}, unless they run and hide."}


def _meaning(fight: Fight, ask: Choice | Pick, option: str) -> str:
    mover, cost = ask.slot.about, fight.game.house.struggle_cost
    if option == "pay":
        return f"{ask.slot.who} spends {cost} Awareness, and {mover}'s maneuver fails."
    return f"It costs nothing, and {mover}'s maneuver succeeds."


CONTROLS = Controls[State](
    to_act=_to_act,
    against=_against,
    places=_places,
    cautions=_cautions,
    may_wait=lambda fight, who: not is_to_act(fight.game, who),
    clock=lambda fight: [Next() if fight.game.in_combat else Initiative()],
    meaning=_meaning,
)


def advise(fight: Fight, command: Command) -> Iterator[str]:
    house, sheets = fight.game.house, (each.sheet for each in fight.game.fighters.values())
    if isinstance(command, Initiative) and not any(sheet.hero for sheet in sheets):
        yield (
            "Nobody is a hero, so nobody rolls, and everyone acts in the foes' band. "
            'For heroes, undo this, and then: set WHO hero=yes ruling="WHY"'
        )
    just_set = fight.head in house.source("span-penalty", "least-range-penalty")
    if just_set and house.range_penalty == "none":
        yield "Shots have no range penalty yet. To give them one: house range-penalty=spans"
