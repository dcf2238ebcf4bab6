"""Makes pytest collect .sip files, one test for each claim, and files of theorems.

pytest loads this module in every project, so the rest of the package is imported only when a .sip
file turns up.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from sipspaces.language.tree import Claim


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("sipspaces")
    group.addoption("--sip-timeout", type=float, default=10, help="seconds for each claim (10)")
    group.addoption("--sip-seed", type=int, default=0, help="seed of the search on claims (0)")
    group.addoption(
        "--sip-require-proof", action="store_true", help="fail a claim that is only tested"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("python_files", "theorems_*.py")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ClaimFile | None:
    return ClaimFile.from_parent(parent, path=file_path) if file_path.suffix == ".sip" else None


class ClaimFile(pytest.File):
    """A .sip file."""

    def collect(self) -> Iterator[ClaimItem]:
        from sipspaces.language import InputError
        from sipspaces.language.reader import read_claims

        try:
            claims = read_claims(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for index, claim in enumerate(claims):
            yield ClaimItem.from_parent(self, name=claim.name, claims=claims[: index + 1])


class ClaimItem(pytest.Item):
    """The last of `claims`. It runs with the earlier ones that it rests on, and no others."""

    def __init__(self, *, claims: list[Claim], **options: Any) -> None:
        super().__init__(**options)
        self._claims = claims[-1:]
        for earlier in reversed(claims[:-1]):
            if any(earlier.name == cited.name for c in self._claims for cited in c.citations):
                self._claims.insert(0, earlier)

    def runtest(self) -> None:
        from sipspaces.language import InputError
        from sipspaces.report import Result
        from sipspaces.verdicts import Batch, Settings

        option = self.config.option
        try:
            batch = Batch([self._claims], Settings(option.sip_timeout, option.sip_seed))
            result = Result.of(batch.run(jobs=1)[-1])
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        self.user_properties.append(("verdict", result.verdict))
        if not result.as_expected(require_proof=option.sip_require_proof):
            marked = "\nIt is marked as false." * result.claim.expected_false
            pytest.fail(f"{result}{marked}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._claims[-1].line - 1, self.name
