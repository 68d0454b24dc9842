"""This version against an earlier release, on the same work. Whole processes, in CPU time."""

import io
import os
import re
import resource
import subprocess
import sys
import tarfile
import tomllib
from contextlib import closing
from functools import partial
from pathlib import Path
from shutil import copy
from statistics import median
from tempfile import mkdtemp

from benchmarks.harness import heading, interleaved, milliseconds, ratio, row
from sandlog.commands.repository.fights import FightRepository
from support import ROOT
from support.skirmishes import SKIRMISHES

RELEASE = "45ebf82"
_LAUNCH = "from sandlog.cli.launch import launch; launch()"
_SIMULATED = {"acme": 200, "dying-sun": 400, "sky-and-sea": 600, "virtual-illusions": 500}
_CROWDS = {6: 20, 60: 1}
"""How many fights are timed, by the number on a side."""
_HOUSE = {
    "acme": "target-number=6",
    "dying-sun": "to-hit=12",
    "sky-and-sea": "damage-step=3",
    "virtual-illusions": "win-bonus=3",
}
# A version's own random play, with copies of the first and last to join until there are eight.
_RANDOM_PLAY = """
import sys
from benchmarks import fights
from support import players

game, entries = sys.argv[1:]
player = players.player_of(game)
setup = player.setup

def eight(rng):
    lines = list(setup(rng))
    names = [line.split()[1] for line in lines if line.startswith("join ")]
    return lines + [f"join Copy{n} like={names[-(n % 2)]}" for n in range(8 - len(names))]

player.setup = eight
print(*fights._lines(game, int(entries)), sep="\\n")
"""


class _Version:
    """The command of one version, which is found first on `path`."""

    def __init__(self, folder, *path):
        self._folder = folder
        self._env = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def python(self, code, *arguments):
        command = [sys.executable, "-c", code, *map(str, arguments)]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", cwd=self._folder, env=self._env
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def __call__(self, *arguments):
        return self.python(_LAUNCH, *arguments)

    def seconds(self, *arguments):
        start = _children_seconds()
        self(*arguments)
        return _children_seconds() - start

    def seconds_beyond(self, start_up, *arguments):
        return self.seconds(*arguments) - self.seconds(*start_up)


def release(folder, plan):
    versions = {"release": _unpacked(folder), "now": _Version(folder, ROOT / "tests")}
    for version in versions.values():
        version("demo", "--format", "html")  # It compiles the source.
    for name in plan.tables or TABLES:
        TABLES[name](folder, versions, plan._replace(rounds=min(plan.rounds, 3)))


def _unpacked(folder):
    """Lay the release out as an installed package, with this version's dependencies."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"This part needs {RELEASE} in the git history."
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(home := folder / "release", filter="data")
    project = tomllib.loads((home / "pyproject.toml").read_text())
    for package, source in sorted(project["tool"]["setuptools"]["package-dir"].items()):
        (home / source).rename(home.joinpath(*package.split(".")))
    games = project["project"]["entry-points"]["sandlog.games"]
    (info := home / "sandlog-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: sandlog\nVersion: 0\n")
    points = (f"{name} = {point}\n" for name, point in games.items())
    (info / "entry_points.txt").write_text("[sandlog.games]\n" + "".join(points))
    version = _Version(folder, home, home / "tests")
    assert version.python("import sandlog; print(sandlog.__file__)").startswith(str(home))
    return version


def _simulate(folder, versions, plan):
    heading("`simulate`, in fights a second", "Game", "The release", "Now", "Quicker by")
    for game in plan.games:
        (script := folder / "skirmish.fight").write_text(SKIRMISHES[game])
        fights = _SIMULATED[game]
        one, more = (["simulate", script, "--jobs", 1, "--fights", n] for n in (1, 1 + fights))
        cases = {name: partial(each.seconds_beyond, one, *more) for name, each in versions.items()}
        times = interleaved(cases, plan.rounds)
        speeds = (f"{fights / median(times[name]):,.0f}" for name in versions)
        row(game, *speeds, ratio(times, "release", "now"))


def _chances(_folder, versions, _plan):
    heading("The demo's replay, with chances", "The release", "Now", "Quicker by")
    demo = "demo", "--format", "html", "--chances"
    times = interleaved({name: partial(each.seconds, *demo) for name, each in versions.items()}, 1)
    row(*map(milliseconds, times.values()), ratio(times, "release", "now"))


def _crowd(folder, versions, plan):
    """The fights that are timed are then written out, to count their attacks."""
    columns = (f"An attack, {size} a side" for size in _CROWDS)
    heading("ACME, `focus` against `careful`", "Version", "A large fight", *columns, "Ratio")
    tactics = "--tactic", "red=focus", "--tactic", "blue=careful"
    for name, version in versions.items():
        cases, attacks = {}, {}
        for size, fights in _CROWDS.items():
            script = folder / f"crowd-{size}.fight"
            script.write_text(SKIRMISHES["acme"].replace("..3", f"..{size}"))
            command = ["simulate", script, *tactics, "--jobs", 1, "--fights", fights]
            cases[size] = partial(version.seconds_beyond, ["check", script], *command)
            shown = (version("simulate", script, *tactics, "--show", n + 1) for n in range(fights))
            attacks[size] = sum(len(re.findall(r"^attack ", each, re.MULTILINE)) for each in shown)
        times = interleaved(cases, 1 if name == "release" else plan.rounds)
        each = {size: [seconds / attacks[size] for seconds in times[size]] for size in _CROWDS}
        cells = (milliseconds(each[size]) for size in _CROWDS)
        row(name, milliseconds(times[60]), *cells, ratio(each, 60, 6))


def _replay(folder, versions, plan):
    """The release stores the fight. This version upgrades a file, and so is given a copy."""
    title = "The replay page of 8 combatants and 300 entries"
    heading(title, "Game", "The release", "Now", "Quicker by", "Without start-up")
    for game in plan.games:
        cases, (stored, empty) = {}, (300, 0)
        for entries in (stored, empty):
            original = _random_fight(folder, versions["release"], game, entries)
            for name, version in versions.items():
                version("state", "--db", path := copy(original, original.with_stem(name)))
                page = "report", "--format", "html", "--db", path
                cases[name, entries] = partial(version.seconds, *page)
        times = interleaved(cases, plan.rounds)
        whole = {name: times[name, stored] for name in versions}
        rest = {name: [median(whole[name]) - median(times[name, empty])] for name in versions}
        ratios = (ratio(each, "release", "now") for each in (whole, rest))
        row(game, *map(milliseconds, whole.values()), *ratios)


def _audit(folder, versions, plan):
    """Each version has its own fight, since `audit` judges one of an earlier edition twice."""
    columns = "`audit` now", "`--house` against it: the release", "now"
    heading("`audit --house` on 3,000 entries", "Game", "House rule", *columns)
    for game in plan.games:
        times = {}
        for name, version in versions.items():
            stored = _random_fight(folder, version, game, 3_000)
            plain = partial(version.seconds, "audit", "--db", stored)
            cases = {"plain": plain, "house": partial(plain, "--house", _HOUSE[game])}
            times[name] = interleaved(cases, 1 if name == "release" else plan.rounds)
        ratios = (ratio(times[name], "house", "plain") for name in versions)
        row(game, f"`{_HOUSE[game]}`", milliseconds(times["now"]["plain"]), *ratios)


def _do(folder, versions, plan):
    heading("`do`", "Game", "The release", "Now", "Quicker by")
    for game in plan.games:
        original, cases = _random_fight(folder, versions["release"], game, 100), {}
        for name, version in versions.items():
            path = copy(original, original.with_stem(name))
            cases[name] = partial(version.seconds, "do", "note", "Later", "--db", path)
        times = interleaved(cases, 7 * plan.rounds)
        row(game, *map(milliseconds, times.values()), ratio(times, "release", "now"))


def _series(folder, versions, plan):
    heading("`fights` on one series", "400 fights", "800 fights", "Ratio")
    for length in (400, 800):
        with closing(FightRepository(folder / f"series-{length}.db")) as repo:
            repo.do("fight First rules=dying-sun")
            repo.do("join Hero1..6 side=party hp=9")
            for earlier in range(1, length):
                repo.do(f"fight Next after={earlier} keep=party")
                repo.do("join Foe1..6 side=foes hp=6")
    listing = partial(versions["now"].seconds, "fights", "--db")
    times = interleaved({n: partial(listing, f"series-{n}.db") for n in (400, 800)}, plan.rounds)
    row(*map(milliseconds, times.values()), ratio(times, 800, 400))


def _random_fight(folder, version, game, entries):
    script = Path(mkdtemp(dir=folder), "random.fight")
    script.write_text(version.python(_RANDOM_PLAY, game, entries))
    version("run", script, "--db", stored := script.with_suffix(".db"))
    return stored


def _children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


TABLES = {
    "simulate": _simulate,
    "chances": _chances,
    "crowd": _crowd,
    "replay": _replay,
    "audit": _audit,
    "fights": _series,
    "do": _do,
}
