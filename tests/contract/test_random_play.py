"""What must hold of every game, whatever is played.

Two fights in three have house rules, one in two has awkward rosters and names, and one in two
has effects, counters and someone unseen.
"""

import random
import re
import sqlite3
from contextlib import closing

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandlog import Logbook, Refusal
from sandlog.commands.analysis.explain import explain
from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.events import jsonl
from sandlog.events.entry import Codec, encode
from support import awkward, players
from support.counts import times
from support.players import GAMES, candidates, step
from support.table import cited_rules

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]
rngs = st.integers(0, 2**32).map(random.Random)


def variety(rng):
    return {
        "house": rng.random() < 2 / 3,
        "awkward": rng.random() < 1 / 2,
        "invents": rng.random() < 1 / 2,
    }


def open_fight(game, rng, **options):
    return players.open_fight(game, rng, **variety(rng), **options)


def random_fight(game, rng, **options):
    return players.random_fight(game, rng, **variety(rng), **options)


def stored_entries(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT * FROM entries").fetchall()


def snapshot(table):
    return table.engine.replay.fight, table.state()


@settings(max_examples=times(6, 25))
@given(rngs)
def test_undo_and_redo_give_the_earlier_state_exactly(game, rng):
    table = open_fight(game, rng)
    states = [snapshot(table)]
    while len(states) < 50 and not table.state()["ended"]:
        step(table, rng)
        states.append(snapshot(table))
        back = rng.choice([1, 1, rng.randint(1, len(states) - 1)])
        table.do(f"undo {back}")
        assert snapshot(table) == states[-1 - back]
        table.do(f"redo {back}")
        assert snapshot(table) == states[-1]


@settings(max_examples=times(6, 25))
@given(rngs)
def test_a_refusal_changes_nothing_and_cites_real_rules(game, rng):
    table = open_fight(game, rng)
    known = {rule.id for rule in (*CORE_RULES, *table.engine.game.rules)}

    def refused(line, refusal):
        assert (snapshot(table), table.engine.fingerprint) == before
        assert refusal.hint and set(refusal.rules) <= known

    for _ in range(60):
        before = snapshot(table), table.engine.fingerprint
        if not table.state()["ended"]:
            step(table, rng, refused)
    assert set(cited_rules(table.log())) <= known


@pytest.mark.filterwarnings("ignore::sandlog.SandlogWarning")
@settings(max_examples=times(2, 4))
@given(rng=rngs)
def test_a_file_reopens_to_the_same_state_and_a_refusal_stores_nothing(game, tmp_path_factory, rng):
    table, path = open_fight(game, rng), tmp_path_factory.mktemp("log") / "fights.db"
    book = Logbook(path)
    book.run(b"".join(jsonl.write(table.engine.links)).decode())
    for _ in range(times(25, 40)):
        extra = [rng.choice(["undo", "redo", "undo 2"])] if rng.random() < 0.15 else []
        if table.state()["ended"] or len(table.engine.replay.history.line) < 8:
            extra = ["undo"] if table.state()["ended"] else []
        for line in extra + candidates(table, rng):
            stored = stored_entries(path)
            try:
                book.do(line)
            except Refusal:
                assert stored_entries(path) == stored
            else:
                table.do(line)
                break
        assert book.state() == table.state()


@settings(max_examples=times(6, 25))
@given(rngs)
def test_events_and_lines_round_trip(game, rng):
    engine = random_fight(game, rng).engine
    codec = Codec(engine.game.model.events)
    for entry, stored in zip(engine.replay.history.entries, engine.links, strict=True):
        assert codec.decode(stored.body) == entry
        assert encode(codec.decode(stored.body)) == stored.body
        assert engine.grammar.line(engine.grammar.parse(tokens(entry.line))) == entry.line


@settings(max_examples=times(6, 25))
@given(rngs)
def test_a_reason_cites_only_earlier_entries(game, rng):
    def entries_in(value):
        if isinstance(value, dict):
            yield from value.get("entries", ()) if "rule" in value else ()
            value = list(value.values())
        for each in value if isinstance(value, list | tuple) else ():
            yield from entries_in(each)

    for line in random_fight(game, rng).log():
        assert all(0 < seq <= line["seq"] for seq in entries_in(line["events"])), line


@settings(max_examples=times(6, 25))
@given(rngs)
def test_any_fight_can_be_written_up_and_shown_to_anyone(game, rng):
    table = random_fight(game, rng, steps=80)
    if rng.random() < 0.5 and not table.state()["ended"]:
        table.do("end")
    report = table.report()
    assert report == table.report() and not awkward.MARKS.search(report)
    prose = re.sub(r"(?m)^ +\d+  .*$|\.\.\.", "", report)
    assert not re.search(r"[{}]|\bNone\b[^.]|\.\.\s[^\n]| ,|  [a-z]", prose)
    entries = {line["seq"]: line["line"] for line in table.log()}
    for who in list(table.state()["combatants"])[:3]:
        shown = [line["seq"] for line in table.log(who)]
        # Without an unseen foe, a hider's roll is the only entry that a view leaves out.
        left_out = {line.split()[0] for seq, line in entries.items() if seq not in shown}
        assert table.invents or left_out <= ({"roll"} if table.events("search-began") else set())
        for other, card in table.state(who)["combatants"].items():
            assert other == who or card["picked"] in (None, "sealed")


@settings(max_examples=times(3, 6))
@given(rngs)
def test_any_fight_can_be_judged_again_under_other_rules(game, rng):
    table = random_fight(game, rng)
    assert audit(table.engine).differences == []
    try:
        supposed = audit(table.engine, players.house_line(table, rng)).what_if
    except Refusal as refusal:
        assert refusal.rules == ["core.conflict"]
    else:
        assert sum(count.supposed for count in supposed.results.values()) == supposed.rolls


# Numbers that no ordinary play comes near, so that any of 79xx in a view is one of these.
PRIVATE = {
    "acme": "dv=7950 soak=7950",
    "dying-sun": "hp=7950 max-hp=7950 dodge=7950 defense=7950",
    "sky-and-sea": "life=7950 guard=7950",
    "virtual-illusions": "dodge=7950 health=7950",
}


@settings(max_examples=times(5, 15))
@given(rngs)
def test_no_view_holds_an_opponents_numbers_or_a_secret_that_is_not_its_own(game, rng):
    table = open_fight(game, rng)
    foe, *others = table.state()["combatants"]
    if game == "sky-and-sea":
        table.do("house extra-life=allowed")  # A copy on another side would get a starting-life.
    table.do(f'set {foe} side=alone {PRIVATE[game]} ruling="A mark"')
    for _ in range(40):
        if not table.state()["ended"]:
            step(table, rng)

    def seen_by(who):
        whys = [explain(table.engine, str(line["seq"]), who) for line in table.log(who)[-10:]]
        picture = table.engine.view(who).picture()
        return msgspec.json.encode([table.state(who), table.log(who), picture, whys]).decode()

    marked = re.compile(r"\b79\d\d\b")
    assert marked.search(seen_by(foe))
    for who in others[:2]:
        assert not marked.search(seen := seen_by(who)), marked.search(seen)
        assert not [secret for secret in table.engine.unrevealed() if secret.salt in seen]


@settings(max_examples=times(3, 10))
@given(rngs)
def test_with_engine_dice_no_roll_is_ever_owed(game, rng):
    table = open_fight(game, rng, dice="engine")
    for _ in range(60):
        if not table.state()["ended"]:
            step(table, rng)
        assert {owed["asked"] for owed in table.state()["waiting"]} <= {"choice", "pick"}
