"""A short fight against a real `sandlog serve`: the referee at a laptop, a player at a phone."""

from selenium.webdriver import Keys

from browsers.window import eventually

HALL = """
fight "The hall" rules=virtual-illusions dice=table
join Sashira side=sashira dodge=10 area=hall
join Teldra side=teldra dodge=10 area=gallery
initiative Sashira,Teldra
"""
ROSTER, LOG = "[aria-label=Combatants]", "[aria-label='The log']"


def link_of(server, who):
    return next(seat["link"] for seat in server.referee.ok("seats") if seat["name"] == who)


def card_of(server, who):
    return server.referee.scene()["state"]["combatants"][who]


def add(referee, blanks):
    referee.tap("Add combatant")
    referee.fill(blanks)
    referee.tap("Add")
    referee.shows(blanks["Name"], ROSTER)
    if referee.all("dialog"):
        referee.press(Keys.ESCAPE)
    referee.lacks("dialog")


def type_line(referee, line):
    referee.fill({"A line to play": line})
    referee.press(Keys.ENTER)
    referee.shows(line, LOG)


def test_a_fight_on_a_map_to_scale(serve, laptop, phone):
    server, referee, ana = serve(), laptop, phone
    referee.open(server.referee.link)
    referee.tap("Under the Dying Sun")
    referee.fill({"Title": "Dusk"})
    referee.tap("Open the fight")
    add(referee, {"Name": "Ana", "Side": "party", "Hit points": 9, "Place": 0})
    add(referee, {"Name": "Orc", "Side": "foes", "Hit points": 30, "Place": 20})
    type_line(referee, "equip Ana axe size=large")
    ana.open(link_of(server, "Ana"))
    ana.shows("Your turn")

    # The ground halfway between 0 and 20 feet.
    referee.tap("On to Movement")
    ana.shows("up to 40 ft")
    start, end = (ana.find(f".token[data-who={who}] .body").rect["x"] for who in ("Ana", "Orc"))
    ana.click_at(".token[data-who=Ana] .body", right=round((end - start) / 2))
    ana.tap("Move 10 ft")
    eventually(lambda: card_of(server, "Ana")["at"], [10, 0])
    referee.shows("move Ana", LOG)
    referee.tap("Undo")
    eventually(lambda: card_of(server, "Ana")["at"], [0, 0])

    type_line(referee, "next round")
    ana.token("Orc")
    ana.tap("Charge Orc with the axe")
    ana.shows("Your roll")
    ana.tap("11")
    referee.shows("roll Ana 11", LOG)
    left = card_of(server, "Orc")["hp"]
    assert left < 30
    referee.shows(f"{left}/30", ROSTER)

    ana.tap("Why the latest?")
    ana.shows("11", "dialog")
    ana.driver.back()
    ana.lacks("dialog")
    ana.tap("My sheet")
    ana.shows("Hit points", "dialog")
    ana.press(Keys.ESCAPE)
    ana.lacks("dialog")
    ana.has_focus("button", "My sheet")
    ana.reload()
    ana.shows(server.referee.scene()["fingerprint"], LOG)

    referee.tap("Downloads")
    assert "# Dusk" in referee.download("Write-up", ".md").read_text()
    referee.open(referee.download("Replay", ".html").as_uri())
    referee.press(Keys.END)
    referee.shows("Ana rolls 11", "[aria-label='The field']")


def test_a_fight_on_a_map_of_zones(serve, laptop, phone):
    server, referee, sashira = serve(HALL), laptop, phone
    referee.open(server.referee.link)
    sashira.open(server["Sashira"].link)
    sashira.click_at(".zone.open .name")
    sashira.tap("Move to")
    referee.shows("move Sashira", LOG)
    sashira.tap("I'm done")
    referee.shows("To act: Teldra")
    referee.tap("Teldra")
    referee.token("Sashira")
    referee.tap("Attack Sashira")
    sashira.tap("Probe")
    referee.tap("Smash")
    referee.fill({"What the number is": "Total", "What 1d6": 11})
    referee.press(Keys.ENTER)
    referee.shows("a hit, for 3 damage", LOG)  # 11, and 2 for Smash, against Dodge 10
    sashira.tap("Why the latest?")
    sashira.shows("Smash beats Sashira's Probe", "dialog")


def test_a_page_finds_a_server_that_was_killed_and_started_again(serve, phone):
    server = serve(HALL)
    phone.open(server["Teldra"].link)
    phone.shows("Waiting for Sashira")
    server.kill()
    phone.shows("Out of touch")
    serve(port=server.port).referee.do("pass Sashira")
    phone.shows("Your turn")
    phone.lacks("[role=alert]")
