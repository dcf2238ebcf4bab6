import subprocess
import sys

import pytest
from typer.testing import CliRunner

from sipspaces.cli import app


@pytest.fixture(autouse=True)
def _in_an_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def invoke():
    """Runs the command in this process, whose workers are already warm."""
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.fixture
def launch():
    """Starts the command as a shell would."""
    started = []

    def start(*arguments, python=()):
        command = [sys.executable, *python, "-m", "sipspaces", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
