import json
import sqlite3
from contextlib import closing

import pytest

from support import FIXTURES
from support.duels import DUEL

MISS = "attack WM3 Keendo charge mod=-1"
KILL = "attack Admago WM4 charge mod=+1"


@pytest.fixture
def blood(sandlog):
    sandlog("import", FIXTURES / "blood-on-the-sand.jsonl")
    return sandlog


def test_what_is_not_kept_or_is_refused_changes_nothing(blood):
    before = blood("export")
    assert "Keendo.hp  1 → 4" in blood("amend", "keendo-stabbed", MISS)
    assert "WM4 was dead" in blood("amend", "first-blood", KILL)
    assert "--partial" in blood.fails(1, "amend", "first-blood", KILL, "--keep")
    blood.fails(1, "amend", "first-blood", "attack Admago Admago", "--keep")
    blood.fails(2, "amend", "first-blood", "atack", "--keep")
    for command in (["why"], ["switch"], ["undo", "--to"], ["state", "--at"], ["diff", "1"]):
        assert "finisher" in blood.fails(1, *command, "finsher")
        blood.fails(1, *command, "999")
    assert blood("export") == before


def test_a_kept_amendment_is_a_branch_and_the_old_line_is_still_there(blood):
    assert blood.json("amend", "keendo-stabbed", MISS, "--keep")["kept"]
    state = blood.json("state")
    assert (state["ended"], state["combatants"]["Keendo"]["hp"]) == (True, 4)
    assert blood("branches").splitlines()[3:6] == [
        "├─○ #33 attack WM3 Keendo charge roll=10 label=keendo-stabbed  (replaced by #61)",
        "│ ┊ 20 more entries",
        "│ ○ #54 end  (played again as #82)",
    ]
    difference = blood("diff", "54", str(state["head"]))
    assert "21 lines alike" in difference and "Keendo.hp  1 → 4" in difference
    assert blood.json("verify")["ok"]
    blood("switch", "54")
    assert blood.json("state")["combatants"]["Keendo"]["hp"] == 1


def test_a_partial_amendment_is_played_on_from_where_it_stopped(blood):
    blood("amend", "first-blood", KILL, "--keep", "--partial")
    blood("do", "expect WM4.status=dead clock.round=2 ended=no")


def test_any_moment_can_be_shown_and_returned_to(blood):
    assert blood.json("state", "--at", "first-blood")["combatants"]["WM4"]["hp"] == 1
    assert "Round 1, Melee" in blood("state", "--at", "#21")
    blood("undo", "--to", "first-blood")
    assert blood.json("state")["head"] == 21


def test_the_log_is_filtered_by_combatant_round_and_kind(blood):
    def seqs(*options):
        return [entry["seq"] for entry in blood.json("log", *options)]

    assert seqs("--kind", "ruled") == seqs("--kind", "core.ruled") == [50]
    assert seqs("--who", "keendo", "--round", "2") == [42, 48]
    assert seqs("--who", "WM3", "--kind", "damaged") == [33, 45]
    assert "damaged" in blood.fails(2, "log", "--kind", "damagd")


def test_why_and_audit_read_well_and_have_their_json(blood):
    assert "+5 attack (#3)" in blood("why", "finisher")
    assert [step["after"] for step in blood.json("why", "Keendo.hp")["steps"]] == [4, 1]
    assert "dying-sun.engaged: Played before" in blood("audit")
    keys = ["rulings", "adjustments", "undone", "rerolls", "differences", "dice"]
    assert list(blood.json("audit", FIXTURES / "blood-on-the-sand.jsonl"))[:6] == keys


def test_a_rounds_fingerprint_is_printed_and_later_verified_on_another_machine(sandlog):
    sandlog.script(DUEL)
    assert "Fingerprint" not in sandlog("do", "next")
    noted = sandlog("do", "next round").split()[-1]
    sandlog("do", "dodge Ana")
    written_up = sandlog("report").split()[-1].rstrip(".")
    player, export = sandlog.elsewhere(), sandlog("export")
    assert "1 entry follows" in player("verify", "-", "--fingerprint", noted, stdin=export)
    assert "0 entries follow" in player("verify", "-", "--fingerprint", written_up, stdin=export)
    cut = "".join(export.splitlines(keepends=True)[:5])
    assert "cut short" in player.fails(1, "verify", "-", "--fingerprint", noted, stdin=cut)
    player.fails(2, "verify", "-", stdin='{"some": "other file"}')
    assert not player.db.exists()


def test_verify_names_the_first_bad_entry_of_a_database(blood):
    with closing(sqlite3.connect(blood.db, isolation_level=None)) as db:
        db.execute("DROP TRIGGER entries_no_update")
        db.execute("UPDATE entries SET body = replace(body, 'roll=10', 'roll=11') WHERE seq = 33")
    done = blood.run("verify", "--json")
    assert (done.returncode, json.loads(done.stdout)["problems"][0]["seq"]) == (1, 33)


def test_a_script_export_plays_to_the_same_state(blood):
    before = blood.json("state")
    blood.script(blood("export", "--format", "fight"))
    assert blood.json("state") == before


def test_sql_reads(blood):
    query = "SELECT count(*) AS rolls FROM events WHERE type = 'dying-sun.attack-rolled'"
    assert blood("sql", query) == "rolls\n15\n"
    assert blood.json("sql", "SELECT title, char(27) AS c FROM fights") == [
        {"title": "Blood on the Sand", "c": "\x1b"}
    ]
    assert "\x1b" not in blood("sql", "SELECT char(27)")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * FROM secrets",
        "SELECT count(*) FROM main.SECRETS",
        "WITH s AS (SELECT value FROM secrets) SELECT * FROM s",
        "DELETE FROM settings",
        "DROP TRIGGER entries_no_update",
        "PRAGMA user_version = 9",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'copy.db'",
        "SELECT 1; DELETE FROM settings",
        "SELEKT",
        "",
    ],
)
def test_sql_neither_writes_nor_reads_a_secret(blood, query):
    before = blood.db.read_bytes()
    blood.fails(2, "sql", query)
    assert blood.db.read_bytes() == before
    assert [path.name for path in blood.folder.iterdir()] == ["sandlog.db"]


def test_verify_does_not_vouch_for_a_script(sandlog):
    script = FIXTURES / "blood-on-the-sand.fight"
    done = sandlog.run("verify", script)
    assert (done.returncode, done.stdout, "has no hashes" in done.stderr) == (0, "", True)
    assert "JSONL" in sandlog.fails(2, "verify", script, "--fingerprint", "0123456789abcdef")


def test_a_player_is_shown_their_own_dice_and_modifier(sandlog):
    sandlog("import", FIXTURES / "blood-on-the-sand.jsonl")
    sandlog("amend", "keendo-stabbed", "attack", "WM3", "Keendo", "charge", "mod=-1", "--keep")

    def terms(who):
        steps = sandlog.json("why", "keendo-stabbed", "--as", who)["steps"]
        sums = (each for step in steps for reason in step["reasons"] for each in reason["sums"])
        return {term["what"]: term["amount"] for each in sums for term in each["terms"]}

    assert terms("WM3").items() >= {"dice": 10, "attack": 2, "mod": -1}.items()
    assert not terms("Keendo").keys() & {"attack", "mod"}
