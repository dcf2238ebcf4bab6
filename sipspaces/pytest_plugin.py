"""Makes pytest collect .sip files, one test for each claim, and files of theorems.

pytest loads this module in every project, so the rest of the package is imported only once a claim
or a theorem turns up.
"""

from __future__ import annotations

import sys
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("sipspaces").addoption
    add("--sip-timeout", type=float, default=10, help="seconds for each claim or theorem (10)")
    add("--sip-seed", type=int, default=0, help="seed of the search for counterexamples (0)")
    add("--sip-require-proof", action="store_true", help="fail what is only tested")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("python_files", "theorems_*.py")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if file_path.suffix != ".sip":
        return None
    from sipspaces.testing.collection import ClaimFile

    return ClaimFile.from_parent(parent, path=file_path)


def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    __tracebackhide__ = True
    if "sipspaces.testing" not in sys.modules:
        return None
    from sipspaces.testing.collection import run_if_theorem

    return run_if_theorem(pyfuncitem) or None
