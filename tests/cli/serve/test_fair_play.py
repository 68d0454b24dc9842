"""The pages' part in a sound log: reasons, salt and phrases."""

import hashlib
import re

from playwright.sync_api import expect

from support.duels import DUEL, ENGINE_DUEL
from support.openings import DUEL as ILLUSIONS


def test_the_referee_is_asked_for_a_reason_when_a_player_types_another_roll(serve, laptop, sandlog):
    server = serve(f"{DUEL}attack Ana Bo\nroll Ana 3")
    referee = laptop(server.referee)
    server.referee.ok("do", {"line": "undo"})
    assert server.referee.scene()["reasons-due"] == []
    question = server["Ana"].scene()["owed"][0]["question"]
    server["Ana"].ok("answer", {"question": question, "answer": "9"})
    assert server["Ana"].scene()["reasons-due"] == []
    expect(referee(".reason")).to_contain_text("3 at #7, and then 9")
    referee(".reason input").fill('She misread the "six"')
    referee.tap("Give the reason")
    expect(referee(".reason")).to_have_count(0)
    assert sandlog.json("audit")["verdict"] == "sound"
    assert 'by a ruling: She misread the "six"' in " ".join(
        server["Ana"].scene()["log"][-1]["text"]
    )


def test_a_players_page_salts_its_rolls_and_says_if_the_log_lacks_the_salt(serve, phone, sandlog):
    server = serve(f"{ENGINE_DUEL}house to-hit=20 critical=none fumble=none")
    bo = phone(server["Bo"])
    bo.token("Ana")
    bo.tap("Attack Ana bare-handed")
    expect(bo("main")).to_have_attribute("data-entries", "7")
    entry = sandlog.json("log")[-1]
    (salt,) = {event["salt"] for event in entry["events"] if event["type"] == "core.rolled"}
    assert entry["line"].endswith(f'salt="{salt}"') and sandlog.json("audit")["verdict"] == "sound"
    expect(bo(".notice")).to_have_count(0)

    server.referee.ok("do", {"line": "undo"})
    bo.page.route(
        "**/api/do",
        lambda route: route.continue_(
            post_data=re.sub(r'"salt":"\w+",', "", route.request.post_data)
        ),
    )
    expect(bo("main")).to_have_attribute("data-entries", "8")
    bo.token("Ana")
    bo.tap("Attack Ana bare-handed")
    expect(bo(".notice")).to_contain_text("The log does not hold this page's salt")


def test_a_phrase_is_given_on_the_page(serve, phone, sandlog):
    commitment = hashlib.sha256(b"smash at dusk").hexdigest()
    picks = f"pick Teldra probe\npick Laran sha256={commitment}\nroll Laran 4,2"
    laran = phone(serve(f"{ILLUSIONS}attack Laran Teldra\n{picks}")["Laran"])
    laran(".owed input").fill("smash at dusk")
    laran.tap("Open")
    expect(laran(".owed")).to_have_count(0)
    assert sandlog.json("state")["last"]["winner"] == "Laran"
