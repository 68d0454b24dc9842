import pytest
from games.virtual_illusions.arena import YARD, attack, terms

from support import play, proves


@proves("block")
def test_a_blocks_total_is_its_strength_and_under_1_is_no_block():
    play(f"""{YARD}
        block Ana door total=1
        expect last.result=success Ana.blocks.door=1
        block Bo door total=0
        expect last.result=failure last.outcome=0 Bo.blocks.door=none
        block Cur door total=-2
        expect last.outcome=-2
        reject cannot-extend extend Cur 1
    """)


@proves("block-too-broad")
@pytest.mark.parametrize("name", ["all", "any", "Anything", "everything"])
def test_a_block_is_narrow(name):
    play(f"{YARD}\nreject block-too-broad block Ana {name}")


@proves("try")
def test_a_try_with_nothing_against_it_is_not_rolled():
    play(f"""{YARD}
        block Ana door total=9
        try Cur window skill=athletics
        expect waiting=none last.result=success last.total=none last.skill=none
    """)


@proves("blocked")
def test_an_action_with_no_check_now_needs_the_blocks_resisting_skill():
    play(f"""{YARD}
        skill Cur calm=7 athletics=1 rods=3
        block Ana door skill=persuade resist=calm total=9
        try Cur door skill=athletics roll=4,2
        expect last.skill=calm last.total=9 last.difficulty=9 last.result=success
        expect Ana.blocks.door=9
        next
        block Bo gate skill=rods total=4
        try Cur gate roll=1,1
        expect last.skill=rods last.total=3 last.result=failure
    """)


def test_a_set_difficulty_rises_to_the_strength_and_never_falls():
    play(f"""{YARD}
        skill Dog close-combat=9
        block Ana wall total=9
        try Cur wall skill=athletics difficulty=5 total=9
        expect last.difficulty=9 last.skill=athletics
        try Dog wall difficulty=12 roll=6,1
        expect last.difficulty=12 last.total=5
    """)


@pytest.mark.parametrize(("faces", "difficulty"), [("1,1", 9), ("6,1", 11)])
def test_in_an_opposed_try_both_roll_one_skill_and_the_higher_counts(faces, difficulty):
    play(f"""{YARD}
        skill Bo athletics=6
        block Ana wall total=9
        try Cur wall skill=athletics against=Bo
        expect waiting=Cur,Bo
        roll Cur total=11
        roll Bo {faces}
        expect last.difficulty={difficulty} last.result=success
    """)


def test_the_strongest_block_counts_and_of_equals_the_oldest():
    play(f"""{YARD}
        block Dog door resist=wits total=3
        block Bo door resist=calm total=7
        block Ana door resist=brawn total=7
        try Cur door total=7
        expect last.difficulty=7 last.skill=calm
    """)


def test_a_block_does_not_hinder_its_maker():
    play(f"""{YARD}
        block Ana door guard=Bo total=12
        extend Ana 2
        next
        try Ana door
        expect last.total=none
        next
        {attack("Ana Bo", 5)}
        expect last.difficulty=5
    """)


@proves("guard")
def test_a_guard_is_a_floor_compared_after_the_defenders_bonuses():
    table = play(f"""{YARD}
        block Ana knives guard=Bo total=6
        {attack("Cur Bo", 5)}
        expect last.difficulty=6 last.result=miss
        {attack("Dog Bo", 7, "feint probe")}
        expect last.difficulty=7 last.result=hit Ana.blocks.knives=6
    """)
    blocked, dodged = table.events("attack-resolved")
    assert (blocked["counted"], dodged["counted"]) == ("block", "defense")
    assert terms(blocked["defense"]) == [(5, "Dodge", 3)]
    assert terms(blocked["block"]) == terms(dodged["block"]) == [(6, "Ana's block", 6)]


def test_anyone_may_be_guarded_and_a_guard_also_meets_a_try():
    play(f"""{YARD}
        block Ana knives guard=Ana total=11
        block Bo arrest guard=Dog total=12
        {attack("Cur Ana", 5)}
        expect last.difficulty=11
        try Dog knives total=1
        expect last.difficulty=11
        next
        {attack("Ana Dog", 5)}
        expect last.difficulty=12
    """)


@proves("block-lapses")
@pytest.mark.parametrize("action", ["pass Ana", "attack Ana Cur", "try Ana wall", "block Ana gate"])
def test_a_block_lasts_until_its_maker_declares_another_action(action):
    play(f"""{YARD}
        block Ana door total=5
        next
        next
        expect Ana.blocks.door=5
        {action}
        expect Ana.blocks.door=none
    """)


@proves("extension")
@pytest.mark.parametrize("order", ["Ana,Cur", "Cur,Ana"])
def test_an_extended_block_expires_alike_for_the_first_and_the_last_to_act(order):
    def exchange(deed):
        return "\n".join(deed if who == "Ana" else "pass Cur" for who in order.split(","))

    first = exchange("block Ana door total=9\nextend Ana 2")
    play(f"""{YARD}
        initiative {order}
        {first}
        next
        {exchange("pass Ana")}
        next
        {exchange("pass Ana")}
        expect clock.exchange=3 Ana.blocks.door=7
        next
        expect Ana.blocks.door=none
    """)


def test_undo_and_redo_across_next_change_nothing():
    table = play(f"{YARD}\nblock Ana door total=9\nextend Ana 1\nnext")
    held = table.state()
    expired = table.play("next\nexpect Ana.blocks.door=none").state()
    for _ in range(3):
        assert table.play("undo").state() == held
        assert table.play("redo").state() == expired


@proves("cannot-extend")
def test_a_block_is_extended_once_at_once_and_within_its_means():
    play(f"""{YARD}
        reject cannot-extend extend Ana 1
        block Ana door total=4
        reject cannot-extend extend Bo 1
        reject cannot-extend extend Ana 0
        reject cannot-extend extend Ana -1
        reject cannot-extend extend Ana 4 ruling="All of it"
        move Dog to=roof
        extend Ana 3
        expect Ana.blocks.door=1
        block Bo door total=9
        extend Bo 1
        reject cannot-extend extend Bo 1
        block Cur door total=9
        pass Dog
        reject cannot-extend extend Cur 1
        next
        block Cur door total=9
        next
        reject cannot-extend extend Cur 1
        block Cur door total=9
        move Cur to=roof
        reject cannot-extend extend Cur 1
    """)


@proves("block-replaced")
def test_an_extended_block_is_replaced_only_by_a_new_one_of_its_name():
    play(f"""{YARD}
        block Ana door total=9
        extend Ana 5
        next
        block Ana door total=0
        next
        block Ana gate total=3
        expect Ana.blocks.door=4 Ana.blocks.gate=3
        next
        block Ana door
        expect Ana.blocks.door=4 Ana.blocks.gate=none
        roll Ana total=2
        expect Ana.blocks.door=2
        next
        pass Ana
        expect Ana.blocks.door=none
    """)


@proves("block-left")
@pytest.mark.parametrize(
    "line", ["move Ana to=roof", "move Bo to=roof", 'set Bo area=roof ruling="Thrown"']
)
def test_only_a_close_combat_block_ends_with_a_change_of_area(line):
    play(f"""{YARD}
        block Ana knives guard=Bo total=9
        extend Ana 4
        next
        block Ana darts guard=Bo skill=rods total=9
        move Ana to=HERE
        move Cur to=roof
        expect Ana.blocks.knives=5
        {line}
        expect Ana.blocks.knives=none Ana.blocks.darts=9
    """)
