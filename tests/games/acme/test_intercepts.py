from games.acme.arena import FOUR, PAIR, TRIO, advance, battle, brawl, win

from support import proves


@proves("nothing-to-intercept")
def test_an_intercept_needs_an_opponent_s_move_that_it_has_not_answered():
    brawl(FOUR).play("""
        reject nothing-to-intercept intercept Ann Bob ruling="Please"
        close Cat Dan
        reject nothing-to-intercept intercept Ann Cat
        reposition Bob
        reject nothing-to-intercept intercept Ann Bob,Dan
        reject nothing-to-intercept intercept Ann Bob,Bob
        intercept Ann Bob
        reject nothing-to-intercept intercept Ann Bob
        intercept Cat Bob
    """)


@proves("intercept")
def test_a_successful_intercept_stops_the_move_whose_costs_stay_spent():
    table = battle(
        "join Ann side=red wits=3 athletics=1 awareness=4",
        "join Bob side=blue wits=1 athletics=2 awareness=5",
        "range Bob Ann horizon",
    ).play("close Ann Bob using=dexterity\nintercept Bob Ann")
    advance(table).play("expect Bob.asked=3d10 Ann.asked=7d10")
    win(table, "Bob", by=2).play("""
        expect last.result=intercepted last.margin=-2 waiting=none Ann.range.Bob=horizon
        expect Ann.moving=none Ann.dv-penalty=2 Ann.next-tick=3
    """)


def test_a_tied_intercept_fails_and_leaves_last_alone():
    table = advance(battle(PAIR).play("close Ann Bob\nintercept Bob Ann"))
    win(table, "nobody").play("expect last.result=none Ann.moving=close waiting=Ann,Bob")
    win(table, "Ann").play("expect last.result=success")


def test_one_intercept_is_rolled_against_each_mover():
    table = battle(TRIO, Bob=2).play("""
        close Ann Bob
        close Cat Bob
        intercept Bob Cat,Ann
        expect Bob.next-tick=5 Bob.dv-penalty=1
        next
        expect waiting=Bob,Ann
    """)
    win(table, "Bob").play("expect last.result=intercepted waiting=Bob,Cat Cat.moving=close")
    win(win(table, "Cat"), "Cat").play("expect Cat.range.Bob=melee Ann.range.Bob=close")


@proves("intercept-order")
def test_intercepts_land_in_the_order_declared_until_one_succeeds():
    table = battle(FOUR, "join Eve side=blue").play("""
        close Ann Bob
        intercept Eve Ann
        intercept Dan Ann
        intercept Bob Ann
    """)
    advance(table).play("expect waiting=Eve,Ann")
    win(table, "Ann").play("expect waiting=Dan,Ann")
    win(table, "Dan").play("expect waiting=none last.result=intercepted")


@proves("intercept-order")
def test_intercepts_of_a_moot_move_lapse():
    table = battle(PAIR).play('close Ann Bob\nintercept Bob Ann\nrange Bob Ann melee ruling="Fate"')
    advance(table).play("expect waiting=none last.result=moot")


def test_the_intercept_of_the_inactive_lapses():
    table = battle(FOUR).play("""
        close Ann Bob
        intercept Dan Ann
        set Dan status=incapacitated ruling="Down"
    """)
    advance(table).play("expect waiting=Ann,Bob")


@proves("off-tick")
def test_each_intercept_off_one_s_tick_costs_three_ticks_and_one_dv():
    table = battle(TRIO).play("""
        close Ann Bob
        close Cat Bob
        act Bob "Shouts" speed=3
        intercept Bob Ann
        expect Bob.next-tick=6 Bob.dv-penalty=2
        intercept Bob Cat
        expect Bob.next-tick=9 Bob.dv-penalty=3
        next
    """)
    advance(win(win(table, "Bob"), "Bob")).play("expect clock.tick=6 Bob.dv-penalty=3")
    advance(table).play("expect clock.tick=9 Bob.dv-penalty=0")


def test_an_intercept_keeps_aim_only_off_one_s_tick():
    table = brawl(PAIR).play("aim Ann Bob\nreposition Bob\nintercept Ann Bob\nnext")
    advance(win(table, "Ann")).play("attack Ann Bob\nexpect Ann.asked=5d10")
    table = advance(brawl(PAIR).play("aim Ann Bob")).play("reposition Bob\nintercept Ann Bob\nnext")
    win(table, "Ann").play("attack Ann Bob\nexpect Ann.asked=2d10")


def test_an_off_tick_intercept_does_not_lengthen_a_dexterity_penalty():
    table = advance(brawl(PAIR).play("withdraw Ann Bob using=dexterity"))
    win(table, "Bob").play("""
        guard Ann
        reposition Bob
        intercept Ann Bob
        expect Ann.dv-penalty=3 Ann.next-tick=9
        next
        expect clock.tick=6 Ann.dv-penalty=1
    """)


def test_an_off_tick_intercept_does_not_end_a_dexterity_penalty():
    table = brawl(PAIR).play("withdraw Ann Bob using=dexterity\nreposition Bob\nintercept Ann Bob")
    win(win(table.play("next"), "Bob"), "Ann")
    advance(table).play("expect clock.tick=6 Ann.dv-penalty=2")
