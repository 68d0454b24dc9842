"""The actions that are open to a combatant, as forms made from the commands' declarations."""

from typing import Literal

from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.syntax import COMMON, Field, Syntax
from sandlog.commands.rules.value_types import COMBATANT, FLAG
from sandlog.events.base import Data
from sandlog.projections.contents import strings_in
from sandlog.projections.moment import Viewer

Kind = Literal["word", "option", "flag"]


class Blank(Data, frozen=True):
    """A `word` has its place after the verb, an `option` is `key=value`, and a `flag` is bare."""

    key: str
    kind: Kind
    required: bool
    shape: str
    choices: list[str]
    closed: bool
    """Whether the choices are all that will do."""


class Offer(Data, frozen=True):
    who: str
    verb: str
    help: str
    blanks: list[Blank]


def offers(engine: Engine, combatants: tuple[str, ...]) -> list[Offer]:
    legal, fight = LegalMoves(engine), engine.replay.fight
    present = [who for who in combatants if who in fight.roster]
    # The fight's vocabulary also holds what only the other side knows of, such as their skills.
    cards = engine.view(Viewer(combatants)).combatants() if present else {}
    seen = strings_in(cards)

    def blank(syntax: Syntax, who: str, field: Field) -> Blank:
        value_type = field.type
        kind: Kind = "word" if field in syntax.words else "flag" if value_type is FLAG else "option"
        choices = legal.values(syntax, field, {"who": who})
        if value_type.kind == COMBATANT:
            choices.sort(key=lambda other: not fight.opposed(who, other))
        elif not value_type.choices:
            choices = [word for word in choices if word in seen]
        only_names = value_type.kind == COMBATANT and "|" not in value_type.shape
        closed = bool(value_type.choices or only_names) and not value_type.shape.endswith("…")
        return Blank(field.key, kind, field.required, value_type.shape, choices, closed)

    return [
        Offer(
            who,
            syntax.verb,
            syntax.help,
            [blank(syntax, who, f) for f in _fields(legal, syntax, who)],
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
