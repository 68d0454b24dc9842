"""A tap on a number opens its own action's `why`, and lights its own rows and no others."""

import pytest
from playwright.sync_api import expect

from support import play, play_fixture
from support.browser import PHONE, WIDE
from support.duels import DUEL


def lit_by(number):
    """Tap a number, and give what is then lit, which must be in sight."""
    page = number.page
    if page.get_by_role("dialog").is_visible():
        page.get_by_role("button", name="Close").tap()
    number.tap()
    asked = page.locator("#why .asked")
    expect(asked.first).to_be_in_viewport(ratio=0.9)
    return [" ".join(each.split()) for each in asked.all_inner_texts()]


def numbers_in(page, words):
    return page.locator(".mechanics .entries li", has_text=words).locator("data")


@pytest.fixture(params=[PHONE, WIDE], ids=["phone", "laptop"])
def touched(request, replay):
    return lambda table, at="": replay(table, at, viewport=request.param, has_touch=True)


def test_a_lumped_modifier_lights_all_that_make_it_up(touched):
    numbers = numbers_in(touched(play_fixture("blood-on-the-sand")), "3+1=4")
    die, lump, total = (lit_by(each) for each in numbers.all())
    assert [row.split()[0] for row in die] == ["3"]
    assert [row.split()[:2] for row in lump] == [["+2", "attack"], ["−1", "Defense"]]
    assert total == ["4 total"]


def test_a_face_on_a_table_lights_its_sentence_and_no_row(touched):
    permanence = numbers_in(touched(play_fixture("blood-on-the-sand")), "permanence 4").last
    assert lit_by(permanence) == ["Aban Dar rolls 4 for permanence: the wound is permanent."]
    expect(permanence.page.locator("#why-title")).to_have_text("Why #29?")


def test_a_roll_opens_its_own_action_and_not_the_one_before(touched):
    page = touched(play_fixture("rose-star-and-horse"))
    numbers = numbers_in(page, "Star's Close succeeds")
    expect(numbers).to_have_text(["1", "5", "2", "4"])
    assert lit_by(numbers.nth(2)) == ["2 successes"]
    expect(page.locator('#why [data-seq="18"] .asked')).to_have_count(1)
    expect(page.locator("#why .answer")).to_contain_text("Star's Close succeeds")
    expect(page.locator("#why")).not_to_contain_text("Rose's Close")

    # Her pool was gathered by the roll that ended Rose's Close.
    assert lit_by(numbers.nth(3)) == ["4 pool"]
    expect(page.locator('#why [data-seq="16"] .sentence')).to_contain_text(["Star has 4 dice"])
    expect(page.locator("#why")).not_to_contain_text("Rose's Close")


def test_the_caption_and_an_undone_line_have_their_own_links(touched):
    table = play(DUEL + 'set Ana name="🐺 4" attack=4 ruling=Test\nattack Ana Bo roll=4\nundo')
    page = touched(table, f"#{len(table.engine.replay.history) - 1}")
    for numbers in (page.locator("#now data"), page.locator(".entries .undone data")):
        expect(numbers).to_have_text(["4", "4", "8"])
        die, bonus = lit_by(numbers.nth(0)), lit_by(numbers.nth(1))
        assert [row.split()[0] for row in die + bonus] == ["4", "+4"]


def test_a_number_in_a_summary_lights_its_latest_change(touched):
    page = touched(play_fixture("blood-on-the-sand"))
    number = page.locator(".summary li", has_text="Keendo is on").first.locator("data").first
    assert lit_by(number) == ["hp: 4/4 → 1/4"]
