"""Each setting in play, and the words that follow it."""

import pytest
from games.virtual_illusions.arena import YARD, attack, terms

from sandlog import InputError
from sandlog.commands.analysis.explain import explain
from sandlog.commands.audit.audit import audit
from sandlog.kit import REFEREE
from sandlog.projections.games.virtual_illusions import views
from support import play, play_fixture, proves, varies

HOUSE = 6
"""The entry of the `house` line in `yard`."""
WINS = {"probe": "probe feint", "feint": "feint smash", "smash": "smash probe"}


def yard(settings):
    return play(f"{YARD}house {settings}")


def last_told(table, who=None):
    return " ".join(table.log(who)[-1]["text"])


def rules_in_why(table):
    found = explain(table.engine, str(table.engine.replay.history.head)).rules
    return {rule.id.partition(".")[2]: rule for rule in found}


def test_the_rebalanced_fight_is_judged_again_as_it_was_played():
    assert not audit(play_fixture("house-virtual-illusions").engine).differences


@varies("check")
def test_the_dice_change_from_the_house_line_on_and_cite_it():
    table = yard("check=4df").play("""
        skill Ana close-combat=8
        block Ana door
        expect Ana.asked=4dF
        roll Ana -1,0,1,1
        expect last.total=9
    """)
    assert terms(table.events("block-resolved")[0]["total"])[1] == (1, "dice", 9, HOUSE)
    assert "plus 4dF." in rules_in_why(table)["check"].text


def test_dice_on_the_fight_line_are_a_house_rule_that_no_term_cites():
    opening = YARD.replace("dice=table", "dice=table check=3d6kh2")
    table = play(f"{opening}block Ana door roll=2,6,3\nexpect house.check=3d6kh2 last.total=9")
    assert terms(table.events("block-resolved")[0]["total"])[1] == (9, "dice", 6)
    rule = rules_in_why(table)["check"]
    assert "plus 3d6kh2." in rule.text and rule.entries == (1,)
    play(f"{YARD}house from=Yard\nexpect house.check=3d6kh2", others=table.as_other)


def test_the_default_dice_on_the_fight_line_set_nothing():
    table = play(YARD.replace("dice=table", "check=D6−d6"))
    assert table.engine.replay.fight.game.house.set_in == {}


@varies("unlisted-av")
def test_an_unlisted_skill_has_the_tables_av_and_a_listed_0_stays():
    table = yard("unlisted-av=-2").play(f"""
        skill Dog calm=0
        try Ana door skill=calm difficulty=0 roll=4,1
        expect last.total=1
        try Bo door difficulty=0 roll=4,1
        expect last.total=1
        try Dog door skill=calm difficulty=0 roll=4,1
        expect last.total=3
        {attack("Cur Ana resist=calm", 0)}
        expect last.difficulty=-2
    """)
    assert terms(table.events("try-resolved")[1]["total"])[0] == (-2, "no skill", 3, HOUSE)


@varies("actions")
def test_everyone_has_as_many_actions_as_the_table_gives_and_takes_them_in_one_turn():
    table = yard("actions=2").play("""
        initiative Ana,Cur
        pass Ana
        expect Ana.acted=no
        reject turn-order pass Cur
        pass Ana
        expect Ana.acted=yes
        pass Cur
    """)
    refusal = table.refusal("pass Ana").message
    assert "no action left in exchange 1 (#8, #9)" in refusal and "has 2 actions" in refusal
    assert table.refusal("extend Cur 1").hint.startswith("Make a new one")
    table.play("house actions=1\nreject one-action pass Cur\nhouse actions=3\npass Ana")


@varies("win-bonus")
def test_the_winner_has_the_bonus_on_either_side():
    table = yard("win-bonus=5").play(attack("Ana Cur", 5, WINS["probe"]))
    assert "totals 10 (check 5, Probe +5) against 10 (Dodge): a hit" in last_told(table)
    assert terms(table.events("attack-resolved")[0]["total"])[1] == (5, "Probe", 8, 9, HOUSE)
    assert "has +5 on" in rules_in_why(table)["maneuver"].text
    table.play(attack("Bo Dog", 10, "feint probe") + "expect last.difficulty=11")


@varies("probe", "feint", "smash")
def test_each_maneuver_earns_what_the_table_says():
    table = yard("probe=3 feint=4 smash=5")
    for picks in WINS.values():
        table.play(attack("Ana Dog", 0, picks) + "next")
    table.play("expect Ana.advantage.defense=3 Ana.advantage.hit=4 Ana.advantage.outcome=5")
    assert all(terms(e["advantage"])[0][-1] == HOUSE for e in table.events("advantage-gained"))
    assert "+3 defense, +4 to hit, +5 outcome" in table.report()


def test_a_win_that_earns_nothing_keeps_what_is_held_and_shows_no_advantage():
    table = yard("probe=0").play(attack("Ana Dog", 0, WINS["probe"]))
    for viewer in (None, "Dog"):
        assert last_told(table, viewer).endswith("gains no Advantage (defense).")
    assert table.state("Dog")["combatants"]["Ana"]["advantage"]["defense"] is None
    assert "holds Advantage" not in table.report()
    table.play(f"next{attack('Ana Dog', 0, WINS['feint'])}next")
    table.play(attack("Ana Dog", 0, WINS["probe"]) + "expect Ana.advantage.hit=1")
    assert not any(word in table.narration() for word in ("the pace", "again", "upper hand"))


@varies("advantage-cap")
def test_a_win_stops_at_the_cap_for_each_kind():
    table = yard("advantage-cap=3")
    table.play((attack("Ana Dog", 0, WINS["smash"]) + "next") * 2)
    table.play("expect Ana.advantage.outcome=3\nundo")
    assert last_told(table).endswith("+1 outcome (now +3 outcome), as the cap is 3.")
    cut = terms(table.events("advantage-gained")[-1]["advantage"])[1]
    assert cut == (-1, "over the cap of 3", 10, HOUSE)
    assert "at most 3 of a kind" in rules_in_why(table)["advantage"].text
    table.play(f"next{attack('Ana Dog', 0, WINS['feint'])}expect Ana.advantage.hit=1")


def test_what_is_held_above_a_new_cap_stays_and_counts():
    table = play(f"""{YARD}
        set Ana advantage.hit=5 ruling="A blessing"
        house advantage-cap=2
        {attack("Ana Dog", 0, WINS["feint"])}
        expect last.total=7 Ana.advantage.hit=5
    """)
    assert last_told(table).endswith("gains no Advantage (to hit), as the cap is 2.")


BLESSED = 'set Ana advantage.defense=1 advantage.hit=3 advantage.outcome=4 ruling="A blessing"'


def held(table):
    return tuple(table.state()["combatants"]["Ana"]["advantage"].values())


@proves("advantage")
@varies("advantage")
def test_a_bonus_that_has_counted_is_spent_before_the_win_earns_more():
    table = yard("advantage=spent advantage-cap=4").play(BLESSED)
    table.play(attack("Ana Dog", 1, WINS["smash"]) + "expect last.total=6 last.damage=4")
    assert held(table) == (1, 0, 2)
    assert "Advantage (to hit) is spent." in last_told(table)
    assert table.events("advantage-spent")[0]["cause"]["entries"] == (7, 11, HOUSE)
    assert "goes once it has counted" in rules_in_why(table)["advantage"].text


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (attack("Ana Dog", 0, WINS["probe"]), (2, 0, 4)),
        (attack("Ana Dog aspect=grabbed", 9, WINS["probe"]), (2, 0, 0)),
        (attack("Dog Ana", 0, "smash feint"), (0, 4, 4)),
        ("block Bo ward guard=Ana total=20" + attack("Dog Ana", 0, "smash feint"), (1, 4, 4)),
        (attack("Ana Dog", 0), (0, 0, 0)),
    ],
    ids=["miss", "for effect", "defense", "behind a block", "tie"],
)
def test_only_a_bonus_that_counted_is_spent(lines, left):
    assert held(yard("advantage=spent").play(f"{BLESSED}\n{lines}")) == left


@varies("tag-bonus")
def test_a_tag_gives_the_tables_bonus():
    table = yard("tag-bonus=5").play(attack("Ana Dog aspect=grabbed", 6) + "next")
    table.play(attack("Ana Dog tag=grabbed", 1) + "expect last.total=6")
    assert terms(table.events("attack-resolved")[1]["total"])[1] == (5, "grabbed", 10, HOUSE)


@varies("least-damage")
def test_a_hit_for_damage_does_at_least_so_much():
    table = yard("least-damage=2").play(attack("Ana Dog", 7))
    assert "for 2 damage (margin 1, up to 2 +1)" in last_told(table)
    table.play(attack("Bo Dog", 5) + attack("Cur Dog aspect=grabbed", 6) + "expect Dog.damage=2")


@varies("block-difficulty")
def test_a_block_is_as_strong_as_it_beats_its_difficulty():
    table = yard("block-difficulty=4")
    assert "totals 4 against 4, and makes no block" in table.do("block Bo door total=4")
    assert "against 4, and makes a block of strength 5" in table.do("block Ana door total=9")
    table.play("expect last.total=9 last.difficulty=4 last.outcome=5 Ana.blocks.door=5")
    assert last_told(table, "Dog").endswith("block stands.")
    table.play("try Dog door total=5\nexpect last.result=success")


@varies("least-strength")
def test_a_block_needs_and_must_keep_the_least_strength():
    table = yard("least-strength=4").play("""
        block Bo door total=3
        expect last.result=failure
        block Ana door total=6
    """)
    refusal = table.refusal("extend Ana 3")
    assert "leaving at least 4" in refusal.message and refusal.hint == "Try: extend Ana 2"
    table.play("house least-strength=9")
    assert "no strength to spare" in table.refusal("extend Ana 1").message


@varies("extension-cost")
def test_each_further_exchange_costs_what_the_table_says():
    table = yard("extension-cost=3").play("block Ana door total=9")
    refusal = table.refusal("extend Ana 3")
    assert "2 exchanges at most, at 3 each" in refusal.message
    assert "spends 6 to hold the block on the door until exchange 3" in table.do("extend Ana 2")
    table.play("expect Ana.blocks.door=3")


@varies("recover")
def test_a_denial_lasts_as_the_table_says_unless_the_attack_names_its_own():
    table = yard("recover=3").play(f"""
        equip Dog knife
        equip Dog wings
        equip Cur knife
        {attack("Ana Dog deny=knife", 6)}
        {attack("Bo Dog deny=wings recover=1", 6)}
        set Cur denied=knife ruling="Dropped"
        recover Dog knife
        set Dog denied=knife,wings ruling="As it was"
        expect Dog.recovery.knife=2 Dog.recovery.wings=1 Cur.recovery.knife=3
    """)
    cited = [terms(e["actions-to-recover"])[0][-1] == HOUSE for e in table.events("tool-denied")]
    assert cited == [True, False, True]


@pytest.mark.parametrize(
    ("check", "total", "words"),
    [
        ("d6-d6", 6, "and fails"),
        ("4dF", 6, "utterly fails"),
        ("d6-d6", 2, "utterly fails"),
        ("d100", 2, "only just fails"),
    ],
)
def test_the_narration_measures_a_margin_by_the_dice(check, total, words):
    table = yard(f"check={check}").play(f"try Ana door difficulty=10 total={total}")
    assert words in table.narration()


def test_the_picture_and_the_board_show_what_the_settings_gave():
    table = yard("smash=5 probe=0 block-difficulty=4 actions=2")
    table.play(attack("Ana Dog", 0, WINS["smash"]) + attack("Bo Dog", 0, WINS["probe"]))
    fight = table.play("block Ana door total=9").engine.replay.fight
    seen = {who: views.card(fight, who, REFEREE) for who in fight.roster}
    drawn = str(views.picture(fight, seen))
    assert "Advantage: +5 outcome" in drawn and "blocks door at 5" in drawn
    assert "defense" not in drawn
    assert list(views.remarks(seen))[-1] == "To act: Bo, Cur and Dog."


def test_only_rules_that_refuse_can_be_switched_off():
    table = yard("off=one-action,out-of-range").play("move Dog to=roof\npass Ana")
    table.play(attack("Ana Dog", 7) + "expect Dog.damage=1")
    with pytest.raises(InputError, match="cannot be switched off"):
        table.do("house off=advantage-lost")
