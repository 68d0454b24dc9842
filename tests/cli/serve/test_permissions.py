"""Every forbidden deed, for every role."""

import random
import time

import pytest

from sandlog.commands.assist.forms import action_forms
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.game import find_game
from support import play, players
from support.server import Client

REFEREES_LINES = [
    'fight "Another" rules=acme',
    "join Extra side=sashira dodge=1",
    "house win-bonus=9",
    "equip Sashira sword",
    "skill Sashira melee=9",
    "initiative Teldra,Sashira",
    'set Sashira dodge=99 ruling="I say so"',
    'lift Sashira wall ruling="I say so"',
    "lift Sashira wall",
    'attack Sashira Teldra ruling="I say so"',
    "attack Sashira Teldra label=mine",
    'note "Hello"',
    "unseal 1",
    "next",
    "undo",
    "redo",
    "switch 2",
    "end",
]
PLAYERS_VERBS = {
    "acme": "close withdraw reposition intercept attack flurry aim guard act move",
    "dying-sun": "attack dodge shoot cast move flee stand draw intend",
    "sky-and-sea": "attack outflank hide evade run flee search recover counter",
    "virtual-illusions": "attack block try recover shake pass extend give move",
}
ROUTES = {
    "": None,
    "api/scene": None,
    "api/events": None,
    "api/log": None,
    "api/why/1": None,
    "api/do": {"line": "undo"},
    "api/answer": {"question": "5"},
    "api/moves/Sashira": None,
    "api/try": {"line": "pass Sashira"},
    "api/done": {},
    "api/sent": {"key": "k"},
    "api/replay": None,
    "api/rules": None,
    "api/fights": None,
    "api/contents": None,
    "api/report": None,
}
REFEREES_ROUTES = {
    "seats": None,
    "complete": {"typed": ""},
    "withdraw": {"seat": "Teldra"},
    "assign": {"seat": "Sashira", "combatants": ["Teldra"]},
    "open": {"odds": True},
    "bring": {"fight": 1},
    "prepare": {"line": "fight F rules=acme"},
    "scene?at=1": None,
    "events?at=1": None,
    "report?force=true": None,
    "games": None,
    "forms": None,
    "forms/2": None,
    "branches": None,
    "audit": {},
    "stats": {},
    "simulate": {},
    "amend": {"ref": 4, "drop": True},
    "report?series=true": None,
    "moves/Teldra": None,
    "try": {"line": "pass Teldra"},
    "done": {"who": "Teldra"},
    # Until the referee opens them.
    "odds": {"line": "attack Sashira Teldra"},
    "export": None,
    "replay?whole=true": None,
}


def status(client, route, body=None):
    reply = client.send(f"api/{route}", body)
    assert reply.status == 200 or (reply.json["error"] and reply.json["hint"])
    return reply.status


@pytest.mark.parametrize("role", ["Sashira", "Spectators"])
def test_only_the_referee_runs_the_fight(duel, sandlog, role):
    before = sandlog("export"), duel.referee.ok("seats")
    for line in [*REFEREES_LINES, "attack Teldra Sashira", "pass teldra"]:
        assert status(duel[role], "do", {"line": line}) == 403, line
    assert status(duel[role], "do", {"line": "expect Teldra.dodge=10"}) in (400, 403)
    assert status(duel[role], "why/Teldra.dodge") == 403
    for route, body in REFEREES_ROUTES.items():
        assert status(duel[role], route, body) == 403, route
    assert status(duel[role], "amend", {"ref": 4, "drop": True, "keep": True}) == 403
    assert (sandlog("export"), duel.referee.ok("seats")) == before


def test_a_question_is_its_owners_or_the_referees(duel):
    assert status(duel.spectator, "do", {"line": "attack Sashira Teldra"}) == 403
    duel["Sashira"].do("attack sashira teldra")
    hers = {"question": duel["Teldra"].question(), "answer": "smash"}
    assert [due["who"] for due in duel["Sashira"].scene()["owed"]] == ["Sashira"]
    assert duel.spectator.scene()["owed"] == []
    for other in ("Sashira", "Spectators"):
        assert status(duel[other], "answer", hers) == 403
        assert status(duel[other], "do", {"line": "pick Teldra smash"}) == 403
    assert status(duel["Teldra"], "do", {"line": "pick Teldra smash"}) == 403
    assert duel.referee.ok("answer", hers)["entry"]["by"] == "referee"


def test_with_no_valid_token_nothing_of_the_fight_is_shown(duel):
    token = duel.referee.token
    for wrong in ("", "x" * 22, token[:-1], token + "x", token.swapcase(), "%00"):
        stranger = Client(
            f"http://127.0.0.1:{duel.port}/{wrong}/".replace(f"{duel.port}//", f"{duel.port}/")
        )
        for route, body in (ROUTES | {f"api/{r}": b for r, b in REFEREES_ROUTES.items()}).items():
            while (reply := stranger.send(route, body)).status == 429:
                time.sleep(0.1)
            assert reply.status == 401
            assert "Sashira" not in reply.text
    assert duel.referee.scene()["entries"] == 4


def test_with_engine_dice_a_seat_cannot_type_its_own(serve):
    server = serve(
        'fight "Pit" rules=dying-sun dice=engine seed=one\n'
        "join A,B side=pit hp=30\nequip A club size=small\n"
    )
    for dice in ("roll=12", "roll=6,6"):
        assert status(server["A"], "do", {"line": f"attack A B {dice}"}) == 403
    assert server["A"].do("attack A B")["entry"]["by"] == "seat:A"


def test_a_choice_that_the_rules_give_the_referee_is_not_the_seats(serve):
    server = serve(
        'fight "Pit" rules=dying-sun dice=table\n'
        "join A,B side=pit hp=30\nequip A rod size=small artifact\nattack A B roll=2\n"
    )
    assert server["A"].scene()["owed"] == []
    spared = {"question": server.referee.question(), "answer": "none"}
    assert status(server["A"], "answer", spared) == 403
    assert status(server.referee, "answer", spared) == 200


@pytest.mark.parametrize("game", players.GAMES)
def test_the_players_verbs_of_each_game(game):
    grammar = play(f'fight "Verbs" rules={game}').engine.grammar
    verbs = [syntax.verb for syntax in grammar if find_game(game).is_for_players(syntax.command)]
    assert sorted(verbs) == sorted([*PLAYERS_VERBS[game].split(), "spend"])


@pytest.mark.parametrize("game", players.GAMES)
def test_each_legal_action_had_a_form(game):
    rng, met = random.Random(6), 0
    table = players.open_fight(game, rng)
    while met < 25:
        if table.engine.replay.fight.ended:
            table = players.open_fight(game, rng)
        forms = action_forms(table.engine, tuple(table.engine.replay.fight.roster))
        command = table.engine.grammar.parse(tokens(line := players.step(table, rng)))
        syntax = table.engine.grammar.syntax(type(command))
        if table.engine.game.is_for_players(syntax.command) and not command.ruling:
            assert (command.actor, syntax.verb) in {(form.who, form.verb) for form in forms}, line
            met += 1
