"""What holds of every game's picture and page."""

import random
import re
from importlib.resources import files

import msgspec
import pytest
from playwright.sync_api import expect

from sandlog.cli.web.page import replay_page
from sandlog.cli.why import explain
from sandlog.commands.registry import find_game
from support import FIXTURES, play_fixture
from support.browser import PHONE
from support.players import GAMES, open_fight, random_fight, step

every_game = pytest.mark.parametrize("game", GAMES)
WEB = files("sandlog.cli.web")

WALK = """() => {
  const faults = [];
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const [scrub, why] = ["scrub", "why"].map((id) => document.getElementById(id));
  press("Home");
  for (let step = 0; step <= scrub.max; step++, press("ArrowRight")) {
    press("w");
    const drawn = document.getElementById("stage").innerHTML + why.innerHTML;
    if (/NaN|undefined|Infinity|\\[object/.test(drawn)) faults.push(`nonsense at ${step}`);
    if (document.documentElement.scrollWidth > innerWidth) faults.push(`too wide at ${step}`);
    why.close();
  }
  return faults;
}"""


def walk(page, table):
    assert page.evaluate(WALK) == []
    expect(page.locator("#position")).to_have_text(f"#{table.engine.replay.history.head}")


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.fight")))
def test_every_frame_of_an_example_fits_a_phone(replay, name):
    table = play_fixture(name)
    walk(replay(table, viewport=PHONE), table)


@every_game
def test_every_frame_of_random_play_fits_a_phone(replay, game):
    table = random_fight(game, random.Random(3), steps=80)
    walk(replay(table, viewport=PHONE), table)


@every_game
def test_a_thousand_entries_take_less_than_two_megabytes(game):
    rng = random.Random(1)
    table = open_fight(game, rng)
    while len(table.engine.links) < 1000:
        if table.engine.replay.fight.ended:
            table.do("undo")
        step(table, rng)
    assert len(replay_page(table.engine).encode()) < 2_000_000


@every_game
def test_the_page_holds_no_open_secret(game):
    table = random_fight(game, random.Random(2), steps=10)
    table.do('note "The butler did it" sealed')
    page = replay_page(table.engine)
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
    for name in ("base.css", "parts.js"):
        (tmp_path / name).write_bytes((WEB / "static" / name).read_bytes())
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
          Parts.drawField(document.getElementById("field"), picture);
          Parts.drawWhy(document.getElementById("why"), explanation);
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
