"""Things that a test's own process suffers. Each is called inside it, before the command runs."""

import ctypes
import itertools
import os
import resource
import signal
import sqlite3

_PR_CAPBSET_DROP = 24
_CAP_DAC_OVERRIDE = 1


def full_disk(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def memory_cap(mebibytes):
    resource.setrlimit(resource.RLIMIT_AS, (mebibytes * 2**20, mebibytes * 2**20))


def obey_permissions():
    """Give up root's right to write to any file, in the program that this process runs next."""
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0):
        raise OSError("root's override of permissions cannot be dropped")


def die_at_statement(fatal, tally):
    """Die as that SQL statement begins, counting from 1. A survivor leaves its count in `tally`."""
    connect, numbers = sqlite3.connect, itertools.count(1)
    record = os.open(tally, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)

    def trace(_):
        if (number := next(numbers)) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        os.pwrite(record, str(number).encode(), 0)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = traced


def impatience(seconds):
    from sandlog.events import database

    database.WAIT_SECONDS = seconds


def file_limit(size):
    from sandlog.events import limits

    limits.FILE = limits.FILE._replace(most=size)


def next_format():
    """Become the next release, whose migration copies every entry, as a real one might."""
    from sandlog.events import database, entry, schema

    database.FORMAT = entry.FORMAT = version = entry.FORMAT + 1

    @schema.migrations()
    def rebuild(db):
        db.execute("CREATE TABLE moved AS SELECT * FROM entries")
        db.execute("DROP TRIGGER entries_no_delete")
        db.execute("DELETE FROM entries")
        db.execute("INSERT INTO entries SELECT * FROM moved ORDER BY fight, seq")
        db.execute("DROP TABLE moved")
        db.execute(
            "CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries "
            "BEGIN SELECT RAISE(ABORT, 'append-only'); END"
        )
        db.execute(f"PRAGMA user_version = {version}")
