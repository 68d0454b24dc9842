"""`hurt`, `heal` and `throw`, in every game."""

import pytest

from sandlog import InputError, Refusal
from sandlog.commands.analysis.explain import explain
from sandlog.commands.audit.audit import audit
from support import play, proves
from support.amending import amend
from support.openings import CHASE, GATE, PIT

HEALTH = {
    "dying-sun": ("hp=4", "hp", {0: 4, 1: 3, 3: 1}, "down"),
    "sky-and-sea": ("awareness=1 intellect=1 agility=1 guard=1", "life", {0: 4, 1: 3, 3: 1}, "out"),
    "virtual-illusions": ("dodge=0 health=4", "damage", {0: 0, 1: 1, 3: 3}, "out"),
    "acme": ("health=0,1,2", "wounds", {0: 0, 1: 1, 3: 3}, "incapacitated"),
}
every_game = pytest.mark.parametrize("game", HEALTH)


def pair(game, dice="table"):
    sheet = HEALTH[game][0]
    return play(
        f'fight "T" rules={game} dice={dice}\njoin Ana side=a {sheet}\njoin Bo side=b {sheet}'
    )


@every_game
@proves("hurt", "heal")
def test_harm_fells_and_healing_revives_but_never_passes_the_maximum(game):
    _, field, after_losing, fallen = HEALTH[game]
    table = pair(game, "engine").play(
        f"""
        hurt Ana 1 "a nettle"
        expect Ana.{field}={after_losing[1]} Ana.status=active
        hurt Ana 3 "a pit"
        expect Ana.status={fallen}
        heal Ana 1 "a salve"
        expect Ana.{field}={after_losing[3]} Ana.status=active
        heal Ana 20
        expect Ana.{field}={after_losing[0]}
        """
    )
    page, story = audit(table.engine), table.narration()
    assert (page.verdict, page.rulings, page.adjustments) == ("sound", [], [])
    assert (
        "hurt again by a pit" in story.replace("injured", "hurt") and "healed by a salve" in story
    )
    assert len(explain(table.engine, f"Ana.{field}").steps) == 5
    table.do("heal Ana 1")
    assert table.warnings == ["Ana has nothing to heal, so nothing changes."]


@every_game
def test_an_opponent_learns_no_amount_and_no_reason(game):
    table = pair(game).play('hurt Ana 2 "fell 20 ft"\nheal Ana 1 "1 dose"\nthrow Ana 1d20 "DC 9"')
    assert table.state("Bo")["waiting"][0]["text"] == "Ana to roll for a throw"
    table.do("roll Ana 17")
    told = [" ".join([each["line"], *each["text"]]) for each in table.log("Bo")[3:]]
    assert told[0] == "hurt Ana … Ana is hurt." and not any(map(str.isdigit, "".join(told)))


@every_game
def test_a_throw_is_recorded_and_changes_nothing(game):
    table = pair(game)
    before = table.state()
    assert table.do('throw Ana d20+3 "to spot it"') == "Ana throws 1d20+3: to spot it."
    assert table.state()["waiting"][0]["text"] == "Ana to roll 1d20+3 for a throw: to spot it"
    assert table.do("roll Ana 14") == "Ana's throw comes to 17."
    assert table.state() == before | {"head": 5}
    amend(table.engine, "4", 'throw Ana d20+3 "to hear it"')
    assert "to hear it. Ana's throw comes to 17. (#7, #8)" in table.report()
    assert audit(table.engine).verdict == "sound"


def test_the_engine_makes_a_throw_at_once():
    table = pair("acme", "engine")
    assert "Engine roll 1, 3d6 for Ana" in table.do("throw Ana 3d6")
    assert table.state()["waiting"] == []


@pytest.mark.parametrize(
    ("script", "who"),
    [(f"{PIT}attack Admago Wildman", "Admago"), (f"{GATE}initiative", "Mira"), (CHASE, "Ana")],
)
def test_they_work_while_an_answer_is_owed(script, who):
    table = play(script)
    owed = table.state()["waiting"]
    table.play(f"hurt {who} 1\nheal {who} 1\nthrow {who} 1d20 roll=20")
    assert table.state()["waiting"] == owed


@pytest.mark.parametrize("line", ["throw Admago 1d20 14", "heal Admago 0", "hurt Admago -2"])
def test_dice_are_no_reason_and_an_amount_is_positive(line):
    with pytest.raises(InputError):
        play(PIT + line)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        *((f"throw Admago d20 {rest}", "d20+5") for rest in ('"+ 5"', "+5", "-1", "+d4", "d%")),
        *((f"hurt Admago 1 {rest}", "one number") for rest in ("d6", "+1", "0", "dF")),
        ("heal Admago 1 D6+1", "one number"),
    ],
)
def test_the_rest_of_a_sum_is_no_reason(line, hint):
    with pytest.raises(InputError) as caught:
        play(PIT + line)
    assert hint in caught.value.hint


@pytest.mark.parametrize("line", ["throw Admago 2d6", "hurt Admago 12"])
def test_a_roll_that_could_answer_either_of_two_has_to_say_which(line):
    table = play(f"{PIT}attack Admago Wildman\n{line}")
    older = table.state()["waiting"][0]
    table.refusal("roll Admago")
    hints = table.refusal("roll admago 1,2").hint.splitlines()
    assert [each.rpartition(": ")[2] for each in hints] == [
        f"roll Admago 1,2 for={entry}" for entry in (6, 7)
    ]
    table.do("roll Admago 1,2 for=7")
    assert table.state()["waiting"][0] == older


@pytest.mark.parametrize("answer", ["9 for=7", "Admago 4 5 for=7", "roll Admago 9 for=7"])
def test_a_short_answer_can_name_its_question(sandlog, answer):
    sandlog.script(f"{PIT}attack Admago Wildman\nthrow Admago 2d6")
    assert "throw comes to 9" in sandlog("play", stdin=answer)


def test_rolls_whose_order_is_plain_need_no_for():
    table = play(f"{PIT}throw Admago d20\nattack Admago Wildman\nthrow Wildman d6")
    assert "comes to 17" in table.do("roll Admago 17")
    table.play("roll Admago 3\nroll Wildman 3\nexpect waiting=none")


def test_the_dead_throw_only_by_a_ruling():
    play(f"""{PIT}hurt Wildman 40
        reject needs-ruling throw Wildman d6
        throw Wildman d6 roll=3 ruling="It twitches"
    """)


def test_the_shell_may_leave_out_the_reason(sandlog):
    sandlog.script(PIT)
    assert "comes to 14" in sandlog("do", "throw", "Admago", "1d20", "roll=14")
    assert "for 1: AC=3 is low." in sandlog("do", "hurt", "Admago", "1", '"AC=3 is low"')


def test_the_hint_for_two_owed_throws_can_be_followed():
    table = play(f"{PIT}throw Admago d6\nthrow Admago d6")
    with pytest.raises(Refusal) as caught:
        table.do("next")
    table.do(caught.value.hint.partition("like this: ")[2])
    assert len(table.state()["waiting"]) == 1
