"""Whole processes of the installed command: start-up, long fights, and growth."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from functools import partial

from benchmarks import fights
from benchmarks.harness import heading, interleaved, milliseconds, ratio, row, timed
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.services import transfer
from support.process import COMMAND

YARDSTICK = [sys.executable, "-c", "import typer, rich.table, sqlite_utils, msgspec"]
# A child's peak memory starts from its parent's, so a small process stands between.
_MEASURED = """
import os, sys
_, status, used = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(used.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10), file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def startup(folder, plan):
    heading(f"A whole `do` on {plan.medium:,} entries", "Game", "sandlog", "of the four imports")
    for game in plan.games:
        stored = _Stored(folder, game, plan.medium)
        cases = {"do": stored.do, "imports": lambda: timed(run_quietly, YARDSTICK)[0]}
        times = interleaved(cases, plan.rounds * 5)
        row(game, milliseconds(times["do"]), ratio(times, "do", "imports"))


def flat(folder, plan):
    columns = f"{plan.short} entries", f"{plan.long:,} entries", f"among {plan.fights:,} fights"
    heading("Opening stays flat", "Game", "Command", *columns)
    for game in plan.games:
        files = {
            "short": _Stored(folder, game, plan.short),
            "long": _Stored(folder, game, plan.long),
            "crowded": _Stored(folder, game, plan.short, others=plan.fights - 1),
        }
        for command in ("state", "do", "undo"):
            cases = {name: getattr(stored, command) for name, stored in files.items()}
            times = interleaved(cases, plan.rounds * 3)
            ratios = (ratio(times, name, "short") for name in ("long", "crowded"))
            row(game, f"`{command}`", milliseconds(times["short"]), *ratios)
        files["crowded"].path.unlink()


def growth(folder, plan):
    columns = f"{plan.long:,} entries", f"of {plan.long // 10:,}", "Peak memory"
    heading("Ten times the entries", "Game", "Command", *columns)
    for game in plan.games:
        sizes = {"small": plan.long // 10, "large": plan.long}
        commands = {name: _bulk_commands(folder, game, size) for name, size in sizes.items()}
        for verb in commands["large"]:
            peaks = []
            cases = {name: partial(_bulk, folder, commands[name][verb], peaks) for name in sizes}
            times = interleaved(cases, max(1, plan.rounds // 2))
            growing = ratio(times, "large", "small")
            row(game, f"`{verb}`", milliseconds(times["large"]), growing, f"{max(peaks)} MB")


def slips(folder, plan):
    """Compare a fight in which every other attack was undone and typed again with a clean one."""
    heading(f"Corrections, in {plan.medium:,} rounds", "Command", "With none", "With one a round")
    opening = (
        'fight "Long" rules=dying-sun\njoin A,B side=a hp=9999\nhouse critical=none fumble=none\n'
    )
    rounds = "attack A B mod=-9\nattack B A mod=-9\nnext round\n"
    for name, slip in (("clean", ""), ("slips", "attack A B mod=-8\nundo\n")):
        (script := folder / f"{name}.fight").write_text(opening + (slip + rounds) * plan.medium)
        run_quietly([COMMAND, "run", script, "--db", folder / f"{name}.db"])

    def run(name, arguments):
        return timed(run_quietly, [COMMAND, *arguments, "--db", folder / f"{name}.db"])[0]

    for arguments in (["do", "next"], ["why", "attack A B", "--at", "3"], ["audit"]):
        cases = {name: partial(run, name, arguments) for name in ("clean", "slips")}
        times = interleaved(cases, plan.rounds)
        row(f"`{arguments[0]}`", milliseconds(times["clean"]), ratio(times, "slips", "clean"))


def brought(folder, plan):
    """Compare a flurry, a pasted roll and a long spreadsheet, each with its plainer kin."""
    heading("What referees bring", "Command", "Takes", "Compared with", "Ratio")
    database = ["--db", folder / "brought.db"]
    (script := folder / "brought.fight").write_text("""fight "Gate" rules=acme dice=table
        join Ila,Orm side=a dexterity=4 melee=5 dv=4 soak=6 health=-0/-1x5/-2x8/-4/I
        equip Ila sword ability=melee accuracy=3 damage=6
        range Ila Orm melee
        set Ila next-tick=0 ruling=Posted
        set Orm next-tick=1 ruling=Posted
        battle""")
    run_quietly([COMMAND, "run", script, *database])
    for rows in (50, 500):
        lines = (f"Beast {n},4,6L/4B,claw,melee\n" for n in range(rows))
        (folder / f"{rows}.csv").write_text("Name,Melee,Soak,Weapon,Ability\n" + "".join(lines))
    pairs = {
        ("`odds` of three attacks in a flurry", "one attack"): [
            ["odds", line] for line in ("flurry Ila Orm,Orm,Orm", "attack Ila Orm")
        ],
        ("`do` with a bot's line", "the faces alone"): [
            ["do", f"throw Ila 2d6 roll={roll}"] for roll in ("@Kit 2d6 (4, 5) + 2 = 11", "4,5")
        ],
        ("`import` of 500 rows", "50 rows"): [
            ["import", folder / f"{rows}.csv", "--rules", "acme"] for rows in (500, 50)
        ],
    }

    def run(arguments):
        return timed(run_quietly, [COMMAND, *arguments, *database])[0]

    for names, both in pairs.items():
        cases = {name: partial(run, each) for name, each in zip(names, both, strict=True)}
        times = interleaved(cases, plan.rounds)
        row(names[0], milliseconds(times[names[0]]), names[1], ratio(times, *names))


class _Stored:
    """A fight in a file, with the line that comes next in it."""

    def __init__(self, folder, game, entries, others=0):
        *lines, self._next = fights.lines(game, entries + 1)
        self.path = folder / f"{game}-{entries}-{others}.db"
        self.path.unlink(missing_ok=True)
        with closing(FightRepository(self.path)) as repo, repo.store.writing(create=True) as store:
            other = fights.played(game, min(entries, 100))
            for _ in range(others):
                store.create(other.links, ())
            transfer.store(repo, SourceFile("script", "\n".join(lines)))

    def state(self):
        return self._time("state")

    def do(self):
        seconds = self._time("do", self._next)
        self._quietly("undo")
        return seconds

    def undo(self):
        self._quietly(self._next)
        return self._time("undo")

    def _time(self, *arguments):
        return timed(run_quietly, [COMMAND, *arguments, "--db", self.path])[0]

    def _quietly(self, line):
        with closing(FightRepository(self.path)) as repo:
            repo.do(line)


def _bulk_commands(folder, game, entries):
    lines, stored = fights.lines(game, entries), _Stored(folder, game, entries).path
    script, export = stored.with_suffix(".fight"), stored.with_suffix(".jsonl")
    script.write_text("\n".join(lines))
    run_quietly([COMMAND, "export", "-o", export, "--db", stored])
    new, old = ["--db", folder / "new" / "log.db"], ["--db", stored]
    # A join is amended to itself, so that every later entry is played again.
    join = next(seq for seq, line in enumerate(lines, 1) if line.startswith("join"))
    return {
        "run": ["run", script, *new],
        "verify": ["verify", *old],
        "audit": ["audit", *old],
        "stats": ["stats", *old],
        "amend": ["amend", str(join), lines[join - 1], *old],
        "report": ["report", *old],
        "report --format html": ["report", "--format", "html", *old],
        "export": ["export", *old],
        "import": ["import", export, *new],
    }


def _bulk(folder, arguments, peaks):
    shutil.rmtree(folder / "new", ignore_errors=True)
    (folder / "new").mkdir()
    seconds, peak = timed(peak_memory, [COMMAND, *arguments])
    peaks.append(peak)
    return seconds


def peak_memory(command):
    return int(run_quietly([sys.executable, "-S", "-c", _MEASURED, *command]).split()[-1])


def run_quietly(command, **env):
    done = subprocess.run(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | env,
    )
    assert done.returncode == 0, done.stderr
    return done.stderr
