"""What the pages offer, in every game and through random play."""

import random

import pytest

from sandlog.commands.assist.forms import form_of_entry
from sandlog.commands.assist.gestures import moves_of
from sandlog.commands.assist.preview import try_out
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import quoted
from sandlog.commands.seats import permission
from sandlog.commands.seats.queries import forms
from sandlog.commands.seats.remedies import with_remedies
from sandlog.events.asks import Roll
from sandlog.events.storage.seats import Seat
from support import players
from support.counts import times

pytestmark = pytest.mark.slow
every_game = pytest.mark.parametrize("game", players.GAMES)


def moments(game, count=120):
    rng = random.Random(17)
    table = players.open_fight(game, rng)
    for _ in range(count):
        if table.engine.replay.fight.ended:
            table = players.open_fight(game, rng)
        players.step(table, rng)
        yield table.engine, rng.choice(list(table.engine.replay.fight.roster))


def command_of(engine, line):
    return engine.read(tokens(line))


@every_game
def test_every_gesture_is_the_seats_to_play_and_is_legal(game):
    met = 0
    for engine, who in moments(game):
        seat = Seat.new("player", who, [who])
        moves = moves_of(engine, who, permission.viewer_of(seat))
        groups = [each.gestures for each in (*moves.targets.values(), *moves.destinations)]
        for gesture in (each for some in groups for each in some):
            permission.check_may_declare(engine, seat, command := command_of(engine, gesture.line))
            try_out(engine, command)
            assert "=" not in gesture.label
            met += 1
    assert met > 20


@every_game
def test_a_refusal_has_no_notation_and_its_remedies_work(game):
    met = 0
    for engine, who in moments(game):
        for seat in (Seat.new("player", who, [who]), Seat.new("referee", "referee")):
            for target in moves_of(engine, who, permission.viewer_of(seat)).targets.values():
                command = command_of(engine, target.instead)
                try:
                    with permission.redacting_refusals(engine, seat):
                        try_out(engine, command)
                except Refusal as refusal:
                    helped = with_remedies(engine, seat, refusal, command)
                    assert not {"=", "`"} & {*"".join(helped.advice)}
                    for first, *_ in (each.lines for each in helped.remedies if each.lines):
                        permission.check_may_declare(engine, seat, command_of(engine, first))
                        try_out(engine, command_of(engine, first))
                        met += 1
    assert met


@every_game
def test_every_option_says_what_it_does(game):
    for engine, _ in moments(game, times(120, 300)):
        fight = engine.replay.fight
        for ask in (each.ask for each in fight.questions if not isinstance(each.ask, Roll)):
            assert all(engine.game.controls.meaning(fight, ask, option) for option in ask.options)


@every_game
def test_an_entrys_form_gives_its_line_back(game):
    """This writes a line as forms.js does."""

    def words(blank):
        if blank.kind == "flag":
            return blank.key
        return (
            f"{blank.key}={quoted(blank.value)}" if blank.kind == "option" else quoted(blank.value)
        )

    for engine, _ in moments(game, times(120, 300)):
        for entry in engine.replay.history.entries[-2:]:
            form = form_of_entry(engine, entry)
            line = " ".join([form.verb, *(words(blank) for blank in form.blanks if blank.value)])
            assert engine.grammar.parse(tokens(line)) == engine.grammar.parse(tokens(entry.line))
    assert [form.verb for form in forms(engine)] == [syntax.verb for syntax in engine.grammar]
