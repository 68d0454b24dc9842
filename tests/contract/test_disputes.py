"""Why, audit, amend, verify and scripts, over random play of every game."""

import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandlog import InputError
from sandlog.commands.analysis.explain import explain
from sandlog.commands.audit.audit import audit
from sandlog.commands.transfer.exporting import export_script
from sandlog.commands.verify.verify import verify
from support import play
from support.amending import amend
from support.counts import times
from support.players import GAMES, random_fight, step

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]
rngs = st.integers(0, 2**32).map(random.Random)


def branched_fight(game, rng):
    table = random_fight(game, rng, steps=30, house=rng.random() < 0.5)
    table.do(f"undo {rng.randint(1, 3)}")
    for _ in range(30):
        if not table.state()["ended"]:
            step(table, rng)
    return table


def settled(table):
    """Give the state without its entry numbers, which a copy does not share."""
    state = table.state()
    return state | {"head": 0, "waiting": [owed | {"entry": 0} for owed in state["waiting"]]}


def without_sealed_picks(table):
    while any(each["picked"] for each in table.state()["combatants"].values()):
        table.do("undo")
    return table


@settings(max_examples=times(4, 15))
@given(rngs)
def test_todays_rules_find_no_difference_in_todays_play(game, rng):
    assert audit(branched_fight(game, rng).engine).differences == []


@settings(max_examples=times(4, 15))
@given(rngs)
def test_amending_an_entry_to_itself_changes_nothing(game, rng):
    table = without_sealed_picks(branched_fight(game, rng))
    before, rerolls = settled(table), len(audit(table.engine).rerolls)
    line = rng.choice([each for each in table.log()[1:] if not each["line"].startswith("pick")])
    result = amend(table.engine, str(line["seq"]), line["line"])
    assert (result.stopped, result.changed, result.dropped, result.differences) == (
        None,
        [],
        [],
        [],
    )
    assert settled(table) == before
    page = audit(table.engine)
    assert (page.differences, len(page.rerolls)) == ([], rerolls)
    assert verify(table.engine.links).ok


@settings(max_examples=times(4, 15))
@given(rngs)
def test_an_amendment_that_changes_play_leaves_a_sound_log(game, rng):
    table = branched_fight(game, rng)
    rolled = sum(seed.rolls for seed in table.engine.replay.ledger.seeds.values())
    line = rng.choice([each for each in table.log()[8:] if each["line"].split()[0] != "join"])
    who = next(iter(table.state()["combatants"]))
    amend(table.engine, str(line["seq"]), f'set {who} side=turncoats ruling="What if"')
    assert sum(seed.rolls for seed in table.engine.replay.ledger.seeds.values()) == rolled
    assert verify(table.engine.links).ok
    assert settled(play(export_script(table.engine, with_secrets=True))) == settled(table)


@settings(max_examples=times(4, 15))
@given(rngs)
def test_the_live_line_as_a_script_keeps_the_state(game, rng):
    table = branched_fight(game, rng)
    script = export_script(table.engine, with_secrets=True)
    assert "dice=table" in script.splitlines()[0]
    assert settled(play(script)) == settled(table)


@settings(max_examples=times(4, 10))
@given(rngs)
def test_a_carried_combatant_is_written_out_in_a_script(game, rng):
    earlier = random_fight(game, rng, house=rng.random() < 0.5)
    names = ",".join(list(earlier.state()["combatants"])[:4])
    table = play(
        f'fight "Later" rules={game}\njoin {names} from=1 ruling="Even the dead"', earlier.as_other
    )
    assert settled(play(export_script(table.engine, with_secrets=False))) == settled(table)
    assert audit(table.engine).differences == []


@settings(max_examples=times(4, 10))
@given(rngs)
def test_a_fight_after_another_stands_on_its_own(game, rng):
    earlier = random_fight(game, rng, house=rng.random() < 0.5)
    sides = ",".join({each["side"]: 1 for each in earlier.state()["combatants"].values()})
    rested = rng.choice(["", "rested"])
    try:
        table = play(f'fight "Later" after=1 keep={sides} {rested}', earlier.as_other)
    except InputError as error:
        assert "Rest would change nothing" in error.message
        table = play(f'fight "Later" after=1 keep={sides}', earlier.as_other)
    assert table.state()["house"] == earlier.state()["house"]
    assert settled(play(export_script(table.engine, with_secrets=False))) == settled(table)
    assert audit(table.engine).verdict == "sound"
    assert "after “Random play”" in table.report()


@settings(max_examples=times(2, 4))
@given(rngs)
def test_every_entry_and_field_can_be_explained(game, rng):
    table = branched_fight(game, rng)
    who, fields = rng.choice(list(table.state()["combatants"].items()))
    for subject in [
        *map(str, range(1, len(table.engine.links) + 1)),
        *(f"{who}.{f}" for f in list(fields)[:12] if not isinstance(fields[f], dict)),
    ]:
        viewer = rng.choice([None, None, who])
        explanation = explain(table.engine, subject, viewer)
        assert all(rule.standing != "retired" for rule in explanation.rules)
        steps = msgspec.json.decode(msgspec.json.encode(explanation))["steps"]
        if subject.isdigit():
            assert int(subject) in [each["seq"] for each in steps]
        elif steps:
            now = table.state(viewer)["combatants"][who][subject.partition(".")[2]]
            assert steps[-1]["after"] == msgspec.json.decode(msgspec.json.encode(now))
        assert viewer is None or explanation.chance is None
