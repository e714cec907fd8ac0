"""One run in a process of its own, which something goes wrong with."""

import multiprocessing
import os
import resource
import signal
import sys
from collections import Counter

from pbp.referee.running.watch import run_folder

WATCHED = ("referee", "files.py", "sending.py", "client.py", "cache.py")


def _traced(folder, moment, on_line):
    def trace(frame, event, _):
        if event == "line":
            on_line((frame.f_code.co_filename, frame.f_lineno))
        return trace

    def enter(frame, *_):
        parts = frame.f_code.co_filename.split(os.sep)
        return trace if "pbp" in parts[-3:] and any(name in parts[-2:] for name in WATCHED) else None

    sys.settrace(enter)
    run_folder(folder, lambda: moment)


def list_points(folder, moment):
    """Each line that a whole run passes, the first and the last time that it does, in order."""
    passes, points = Counter(), []

    def note(line):
        passes[line] += 1
        points.append((line, passes[line]))

    _traced(folder, moment, note)
    sys.settrace(None)
    return [(line, count) for line, count in points if count in (1, passes[line])]


def die_at(folder, moment, point):
    passes = Counter()

    def count(line):
        passes[line] += 1
        if (line, passes[line]) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    _traced(folder, moment, count)


def run_with_little_room(folder, moment, room):
    """No file can grow past `room` bytes, as on a disk that has filled."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    report = run_folder(folder, lambda: moment)
    return str(report.error or "")


def _serve(pipe, action, values):
    pipe.send(action(*values))


def apart(action, *values):
    """The action's result and the process's exit code. A fork server spares each one the imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "pbp.forum.client", "pbp.games.streetball.reading"])
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, action, values))
    process.start()
    theirs.close()
    try:
        result = ours.recv()
    except EOFError:
        result = None
    process.join()
    return result, process.exitcode
