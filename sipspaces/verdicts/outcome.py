"""What checking a claim establishes, as plain data that needs no numerical library to read."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

from sipspaces.language import InputError, parse_term, to_latex, to_text
from sipspaces.language.latex import LatexPrinter
from sipspaces.syntax.tree import Citation, Claim, Expr, Formula, Statement

Verdict = Literal["proved", "refuted", "tested", "unknown", "unchecked"]
Only = Literal["prove", "refute"]
Json = dict[str, Any]

LONGEST_TIMEOUT = 10**6
WIDEST_PMATRIX = 10
"""amsmath refuses more columns."""


class Contradiction(RuntimeError):
    """A claim was both proved and refuted. That is a bug in this package, never a verdict."""


def require_timeout(seconds: object) -> None:
    if not isinstance(seconds, Real):
        raise InputError(f"the timeout must be a number of seconds, not {seconds!r}")
    if not 0 < float(seconds) <= LONGEST_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds")


@dataclass(frozen=True)
class Settings:
    """How to check: seconds for each claim, the refuter's seed, and which search to run."""

    timeout: float = 10.0
    seed: int = 0
    only: Only | None = None
    work: int | None = None
    """If given, the prover has one turn of so much work, and then the refuter has one."""

    def __post_init__(self) -> None:
        require_timeout(self.timeout)
        if not isinstance(self.seed, int) or self.seed < 0:
            raise InputError(f"the seed must be a whole number from 0 up, not {self.seed!r}")
        if self.only not in (None, "prove", "refute"):
            raise InputError(f"only must be 'prove' or 'refute', not {self.only!r}")


@dataclass(frozen=True)
class Theorem:
    """A statement written as a Python function. `text` is its docstring, on one line."""

    name: str
    title: str
    text: str
    source: str
    line: int
    expected_false: bool = False
    excuse: str | None = None
    """Why it cannot be checked, if it cannot."""
    replay: str | None = None
    """The code of the one instance to try, in place of a search."""
    citations: tuple[Citation, ...] = ()


def located(claim: Claim | Theorem, cause: str) -> str:
    """`cause`, preceded by the place of the claim."""
    place = f"{claim.source}:{claim.line}: " if claim.source else ""
    return f"{place}in {claim.name}: {cause}"


@dataclass(frozen=True)
class Math:
    """A piece of mathematics in both notations."""

    text: str
    latex: str

    @classmethod
    def of(cls, node: Expr | Formula | Statement) -> Math:
        return cls(to_text(node), to_latex(node))

    @classmethod
    def of_exact(cls, value: str | list[Any], has_matrices: bool = False) -> Math:
        r"""A number in the claim language, or lists of them, of which the innermost may be rows.

        >>> matrix = Math.of_exact([["1", "0"], ["2", "1"]], has_matrices=True)
        >>> print(matrix.text, matrix.latex)
        [[1, 0], [2, 1]] \begin{pmatrix} 1 & 0 \\ 2 & 1 \end{pmatrix}
        """
        return cls._nested(value, lambda text: cls(text, to_latex(parse_term(text))), has_matrices)

    @classmethod
    def of_digits(cls, value: str | list[Any], has_matrices: bool = False) -> Math:
        r"""The leading digits of a number, or a list of them.

        >>> print(Math.of_digits("1.41...e-9").latex)
        1.41\ldots \cdot 10^{-9}
        """
        if not isinstance(value, str):
            return cls._nested(value, cls.of_digits, has_matrices)
        latex = re.sub(r"e\+?(-?\d+)", r" \\cdot 10^{\1}", value)
        return cls(value, latex.replace("...", r"\ldots").replace("+/-", r"\pm"))

    @classmethod
    def _nested(cls, value: Any, read: Callable[[str], Math], has_matrices: bool) -> Math:
        if isinstance(value, str):
            return read(value)
        if has_matrices and value and value[0] and isinstance(value[0][0], str):
            rows = [list(map(read, row)) for row in value]
            text = ", ".join(f"[{', '.join(entry.text for entry in row)}]" for row in rows)
            latex = r" \\ ".join(" & ".join(entry.latex for entry in row) for row in rows)
            if len(rows) > WIDEST_PMATRIX:
                array = rf"\begin{{array}}{{{'c' * len(rows)}}} {latex} \end{{array}}"
                return cls(f"[{text}]", rf"\left({array}\right)")
            return cls(f"[{text}]", rf"\begin{{pmatrix}} {latex} \end{{pmatrix}}")
        entries = [cls._nested(entry, read, has_matrices) for entry in value]
        text, latex = ", ".join(e.text for e in entries), ", ".join(e.latex for e in entries)
        return cls(f"({text})", LatexPrinter().brackets(latex))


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
    exact: Math | None
    """The value in closed form, if it has a short one."""
    digits: Math
    """Its leading digits, cut and not rounded, with dots if more follow."""


@dataclass(frozen=True)
class Failure:
    """A comparison that fails in the counterexample, or an ``any`` that holds at no index."""

    comparison: Math
    sides: tuple[Side, ...]
    indices: tuple[tuple[str, int], ...] = ()
    """Those of the ``all`` around it, at which it first fails."""
    witness: tuple[Side, ...] = ()
    """In the Loewner order: a vector at which it fails, and the two quadratic forms there."""


@dataclass(frozen=True)
class Function:
    """A function of a counterexample: its table, and a member of its class that has the table."""

    name: Math
    rows: tuple[tuple[Math, ...], ...]
    """The value at each point, and the gradient if the class has one."""
    formula: tuple[tuple[Math, ...], ...] = ()
    """Each piece, with where it holds if there are several. There is none unless it is simple."""
    curve: tuple[tuple[float, ...], ...] = field(default=(), repr=False)
    marks: tuple[tuple[float, ...], ...] = field(default=(), repr=False)
    """For a plot in one variable: points of the graph, and the numbers of the rows."""


@dataclass(frozen=True)
class Repair:
    """A statement near a refuted one that is proved or tested. It holds `change`: "for p >= 2"."""

    statement: str
    latex: str = field(repr=False)
    verdict: Verdict
    change: tuple[str | Math, ...] = field(repr=False)
    conditions: tuple[Math, ...] = field(default=(), repr=False)
    certificate: Json | None = field(default=None, hash=False, repr=False)


@dataclass(frozen=True, repr=False)
class Outcome:
    """A claim's verdict with its evidence. docs/checking.md describes each field."""

    claim: Claim | Theorem
    verdict: Verdict = "unknown"
    seconds: float = 0.0
    conditions: tuple[Math, ...] = ()
    certificate: Json | None = field(default=None, hash=False)
    steps: tuple[Step, ...] = ()
    vacuous: bool = False
    counterexample: Json | None = field(default=None, hash=False)
    failures: tuple[Failure, ...] = ()
    functions: tuple[Function, ...] = ()
    instances: int = 0
    tried: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    lemma_faults: tuple[str, ...] = ()
    follows_from: tuple[str, ...] = ()
    deduction: Json | None = field(default=None, hash=False)
    """A certificate but for the proofs of the claims in `follows_from`, which are only tested."""
    conflict: bool = False
    exchanged: Repair | None = None
    """The refuted claim with the arguments of ``sip`` exchanged, if it then holds."""
    repairs: tuple[Repair, ...] | None = None
    """None unless they were asked for and the claim is refuted."""

    def as_expected(self, *, require_proof: bool = False) -> bool:
        """Whether the verdict agrees with the claim's mark, ``claim`` or ``false``."""
        if self.verdict == "unchecked":
            return True
        if self.claim.expected_false:
            return self.verdict == "refuted"
        return self.verdict == "proved" or (self.verdict == "tested" and not require_proof)
