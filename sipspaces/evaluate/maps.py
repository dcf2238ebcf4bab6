"""The values of the operations on functionals and operators, and of the q-norms of vectors."""

from __future__ import annotations

from dataclasses import dataclass

from sipspaces.evaluate import matrices
from sipspaces.numbers import Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Floats, Numbers
from sipspaces.spaces.definition import Norm
from sipspaces.spaces.lp import EuclideanNorm, LpNorm, MaxNorm
from sipspaces.syntax.tree import Apply

_OPERATIONS = {"()", "@", "@^", "inv", "adjoint", "outer", "trace", "det", "norm_q", "norm_inf"}


def is_of_maps(node: Apply) -> bool:
    """Whether `of_maps` gives its value."""
    if node.op == "norm":
        return node.arguments[0].type.is_operator
    return node.op in _OPERATIONS and node.arguments[0].type.is_vector


def of_maps(node: Apply, norm: Norm, f: Numbers, x: Value, y: Value = None) -> Value:
    """The operation at its arguments, in a space with that norm. An exponent of A is an int.

    A functional is the vector of its coefficients, so that u(x) = sum u_i x_i.
    """
    is_functional = node.arguments[0].type.is_dual
    match node.op:
        case "()":
            return f.total(x * y) if is_functional else matrices.image(f, x, y)
        case "@" if is_functional:
            return matrices.image(f, matrices.transposed(y), x)
        case "@":
            return matrices.product(f, x, y)
        case "@^":
            return matrices.power(f, x, y)
        case "inv":
            return matrices.inverse(f, x)
        case "adjoint":
            return matrices.transposed(x)
        case "outer":
            return matrices.outer(x, y)
        case "trace":
            return matrices.trace(f, x)
        case "det":
            return matrices.determinant(f, x)
        case "norm_q":
            return LpNorm(f, at_least_one(f, y)).norm(x)
        case "norm_inf":
            return MaxNorm(f).norm(x)
    return matrices.operator_norm(f, x, exponent_of(norm, f))


def steps_in(node: Apply, norm: Norm, dimension: int) -> float:
    """About how many passes over its first argument the operation takes."""
    if node.op == "norm":
        p = getattr(norm, "p", None)
        is_iterated = isinstance(p, Floats) and p.value.ndim > 0
        return 300 if is_iterated else 1 if isinstance(norm, MaxNorm) else 15
    return {"@": dimension / 2, "@^": dimension, "inv": 12, "det": 6, "norm_q": 5}.get(node.op, 1)


def exponent_of(norm: Norm, f: Numbers) -> Value:
    """The p of an l^p, or None for infinity."""
    return None if isinstance(norm, MaxNorm) else getattr(norm, "p", f.number(2))


def at_least_one(f: Numbers, q: Value) -> Value:
    """The q of a q-norm, which is undefined below 1."""
    if isinstance(q, Floats):
        return q + FLOATS.positive(FLOATS.sign(q - 1) + 1, "") * 0
    if -1 in f.signs(q - 1):
        raise Undefined("the q of norm(f, q) is below 1")
    return q


@dataclass(frozen=True)
class LineNorm(EuclideanNorm):
    """|x|, which is every p-norm in one dimension, and needs no root."""

    def norm(self, x: Value) -> Value:
        return self.f.total(self.f.abs(x))


@dataclass(frozen=True)
class ConjugateNorm(LpNorm):
    """The dual norm for a batch of floats, in which p = 1 and so q = inf may occur."""

    primal: Value

    @staticmethod
    def of(p: Floats) -> ConjugateNorm:
        return ConjugateNorm(FLOATS, p / FLOATS.if_zero(p - 1, p, p - 1), p)

    def norm(self, x: Value) -> Value:
        return self.f.if_zero(self.primal - 1, MaxNorm(self.f).norm(x), super().norm(x))
