"""From the tree of an expression to the closed form that it multiplies out to."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import reduce
from math import inf

from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.closed import HALF, Closed, ClosedFunctions
from sipspaces.moments.formulas.constants import SCALAR_ARITIES, constant, require_arity
from sipspaces.moments.formulas.limits import (
    MAX_DEGREE,
    MAX_EXPANSION,
    SHORTER_FORMS,
    TooLarge,
    count_text,
)
from sipspaces.moments.formulas.ring import Ring
from sipspaces.syntax.building import negative
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Number, Variable, children
from sipspaces.syntax.values import RING

_ONE = Number(Fraction(1))
_ARITIES = {"exp": 1, "abs": 1, "sign": 1, "relu": 1, "max": 2, "min": 2, "He": 2, "H": 2}
_ARITIES |= {"E": 1, "Var": 1, "Cov": 2}
_SPELLINGS = {"relu": "relu", "sgn": "sign", "sign": "sign", "abs": "abs", "exp": "exp"}
_KNOWN = (
    "A moment is of a polynomial in the variables, He(n, X), H(n, X), and exp, abs, sign, relu,"
    " max or min of linear forms; exp may also hold a quadratic one."
)
_SCALARS = "To make a name a constant, list it in --scalars (scalars= in Python)."
_MAX_PRODUCTS = 20_000_000
_MAX_KINDS = 2_000  # of products of exponentials and signs


def _rational(tree: Expr) -> Fraction | None:
    value = constant(tree)
    return None if value is None else value.fraction()


def _is_symbol(tree: Expr, variables: Collection[str]) -> bool:
    """Whether the tree has no variable, and is not a polynomial in smaller parts."""
    match tree:
        case Number() | Apply("neg") | Apply("+" | "-" | "*" | "/"):
            return False
        case Apply("^", (_, exponent)) if _rational(exponent) in range(MAX_DEGREE + 1):
            return False
        case Apply(function) if tree.is_call and function not in SCALAR_ARITIES:
            return False
    return names_in(tree).isdisjoint(variables)


def symbols_in(tree: Expr, variables: Collection[str]) -> Iterator[Expr]:
    """The parts that a ring needs as generators, to hold the tree."""
    if _is_symbol(tree, variables):
        yield from [tree] * (_rational(tree) is None)
    elif isinstance(tree, Apply) and tree.op == "/":
        left, right = tree.arguments
        yield from symbols_in(left, variables)
        if names_in(right).isdisjoint(variables) and _rational(_inverse(right)) is None:
            yield _inverse(right)
        elif isinstance(right, Apply) and right.is_call:
            yield from symbols_in(right, variables)
    else:
        for child in children(tree):
            yield from symbols_in(child, variables) if isinstance(child, Expr) else ()


def _inverse(tree: Expr) -> Expr:
    return Apply("/", (_ONE, tree))


class Expander:
    """Multiplies out expressions. `expectation` serves those that hold E, Var or Cov."""

    def __init__(self, ring: Ring, expectation: Callable[[Closed], Closed] | None = None) -> None:
        self._ring, self._expectation, self._f = ring, expectation, ClosedFunctions(ring)

    def __call__(self, tree: Expr) -> Closed:
        ring, f = self._ring, self._f
        if _is_symbol(tree, ring.variables):
            return self._symbol(tree)
        match tree:
            case Number(value):
                return f.number(value)
            case Variable(name):
                return f.number(ring.variable(ring.variables.index(name)))
            case Apply("neg", (operand,)):
                return -self(operand)
            case Apply("*", (left, right)):
                return _times(self(left), self(right))
            case Apply("/", (left, right)) if names_in(right).isdisjoint(ring.variables):
                return self(left) * self._symbol(_inverse(right))
            case Apply("/", (left, Apply("exp", (exponent,)))):
                return self(Apply("*", (left, Apply("exp", (negative(exponent),)))))
            case Apply("^", (Apply("exp", (inner,)), exponent)):
                return self(Apply("exp", (Apply("*", (inner, exponent)),)))
            case Apply("^", (base, exponent)):
                return self._power(base, exponent)
            case Apply("+" | "-" as sign, (left, right)):
                total: Closed = RING[sign](self(left), self(right))
                return total
            case Apply(function, arguments):
                return self._call(tree, function, arguments)
        raise InputError(f"{to_text(tree)} has no closed form here.\n{_KNOWN}\n{_SCALARS}")

    def _symbol(self, tree: Expr) -> Closed:
        value = _rational(tree)
        return self._f.number(self._ring.symbol(tree) if value is None else value)

    def _whole(self, tree: Expr, what: str) -> int:
        n = _rational(tree)
        if n is None or n not in range(MAX_DEGREE + 1):
            raise InputError(
                f"{what} must be a whole number from 0 to {MAX_DEGREE:,}, not {to_text(tree)}"
            )
        return int(n)

    def _power(self, base: Expr, exponent: Expr) -> Closed:
        if not names_in(exponent).isdisjoint(self._ring.variables):
            power = to_text(Apply("^", (base, exponent)))
            raise InputError(
                f"in {power} the exponent is a Gaussian variable. Write e^X as exp(X), and 2^X as"
                " exp(log(2)*X); the power of a variable must be a whole number"
            )
        x, n = self(base), self._whole(exponent, f"the power of {to_text(base)}")
        if not x.is_polynomial:
            return reduce(_times, [x] * n, self._f.number(1))
        degree, used = int(x.plain.total_degree()) * n, sum(d > 0 for d in x.plain.degrees())
        if x and n:
            size = min(math.comb(len(x) + n - 1, n), math.comb(used + degree, degree))
            _require_expansion(size, degree, "up to ")
        return self._f.number(x.plain**n)

    def _call(self, tree: Expr, function: str, arguments: tuple[Expr, ...]) -> Closed:
        if indexed := re.fullmatch(r"(He?)_?([0-9]{1,9})", function):
            function, arguments = indexed[1], (Number(Fraction(indexed[2])), *arguments)
        function = _SPELLINGS.get(function.lower(), function)
        if function in _ARITIES:
            require_arity(tree, function, len(arguments), _ARITIES[function])
        elif function != "moment":
            raise InputError(_unknown_function(tree, function))
        if function in ("He", "H"):
            degree = self._whole(arguments[0], "the degree of a Hermite polynomial")
            return self._hermite(degree, self(arguments[1]), 1 if function == "He" else 2)
        xs = [self(argument) for argument in arguments]
        if function in ("E", "moment", "Var", "Cov"):
            if not (mean := self._expectation):
                raise InputError(f"{to_text(tree)} cannot stand in a covariance or a mean")
            if function in ("E", "moment"):
                return mean(reduce(_times, xs))
            return mean(_times(xs[0], xs[-1])) - _times(mean(xs[0]), mean(xs[-1]))
        if function == "exp":
            return self._f.exp(self._of_degree(2, tree, xs[0]))
        x = xs[0] - xs[1] if len(xs) == 2 else xs[0]
        sign = self._sign(tree, x)
        if function in ("abs", "sign"):
            return x * sign if function == "abs" else sign
        return (sum(xs) + x * sign * (-1 if function == "min" else 1)) * HALF

    def _hermite(self, degree: int, x: Closed, scale: int) -> Closed:
        """He_(k+1) = x He_k - k He_(k-1). The physicists' H_(k+1) is twice that."""
        before, now = self._f.number(0), self._f.number(1)
        for k in range(degree):
            before, now = now, (_times(x, now) - before * k) * scale
        return now

    def _degree(self, x: Closed) -> float:
        """The degree in the variables, which is infinite for what is no polynomial."""
        return max(map(sum, self._ring.monomials(x.plain)), default=0) if x.is_polynomial else inf

    def _of_degree(self, most: int, tree: Expr, x: Closed) -> Closed:
        if self._degree(x) > most:
            raise InputError(
                f"{to_text(tree)} has no closed form here, as its argument is not"
                f" {('linear', 'linear or quadratic')[most - 1]} in"
                f" {', '.join(self._ring.variables)}." + f"\n{_SCALARS}" * (len(names_in(tree)) > 1)
            )
        return x

    def _sign(self, tree: Expr, x: Closed) -> Closed:
        """The sign of a linear form, or of a product of them."""
        if not 1 < self._degree(x) < inf:
            return self._f.sign(self._of_degree(1, tree, x).plain)
        content, factors = x.plain.factor()
        linear = [(self._of_degree(1, tree, self._f.number(p)), k) for p, k in factors]
        forms = [form.plain for form, k in linear for _ in range(k)]
        return math.prod(map(self._f.sign, forms), start=self._f.number(1 if content > 0 else -1))


def _unknown_function(tree: Expr, function: str) -> str:
    if function.lower().startswith("hermite"):
        return (
            "write He(n, X) for the probabilists' Hermite polynomial, H(n, X) for the physicists'"
        )
    return f"{to_text(tree)} has no closed form here.\n{_KNOWN}"


def _degree(x: Closed) -> int:
    return max((int(poly.total_degree()) for poly in x.terms.values()), default=0)


def _times(a: Closed, b: Closed) -> Closed:
    if len(a) * len(b) > _MAX_PRODUCTS or len(a.terms) * len(b.terms) > 10 * _MAX_KINDS:
        raise TooLarge(f"a product has {count_text(len(a) * len(b))} terms.\n{SHORTER_FORMS}")
    product = a * b
    _require_expansion(len(product), _degree(product), "")
    if len(product.terms) > _MAX_KINDS:
        raise TooLarge(f"this has more than {_MAX_KINDS:,} different exponentials and signs")
    return product


def _require_expansion(size: int, degree: int, bound: str) -> None:
    if degree > MAX_DEGREE:
        raise TooLarge(f"this has degree {degree:,}, and the limit is {MAX_DEGREE:,}")
    if size > MAX_EXPANSION:
        raise TooLarge(
            f"multiplied out, the integrand has {bound or 'at least '}{count_text(size)} terms, and"
            f" the limit is {MAX_EXPANSION:,}.\nLet one variable stand for each sum, and give"
            f" constants as means. {SHORTER_FORMS}"
        )
