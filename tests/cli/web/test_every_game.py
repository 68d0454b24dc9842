"""What holds of every game's picture and page."""

import random
import re
from importlib.resources import files
from itertools import cycle, product

import msgspec
import pytest
from playwright.sync_api import expect

from sandlog.cli.web.assets import joined, linked
from sandlog.cli.web.page import replay_page
from sandlog.commands.analysis.explain import explain
from sandlog.commands.rules.game import find_game
from support import FIXTURES, play, play_fixture
from support.browser import PHONE, WIDE
from support.counts import cases, times
from support.players import GAMES, answer, open_fight, player_of, random_fight, step

every_game = pytest.mark.parametrize("game", GAMES)
WEB = files("sandlog.cli.web")

WALK = """() => {
  const faults = [];
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const [scrub, why] = ["scrub", "why"].map((id) => document.getElementById(id));
  press("Home");
  for (let step = 0; step <= scrub.max; step++, press("ArrowRight")) {
    press("w");
    const drawn = document.getElementById("stage").innerHTML + why.innerHTML;
    if (/NaN|undefined|Infinity|\\[object/.test(drawn)) faults.push(`nonsense at ${step}`);
    if (document.documentElement.scrollWidth > innerWidth) faults.push(`too wide at ${step}`);
    const told = document.querySelector(".told");
    if (told.scrollHeight > told.clientHeight + 1) faults.push(`caption cut at ${step}`);
    why.close();
  }
  return faults;
}"""


def walk(page, table):
    assert page.evaluate(WALK) == []
    expect(page.locator("#position")).to_have_text(f"#{table.engine.replay.history.head}")


EXAMPLES = sorted(path.stem for path in FIXTURES.glob("*.fight"))


@pytest.mark.parametrize("name", cases(["blood-on-the-sand"], EXAMPLES))
def test_every_frame_of_an_example_fits_a_phone(replay, name):
    table = play_fixture(name)
    walk(replay(table, viewport=PHONE), table)


@every_game
def test_every_frame_of_random_play_fits_a_phone_and_asks_for_nothing_but_the_page(replay, game):
    table = random_fight(game, random.Random(3), steps=times(40, 80))
    page, asked = replay(table, viewport=PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    walk(page, table)
    assert [url.partition("#")[0] for url in asked] == [page.url.partition("#")[0]]


CLICK_EVERY_NUMBER = """() => {
  const why = document.getElementById("why");
  const targets = [...document.querySelectorAll("data, [data-topic], .token")];
  const faults = targets.filter((target) => {
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const nonsense = /NaN|undefined|\\[object/.test(why.innerHTML);
    const told = why.open && why.querySelector("section") && !nonsense;
    why.close();
    return !told;
  });
  return [targets.length, faults.map((target) => target.parentNode.textContent)];
}"""


def settle(table, rng):
    while owed := table.state()["waiting"]:
        table.do(answer(owed[0], rng))


@pytest.fixture(scope="module", params=GAMES)
def disputed(request):
    """A fight with a ruling, then a line that is undone and replaced; and those two entries."""
    rng = random.Random(6)
    table = random_fight(request.param, rng, steps=30)
    history = table.engine.replay.history
    if table.engine.replay.fight.ended:
        table.do("undo")
    settle(table, rng)
    table.do(
        'join Late side=late like={} ruling="Heard the noise"'.format(*table.state()["combatants"])
    )
    ruling = history.head
    step(table, rng)
    undone = history.head
    table.do("undo")
    step(table, rng)
    return table, ruling, undone


def test_every_number_gives_a_why(replay, disputed):
    table, ruling, _ = disputed
    clicked, faults = replay(table, f"#{ruling}").evaluate(CLICK_EVERY_NUMBER)
    assert clicked > 50 and faults == []


def test_health_is_traced_through_the_entries_that_why_names(replay, disputed):
    table, _, _ = disputed
    page = replay(table, f"#{table.engine.replay.history.head}")
    for each in table.engine.view().picture().tokens:
        page.locator(f'.roster [data-who="{each.who}"] .health').click()
        changes = explain(table.engine, f"{each.who}.{each.health.field}").steps
        shown = page.locator("#reasons section > .command .seq").all_inner_texts()
        assert {f"#{change.seq}" for change in changes} <= set(shown)
        expect(page.locator(".change").last).to_contain_text(f"→ {each.health.text}")
        page.keyboard.press("Escape")


def test_a_link_opens_at_a_marked_ruling_and_keys_pass_over_what_was_undone(replay, disputed):
    table, ruling, undone = disputed
    page = replay(table, f"#{ruling}")
    expect(page.locator("#now .ruling")).to_be_visible()
    expect(page.locator(".mechanics .ruled[aria-current]")).to_be_in_viewport()
    line = page.locator(f'.entries .undone[data-seq="{undone}"]')
    expect(line).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_text(f"#{table.engine.replay.history.head}")
    page.keyboard.press("u")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#position")).to_have_text(f"#{undone}")
    expect(line).to_be_visible()


@every_game
def test_a_long_caption_is_shown_whole(replay, game):
    table = open_fight(game, random.Random(1))
    table.do(f'note "{"The wind rises. " * 40}Then it drops."')
    for viewport in (PHONE, WIDE):
        page = replay(table, f"#{table.engine.replay.history.head}", viewport=viewport)
        expect(page.locator(".told")).to_contain_text("Then it drops.")
        line, field = (page.locator(each).bounding_box() for each in (".told code", "#field"))
        assert line["y"] + line["height"] <= field["y"]


def test_the_chart_has_a_line_for_each_side(replay, disputed):
    table, _, _ = disputed
    page = replay(table, f"#{table.engine.replay.history.head}")
    sides = dict.fromkeys(each["side"] for each in table.state()["combatants"].values())
    expect(page.locator("#chart .key")).to_have_text([re.compile(rf"^{s} \d+") for s in sides])
    expect(page.locator("#chart .series[d^=M]")).to_have_count(len(sides))


def with_text(game, text):
    """A fight with the text as its title, a name, a ruling and a note."""
    table = play(
        "\n".join([f'fight "{text}" rules={game} seed=s', *player_of(game).setup(random.Random(1))])
    )
    first = next(iter(table.state()["combatants"]))
    table.do(f'join Odd side=constructor like={first} name="{text}"')
    rng = random.Random(1)
    while not table.narration():
        step(table, rng)
    settle(table, rng)
    table.do(f'join Late side=constructor like={first} ruling="{text}"')
    table.do(f'note "{text}"')
    return table


TEXTS = ["</script><b id=x>bold</b>", "<!--<script> &amp; {{ 7 }} (a+[1", "W" * 90]


@pytest.mark.parametrize(
    ("game", "text"), cases(list(zip(GAMES, cycle(TEXTS))), list(product(GAMES, TEXTS)))
)
def test_users_text_stays_text(replay, game, text):
    table = with_text(game, text)
    page = replay(table, f"#{table.engine.replay.history.head}", viewport=PHONE)
    page.keyboard.press("w")
    assert page.title() == text
    for place in ("h1", ".roster", "#now .note", ".narration >> nth=-1", "#rulings", "#reasons"):
        expect(page.locator(place)).to_contain_text(text)
    expect(page.locator("#x")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("game", cases(["dying-sun"], GAMES))
def test_a_right_to_left_name_leaves_the_numbers_after_it_in_order(replay, game):
    line = replay(with_text(game, "דן הגדול")).locator('#prologue li[data-owner="Odd"]')
    name, number = line.locator("bdi"), line.locator("data").first
    expect(name).to_have_text("דן הגדול")
    assert name.bounding_box()["x"] < number.bounding_box()["x"]


@pytest.mark.parametrize("game", cases(["acme"], GAMES))
def test_a_thousand_entries_take_less_than_two_megabytes(game):
    rng = random.Random(1)
    table = open_fight(game, rng)
    while len(table.engine.links) < 1000:
        if table.engine.replay.fight.ended:
            table.do("undo")
        step(table, rng)
    assert len(replay_page(table.engine)) < 2_000_000


@every_game
def test_the_page_holds_no_open_secret(game):
    table = random_fight(game, random.Random(2), steps=10)
    table.do('note "The butler did it" sealed')
    page = replay_page(table.engine).decode()
    assert table.engine.unrevealed()
    assert "butler" not in page
    assert not [secret for secret in table.engine.unrevealed() if secret.salt in page]


@every_game
def test_a_combatants_picture_holds_no_number_of_an_opponents(game):
    engine = random_fight(game, random.Random(4)).engine
    roster = engine.replay.fight.roster
    who = next(iter(roster))
    for seq in engine.replay.history.line[-40:]:
        view = engine.view(who, at=seq)
        tokens = view.picture().tokens
        own = [each.side for each in tokens if each.who == who]
        for each in tokens:
            assert (each.health.lost is not None) == ([each.side] == own)
            assert [each.side] == own or not re.search(r"\d", each.health.text)


@every_game
def test_the_parts_draw_a_combatants_view_under_a_strict_policy(visit, tmp_path, game):
    (tmp_path / "base.css").write_text(joined("sandlog.cli.web", ["base.css"]), "utf-8")
    (tmp_path / "parts.js").write_text(linked("web/static/field.js", "web/static/why.js"), "utf-8")
    (tmp_path / "page.html").write_text("""<!doctype html><meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'self'">
        <link rel="stylesheet" href="base.css"><script src="parts.js"></script>
        <div id="field"></div><div id="why"></div>""")
    engine = random_fight(game, random.Random(5)).engine
    roster, head = engine.replay.fight.roster, str(engine.replay.history.head)
    who = next(iter(roster))
    page = visit((tmp_path / "page.html").as_uri())
    page.evaluate(
        """([picture, explanation]) => {
          modules["web/static/field.js"].drawField(document.getElementById("field"), picture);
          modules["web/static/why.js"].drawWhy(document.getElementById("why"), explanation);
        }""",
        msgspec.json.decode(
            msgspec.json.encode([engine.view(who).picture(), explain(engine, head, who)])
        ),
    )
    expect(page.locator(".roster li")).to_have_count(len(roster))
    expect(page.locator(f'#why [data-seq="{head}"]')).to_be_visible()


@every_game
def test_the_scripts_and_templates_never_name_the_game(game):
    title = find_game(game).model.title
    for path in (*(WEB / "static").iterdir(), *(WEB / "templates").iterdir()):
        assert not re.search(rf"\b({game}|{title})\b", path.read_text(), re.IGNORECASE), path
