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


def test_every_quick_tap_on_a_counter_counts_and_it_stops_at_its_ends(well, laptop, phone):
    referee, ila = laptop(well.referee), phone(well["Ila"])
    arrows = ila.page.get_by_role("group", name="Arrows")
    ila.button("Less", arrows).evaluate("(less) => [1, 2, 3].forEach(() => less.click())")
    expect(arrows).to_contain_text("Arrows 9")
    expect(ila.button("More", arrows)).to_have_count(0)

    referee.token("Ila")
    more = referee.button("More", referee.page.get_by_role("group", name="Mana"))
    more.click(click_count=2)
    expect(ila("#people")).to_contain_text("mana 6/6")
    expect(more).to_be_disabled()


def test_quick_taps_on_several_bearers_all_count_and_a_double_tap_once(well, laptop):
    referee = laptop(well.referee)
    referee.tap("Poison")
    referee(".aim").evaluate("""(card) => ["Ila", "Ila", "Bo", "Guard2"].forEach((who) =>
        [...card.querySelectorAll("button")].find((each) => each.textContent === who).click())""")
    expect(chips(referee, "Guard2")).to_have_count(1)
    assert played(well, 4)[0].startswith("track")
    assert played(well, 3) == [f"effect {who} poison" for who in ("Ila", "Bo", "Guard2")]


def test_a_remedy_keeps_the_weapon_and_the_modifier_of_a_refused_attack(well):
    well.referee.do("equip Ila axe size=large")
    well.referee.do("equip Ila knife size=tiny")
    well.referee.do("join Far side=watch hp=3 at=20")
    refused = well["Ila"].send("api/do", {"line": "attack Ila Far with=knife mod=uphill:+3"})
    assert [each["lines"] for each in refused.json["remedies"]] == [
        ["attack Ila Far with=knife mod=uphill:+3 charge"]
    ]


def test_a_modifier_with_no_amount_is_refused_for_that(well, phone):
    ila = phone(well["Ila"])
    ila.token("Guard1")
    ila.tap("Modifier…")
    ila.modify("", "uphill")
    ila.tap("Attack Guard1 bare-handed")
    expect(ila(".aim .refused")).to_contain_text("“Modifier” names uphill, which has no amount")


def test_neither_being_done_nor_a_move_gives_an_unseen_foe_away(serve):
    server = serve(
        "fight F rules=virtual-illusions\njoin Ana side=a dodge=1\njoin Orc side=b dodge=1\n"
        "join Lurker side=b dodge=1 area=cellar unseen"
    )
    ana = server["Ana"]
    server.referee.ok("open", {"odds": True})
    assert ana.ok("done", {}) == {"due": ["Orc"], "done": ["Ana"]}
    for area in ("cell", "Lurk"):
        assert ana.send("api/odds", {"line": f"move Ana to={area}"}).status == 400
        ana.ok("try", {"line": f"move Ana to={area}"})
    ana.do("move Ana to=Lurker")
    assert server.referee.scene()["state"]["combatants"]["Ana"]["area"] == "Lurker"
    assert "cellar" not in "".join(ana.heard)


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
