"""`fight` and `end`, and what a fight inherits through `after=`."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import CoreVerb, Draft, OtherFight, fight_of_the_same_game
from sandlog.commands.engine.names import find_combatant
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_AMENDABLE, UNKNOWN_NAME
from sandlog.commands.rules.game import Origin
from sandlog.commands.rules.rule import Breach
from sandlog.commands.rules.value_types import FIGHT, WHO, Text, list_of, word
from sandlog.events.core import DiceMode, Ended, Followed, HouseRuled, Joined, Opened, Reopened
from sandlog.events.errors import InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import in_edition
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import match, suggestion
from sandlog.projections.text.value_type import ValueType
from .house import House, check_settings
from .roster import add_combatant

_KEPT = list_of(ValueType("NAME", WHO.read, WHO.write))


class Open(CoreVerb, frozen=True, tag="fight"):
    """Open a fight. Table dice wait to be typed. With after=, it goes on from another."""

    words = ("title",)
    labels = {"seed": "Public seed"}
    usual = ("dice",)

    title: Text
    rules: Annotated[str, word("game")]
    dice: DiceMode = "engine"
    seed: Text | None = None
    after: Annotated[str, FIGHT] | None = None
    keep: Annotated[tuple[str, ...], _KEPT] = ()
    rested: bool = False
    values: dict[str, Any] = {}

    def clarified(self, draft: Draft) -> Command:
        if not (self.after and (self.keep or self.rested)):
            return self
        earlier = fight_of_the_same_game(draft.game, draft.others, self.after).state
        opening = replace(self, keep=tuple(side_or_name(earlier, word) for word in self.keep))
        if self.rested and not len(draft.history):
            opening._check_rest(draft)
        return opening

    def _check_rest(self, draft: Draft) -> None:
        if not self.keep:
            hint = "Name those who come along: keep=SIDE. Or leave rested off."
            raise InputError("Nobody is kept, so nobody can rest.", hint)
        states = []
        for rested in (True, False):
            trial = Draft(draft.game, draft.replay, draft.fight, draft.source, draft.others)
            replace(self, rested=rested)._inherit(trial)
            states.append(trial.fight.game)
        if states[0] == states[1]:
            hint = "Leave rested off."
            if draft.game.sheets.heal:
                hint += " For what rest does not give back: heal WHO N"
            raise InputError(f"Rest would change nothing for {listed(self.keep)}.", hint)

    def check(self, draft: Draft) -> Iterable[Breach]:
        if draft.seq > 1:
            raise InputError(
                "A fight is open already.",
                "A `fight` line is the first of its script, and an appended script has none.",
            )
        if (self.keep or self.rested) and not self.after:
            hint = "Name the fight that they come from: after=FIGHT"
            raise InputError("keep= and rested go only with after=.", hint)
        return ()

    def apply(self, draft: Draft) -> None:
        draft.emit(Opened(self.title, draft.game.name, self.dice), *draft.game.opening(self.values))
        draft.emit(*draft.source.new_seed(self.seed))
        self._inherit(draft)

    def _inherit(self, draft: Draft) -> None:
        if self.after:
            earlier = fight_of_the_same_game(draft.game, draft.others, self.after)
            _inherit_rules(draft, earlier, self.values)
            _carry_over(draft, earlier, self.keep, rested=self.rested)

    def corrected(self, draft: Draft, new: Command) -> "Open":
        """Amend the title and the kind of dice. Later entries depend on the other options."""
        hint = f'Give only those, like this: fight "TITLE" rules={self.rules} dice=table'
        message = "Of a fight's opening, only the title and dice= can be corrected."
        if not isinstance(new, Open):
            raise NOT_AMENDABLE.refusal(message, hint)
        corrected = replace(self, title=new.title, dice=new.dice, label=None)
        given = replace(
            new,
            rules=match(new.rules, [self.rules]) or new.rules,
            seed=new.seed or self.seed,
            after=new.after or self.after,
            keep=new.keep or self.keep,
            rested=new.rested or self.rested,
            values=self.values | new.values,
            label=None if new.label == self.label else new.label,
        )
        if given != corrected:
            raise NOT_AMENDABLE.refusal(message, hint)
        draft.emit(Reopened(new.title, new.dice))
        return corrected


class End(CoreVerb, frozen=True, tag="end"):
    """Close the fight, and drop whatever is owed."""

    interrupts = True

    def apply(self, draft: Draft) -> None:
        draft.emit(Ended())


def side_or_name(earlier: Fight, word: str) -> str:
    sides = earlier.sides
    if side := match(word, sides):
        return side
    if not earlier.called(word):
        hint = suggestion(word, [*sides, *earlier.roster], "sides and combatants")
        message = f"{earlier.title} has no side or combatant {word}."
        raise UNKNOWN_NAME.refusal(message, hint)
    return find_combatant(earlier, word, earlier.title)


def _inherit_rules(draft: Draft, earlier: OtherFight, given: Collection[str]) -> None:
    """Take the earlier fight's house rules, except the settings `given` on the `fight` line."""
    old = in_edition(earlier.state, draft.edition)
    if old.settings != earlier.state.settings:
        number = earlier.state.edition
        draft.warnings.append(
            f"{old.title} has edition {number} of the rules, and this fight has edition "
            f"{draft.edition}. To play as before: house preset=edition-{number}"
        )
    earlier = earlier._replace(state=old)
    draft.emit(
        Followed(old.title, earlier.entries, old.head, earlier.fingerprint, earlier.thrown_away)
    )
    ruled, *tables = House(from_=old.title).events(draft.game, draft.fight, lambda _: earlier)
    assert isinstance(ruled, HouseRuled)
    values = {key: value for key, value in ruled.values.items() if key not in given}
    if values or ruled.off or tables:
        draft.emit(replace(ruled, values=values), *tables)
        check_settings(draft.game, draft.fight)


def _carry_over(draft: Draft, other: OtherFight, keep: Collection[str], *, rested: bool) -> None:
    earlier, dead, presenter = other.state, [], draft.game.model.presenter
    for who, member in earlier.roster.items():
        if not (match(who, keep) or match(member.side, keep)):
            continue
        if presenter.is_dead(earlier, who):
            dead.append(who)
        else:
            origin = Origin(earlier.game, who, True, rested)
            described, unseen = other.descriptions.get(who), who in earlier.unseen
            joined = Joined(who, member.side, member.name, None, earlier.title, described, unseen)
            add_combatant(draft, joined, origin, {})
            if not presenter.is_active(draft.fight, who):
                draft.warnings.append(f"{who} comes in no state to fight. To help: heal {who} N")
    if dead:
        draft.warnings.append(f"The dead stay behind: {listed(dead)}.")
