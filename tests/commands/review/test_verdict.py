import dataclasses

import pytest

from sandlog import CheckFailed, InputError, Logbook
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.review.amend import amend
from sandlog.commands.review.audit import audit
from sandlog.commands.review.importing import load
from sandlog.events import jsonl
from support import play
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
    assert concerns(log) == ("unsound", [(6, "forged")])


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


def test_import_and_report_warn_and_only_strict_changes_the_status(tmp_path):
    sandlog = Inside(tmp_path)
    for arguments in (["import", "-"], ["report", "-"], ["report"]):
        done = sandlog.run(*arguments, stdin=rehashed(tripled()))
        assert done.returncode == 0 and "This log is unsound: #6" in done.stderr
    assert "\nUnsound. " in (page := sandlog("audit")) and "No change in the rules" in page
    assert sandlog.run("audit", "--strict").returncode == 1
    sandlog.script(DUEL)
    assert "\nSound. " in sandlog("audit", "--strict")
    sandlog.script('fight "T" rules=dying-sun seed=abc')
    assert sandlog.run("audit", "--strict", "--json").returncode == 1


def test_a_failure_that_a_forged_log_causes_is_laid_at_its_door(tmp_path):
    log = entries(play(f"{DUEL}attack Ana Bo roll=11"))
    log[5]["line"] = "roll Ana 11"
    log[5]["events"] = []
    sandlog = Inside(tmp_path)
    sandlog("import", "-", stdin=rehashed(log))
    assert "unsound: #6" in sandlog.fails(1, "export", "--format", "fight")
    with pytest.raises(CheckFailed, match="unsound: #6"):
        Logbook(sandlog.db).export("fight")
