"""What each seat may send, and how refusals are redacted for players."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sandlog.commands.engine.engine import Engine, Played
from sandlog.commands.engine.names import find_combatant
from sandlog.commands.engine.verbs.answers import Answering, overrides_engine_dice
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.core_rules import UNKNOWN_NAME, WAITING
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Refusal, Remedy, spoken
from sandlog.events.asks import Ask
from sandlog.events.errors import InputError, SandlogError
from sandlog.events.storage.seats import Seat
from sandlog.projections.state.fight import REFEREE, Fight, Viewer
from sandlog.projections.state.unseen import as_known_to, hidden_from, mentions
from sandlog.projections.text.english import listed

ASK = "Ask the referee."


class Forbidden(SandlogError):
    """The request may be legal in the game, but this seat may not make it."""

    exit_status = 1


def viewer_of(seat: Seat) -> Viewer:
    return REFEREE if seat.role == "referee" else Viewer(seat.combatants)


def known_to(engine: Engine, seat: Seat) -> Fight:
    return as_known_to(viewer_of(seat), engine.replay.fight)


def may_answer(game: Game, seat: Seat, ask: Ask) -> bool:
    own = ask.slot.who in seat.combatants and not game.is_referees_question(ask.slot)
    return own or seat.role == "referee"


def check_may_write(seat: Seat) -> None:
    if seat.role == "spectator":
        raise Forbidden("A spectator only reads.", "Ask the referee for a seat's link.")


def check_referee(seat: Seat, action: str) -> None:
    if seat.role != "referee":
        raise Forbidden(f"Only the referee may {action}.", ASK)


def check_plays(seat: Seat, who: str) -> None:
    check_may_write(seat)
    if seat.role != "referee" and who not in seat.combatants:
        raise Forbidden(f"{who} is not yours to play.", f"You play {listed(seat.combatants)}.")


def check_may_declare(engine: Engine, seat: Seat, command: Command) -> None:
    """Refuse a command that this seat may not send. A player's answers must use `answer`."""
    if seat.role == "referee":
        return
    syntax = engine.grammar.syntax(type(command))
    if isinstance(command, Answering):
        raise Forbidden("A seat's answer must name its question.", "Send it to api/answer.")
    if not engine.game.is_for_players(syntax.command):
        check_referee(seat, f"use “{syntax.verb.capitalize()}”")
    if command.ruling or command.label:
        check_referee(seat, "give a ruling or a label")
    fight = known_to(engine, seat)
    with redacting_refusals(engine, seat):
        check_plays(seat, find_combatant(fight, command.actor or ""))
        for name in sorted(syntax.declaration(command).named):
            find_combatant(fight, name)


def line_from(seat: Seat, text: str) -> list[Token]:
    check_may_write(seat)
    if not (line := tokens(text)):
        raise InputError("The line is empty.", "Give a verb and its words.")
    return line


def own_action(engine: Engine, seat: Seat, text: str) -> Command:
    """Parse an action for a dry run. Dice are refused: they could probe a foe's numbers."""
    command = engine.read(line_from(seat, text))
    check_may_declare(engine, seat, command)
    if not isinstance(command, Action) or command.typed():
        raise InputError("Only an action can be tried out.", "Give one, without its dice.")
    return command


def declare(engine: Engine, seat: Seat, command: Command) -> Played:
    check_may_declare(engine, seat, command)
    return _play(engine, seat, command)


def answer(engine: Engine, seat: Seat, ask: Ask, command: Command) -> Played:
    if not may_answer(engine.game, seat, ask):
        raise Forbidden("That question is not yours to answer.", ASK)
    return _play(engine, seat, command)


@contextmanager
def redacting_refusals(engine: Engine, seat: Seat) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if seat.role == "referee":
            raise
        raise _redacted(engine, seat, refusal) from None


def _play(engine: Engine, seat: Seat, command: Command) -> Played:
    if seat.role != "referee" and overrides_engine_dice(engine.replay.fight, command):
        raise Forbidden("The engine rolls the dice in this fight.", "Leave the roll out.")
    with redacting_refusals(engine, seat):
        return engine.play(command, seat.author, viewer_of(seat))


def _redacted(engine: Engine, seat: Seat, refusal: Refusal) -> Refusal:
    """Keep only the first breach: a later one could say where a hidden foe is."""
    first, *later = refusal.breaches
    if first.rule is WAITING:
        if any(
            may_answer(engine.game, seat, each.ask) for each in engine.current_state().questions
        ):
            return WAITING.refusal("The fight waits for your answer.", "Give that first.")
        owed = "; ".join(each.text for each in engine.view(viewer_of(seat)).waiting()[:5])
        # Reveal that a hidden combatant owes an answer only if there is no other breach.
        first = WAITING.broken(f"The fight waits for {owed or 'the referee'}.")
        if later and not owed:
            first = later[0]
    if first.rule is UNKNOWN_NAME:  # Its advice lists what there is, which may be a foe's.
        return Refusal([first._replace(help=ASK)])
    unseen = hidden_from(viewer_of(seat), engine.replay.fight)
    if mentions([spoken(first.message)], unseen):
        return WAITING.refusal("The fight waits for the referee.", ASK)
    parts = (_for_player(engine, seat, it) for it in first.parts if not mentions([str(it)], unseen))
    return Refusal([first._replace(help=[*filter(None, parts)] or ASK)])


def _for_player(engine: Engine, seat: Seat, part: str | Remedy) -> str | Remedy:
    """Of a remedy that the seat may not send, keep only a lead that is a whole sentence."""
    if isinstance(part, str):
        return part
    if not part.blanks:
        with suppress(SandlogError):
            check_may_declare(engine, seat, engine.read(tokens(part.line)))
            return part
    return part.lead if part.lead.endswith(".") else ""
