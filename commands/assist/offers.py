"""The actions that are open to a combatant, as forms made from the commands' declarations."""

from typing import Literal

from sandlog.commands.assist.legal_moves import Fitting
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.syntax import COMMON, Field, Syntax
from sandlog.commands.rules.value_types import COMBATANT, FLAG
from sandlog.commands.seats.permission import is_for_players
from sandlog.events.base import Data
from sandlog.projections.contents import strings_in
from sandlog.projections.model import Viewer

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
    fitting, fight = Fitting(engine), engine.replay.fight
    present = [who for who in combatants if who in fight.roster]
    # The fight's vocabulary also holds what only the other side knows of, such as their skills.
    cards = engine.view(Viewer(combatants)).combatants() if present else {}
    seen = strings_in(cards)

    def blank(syntax: Syntax, who: str, field: Field) -> Blank:
        form = field.form
        kind: Kind = "word" if field in syntax.words else "flag" if form is FLAG else "option"
        choices = fitting.values(syntax, field, {"who": who})
        if form.kind == COMBATANT:
            choices.sort(key=lambda other: not fight.opposed(who, other))
        elif not form.choices:
            choices = [word for word in choices if word in seen]
        closed = bool(form.choices or form.kind == COMBATANT) and not form.shape.endswith("…")
        return Blank(field.key, kind, field.required, form.shape, choices, closed)

    return [
        Offer(
            who,
            syntax.verb,
            syntax.help,
            [blank(syntax, who, f) for f in _fields(fitting, syntax, who)],
        )
        for who in present
        for syntax in engine.grammar
        if is_for_players(engine.game, syntax) and fitting.fits(syntax, {"who": who})
    ]


def _fields(fitting: Fitting, syntax: Syntax, who: str) -> list[Field]:
    return [
        field
        for field in (*syntax.words, *syntax.options.values())
        if field.name not in ("who", *COMMON)
        and (field.form is not FLAG or fitting.fits(syntax, {"who": who, field.name: True}))
    ]
