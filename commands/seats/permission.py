"""Who may do what, when the players have seats of their own."""

from typing import Any

from sandlog.commands.engine.engine import Engine, Played
from sandlog.commands.engine.seat_lines import types_engine_dice
from sandlog.commands.engine.verbs.answers import Answering
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import IMPOSSIBLE_ROLL, WAITING
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Refusal, spoken
from sandlog.events.asks import Ask
from sandlog.events.errors import SandlogError
from sandlog.events.storage.seats import Seat
from sandlog.projections.moment import REFEREE, Viewer
from sandlog.projections.text.english import listed

_ASK = "Ask the referee."


class Forbidden(SandlogError):
    """What was asked may be within the rules, but is not this seat's to do."""

    exit_status = 1


def viewer_of(seat: Seat) -> Viewer:
    return REFEREE if seat.role == "referee" else Viewer(seat.combatants)


def may_answer(game: Game[Any], seat: Seat, ask: Ask) -> bool:
    own = ask.slot.who in seat.combatants and ask.slot.purpose not in game.referee_answers
    return own or seat.role == "referee"


def check_may_write(seat: Seat) -> None:
    if seat.role == "spectator":
        raise Forbidden("A spectator only reads.", "Ask the referee for a seat's link.")


def check_referee(seat: Seat, deed: str) -> None:
    if seat.role != "referee":
        raise Forbidden(f"Only the referee may {deed}.", _ASK)


def declare(engine: Engine, seat: Seat, command: Command) -> Played:
    """Play a line of the notation. A player's answers go through `answer`, and not through here."""
    if seat.role != "referee":
        syntax = engine.grammar.syntax(type(command))
        if isinstance(command, Answering):
            raise Forbidden("A seat's answer must name its question.", "Send it to api/answer.")
        if not engine.game.is_for_players(syntax.command):
            check_referee(seat, f"give the line `{syntax.verb}`")
        if command.ruling or command.label:
            check_referee(seat, "give a ruling or a label")
        if (who := engine.combatant(command.actor or "")) not in seat.combatants:
            raise Forbidden(f"{who} is not yours to play.", f"You play {listed(seat.combatants)}.")
    return _play(engine, seat, command)


def answer(engine: Engine, seat: Seat, ask: Ask, command: Command) -> Played:
    if not may_answer(engine.game, seat, ask):
        raise Forbidden("That question is not yours to answer.", _ASK)
    return _play(engine, seat, command)


def _play(engine: Engine, seat: Seat, command: Command) -> Played:
    if seat.role == "referee":
        return engine.play(command)
    if types_engine_dice(engine, command):
        raise Forbidden("The engine rolls the dice in this fight.", "Leave the roll out.")
    try:
        return engine.play(command, by=seat.author)
    except Refusal as refusal:
        raise _as_a_player_hears_it(engine, seat, refusal) from None


def _as_a_player_hears_it(engine: Engine, seat: Seat, refusal: Refusal) -> Refusal:
    """Keep only the first breach: a later one could say where a hidden foe is."""
    first = refusal.breaches[0]
    if first.rule is WAITING:
        owed = "; ".join(each.text for each in engine.view(viewer_of(seat)).waiting()[:5])
        first = WAITING.broken(f"The fight waits for {owed or 'the referee'}.")
    # Most hints are lines for the referee to type.
    hint = spoken(first.hint)
    theirs = set(hint.split()) & set(seat.combatants) and "ruling=" not in hint
    return Refusal(
        [first if theirs or first.rule is IMPOSSIBLE_ROLL else first._replace(hint=_ASK)]
    )
