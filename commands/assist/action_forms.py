"""The actions that are open to a combatant, each as a form."""

from msgspec.structs import replace

from sandlog.commands.assist.forms import Blank, VerbForm, blank_for
from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.syntax import COMMON, Field, Syntax
from sandlog.commands.rules.value_types import COMBATANT, FLAG
from sandlog.projections.state.event_search import strings_in
from sandlog.projections.state.moment import Viewer


class Offer(VerbForm, frozen=True, kw_only=True):
    who: str
    has_odds: bool


def offers(
    engine: Engine, combatants: tuple[str, ...], viewer: Viewer | None = None
) -> list[Offer]:
    """Left out, the viewer is whoever plays just these combatants."""
    viewer, fight = viewer or Viewer(combatants), engine.replay.fight
    if not (present := [who for who in combatants if who in fight.roster]):
        return []
    legal = LegalMoves(engine, viewer)
    # The fight's vocabulary also holds what only the other side knows of, such as their skills.
    seen = strings_in(engine.view(viewer).combatants())

    def blank(syntax: Syntax, who: str, field: Field) -> Blank:
        choices, likely = legal.values(syntax, field, {"who": who}), []
        if field.type.kind == COMBATANT:
            choices.sort(key=lambda other: not fight.opposed(who, other))
            likely = [other for other in choices if fight.opposed(who, other)]
        elif field.type.kind or not field.type.choices:
            likely = [word for word in choices if word in seen and word not in field.type.choices]
            choices = likely + [word for word in choices if word in field.type.choices]
        made = blank_for(engine.game, syntax, field, choices)
        is_obvious = field.required and made.closed and len(likely) == 1
        return replace(made, value=likely[0]) if is_obvious else made

    return [
        Offer(
            who=who,
            has_odds=engine.game.has_odds(syntax.verb),
            verb=syntax.verb,
            help=syntax.help,
            blanks=[blank(syntax, who, field) for field in _fields(legal, syntax, who)],
        )
        for who in present
        for syntax in engine.grammar
        if engine.game.is_for_players(syntax.command) and legal.allows(syntax, {"who": who})
    ]


def _fields(legal: LegalMoves, syntax: Syntax, who: str) -> list[Field]:
    return [
        field
        for field in (*syntax.words, *syntax.options.values())
        if field.name not in ("who", *COMMON)
        and (field.type is not FLAG or legal.allows(syntax, {"who": who, field.name: True}))
    ]
