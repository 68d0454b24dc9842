"""A whole evening at the prompt, on a real pseudo-terminal."""

from support.openings import PIT
from support.terminal import CTRL_D, ENTER, TAB

MOST_KEYS = 120


def setting_up(prompt, *steps):
    """Type some lines, each with what it must show, and count the keys."""
    before = prompt.keys
    for line, then in steps:
        prompt.enter(line, then)
    return prompt.keys - before


def agree(prompt, line, question, answer, then):
    prompt.press(line + ENTER).at(question).enter(answer, then)


def test_three_fights_with_one_party(sandlog, sit):
    prompt = sit().at("Game:").press(f"dy{ENTER}").at("Title:")
    prompt.enter("Bestiary", "join NAME")
    prompt.enter('j WildMan name="Wild Man" side=wild npc hp=6', "Wild Man joins")
    prompt.enter("eq w spear si=m mat=wood", "Wild Man has a spear")
    prompt.enter("j Lurker side=beasts npc hp=14 attack=2", "Lurker joins")

    prompt.enter('fight "The well"', "The well opens: Under the Dying Sun, with table dice.")
    prompt.enter("j Ila,Bo,Cy,Dea side=party hp=9 attack=2 at=0", "Dea joins")
    prompt.enter("eq i sword si=m", "Ila has a sword")
    prompt.enter("j WM1..2 like=w from=1 at=25", "Wild Man 2 has a spear")
    prompt.enter("house critical=natural-11", "House rules from now on")
    prompt.enter("at i wm1 ch (5, 6)", "or none: 9 damage, which kills Wild Man 1.")
    prompt.enter("n", "Wild Man 1 is dead.")
    prompt.enter("at wm2 c ch 11", "If WM2 chooses now")
    prompt.enter("n", "Cy goes from 9 to 6")
    question = "Go on to Round 1, Movement, and play it there? [Y/n]"
    agree(prompt, "m d t=wm1", question, "", "Dea moves from 0 ft to 20 ft.")
    prompt.enter('hurt b 4 "the rope burns"', "Bo goes from 9 to 5")
    prompt.enter("am 7 extra", "type: keep")
    prompt.enter("keep", "This is now the live line.")
    agree(prompt, "end", "End the fight? [y/N]", "y", "The fight is over.")

    second = setting_up(
        prompt,
        ('fight "The dunes" after=2 keep=party', "Bo joins the side party, with 5 of 9"),
        ("place at=0", "Ila, Bo, Cy and Dea are at 0 ft."),
        ("join WM3..6 like=WildMan from=Bestiary at=40", "Wild Man 6 has a spear"),
    )
    prompt.enter('heal b 9 "a salve"', "Bo goes from 5 to 9")
    prompt.enter("j L1 like=l from=1 at=5", "Lurker 1 joins")
    prompt.enter("at l d boxcars", "If L1 chooses now")
    prompt.enter("ex", "Dea goes from 9 to 5")
    prompt.enter("mor wm3 snake eyes", "Wild Man 3 is routed.")

    third = setting_up(
        prompt,
        ('fight "The lair" keep=party rested', "It follows “The dunes”"),
        ("place at=0", "#2   place at=0"),
        (f"join L2..3 like=Lurker from=Be{TAB}at=30", "Lurker 3 joins"),
    )
    prompt.enter("fights", "The lair  (after 3)")
    prompt.enter("audit", "Sound.")
    assert prompt.press(CTRL_D).finish() == 0

    assert second < MOST_KEYS and third < MOST_KEYS
    state = sandlog.json("state")
    assert state["house"]["critical"] == "natural-11"
    assert {who: each["hp"] for who, each in state["combatants"].items()} == {
        **dict.fromkeys(["Ila", "Bo", "Cy", "Dea"], 9),
        **dict.fromkeys(["L2", "L3"], 14),
    }
    pages = [sandlog.json("audit", "--fight", fight) for fight in "234"]
    assert [(page["verdict"], page["adjustments"]) for page in pages] == [("sound", [])] * 3
    assert len(pages[0]["amendments"]) == 1


def test_an_offer_can_be_declined_and_the_prompt_follows_the_next_fight(sandlog, sit):
    prompt = sit(PIT).ready("#5")
    question = "Go on to Round 1, Sorcery, and play it there? [Y/n]"
    agree(prompt, "cast a w", question, "n", "Go on to it: next sorcery")
    sandlog("new", "Chase", "--after", "1", "--keep", "party")
    prompt.shows("This prompt now plays fight 2, Chase.").enter("n", "Round 1, Missile.")
    assert [len(sandlog.json("log", "--fight", fight)) for fight in "12"] == [5, 2]
