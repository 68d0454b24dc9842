from support import play, proves
from support.duels import DUEL, ENGINE_DUEL


@proves("nothing-to-undo", "nothing-to-redo")
def test_too_large_a_count_is_refused_whole():
    play(f"""{DUEL}
        reject core.nothing-to-redo redo
        reject core.nothing-to-undo undo 5
        undo 4
        expect head=1
        reject core.nothing-to-undo undo
        reject core.nothing-to-redo redo 5
        redo 4
        expect head=5
    """)


def test_undo_appends_and_the_old_line_stays_in_the_log():
    table = play(f"{DUEL}attack Ana Bo roll=11\nundo\nattack Ana Bo roll=3")
    rows = [(e["seq"], e["parent"], e["live"]) for e in table.log(everything=True)[5:]]
    assert rows == [(6, 5, False), (7, 6, False), (8, 5, True)]


def test_redo_follows_the_child_that_was_live_last():
    play(f"""{DUEL}
        attack Ana Bo roll=11
        undo
        attack Ana Bo roll=3
        reject core.nothing-to-redo redo
        undo 2
        redo 2
        expect last.dice=3
    """)


def test_a_note_costs_no_redo_and_is_live_with_its_entry():
    table = play(f'{DUEL}next\nnote "On next"\nundo\nnote "Between"')
    assert [e["line"] for e in table.log()[5:]] == ['note "Between"']
    table.do("redo")
    assert [e["seq"] for e in table.log()[5:]] == [6, 7, 9]


def test_a_label_means_its_live_entry_or_else_its_latest():
    table = play(f'{DUEL}next label=x\nundo\ndodge Ana label=x\nundo\nnote "a" on=x')
    assert table.log(everything=True)[-1]["events"][0]["on"] == 8


def test_redo_keeps_engine_dice_and_a_second_chance_takes_a_new_number():
    table = play(f"{ENGINE_DUEL}attack Ana Bo")
    first = table.state()
    table.do("undo")
    assert "engine roll 1" in table.warnings[0]
    table.do("redo")
    assert table.state() == first
    table.play('undo ruling="Luck"\nattack Ana Bo')
    assert table.events("rolled")[0]["number"] == 2


def test_an_abandoned_line_can_be_switched_back_to():
    play(f"""{DUEL}
        attack Ana Bo roll=11 label=hit
        next label=real
        undo to=5
        dodge Ana
        reject core.nothing-to-undo undo to=hit
        reject core.nothing-to-undo undo to=9
        switch real
        expect Bo.hp=18 clock.phase=missile
        undo 2
        redo
        expect head=6
    """)
