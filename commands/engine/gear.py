"""The limit on what one combatant has, since every copy of them has it too."""

from typing import Any

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.game import Game
from sandlog.events import limits
from sandlog.projections.state.fold import apply


def check_gear(draft: Draft[Any], command: Command) -> None:
    """Refuse a line that takes someone past the limit, or that copies one who is past it."""
    game, fight = draft.game, draft.fight
    if isinstance(command, Join) and (model := command.model(draft)):
        _check(game, model[0].game, model[1])
    elif (
        isinstance(command, Action)
        and command.__struct_config__.tag in game.model.presenter.setup
        and (who := command.actor)
        and all(breach.waivable for breach in command.breaches(fight))
    ):
        after = apply(game.model.fold, fight, *command.events(fight)).game
        if _gear(game, after, who) != _gear(game, fight.game, who):
            _check(game, after, who)


def _gear(game: Game[Any], state: Any, who: str) -> list[Command]:
    return [each for each in game.sheets.outfit(state, who) if not isinstance(each, Set)]


def _check(game: Game[Any], state: Any, who: str) -> None:
    gear = _gear(game, state, who)
    # A line that has no word but its owner's name, such as one of skills, gives a piece a key.
    lists = (getattr(each, "values", ()) if len(each.words) == 1 else () for each in gear)
    limits.GEAR.check(sum(len(each) or 1 for each in lists))
    limits.GEAR_TEXT.check(sum(len(grammar_of(game).line(each)) for each in gear))
