"""Links: who gets one, how long it lasts, and where it must never show."""

import re

import pytest
import segno

from support.process import COMMAND
from support.server import Client
from support.terminal import CTRL_C, ENTER, Terminal

SHEET = "awareness=1 intellect=1 agility=1 guard=1"
MELEE = """
fight "Melee" rules=virtual-illusions dice=table
join Admago,Deal side=slaves dodge=10
join Brute side=beasts dodge=8
"""


def test_a_pipe_gets_every_link_and_no_code(serve):
    server = serve(MELEE, "--seat", "Ana=admago,Deal")
    assert list(server.clients) == ["Brute", "Ana", "Spectators", "Referee"]
    assert server["Ana"].scene()["you"]["combatants"] == ["Admago", "Deal"]
    assert server.referee.link.startswith("http://127.0.0.1:")
    assert len({client.token for client in server.clients.values()}) == 4
    assert all(len(client.token) >= 22 for client in server.clients.values())
    assert "█" not in server.said


def link_of(name, terminal):
    return Client(re.search(rf"{name}: (http://\S+)", terminal.text)[1])


def test_a_terminal_shows_the_codes_or_the_referees_link_and_never_both(sandlog):
    sandlog.script(MELEE)
    terminal = Terminal(sandlog, COMMAND, "serve", "--port", "0").shows("Serving")
    link, first = link_of("Seat Brute", terminal).link, terminal.output
    drawing = terminal.text.partition(f"{link}\n")[2].splitlines()
    wanted = [[bool(module) for module in row] for row in segno.make_qr(link).matrix]
    dark = [[c not in half for c in row[2:-2]] for row in drawing[1:] for half in ("█▀", "█▄")]
    assert dark[: len(wanted)] == wanted

    referee = link_of("Referee", terminal.press(ENTER).shows("Show this to nobody"))
    assert referee.scene()["you"]["role"] == "referee"
    assert referee.token not in first and "Seat " not in terminal.text
    referee.do("join Latecomer side=slaves dodge=9")
    referee.ok("seats")
    terminal.press(ENTER).shows("Seat Latecomer")
    assert referee.token not in terminal.text
    terminal.shows("press Enter").press(ENTER).shows("Show this to nobody")
    assert terminal.press(CTRL_C).finish() == 0
    assert referee.token not in terminal.text


@pytest.mark.parametrize(
    ("game", "hero", "foe"),
    [
        ("dying-sun", "hp=3", "hp=3 npc"),
        ("sky-and-sea", f"{SHEET} hero", SHEET),
    ],
)
def test_a_terminal_shows_no_link_of_a_foes(sandlog, game, hero, foe):
    sandlog.script(f"fight F rules={game}\njoin Ana side=a {hero}\njoin Orc side=b {foe}")
    terminal = Terminal(sandlog, COMMAND, "serve", "--port", "0").shows("Serving")
    assert "Seat Ana" in terminal.output and "Orc" not in terminal.output
    assert terminal.press(CTRL_C).finish() == 0


def test_the_referee_gets_a_link_in_an_empty_folder_and_with_no_keyboard(sandlog):
    terminal = Terminal(sandlog, COMMAND, "serve", "--port", "0").shows("Serving")
    referee = link_of("Referee", terminal.press(ENTER).shows("Show this to nobody"))
    referee.do("fight F rules=acme")
    referee.do("join Ana side=a")
    assert terminal.press(CTRL_C).finish() == 0

    unattended = Terminal(sandlog, "sh", "-c", f"exec '{COMMAND}' serve --port 0 </dev/null")
    assert link_of("Referee", unattended.shows("Serving")).token == referee.token
    assert "Seat Ana" in unattended.text and "█" not in unattended.text
    assert unattended.press(CTRL_C).finish() == 0


def test_links_and_seats_survive_a_restart(serve):
    first = serve(MELEE, "--seat", "Ana=Admago,Deal")
    first.kill()
    second = serve(None, port=first.port)
    assert {n: c.link for n, c in second.clients.items()} == {
        n: c.link for n, c in first.clients.items()
    }
    assert first["Ana"].scene()["you"]["combatants"] == ["Admago", "Deal"]


def test_a_combatant_given_to_another_seat_leaves_the_old_one(serve):
    first = serve(MELEE)
    first.stop()
    second = serve(None, "--seat", "Ana=Admago", port=first.port)
    assert first["Admago"].send("api/scene").status == 401
    assert first["Deal"].link == second["Deal"].link
    second.stop("Warning: The seat Admago is gone, and its link opens nothing.\n")


def test_a_late_joiner_gets_a_code_on_the_referees_page(serve, sandlog):
    server = serve(MELEE)
    sandlog("do", "join Latecomer side=slaves dodge=9")
    late = next(each for each in server.referee.ok("seats") if each["name"] == "Latecomer")
    assert late["code"].startswith("data:image/svg+xml")
    assert Client(late["link"]).scene()["you"]["combatants"] == ["Latecomer"]
    sandlog("undo")
    assert "Latecomer" not in [each["name"] for each in server.referee.ok("seats")]


def test_a_withdrawn_link_is_shut_out_at_once(serve, sandlog):
    server = serve(MELEE)
    with server["Deal"].stream() as deal, server["Brute"].stream() as brute:
        assert deal.event()[0] == brute.event()[0] == "scene"
        seats = server.referee.ok("withdraw", {"seat": "deal"})
        sandlog("serve", "--withdraw", "Brute")
        for stream in (deal, brute):
            assert [stream.event(), stream.event()] == [("withdrawn", {}), None]
    assert server["Deal"].send("").status == server["Brute"].send("api/scene").status == 401
    renewed = next(each["link"] for each in seats if each["name"] == "Deal")
    assert Client(renewed).scene()["you"]["name"] == "Deal"


def test_tokens_are_in_no_log_export_or_query(duel, sandlog):
    duel["Sashira"].do("attack Sashira Teldra", key="one")
    shown = "".join(
        sandlog(*command.split())
        for command in ("export --secrets", "export --format fight", "log --json", "audit")
    )
    assert not [client for client in duel.clients.values() if client.token in shown]
    for table in ("seats", "requests"):
        sandlog.fails(2, "sql", f"SELECT * FROM {table}")


def test_it_stays_on_the_fight_that_it_opened(duel, sandlog):
    sandlog.script(MELEE)
    duel["Sashira"].do("attack Sashira Teldra")
    assert duel.spectator.scene()["state"]["title"] == "Sashira and Lady Teldra"
    assert len(sandlog.json("log")) == 3


def test_bad_options_are_refused_and_change_no_seat(serve, sandlog):
    sandlog.fails(2, "serve", "--seat", "Ana=Deal")
    server = serve(MELEE)
    before = server.referee.ok("seats")
    assert "Did you mean Deal?" in sandlog.fails(
        1, "serve", "--seat", "A=Brute", "--seat", "B=Deel"
    )
    assert "Ana=WHO" in sandlog.fails(2, "serve", "--seat", "Ana")
    assert "two seats" in sandlog.fails(2, "serve", "--seat", "A=Deal", "--seat", "B=Deal")
    assert "cannot be called" in sandlog.fails(2, "serve", "--seat", "Referee=Deal")
    assert "no seat Zed" in sandlog.fails(2, "serve", "--withdraw", "Zed")
    assert "--port" in sandlog.fails(2, "serve", "--port", server.port, "--seat", "A=Deal")
    assert server.referee.ok("seats") == before


def test_links_and_open_pages_go_on_to_the_next_fight(sandlog, duel):
    with duel["Sashira"].stream() as stream:
        stream.scene_at(4)
        duel.referee.do("end")
        sandlog("new", "Aside", "--rules", "acme")
        sandlog("new", "Rematch", "--after", "1", "--keep", "Sashira")
        scene = stream.scene_at(1)
    assert (scene["state"]["title"], scene["log"][0]["seq"]) == ("Rematch", 1)
    assert "Rematch" in scene["log"][0]["line"]
    assert duel["Teldra"].scene()["actions"] == []
    duel.referee.do("join Teldra from=1")
    duel["Teldra"].do("pass Teldra")
    for line in ("heal Sashira 1", "hurt Sashira 1", "throw Sashira 1d6"):
        assert duel["Sashira"].send("api/do", {"line": line}).status == 403
    assert [len(sandlog.json("log", "--fight", fight)) for fight in "13"] == [5, 3]
