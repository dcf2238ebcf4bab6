"""From the tree of an expression to the closed form that it multiplies out to."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import reduce

from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.closed_form import HALF, Closed, ClosedFunctions
from sipspaces.moments.formulas.expressions import KNOWN, ROWS, constant, is_scalar_formula
from sipspaces.moments.formulas.limits import (
    MAX_DEGREE,
    MAX_EXPANSION,
    SHORTER_FORMS,
    TooLarge,
    count_text,
)
from sipspaces.moments.formulas.ring import Ring
from sipspaces.syntax.building import number
from sipspaces.syntax.fold import Fold, names_in
from sipspaces.syntax.tree import Apply, Expr, Number

_SCALARS = "To make a name a constant, list it in --scalars (scalars= in Python)."
_MAX_PRODUCTS = 20_000_000
_MAX_KINDS = 2_000  # of products of exponentials and signs


class _NoFormula(InputError):
    """Its arguments are why a call cannot be multiplied out, and once it is known, that call."""

    def __str__(self) -> str:
        reason, node = self.args
        hint = _SCALARS if len(names_in(node)) > 1 else KNOWN
        return f"{to_text(node)} has no closed form here: {reason}.\n{hint}"


def _rational(tree: Expr) -> Fraction | None:
    value = constant(tree)
    return None if value is None else value.fraction()


def _is_symbol(tree: Expr, variables: Collection[str]) -> bool:
    """Whether the tree has no variable, and is not a polynomial in smaller parts."""
    match tree:
        case Number() | Apply("neg" | "+" | "-" | "*" | "/"):
            return False
        case Apply("^", (_, exponent)) if _rational(exponent) in range(MAX_DEGREE + 1):
            return False
    return names_in(tree).isdisjoint(variables) and is_scalar_formula(tree)


def _inverse(tree: Expr, variables: Collection[str]) -> Expr | None:
    """1/b for a quotient a/b by a formula in scalars."""
    match tree:
        case Apply("/", (_, b)) if names_in(b).isdisjoint(variables) and is_scalar_formula(b):
            return Apply("/", (number(1), b))
    return None


def symbols_in(tree: Expr, variables: Collection[str]) -> Iterator[Expr]:
    """The parts that a ring needs as generators, to hold the tree."""
    if symbol := tree if _is_symbol(tree, variables) else _inverse(tree, variables):
        yield from [symbol] * (_rational(symbol) is None)
    if isinstance(tree, Apply) and symbol is not tree:
        for argument in tree.arguments:
            yield from symbols_in(argument, variables)


class Expander(Fold[Closed]):
    """Multiplies out expressions. `expectation` serves those that hold E, Var or Cov."""

    def __init__(self, ring: Ring, expectation: Callable[[Closed], Closed] | None = None) -> None:
        self._ring, self._expectation, self._f = ring, expectation, ClosedFunctions(ring)
        names = enumerate(ring.variables)
        super().__init__({name: self._f.number(ring.variable(i)) for i, name in names})

    def __call__(self, node: Expr) -> Closed:
        return self._symbol(node) if _is_symbol(node, self.scope) else super().__call__(node)

    def number(self, node: Number) -> Closed:
        return self._f.number(node.value)

    def apply(self, node: Apply, arguments: list[Closed]) -> Closed:
        if inverse := _inverse(node, self.scope):
            return arguments[0] * self._symbol(inverse)
        try:
            return self._applied(node, arguments)
        except _NoFormula as error:  # Within a definition, the user's own call is the one to name.
            raise _NoFormula(error.args[0], node) from None

    def _applied(self, node: Apply, xs: list[Closed]) -> Closed:
        f, x = self._f, xs[0]
        match node.op:
            case "neg":
                return -x
            case "+" | "-":
                return x + xs[1] if node.op == "+" else x - xs[1]
            case "*":
                return _times(*xs)
            case "/" if (exponent := xs[1].exponent()) is not None:
                return x * f.exp(-exponent)
            case "/":
                raise _NoFormula("its divisor holds a Gaussian variable")
            case "^":
                return self._power(*xs)
            case "He" | "H":
                return self._hermite(self._whole(x, "degree"), xs[1], 1 + (node.op == "H"))
            case "E" | "moment" if self._expectation:
                return self._expectation(reduce(_times, xs))
            case "E" | "moment":
                raise _NoFormula("an expectation cannot stand in a covariance or a mean")
            case "exp":
                return f.exp(self._of_degree(2, x))
            case "sin" | "cos":
                return f.call(node.op, self._of_degree(1, x))
            case "sign" | "abs":
                return self._sign(x) * (x if node.op == "abs" else 1)
            case "max" | "min":
                side = 1 if node.op == "max" else -1
                return reduce(lambda a, b: (a + b + (a - b) * self._sign(a - b) * side) * HALF, xs)
        if body := (row := ROWS[node.op]).body:
            return self.within(row.parameters, xs)(body)
        raise _NoFormula(f"no formula is built in for {node.op} of a random variable")

    def _symbol(self, tree: Expr) -> Closed:
        value = _rational(tree)
        return self._f.number(self._ring.symbol(tree) if value is None else value)

    def _whole(self, x: Closed, what: str) -> int:
        value = self._ring.number(x.plain) if x.is_polynomial else None
        if value is None or (n := value.fraction()) is None or n not in range(MAX_DEGREE + 1):
            raise _NoFormula(f"the {what} must be a whole number from 0 to {MAX_DEGREE:,}")
        return int(n)

    def _power(self, x: Closed, exponent: Closed) -> Closed:
        if (inner := x.exponent()) is not None:
            return self._f.exp(self._of_degree(2, inner * exponent))
        if 0 < self._degree(exponent) < math.inf:
            raise _NoFormula("its exponent is random. Write e^X as exp(X), 2^X as exp(log(2)*X)")
        n = self._whole(exponent, "power")
        if not x.is_polynomial:
            return reduce(_times, [x] * n, self._f.number(1))
        degree, used = int(x.plain.total_degree()) * n, sum(d > 0 for d in x.plain.degrees())
        if x and n:
            size = min(math.comb(len(x) + n - 1, n), math.comb(used + degree, degree))
            _require_expansion(size, degree, "up to")
        return self._f.number(x.plain**n)

    def _hermite(self, degree: int, x: Closed, scale: int) -> Closed:
        """He_(k+1) = x He_k - k He_(k-1). The physicists' H_(k+1) is twice that."""
        before, now = self._f.number(0), self._f.number(1)
        for k in range(degree):
            before, now = now, (_times(x, now) - before * k) * scale
        return now

    def _degree(self, x: Closed) -> float:
        """The degree in the variables, which is infinite for what is no polynomial."""
        monomials = self._ring.parts(x.plain)
        return max(map(sum, monomials), default=0) if x.is_polynomial else math.inf

    def _of_degree(self, most: int, x: Closed) -> Closed:
        if self._degree(x) > most:
            kind = "linear" if most == 1 else "linear or quadratic"
            raise _NoFormula(f"its argument is not {kind} in {', '.join(self._ring.variables)}")
        return x

    def _sign(self, x: Closed) -> Closed:
        """The sign of a linear form, or of a product of them."""
        f = self._f
        if not 1 < self._degree(x) < math.inf:
            return f.sign(self._of_degree(1, x).plain)
        content, factors = x.plain.factor()
        signs = (
            f.sign(self._of_degree(1, f.number(p)).plain) for p, k in factors for _ in range(k)
        )
        return math.prod(signs, start=f.number(1 if content > 0 else -1))


def _times(a: Closed, b: Closed) -> Closed:
    if len(a) * len(b) > _MAX_PRODUCTS or len(a.terms) * len(b.terms) > 10 * _MAX_KINDS:
        raise TooLarge(f"a product has {count_text(len(a) * len(b))} terms.\n{SHORTER_FORMS}")
    product = a * b
    degree = max((int(poly.total_degree()) for poly in product.terms.values()), default=0)
    _require_expansion(len(product), degree, "at least")
    if len(product.terms) > _MAX_KINDS:
        raise TooLarge(f"this has more than {_MAX_KINDS:,} different exponentials and signs")
    return product


def _require_expansion(size: int, degree: int, bound: str) -> None:
    if degree > MAX_DEGREE:
        raise TooLarge(f"this has degree {degree:,}, and the limit is {MAX_DEGREE:,}")
    if size > MAX_EXPANSION:
        raise TooLarge(
            f"multiplied out, the integrand has {bound} {count_text(size)} terms, and the limit is"
            f" {MAX_EXPANSION:,}.\nLet one variable stand for each sum, and give constants as"
            f" means. {SHORTER_FORMS}"
        )
