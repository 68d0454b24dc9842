import dataclasses

import pytest

from sandlog import CheckFailed, InputError, Logbook, SandlogWarning
from sandlog.commands.audit.audit import audit
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.transfer.importing import load
from sandlog.events import jsonl
from support import play
from support.amending import amend
from support.duels import DUEL, ENGINE_DUEL
from support.forgery import entries_of, event_in, rehashed
from support.inside import Inside
from support.table import Table


def entries(table):
    return entries_of(b"".join(jsonl.write(table.engine.links)).decode())


def concerns(changed, edition=1):
    engine = load(SourceFile("forged", rehashed(changed))).engine
    later = Engine(dataclasses.replace(engine.game, edition=edition))
    for link in engine.links:
        later.take(link)
    page = audit(later)
    return page.verdict, [(each.seq, each.kind) for each in page.concerns]


def tripled():
    log = entries(play(f"{DUEL}attack Ana Bo roll=11"))
    event_in(log, "dying-sun.damaged")[0]["hp"]["terms"][1]["amount"] *= 3
    return log


def test_engine_rolls_are_proved_in_mid_fight_and_rulings_do_not_count_against_a_log():
    table = play(
        f'{ENGINE_DUEL}attack Ana Bo mod=-20\nset Bo hp=3 ruling="A trap"\nhouse to-hit=12'
    )
    amend(table.engine, "6", "attack Ana Bo mod=-30")
    assert concerns(entries(table)) == ("sound", [])


def test_a_public_seed_is_doubtful():
    log = entries(play('fight "T" rules=dying-sun seed=abc'))
    assert concerns(log) == ("doubtful", [(1, "public-seed")])


def test_a_difference_is_forged_unless_the_game_has_not_kept_its_edition():
    assert concerns(tripled()) == ("unsound", [(6, "forged")])
    assert concerns(tripled(), edition=2) == ("doubtful", [(6, "edition")])


def test_an_older_edition_does_not_play_on_after_a_newer_one():
    log = entries(play(DUEL))
    log[-1]["edition"] = 2
    with pytest.raises(InputError, match="this sandlog has edition 1"):
        concerns(log)
    with pytest.raises(InputError, match="last played under edition 2"):
        Table(load(SourceFile("newer", rehashed(log))).engine).do("next")


def test_no_edition_excuses_a_roll_that_is_not_the_one_on_the_line():
    log = entries(play(f"{DUEL}attack Ana Bo roll=11"))
    log[5]["line"] = "attack Ana Bo roll=3"
    assert concerns(log, edition=2) == ("unsound", [(6, "forged")])


def test_an_engine_roll_cannot_be_passed_off_as_typed():
    log = entries(play(f"{ENGINE_DUEL}attack Ana Bo roll=11"))
    log[5]["line"] = "attack Ana Bo"
    assert concerns(log) == ("unsound", [(6, "forged"), (6, "typed-roll")])


def test_an_undone_entry_and_an_aside_are_made_again_too():
    log = entries(play(f'{DUEL}attack Ana Bo roll=11\nundo\nnote "Fair"'))
    log[5]["line"], log[7]["events"][0]["text"] = "attack Ana Bo roll=3", "Foul"
    assert concerns(log) == ("unsound", [(6, "forged"), (8, "forged")])


def test_a_copy_must_be_what_its_amendment_makes():
    table = play(f"{DUEL}attack Ana Bo roll=3\nattack Bo Ana roll=3")
    amend(table.engine, "6", "attack Ana Bo mod=+1")
    log = entries(table)
    assert concerns(log[:-1]) == ("doubtful", [(9, "broken-off")])
    log[-1]["line"] = "attack Bo Ana roll=4"
    assert concerns(log) == ("unsound", [(10, "forged")])


def test_a_seat_cannot_be_blamed_for_a_decree():
    log = entries(play(f'{DUEL}attack Ana Bo roll=3\nset Bo hp=3 ruling="A trap"'))
    log[5]["by"] = log[6]["by"] = "seat:Eve"
    assert concerns(log) == ("unsound", [(7, "forged")])


@pytest.mark.parametrize(
    ("lines", "authors", "is_sound"),
    [
        ("pass Ana\nundo", ["seat:Eve", "seat:Eve"], True),
        ("pass Ana\nundo", ["seat:Kim", "seat:Eve"], False),
        ("pass Ana\nundo 2", ["seat:Eve", "seat:Eve"], False),
        ("move Ana to=roof new\nundo", ["seat:Eve", "seat:Eve"], False),
    ],
)
def test_a_seat_may_undo_only_its_own_pass(lines, authors, is_sound):
    log = entries(play(f"fight F rules=virtual-illusions\njoin Ana side=a dodge=1\n{lines}"))
    log[2]["by"], log[3]["by"] = authors
    verdict = concerns(log, log[0]["edition"])
    assert verdict == (("sound", []) if is_sound else ("unsound", [(4, "forged")]))


@pytest.mark.parametrize("command", ["import", "run", "check", "report", "simulate"])
def test_a_forged_export_fails_and_leaves_nothing(sandlog, tmp_path, command):
    output = ["-o", "out.md"] if command == "report" else []
    assert "unsound: #6" in sandlog.fails(1, command, "-", *output, stdin=rehashed(tripled()))
    assert list(tmp_path.iterdir()) == []


def test_force_opens_a_forged_log_and_marks_what_it_writes(sandlog, tmp_path):
    assert "unsound" in sandlog.run("import", "-", "--force", stdin=rehashed(tripled())).stderr
    assert "Duel  (unsound)" in sandlog("fights")
    assert "add --force" in sandlog.fails(1, "report", "-o", "out.md")
    for shape in ([], ["--only", "narration"], ["--round", 1], ["--as", "Bo"]):
        assert "This log is unsound" in sandlog("report", "--force", *shape)
    for name in ("out.md", "out.bbcode", "out.html"):
        sandlog("report", "--force", "-o", name)
        assert "This log is unsound" in (tmp_path / name).read_text()
    sandlog("new", "Next", "--after", 1)
    assert "unsound" in sandlog.fails(1, "report", "--series")


def test_audit_fails_an_unsound_log_and_with_strict_a_doubtful_one(tmp_path):
    sandlog, forged = Inside(tmp_path), rehashed(tripled())
    for options in (["--json"], ["--house", "to-hit=9"], []):
        done = sandlog.run("audit", "-", *options, stdin=forged)
        assert done.returncode == 1 and "unsound: #6" in done.stderr
    assert "\nUnsound. " in done.stdout and "No change in the rules" in done.stdout
    sandlog.script(DUEL)
    assert "\nSound. " in sandlog("audit", "--strict")
    sandlog.script('fight "T" rules=dying-sun seed=abc')
    assert "\nDoubtful. " in sandlog("audit")
    assert sandlog.run("audit", "--strict", "--json").returncode == 1


def test_a_logbook_refuses_a_forged_log_unless_forced(tmp_path):
    book, forged = Logbook(tmp_path / "log.db"), rehashed(tripled())
    with pytest.raises(CheckFailed, match="unsound: #6"):
        book.run(forged)
    with pytest.warns(SandlogWarning, match="unsound"):
        book.run(forged, force=True)
    with pytest.raises(CheckFailed, match="unsound: #6"):
        book.report()
    with pytest.warns(SandlogWarning, match="unsound"):
        assert "This log is unsound" in book.report(force=True)
    with pytest.warns(SandlogWarning, match="unsound"):
        assert book.audit()["verdict"] == "unsound"


def test_a_failure_that_a_forged_log_causes_is_laid_at_its_door(sandlog):
    log = entries(play(f"{DUEL}attack Ana Bo roll=11"))
    log[5]["line"] = "roll Ana 11"
    log[5]["events"] = []
    sandlog("import", "-", "--force", stdin=rehashed(log))
    assert "unsound: #6" in sandlog.fails(1, "export", "--format", "fight")
    with pytest.raises(CheckFailed, match="unsound: #6"):
        Logbook(sandlog.db).export("fight")
