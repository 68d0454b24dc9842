"""What holds of the story of any fight, in every game. These read the words, as a reader does."""

import random
import re
from functools import cache

import pytest

from sandlog.projections.writeup.compose import compose
from support import awkward, players
from support.counts import cases

pytestmark = pytest.mark.slow

SEEDS, AWKWARD = cases([0, 1, 2, 3, 4, 12, 13], range(15)), range(12, 15)

WORDS = {
    "dead": r"\b(dead|dies?|kills?|killed|death)\b",
    "down": r"bleeding|pool of blood|collapses? from|blood brings|go(es)? down(?! and out)",
    "out": r"(?<!is )out of the fight",
    "fled": r"\b(flees?|flight)\b",
    "active": r"(back in|back into|returns? to) the fight",
}
PRONOUNS = {"he": "he him his", "she": "she her", "they": "they them their", "it": "it its"}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
KIND = {word: kind for kind, words in PRONOUNS.items() for word in words.split()}


def fight(game, seed):
    """Give a fight in which most have pronouns, and nobody has an epithet."""
    rng = random.Random(f"{game}{seed}")
    table = players.random_fight(
        game, rng, steps=90, dice="engine", house=seed % 3 == 0, awkward=seed in AWKWARD
    )
    described = {who: rng.choice([*PRONOUNS, None]) for who in table.engine.replay.fight.roster}
    for who, pronouns in described.items():
        if pronouns:
            table.do(f"describe {who} pronouns={pronouns}")
    table.sentences, table.narration = cache(table.sentences), cache(table.narration)
    return table, described


def reversals(table):
    """Compare everyone before and after each event, once the fight is set up."""
    replay = table.engine.replay
    for entry in replay.history.live(compose(replay, None).start):
        for moment in replay.moments(entry):
            for who in moment.before.roster:
                if moment.before.roster[who].entry != entry.seq:
                    was, now = (
                        replay.model.presenter.footing(each, who)
                        for each in (moment.before, moment.after)
                    )
                    if was != now:
                        yield entry.seq, who, was, now


@pytest.fixture(scope="module", params=players.GAMES)
def fights(request):
    return [fight(request.param, seed) for seed in SEEDS]


def test_every_death_fall_flight_and_return_is_told_once(fights):
    met = 0
    for table, _ in fights:
        sentences, changes = table.sentences(), list(reversals(table))
        for seq, who, was, now in changes:
            words = "breathes|alive" if (was, now) == ("dead", "down") else WORDS[now]
            assert any(seq in s.entries and re.search(words, s.text) for s in sentences), (seq, who)
        for state in WORDS:
            seqs = [seq for seq, _, _, now in changes if now == state]
            told = [s for s in sentences if s.entries and re.search(WORDS[state], s.text)]
            assert all(any(seq in each.entries for seq in seqs) for each in told)
            for seq in seqs:
                assert sum(seq in each.entries for each in told) <= seqs.count(seq), (seq, told)
        met += len(changes)
    assert met > 10


def test_every_healing_is_told_once(fights):
    for table, _ in fights:
        assert table.narration().count(" healed") - table.narration().count("(healed") == len(
            table.events("healed")
        )


@pytest.mark.parametrize("game", players.GAMES)
def test_a_pronoun_means_the_last_subject_or_someone_in_its_own_sentence(game):
    """The same story with nobody described says who each pronoun is."""
    met = 0
    for seed in SEEDS:
        rng = random.Random(f"{game}{seed}")
        table = players.random_fight(game, rng, steps=90, dice="engine")
        roster = table.engine.replay.fight.roster
        kinds = {
            re.sub(r"[ \d]+$", "", each.name)[:-1]
            for who, each in roster.items()
            if who[-1].isdigit()
        }
        plain = [each.text for each in table.sentences()]
        named = [re.findall(rf"\b({'|'.join(roster)})\b", text) for text in plain]
        described = {who: rng.choice(["he", "he", "she"]) for who in roster}
        table.play("\n".join(f"describe {who} pronouns={each}" for who, each in described.items()))
        for at, (text, _) in enumerate(table.sentences()):
            if any(kind in plain[at] + plain[at - 1] for kind in (*kinds, "last of them")):
                continue
            subject = named[at - 1][:1]
            if opening := re.match(r"(He|She|His|Her) ", text):
                assert named[at][:1] == subject, text
                assert described[subject[0]] == KIND[opening[1].lower()], text
                met += 1
            for found in re.finditer(r" (he|him|his|she|her)\b", text):
                known = {*subject, *re.findall(r"\w+", text[: found.start()])} & {*named[at]}
                assert KIND[found[1]] in {described[who] for who in known}, text
    assert met > 5


def test_no_stock_formula_is_used(fights):
    for table, _ in fights:
        formulas = "manages to get|Opposed by|go astray|of misses|earlier hit|at the \\w+ try"
        assert not re.search(formulas, table.narration())


def test_a_subject_who_is_called_by_a_number_took_part_in_what_is_told(fights):
    met = 0
    for table, _ in fights:
        replay = table.engine.replay
        for text, entries in table.sentences():
            nth = re.match(rf"(?:The|Another [^,]+, the) ({'|'.join(ORDINALS)})\b(?! move)", text)
            if nth and entries:
                assert ORDINALS.index(nth[1]) + 1 in {
                    number
                    for seq in entries
                    for moment in replay.moments(replay.history[seq])
                    for fight in (moment.before, moment.after)
                    for who in fight.roster
                    if repr(who) in repr(moment.event)
                    for number in numbers_of(who, fight.roster)
                }, text
                met += 1
    assert met


def numbers_of(who, roster):
    """Goblin2 is the second Goblin, and so is a G2 who is called Goblin. Goblin is the first."""
    if digits := re.search(r"\d+$", roster[who].name) or re.search(r"\d+$", who):
        return [int(digits[0])]
    return range(1, 1 + sum(not each[-1].isdigit() for each in roster))


def test_no_sentence_is_malformed(fights):
    for table, described in fights:
        for who in (None, *list(described)[:2]):
            for text, _ in table.sentences(who):
                assert re.fullmatch(r"\w[^{}\x00-\x1f]*([.”]|…\))", text), text
                assert not text[0].islower() or text.startswith(("thug", "fiend")), text
                assert not awkward.MARKS.search(text), text
                assert not re.search(r"  |,,| ,|,\.|\b(\w+) \1\b|\b(him|her|them), wh", text), text
                assert not re.search(r"\b[Tt]hey (is|has|\w+[^s]s)\b", text), text
