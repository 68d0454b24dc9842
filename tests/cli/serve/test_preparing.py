"""The referee works in a fight that no player is shown, until the table is brought there."""

import pytest
from playwright.sync_api import expect

PIT = 'fight "Pit" rules=dying-sun dice=table\njoin Ana side=a hp=30\njoin Bo side=b hp=30\n'
LAIR = 'fight "Lair" rules=dying-sun dice=table\njoin Dragon side=x hp=99\n'


@pytest.fixture
def pit(serve, sandlog):
    sandlog.script(LAIR)
    return serve(PIT)


def knows_only_the_pit(client, other=1):
    assert client.scene()["state"]["title"] == "Pit"
    assert [fight["title"] for fight in client.ok("fights")] == ["Pit"]
    for route in ("report?fight=", "replay?fight=", "export?fight=", "scene?at=", "events?at="):
        assert client.send(f"api/{route}{other}").status == 403
    return not any(word in text for text in client.heard for word in ("Lair", "Dragon", "Imp"))


def test_the_referee_looks_and_prepares_while_play_goes_on(pit, sandlog):
    referee = pit.referee
    with referee.stream("?at=1") as looking, pit["Ana"].stream() as playing:
        assert looking.scene_at(2)["table"]["title"] == "Pit"
        referee.ok("do?at=1", {"line": "join Imp side=x hp=3", "fight": 1})
        sandlog("do", "join Imp2 side=x hp=3", "--fight", "1")
        assert "Imp2" in looking.scene_at(4)["state"]["combatants"]
        pit["Ana"].do("dodge Ana")
        playing.scene_at(4)
    assert knows_only_the_pit(pit["Ana"]) and knows_only_the_pit(pit.spectator)
    assert "Imp" not in str(referee.ok("seats?at=1&absent=true"))
    assert referee.scene()["fight"] == 2
    assert referee.send("api/scene?at=9").status == 400

    referee.ok("bring", {"fight": 1})
    assert pit["Ana"].scene()["state"]["title"] == "Lair"


def test_a_fight_that_follows_an_unended_one_or_is_prepared_takes_no_link(pit, sandlog):
    sandlog("new", "Lair", "--after", "2", "--keep", "Ana")
    assert knows_only_the_pit(pit["Ana"], 3)
    pit.referee.do("end")
    assert pit.referee.ok("prepare", {"line": "fight Lair keep=Ana"})["fight"] == 4
    assert knows_only_the_pit(pit["Ana"], 4)
    assert pit.referee.send("api/prepare", {"line": "undo"}).status == 400


@pytest.mark.parametrize("last", ["end", 'note "Imp ahead"'])
def test_what_is_prepared_in_a_fight_that_the_table_has_left_is_in_no_download(pit, sandlog, last):
    pit.referee.do(last)
    pit.referee.do("fight Interlude rules=acme")
    sandlog("do", "undo" if last == "end" else "retract 4", "--fight", "2")
    pit.referee.ok("do?at=2", {"line": "join Imp side=x hp=3"})
    for route in ("report", "replay"):
        text = pit["Ana"].send(f"api/{route}?fight=2").text
        assert ("Ana" in text, "join Imp" in text or "Imp " in text) == (True, False)
    assert "Imp" in pit.referee.send("api/report?fight=2").text


def test_after_a_restart_the_table_is_where_it_was(serve, sandlog, laptop):
    first = serve(PIT)
    first.stop()
    second = serve(LAIR, port=first.port)
    assert "The table stays at “Pit”" in second.said and "Dragon" not in second.said
    assert second["Ana"].link == first["Ana"].link
    assert knows_only_the_pit(first["Ana"], 2)
    referee = laptop(second.referee)
    expect(referee("h1")).to_have_text("Lair")
    expect(referee("#away")).to_contain_text("The table is at “Pit”")


def test_looking_and_bringing_the_table_are_apart_on_the_page(pit, laptop, phone):
    referee, ana = laptop(pit.referee), phone(pit["Ana"])
    referee.tap("Fights", "Look at Lair")
    expect(referee("#away")).to_contain_text("Only you see this fight. The table is at “Pit”.")
    referee.page.reload()
    expect(referee("h1")).to_have_text("Lair")
    referee.type("join Imp side=x hp=3")
    expect(referee("#people")).to_contain_text("Imp")
    referee.tap("Back to the table")
    expect(referee("h1")).to_have_text("Pit")

    referee.tap("Fights", "Prepare a fight")
    referee.fill({"Title": "Den", "Nobody comes along": True})
    referee.submit("Prepare the fight")
    expect(referee("h1")).to_have_text("Den")
    referee.tap("Bring the table here", "Leave it where it is")
    assert knows_only_the_pit(pit["Ana"], 3)
    referee.tap("Bring the table here")
    referee.submit("Bring the table")
    expect(ana("h1")).to_have_text("Den")
    expect(referee("#away")).to_have_count(0)

    referee.tap("Fights", "Look at Lair")
    expect(referee("h1")).to_have_text("Lair")
    referee.type("fight Road rules=acme\njoin Cy side=c")
    for screen in (referee, ana):
        expect(screen("#people")).to_contain_text("Cy")


def test_the_referee_imports_a_bestiary_that_no_player_sees(pit, laptop, tmp_path):
    referee, file = laptop(pit.referee), tmp_path / "Lair beasts.csv"
    referee.tap("Fights")
    referee.tap("Import a bestiary")
    for hp, told in ("lots", "row 2, column B (HP)"), ("7", "has 1 combatant"):
        file.write_bytes(f"Name;HP;Notes\r\nImp of Ossë;{hp};{'long ' * 20_000}".encode("cp1252"))
        referee.dialog.get_by_label("The spreadsheet").set_input_files(file)
        expect(referee.dialog).to_contain_text(told)
    expect(referee.dialog).to_contain_text("no such column: Notes")
    assert pit["Ana"].send("api/bestiary", {"name": "a.csv", "data": ""}).status == 403
    assert knows_only_the_pit(pit["Ana"], 3)
    pit.referee.do('join Foe like="Imp of Ossë" from="Lair beasts"')
