"""Any word can be inflected, in silence, and whatever the host program has done with pyrealb."""

import random
import re
import subprocess
import sys

import pytest

from sandlog.projections.story import lexicon
from sandlog.projections.story.fitting import cause, infinitive, predicate
from sandlog.projections.text.english import with_article
from support import awkward, play

PLURALS = {
    "Ooze": "Oozes", "Slime": "Slimes", "Darkness": "Darknesses", "Fury": "Furies",
    "Vermin": "Vermin", "Sheep": "Sheep", "Wolves": "Wolves", "Lich": "Liches",
    "Dwarf": "Dwarves", "Half-Elf": "Half-Elves", "Lizardman": "Lizardmen", "Shaman": "Shamans",
    "WereWolf": "WereWolves", "Dire WOLF": "Dire WOLVES", "NPC": "NPCs", "O'Brien": "O'Briens",
    "Man-at-arms": "Men-at-arms", "Ooze of Ash": "Oozes of Ash", "İfrit": "İfrits", "Œil": "Œils",
}  # fmt: skip


@pytest.mark.parametrize("one", PLURALS)
def test_any_name_has_a_plural(one):
    assert lexicon.plural(one) == PLURALS[one]


def test_the_article_goes_by_sound():
    for phrase in ("an hour", "a unicorn", "an unimportant man", "an épée", "a ewe", "an X-ray",
                   "a one-eyed man", "an 8-ball", "a 'tis", "a …", "a меч", "an ooze"):  # fmt: skip
        assert with_article(phrase.split(" ", 1)[1]) == phrase
    assert cause("scissors") == "by scissors"


def test_verbs_that_the_tables_get_wrong_or_lack():
    told = [predicate(each) for each in ("hew it", "whiz past", "beget chaos", "smell it", "born")]
    assert told == ["hews it", "whizzes past", "begets chaos", "smells it", None]
    assert [*map(lexicon.plural_verb, ("smells", "is", "has"))] == ["smell", "are", "have"]


def test_numbers_in_words():
    assert [lexicon.ordinal(n) for n in (1, 12, 20, 43, 100, 999, 1000)] == [
        "first", "twelfth", "twentieth", "forty-third", "one hundredth",
        "nine hundred and ninety-ninth", "one thousandth",
    ]  # fmt: skip


def test_a_sample_of_the_word_list_is_inflected_as_pyrealb_does_wherever_it_can(capfd):
    import pyrealb

    words = random.Random(1).sample(sorted(pyrealb.getLexicon("en").items()), 2000)
    compared = 0
    for word, known in words:
        forms = [lexicon.plural(word.title()), with_article(word), cause(word)]
        forms += [fit(f"{word} it, then {word}") for fit in (infinitive, predicate)]
        assert not any(awkward.MARKS.search(form.replace(word, "")) for form in forms if form)
        if "V" in known and word not in (
            "hew",
            "whiz",
            "beget",
            "beware",
            "born",
            "grave",
            "savvy",
        ):
            assert lexicon.third_person(word) == pyrealb.V(word).realize()
        noun = known.get("N", {})
        if noun.get("cnt") == "yes" and noun["tab"] != "n5" and re.fullmatch("[a-z]+[^s]", word):
            theirs = pyrealb.N(word).n("p").realize()
            assert lexicon.plural(word) == {"dwarfs": "dwarves", "folks": "folk"}.get(
                theirs, theirs
            )
            compared += 1
    assert compared > 500 and tuple(capfd.readouterr()) == ("", "")


def test_an_uncountable_noun_serves_as_a_name_a_weapon_and_a_cause(capfd):
    table = play("""fight Pit rules=dying-sun dice=table
        join Ana side=a hp=40
        join Ooze1..3 side=b hp=9
        equip Ana slimes size=small
        attack Ana Ooze2 roll=11
        hurt Ana 1 "oozes"
    """)
    assert "three Oozes" in table.narration() and "by oozes" in table.narration()
    assert not awkward.MARKS.search(table.report()) and tuple(capfd.readouterr()) == ("", "")


HOST = '''
import copy, pyrealb
from sandlog import Logbook

def state():
    return pyrealb.getLanguage(), pyrealb.getLexicon("en"), pyrealb.getRules("en")

pyrealb.addToLexicon("wolf", {"N": {"tab": "n1", "cnt": "yes"}})
pyrealb.addToLexicon("bind", None)
pyrealb.loadFr()
before = copy.deepcopy(state())
with Logbook("fights.db") as book:
    book.run("""fight Pit rules=dying-sun
        join Ana side=a hp=40
        join Wolf1..3 side=b hp=9
        hurt Wolf2 1 "arrow"
        intend Ana "binds the wound"
    """)
    print(" ".join(book.report().split()))
assert state() == before
print(pyrealb.NP(pyrealb.D("le"), pyrealb.N("cheval").n("p")).realize())
'''


def test_a_host_program_keeps_its_french_and_its_lexicon_and_gets_an_english_story(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", HOST], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    for words in ("three Wolves", "The second Wolf", "by an arrow", "to bind the", "les chevaux"):
        assert words in done.stdout
