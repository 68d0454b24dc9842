"""Two fights that differ only in a secret must send an outsider the same bytes."""

import re

import pytest

from support.server import Server

AMBUSH = """
fight "Ambush" rules=sky-and-sea dice=table
terrain 0 cover
terrain 1 cover threshold
join Mira side=heroes hero awareness=4 intellect=2 agility=2 guard=4 maneuver=d8
join Sentry side=foes awareness=3 intellect=1 agility=1 guard=4
join Porter side=foes awareness=2 intellect=1 agility=1 guard=4
initiative
roll Mira 8
"""
_RANDOM = re.compile(r"\b(?:[0-9a-f]{64}|[0-9a-f]{16})\b")


def everything(client, probes=()):
    """Ask for all that a link can get, and give every byte, with hashes blanked."""
    client.send("")
    with client.stream() as stream:
        entries = stream.event()[1]["entries"]
    for route in ("scene", "log", *(f"why/{seq}" for seq in range(1, entries + 1))):
        client.ok(route)
    for who in client.scene()["you"]["combatants"]:
        client.ok(f"moves/{who}")
    client.send("api/report")
    for route, body in probes:
        client.send(f"api/{route}", body)
    return [_RANDOM.sub("HASH", text) for text in client.heard]


@pytest.fixture
def twice(sandlog):
    servers = []

    def start(script):
        servers.append(Server(_stored(sandlog.elsewhere(str(len(servers))), script)))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


def _stored(sandlog, script):
    sandlog.script(script)
    return sandlog


def test_an_open_pick_reaches_nobody_else(twice):
    def heard(pick):
        server = twice(
            'fight "Duel" rules=virtual-illusions dice=table\n'
            "join A side=a dodge=10\njoin B side=b dodge=10\ninitiative A,B\nattack A B\n"
        )
        server["B"].answer(pick)
        probes = [
            ("why/B.picked", None),
            ("complete", {"typed": "pick B "}),
            ("do", {"line": "pick B probe"}),
            ("do", {"line": "pass A"}),
        ]
        return {name: everything(client, probes) for name, client in server.clients.items()}

    one, other = heard("smash"), heard("probe")
    for outsider in ("A", "Spectators", "Referee"):
        assert one[outsider] == other[outsider]
    assert one["B"] != other["B"]


def test_a_hidden_foes_place_reaches_nobody_who_is_unaware(twice):
    def heard(place):
        server = twice(AMBUSH)
        server["Mira"].do(f"run Mira {place} hide roll=8")
        server.referee.do("next")
        lines = ("attack Sentry Mira", "attack Sentry Mira ranged", "outflank Sentry Mira")
        server.referee.ok("open", {"odds": True})
        tries = ((route, {"line": line}) for route in ("odds", "try", "do") for line in lines)
        probes = [("why/Mira.span", None), *tries]
        return {name: everything(client, probes) for name, client in server.clients.items()}

    near, far = heard("to=0"), heard("to=1 threshold")
    for outsider in ("Sentry", "Porter", "Spectators"):
        assert near[outsider] == far[outsider]
    assert "Mira is hidden from Sentry." in near["Sentry"][-1]
    assert near["Mira"] != far["Mira"]
    assert near["Referee"] != far["Referee"]


def test_a_search_does_not_say_who_is_made_to_roll(serve):
    server = serve(AMBUSH + "hide Mira roll=8\nnext\n")
    sentry = server["Sentry"]
    sentry.do("search Sentry")
    assert sentry.scene()["state"]["waiting"] == []
    assert sentry.scene()["state"]["combatants"]["Mira"]["asked"] is None
    refusal = server["Porter"].send("api/do", {"line": "search Porter"})
    assert (refusal.status, "Mira" in refusal.text) == (409, False)
    server["Mira"].answer("8")
    search, roll = sentry.scene()["log"][-2:]
    assert "Mira" not in str([search, roll, sentry.ok(f"why/{roll['seq']}")])


@pytest.mark.parametrize("rolled", [False, True])
def test_a_search_with_table_dice_reads_the_same_whether_or_not_anyone_is_there(twice, rolled):
    def heard(place):
        server = twice(f"{AMBUSH}run Mira {place} hide roll=8\nnext\n")
        server["Sentry"].do("search Sentry")
        is_there = bool(server["Mira"].scene()["owed"])
        if is_there and rolled:
            server["Mira"].answer("8")
        probes = [("why/12", None), ("log?before=99", None), ("do", {"line": "search Sentry"})]
        return is_there, everything(server["Sentry"], probes)

    there, elsewhere = heard("to=0"), heard("to=1")
    assert (there[0], elsewhere[0]) == (True, False)
    assert there[1] == elsewhere[1]


def test_engine_dice_do_not_betray_a_hider_either(twice):
    def heard(span):
        server = twice(
            'fight "Dark" rules=sky-and-sea seed=one\nterrain 0 cover\nterrain 1 cover\n'
            "join Tam side=heroes awareness=1 intellect=1 agility=1 guard=3 maneuver=d1\n"
            "join Spy side=foes awareness=5 intellect=3 agility=1 guard=4 maneuver=d1000\n"
            f'hide Spy\nset Spy span={span} label=at-{span} ruling="He creeps to span {span}"\n'
        )
        server["Tam"].do("search Tam")
        server["Tam"].do("hide Tam")
        return everything(server["Tam"])

    assert heard(0) == heard(1)


def test_a_form_offers_no_word_that_only_the_other_side_knows(duel):
    duel.referee.do("skill Teldra stealth=13")
    duel.referee.do("skill Sashira juggling=9")
    scene = duel["Sashira"].scene()
    assert ("juggling" in str(scene["actions"]), "stealth" in str(scene)) == (True, False)
    assert not {"give", "shake"} & {offer["verb"] for offer in scene["actions"]}


def test_a_seat_sees_with_all_its_combatants_eyes(serve):
    server = serve(AMBUSH + "hide Mira from=Sentry roll=8\n", "--seat", "Ana=Sentry,Porter")
    assert server["Ana"].scene()["state"]["combatants"]["Mira"]["span"] == 0
    assert server["Ana"].scene()["state"]["combatants"]["Mira"]["life"] == "unhurt"
    assert server.spectator.scene()["state"]["combatants"]["Mira"]["span"] is None
