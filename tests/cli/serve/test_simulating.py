"""The route of `simulate`, with its searches and its posts."""

PACK = """
fight "Pack" rules=virtual-illusions dice=table
join Red1..2 side=red dodge=0 health=5
join Blue1..3 side=blue dodge=0 health=5
"""


def test_the_route_gives_what_the_command_does(serve, sandlog):
    referee = serve(PACK).referee
    for option in "even", "options":
        reply = referee.ok("simulate", {"fights": 10, option: "Blue1", "format": "bbcode"})
        asked = "simulate", "--fights", "10", f"--{option}", "Blue1"
        assert reply["result"] == sandlog.json(*asked)
        assert reply["post"] == sandlog(*asked, "--format", "bbcode")
