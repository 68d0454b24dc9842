import msgspec
import pytest

from sandlog.commands.analysis.explain import explain
from support import play, play_fixture
from support.duels import DUEL


def terms(explanation):
    reasons = (reason for step in explanation.steps for reason in step.reasons)
    return {
        each.name: (each.total, [(t.amount, *t.entries) for t in each.terms])
        for r in reasons
        for each in r.sums
    }


def test_the_finisher_goes_back_to_the_roll_the_join_and_the_weapon():
    explanation = explain(play_fixture("blood-on-the-sand").engine, "finisher")
    assert terms(explanation) == {
        "total": (17, [(12, 44), (5, 3)]),
        "degree": (7, [(17, 44), (-10,)]),
        "multiplier": (2, [(1, 8), (1, 45)]),
        "damage": (14, [(14, 45)]),
        "hp": (-10, [(4, 12), (-14, 45)]),
    }
    assert [source.line.split()[:2] for source in explanation.sources] == [
        ["join", "Deal"],
        ["equip", "Deal"],
        ["join", "WM3"],
    ]
    standings = {rule.id: rule.standing for rule in explanation.rules}
    assert (
        standings["dying-sun.extra-damage"] == "source"
        and standings["dying-sun.death"] == "derived"
    )


def test_a_declaration_leads_on_to_its_rolls_and_an_outcome_with_no_number_has_its_rule():
    explanation = explain(play_fixture("blood-on-the-sand").engine, "24")
    assert [step.seq for step in explanation.steps] == [24, 30]
    broken = explanation.steps[1].reasons[-1]
    assert (broken.text, broken.causes[0].rule) == (
        "Wild Man 6 breaks the spear.",
        "dying-sun.fumble",
    )


def test_a_term_goes_back_to_a_ruling_and_through_a_copy_to_its_model():
    table = play(f"""{DUEL}
        join Cy side=right hp=5 parry=1
        join Di like=Cy
        set Ana attack=2 ruling="Blessed"
        attack Ana Di roll=3
    """)
    sources = explain(table.engine, "9").sources
    assert [source.seq for source in sources] == [4, 6, 7, 8]
    assert "Blessed" in sources[-1].line


def test_a_field_lists_each_change_on_the_live_line():
    table = play(
        f'{DUEL}attack Ana Bo roll=11\nattack Ana Bo roll=11\nundo\nset Bo hp=9 ruling="Fell"'
    )
    steps = explain(table.engine, "bo.HP").steps
    assert [(s.seq, s.before, s.after) for s in steps] == [(3, None, 20), (6, 20, 18), (9, 18, 9)]
    assert [s.after for s in explain(table.engine, "Bo.hp", "Ana").steps] == ["unhurt", "wounded"]


def test_an_undone_entry_is_explained_on_its_own_line():
    table = play(f"{DUEL}attack Ana Bo\nroll Ana 11\nundo 2\ndodge Ana")
    assert [(s.seq, s.live) for s in explain(table.engine, "6").steps] == [(6, False), (7, False)]


def test_a_viewer_is_shown_their_own_terms_and_none_of_an_opponents():
    def seen(defense, hp):
        table = play(f"""
            fight "T" rules=dying-sun dice=table seed=same
            join Ana side=left hp=20 attack=3
            join Bo side=right hp={hp} defense={defense}
            attack Ana Bo roll=4
        """)
        return explain(table.engine, "4", "Ana")

    assert msgspec.to_builtins(seen(1, 50)) == msgspec.to_builtins(seen(2, 60))
    assert terms(seen(1, 50)) == {"total": (None, [(4, 4), (3, 2)])}


def test_a_player_is_given_each_total_that_they_know_or_can_work_out():
    table = play(f"{DUEL}attack Ana Bo with=axe roll=11 mod=2")
    assert terms(explain(table.engine, "6", "Bo")) == {
        "total": (None, [(11, 6)]),
        "degree": (3, [(3, 6)]),
        "multiplier": (2, [(2, 4)]),
        "damage": (6, [(6, 6)]),
        "hp": (14, [(20, 3), (-6, 6)]),
    }
    sums = [
        each for reason in explain(table.engine, "6", "Bo").steps[0].reasons for each in reason.sums
    ]
    assert sums[0].hidden == "It depends on Ana's bonuses, which you may not see."


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("attack Ana Bo\ndodge Bo", "Ana and Bo are no longer engaged: Bo is dodging."),
        ("attack Ana Bo mod=20\nroll Ana 5", "Ana and Bo are no longer engaged: Bo is down."),
        (
            'attack Ana Bo roll=5\nset Ana status=dead ruling="Poison"',
            "Ana and Bo are no longer engaged: Ana is dead.",
        ),
        (
            "attack Ana Bo roll=5\nnext round",
            "Round 2, Melee. Every engagement of round 1 ends with it.",
        ),
    ],
)
@pytest.mark.parametrize("viewer", [None, "Bo"])
def test_why_says_how_an_engagement_ended(lines, reason, viewer):
    table = play(DUEL + lines)
    last = explain(table.engine, "Ana.engaged", viewer).steps[-1].reasons[-1]
    assert (last.text, [cause.rule for cause in last.causes]) == (reason, ["dying-sun.engagement"])
    assert "ngage" not in str([line["text"] for line in table.log()])
