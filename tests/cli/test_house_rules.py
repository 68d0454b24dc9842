"""House rules at the command line."""

from support.duels import DUEL


def test_new_opens_with_them_or_not_at_all(sandlog):
    new = ("new", "Ours", "--rules", "dying-sun", "--house")
    assert "--house: In to-hit=" in sandlog.fails(2, *new, "to-hit=900")
    assert not sandlog.db.exists()
    sandlog(*new, "to-hit=9 critical=total-15", "--house", "off=reach")
    sandlog(*new, "from=1")
    sandlog("do", "expect house.to-hit=9 house.critical=total-15 house.off=reach head=2")


def test_a_new_fight_plays_by_the_published_rules(sandlog):
    assert "preset" not in sandlog("new", "Ours", "--rules", "acme")
    sandlog("do", "expect house.latecomer=rolled house.aim=by-tick house.least-damage=essence")


def test_rules_shows_the_defaults_and_then_what_is_in_force(sandlog):
    assert "to-hit=11 (source)" in sandlog("rules", "dying-sun")
    assert not sandlog.db.exists()
    sandlog.script(f"{DUEL}house to-hit=9 off=reach")
    shown = sandlog("rules", "dying-sun")
    assert "to-hit=9 (house, set in #6; the default is 11)" in shown
    assert "dying-sun.reach (house, off since #6)" in shown
    assert "9 or more" in sandlog("rules", "to-hit")
    assert "dying-sun: house bleed=0 (house)" in sandlog("rules", "Bleed")
    assert "at their defaults" in sandlog("rules", "acme")
    sandlog.db.write_text("not a database")
    assert "to-hit=11 (source)" in sandlog("rules", "dying-sun")


def test_the_prompt_supposes_and_lists_them(sandlog):
    sandlog.script(DUEL)
    shown = sandlog("play", stdin='ho to=9\nhelp house\nodds --house "to-hit=5 reach=9" at A B\n')
    assert "to-hit=9 (house, set in #6" in shown
    assert "Supposing the house rules to-hit=5 reach=9" in shown


def test_fudge_dice_are_typed_as_they_look(sandlog):
    ways = ["try Ana climb difficulty=1 roll=+,+,0,-", "try Ana climb difficulty=1 ++0-"]
    ways += [f"try Ana climb difficulty=1\n{faces}" for faces in ("+ + 0 −", "+000", "-,+,+,0")]
    sandlog.script("fight T rules=virtual-illusions dice=table check=4dF\njoin Ana side=a dodge=1")
    shown = sandlog("play", stdin="".join(f"{way}\nexpect last.total=1\nnext\n" for way in ways))
    assert shown.count("That holds.") == len(ways)
    assert "uncertain: Ana gave a total of 5, and no faces" in sandlog(
        "audit",
        "-",
        "--house",
        "unlisted-av=1",
        stdin=sandlog("export", "--format", "fight") + "try Ana climb difficulty=1 total=5\n",
    )
