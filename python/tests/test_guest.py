"""Signals, forks, threads and readers that are dropped."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

import matelane as ml
from common import MATE_IN_1, ROOT, python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use signals, forks and /proc")

# A perft of 20 ends only when it is stopped. That of a mate ends at once.
MATED = "7k/6Q1/6K1/8/8/8/8/8 b - -"


@pytest.fixture
def endless(tmp_path):
    (path := tmp_path / "endless.fen").write_text(f"{MATED}\n" * 20 + f"{MATE_IN_1}\n" * 20)
    return path


def threads():
    return set(os.listdir("/proc/self/task"))


def wait_until(holds):
    for _ in range(6000):
        if holds():
            return
        time.sleep(0.01)
    pytest.fail("it never came to hold")


@pytest.mark.parametrize(
    "call",
    [
        "ml.analyse(['startpos'] * 9, perft=20)",
        "ml.analyse('startpos', perft=20, threads=1)",
        "ml.show('startpos', mate=20)",
        "ml.scan(sys.argv[1], perft=20).read_all()",
        "ml.scan(sys.argv[2])",
    ],
)
def test_ctrl_c_interrupts_a_call_and_leaves_the_package_working(call, endless, tmp_path):
    os.mkfifo(silent := tmp_path / "silent")
    # The timer's thread can run only if the call has let go of the interpreter's lock.
    script = f"""
import os, signal, sys, threading, matelane as ml
signal.signal(signal.SIGINT, signal.default_int_handler)
ml.analyse([])
try:
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    {call}
except KeyboardInterrupt:
    print(ml.analyse("startpos")["legal_moves"][0])
"""
    ran = python("-c", script, endless, silent)
    assert (ran.stdout, ran.stderr, ran.returncode) == ("20\n", "", 0)


def test_a_reader_that_was_interrupted_stops_and_says_that_it_is_incomplete(endless):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    reader = ml.scan(endless, perft=20)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        reader.read_all()
    with pytest.raises(ValueError, match="stopped; the output is incomplete"):
        reader.read_all()


def test_ctrl_c_ends_the_command():
    # A background job inherits an ignored signal, which a child would keep.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    words = [sys.executable, "-m", "matelane", "scan", "--perft=20"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as command:
        command.stdin.write(b"startpos\n")
        command.stdin.close()
        command.stdout.readline()
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == -signal.SIGINT


def work(fens):
    book = ml.scan(ROOT / "data/positions/book.epd").read_all()
    return ml.analyse(fens, "legal_uci", threads=3).to_pydict(), int(ml.planes(fens).sum()), book.to_pydict()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_answer_as_their_parent_has(games):
    fens = [game.fen() for game in games] * 500
    expected = work(fens)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(work, [fens] * 3).get(300) == [expected] * 3


def test_a_reader_from_before_a_fork_refuses_the_child_and_serves_the_parent(tmp_path):
    (path := tmp_path / "rows.fen").write_text(f"{MATE_IN_1}\n" * 100_000)
    script = """
import os, sys, matelane as ml
reader = ml.scan(sys.argv[1])
if os.fork():
    os.wait()
try:
    print(len(reader.read_all()))
except RuntimeError as error:
    print(error)
"""
    child, parent = python("-c", script, path).stdout.splitlines()
    assert ("before a fork" in child, parent) == (True, "100000")


def test_calls_from_several_threads_do_not_mix(games):
    batches = [[game.fen()] * 3000 for game in games]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, batches)) == list(map(work, batches))


def test_a_reader_dropped_half_way_ends_its_threads_and_closes_its_file(endless, tmp_path):
    (long := tmp_path / "long.fen").write_text(f"{MATE_IN_1}\n" * 400_000)
    ml.analyse([])
    for path, options in (long, {}), (endless, {"perft": 20}):
        before, files = threads(), os.listdir("/proc/self/fd")
        reader = ml.scan(path, threads=3, **options)
        assert len(reader.read_next_batch()) > 0
        assert threads() - before
        del reader
        wait_until(lambda before=before: threads() <= before)
        assert len(os.listdir("/proc/self/fd")) <= len(files)


def test_the_interpreter_ends_with_a_reader_still_at_work(endless):
    ran = python("-c", "import sys, matelane as ml; reader = ml.scan(sys.argv[1], perft=20)", endless)
    assert (ran.stderr, ran.returncode) == ("", 0)


def test_a_panic_is_an_exception():
    # Offsets that run backwards break Arrow's own rules, and only its full validation would see it.
    offsets = pa.array([0, 90, 20], pa.int32()).buffers()[1]
    backwards = pa.Array.from_buffers(pa.string(), 2, [None, offsets, pa.py_buffer(b"k" * 20)])
    with pytest.raises(RuntimeError, match="a bug in matelane"):
        ml.analyse(backwards)


def test_importing_loads_no_other_package():
    ran = python("-c", "import sys, matelane; print({'numpy', 'pyarrow'} & set(sys.modules))")
    assert ran.stdout == "set()\n"
