import random
import re
from itertools import pairwise

import pytest
from games.virtual_illusions.arena import YARD, attack

from sandlog.commands.games.virtual_illusions.rules import RULES
from sandlog.projections.games.virtual_illusions.state import Check
from support import FIXTURES, play
from support.players import random_fight


def skirmish(n):
    """Give a fight in which `n` changes every number of the thieves, and no result."""
    return play(f"""
        fight "Skirmish" rules=virtual-illusions dice=table seed=s
        join Ana side=watch dodge=8
        join Cur side=thieves dodge={10 + n} health={30 + n}
        join Dog like=Cur
        skill Cur close-combat={n}
        equip Cur knife damage={n}
        set Cur advantage.defense={n} ruling="Cover"
        block Dog door guard=Cur total={16 + n}
        extend Dog {1 + n}
        {attack("Ana Cur", 25, "feint probe")}
        attack Cur Ana with=knife
        pick Cur probe
        pick Ana feint
        roll Cur 1,{4 + n}
        next
        try Ana door against=Cur
        roll Cur total={20 + n}
        roll Ana total=3
        try Cur wall difficulty={n} total={9 + 2 * n}
        next
        {attack("Ana Cur", 25)}
    """)


def test_a_player_sees_nothing_of_an_opponents_numbers():
    one, other = skirmish(1), skirmish(2)
    assert one.state() != other.state()
    assert one.state("Ana") == other.state("Ana")
    assert one.log("Ana") == other.log("Ana")
    assert one.state("Ana")["last"]["total"] == 25


def test_an_opponents_damage_is_a_word():
    table = play(f"{YARD}{attack('Ana Cur', 11)}")
    cards = table.state("Ana")["combatants"]
    assert [card["damage"] for card in cards.values()] == [0, 0, "wounded", "unhurt"]
    table.play(attack("Bo Cur", 30))
    assert table.state("Ana")["combatants"]["Cur"]["damage"] == "down"


@pytest.mark.parametrize("viewer", [None, "Ana", "Dog"])
def test_nothing_depends_on_an_unrevealed_pick(viewer):
    def seen(pick):
        table = play(f"{YARD}\nattack Ana Cur\npick Cur {pick}\npick Ana probe")
        told = [(line["line"], line["text"]) for line in table.log(viewer)]
        return table.state(viewer), told, table.narration()

    assert seen("feint") == seen("smash")


def test_the_table_is_told_the_arithmetic_and_both_difficulties():
    table = play(f"""{YARD}
        skill Cur close-combat=9
        equip Cur knife damage=1
        block Ana knives guard=Bo total=9
        attack Cur Bo with=knife
        pick Cur smash
        pick Bo probe
    """)
    assert table.do("roll Cur 2,3") == (
        "Cur's Smash beats Bo's Probe. Cur totals 10 (close combat 9, dice −1, Smash +2) against "
        "Ana of the Watch's block of 9, in place of 5 (Dodge): a hit, for 2 damage "
        "(margin 1, knife +1). Cur gains Advantage: +2 outcome."
    )


def test_the_state_table_fits_80_columns_and_lists_what_is_in_play(sandlog):
    sandlog.script(f"""{YARD}
        initiative Ana,Bo,Dog
        equip Cur knife
        set Cur advantage.hit=1 advantage.outcome=2 denied=knife ruling="Earlier"
        {attack("Ana Dog aspect=grabbed", 9)}
        block Bo knives guard=Ana total=9
        extend Bo 1
    """)
    lines = sandlog("state").splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[-4:] == [
        "Bo blocks knives at 8, guarding Ana, until exchange 2 ends.",
        "Ana can tag grabbed on Dog.",
        "Cur is denied knife (1 action to recover).",
        "To act: Dog; at any time, Cur.",
    ]


def test_the_story_has_full_names_maneuvers_tools_and_no_numbers():
    duel = play((FIXTURES / "sashira-and-teldra.fight").read_text()).narration()
    assert not re.search(r"(?<!Lady )Teldra|\d", duel)
    assert re.search("prob|feint|smash", duel)
    chase = play((FIXTURES / "laran-and-norval.fight").read_text()).narration()
    assert all(word in chase for word in ("tangler", "the wings", "grabbed"))


@pytest.mark.parametrize("seed", range(5))
def test_any_story_is_varied_and_has_no_gendered_pronoun(seed):
    table = random_fight("virtual-illusions", random.Random(seed), steps=120)
    story = table.report(only="narration")
    assert not re.search(r"\b(he|she|him|his|hers?)\b", story, re.IGNORECASE)
    patterns = re.sub(r"Ana|Bo|Cur|Dog|Extra\d+", "_", story).split(". ")
    assert all(first != second for first, second in pairwise(patterns))


def test_effects_blocks_and_moves_are_told_in_plain_sentences():
    report = play(f"""{YARD}
        {attack("Bo Cur aspect=dazed", 10, "smash probe")}
        block Dog knives guard=Dog total=9
        extend Dog 1
        next
        {attack("Bo Cur aspect=dazed", 11)}
        block Dog knives total=4
        next
        shake Cur dazed
        move Dog to=roof
        move Dog to=back-alley
    """).report()
    for sentence in (
        "Bo attacks Cur (close combat, to place “dazed”): Smash beats Probe; ",
        "Dog blocks the knives (close combat), in self-defense.",
        "Dog's earlier block on the knives is replaced.",
        "Bo can tag “dazed” on Cur twice.",
        "Cur shakes off the aspect “dazed”.",
        "Dog moves to the roof.",
        "Dog moves from the roof to the back alley.",
    ):
        assert sentence in report


@pytest.mark.parametrize("seed", range(4))
def test_every_term_of_an_outcome_or_of_damage_has_an_owner(seed):
    table = random_fight("virtual-illusions", random.Random(seed), steps=200, house=seed % 2)
    history = table.engine.replay.history
    terms = [
        term
        for seq in history.line[1:]
        for event in history[seq].events
        if isinstance(event, Check)
        for tally in filter(None, [event.outcome, getattr(event, "damage", None)])
        for term in tally.terms
    ]
    assert terms
    assert [term for term in terms if not RULES.owner_of(term)] == []
