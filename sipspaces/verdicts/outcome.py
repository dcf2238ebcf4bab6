"""What checking a claim establishes, as plain data that needs no numerical library to read."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from sipspaces.language import InputError, to_latex, to_text
from sipspaces.language.tree import Claim, Expr, Formula, Statement

Verdict = Literal["proved", "refuted", "tested", "unknown"]
Only = Literal["prove", "refute"]
Json = dict[str, Any]

LONGEST_TIMEOUT = 10**6


def require_timeout(seconds: float) -> None:
    if not 0 < seconds <= LONGEST_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds")


@dataclass(frozen=True)
class Settings:
    """How to check: seconds for each claim, the refuter's seed, and which search to run."""

    timeout: float = 10.0
    seed: int = 0
    only: Only | None = None

    def __post_init__(self) -> None:
        require_timeout(self.timeout)
        if not isinstance(self.seed, int) or self.seed < 0:
            raise InputError(f"the seed must be a whole number from 0 up, not {self.seed!r}")
        if self.only not in (None, "prove", "refute"):
            raise InputError(f"only must be 'prove' or 'refute', not {self.only!r}")


@dataclass(frozen=True)
class Math:
    """A piece of mathematics in both notations."""

    text: str
    latex: str

    @classmethod
    def of(cls, node: Expr | Formula | Statement) -> Math:
        return cls(to_text(node), to_latex(node))


@dataclass(frozen=True)
class Step:
    """One line of an explanation: prose and mathematics, perhaps numbered and indented."""

    parts: tuple[str | Math, ...]
    label: str = ""
    depth: int = 0


@dataclass(frozen=True)
class Side:
    """One side of a comparison that fails, and its value in the counterexample."""

    expression: Math
    value: Math
    exact: bool


@dataclass(frozen=True)
class Failure:
    """A comparison that fails in the counterexample."""

    comparison: Math
    sides: tuple[Side, ...]


@dataclass(frozen=True, repr=False)
class Outcome:
    """A claim's verdict with its evidence. docs/checking.md describes each field."""

    claim: Claim
    verdict: Verdict = "unknown"
    seconds: float = 0.0
    conditions: tuple[Math, ...] = ()
    certificate: Json | None = field(default=None, hash=False)
    steps: tuple[Step, ...] = ()
    vacuous: bool = False
    counterexample: Json | None = field(default=None, hash=False)
    failures: tuple[Failure, ...] = ()
    instances: int = 0
    tried: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    conflict: bool = False

    def as_expected(self, *, require_proof: bool = False) -> bool:
        """Whether the verdict agrees with the claim's mark, ``claim`` or ``false``."""
        if self.claim.expected_false:
            return self.verdict == "refuted"
        return self.verdict == "proved" or (self.verdict == "tested" and not require_proof)
