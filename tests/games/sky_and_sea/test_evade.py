import pytest
from games.sky_and_sea.gate import COMBAT

from support import play, proves


@proves("evade")
def test_each_attack_asks_the_evader_at_the_same_time():
    play(f"""{COMBAT}
        evade Ana
        next
        attack Cur Ana
        expect waiting=Cur,Ana Ana.asked=1d8
        roll Ana 7
        roll Cur 5
        expect last.total=-2 last.attack=miss
        set Ana restrained=yes ruling="A net"
        attack Dog Ana ranged roll=6
        roll Ana 1
        expect last.total=3 last.attack=hit Ana.evading=yes
    """)


def test_a_free_attack_is_evaded_too():
    play(f"""{COMBAT}
        evade Ana
        next
        outflank Cur Ana roll=6
        expect waiting=Cur,Ana
        roll Cur 6
        roll Ana 3
        expect last.total=4
    """)


@pytest.mark.parametrize(("who", "wait"), [("Ana", 0), ("Cur", 1), ("Bo", 2)])
def test_evading_lasts_until_the_evaders_band_next_begins(who, wait):
    play(COMBAT + "next\n" * wait).play(f"""
        evade {who}
        next
        next
        expect {who}.evading=yes
        next
        expect {who}.evading=no
    """)


def test_undo_and_redo_across_next_change_nothing():
    table = play(f"{COMBAT}evade Ana\nnext\nnext")
    before = table.state()
    after = table.play("next\nexpect Ana.evading=no").state()
    for _ in range(3):
        assert table.play("undo").state() == before
        assert table.play("redo").state() == after


@proves("evading")
def test_an_evader_cannot_counter():
    play(f"""{COMBAT}
        evade Ana
        next
        attack Cur Ana roll=1
        roll Ana 1
        reject evading counter Ana
        counter Ana roll=6 ruling="A Charm"
        expect Ana.evading=yes last.attack=hit
    """)


@proves("threshold")
def test_a_threshold_prevents_evading_and_being_outflanked():
    play(f"""{COMBAT}
        set Ana span=1 threshold=yes ruling="In the door"
        set Cur span=1 ruling="At the door"
        reject threshold evade Ana
        outflank Ana Cur roll=8
        roll Ana 6
        next
        reject threshold outflank Cur Ana
    """)


@proves("recover")
def test_recovering_restores_one_up_to_the_starting_value():
    play(f"""{COMBAT}
        set Ana awareness=1 guard=3 ruling="Worn"
        recover Ana awareness
        expect Ana.awareness=2 Ana.guard=3
        next
        recover Cur guard
        expect Cur.guard=3
        set Dog guard=6 ruling="A shield"
        recover Dog guard
        expect Dog.guard=6
        recover Ana guard ruling="Again"
        expect Ana.guard=4
    """)
