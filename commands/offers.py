"""The actions that are open to a combatant, as forms made from the commands' declarations."""

from typing import Literal

from sandlog.commands.engine import Engine
from sandlog.commands.fitting import Fitting
from sandlog.commands.notation.forms import COMBATANT, FLAG
from sandlog.commands.notation.syntax import COMMON, Field, Syntax
from sandlog.commands.permission import is_for_players
from sandlog.events.base import Data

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
    fitting, roster = Fitting(engine), engine.replay.fight.roster
    return [
        Offer(who, syntax.verb, syntax.help, _blanks(fitting, syntax, who))
        for who in combatants
        for syntax in engine.grammar
        if who in roster
        and is_for_players(engine.game, syntax)
        and fitting.fits(syntax, {"who": who})
    ]


def _blanks(fitting: Fitting, syntax: Syntax, who: str) -> list[Blank]:
    def blank(field: Field) -> Blank:
        form = field.form
        closed = bool(form.choices or form.kind == COMBATANT) and not form.shape.endswith("…")
        kind: Kind = "word" if field in syntax.words else "flag" if form is FLAG else "option"
        choices = fitting.values(syntax, field, {"who": who})
        return Blank(field.key, kind, field.required, form.shape, choices, closed)

    return [
        blank(field)
        for field in (*syntax.words, *syntax.options.values())
        if field.name not in ("who", *COMMON)
        and (field.form is not FLAG or fitting.fits(syntax, {"who": who, field.name: True}))
    ]
