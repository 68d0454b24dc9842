"""Engine rolls that are proved as they are made, and the older seeds that are revealed instead."""

import hashlib
import re
from contextlib import chdir

import pytest

from sandlog.commands.transfer.exporting import export_script
from sandlog.commands.verify.verify import verify
from sandlog.events.chain import LENGTH
from sandlog.events.dice import Dice
from support import FIXTURES, ROOT, play
from support.duels import ENGINE_DUEL
from support.forgery import entries_of, event_in, rehashed
from support.inside import Inside
from support.seeds import exported, imported, problems, unchained

MISS = "attack Ana Bo mod=-20\n"
TWICE = f'{MISS}undo ruling="Luck"\n{MISS}'


def rolls_in(entries):
    return [e for entry in entries for e in entry["events"] if e["type"] == "core.rolled"]


def rolls_of(table):
    return [(roll["seed"], roll["number"]) for roll in rolls_in(entries_of(exported(table)))]


def checked(table):
    found = verify(table.engine.links)
    assert found.problems == []
    return found.rolls_checked, found.rolls_unchecked, found.unchecked


@pytest.fixture(scope="module")
def long_export():
    """A fight that is imported at its first chain's end, and goes two rolls into the second."""
    opening = "fight Long rules=virtual-illusions\njoin Ana side=a dodge=1\n"
    roll = "try Ana climb difficulty=1 ruling=Again\n"
    table = play(opening + roll * LENGTH)
    return exported(imported(exported(table), table.engine.secrets).play(roll * 2))


@pytest.fixture(scope="module")
def documented():
    """The verifier that docs/format.md gives."""
    page, names = (ROOT / "docs" / "format.md").read_text(), {}
    with chdir(ROOT):
        exec(re.search(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)[1], names)
    return names["check"]


def test_rolls_on_every_branch_are_checked_in_mid_fight():
    assert checked(play(ENGINE_DUEL + TWICE)) == (2, 0, [])


def test_the_end_reveals_nothing_so_play_after_undoing_it_keeps_the_seed():
    table = play(f"{ENGINE_DUEL}{MISS}end\nundo\nattack Bo Ana mod=-20\nend")
    assert (rolls_of(table), table.events("seed-revealed")) == ([(1, 1), (1, 2)], [])
    (secret,) = table.engine.unrevealed()
    assert secret.value not in exported(table)


def test_a_copy_without_the_secret_gets_a_later_seed_and_is_still_checked():
    copy = imported(exported(play(ENGINE_DUEL + MISS))).play("attack Bo Ana mod=-20")
    assert (rolls_of(copy), checked(copy)) == ([(1, 1), (2, 1)], (2, 0, []))


def test_a_secret_that_does_not_give_the_chain_is_not_rolled_from():
    table = play(ENGINE_DUEL)
    entries = entries_of(exported(table))
    event_in(entries, "core.seed-committed")[0]["chain"] = "0" * 64
    copy = imported(rehashed(entries), table.engine.secrets).play(MISS)
    assert (rolls_of(copy), checked(copy)) == ([(2, 1)], (1, 0, []))


def test_a_script_holds_the_faces_and_neither_link_nor_seed():
    table = play(ENGINE_DUEL + MISS)
    script = export_script(table.engine, with_secrets=True)
    assert not re.search("[0-9a-f]{64}", script)
    assert play(script).events("rolled")[0]["faces"] == table.events("rolled")[0]["faces"]


def test_a_chain_that_runs_out_commits_to_the_next(long_export):
    entries = entries_of(long_export)
    rolls = rolls_in(entries)
    assert [(roll["seed"], roll["number"]) for roll in rolls[-2:]] == [(1, 1001), (1, 1002)]
    assert [roll["number"] for roll in rolls if "next-chain" in roll] == [1000]
    assert problems(entries) == []
    del rolls[999]["next-chain"]
    assert "#1002 holds engine roll 1000, which ends its chain" in problems(entries)[0]
    rolls[999]["next-chain"] = event_in(entries, "core.seed-committed")[0]["chain"]
    assert "#1002 commits to a chain of dice that this log has used" in problems(entries)[0]


def test_an_older_seed_rolls_as_it_did_and_is_checked_once_the_end_reveals_it():
    table = unchained(ENGINE_DUEL).play(TWICE)
    assert checked(table) == (0, 2, [6, 8])
    assert checked(table.play("end")) == (2, 0, [])
    (committed,), (revealed,) = table.events("seed-committed"), table.events("seed-revealed")
    opened = bytes.fromhex(revealed["salt"]) + revealed["value"].encode()
    assert hashlib.sha256(opened).hexdigest() == committed["commitment"]
    assert table.events("rolled")[0]["faces"] == Dice.parse("2d6").roll(revealed["value"], 2)


def test_an_older_seed_once_revealed_gives_way_to_a_chain():
    table = unchained(ENGINE_DUEL).play(f"{MISS}end\nundo\nattack Bo Ana mod=-20")
    assert (rolls_of(table), checked(table)) == ([(1, 1), (2, 1)], (2, 0, []))


def test_switching_to_an_ended_line_reveals_an_older_seed():
    opened = unchained(ENGINE_DUEL)
    elsewhere = imported(exported(opened)).play("end label=over\nundo")
    table = imported(exported(elsewhere), opened.engine.secrets).play("switch over")
    assert table.log(everything=True)[-1]["events"][-1]["type"] == "core.seed-revealed"


def test_verify_says_which_rolls_it_cannot_check_and_that_it_runs_no_rules(tmp_path):
    (tmp_path / "old.jsonl").write_text(exported(unchained(ENGINE_DUEL).play(TWICE)))
    said = " ".join(Inside(tmp_path)("verify", "old.jsonl").split())
    assert "2 engine rolls cannot be checked, in #6 and #8." in said
    assert "No rules were run" in said and "sandlog audit" in said


def test_the_documented_verifier_checks_both_kinds_of_seed(documented, long_export, tmp_path):
    assert documented(FIXTURES / "engine-dice.jsonl") == (3, 0)
    assert documented(FIXTURES / "chained-dice.jsonl") == (4, 0)
    (log := tmp_path / "log.jsonl").write_text(long_export)
    assert documented(log) == (1002, 0)
    log.write_text(exported(unchained(ENGINE_DUEL).play(TWICE)))
    assert documented(log) == (0, 2)


def other_faces(first, second):
    second["faces"] = [second["faces"][0] % 6 + 1, second["faces"][1]]


def other_link(first, second):
    second.update(link="0" * 64, faces=Dice.parse("2d6").roll("0" * 64, 2))


def used_again(first, second):
    second.update(first, slot=second["slot"])


@pytest.mark.parametrize("forge", [other_faces, other_link, used_again])
def test_the_documented_verifier_fails_on_a_forgery(documented, forge, tmp_path):
    entries = entries_of((FIXTURES / "chained-dice.jsonl").read_text())
    forge(*rolls_in(entries)[:2])
    (log := tmp_path / "log.jsonl").write_text(rehashed(entries))
    with pytest.raises(AssertionError):
        documented(log)
