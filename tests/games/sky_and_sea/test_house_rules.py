import re

import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT, GATE

from sandlog.commands.analysis.explain import explain
from sandlog.commands.audit.audit import audit
from support import play, proves, varies

SHIELDS = f"{COMBAT}house range-penalty=none\n"


def hint_of(table, line):
    (breach,) = table.refusal(line).breaches
    return breach.hint.partition(": ")[2]


def told(table, who):
    return " ".join(table.log(who)[-1]["text"])


def rules_behind(table):
    """Explain the latest action, and give its rules by name."""
    why = explain(table.engine, str(table.state()["head"]), None)
    return {rule.id.partition(".")[2]: rule for rule in why.rules}


def shot_total(house, span):
    table = play(f'{COMBAT}house {house}\nset Cur span={span} ruling="Placed"')
    table.do("attack Ana Cur ranged mod=+1 roll=6")
    return table.state()["last"]["total"]


@varies("struggle-cost")
def test_a_dearer_struggle():
    table = play(f"{GATE}house struggle-cost=4")
    table.do("hide Ana roll=3")
    assert "whether to spend 4 Awareness to foil Ana" in table.state()["waiting"][0]["text"]
    table.play("choose Cur pay\nexpect Cur.awareness=0 Ana.hidden-from=none")


def test_a_foe_who_cannot_afford_a_struggle_is_not_asked():
    table = play(f"{GATE}house struggle-cost=5")
    assert "Cur cannot pay, so Ana succeeds." in table.do("hide Ana roll=3")
    assert "Cur does not pay" in told(table, "Ana")
    assert re.search("Ana (hides|melts|slips)", table.narration())
    table.play("expect waiting=none last.maneuver=struggle Cur.awareness=4 Ana.hidden-from=Cur,Dog")


def test_the_question_is_dropped_if_the_foe_can_no_longer_afford_it():
    play(f"""{COMBAT}
        house struggle-cost=2
        outflank Ana Cur roll=3
        set Cur awareness=1 ruling="Dazed"
        expect waiting=Ana Ana.asked=1d6
    """)


def test_a_searcher_who_cannot_pay_does_not_learn_of_the_struggle():
    table = play(f"{GATE}house struggle-cost=5\nhide Ana roll=8\nsearch Cur")
    assert "cannot pay" in table.do("roll Ana 3")
    assert told(table, "Cur") == "Cur searches."


@pytest.mark.parametrize(
    ("choice", "sentence"),
    [("pay", "Cur foils it, so Ana fails."), ("decline", "Cur lets it pass, so Ana succeeds.")],
)
def test_a_free_struggle_is_still_the_foes_choice(choice, sentence):
    table = play(f"{GATE}house struggle-cost=0")
    table.do("hide Ana roll=3")
    assert table.do(f"choose Cur {choice}").startswith(sentence)
    assert table.events("lost") == []


@varies("outflank-cost")
def test_a_dearer_outflank():
    play(f"{COMBAT}house outflank-cost=3\noutflank Ana Cur\nexpect Ana.awareness=0")


def test_an_outflank_is_refused_below_its_cost():
    table = play(f'{COMBAT}house outflank-cost=3\nset Ana awareness=2 ruling="Tired"')
    assert "Ana has only 2 Awareness, and needs 3." in table.refusal("outflank Ana Cur").message
    assert hint_of(table, "outflank Ana Cur") == "recover Ana awareness"
    table.do("house outflank-cost=4")
    assert hint_of(table, "outflank Ana Cur") == "attack Ana Cur"
    table.play("house off=no-awareness\noutflank Ana Cur\nexpect Ana.awareness=0")


def test_a_free_outflank_needs_no_awareness():
    table = play(f'{COMBAT}house outflank-cost=0\nset Ana awareness=0 ruling="Spent"')
    assert table.do("outflank Ana Cur") == "Ana tries to outflank Cur."


@varies("unaware-awareness")
@pytest.mark.parametrize(("most", "to_beat"), [(2, 2), (9, 4)])
def test_the_unaware_keep_some_awareness(most, to_beat):
    table = play(f"{AMBUSH}house unaware-awareness={most}")
    assert f"Awareness {to_beat} and Intellect 2: a failure" in table.do("outflank Ana Cur roll=2")


@varies("range-penalty", "ranged-block")
def test_shots_can_have_no_penalty_and_be_blocked_by_anyone():
    table = play(f"{COMBAT}house range-penalty=none ranged-block=anyone")
    table.play("attack Ana Cur ranged roll=3\nexpect last.total=3 last.attack=blocked")


@proves("range-penalty")
def test_range_costs_2_up_to_two_spans_and_then_1_a_span():
    totals = [shot_total("recovery=1", span) for span in (0, 1, 2, 3, -4, 9)]
    assert totals == [5, 5, 5, 4, 3, -2]


@varies("span-penalty", "least-range-penalty")
def test_the_range_penalty_has_its_own_numbers():
    house = "range-penalty=spans span-penalty=2 least-range-penalty=1"
    assert [shot_total(house, span) for span in (0, 1, 3)] == [6, 5, 1]


def test_the_published_rules_leave_melee_alone():
    play(f"""{COMBAT}
        house preset=published
        attack Ana Cur roll=3
        expect last.total=3 last.attack=blocked Cur.may-counter=Ana
    """)


def test_the_range_to_a_target_is_not_told_to_someone_unaware_of_them():
    table = play(f"""{COMBAT}
        house range-penalty=spans
        set Cur span=3 hidden-from=Bo ruling="Smoke"
        attack Ana Cur ranged roll=4
    """)
    assert "Ana rolls 4 − 3 (range of 3 spans) = 1 against Cur: a miss." in told(table, "Ana")
    assert "Ana rolls 4 against Cur: a miss." in told(table, "Bo")


@proves("ranged-block", "unblocked")
def test_without_a_shield_a_shot_that_beats_agility_hits():
    table = play(SHIELDS)
    assert "a hit, for want of a shield." in table.do("attack Ana Cur ranged roll=2")
    table.play("expect Cur.life=3 Cur.guard=2")
    assert re.search("no shield|nothing to shelter|want of a shield", table.narration())


@pytest.mark.parametrize(
    ("shield", "die", "result"),
    [("yes", 1, "miss"), ("no", 1, "miss"), ("yes", 3, "blocked"), ("yes", 4, "hit")],
)
def test_a_shield_only_blocks(shield, die, result):
    table = play(f'{SHIELDS}set Cur shield={shield} ruling="Spoils"')
    table.play(f"attack Ana Cur ranged roll={die}\nexpect last.attack={result}")
    assert ("shield" in table.narration()) == (result == "blocked")


def test_a_shield_is_copied_and_carried_and_seen_by_all():
    earlier = play(f"""{GATE}
        join Elk like=Cur shield
        join Fox like=Elk
        join Gnu like=Elk shield=no
        expect Cur.shield=no Fox.shield=yes Gnu.shield=no
    """)
    assert earlier.state("Ana")["combatants"]["Elk"]["shield"] is True
    assert "shield" in [each.text for each in earlier.engine.view("Ana").picture().tokens[4].badges]
    play(
        'fight "Later" rules=sky-and-sea\njoin Elk,Cur from=1\nexpect Elk.shield=yes Cur.shield=no',
        others=earlier.as_other,
    )


def test_a_sheet_that_names_no_shield_is_stored_without_one():
    assert not any(b"shield" in link.body for link in play(GATE).engine.links)


@proves("margin")
@varies("damage-step")
def test_each_full_step_past_guard_costs_a_life():
    # Cur's Guard is 3 as the blow is rolled.
    for die, life in [(4, 3), (5, 2), (6, 2)]:
        play(f"{COMBAT}house damage-step=2\nattack Ana Cur roll={die}\nexpect Cur.life={life}")


def test_the_margin_is_told_and_can_put_someone_out():
    echo = play(f"{COMBAT}house damage-step=1").do("attack Ana Cur mod=+2 roll=6")
    assert echo.endswith("from 4 to 0, with 5 more damage for the margin. Cur is out.")


def test_a_shot_that_falls_short_of_guard_does_plain_damage():
    play(f"{SHIELDS}house damage-step=1\nattack Ana Cur ranged roll=2\nexpect Cur.life=3")


@varies("hit-guard-cost", "block-guard-cost")
def test_what_blows_cost_in_guard():
    opening = f"{COMBAT}house hit-guard-cost=2 block-guard-cost=0\n"
    play(f"{opening}attack Ana Cur roll=4\nexpect Cur.guard=1 Cur.life=3")
    assert play(opening).do("attack Ana Cur roll=3").endswith(": blocked.")


@varies("recovery")
def test_a_greater_recovery_stops_at_the_starting_value():
    play(f"""{GATE}
        house recovery=3
        set Ana guard=0 awareness=5 ruling="Battered"
        recover Ana guard
        expect Ana.guard=3
        recover Ana guard
        recover Ana awareness
        expect Ana.guard=4 Ana.awareness=5
    """)


@varies("run-spans")
def test_a_longer_run_and_the_hints_that_count_on_it():
    table = play(f'{COMBAT}house run-spans=3\nset Ana span=4 ruling="Far off"')
    assert hint_of(table, "run Ana to=8") == "run Ana to=7"
    assert hint_of(table, "outflank Ana Cur") == "run Ana to=1"
    assert hint_of(table, "hide Ana") == "run Ana to=1 hide"
    table.play("run Ana to=1\nexpect Ana.span=1")


@varies("actions")
def test_two_actions_a_round():
    table = play(f"{COMBAT}house actions=2\nevade Ana\nexpect Ana.to-act=yes\nsearch Ana")
    assert "Ana has acted twice this round" in table.refusal("search Ana").message
    assert not re.search("all thought of attack|attention goes", table.narration())
    table.play("expect Ana.to-act=no\nnext\nnext\nnext\nsearch Ana\nexpect Ana.to-act=yes")


def test_actions_taken_count_against_a_new_limit():
    play(f"{COMBAT}search Ana\nhouse actions=2\nsearch Ana\nreject one-action search Ana")


@varies("ambush-strikes")
def test_two_strikes_before_initiative():
    strike = "hide Ana roll=8\nattack Ana Cur roll=1,1\n"
    table = play(f"{GATE}house ambush-strikes=2\n{strike}{strike}hide Ana roll=8")
    assert "Ana has struck twice before initiative" in table.refusal("attack Ana Cur").message


def test_no_strike_before_initiative():
    table = play(f"{GATE}house ambush-strikes=0\nhide Ana roll=8")
    assert "Nobody strikes before initiative." in table.refusal("attack Ana Cur").message


@pytest.mark.parametrize(
    ("house", "lines", "rule"),
    [
        ("struggle-cost=2", "hide Ana roll=3\nchoose Cur pay", "struggle"),
        ("struggle-cost=9", "hide Ana roll=3", "struggle"),
        ("outflank-cost=2", "outflank Ana Cur", "no-awareness"),
        ("span-penalty=2", "attack Ana Cur ranged roll=6", "range-penalty"),
        ("damage-step=1", "attack Ana Cur roll=6", "margin"),
        ("hit-guard-cost=2", "attack Ana Cur roll=6", "harm"),
        ("recovery=2", "recover Ana guard", "recover"),
        ("actions=2", "search Ana", "one-action"),
    ],
)
def test_an_event_cites_the_entry_that_set_its_value(house, lines, rule):
    table = play(f"{COMBAT}house {house}")
    seq = table.state()["head"]
    events = str(table.play(lines).log()[seq:])
    assert re.search(rf"'sky-and-sea\.{rule}', 'entries': [\[(][\d, ]*\b{seq}\b", events)
    assert rules_behind(table)[rule].entries == (seq,)


def test_blocking_a_shot_is_our_rule_unless_it_takes_a_shield():
    shot = "attack Ana Cur ranged roll="
    assert (
        rules_behind(play(f"{COMBAT}house preset=edition-2\n{shot}2"))["ranged-block"].standing
        == "house"
    )
    published = rules_behind(play(f"{COMBAT}{shot}4"))
    standings = [
        published[rule].standing for rule in ("range-penalty", "ranged-block", "unblocked")
    ]
    assert standings == ["derived", "derived", "house"]


def test_an_audit_supposes_a_price_that_a_foe_could_not_have_paid():
    table = play(f"{GATE}hide Ana roll=3\nchoose Cur pay")
    today = [each.today for each in audit(table.engine, "struggle-cost=5").differences]
    assert len(today) == 2 and all("Cur cannot pay, so Ana succeeds." in each for each in today)


def test_a_range_penalty_that_is_not_in_use_warns():
    table = play("fight T rules=sky-and-sea")
    table.do("house span-penalty=3 range-penalty=none")
    assert "range-penalty=spans" in table.warnings[0]
    table.do("house span-penalty=2 preset=published")
    assert table.warnings == []
