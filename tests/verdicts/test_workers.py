"""Workers are reused while they behave, and killed when they do not."""

import os
import sys
import textwrap

import pytest

from sipspaces import InputError
from sipspaces.verdicts.workers import Pool, close_idle_workers

TASKS = """
    import os
    import time
    from sipspaces import InputError

    def report_pid(channel):
        channel.start_clock()
        print("noise from a library", flush=True)
        channel.publish(os.getpid())

    def look_at_input(channel):
        channel.publish(os.path.samestat(os.fstat(0), os.stat(os.devnull)))

    def stick(channel):
        report_pid(channel)
        sum(range(10**18))  # one call that never releases the interpreter

    def ask_for_more(channel):
        channel.start_clock()
        channel.start_clock(600)
        time.sleep(1)
        channel.publish(7)

    def crash(channel):
        report_pid(channel)
        os._exit(7)

    def fail(channel):
        raise BaseException("a panic")

    def refuse(channel):
        raise InputError("no good")
"""


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    (tmp_path / "worker_tasks.py").write_text(textwrap.dedent(TASKS))
    monkeypatch.syspath_prepend(tmp_path)
    close_idle_workers()  # they were started with the old import path
    yield __import__("worker_tasks")
    close_idle_workers()


def run(task, seconds=60):
    ending = Pool().run(task, (), seconds)
    return ending.answer, ending.mishap


def test_a_workers_standard_input_is_the_null_device(tasks):
    assert run(tasks.look_at_input) == (True, None)


def test_one_worker_serves_many_tasks(tasks):
    published, mishap = run(tasks.report_pid)
    assert mishap is None
    assert published not in (None, os.getpid())
    assert run(tasks.report_pid) == (published, None)


@pytest.mark.parametrize(
    ("name", "seconds", "cause"), [("stick", 0.2, "time limit"), ("crash", 60, "status 7")]
)
def test_a_lost_worker_leaves_its_findings_and_is_replaced(tasks, name, seconds, cause):
    pid, mishap = run(getattr(tasks, name), seconds)
    assert cause in mishap
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    assert run(tasks.report_pid)[1] is None


def test_a_task_may_be_given_more_time(tasks):
    published, mishap = run(tasks.ask_for_more, 0.2)
    assert (published, mishap) == (7, None)


def test_python_ignores_a_path_object_in_its_path_and_so_do_workers(tasks, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [tmp_path, *sys.path])
    assert run(tasks.report_pid)[1] is None


def test_an_exception_is_a_mishap(tasks):
    assert "BaseException: a panic" in run(tasks.fail)[1]


def test_bad_input_is_raised_in_the_caller(tasks):
    with pytest.raises(InputError, match="no good"):
        run(tasks.refuse)
