"""Under `nohup` sandlog outlives a hangup, and the tests can still send signals to it."""

import signal
import subprocess
import sys

from support import ROOT
from support.process import COMMAND

IGNORING = ["sh", "-c", "trap '' INT HUP; exec \"$@\"", "sh"]


def test_play_that_was_started_with_hangups_ignored_goes_on_after_one(sandlog):
    sandlog.script("fight Pit rules=dying-sun\njoin Ana side=a hp=9")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [*IGNORING, COMMAND, "play"]
    with subprocess.Popen(command, cwd=sandlog.folder, env=sandlog.env, **pipes) as play:
        print("hurt Ana 1", file=play.stdin, flush=True)
        while "hurt Ana 1" not in (said := play.stdout.readline()):
            assert said
        play.send_signal(signal.SIGHUP)
        assert "heal Ana 1" in play.communicate("heal Ana 1\n", timeout=60)[0]
    assert play.returncode == 0


def test_a_child_of_the_tests_ignores_neither_signal():
    for name in ("INT", "HUP"):
        child = subprocess.run(["sh", "-c", f"kill -{name} $$"])
        assert child.returncode == -signal.Signals[f"SIG{name}"]


def test_nor_does_it_when_the_tests_were_started_with_both_ignored():
    test = f"{__file__}::{test_a_child_of_the_tests_ignores_neither_signal.__name__}"
    command = [*IGNORING, sys.executable, "-m", "pytest", "-p", "no:cacheprovider", test]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout
