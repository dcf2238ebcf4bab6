"""Whether an expectation of Gaussian variables, or of those with named laws, is plainly finite.

It is if each part of the integrand has no pole and is at most exp(C (1 + |X| + |Y| + ...)), since
all its moments are then finite. A law with a heavier tail is left to the kernel's rules.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import inf

from sipspaces.language.consequences import Consequences
from sipspaces.syntax.building import compared, fraction
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.laws import LAWS, Law
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Expr,
    Formula,
    Indicator,
    Named,
    Space,
    Statement,
    Variable,
    walk,
)

_SMALL = fraction(Fraction(1, 10**9))
_GAUSSIAN = next(law for law in LAWS.values() if law.is_gaussian)


def laws_of(statement: Statement) -> dict[str, Law | None]:
    """The row of the law of each random variable or vector, or None if its law may be any."""
    return {
        name: LAWS[space.law.op] if space.law else _GAUSSIAN if space.domain.is_gaussian else None
        for name, space in statement.domains.items()
        if isinstance(space, Space) and space.member.is_pointwise
    }


def may_diverge(expectation: Apply, laws: Mapping[str, Law | None], known: Consequences) -> bool:
    """Whether a part of the integrand may be too large.

    A part with a variable of any law is passed over, as its domain says that the mean is finite.
    """

    def is_doubtful(node: Expr | Formula) -> bool:
        own = [laws[name] for name in names_in(node) & laws.keys()]
        return all(own) and not all(law and law.masses for law in own)

    parts = (node for u in expectation.arguments for node in walk(u))
    if all(_is_tame(node, laws, known) for node in parts if is_doubtful(node)):
        return False
    return expectation.op != "E" or not known.is_integrable(*expectation.arguments)


def _is_tame(node: Expr | Formula, laws: Mapping[str, Law | None], known: Consequences) -> bool:
    """Whether `node` is of that size, if all that is below it is."""

    def is_far_from_zero(u: Expr) -> bool:
        return not u.type.is_pointwise or known.implies(compared(u, ">=", _SMALL))

    match node:
        case Apply("[]"):
            return True
        case Apply(type=kind) if not kind.is_pointwise:
            return True
        case Apply("/", (_, u)) | Apply("log", (u,)):
            return is_far_from_zero(u)
        case Apply("@^", (_, k)):
            return known.implies(compared(k, ">="))
        case Apply("adjoint" | "outer" | "trace" | "det" | "proj"):
            return True
        case Apply("value" | "grad", (function, x)):
            return known.has_constant(function, "smooth", "lipschitz") or not _degree(x, laws)
        case Apply("^" | "spow", (base, r)) if r.type.is_pointwise:
            return not base.type.is_pointwise and _degree(r, laws) <= 1
        case Apply("^" | "spow", (base, r)):
            return known.implies(compared(r, ">=")) or is_far_from_zero(base)
        case Apply(op, (u,)) if OPERATIONS[op].growth == "exponential":
            return _degree(u, laws) <= 1 or (op == "exp" and known.implies(compared(u, "<=")))
        case Apply(op):
            row = OPERATIONS[op]
            return row.takes in ("operands", "vectors") or row.growth == "linear"
    return True


def _degree(node: Expr, laws: Mapping[str, Law | None]) -> float:
    """A bound on the polynomial growth of `node` in variables that have every exponential moment.

    It is right if the parts of `node` are tame, and so have no pole.
    """
    match node:
        case _ if not node.type.is_pointwise or isinstance(node, Indicator):
            return 0
        case Variable(name) | Apply("[]", (Variable(name), *_)):
            law = laws[name]
            return inf if not law or law.rate else 0 if law.low and law.high else 1
        case Named(_, definition) | Bind("sum" | "max" | "min", _, definition):
            return _degree(definition, laws)
        case Apply("/", (u, divisor)) if not divisor.type.is_pointwise:
            return _degree(u, laws)
        case Apply(op, arguments):
            row, degrees = OPERATIONS[op], [_degree(u, laws) for u in arguments]
            if row.is_bounded or not any(degrees):
                return 0
            if op in ("*", "@", "()", "outer") or row.takes == "vectors":
                return sum(degrees)
            if op in ("+", "-", "neg") or row.growth == "linear":
                return max(degrees)
    return inf
