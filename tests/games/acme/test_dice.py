import pytest
from games.acme.arena import FOUR, PAIR, advance, brawl, scene

from support import proves


@proves("successes")
@pytest.mark.parametrize(
    ("faces", "count"), [("1,6", 0), ("7,6", 1), ("8,9", 2), ("10,1", 2), ("10,10", 4)]
)
def test_what_each_face_is_worth(faces, count):
    brawl(PAIR).play(f"attack Ann Bob roll={faces}\nexpect last.margin={count - 1}")


def test_the_table_types_every_face_or_the_count_but_no_sum():
    brawl(PAIR).play("""
        attack Ann Bob
        reject core.impossible-roll roll Ann 15
        reject core.impossible-roll roll Ann 7,7,7
        reject core.impossible-roll roll Ann successes=5
        roll Ann successes=4
        expect Ann.asked=3d10
        reject core.impossible-roll roll Ann successes=4
    """)


@proves("one-die")
def test_no_pool_falls_below_one_die():
    brawl(PAIR).play("attack Ann Bob mod=-9\nexpect Ann.asked=1d10")


@proves("opposed")
@pytest.mark.parametrize(("own", "result"), [(1, "failure"), (2, "failure"), (3, "success")])
def test_the_actor_must_beat_the_best_of_the_opposition(own, result):
    table = brawl(FOUR, "range Dan Bob melee").play("withdraw Ann Bob")
    advance(table).play(f"""
        roll Dan successes=2
        roll Ann successes={own}
        expect Ann.moving=withdraw last.result=none
        roll Bob successes=1
        expect Ann.moving=none last.result={result} last.margin={own - 2} last.damage=0
    """)


def test_a_botch_matters_only_in_join_battle():
    table = brawl(PAIR).play("withdraw Ann Bob")
    advance(table).play("roll Ann 7,2\nroll Bob 1,1\nexpect last.margin=1")


def test_a_roll_already_asked_for_stays_owed_with_its_dice():
    table = brawl(PAIR).play("withdraw Ann Bob")
    advance(table).play("""
        set Bob dexterity=5 status=incapacitated ruling="A seizure"
        expect Bob.asked=2d10 Bob.dv=0
        roll Bob successes=2
        roll Ann successes=1
        expect last.result=failure
    """)


@pytest.mark.parametrize(
    ("throw", "told"),
    [
        ("6d10 roll=1,2,7,8,10,10", "6 successes"),
        ("6d10 successes=1", "1 success"),
        ("2d10 roll=1,2", "botch"),
        ("2d6 roll=5,6", "11"),
    ],
)
def test_a_throw_of_a_pool_counts_its_successes(throw, told):
    assert told in scene(PAIR).do(f"throw Ann {throw}")
