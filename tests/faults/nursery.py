"""A program that imports sandlog once, and then forks a process for each command it is sent.

Start-up is most of a command's time. Without it a test can afford hundreds of processes, and a
kill at a random moment lands in the work, not among the imports.
"""

import gc
import json
import os
import pkgutil
import selectors
import signal
import sys
import time
import traceback
from importlib import import_module

import mishaps

import sandlog
from sandlog.cli.main import main
from sandlog.commands.rules.game import game_names

HANG_SECONDS = 300


def be_the_command(request, out, err):
    os.chdir(request["folder"])
    os.environ.update(request["env"])
    for number, stream in enumerate((os.open(request["stdin"], os.O_RDONLY), out, err)):
        os.dup2(stream, number)
    sys.stdin, sys.stdout, sys.stderr = map(os.fdopen, range(3), "rww")
    sys.argv = ["sandlog", *request["arguments"]]
    signal.alarm(HANG_SECONDS)
    status = 70
    try:
        for name, arguments in request["mishaps"].items():
            getattr(mishaps, name)(*arguments)
        main()
    except SystemExit as leaving:
        status = leaving.code
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stderr.flush()
        os._exit(status)


def drained(*pipes):
    data = dict.fromkeys(pipes, b"")
    with selectors.DefaultSelector() as selector:
        for pipe in pipes:
            selector.register(pipe, selectors.EVENT_READ)
        while selector.get_map():
            for key, _ in selector.select():
                data[key.fd] += (chunk := os.read(key.fd, 2**20))
                if not chunk:
                    selector.unregister(key.fd)
                    os.close(key.fd)
    return [each.decode() for each in data.values()]


def answer(request):
    (out, out_end), (err, err_end) = os.pipe(), os.pipe()
    began = time.monotonic()
    if not (child := os.fork()):
        be_the_command(request, out_end, err_end)
    os.close(out_end)
    os.close(err_end)
    if request["kill_after"] is not None:
        time.sleep(request["kill_after"])
        os.kill(child, signal.SIGKILL)
    streams = drained(out, err)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return [status, *streams, time.monotonic() - began]


if __name__ == "__main__":
    for module in pkgutil.walk_packages(sandlog.__path__, "sandlog."):
        if not module.name.startswith(("sandlog.cli.prompt.", "sandlog.cli.serve.")):
            import_module(module.name)
    game_names()
    gc.freeze()
    # A descriptor of its own, so that no child finds a request in the buffer of `sys.stdin`.
    for line in os.fdopen(os.dup(0)):
        print(json.dumps(answer(json.loads(line))), flush=True)
