import pytest
from games.dying_sun.arena import DUEL

from sandlog.commands.games.dying_sun.specials import SPECIALS, Special
from support import play, proves


@proves("break")
def test_break_takes_a_natural_shield_then_natural_armour_and_they_protect_until_the_phase_ends():
    play(f"""{DUEL}
        set Brute shield=1 shield-material=wood armor=1 armor-material=hide ruling="Armed"
        equip Hero knife size=small
        attack Hero Brute mod=+2 roll=12
        choose Hero break
        expect Brute.shield=0 Brute.armor=1
        attack Hero Brute mod=+2 roll=12
        choose Hero break
        expect last.total=12 Brute.armor=0
        next round
        attack Hero Brute roll=12
        expect Hero.options=extra-damage,wound,knock-down,knock-back,disarm,stun,display,none
    """)


def test_break_passes_over_a_metal_shield():
    play(f"""{DUEL}
        set Brute shield=1 armor=1 armor-material=leather ruling="Armed"
        attack Hero Brute mod=+2 roll=12
        choose Hero break
        expect Brute.shield=1 Brute.armor=0
    """)


def test_what_is_offered_is_judged_when_the_dice_are_rolled():
    play(f"""{DUEL}
        join Squire like=Hero
        attack Hero Brute roll=12
        attack Squire Brute roll=12
        choose Hero disarm
        choose Squire disarm
        expect last.special=disarm Brute.weapons.club=dropped
        next round
        attack Hero Brute roll=12
        reject core.not-an-option choose Hero disarm
    """)


@proves("disarm")
def test_the_disarmed_lose_their_first_ready_weapon_but_still_strike_with_it_in_that_phase():
    play(f"""{DUEL}
        equip Brute knife size=tiny
        attack Hero Brute roll=12
        choose Hero disarm
        expect Brute.weapons.club=dropped Brute.weapons.knife=ready
        attack Brute Hero roll=3
        expect last.multiplier=2
        next round
        reject weapon attack Brute Hero with=club
    """)


@proves("wound")
def test_the_wound_special_is_temporary():
    play(f"""{DUEL}
        attack Hero Brute roll=12
        choose Hero wound
        roll Brute 3,5
        expect Brute.wounds=left-shoulder Brute.permanent-wounds=none waiting=none
    """)


@proves("knock-down")
def test_the_prone_lose_all_defense_from_the_next_phase_but_not_armour():
    play(f"""{DUEL}
        set Brute defense=1 shield=1 parry=1 armor=1 ruling="Armed"
        equip Hero knife size=small
        attack Hero Brute mod=+4 roll=12
        choose Hero knock-down
        attack Hero Brute roll=7
        expect last.total=3 Brute.conditions=prone
        attack Brute Hero charge roll=3
        next round
        reject prone attack Brute Hero charge
        dodge Brute
        attack Hero Brute roll=7
        expect last.total=6
    """)


@proves("stun", "throw")
def test_a_stun_costs_the_next_round_and_not_this_one():
    play(f"""{DUEL}
        set Brute int=1 defense=1 ruling="Sly"
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 9
        attack Brute Hero roll=3
        next round
        reject unable attack Brute Hero
        attack Hero Brute roll=7
        expect last.total=6
        next movement
        expect Brute.half-moves=0 Brute.conditions=stunned
        next
        expect Brute.conditions=none
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 10
        expect Brute.conditions=none
    """)


def test_a_second_stun_adds_a_round_and_frees_none():
    play(f"""{DUEL}
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 2
        next round
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 2
        next sorcery
        reject unable cast Brute Hero
        next round
        reject unable attack Brute Hero
        next round
        attack Brute Hero roll=3
    """)


def test_undo_and_redo_across_the_end_of_a_stun_change_nothing():
    table = play(f'{DUEL}set Hero conditions=stunned ruling="A rock"\nnext round')
    for _ in range(3):
        table.play("next round\nexpect Hero.conditions=none\nundo\nexpect Hero.conditions=stunned")
        table.play("reject unable dodge Hero\nredo\nexpect Hero.conditions=none\nundo")


@proves("display")
def test_a_display_routs_only_an_npc():
    play(f"""{DUEL}
        set Brute morale=2 ruling="Brave"
        attack Hero Brute roll=12
        choose Hero display
        roll Brute 8
        expect Brute.conditions=routed
        attack Brute Hero roll=12
        reject core.not-an-option choose Brute display
    """)


@proves("added-special")
def test_an_added_special_is_offered_and_gives_its_condition():
    play(f"""{DUEL}
        add-special Blinded "Grit in the eyes"
        reject core.duplicate-name add-special blinded "Again"
        reject core.duplicate-name add-special stun "Again"
        attack Hero Brute roll=12
        choose Hero BLINDED
        expect Brute.conditions=Blinded Brute.hp=16
    """)


def test_a_choice_joins_the_back_of_the_queue():
    play(f"""{DUEL}
        equip Hero knife size=small
        attack Hero Brute
        attack Hero Brute
        roll Hero 12
        expect Hero.asked=2d6 Hero.options=none
        choose Hero none
        expect last.multiplier=2 Hero.asked=2d6
    """)


@pytest.fixture
def winded(monkeypatch):
    """A further entry, which borrows the setting `bleed` as its switch."""
    special = Special(
        "wind",
        meaning=lambda _, foe: f"{foe} is winded.",
        setting="bleed",
        condition="winded",
        modifier=lambda *_: -2,
        owner="actor",
    )
    monkeypatch.setitem(SPECIALS, special.name, special)


@pytest.mark.usefixtures("winded")
def test_one_entry_is_offered_told_set_and_counted():
    table = play(f"""{DUEL}
        house bleed=1
        attack Hero Brute roll=12
        choose Hero wind
        attack Brute Hero roll=7
        expect Brute.conditions=winded last.total=7
        next round
        attack Brute Hero roll=7
        expect last.total=5
        attack Hero Brute roll=7
        expect last.total=7
        set Hero conditions=winded ruling="Out of breath"
        reject core.duplicate-name add-special winded "Again"
    """)
    assert "left winded" in table.narration()


@pytest.mark.usefixtures("winded")
def test_an_entry_that_is_not_in_play_leaves_its_name_free_and_counts_for_nothing():
    play(f"""{DUEL}
        reject core.unknown-name set Hero conditions=winded ruling="Out of breath"
        attack Hero Brute roll=12
        reject core.not-an-option choose Hero wind
        choose Hero none
        add-special winded "The referee's own"
        set Brute conditions=winded ruling="Out of breath"
        attack Brute Hero roll=7
        expect last.total=7
    """)
