"""`simulate`: against `check`, on two cores, in memory, and in each game."""

import re
from functools import partial
from statistics import median

from benchmarks.harness import heading, interleaved, milliseconds, ratio, row, timed
from benchmarks.processes import peak_memory, run_quietly
from sandlog.commands.analysis.simulation.simulator import Simulator
from support import FIXTURES, play, play_fixture
from support.process import COMMAND
from support.skirmishes import SKIRMISHES

_DEMO = [COMMAND, "simulate", FIXTURES / "blood-on-the-sand.fight", "--at", "20"]
_CHECKED, _SHARED, _MANY, _EACH_GAME = 1_000, 5_000, 50_000, 500


def simulation(folder, plan):
    _against_check(folder, plan)
    heading(f"{_SHARED:,} fights on two cores", "Processes are", "Two jobs", "One job against two")
    (folder / "sitecustomize.py").write_text(
        "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"
    )
    cases = {
        "one": partial(_simulated, _SHARED, 1),
        "forked": partial(_simulated, _SHARED, 2),
        "spawned": partial(_simulated, _SHARED, 2, PYTHONPATH=str(folder)),
    }
    times = interleaved(cases, plan.rounds)
    for name in ("forked", "spawned"):
        row(name, milliseconds(times[name]), ratio(times, "one", name))
    heading("Peak memory of the largest process", "Jobs", *(f"{n:,} fights" for n in (500, _MANY)))
    for jobs in (1, 2):
        row(jobs, *(f"{peak_memory(_command(fights, jobs))} MB" for fights in (500, _MANY)))
    _each_game(plan)


def _against_check(folder, plan):
    simulator = Simulator(play_fixture("blood-on-the-sand").engine, "20")
    for number in range(1, _CHECKED + 1):
        (folder / f"{number}.fight").write_text(simulator.script(number)[0])
    check = [COMMAND, "check", folder / "*.fight"]
    cases = {"one": partial(_simulated, _CHECKED, 1), "check": lambda: timed(run_quietly, check)[0]}
    times = interleaved(cases, plan.rounds)
    heading(f"{_CHECKED:,} fights of Blood on the Sand", "One job", "`check`", "against one job")
    row(milliseconds(times["one"]), milliseconds(times["check"]), ratio(times, "check", "one"))


def _each_game(plan):
    heading(
        "One job, three against three", "Game", "Fights a second", "Attacks a fight", "An attack"
    )
    for game in plan.games:
        simulator = Simulator(play(SKIRMISHES[game]).engine)
        scripts = (simulator.script(number)[0] for number in range(1, _EACH_GAME + 1))
        blow = re.compile(r"^(attack|shoot|counter|choose \w+ strike)\b", re.MULTILINE)
        attacks = sum(len(blow.findall(script)) for script in scripts) / _EACH_GAME
        runs = (timed(list, simulator.play(_EACH_GAME, 1))[0] for _ in range(plan.rounds))
        seconds = median(runs) / _EACH_GAME
        row(game, f"{1 / seconds:,.0f}", f"{attacks:.0f}", f"{seconds / attacks * 1e6:.0f} µs")


def _command(fights, jobs):
    return [*_DEMO, "--fights", str(fights), "--jobs", str(jobs)]


def _simulated(fights, jobs, **env):
    return timed(partial(run_quietly, **env), _command(fights, jobs))[0]
