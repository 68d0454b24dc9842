"""What a fight takes from the one that it comes after."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft, OtherFight
from sandlog.commands.engine.names import the_combatant
from sandlog.commands.engine.verbs.house import House, check_settings
from sandlog.commands.engine.verbs.roster import enrol
from sandlog.commands.rules.core_rules import UNKNOWN_NAME
from sandlog.commands.rules.game import Origin, Unrested
from sandlog.commands.rules.rule import Refusal
from sandlog.events.core import Followed, HouseRuled, Joined
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import in_edition
from sandlog.projections.state.settings import settings_of
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import match, suggestion


def side_or_name(earlier: Fight[Any], word: str) -> str:
    sides = dict.fromkeys(member.side for member in earlier.roster.values())
    if side := match(word, sides):
        return side
    if not earlier.called(word):
        hint = suggestion(word, [*sides, *earlier.roster], "sides and combatants")
        message = f"{earlier.title} has no side or combatant {word}."
        raise Refusal([UNKNOWN_NAME.broken(message, hint)])
    return the_combatant(earlier, word, earlier.title)


def take_rules(draft: Draft[Any], earlier: OtherFight, given: Collection[str]) -> None:
    """`given` are the settings on the `fight` line, which win."""
    old = in_edition(earlier.state, draft.edition)
    if settings_of(old.game) != settings_of(earlier.state.game):
        number = earlier.state.edition
        draft.warnings.append(
            f"{old.title} has edition {number} of the rules, and this fight has edition "
            f"{draft.edition}. To play as before: house preset=edition-{number}"
        )
    earlier = earlier._replace(state=old)
    draft.emit(Followed(old.title, earlier.entries, old.head, earlier.fingerprint))
    ruled, *tables = House(from_=old.title).events(draft.game, draft.fight, lambda _: earlier)
    assert isinstance(ruled, HouseRuled)
    values = {key: value for key, value in ruled.values.items() if key not in given}
    if values or ruled.off or tables:
        draft.emit(replace(ruled, values=values), *tables)
        check_settings(draft.game, draft.fight)


def bring_along(
    draft: Draft[Any], other: OtherFight, keep: Collection[str], *, rested: bool
) -> None:
    earlier, dead, presenter = other.state, [], draft.game.model.presenter
    for who, member in earlier.roster.items():
        if not (match(who, keep) or match(member.side, keep)):
            continue
        if draft.game.sheets.is_dead(earlier.game, who):
            dead.append(who)
        else:
            origin = (Origin if rested else Unrested)(earlier.game, who, True)
            described = other.descriptions.get(who)
            joined = Joined(who, member.side, member.name, None, earlier.title, described)
            enrol(draft, joined, origin, {})
            if not presenter.standing(draft.fight, who):
                draft.warnings.append(f"{who} comes in no state to fight. To help: heal {who} N")
    if dead:
        draft.warnings.append(f"The dead stay behind: {listed(dead)}.")
