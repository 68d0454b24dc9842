"""Effects, counters, named modifiers and unseen foes, by tapping."""

import pytest
from playwright.sync_api import expect

WELL = """
fight "Well" rules=dying-sun dice=table
join Ila,Bo side=party hp=12 at=0
join Guard1..3 side=watch npc hp=6 at=5
join Lurker side=watch npc hp=9 at=40 unseen
define poison hurt=1d4 lasts=3
define blessed attack=+2 uses=2
track Ila arrows=12 mana=4/6
"""


@pytest.fixture
def well(serve):
    return serve(WELL)


def played(server, count=1):
    return [each["line"] for each in server.referee.scene()["log"][-count:]]


def chips(screen, who):
    return screen(f'#field .token[data-who="{who}"] .chip')


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_an_effect_goes_on_one_or_many_in_two_taps(well, device, request):
    referee = request.getfixturevalue(device)(well.referee)
    referee.tap("Poison")
    referee.touch(referee.button("Ila", referee(".aim")))
    expect(chips(referee, "Ila")).to_have_text(["poison (3)"])
    referee.tap("All of watch")
    expect(chips(referee, "Guard3")).to_have_text(["poison (3)"])
    referee.touch(referee.button("Guard2", referee(".aim")))
    expect(chips(referee, "Guard2")).to_have_count(0)
    assert played(well, 3) == [
        "effect Ila poison",
        "effect Guard1,Guard2,Guard3,Lurker poison",
        "lift Guard2 poison",
    ]


def test_what_is_left_of_an_effect_is_shown_to_its_own_side_alone(well, phone):
    well.referee.do("effect Ila,Guard1 blessed")
    well.referee.do("effect Ila a-very-long-name-indeed lasts=0")
    ila = phone(well["Ila"])
    expect(chips(ila, "Ila").first).to_have_text("blessed (2×)")
    expect(chips(ila, "Ila").last).to_contain_text("…(last)")
    expect(chips(ila, "Guard1")).to_have_text(["blessed"])
    ila.tap("My sheet")
    expect(ila(".borne").first).to_have_text("Blessed attack +2, 2 uses left")
    expect(ila.button("Take off blessed")).to_have_count(0)
    assert "poison" not in str(well["Ila"].ok("moves/Ila")) + ila("body").inner_text().lower()


def test_a_sheet_puts_an_effect_on_and_takes_it_off(well, laptop):
    referee = laptop(well.referee)
    referee.token("Bo")
    referee.tap("Sheet and gear", "+ Poison")
    expect(referee(".borne")).to_contain_text("hurts 1d4 each turn, for this round and 3 more")
    referee.tap("Take off poison")
    expect(referee(".borne")).to_have_count(0)
    assert played(well, 2) == ["effect Bo poison", "lift Bo poison"]


def test_quick_taps_on_a_counter_are_one_entry_and_stop_at_its_ends(well, laptop, phone):
    referee, ila = laptop(well.referee), phone(well["Ila"])
    arrows = ila.page.get_by_role("group", name="Arrows")
    expect(ila.button("More", arrows)).to_be_disabled()
    ila.button("Less", arrows).evaluate("(less) => [1, 2, 3].forEach(() => less.click())")
    expect(referee("#people")).to_contain_text("arrows 9")
    expect(arrows).to_contain_text("Arrows 9")

    referee.token("Ila")
    more = referee.button("More", referee.page.get_by_role("group", name="Mana"))
    more.evaluate("(more) => [1, 2].forEach(() => more.click())")
    expect(ila("#people")).to_contain_text("mana 6/6")
    expect(more).to_be_disabled()
    assert played(well, 2) == ["spend Ila arrows 3", "gain Ila mana 2"]


def test_an_attacks_card_takes_named_modifiers_and_its_chances_follow(well, laptop):
    referee = laptop(well.referee)
    referee.token("Ila")
    referee.token("Guard1")
    expect(referee(".chances")).to_contain_text("5.6% hit")  # An 11, of 2d6.
    referee.tap("Modifier…")
    expect(referee(".amounts .chips button")).to_have_text(["blessed"])
    referee.tap("blessed")
    referee.modify("-1", "low ground")
    expect(referee(".chances")).to_contain_text("13.9% hit")  # A 10 or an 11.
    referee.tap("Attack Guard1 bare-handed")
    expect(referee(".owed")).to_have_count(1)
    assert played(well) == ["attack Ila Guard1 mod=blessed,low-ground:-1"]


def test_an_unseen_foe_is_dim_until_the_referee_shows_it(well, laptop, phone):
    referee, ila = laptop(well.referee), phone(well["Ila"])
    places = referee(".token[data-who=Lurker]"), referee("#people li[data-who=Lurker]")
    for place in places:
        expect(place).to_have_css("opacity", "0.55")
    referee.token("Guard1")
    expect(referee.button("Show to the players")).to_have_count(0)
    referee.token("Lurker")
    referee.tap("Show to the players")
    expect(ila(".token[data-who=Lurker]")).to_be_visible()
    for place in places:
        expect(place).to_have_css("opacity", "1")
