import pytest
from games.sky_and_sea.gate import GATE

from support import play, proves

SPREAD = f"{GATE}\njoin Near like=Ana span=1\njoin Far like=Ana span=-5\n"


@proves("too-far")
def test_a_run_reaches_only_the_neighbouring_spans():
    play(f"""{GATE}
        reject too-far run Ana to=2
        run Ana to=-1
        reject too-far run Ana to=1
        run Ana to=5 ruling="A glider"
        expect Ana.span=5
    """)


@proves("no-such-terrain")
def test_any_number_may_occupy_a_threshold_and_a_plain_run_leaves_it():
    play(f"""{GATE}
        reject no-such-terrain run Ana to=0 threshold
        reject no-such-terrain run Ana to=-1 threshold
        run Ana to=1 threshold
        run Cur to=1 threshold
        expect Ana.threshold=yes Cur.threshold=yes
        run Ana to=1
        expect Ana.threshold=no Ana.span=1
    """)


@pytest.mark.parametrize(
    ("goal", "span"), [("to=Near", 1), ("toward=Far", -1), ("away=Near", -1), ("away=Far", 1)]
)
def test_a_run_is_steered_by_a_name(goal, span):
    play(f"{SPREAD}run Ana {goal}\nexpect Ana.span={span}")


def test_a_run_gets_no_further_by_a_name_and_finds_nobody_hidden():
    table = play(f"{SPREAD}reject too-far run Ana to=Far")
    table.play('set Near hidden-from=Ana ruling="Smoke"\nreject hidden run Ana toward=Near')
