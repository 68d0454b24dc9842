"""A pick stands wherever its secret is held, and one that the table has seen can be made again."""

import pytest

from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.shorthand import expanded
from sandlog.commands.audit.audit import audit
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.seats import questions
from sandlog.commands.transfer.exporting import export_script
from support import play
from support.inside import Inside
from support.openings import DUEL
from support.table import Table

SENT = f"{DUEL}attack Laran Teldra label=blow\npick Teldra probe\n"
UNDONE = f"{SENT}pick Laran smash\nroll Laran 4,2\nundo\n"


def copy_of(table, *holders):
    """Import a log into a file that holds the secrets of some other copies."""
    engine = Engine(table.engine.game)
    for link in table.engine.links:
        engine.take(link)
    for holder in holders:
        engine.secrets.update(holder.engine.secrets)
    return Table(engine)


def owed(table):
    return [(each["who"], each["asked"]) for each in table.state()["waiting"]]


def second_chances(table):
    return [(r.who, r.undone.shows, r.again.shows) for r in audit(table.engine).rerolls]


def assert_its_script_gives_the_same_state(table):
    def settled(each):
        state = each.state("Teldra")
        return state | {"head": 0, "waiting": owed(each)}

    assert settled(play(export_script(table.engine, with_secrets=True))) == settled(table)


def test_the_referees_pick_stands_when_the_log_comes_back(tmp_path):
    referee = Inside(tmp_path)
    player = referee.elsewhere()
    referee.script(SENT)
    player("import", "-", stdin=referee("export"))
    player("do", "pick Laran smash")
    referee("import", "-", stdin=player("export", "--secrets"))
    assert referee.json("state", "--as", "Teldra")["combatants"]["Teldra"]["picked"] == "probe"
    state = referee.json("state")
    assert [each["entry"] for each in state["waiting"]] == [state["head"]]
    assert "Laran's Smash beats Teldra's Probe" in referee("do", "roll Laran 4,2")
    page = referee.json("audit")
    assert (page["rerolls"], page["differences"]) == ([], [])
    assert page["verdict"] != "unsound"


def test_without_the_players_secret_only_the_players_pick_is_asked_again():
    referee = play(SENT)
    back = copy_of(copy_of(referee).play("pick Laran smash"), referee)
    assert owed(back) == [("Laran", "pick")]
    assert_its_script_gives_the_same_state(back)
    back.do("pick Laran feint")
    assert second_chances(back) == [("Laran", "sealed", "sealed")]
    assert "Teldra's Probe beats Laran's Feint" in back.do("roll Laran 4,2")
    assert second_chances(back) == [("Laran", "sealed", "feint")]
    assert_its_script_gives_the_same_state(back)


def test_a_pick_is_restored_though_nobody_picked_in_the_copy():
    referee = play(SENT)
    player = copy_of(referee).play('set Laran dodge=1 ruling="A shield"')
    assert owed(copy_of(player, referee)) == [("Laran", "pick")]


@pytest.mark.parametrize("with_secrets", [True, False])
def test_a_pick_made_in_the_referees_stead_gives_way_and_is_on_record(with_secrets):
    referee = play(SENT)
    player = copy_of(referee).play("pick Teldra feint\npick Laran smash")
    back = copy_of(player, referee, *([player] if with_secrets else []))
    assert_its_script_gives_the_same_state(back)
    if not with_secrets:
        back.do("pick Laran smash")
    assert "Laran's Smash beats Teldra's Probe" in back.do("roll Laran 4,2")
    assert second_chances(back)[0] == ("Teldra", "probe", "sealed")
    assert_its_script_gives_the_same_state(back)


def test_once_revealed_it_stays_until_the_reveal_is_undone():
    referee = play(SENT)
    player = copy_of(referee).play("pick Teldra feint\npick Laran smash\nroll Laran 4,2")
    back = copy_of(player, referee)
    assert second_chances(back) == [("Teldra", "sealed", "feint")]
    assert "Laran's Smash beats Teldra's Probe" in back.play("undo").do("roll Laran 4,2")


def test_a_seat_can_answer_the_roll_that_a_restored_pick_brings_on():
    referee = play(SENT)
    player = copy_of(referee).play("pick Laran smash")
    engine = copy_of(player, referee, player).engine
    (question,) = questions.answerable(engine.current_state())
    engine.play(questions.answer_to(question, "4,2"))
    assert not engine.current_state().questions


def test_a_shown_pick_is_made_again_once():
    table = play(UNDONE)
    assert table.refusal("pick Teldra lunge").rules == ["core.not-an-option"]
    table.do("pick Teldra feint for=blow")
    assert [each["type"] for each in table.log()[-1]["events"]] == [
        "core.pick-withdrawn",
        "core.picked",
    ]
    assert table.refusal("pick Teldra probe").rules == ["core.not-asked"]
    assert_its_script_gives_the_same_state(table)
    assert "Teldra's Feint beats Laran's Smash" in table.do("roll Laran 4,2")
    assert_its_script_gives_the_same_state(table)


def test_a_shown_pick_is_offered_at_the_prompt_and_to_a_seat():
    table = play(f"{UNDONE}pick Laran feint")
    engine, revealed = table.engine, table.engine.replay.ledger.revealed
    assert [each.text for each in suggestions(engine, "pi")] == ["pick"]
    assert [each.text for each in suggestions(engine, "pick ")] == ["Teldra"]
    assert suggestions(engine, "pick Teldra ") == []
    assert text_of(expanded(engine, tokens("pi t sm"))) == "pick Teldra smash"
    _, shown = questions.answerable(engine.current_state(), revealed)
    question = questions.named(engine.current_state(), questions.name_of(shown), revealed)
    engine.play(questions.answer_to(question, "smash"))
    assert table.state("Teldra")["combatants"]["Teldra"]["picked"] == "smash"


def test_a_shown_pick_is_no_longer_called_secret(sandlog):
    sandlog.script(UNDONE)
    assert "smash (shown)" in sandlog("state") and "sealed" not in sandlog("state")
    assert "Laran picks smash, as an undone reveal has shown." in sandlog("log", "--as", "Teldra")
    sandlog("do", "pick Laran feint")
    assert "feint" not in sandlog("state") + sandlog("log", "--as", "Teldra").split("#9")[1]


@pytest.mark.parametrize("diverged", [False, True])
def test_the_referee_never_rolls_from_the_seed_of_a_players_copy(tmp_path, diverged):
    referee = Inside(tmp_path)
    player = referee.elsewhere()
    referee.script(SENT)
    player("import", "-", stdin=referee("export"))
    player("do", "pick Laran smash")
    if diverged:
        referee("do", 'note "Waiting for Laran"')
    referee("import", "-", stdin=player("export", "--secrets"))
    assert "Laran's Smash beats Teldra's Probe" in referee("do", "roll Laran")
    events = [event for line in referee.json("log") for event in line["events"]]
    assert [event["seed"] for event in events if event["type"] == "core.rolled"] == [3]


def test_a_copy_without_dice_of_its_own_takes_the_seed(tmp_path):
    desk = Inside(tmp_path)
    laptop = desk.elsewhere()
    desk.script(f"{SENT}pick Laran smash\n")
    laptop("import", "-", stdin=desk("export"))
    laptop("import", "-", stdin=desk("export", "--secrets"))
    laptop("do", "roll Laran")
    assert laptop.json("audit")["verdict"] == "sound"


def test_an_amended_pick_is_shown_with_both_options(sandlog):
    sandlog.script(f"{SENT}pick Laran feint\nroll Laran 4,2\n")
    sandlog("amend", "6", "pick Laran smash", "--keep")
    for command in (["log", "--all"], ["audit"], ["report"]):
        told = " ".join(sandlog(*command).split())
        assert "pick Laran feint" in told and "pick Laran smash" in told, command
