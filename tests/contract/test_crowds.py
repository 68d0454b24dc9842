"""The short cuts that keep a crowd quick give the same answers as the long way round."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandlog import SandlogError
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.forms import action_forms
from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.engine.judge import core_breaches
from sandlog.commands.notation.syntax import COMMON
from sandlog.commands.rules.command import Action
from sandlog.commands.rules.value_types import FLAG
from sandlog.projections.text.value_type import COMBATANT
from support import play
from support.counts import times
from support.crowds import crowd
from support.players import GAMES, open_fight, random_fight, step

pytestmark = pytest.mark.slow
every_game = pytest.mark.parametrize("game", GAMES)
rngs = st.integers(0, 2**32).map(random.Random)


def legal_lines(engine, syntax):
    """Try every combatant for each word, alone and with each flag or known name of an option."""
    fitting, draft = LegalMoves(engine), engine.draft()
    extras = [{}]
    for field in syntax.options.values():
        if field.type is FLAG:
            extras.append({field.name: True})
        elif field.type.kind not in (None, COMBATANT) and field.name not in COMMON:
            extras += ({field.name: field.type.read(text)} for text in fitting.known(field.type))
    for names, extra in product(product(draft.fight.roster, repeat=len(syntax.words)), extras):
        typed = zip(syntax.words, names, strict=True)
        words = {f.name: f.type.read(",".join([name] * f.type.fewest)) for f, name in typed}
        try:
            command = syntax.command(**words, **extra)
        except SandlogError:
            continue
        if not any(core_breaches(draft, command)) and not any(command.breaches(draft.fight)):
            yield names


@every_game
@settings(max_examples=times(8, 20))
@given(rngs)
def test_what_is_offered_is_what_trying_every_line_would_find(game, rng):
    steps, awkward = rng.randrange(40), rng.random() < 0.5
    engine = random_fight(game, rng, steps, dice="engine", awkward=awkward).engine
    fitting, compared = LegalMoves(engine), 0
    for syntax in engine.grammar:
        of_combatants = syntax.words and all(f.type.kind == COMBATANT for f in syntax.words)
        plain = not (syntax.pairs or any(field.required for field in syntax.options.values()))
        if issubclass(syntax.command, Action) and of_combatants and plain:
            legal, (first, *rest) = set(legal_lines(engine, syntax)), syntax.words
            assert fitting.allows(syntax, {}) == bool(legal), syntax.verb
            assert set(fitting.values(syntax, first, {})) == {names[0] for names in legal}
            for who, field in product(engine.replay.fight.roster, rest):
                targets = set(fitting.values(syntax, field, {first.name: who}))
                assert targets == {names[1] for names in legal if names[0] == who}
            compared += 1
    assert compared


@every_game
def test_ten_times_the_combatants_is_no_more_than_twelve_times_the_questions(game, monkeypatch):
    asked, is_legal = [], LegalMoves._is_legal
    monkeypatch.setattr(LegalMoves, "_is_legal", lambda *a: asked.append(1) or is_legal(*a))

    def questions(size):
        engine = play(crowd(game, size)).engine
        asked.clear()
        for line in ("", "attack ", "attack A0 "):
            suggestions(engine, line)
        action_forms(engine, ("A0",))
        return len(asked)

    assert 0 < questions(200) <= 12 * questions(20)


def test_a_crowd_is_offered_only_what_it_may_do():
    engine = play(crowd("acme", 100)).engine
    assert "attack" not in [each.text for each in suggestions(engine, "")]
    assert [each.text for each in suggestions(engine, "close ")] == engine.replay.fight.game.due()
    engine = play(crowd("virtual-illusions", 100)).engine
    assert "give" not in [offer.verb for offer in action_forms(engine, ("A0",))]


@every_game
@settings(max_examples=times(3, 10))
@given(rngs)
def test_a_picture_that_keeps_earlier_cards_is_the_same_as_a_new_one(game, rng):
    table, earlier = open_fight(game, rng, awkward=rng.random() < 0.5), None
    for _ in range(80):
        replay = table.engine.replay
        if replay.fight.ended or (len(replay.history.line) > 25 and rng.random() < 0.1):
            table.do(f"undo {rng.randint(1, 3)}")
        else:
            step(table, rng)
        view, fresh = table.engine.view(), table.engine.view()
        assert view.picture(earlier) == fresh.picture()
        assert view._drawn == fresh._drawn
        earlier = view
