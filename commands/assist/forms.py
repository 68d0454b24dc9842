"""Web forms for the verbs, derived from their declarations."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec import NODEFAULT
from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.engine.verbs.house import House
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.notation.syntax import COMMON, Field, Syntax, fields_of
from sandlog.commands.rules.command import CombatantAction, Command, Equipment
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.value_types import FLAG, REFERENCE
from sandlog.events.asks import Roll
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.event_search import strings_in
from sandlog.projections.state.fight import REFEREE, Fight, Viewer
from sandlog.projections.state.stats import Stat
from sandlog.projections.text.value_type import COMBATANT, ValueType
from .legal_moves import LegalMoves
from .search import Fields

Kind = Literal["word", "option", "flag", "pairs"]
"""A `word` has its place after the verb, an `option` is `key=value`, and a `flag` is bare.

`pairs` are options whose keys end in words of the user's own, as in `weapons.WEAPON`.
"""

_NEEDED = "needed"
_LABELS = {
    "mod": "Modifier",
    "ruling": "Reason for the ruling",
    "n": "How many",
    "for": "For entry",
    "with": "Weapon",
    "away": "Away from",
}
_USUAL = ("with", "toward", "away")
_BOOKKEEPING = ("for", "label", "rules")


class FormField(Data, frozen=True, omit_defaults=True):
    key: str
    kind: Kind
    label: str
    shape: str
    required: bool = False
    choices: list[str] = []
    closed: bool = False
    """Whether only the listed choices are valid."""
    many: bool = False
    one_word: bool = False
    """Whether it is a free-form name, in which a hyphen stands for a space."""
    rare: bool = False
    extra: bool = False
    """Whether the card of a tapped action offers it."""
    kept: bool = False
    """Whether the next newcomer of a side is likely to have the same value."""
    default: str = ""
    """The value that applies if the field is left empty."""
    help: str = ""
    value: str = ""


class VerbForm(Data, frozen=True, kw_only=True):
    verb: str
    help: str
    blanks: list[FormField]
    for_players: bool = True
    aside: bool = False
    outfit: Literal["gear", "other"] | None = None
    """Whether it can go with the form that adds combatants."""


class ActionForm(VerbForm, frozen=True, kw_only=True):
    who: str
    has_odds: bool
    anytime: bool


def form_field(game: Game, syntax: Syntax, field: Field, choices: Sequence[str]) -> FormField:
    key, value_type, command = field.key, field.type, syntax.command
    stat = game.stats.by_key.get(key, Stat(key)) if command in (Join, Set) else Stat(key)
    label = stat.label or command.labels.get(key) or _LABELS.get(key) or _in_words(key)
    kind: Kind = "word" if field in syntax.words else "flag" if value_type is FLAG else "option"
    only_names = value_type.kind == COMBATANT and "|" not in value_type.shape
    extra = key in ("mod", *game.controls.extras) and kind == "option"
    usual = stat.usual or extra or key in (*_USUAL, *command.usual)
    unsaid = field.default is NODEFAULT or field.default in (None, ()) or kind == "flag"
    return FormField(
        key,
        kind,
        label,
        value_type.shape,
        field.required,
        list(choices),
        closed=only_names or bool(value_type.choices and not value_type.kind),
        one_word=value_type.kind not in (None, COMBATANT, REFERENCE.kind),
        many=value_type.item is not None,
        rare=not (field.required or kind == "word" or usual),
        extra=extra,
        kept=command is Join
        and (key in ("side", *game.stats.keys("place")) or (kind == "flag" and stat.usual)),
        default="" if unsaid else value_type.write(field.default),
    )


def form_of(
    game: Game, fight: Fight, syntax: Syntax, known: Callable[[ValueType], list[str]]
) -> VerbForm:
    """Give the referee's form, which has every key. `known` lists the values of a type."""
    own = [f for f in (*syntax.words, *syntax.options.values()) if f.name not in COMMON]
    blanks = [form_field(game, syntax, field, known(field.type)) for field in own]
    if syntax.group:
        blanks[0] = replace(
            blanks[0], choices=list(dict.fromkeys([*blanks[0].choices, *fight.sides]))
        )
    blanks += _further_fields(game, fight, syntax, known)
    if syntax.command is Join:
        # `like=` may name someone in another fight, and then supplies the side.
        changes: dict[str, dict[str, Any]] = {
            "like": {"closed": False},
            "unseen": {"rare": False},
            "side": {"rare": False, "default": _NEEDED},
        }
        blanks = [replace(each, **changes.get(each.key, {})) for each in blanks]
    if not (syntax.command.aside or syntax.command is Open):
        ruling, label = (
            form_field(game, syntax, syntax.options[k], []) for k in ("ruling", "label")
        )
        needed, usual = syntax.command.needs_ruling, syntax.command.is_decree()
        blanks += [replace(ruling, required=needed, rare=not usual), label]
    return VerbForm(
        verb=syntax.verb,
        help=syntax.help,
        blanks=blanks,
        for_players=game.is_for_players(syntax.command),
        aside=syntax.command.aside,
        outfit=_outfit(game, syntax.command),
    )


def _outfit(game: Game, command: type[Command]) -> Literal["gear", "other"] | None:
    if not (command.setup and command in game.commands and issubclass(command, CombatantAction)):
        return None
    return "gear" if issubclass(command, Equipment) else "other"


def form_with(engine: Engine, line: Sequence[Token]) -> VerbForm:
    """Give a verb's form, filled in from a canonical line. An unknown key gets its own field."""
    syntax = next(each for each in engine.grammar if each.verb == line[0].value)
    form = form_of(engine.game, engine.replay.fight, syntax, LegalMoves(engine).known)
    blanks = {each.key: each for each in form.blanks}
    words = iter([each.key for each in form.blanks if each.kind == "word"])
    for token in line[1:]:
        key, value = token.key, ",".join(token.items) or token.value
        if key is None:
            flag = None if token.quoted else blanks.get(value)
            is_flag = flag is not None and flag.shape == FLAG.shape
            key, value = (value, "yes") if is_flag else (next(words), value)
        blank = blanks.get(key) or FormField(key, "option", _in_words(key), "")
        blanks[key] = replace(blank, value=value, rare=key in _BOOKKEEPING)
    return replace(form, blanks=list(blanks.values()))


def form_of_entry(engine: Engine, entry: Entry) -> VerbForm:
    """Give an entry's form, filled in. A choice or a pick lists the options that it had then."""
    form = form_with(engine, tokens(entry.line))
    answered = {answer.slot for answer in entry.answers}
    asks = (each.ask for each in engine.replay.at(entry.parent).questions)
    for ask in asks:
        if ask.slot in answered and ask.verb == entry.verb and not isinstance(ask, Roll):
            options: dict[str, Any] = {"choices": [*ask.options], "closed": True, "required": True}
            blanks = [replace(b, **options) if b.key == "option" else b for b in form.blanks]
            return replace(form, blanks=blanks)
    return form


def _further_fields(
    game: Game, fight: Fight, syntax: Syntax, known: Callable[[ValueType], list[str]]
) -> Iterator[FormField]:
    """Yield the fields for the keys that a game adds to a core verb, and for its own `values`."""
    sheet = fields_of(game.sheets.sheet, game.stats) if syntax.command is Join else []
    defaults = {f.key: f.default for f in sheet if isinstance(f.default, int | str | tuple)}
    settings = game.rules.declared() if syntax.command in (House, Open) else {}
    in_force = fight.settings.by_key()
    for key, value_type in syntax.pairs.items():
        field = Field(key, key, value_type, defaults.get(key))
        blank = form_field(game, syntax, field, known(value_type))
        if key != key.lower():
            yield replace(blank, kind="pairs", rare=bool(syntax.command.relative))
        elif value_type is FLAG and not sheet:
            # A checkbox cannot express "unchanged", so offer yes and no.
            yield replace(blank, kind="option", choices=["yes", "no"], closed=True)
        elif syntax.command is House and key in ("off", "on"):
            off = {rule.removeprefix(f"{game.name}.") for rule in fight.off}
            rules = [rule for rule in blank.choices if (rule in off) == (key == "on")]
            yield replace(blank, choices=rules, rare=not rules)
        elif key in settings:
            now = value_type.write(in_force[key])
            help_ = f"{settings[key].help} It takes {value_type.range}."
            rare = syntax.command is Open
            yield replace(blank, label=_in_words(key), default=now, help=help_, rare=rare)
        elif any(each.key == key and each.required for each in sheet):
            yield replace(blank, rare=False, default=_NEEDED)
        else:
            yield blank


def _in_words(key: str) -> str:
    return key.replace("-", " ").replace(".", ": ").capitalize()


def action_forms(
    engine: Engine, combatants: tuple[str, ...], viewer: Viewer | None = None
) -> list[ActionForm]:
    """Give a form for each legal action of the combatants. The default viewer is their player."""
    viewer, fight = viewer or Viewer(combatants), engine.replay.fight
    if not (present := [who for who in combatants if who in fight.roster]):
        return []
    legal = LegalMoves(engine, viewer)
    # Offer only words that the viewer can see: the vocabulary includes the foes' skills.
    seen = strings_in(engine.view(viewer).combatants())

    def blank(syntax: Syntax, who: str, field: Field, given: Fields) -> FormField:
        choices = legal.values(syntax, field, {"who": who})
        if field.type.kind == COMBATANT:
            choices.sort(key=lambda other: not fight.opposed(who, other))
            is_target = field in syntax.words
            likely = [other for other in choices if fight.opposed(who, other) or not is_target]
        elif field.type.kind or not field.type.choices:
            likely = [word for word in choices if word in seen and word not in field.type.choices]
            choices = likely + [word for word in choices if word in field.type.choices]
        else:
            likely = []
        made = form_field(engine.game, syntax, field, choices)
        if field.name in ("mod", "defense") and viewer == REFEREE:
            return replace(made, choices=_modifiers(fight, field.name))
        if field.name in given:
            return replace(made, value=field.type.write(given[field.name]))
        if field.name == "cost":
            return replace(made, choices=[*effects_of(fight.game).counters.get(who, ())])
        if field.required and likely and not made.closed:
            with suppress(InputError):  # A game's own type may take no such word.
                novel = {"who": who, field.name: field.type.read("unheard-of")}
                made = replace(made, closed=not legal.allows(syntax, novel))
        is_obvious = field.required and made.closed and len(likely) == 1
        return replace(made, value=likely[0]) if is_obvious else made

    def form(syntax: Syntax, who: str) -> ActionForm:
        unusual = syntax.command.also_tried
        if unusual and legal.allows(syntax, {"who": who, **dict.fromkeys(unusual)}):
            unusual = {}
        return ActionForm(
            who=who,
            has_odds=syntax.verb in engine.game.odds_verbs,
            anytime=syntax.verb in engine.game.controls.anytime
            or syntax.command not in engine.game.commands,
            verb=syntax.verb,
            help=syntax.help,
            blanks=[blank(syntax, who, field, unusual) for field in _fields(legal, syntax, who)],
        )

    return [
        form(syntax, who)
        for who in present
        for syntax in sorted(
            engine.grammar, key=lambda each: each.command not in engine.game.commands
        )
        if engine.game.is_for_players(syntax.command) and legal.allows(syntax, {"who": who})
    ]


def _modifiers(fight: Fight, key: str) -> list[str]:
    """Name the defined effects that would count as an action's `mod`, or as its `defense`."""
    defined = (effect for effect, _ in effects_of(fight.game).defined.values())
    if key == "defense":
        return [each.name for each in defined if key in each.numbers]
    return [each.name for each in defined if each.settings or each.numbers.keys() - {"defense"}]


def _fields(legal: LegalMoves, syntax: Syntax, who: str) -> list[Field]:
    return [
        field
        for field in (*syntax.words, *syntax.options.values())
        if field.name not in ("who", *COMMON)
        and (field.type is not FLAG or legal.allows(syntax, {"who": who, field.name: True}))
    ]
