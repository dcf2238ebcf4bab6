"""The table of operations: everything that the package knows about each one, in one row.

A row writes its facts in the claim language, in the parameters of its form. The prover and the
refuter both read them, so one test checks every row against mpmath.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from sipspaces.syntax.terms import parse_formula, parse_term
from sipspaces.syntax.tree import Expr, Formula

term, formula = cache(parse_term), cache(parse_formula)
"""The tree of a text of the table."""


@dataclass(frozen=True)
class Op:
    """One row. Code asks for its properties, and does not list names.

    >>> OPERATIONS["erf"].keeps_sign, OPERATIONS["sin"].keeps_sign
    (True, False)
    """

    form: str
    """How it is written. A form that ends in dots takes any number of arguments."""
    takes: Literal["operands", "numbers", "wholes", "vectors", "maps", "points", "integrands"] = (
        "numbers"
    )
    """Operands come in a notation of their own. A function of numbers also acts at each point."""
    needs: str | None = None
    """The structure that the claim's domain must offer."""

    definition: str | None = None
    """Its value in other rows. A back end that has no entry for it uses this."""
    defined_if: str | None = None
    whole_if: str | None = None
    """A further condition for being defined, about whole numbers. No proof assumes it."""
    derivative: str | None = None
    smooth_if: str | None = None
    """Where the derivative exists, if that is not everywhere."""

    low: str | None = None
    high: str | None = None
    """Bounds on its values."""
    approach: str | None = None
    """For a > 0 it is at most this far from `high`, which is thus its limit at infinity."""
    parity: Literal["odd", "even"] | None = None
    is_increasing: bool = False
    """Whether it is strictly increasing."""
    antiperiod: str | None = None
    """A T with f(a + T) = -f(a)."""
    values: tuple[tuple[str, str], ...] = ()
    """Exact values. Those that follow by its parity and its antiperiod are left out."""
    growth: Literal["linear", "exponential"] | None = None
    """Whether it is at most C (1 + |a|), or C exp|a|. None if it has a pole or grows faster."""

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(re.findall(r"\b[a-zA-Z]\b(?!\()", self.form))

    @property
    def is_variadic(self) -> bool:
        return "..." in self.form

    @property
    def is_bounded(self) -> bool:
        return self.low is not None and self.high is not None

    @property
    def keeps_sign(self) -> bool:
        """Whether its value has the sign of its argument."""
        return self.parity == "odd" and self.is_increasing

    @property
    def body(self) -> Expr | None:
        return term(self.definition) if self.definition else None

    @property
    def slope(self) -> Expr | None:
        return term(self.derivative) if self.derivative else None

    @property
    def is_smooth(self) -> bool:
        """Whether it has its derivative wherever it is defined."""
        return self.derivative is not None and self.smooth_if == self.defined_if

    @property
    def margin(self) -> Expr:
        """The u of `smooth_if`, which is u > 0 or u != 0. It is 1 if there is no such condition."""
        return term(re.split(" > | != ", self.smooth_if or "1")[0])

    @property
    def conditions(self) -> list[Formula]:
        """It is defined exactly where its arguments are, and all of these hold."""
        return [formula(text) for text in (self.defined_if, self.whole_if) if text]


def _pairs(text: str) -> tuple[tuple[str, str], ...]:
    return tuple(re.findall(r"(\S+): ([^,]+)", text))


OPERATIONS = {
    "+": Op("a + b", "operands"),
    "-": Op("a - b", "operands"),
    "*": Op("a*b", "operands"),
    "/": Op("a/b", "operands", defined_if="b != 0"),
    "^": Op("a^b", "operands", defined_if="a != 0 or b >= 0", whole_if="a >= 0 or b = floor(b)"),
    "neg": Op("-a", "operands"),
    "pi": Op("pi", "operands"),
    "abs": Op("abs(a)", low="0", parity="even", growth="linear"),
    "sign": Op("sign(a)", low="-1", high="1", parity="odd", growth="linear"),
    "min": Op("min(a, b, ...)", growth="linear"),
    "max": Op("max(a, b, ...)", growth="linear"),
    "relu": Op("relu(a)", definition="max(a, 0)", low="0", growth="linear"),
    "spow": Op("spow(a, b)", definition="sign(a)*abs(a)^b", defined_if="a != 0 or b >= 0"),
    "sqrt": Op(
        "sqrt(a)", definition="a^(1/2)", defined_if="a >= 0", derivative="1/(2*sqrt(a))",
        smooth_if="a > 0", low="0", is_increasing=True, growth="linear",
    ),
    "exp": Op(
        "exp(a)", derivative="exp(a)", low="0", is_increasing=True, values=_pairs("0: 1"),
        growth="exponential",
    ),
    "log": Op(
        "log(a)", defined_if="a > 0", derivative="1/a", smooth_if="a > 0", is_increasing=True,
        values=_pairs("1: 0"),
    ),
    "erf": Op(
        "erf(a)", derivative="2*exp(-a^2)/sqrt(pi)", low="-1", high="1", approach="1/a",
        parity="odd", is_increasing=True, growth="linear",
    ),
    "owens_t": Op("owens_t(a, b)"),
    "Gamma": Op("Gamma(a)", whole_if="a > 0 or a != floor(a)"),
    "factorial": Op(
        "factorial(n)", "wholes", definition="Gamma(n + 1)", defined_if="n >= 0", low="1"
    ),
    "binomial": Op(
        "binomial(n, k)", "wholes", definition="prod((n - j + 1)/j for j in 1..k)",
        defined_if="n >= 0 and k >= 0", low="0",
    ),
    "sin": Op(
        "sin(a)", derivative="cos(a)", low="-1", high="1", parity="odd", antiperiod="pi",
        values=_pairs("pi/6: 1/2, pi/4: sqrt(2)/2, pi/3: sqrt(3)/2, pi/2: 1"), growth="linear",
    ),
    "cos": Op(
        "cos(a)", derivative="-sin(a)", low="-1", high="1", parity="even", antiperiod="pi",
        values=_pairs("0: 1, pi/6: sqrt(3)/2, pi/4: sqrt(2)/2, pi/3: 1/2, pi/2: 0"),
        growth="linear",
    ),
    "tan": Op(
        "tan(a)", definition="sin(a)/cos(a)", defined_if="cos(a) != 0", derivative="1/cos(a)^2",
        smooth_if="cos(a) != 0", parity="odd",
    ),
    "asin": Op(
        "asin(a)", defined_if="-1 <= a <= 1", derivative="1/sqrt(1 - a^2)",
        smooth_if="1 - a^2 > 0", low="-pi/2", high="pi/2", parity="odd", is_increasing=True,
        values=_pairs("1/2: pi/6, sqrt(2)/2: pi/4, sqrt(3)/2: pi/3, 1: pi/2"), growth="linear",
    ),
    "atan": Op(
        "atan(a)", derivative="1/(1 + a^2)", low="-pi/2", high="pi/2", approach="1/a",
        parity="odd", is_increasing=True, values=_pairs("sqrt(3)/3: pi/6, 1: pi/4, sqrt(3): pi/3"),
        growth="linear",
    ),
    "sinh": Op(
        "sinh(a)", definition="(exp(a) - exp(-a))/2", derivative="cosh(a)", parity="odd",
        is_increasing=True, growth="exponential",
    ),
    "cosh": Op(
        "cosh(a)", definition="(exp(a) + exp(-a))/2", derivative="sinh(a)", low="1",
        parity="even", growth="exponential",
    ),
    "tanh": Op(
        "tanh(a)", definition="sinh(a)/cosh(a)", derivative="1/cosh(a)^2", low="-1", high="1",
        parity="odd", is_increasing=True, growth="linear",
    ),
    "norm": Op("norm(x)", "vectors", "norm", low="0"),
    "dual": Op("dual(x)", "vectors", "dual"),
    "sip": Op("sip(x, y)", "vectors", "sip"),
    "sip_plus": Op("sip_plus(x, y)", "vectors", "norm"),
    "sip_minus": Op("sip_minus(x, y)", "vectors", "norm"),
    "()": Op("(A)(x)", "operands", "norm"),
    "@": Op("A*B", "operands", "norm"),
    "@^": Op("A^k", "operands", "norm"),
    "Id": Op("Id", "operands", "norm"),
    "inv": Op("inv(A)", "maps", "norm"),
    "adjoint": Op("adjoint(A)", "maps", "adjoint"),
    "outer": Op("outer(x, y)", "maps", "adjoint"),
    "trace": Op("trace(A)", "maps", "adjoint"),
    "det": Op("det(A)", "maps", "adjoint"),
    "dim": Op("dim(hilbert)", "maps", "adjoint", low="1"),
    "norm_q": Op("norm(x, q)", "operands", "norm", defined_if="q >= 1", low="0"),
    "norm_inf": Op("norm(x, inf)", "operands", "norm", low="0"),
    "exponent": Op("q", "operands", "measure", definition="q", defined_if="q >= 1"),
    "value": Op("f(x)", "operands", "class"),
    "infimum": Op("inf(f)", "operands", "class"),
    "outside": Op("x in C", "operands", "class", low="0"),
    "grad": Op("grad(f, x)", "points", "class"),
    "proj": Op("proj(C, x)", "points", "class"),
    "integral": Op("integral(f)", "integrands", "integral"),
    "moment": Op("moment(f, g, ...)", "integrands", "measure"),
    "E": Op("E(X)", "integrands", "probability"),
    "Var": Op("Var(X)", "integrands", "probability", definition="Cov(X, X)", low="0"),
    "Cov": Op("Cov(X, Y)", "integrands", "probability", definition="E(X*Y) - E(X)*E(Y)"),
    "cumulant": Op("cumulant(X, ...)", "integrands", "probability"),
}  # fmt: skip

FUNCTIONS = {name: op for name, op in OPERATIONS.items() if op.takes != "operands"}
"""The rows that are written as a name with arguments."""
PRIMITIVES = {
    name: op
    for name, op in FUNCTIONS.items()
    if op.takes == "numbers" and not op.definition and name not in ("abs", "sign", "min", "max")
}
"""The transcendental functions, for each of which every back end needs an entry."""
