"""Recognising a norm, from its expression, as sqrt(x'Gx), as an image of l^p, or as polyhedral."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from itertools import combinations, product

import numpy as np

from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined, compare
from sipspaces.numbers.arithmetic import Value
from sipspaces.solvers.definiteness import complete_squares, flat_direction
from sipspaces.spaces.arguments import spelled
from sipspaces.spaces.top_eigenvalue import identity
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Number, Variable
from sipspaces.syntax.values import constant

_ONE, _TWO = Real.of(1), Real.of(2)
_MOST_FACES = 64
_MOST_TRIALS = 100_000  # of a face against a candidate for a vertex


class _Unrecognised(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Quadratic:
    """(x'Gx)^(degree/2)."""

    gram: Value
    degree: Real = _TWO


@dataclass(frozen=True, eq=False)
class LpImage:
    """The l^p norm of T x, to the power `degree`. p is None for infinity."""

    rows: Value
    p: Real | None = None
    degree: Real = _ONE

    @cached_property
    def inverse(self) -> Value | None:
        """Of T, if that is square."""
        return _inverse(self.rows) if len(self.rows) == len(self.rows.T) else None

    @property
    def is_polyhedral(self) -> bool:
        return self.p is None or len(self.rows) == 1 or compare(self.p, 1) == 0

    @cached_property
    def vertices(self) -> list[Value] | None:
        """One of each pair v, -v of vertices of the unit ball, if it has few."""
        with suppress(_Unrecognised, Undecided):
            faces, found = _faces(self), {}
            n = len(faces.T)
            if math.comb(len(faces), n) * 2 ** (n - 1) * len(faces) > _MOST_TRIALS:
                return None
            signs = np.array(list(product([1], *[(1, -1)] * (n - 1))), dtype=object)
            for chosen in combinations(faces, n):
                if (inverse := _inverse(np.array(chosen))) is not None:
                    for v in signs @ inverse.T:
                        if all((abs(face @ v) - 1).known_sign() <= 0 for face in faces):
                            found[tuple(c.form or c for c in v)] = v
            return list(found.values())
        return None


Model = Quadratic | LpImage


@lru_cache(maxsize=64)
def model_of(norm: Expr, n: int) -> Model | None:
    """The same function of x1, ..., xn, if it has one of the two shapes.

    >>> from sipspaces.language import parse_term
    >>> model_of(parse_term("sqrt(x1^2 + x1*x2 + x2^2)"), 2).gram[0].tolist()
    [Real(1), Real(1/2)]
    """
    with suppress(_Unrecognised, Undecided, Undefined):
        model = _size(_read(norm, identity(n)))
        if compare(model.degree, 1) == 0:
            gram = model.gram if isinstance(model, Quadratic) else model.rows.T @ model.rows
            if v := flat_direction(gram):
                raise InputError(f"this is not a norm: it is 0 at x = {spelled(v)}")
            return model
    return None


def is_absolute(node: object) -> bool:
    """Whether the expression plainly depends only on the absolute values of the coordinates."""
    match node:
        case Apply("abs", (Variable(),)):
            return True
        case Apply("^", (Variable(), Number(n))) if n % 2 == 0:
            return True
        case Apply("orlicz", (_, *coordinates)):
            return all(isinstance(u, Variable) or is_absolute(u) for u in coordinates)
        case Apply(_, arguments):
            return all(map(is_absolute, arguments))
    return isinstance(node, Number)


def _read(node: Expr, axes: Value) -> Value:
    """A `Real` for a constant, an array for a linear form, or a model."""
    if not names_in(node):
        return constant(node)
    if isinstance(node, Variable):
        return axes[int(node.name[1:]) - 1]
    if not isinstance(node, Apply) or node.op == "orlicz":
        raise _Unrecognised
    parts = [_read(argument, axes) for argument in node.arguments]
    match node.op, parts:
        case "+", [u, v]:
            return _sum(u, v)
        case "-", [u, v]:
            return _sum(u, _scaled(v, -_ONE))
        case "neg", [u]:
            return _scaled(u, -_ONE)
        case ("*", [Real() as c, u]) | ("*", [u, Real() as c]):
            return _scaled(u, c)
        case "*", [np.ndarray() as u, np.ndarray() as v]:
            return Quadratic((np.outer(u, v) + np.outer(v, u)) / 2)
        case "/", [u, Real() as c]:
            return _scaled(u, 1 / c)
        case "^", [np.ndarray() as u, Real() as r] if (r / 2).integer() is not None:
            return _power(LpImage(u[None]), r)
        case "^", [u, Real() as r]:
            return _power(_size(u), r)
        case "sqrt", [u]:
            return _power(_size(u), 1 / _TWO)
        case "abs", [u]:
            return LpImage(u[None]) if isinstance(u, np.ndarray) else _size(u)
        case "max", [*sizes] if all(compare(_size(u).degree, 1) == 0 for u in sizes):
            return LpImage(np.vstack(list(map(_faces, sizes))))
        case "schatten", [Real() as p, _, *entries] if compare(p, 2) == 0:
            if all(isinstance(u, np.ndarray) for u in entries):
                return Quadratic(reduce(np.add, (np.outer(u, u) for u in entries)), _ONE)
    raise _Unrecognised


def _size(u: Value) -> Model:
    """The part itself, if it is a model and nowhere negative."""
    if isinstance(u, LpImage):
        return u
    if isinstance(u, Quadratic) and complete_squares(u.gram.tolist())[1] is None:
        return u
    raise _Unrecognised


def _scaled(u: Value, c: Real) -> Value:
    if isinstance(u, np.ndarray):
        return u * c
    if isinstance(u, Quadratic) and compare(u.degree, 2) == 0:
        return Quadratic(u.gram * c)
    if c.known_sign() <= 0:
        raise _Unrecognised
    if isinstance(u, Quadratic):
        return replace(u, gram=u.gram * c ** (2 / u.degree))
    return replace(u, rows=u.rows * c ** (1 / u.degree))


def _power(u: Model, r: Real) -> Model:
    if r.known_sign() <= 0:
        raise _Unrecognised
    if isinstance(u, LpImage) and len(u.rows) == 1 and compare(u.degree * r, 2) == 0:
        return Quadratic(u.rows.T @ u.rows)
    return replace(u, degree=u.degree * r)


def _sum(u: Value, v: Value) -> Value:
    match u, v:
        case np.ndarray(), np.ndarray():
            return u + v
        case Quadratic(), Quadratic() if compare(u.degree, 2) == compare(v.degree, 2) == 0:
            return Quadratic(u.gram + v.gram)
        case LpImage(), LpImage() if compare(u.degree, v.degree) == 0:
            p = u.degree
            fits = (len(w.rows) == 1 or (w.p and compare(w.p, p) == 0) for w in (u, v))
            if compare(p, 1) in (0, 1) and all(fits):
                return LpImage(np.vstack([u.rows, v.rows]), p, p)
            if compare(p, 1) == 0:
                return LpImage(_sums(_faces(u), _faces(v)))
    raise _Unrecognised


def _faces(u: Value) -> Value:
    """Linear forms whose largest absolute value is the polyhedral seminorm."""
    if not (isinstance(u, LpImage) and u.is_polyhedral):
        raise _Unrecognised
    return u.rows if u.p is None else reduce(_sums, u.rows[:, None])


def _sums(first: Value, second: Value) -> Value:
    if 2 * len(first) * len(second) > _MOST_FACES:
        raise _Unrecognised
    return np.array([a + b * sign for a in first for b in second for sign in (1, -1)])


def _inverse(square: Value) -> Value | None:
    n = len(square)
    rows = np.hstack([square, identity(n)])
    for k in range(n):
        i = next((i for i in range(k, n) if rows[i, k].known_sign()), None)
        if i is None:
            return None
        pivot, rows[i] = rows[i] / rows[i, k], rows[k]
        rows -= np.outer(rows[:, k], pivot)
        rows[k] = pivot
    return rows[:, n:]
