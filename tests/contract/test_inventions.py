"""What must hold of every game with random effects, counters, groups and unseen foes."""

import random
import re

import msgspec
import pytest

from sandlog import SandlogError
from sandlog.cli.web.page import replay_page
from sandlog.commands.analysis.explain import explainer
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.gestures import moves_of
from sandlog.commands.audit.audit import audit
from sandlog.commands.seats.log_pages import SeatLogs
from sandlog.commands.seats.scene import scene_of
from sandlog.commands.transfer.exporting import export_script
from sandlog.events.storage.seats import Seat, TableNotes
from sandlog.projections.state.fight import Viewer
from support.counts import times
from support.inventions import LURKER
from support.players import GAMES, open_fight, random_fight, step
from support.table import play

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("error::sandlog.events.errors.GameFault"),
    pytest.mark.parametrize("game", GAMES),
    pytest.mark.parametrize("seed", range(times(2, 40))),
]


def invented(game, seed, steps=50):
    return random_fight(game, random.Random(seed), steps, house=seed % 2, invents=True)


def without_entries(state):
    return state["combatants"], state["clock"], state["last"]


def test_a_script_plays_the_same_fight_again(game, seed):
    table = invented(game, seed)
    again = play(export_script(table.engine, with_secrets=True))
    assert without_entries(again.state()) == without_entries(table.state())
    assert audit(table.engine).differences == []


def test_a_later_fight_takes_what_lasts_and_is_sound_and_can_be_written_out(game, seed):
    table = random_fight(game, random.Random(seed), 30, invents=True)
    cards = table.state()["combatants"]
    sides = ",".join({card["side"]: None for card in cards.values()})
    lines = f'fight "Later" rules={game} after=1 keep={sides} dice=table\n'
    later = play(f"{lines}join Copy like={next(iter(cards))} from=1", table.as_other)
    for who, card in later.state()["combatants"].items():
        if who in cards:
            terms = cards[who]["effect-terms"]
            assert card["effects"] == [
                n for n in terms if re.search("always(?!, 0 uses)", terms[n])
            ]
            assert card["counters"] == cards[who]["counters"]
    assert audit(later.engine).verdict == "sound"
    again = play(export_script(later.engine, with_secrets=True))
    assert without_entries(again.state()) == without_entries(later.state())


def test_a_simulated_fight_is_one_that_can_really_be_played(game, seed):
    table = invented(game, seed, 20)
    try:
        simulator = Simulator(table.engine)
    except SandlogError as error:
        assert "cannot end" in error.message or "is over" in error.message
    else:
        assert "expect" in simulator.script(1)[0]


def test_every_view_can_be_made(game, seed):
    table = invented(game, seed)
    engine = table.engine
    for who in (None, *list(table.state()["combatants"])[:2]):
        viewer = engine.view(who).viewer
        assert replay_page(engine, viewer=viewer, lasting=False)
        assert not re.search(r"\bNone\b[^.]|[{}]", table.report(who=who))
    for typed in ("", "effect ", f"effect {who},{who} ", f"lift {who} ", f"attack {who} "):
        suggestions(engine, typed)


def test_nothing_that_a_foe_or_a_spectator_is_shown_names_the_unseen(game, seed):
    rng = random.Random(seed)
    table = open_fight(game, rng, house=seed % 2, invents=True)
    engine, cards = table.engine, table.state()["combatants"]
    foe = next(who for who, card in cards.items() if card["side"] != cards[LURKER]["side"])

    def check(seat, viewer):
        shown = [scene_of(1, engine, SeatLogs(lambda: engine), seat, TableNotes(), None)]
        shown += [moves_of(engine, who, viewer) for who in seat.combatants]
        shown += map(explainer(engine, viewer).entry, (it.seq for it in engine.view(viewer).log()))
        text = msgspec.json.encode(shown).decode()
        text += replay_page(engine, viewer=viewer, lasting=False).decode()
        assert LURKER not in text, text[max(0, text.find(LURKER) - 300) :][:400]

    for _ in range(45):
        if engine.replay.fight.ended:
            break
        step(table, rng)
        if LURKER not in engine.replay.fight.unseen or not engine.replay.fight.opposed(foe, LURKER):
            table.do("undo")
    assert LURKER in str(table.log())
    check(Seat.new("player", foe, [foe]), Viewer((foe,)))
    check(Seat.new("spectator", "all"), Viewer(()))
