"""Every number on the replay page leads to its own entry, and to its own rows there.

The witness knows nothing of marks. It changes one term of an event, has the game tell the event
again in plain words, and sees which numbers move. So two rows of one amount cannot pass for each
other.
"""

import random
import re
from fractions import Fraction
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from sandlog import kit
from sandlog.cli.web.page import replay_page
from sandlog.events.base import Tally
from sandlog.events.errors import InputError
from sandlog.events.games.dying_sun import AttackRolled
from sandlog.projections.games.dying_sun import text as dying_sun_text
from sandlog.projections.history.actions import named_action
from sandlog.projections.state.event_search import find_all, strings_in
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.text.english import figure, from_sum, spaced, spans_of
from sandlog.projections.views.links import parted
from sandlog.projections.views.sentences import sentence, sentences
from sandlog.projections.views.visibility import Visibility
from support import FIXTURES, play, play_fixture
from support.amending import amend
from support.counts import times
from support.duels import DUEL
from support.numbers import Page
from support.players import GAMES, random_fight
from support.seeds import imported

DIGITS = re.compile(r"[\d¼½¾]+(?:\.\d+)?")
QUARTERS = {"¼": ".25", "½": ".5", "¾": ".75"}


def amount(digits):
    return Fraction(digits.replace("−", "-").translate(str.maketrans(QUARTERS)))


def with_term_raised(value, term):
    if value is term:
        return replace(term, amount=term.amount + (100 if term.amount >= 0 else -100))
    if isinstance(value, msgspec.Struct):
        fields = {name: getattr(value, name) for name in value.__struct_fields__}
        return replace(value, **{k: with_term_raised(v, term) for k, v in fields.items()})
    if isinstance(value, tuple):
        return tuple(with_term_raised(each, term) for each in value)
    return value


class Witness:
    def __init__(self, table, viewer):
        self.page = Page(replay_page(table.engine, viewer=viewer, lasting=False))
        self.seen = Visibility(table.engine.replay, viewer, posted=True)
        self.model, self.history = table.engine.replay.model, table.engine.replay.history
        self.is_referee = viewer == REFEREE
        self._told = {}
        self.renamed = any("name=" in e.line and e.verb == "set" for e in self.history.entries)

    def told(self, seq):
        """Give each moment of an entry, with its sentence."""
        if seq not in self._told:
            moments = list(self.seen.moments(self.history[seq]))
            self._told[seq] = list(zip(moments, sentences(self.model, moments), strict=True))
        return self._told[seq]

    def holder(self, seq, place):
        """Find the event of a reason. The reasons come in the order of their events."""
        told = iter(self.told(seq))
        for reason in self.page.reasons(seq)[: place + 1]:
            found = next(
                (moment, text)
                for moment, text in told
                if moment.event.__struct_config__.tag == reason["type"]
                and reason["text"].startswith(text.removesuffix("."))
                and (text or self.may_be(moment, reason))
            )
        return found

    def may_be(self, moment, reason):
        """Say whether a reason may be that of an untold event. A player has few of those."""
        if any(text == reason["text"] for _, text in self.told(moment.entry.seq)):
            return False
        if self.is_referee:
            return True
        if slot := getattr(moment.event, "slot", None):
            return (
                moment.shows(slot.who) == (reason["sums"][0]["total"] is not None)
                if reason["sums"]
                else True
            )
        who = getattr(moment.event, "who", None)
        return not who or moment.name(who) in reason["text"]

    def wordings(self, moment, text):
        for tell in (self.model.presenter.brief, lambda each: sentence(self.model, each)):
            if words := tell(moment):
                yield words, tell
        if text:
            yield text, lambda _: text

    def covering(self, line, number, moment, text):
        """Give the event's words that stand round a number, their start, and what tells them."""
        for words, tell in self.wordings(moment, text):
            for found in re.finditer(re.escape(words.removesuffix(".")), line.text, re.IGNORECASE):
                if found.start() <= number.start < found.end():
                    return words, found.start(), tell
        return None

    def movers(self, moment, words, tell, offset):
        """Say of each term whether it moves the number at an offset, where that can be told."""
        before = DIGITS.findall(words)
        place = sum(found.end() <= offset for found in DIGITS.finditer(words))
        for name, tally in find_all(moment.event, Tally):
            for term in tally.terms:
                event = with_term_raised(moment.event, term)
                after = DIGITS.findall(tell(replace(moment, event=event)) or "")
                if len(after) == len(before):
                    yield name, term, after[place] != before[place]

    def check_line(self, line):
        starts = {}
        for number in line.numbers:
            action, seq, place, *rows = number.link
            moment, text = self.holder(seq, place)
            if rows:
                self.check_amount(line, number)
            if seq in line.cited and (found := self.covering(line, number, moment, text)):
                words, start, tell = found
                # Two events with the same words each have their own.
                assert starts.setdefault(id(moment), start) == start
                self.check_rows(number, self.movers(moment, words, tell, number.start - start))
            else:
                # A pool's size is told with the roll that answers it.
                assert self.page.lit(number) == [(amount(number.digits), "pool")] or rows[1:]
                assert any(
                    getattr(other.event, "slot", None) == moment.event.slot
                    and self.covering(line, number, other, said)
                    for cited in line.cited
                    for other, said in self.told(cited)
                )
            steps = [step["seq"] for step in self.page.frames[action]["why"]["steps"]]
            if (named := named_action(moment.event)) and self.history.is_live(seq):
                assert named in steps or self.seen.hides(named)
                assert action == named or self.seen.hides(named)

    def check_amount(self, line, number):
        total = sum(Fraction(each) for each, _ in self.page.lit(number))
        shown = amount(number.digits)
        # Words such as "loses" and "off", or a minus that stands apart, may give the sign.
        assert total == shown or (total == -shown < 0 and line.text[number.start - 1] != "+")

    def check_rows(self, number, movers):
        _, seq, place, *rows = number.link
        sums, movers = self.page.reasons(seq)[place]["sums"], list(movers)
        moved = [(name, term.amount, term.what) for name, term, moves in movers if moves]
        still = [(name, term.amount, term.what) for name, term, moves in movers if not moves]
        if not rows:
            # It is in no sum, or is made from two, or from terms that the viewer is not shown.
            shown = {(s["name"], t["amount"], t["what"]) for s in sums for t in s["terms"]}
            assert len({name for name, *_ in moved}) != 1 or not set(moved) <= shown
            return
        name = sums[rows[0]]["name"]
        if not rows[1:]:
            assert all(each[0] == name for each in moved)
            assert all(each[0] != name for each in still)
            return
        lit = [(name, *row) for row in self.page.lit(number)]
        assert all(each in lit for each in moved)
        assert all(each in moved for each in lit if each in still)
        assert len(set(rows[1:])) == len(rows[1:])

    def check_summary(self, line, topics):
        for number in line.numbers:
            if isinstance(number.link[0], str):
                assert tuple(number.link) in topics or not number.link[1]
                continue
            assert len(number.link) == 3, line
            moment, text = self.holder(*number.link[1:])
            names = moment.name(moment.event.who), self.seen.replay.fight.name(moment.event.who)
            assert line.text.startswith(names) or text.startswith("Each of") or self.renamed
            # A sheet may be told in other words than its line was, and with more of its numbers.
            assert number.digits in text or moment.entry.verb in ("join", "set"), line

    def untapped(self, line):
        """Give the digits that cannot be tapped, other than users', dice and entries' numbers."""
        letters = list(line.text)
        for digits, start, _ in line.numbers:
            letters[start : start + len(digits)] = "_" * len(digits)
        text = "".join(letters)
        for word in self.words:
            text = re.sub(re.escape(word), "", text, flags=re.IGNORECASE)
        return DIGITS.findall(re.sub(r"#\d+|\d*d[\dF]+|\d+ others|[\da-f]{16}", "", text))

    def check(self):
        page = self.page
        strings = strings_in([entry.events for entry in self.history.entries])
        words = {form for each in strings if DIGITS.search(each) for form in (each, spaced(each))}
        self.words = sorted(words, key=len, reverse=True)
        topics = {
            (token["who"], topic)
            for frame in page.frames.values()
            for token in frame["picture"]["tokens"]
            for topic in (
                token["health"]["field"],
                *token["facts"],
                *(badge["topic"] or badge["text"] for badge in token["badges"]),
            )
        }
        # An amendment's old entries have the `why` of their copies, and are never shown.
        shown = [
            c for c in page.captions if not (page.frames[c.cited[0]]["amended"] or {}).get("copy")
        ]
        for line in [*page.mechanics, *shown]:
            self.check_line(line)
        for line in page.summaries:
            self.check_summary(line, topics)
        for line in [*page.mechanics, *page.summaries]:
            assert not self.untapped(line), line
        return sum(len(line.numbers) for line in [*page.mechanics, *shown, *page.summaries])


def check_for_the_referee_and_a_player(table):
    assert Witness(table, REFEREE).check()
    Witness(table, Viewer((next(iter(table.engine.replay.fight.roster)),))).check()


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.jsonl")))
def test_every_number_of_a_fixture_leads_to_its_own_rows(name):
    check_for_the_referee_and_a_player(imported((FIXTURES / f"{name}.jsonl").read_text()))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(times(3, 40)))
def test_every_number_of_random_play_leads_to_its_own_rows(game, seed):
    kind = {"house": seed % 3 == 0, "awkward": seed % 3 == 1, "invents": seed % 3 == 2}
    dice = ("table", "engine")[seed % 2]
    check_for_the_referee_and_a_player(random_fight(game, random.Random(seed), 70, dice, **kind))


def test_every_number_of_an_amended_fight_leads_to_its_own_rows():
    table = play(
        DUEL + "attack Ana Bo\nroll Ana 11\nattack Bo Ana\nroll Bo 12\nchoose Bo extra-damage\n"
    )
    amend(table.engine, "7", "roll Ana 3")
    check_for_the_referee_and_a_player(table)


def page_of(table, viewer=REFEREE):
    return Page(replay_page(table.engine, viewer=viewer, lasting=False))


def line_with(lines, words):
    (line,) = (each for each in lines if words in each.text)
    return line


def test_the_witness_refuses_another_row_of_the_same_amount():
    witness = Witness(play(DUEL + "set Ana attack=4 ruling=Test\nattack Ana Bo roll=4"), REFEREE)
    line = line_with(witness.page.mechanics, "4+4=8")
    die, bonus, _ = line.numbers
    witness.check_line(line)
    for wrong in (die._replace(link=bonus.link), bonus._replace(link=die.link)):
        with pytest.raises(AssertionError):
            witness.check_line(line._replace(numbers=[wrong]))


def test_a_number_belongs_to_the_subject_and_not_to_the_nearest_name():
    line = line_with(page_of(play_fixture("rose-star-and-horse")).summaries, "Rose on tick 11")
    assert line.digits[2:4] == ["11", "4"]
    assert [each.link for each in line.numbers[2:4]] == [["Rose", "tick"], ["Rose", "DV"]]


def test_a_wounds_penalty_in_a_summary_lights_the_wound():
    page = page_of(play_fixture("blood-on-the-sand"))
    penalty = next(each for each in page.summaries if "left shoulder" in each.text).numbers[-1]
    assert page.lit(penalty) == "Aban Dar rolls 3,5 on the Wounds Table: left shoulder (−1 STR)."


def test_digits_in_users_text_cannot_be_tapped():
    page = page_of(
        play("""
        fight "Room 101" rules=acme dice=table
        join Ana side=team-1 name="Guard 4" dexterity=4
        join Bo side=team-2 name="🐺 2"
        equip Ana ak-47 ability=archery speed=3
        learn Ana strike-9 reach=close
        effect Bo hex-13 attack=-1
        hurt Bo 1 "Fell 20 feet, 2 times"
        note "Took 5 minutes"
        """)
    )
    tapped = {line.cited[0]: line.digits for line in page.captions}
    assert tapped == {1: [], 2: ["4"], 3: [], 4: ["3"], 5: [], 6: ["−1"], 7: ["1", "1"], 8: []}
    assert line_with(page.summaries, "ak 47").digits == ["4", "3"]


def test_a_title_that_is_a_number_takes_no_link_away():
    page = page_of(play(DUEL.replace("Duel", "20") + "hurt Bo 1"))
    assert line_with(page.summaries, "Ana: 20 hit points").digits == ["20", "0"]


def with_sentence(table, monkeypatch, write):
    """Give the page of a fight whose game tells every attack's roll in these words."""
    rows = dying_sun_text.WORDS._rows
    monkeypatch.setitem(rows, AttackRolled, rows[AttackRolled]._replace(sentence=write, brief=None))
    return page_of(table)


def test_unmarked_numbers_light_their_sentence_though_a_row_has_their_amount(monkeypatch):
    def write(_, event):
        return f"It is {event.total.total} on 2d6: 7−2, −3 and 1.5, as in #2."

    page = with_sentence(play(DUEL + "attack Ana Bo roll=4"), monkeypatch, write)
    for line in (line_with(page.mechanics, "It is"), line_with(page.captions, "It is")):
        assert line.digits[1:] == ["7", "2", "−3", "1.5"]
        assert all(page.lit(each).endswith("as in #2.") for each in line.numbers)


@pytest.mark.parametrize("change", [int, lambda text: text.center(5, "*"), cache(str)])
def test_a_game_may_treat_what_the_kit_writes_as_any_string(monkeypatch, change):
    def write(_, event):
        return f"It is {change(kit.number(event.total))}."

    table = play(DUEL + "attack Ana Bo roll=4")
    page, told = with_sentence(table, monkeypatch, write), table.log()[-1]["text"]
    line = line_with(page.captions, "It is")
    assert line.text == " ".join(told) and line.text.isascii() and len(line.numbers) == 1


def test_text_has_marks_only_while_they_are_read():
    assert figure("7 grit", "Ana", "grit") == "7 grit"
    assert from_sum("0", Tally(())) == "0"
    spans = spans_of(lambda: f"on {figure('7 grit', 'Ana', 'grit')}.")
    assert [(text, source[:2]) for text, source in spans] == [
        ("on ", ("", "")),
        ("7 grit", ("Ana", "grit")),
        (".", ("", "")),
    ]
    assert parted("on 7 grit.") == ("on 7 grit.", [])


@pytest.mark.parametrize(
    "mark", ["\ud8001\ud801", "\ud802[1]\ud8027\ud802"], ids=["figure", "link"]
)
def test_a_user_cannot_type_a_mark(mark):
    with pytest.raises(InputError, match="lone surrogate"):
        play(DUEL).do(f'note "{mark}"')


def test_a_players_links_do_not_depend_on_a_foes_hidden_words():
    def digits(skill):
        table = play(f"""fight T rules=virtual-illusions dice=table
            join Ana side=a dodge=10
            join Bo side=b dodge=5
            skill Bo {skill}=3""")
        return line_with(page_of(table, Viewer(("Ana",))).summaries, "Ana: Dodge 10").digits

    assert digits("dodge-10") == digits("riding") == ["10"]
