"""A game's manifest, and finding one through the entry-point group `sandlog.games`."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from inspect import signature
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, Literal, NamedTuple, get_args, get_origin

from sandlog.events.asks import Ask, Choice, Pick, Roll, Slot
from sandlog.events.base import Data, Event
from sandlog.events.errors import GameError, InputError
from sandlog.projections.model.presenter import Model, Purpose, nothing
from sandlog.projections.state.effects import WithEffects
from sandlog.projections.state.fight import Fight, S
from sandlog.projections.state.settings import settings_of
from sandlog.projections.state.stats import Stats, stats_of
from sandlog.projections.text.english import counted
from sandlog.projections.text.spelling import match, nearest
from sandlog.projections.text.value_type import ValueType
from .command import Action, Command
from .controls import Controls
from .core_rules import CORE_RULES
from .rule import Breach, Rule
from .rulebook import Rulebook
from .tactics import Tactics


class Reveal(NamedTuple):
    """The step that opens secret picks."""

    picks: Sequence[Pick]


Step = Ask | Reveal | list[Event]
"""What an action in flight needs next: an answer, a reveal, or these events."""

Changes = Mapping[str, Any]


class Origin(NamedTuple, Generic[S]):
    """The model of a new combatant: `like` one here, or `carried` from another fight."""

    state: S
    who: str
    carried: bool
    rested: bool = True
    """Whether a carried combatant recovers as the game says between fights."""
    fresh: bool = False
    """Whether a copy is spared the harm that its model brought from an earlier fight."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Sheets(Generic[S]):
    """A game's part in `join`, `set`, `hurt` and `heal`."""

    sheet: type[Data]
    """Its fields are the options of `join`, and so fields of `set`."""
    template: Callable[[Origin[S]], Data]
    """The sheet that `like=` or `from=` starts with."""
    join: Callable[[Fight[S], str, Any, Origin[S] | None], Iterable[Event]]
    """The events that bring in a combatant with that sheet, and its origin's gear."""
    outfit: Callable[[S, str], Iterable[Command]] = nothing
    """The commands that give a newcomer what `from=` brought along, for writing out as a script."""
    status: Callable[[Fight[S], str, Changes], str | None] = lambda _fight, _who, _changes: None
    """The status that goes with the health which a `set` leaves, or None if it leaves health alone.

    It is given the fight before the change.
    """
    check: Callable[[Fight[S], str, Changes], Iterable[Breach]] = nothing
    follow: Callable[[Fight[S], str, Changes], Iterable[Event]] = nothing
    """The further events that a `set` causes. It is given the fight before the change."""
    advise: Callable[[Fight[S], str, Changes], Iterable[str]] = nothing
    """Warnings about a `set`. It is given the fight after the change."""
    current: Callable[[Fight[S], str, str], int | Sequence[Any] | None] = lambda *_: None
    """The number or the list to which `KEY+=` adds, where that is not the one on the card."""
    hurt: Callable[[Fight[S], str, int], Iterable[Event]] | None = None
    """What so much harm does to someone. Without it, the game has no verb `hurt`."""
    heal: Callable[[Fight[S], str, int], Iterable[Event]] | None = None
    """Likewise for `heal`. If there is nothing to heal, it gives no event."""


class DicePool(NamedTuple, Generic[S]):
    """How a `throw` is read where plain dice of so many `sides` are counted, and not added up."""

    sides: int
    successes: Callable[[S, Sequence[int]], int]
    is_botch: Callable[[S, Sequence[int]], bool] = lambda _state, _faces: False


class Outcome(NamedTuple):
    """How an action came out: its `last` result, its damage if it can do any, and what follows."""

    result: str
    damage: int | None = None
    then: str = ""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Chances(Generic[S]):
    """A game's part in `odds`, which plays an action out with every answer."""

    results: Sequence[str]
    """Every result, in the order in which they are shown."""
    outcome: Callable[[Sequence[Event], int, bool], Outcome | None]
    """Read an action's outcome from the events so far, given its entry and whether it is over."""
    plain: Sequence[str] = ()
    """The options with which choices are answered in the main figures."""
    hasten: Callable[[Fight[S]], Fight[S]] = lambda fight: fight
    """Advance the clock to the action's roll. For speed, it may drop state that no roll reads."""
    worth_in: Callable[[S, int, str], int] = lambda _state, face, _purpose: face
    """The successes that a face is worth, in a pool that is rolled for a purpose."""
    aftermath: Callable[[S, Roll], Mapping[tuple[int, ...], Fraction]] | None = None
    """For a follow-up roll that can add to the outcome, as a wound roll can.

    It gives one throw's faces for each way in which the roll can go, with that way's chance.
    """
    best_of: Sequence[str] = ()
    """The purposes for which several combatants roll pools, and only the best counts."""
    settling: Sequence[str] = ()
    """The purposes of pools whose successes alone settle an attack, however it came to them."""
    opposing: Sequence[str] = ()
    """The purposes of pools that count only by their difference from the pool rolled before."""
    remainder: Callable[[S], Hashable] = lambda _state: None
    """Between two attacks of one action: all that the later ones depend on. Otherwise None."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Generic[S]):
    model: Model[S]
    credit: str
    edition: int = 0
    """Left out, it is one more than the last of `Settings.editions`, or 1."""
    rules: Rulebook[Any]
    commands: Sequence[type[Action[S]]]
    sheets: Sheets[S]
    steps: Callable[[Fight[S]], Iterable[Step]]
    """What each action in flight needs next.

    The engine folds the first list of events that it meets, and asks again. When only questions
    are left, it puts the new ones to the table, and drops any open one that is no longer named.
    """
    vocabulary: Callable[[S, str], Iterable[str]] = nothing
    """The words of a kind, such as "weapon", that the fight already uses."""
    interrupts: Callable[[Fight[S], Command], bool] = lambda _fight, _command: False
    """Whether a command may be given while an answer is owed."""
    effects: Sequence[str] = ()
    """The numbers that an effect can reach. One in capitals stands for any word of that kind."""
    chances: Chances[S] | None = None
    tactics: Tactics[S] | None = None
    controls: Controls[S] = field(default_factory=Controls)
    shorthands: tuple[Literal["total", "successes"], ...] = ()
    """The keys, besides `roll=`, with which the game lets a roll be typed."""
    settings: Mapping[str, ValueType] = field(default_factory=dict)
    """The game's own options on the `fight` line."""
    opening: Callable[[Changes], Iterable[Event]] = nothing
    """The events that record the options that were given."""
    tables: Callable[[S], Iterable[Action[S]]] = nothing
    """The commands that make a fight's own tables, for `house from=`. They name no combatant."""
    pool: DicePool[S] | None = None
    clarify: Callable[[Fight[S], Command], Command] = lambda _fight, command: command
    """Like `Action.clarified`, but for a newly typed line of any verb, such as `join` or `set`."""
    advise: Callable[[Fight[S], Command], Iterable[str]] = nothing
    """Warnings about a line of play that was allowed. It is given the fight afterwards."""
    later: Callable[[Fight[S]], Iterable[Sequence[Command]]] = nothing
    """The lines that lead to each later part of this round, for the prompt to offer."""

    def __post_init__(self) -> None:
        if type(settings_of(self.model.first_state)) is not type(self.rules.defaults):
            raise TypeError("the state's `house` and the Rulebook need the same Settings")
        parts = self.model.presenter, self.sheets, self.chances, self.tactics, self.controls
        for part in filter(None, (self, *parts)):
            _check_hooks(part)
        edition = self.edition or max(self.rules.defaults.editions, default=0) + 1
        object.__setattr__(self, "edition", edition)

    @property
    def stats(self) -> Stats:
        return stats_of(self.model.first_state)

    @property
    def name(self) -> str:
        return self.model.name

    def plays(self, edition: int) -> bool:
        return edition == self.edition or edition in self.rules.defaults.editions

    def editions(self) -> dict[str, int]:
        """Give the editions that it plays, by their names as presets."""
        return {f"edition-{n}": n for n in range(1, self.edition + 1) if self.plays(n)}

    def rule_named(self, typed: str) -> Rule | None:
        """Find one of the game's rules or the core's. Its id may be typed without the prefix."""
        rules = {rule.id: rule for rule in (*self.rules, *CORE_RULES)}
        spellings = (typed, f"{self.name}.{typed}", f"core.{typed}")
        return next((rules[found] for each in spellings if (found := match(each, rules))), None)

    def is_for_players(self, command: type[Command]) -> bool:
        """Say whether a verb is a combatant's own deed, and not set-up, a decree or the clock."""
        referees = command.needs_ruling or command.setup or command.referee_only
        return issubclass(command, Action) and "who" in command.words and not referees

    def is_referees_question(self, slot: Slot) -> bool:
        purpose = self.model.presenter.purposes.get(slot.purpose)
        return isinstance(purpose, Purpose) and purpose.for_referee

    @cached_property
    def has_effects(self) -> bool:
        return isinstance(self.model.first_state, WithEffects)

    @cached_property
    def barrable_verbs(self) -> list[str]:
        """Nothing bars giving up one's turn, so no effect can leave a fight stuck."""
        idle = type(self.controls.idle(""))
        deeds = (each for each in self.commands if self.is_for_players(each) and each is not idle)
        return [each.verb() for each in deeds if not each.interrupts]

    @cached_property
    def rolled_health(self) -> str:
        """The key of `join` that may be dice, if there is one."""
        on_sheet = self.sheets.sheet.__struct_encode_fields__ if self.has_effects else ()
        return next((key for key in self.stats.resources if key in on_sheet), "")

    @cached_property
    def rolling_verbs(self) -> list[str]:
        return [*(each.verb() for each in self.commands if each.rolls), *self._acting_answers]

    @cached_property
    def odds_verbs(self) -> list[str]:
        own = (each.verb() for each in self.commands if each.has_odds)
        return [*own, *self._acting_answers] if self.chances else []

    @property
    def _acting_answers(self) -> list[str]:
        purposes = self.model.presenter.purposes.values()
        starts = any(isinstance(each, Purpose) and each.starts_action for each in purposes)
        return [Choice.verb] if starts else []


def _check_hooks(manifest: Any) -> None:
    """Refuse a hook that cannot take its arguments now, and not in the middle of a fight."""
    for each in fields(manifest):
        hook, hints = getattr(manifest, each.name), (each.type, *get_args(each.type))
        takes = next((get_args(hint)[0] for hint in hints if get_origin(hint) is Callable), None)
        if takes and isinstance(hook, FunctionType):
            try:
                signature(hook).bind(*takes)
            except TypeError:
                arguments = counted(len(takes), "argument")
                raise TypeError(f"{each.name} must take {arguments}") from None


@cache
def _installed() -> dict[str, EntryPoint]:
    points = entry_points(group="sandlog.games")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def game_names() -> list[str]:
    return list(_installed())


@cache
def find_game(name: str) -> Game:
    """Load an installed game. The name may come from a file, so it is never itself imported."""
    found = match(name, _installed())
    if found is None:
        meant = nearest(name, _installed())
        raise InputError(
            f"The game {name} is not installed.",
            f"{f'Did you mean {meant}?' if meant else 'Install the package that provides it.'} "
            f"The installed games are {', '.join(_installed())}.",
        )
    point = _installed()[found]
    hint = f"Reinstall or upgrade the package that provides {point.value}."
    try:
        game = point.load()
    except Exception as error:
        if isinstance(error, ImportError):
            raise InputError(f"The game {found} cannot be loaded: {error}.", hint) from error
        fault = str(error).removesuffix(".") + place_of(error)
        message = f"The game {found} cannot be loaded: {fault}."
        raise GameError(message, "If it worked before, see sandlog's changelog.") from error
    if not isinstance(game, Game) or game.name != found:
        raise InputError(f"The entry point {found} is not the manifest of that game.", hint)
    return game


def place_of(error: Exception) -> str:
    """Say where an error last passed through the code of an installed game, if it did."""
    from traceback import walk_tb

    packages = tuple(f"{point.module}." for point in _installed().values())
    places = [
        f", at {Path(frame.f_code.co_filename).name}:{line}"
        for frame, line in walk_tb(error.__traceback__)
        if f"{frame.f_globals.get('__name__')}.".startswith(packages)
    ]
    return places[-1] if places else ""
