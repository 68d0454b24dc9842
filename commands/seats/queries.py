"""A seat's read-only requests."""

from sandlog.commands.analysis.explain import ask_why, explain
from sandlog.commands.analysis.odds import Odds, odds
from sandlog.commands.assist.forms import VerbForm, form_of
from sandlog.commands.assist.gestures import Moves, moves_of
from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.assist.shorthand import use_expanded
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.names import find_combatant, with_short_name
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.rules.game import find_game, game_names
from sandlog.events.base import Data
from sandlog.events.storage.seats import Seat
from sandlog.projections.history.tree import runs
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import match
from sandlog.projections.views.view import Line
from sandlog.projections.views.why import Explanation, RuleText
from . import permission
from .permission import Forbidden, viewer_of
from .table import Table


class GameChoice(Data, frozen=True):
    """A game, with the form that opens a fight in it."""

    name: str
    title: str
    form: VerbForm


class Branch(Data, frozen=True):
    """Entries with no fork between them, `depth` forks off the main line."""

    depth: int
    entries: int
    first: Line
    last: Line
    live: bool
    head: bool


def why(table: Table, seat: Seat, subject: str, at: str | None = None) -> Explanation:
    engine = table.engine
    if seat.role == "referee":
        return ask_why(engine, subject, at=at)
    if at is not None:
        permission.check_referee(seat, "try a line at an earlier entry")
    # The history of a foe's field would show where it stood just before it hid.
    subject = with_short_name(permission.known_to(engine, seat), subject)
    if "." in subject and not match(subject.partition(".")[0], seat.combatants):
        raise Forbidden("A seat is told only of its own combatants' fields.", permission.ASK)
    return explain(engine, subject, viewer_of(seat))


def moves(table: Table, seat: Seat, name: str) -> Moves:
    who = find_combatant(permission.known_to(table.engine, seat), name)
    permission.check_plays(seat, who)
    return moves_of(table.engine, who, viewer_of(seat))


def odds_for(table: Table, seat: Seat, line: str, house: str | None) -> Odds:
    engine = table.engine
    if seat.role == "referee":
        return use_expanded(engine, tokens(line), lambda words: odds(engine, text_of(words), house))
    if not table.notes.odds:
        raise Forbidden("The referee has not opened the odds to the table.", permission.ASK)
    if house is not None:
        permission.check_referee(seat, "suppose other house rules")
    command = permission.own_action(engine, seat, line)
    with permission.redacting_refusals(engine, seat):
        return odds(engine, engine.grammar.line(command))


def forms(engine: Engine) -> list[VerbForm]:
    known = LegalMoves(engine).known
    return [form_of(engine.game, engine.replay.fight, each, known) for each in engine.grammar]


def games() -> list[GameChoice]:
    def playable(engine: Engine) -> GameChoice:
        game, syntax = engine.game, engine.grammar.syntax(Open)
        form = form_of(game, Fight(game.model.first_state), syntax, lambda t: list(t.choices))
        return GameChoice(game.name, game.model.title, form)

    return [playable(Engine(find_game(name))) for name in game_names()]


def rules(engine: Engine) -> list[RuleText]:
    book, house = engine.game.rules, engine.replay.fight.settings
    in_force = (book.in_force(rule, house) for rule in book)
    return [RuleText(rule.id, rule.standing, rule.text, ()) for rule in in_force]


def branches(engine: Engine) -> list[Branch]:
    history, view = engine.replay.history, engine.view()
    return [
        Branch(
            len(lead) // len("├─"),
            len(entries),
            view.line(history[entries[0]]),
            view.line(history[entries[-1]]),
            history.is_live(entries[-1]),
            entries[-1] == history.head,
        )
        for lead, entries in runs(history)
    ]
