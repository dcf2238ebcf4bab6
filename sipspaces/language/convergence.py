"""Whether a Gaussian expectation is plainly finite.

It is if each part of the integrand has no pole and is at most exp(C (1 + |X| + |Y| + ...)).
"""

from __future__ import annotations

from fractions import Fraction
from math import inf

from sipspaces.language.consequences import Consequences
from sipspaces.syntax.building import compared, fraction
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, Bind, Expr, Formula, Named, Variable, walk

_SMALL = fraction(Fraction(1, 10**9))


def may_diverge(expectation: Apply, known: Consequences) -> bool:
    return not all(_is_tame(node, known) for u in expectation.arguments for node in walk(u))


def _is_tame(node: Expr | Formula, known: Consequences) -> bool:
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
        case Apply("^" | "spow", (base, r)) if r.type.is_pointwise:
            return not base.type.is_pointwise and _degree(r) <= 1
        case Apply("^" | "spow", (base, r)):
            return known.implies(compared(r, ">=")) or is_far_from_zero(base)
        case Apply(op, (u,)) if OPERATIONS[op].growth == "exponential":
            return _degree(u) <= 1 or (op == "exp" and known.implies(compared(u, "<=")))
        case Apply(op):
            return OPERATIONS[op].takes == "operands" or OPERATIONS[op].growth == "linear"
    return True


def _degree(node: Expr) -> float:
    """A bound on the polynomial growth of `node` in the random variables."""
    match node:
        case _ if not node.type.is_pointwise:
            return 0
        case Variable() | Apply("[]"):
            return 1
        case Named(_, definition) | Bind("sum" | "max" | "min", _, definition):
            return _degree(definition)
        case Apply("*", arguments):
            return sum(map(_degree, arguments))
        case Apply("/", (u, divisor)) if not divisor.type.is_pointwise:
            return _degree(u)
        case Apply(op) if OPERATIONS[op].is_bounded:
            return 0
        case Apply(op, arguments) if op in ("+", "-", "neg") or OPERATIONS[op].growth == "linear":
            return max(map(_degree, arguments))
    return inf
