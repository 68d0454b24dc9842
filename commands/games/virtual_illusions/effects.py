"""The verbs for denied tools, aspects and tags: `recover`, `shake`, `give` and `lift`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.games.virtual_illusions.state import Aspect, Block, Fight, State
from . import rules
from .consequences import end_aspect, end_block
from .turns import may_act, may_act_freely, spend_action
from .value_types import AspectName, ToolName


class Recover(kit.CombatantAction[State], frozen=True, tag="recover"):
    """Spend an action on getting a denied tool back."""

    words = ("who", "tool")

    tool: ToolName

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        fighter = fight.game.fighters[self.who]
        yield from may_act(fight, self.who)
        if self.tool not in fighter.tools:
            yield kit.unknown("tool", self.tool, fighter.tools, self.who)
        if self.tool not in fighter.denied:
            hint = partial(_hint, "recover", self.who, self.tool, [*fighter.denied])
            yield rules.NOTHING_TO_REMOVE.broken(f"{self.who} is not denied {self.tool}.", hint)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        needed = fight.game.fighters[self.who].denied[self.tool]
        left = kit.tally(
            rules.TOOL_DENIED.term(needed.amount, "before", *needed.entries),
            rules.TOOL_DENIED.term(-1, "this action", fight.head),
        )
        yield from spend_action(fight, self.who)
        if left.total:
            yield e.RecoveryAdvanced(self.who, self.tool, left)
        else:
            cause = rules.TOOL_DENIED.cause(*needed.entries, fight.head)
            yield e.ToolRecovered(self.who, self.tool, cause)


class Shake(kit.CombatantAction[State], frozen=True, tag="shake"):
    """Spend an action on removing an aspect: the oldest of that name."""

    words = ("who", "aspect")

    aspect: AspectName

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act(fight, self.who)
        borne = [aspect.name for aspect in fight.game.aspects_on(self.who)]
        if self.aspect not in borne:
            message = f"There is no aspect {self.aspect} on {self.who}."
            hint = partial(_hint, "shake", self.who, self.aspect, borne)
            yield rules.NOTHING_TO_REMOVE.broken(message, hint)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        oldest = next(each for each in fight.game.aspects_on(self.who) if each.name == self.aspect)
        yield from spend_action(fight, self.who)
        yield end_aspect(oldest, "shaken", fight.head)


class Give(kit.CombatantAction[State], frozen=True, tag="give"):
    """Hand an aspect's free tag to an ally. It costs no action."""

    words = ("who", "aspect")

    aspect: AspectName
    on: kit.Who
    to: kit.Who

    def clarified(self, fight: Fight) -> "Give":
        if not any(holds_tags(fight, self.who, self.on, [self.aspect])) and self.to == self.who:
            raise rules.NOT_ALLY.refusal(
                "A tag goes to someone else.", self._hint(fight), firm=True
            )
        return self

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_act_freely(fight.game, self.who, "give a tag")
        yield from holds_tags(fight, self.who, self.on, [self.aspect])
        if fight.opposed(self.who, self.to):
            message = f"{self.to} is not on {self.who}'s side, {fight.roster[self.who].side}."
            yield rules.NOT_ALLY.broken(message, lambda: self._hint(fight))

    def _hint(self, fight: Fight) -> kit.Remedy:
        if ally := next(_allies(fight, self.who), None):
            return kit.Remedy("Try", f"give {self.who} {self.aspect} on={self.on} to={ally}")
        return kit.Remedy("Spend it instead", f"attack {self.who} {self.on} tag={self.aspect}")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        (aspect,) = oldest_tags(fight.game, self.who, self.on, [self.aspect])
        yield e.TagGiven(self.who, self.to, self.on, aspect.name, aspect.placed)


class Lift(kit.Lift, frozen=True, tag="lift"):
    """Take an effect off or, with a ruling, end a block or else an aspect."""

    yields_prefix = False
    may_need_ruling = True

    def concerns(self, fight: Fight, who: str) -> bool:
        return kit.Lift.concerns(self, fight, who) or bool(self._lifted(fight.game, who))

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        if self._is_an_effect(fight):
            return
        if fight.questions:
            yield kit.WAITING.broken("An answer is owed, and may depend on that.", "Give it first.")
        if not self.ruling:
            hint = kit.Remedy.by_ruling("Give one", f"lift {self.who} {self.name}")
            yield kit.NEEDS_RULING.broken("That needs a reason.", hint)
        if not self._lifted(fight.game, self.who):
            names = [each.name for each in self._liftable(fight.game, self.who)]
            names += fight.game.effect_table.on(self.who)
            meant = names and (kit.nearest(self.name, names) or names[0])
            yield rules.NOTHING_TO_REMOVE.broken(
                f"{self.who} has no block, and bears no aspect or effect called {self.name}.",
                kit.Remedy.by_ruling("Try", f"lift {self.who} {meant}")
                if names
                else "`sandlog state` shows every block, aspect and effect.",
            )

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        if self._is_an_effect(fight):
            yield from kit.Lift.events(self, fight)
        elif isinstance(lifted := self._lifted(fight.game, self.who), Block):
            yield end_block(lifted, "lifted", fight.head)
        elif lifted:
            yield end_aspect(lifted, "lifted", fight.head)

    def _is_an_effect(self, fight: Fight) -> bool:
        return kit.Lift.concerns(self, fight, self.who)

    def _liftable(self, state: State, who: str) -> list[Block | Aspect]:
        return [*state.blocks_of(who), *state.aspects_on(who)]

    def _lifted(self, state: State, who: str) -> Block | Aspect | None:
        liftable, name = self._liftable(state, who), kit.folded(self.name)
        return next((each for each in liftable if kit.folded(each.name) == name), None)


def oldest_tags(state: State, who: str, bearer: str, names: Sequence[str]) -> list[Aspect]:
    """Find the oldest held tag of each name, if there is one. A name given twice means two."""
    return [
        aspect
        for name, count in Counter(names).items()
        for aspect in [each for each in state.tags_on(bearer, who) if each.name == name][:count]
    ]


def holds_tags(fight: Fight, who: str, bearer: str, names: Sequence[str]) -> Iterator[kit.Breach]:
    held = Counter(aspect.name for aspect in oldest_tags(fight.game, who, bearer, names))
    for name in Counter(names) - held:
        tags = f"only {kit.counted(held[name], 'tag')}" if held[name] else "no tag"
        message = f"{who} holds {tags} of {name} on {bearer}."
        yield rules.NO_TAG.broken(message, partial(_how_to_get_tag, fight, who, bearer, name))


def _how_to_get_tag(fight: Fight, who: str, bearer: str, name: str) -> kit.Remedy:
    holders = {aspect.holder for aspect in fight.game.aspects_on(bearer) if aspect.name == name}
    if holder := next((ally for ally in _allies(fight, who) if ally in holders), None):
        return kit.Remedy(f"{holder} holds one.", f"give {holder} {name} on={bearer} to={who}")
    return kit.Remedy("Place the aspect first.", f"attack {who} {bearer} aspect={name}")


def _allies(fight: Fight, who: str) -> Iterator[str]:
    return (other for other in fight.roster if other != who and not fight.opposed(who, other))


def _hint(verb: str, who: str, typed: str, fitting: Sequence[str]) -> kit.Remedy:
    if fitting:
        return kit.Remedy("Try", f"{verb} {who} {kit.nearest(typed, fitting) or fitting[0]}")
    return kit.Remedy("To do nothing", f"pass {who}")
