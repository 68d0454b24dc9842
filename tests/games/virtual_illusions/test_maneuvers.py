import pytest
from games.virtual_illusions.arena import YARD, attack, terms

from support import FIXTURES, play, proves


@pytest.mark.parametrize("picks", [("Ana smash", "Cur probe"), ("Cur probe", "Ana smash")])
def test_two_final_picks_in_either_order_and_only_then_the_roll(picks):
    first, second = picks
    table = play(f"""{YARD}
        reject core.not-asked attack Ana Cur total=9
        attack Ana Cur
        expect waiting=Ana,Cur Ana.asked=pick Cur.options=probe,feint,smash
        pick {first}
        reject core.not-asked pick {first}
        reject core.not-asked roll Ana total=9
        pick {second}
        expect waiting=Ana Ana.asked=1d6-1d6 last.winner=none
    """)
    assert table.events("pick-revealed") == []
    assert "Ana of the Watch's Smash beats Cur's Probe." in table.do("roll Ana total=9")
    assert [each["value"] for each in table.events("pick-revealed")] == ["smash", "probe"]


@proves("maneuver", "advantage")
@pytest.mark.parametrize(
    ("winning", "losing", "earned"),
    [("probe", "feint", "defense=1"), ("feint", "smash", "hit=1"), ("smash", "probe", "outcome=2")],
)
def test_the_winner_has_2_now_and_advantage_afterwards_hit_or_miss(winning, losing, earned):
    play(f"""{YARD}
        {attack("Ana Cur", 1, f"{winning} {losing}")}
        expect last.winner=Ana last.total=3 last.difficulty=10 Ana.advantage.{earned}
        {attack("Bo Dog", 9, f"{losing} {winning}")}
        expect last.winner=Dog last.total=9 last.difficulty=8 Dog.advantage.{earned}
        expect last.damage=1
    """)


def test_advantage_adds_up_is_not_spent_and_counts_against_anyone():
    play(f"""{YARD}
        {attack("Ana Cur", 0, "feint smash")}
        {attack("Dog Ana", 0, "smash feint")}
        {attack("Cur Ana", 0, "probe smash")}
        next
        {attack("Ana Dog", 5, "smash probe")}
        expect last.total=9 last.outcome=5 Ana.advantage.hit=2 Ana.advantage.outcome=4
    """)


@proves("advantage-lost")
@pytest.mark.parametrize(("picks", "total"), [("probe probe", 8), ("feint probe", 10)])
def test_a_tie_or_a_loss_takes_all_advantage_after_it_has_counted(picks, total):
    play(f"""{YARD}
        set Ana advantage.hit=1 advantage.outcome=2 advantage.defense=3 ruling="Earlier"
        {attack("Ana Dog", total - 3, picks)}
        expect last.outcome=2 last.damage=2
        expect Ana.advantage.hit=0 Ana.advantage.outcome=0 Ana.advantage.defense=0
    """)


def test_a_tie_takes_the_advantage_of_both():
    play(f"""{YARD}
        set Ana advantage.hit=1 ruling="Earlier"
        set Dog advantage.defense=2 ruling="Earlier"
        {attack("Ana Dog", 7)}
        expect last.total=8 last.difficulty=8 Ana.advantage.hit=0 Dog.advantage.defense=0
    """)


def test_outcome_advantage_never_turns_a_miss_into_a_hit():
    play(f"""{YARD}
        set Ana advantage.outcome=4 ruling="Earlier"
        {attack("Ana Cur", 9)}
        expect last.result=miss last.outcome=-1 last.damage=0
    """)


def test_blocks_and_tries_neither_use_nor_lose_advantage():
    play(f"""{YARD}
        set Ana advantage.hit=1 advantage.outcome=2 ruling="Earlier"
        block Ana door total=5
        expect last.total=5 last.outcome=5
        next
        try Ana wall difficulty=3 total=5
        expect last.total=5 last.outcome=2 Ana.advantage.hit=1 Ana.advantage.outcome=2
    """)


def test_extra_damage_leads_to_the_entry_where_the_smash_won():
    table = play((FIXTURES / "sashira-and-teldra.fight").read_text())
    (won,) = (line["seq"] for line in table.log() if line["label"] == "first-attack")
    counter = table.events("attack-resolved")[1]
    assert terms(counter["damage"])[-1] == terms(counter["outcome"])[-1] == (2, "Advantage", won)
