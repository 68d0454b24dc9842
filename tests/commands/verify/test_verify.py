import pytest

from sandlog import InputError
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.transfer.importing import read_export
from sandlog.commands.verify.verify import verify
from sandlog.events import jsonl
from support import FIXTURES, play
from support.duels import ENGINE_DUEL
from support.forgery import entries_of, event_in, rehashed

LINES = (FIXTURES / "blood-on-the-sand.jsonl").read_text().splitlines(keepends=True)
PLAYED = (
    f'{ENGINE_DUEL}attack Ana Bo mod=-20\nundo\nattack Ana Bo mod=-20\nnote "x" sealed\nunseal 9\n'
)


def verdict(text, fingerprint=None):
    links, _, fault = read_export(SourceFile("log.jsonl", "".join(text)))
    return verify(links, fingerprint, str(fault or ""))


def export_of(script):
    return b"".join(jsonl.write(play(script).engine.links)).decode()


def test_changing_dropping_swapping_or_repeating_any_entry_is_caught_at_that_entry():
    kept = verdict(LINES).fingerprint
    for at, line in enumerate(LINES):
        before, after = LINES[:at], LINES[at + 1 :]
        spoiled = {
            "changed": (
                [*before, line.replace('"by":"referee"', '"by":"someone"'), *after],
                at + 1,
            ),
            "dropped": ([*before, *after], at + 1 if after else at),
            "repeated": ([*before, line, line, *after], at + 2),
        }
        if after:
            spoiled["swapped"] = ([*before, after[0], line, *after[1:]], at + 1)
        for how, (lines, seq) in spoiled.items():
            found = verdict(lines, kept)
            assert (found.ok, found.problems[0].seq) == (False, seq), how


def test_a_line_that_is_cut_is_the_first_bad_entry():
    assert [problem.seq for problem in verdict([*LINES[:9], LINES[9][:50]]).problems] == [10]


def test_any_entrys_fingerprint_is_found_short_or_whole():
    tenth = verdict(LINES[:10]).fingerprint
    assert verdict(LINES, tenth).follows == verdict(LINES, tenth[:16].upper()).follows == 49
    assert not verdict(LINES, "0" * 16).ok
    with pytest.raises(InputError):
        verdict(LINES, "abc")


def other_faces(roll):
    roll["faces"][0] = roll["faces"][0] % 6 + 1
    roll["sum"] = sum(roll["faces"])


@pytest.mark.parametrize(
    ("tag", "forge"),
    [
        ("core.rolled", other_faces),
        ("core.rolled", lambda roll: roll.update(sum=13)),
        ("core.rolled", lambda roll: roll.update(number=5)),
        ("core.rolled", lambda roll: roll.update(seed=7)),
        ("core.note-unsealed", lambda note: note.update(value="y")),
        ("core.note-unsealed", lambda note: note.update(salt=note["salt"] + "78", value="")),
        ("core.head-moved", lambda move: move.update(to=99)),
    ],
    ids=range(7),
)
def test_a_forgery_is_caught_though_every_hash_was_made_again(tag, forge):
    entries = entries_of(export_of(f"{PLAYED}end"))
    assert verdict(rehashed(entries)).ok
    event, seq = event_in(entries, tag)
    forge(event)
    assert verdict(rehashed(entries)).problems[0].seq == seq


def test_verifying_needs_no_game():
    assert verdict(rehashed(entries_of("".join(LINES).replace("dying-sun", "unheard-of")))).ok
