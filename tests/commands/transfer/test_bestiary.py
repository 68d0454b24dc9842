"""A spreadsheet of monsters, as people fill one in and as their programs save it."""

import pytest

from sandlog import Logbook, SandlogWarning

CLEAN = """Name,Side,HP,Attack,NPC,Weapon,Size,Material
Wild Man,wild,6,1,yes,spear,medium,wood
Ossë the Drowned,sea,14,-1,no,long-sword,large,
Rat,wild,2,,,,,
"""
LINES = [
    'join WildMan side=wild name="Wild Man" hp=6 attack=1 npc',
    "equip WildMan spear size=medium material=wood",
    'join OssëTheDrowned side=sea name="Ossë the Drowned" hp=14 attack=-1 npc=no',
    "equip OssëTheDrowned long-sword size=large",
    "join Rat side=wild hp=2",
]


def imported(sandlog, text, rules="dying-sun", encoding="utf-8"):
    (sandlog.folder / "monsters.csv").write_bytes(text.encode(encoding))
    return sandlog.run("import", "monsters.csv", "--rules", rules)


def lines(sandlog):
    return [each["line"] for each in sandlog.json("log", "--fight", "monsters")][1:]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CLEAN, encoding) for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        *((CLEAN.replace(",", mark), "utf-8") for mark in (";", "\t", ", ")),
        ("sep=;\r\n[Draft] Monsters, by name;;\r\n;;\r\n" + CLEAN.replace(",", ";"), "cp1252"),
        (CLEAN.replace("\n", ",,\r\n,,,\r\n") + "Total,,22\n", "utf-8"),
        (CLEAN.replace("HP", "Hit points").replace("Name,Side", "MONSTER , side:"), "utf-8"),
        (CLEAN.replace("yes", "TRUE").replace(",no", ",0").replace("-1", "'−1"), "utf-8"),
        (CLEAN.replace(",6,", ',"6,00",').replace("2,,", "2.0,—,n/a"), "utf-8"),
        (CLEAN.replace("long-sword", "Long Sword").replace("Size", "Weapon size"), "utf-8"),
        (CLEAN.replace("spear,medium,wood", '"Spear (medium, wood)",,'), "utf-8"),
        (CLEAN.replace("spear,medium,wood", "spear size=medium material=wood,,"), "utf-8"),
    ],
)
def test_each_way_of_saving_it_gives_the_same_fight(sandlog, text, encoding):
    assert imported(sandlog, text, encoding=encoding).returncode == 0
    assert lines(sandlog) == LINES


def test_copies_come_by_full_name_and_the_current_fight_stays(sandlog):
    sandlog("new", "The well", "--rules", "dying-sun")
    imported(sandlog, CLEAN)
    told = imported(sandlog, CLEAN.replace(",6,", ",8,"))
    assert "takes the place of fight 2" in told.stderr
    sandlog("do", told.stdout.rpartition(": ")[2].strip())
    sandlog("do", 'join Hag like="osse the drowned" from=monsters')
    state = sandlog.json("state")
    assert state["title"] == "The well" and state["combatants"]["Hag"]["hp"] == 14
    assert [state["combatants"]["WildMan3"][key] for key in ("name", "hp")] == ["Wild Man 3", 8]


def test_columns_that_the_game_lacks_are_listed(sandlog):
    text = "Name,Size,HP,Habitat,Weapon 1,Weapon 2,Size 2,Size 1,\n"
    text += "Ogre,huge,9,hills,club,rock,small,large,x"
    assert "no such column: Size, Habitat and column I." in imported(sandlog, text).stderr
    assert lines(sandlog)[1:] == ["equip Ogre club size=large", "equip Ogre rock size=small"]


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        (
            "acme",
            "Name;Parry DV;Soak;Health;Weapon;Ability;Damage;Charm;Reach;Counters\n"
            "Ape;5;6L/9B;-0x2/-4/I;Claw;Martial Arts;+3B;Long Arm;close;motes 20/30, willpower 6",
            [
                "join Ape side=foes parry-dv=5 soak=6L/9B health=0,0,4",
                "equip Ape claw ability=martial-arts damage=+3B",
                "learn Ape long-arm reach=close",
                "track Ape motes=20/30 willpower=6",
            ],
        ),
        (
            "virtual-illusions",
            "who,dodge,skills,Skill: Stealth,tool,skill\n"
            'Cur,8,"Close Combat 9, climb=4",5,net,climb',
            [
                "join Cur side=foes dodge=8",
                "skill Cur close-combat=9 climb=4",
                "skill Cur stealth=5",
                "equip Cur net skill=climb",
            ],
        ),
        (
            "sky-and-sea",
            "Name,Side,Awareness,Intellect,Agility,Guard,Like\n"
            "Eel,sea folk,1,2,3,4,\nOld Eel,,5,,,,Eel",
            [
                "join Eel side=sea-folk awareness=1 intellect=2 agility=3 guard=4",
                'join OldEel name="Old Eel" like=Eel awareness=5',
            ],
        ),
    ],
)
def test_each_games_own_columns(sandlog, rules, text, expected):
    imported(sandlog, text, rules)
    assert lines(sandlog) == expected


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (",14,", ",lots,", 'row 3, column C (HP): In hp=: "lots"'),
        (",14,", ",,", "row 3, column C (HP): join needs hp="),
        (",14,", ",1.000,", "row 3, column C (HP): 1.000 could be 1 or 1000"),
        ("large", "vast", "row 3, column G (Size)"),
        ("long-sword", "", "row 3, column G (Size): This is for the gear of column F"),
        ("Rat", "wild man", "row 4, column A (Name): Row 2 is called wild man too"),
        ("Rat", "", "row 4, column A (Name): The row has no name"),
        ("Rat", "R\x1b[0m", "row 4, column A (Name): The text holds a control character"),
        ("Rat", '"Rat', "row 4: The row cannot be read"),
        ("2,,,,,", "2,,,,,,9", "row 4, column I: The row has more cells"),
        ("Attack", "hp", "row 1, column D (hp): Column C gives hp already"),
        ("Name", "Beast", "a header with a name column"),
        ("Rat,wild,2,,,,,\n", "".join(f"R{n},a,1\n" for n in range(499)), "500 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_cell_is_named_and_nothing_is_stored(sandlog, old, new, told):
    result = imported(sandlog, CLEAN.replace(old, new))
    assert result.returncode == 2 and told in " ".join(result.stderr.split())
    assert [each.name for each in sandlog.folder.iterdir()] == ["monsters.csv"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Name,HP,Size,Weapon\nGiant,20,Huge,Dagger", 'Head it "Weapon size"'),
        ("Name,HP,Move (m)\nGiant,20,12", 'column C (Move (m)): In move=: "12m"'),
        ("Name,Attack\nGiant,2", "row 2: join needs hp="),
        ("Name,HP,Defence\nGiant,20,2", "Defence (is it defense?)"),
    ],
)
def test_a_column_is_not_guessed_at(sandlog, text, told):
    assert told in " ".join(imported(sandlog, text).stderr.split())


def test_a_unit_in_a_header_goes_with_each_number(sandlog):
    imported(sandlog, "Name,Str,Soak (B),Weapon,Ability,Damage (B)\nApe,5,4,fist,melee,1", "acme")
    assert lines(sandlog) == [
        "join Ape side=foes strength=5 soak=4B",
        "equip Ape fist ability=melee damage=+1B",
    ]
    imported(sandlog, "Name,HP,Move (feet)\nApe,5,40\nEel,2,10 ft")
    assert [each.rpartition(" ")[2] for each in lines(sandlog)] == ["move=40ft", "move=10"]


def test_a_heading_among_the_rows_is_not_taken_for_a_monster(sandlog):
    assert "row 2" in imported(sandlog, "Name,Strength\nUndead,\nGhoul,4", "acme").stderr


def test_without_rules_it_says_what_to_add(sandlog):
    (sandlog.folder / "monsters.csv").write_text(CLEAN)
    assert "--rules" in sandlog.fails(2, "import", "monsters.csv")


def test_python_takes_one_too(tmp_path):
    (tmp_path / "Foes.csv").write_text("name,hp\nOrc,2d6")
    book = Logbook(tmp_path / "log.db")
    with pytest.warns(SandlogWarning, match="rolled once"):
        assert book.bestiary(tmp_path / "Foes.csv", "dying-sun") == 1
    assert book.state()["title"] == "Foes"
