"""A seat is answered in plain words, in every game and through random play."""

import json
import random
from contextlib import closing, suppress

import msgspec
import pytest

from sandlog.cli.serve.requests import error_response
from sandlog.commands.amend.amend import AmendmentRequest
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.rules.rule import Refusal, Remedy
from sandlog.commands.rules.value_types import quoted
from sandlog.commands.seats import permission, queries, writes
from sandlog.commands.seats.table import Table
from sandlog.commands.seats.writes import WriteContext
from sandlog.events.errors import SandlogError
from sandlog.events.storage.seats import Seat
from sandlog.projections.state.unseen import hidden_from, mentions
from support import plain, players
from support.counts import times

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", players.GAMES)]

REFEREE, SPECTATOR = Seat.new("referee", "referee"), Seat.new("spectator", "spectators")
SLIPS = ["abc", "-1", "0", "99", "2.5", "1000000", "a b", "1,,2", "6+2", "none", "x:y", "3,4,5"]
ROLLS = [*SLIPS, "total=999", "successes=999", "total=x", "7,7,7", "2d6 (1, 2) 9", "3d20 (1) 9"]
SENT = WriteContext()


class Unplayed(Exception):
    """Ends a transaction, so that it stores nothing."""


class Evening:
    """A served fight, with the requests that its pages send."""

    def __init__(self, path, game, seed):
        self.rng = random.Random(seed)
        self.fight = players.open_fight(game, self.rng, house=seed % 2, invents=seed % 3 != 1)
        repo = FightRepository(path)
        with repo.store.writing(create=True):
            repo.create(self.fight.engine)
        self.table = Table(repo)
        self.table.refresh()
        self.verbs = [syntax.verb for syntax in self.engine.grammar]

    def close(self):
        self.table.repo.close()

    @property
    def engine(self):
        return self.table.engine

    def lines(self):
        self.fight.engine = self.engine
        return players.candidates(self.fight, self.rng)

    def play(self, *lines):
        """Play the first of some lines that is legal."""
        for line in lines:
            with suppress(SandlogError):
                return writes.do(self.table, REFEREE, line, SENT)
        return None

    def error_of(self, request, *arguments):
        """Make a request, and take back whatever it stores."""
        try:
            with self.table.repo.writing():
                request(self.table, *arguments)
                raise Unplayed
        except Unplayed:
            self.table.refresh()
            return None
        except SandlogError as error:
            return error

    def player(self, who=None):
        who = who or self.rng.choice(sorted(self.engine.replay.fight.roster))
        return Seat.new("player", who, [who])

    def filled_forms(self, seat, count):
        """Fill in actions' forms as forms.js would, with any choice and with slips."""
        rng, unseen = self.rng, hidden_from(permission.viewer_of(seat), self.engine.replay.fight)
        forms = [form for form in queries.forms(self.engine) if form.for_players]
        for form in rng.choices(forms, k=count):
            words = [form.verb, quoted(seat.name)]
            for blank in form.blanks[1:]:
                if blank.key in ("ruling", "label") or not (blank.required or rng.random() < 0.2):
                    continue
                choices = [each for each in blank.choices if each not in unseen]
                fits = blank.closed or rng.random() < 0.7
                value = quoted(rng.choice((choices or ["1", "2", "60"]) if fits else SLIPS))
                option = blank.key if blank.kind == "flag" else f"{blank.key}={value}"
                words.append(value if blank.kind == "word" else option)
            yield " ".join(words)

    def check(self, *texts):
        for text in texts:
            assert not plain.notation_in(text) and not plain.quotes_a_line(text, self.verbs), text


def evenings(game, folder):
    for seed in range(times(3, 30)):
        with closing(Evening(folder / f"{seed}.db", game, seed)) as evening:
            yield evening


def reply_to(error):
    with pytest.raises(StopIteration) as stop:  # It awaits nothing, and so needs no event loop.
        error_response(None, error).send(None)
    return json.loads(stop.value.value.body)


def check_error(evening, seat, error):
    """Check what notices.js shows of an error, and count the remedies that were played."""
    reply = reply_to(error)
    reasons, remedies = reply.get("reasons", []), reply.get("remedies", [])
    evening.check(*reply["advice"], *(each["label"] for each in remedies))
    assert all(map(plain.is_whole, reply["advice"])), reply["advice"]
    if seat.role == "player":
        messages = [each["text"] for each in reasons] or [reply["error"]]
        evening.check(*map(plain.labelled, messages), *(each["rule"] for each in reasons))
        assert not any("form" in each for each in remedies)
        unseen = hidden_from(permission.viewer_of(seat), evening.engine.replay.fight)
        assert not mentions([json.dumps(reply, ensure_ascii=False)], unseen), reply
    for remedy in error.parts if isinstance(error, Refusal) else ():
        if isinstance(remedy, Remedy):
            syntax = evening.engine.grammar.named(remedy.line.split()[0])
            assert set(remedy.blanks) <= {*syntax.options, *(word.key for word in syntax.words)}
            assert remedy.blanks or evening.engine.read(tokens(remedy.line))
    offered = [each["lines"] for each in remedies if "lines" in each]
    for first, *then in offered:
        assert not evening.error_of(writes.do, seat, first, SENT, then), (first, then)
    return len(offered)


def test_a_refusal_is_plain_and_its_remedies_play(game, tmp_path):
    refused = played = 0
    for evening in evenings(game, tmp_path):
        for _ in range(25):
            seat = evening.player()
            for line in evening.filled_forms(seat, 5):
                for sender in (seat, REFEREE):
                    if error := evening.error_of(writes.do, sender, line, SENT):
                        refused, played = refused + 1, played + check_error(evening, sender, error)
            for line in evening.lines()[:3]:
                if error := evening.error_of(writes.do, REFEREE, line, SENT):
                    played += check_error(evening, REFEREE, error)
            for owed in [it for it in evening.table.scene(REFEREE).owed if it.dice][:1]:
                seat, names = evening.player(owed.who), [owed.question] * 3 + ["1.stale"]
                for name, answer in zip(names, evening.rng.sample(ROLLS, 4), strict=True):
                    if error := evening.error_of(writes.answer, seat, name, answer, SENT):
                        check_error(evening, seat, error)
            evening.play(*evening.lines())
    assert refused > 300 and played > 30


def take_back_or_correct(evening):
    rng, history = evening.rng, evening.engine.replay.history
    if rng.random() < 0.5:
        head = history.head
        evening.play(rng.choice(["undo", "undo 2", "undo 12"]))
        evening.play(rng.choice(["redo", "redo 2", f"switch {head}"]))
        return
    seq, line = str(rng.choice(history.line[-4:])), rng.choice(evening.lines() or ["next"])
    how = rng.choice([{"drop": True}, {"line": line}, {"line": line, "insert": True}])
    with suppress(SandlogError):
        request = AmendmentRequest(seq, skip=True, **how)
        writes.amend(evening.table, REFEREE, request, SENT, partial=True)


def test_the_log_each_why_and_each_history_are_plain(game, tmp_path):
    told = []
    for evening in evenings(game, tmp_path):
        table, rng, setup = evening.table, evening.rng, len(evening.engine.links)
        for _ in range(50):
            lines = evening.lines()
            by_ruling = [f'{line} ruling="Just so"' for line in lines if rng.random() < 0.05]
            evening.play(*by_ruling, *lines)
            if rng.random() < 0.25 and len(evening.engine.replay.history.line) > setup + 12:
                take_back_or_correct(evening)
        for seat in (evening.player(), SPECTATOR):
            view = evening.engine.view(permission.viewer_of(seat))
            subjects = []
            for line in view.log(everything=True):
                evening.check(*line.text or [line.line])
                subjects.append(str(line.seq))
                told += line.text
            for who, card in msgspec.to_builtins(view.state(seat.combatants))["combatants"].items():
                subjects += plain.figures_of(who, card)
            for subject in subjects:
                why = msgspec.to_builtins(queries.why(table, seat, subject))
                evening.check(*plain.texts_of_why(why))
    for words in ("Taken back: ", "Restored: ", "An amendment ", "House rules from now on"):
        assert any(words in text for text in told), words
