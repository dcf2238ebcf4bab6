"""Derived formulas as the source of NumPy functions."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from sipspaces.calculus.derived_operations import has_call
from sipspaces.calculus.numpy_printer import NumPyPrinter
from sipspaces.derivations.part_names import NORM, used
from sipspaces.language import to_text
from sipspaces.language.text import Binding, Printed
from sipspaces.syntax.constructions import dimension
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, Construction, Expr, Formula, Named, Number, Probability

_HELPERS = {
    "mp": "mp = mpmath.MPContext()\nmp.dps = 2000",
    **NumPyPrinter.helpers,
    "spow": "def spow(u, r):\n    return np.sign(u)*np.abs(u)**r",
    "nonzero": "def nonzero(u):\n    return np.where(u == 0, 1.0, u)",
    "luxemburg": '''def luxemburg(young, u):
    """The k with sum(young(|u|/k)) = 1, by bisection of its logarithm."""
    size = np.max(np.abs(u), axis=0)
    k = np.ones_like(size)
    for step in 2.0**np.arange(7, -60, -1):
        k = k*2.0**np.where(np.sum(young(np.abs(u)/size/k), axis=0) <= 1, -step, step)
    return k*size''',
    "singular": '''def singular(rows, a, b):
    """The singular values of a, and their slopes from the right along b."""
    def of_one(a, b):
        u, s, v = np.linalg.svd(a.reshape(rows, -1))
        c, tiny = u.T @ b.reshape(rows, -1) @ v.T, 1e-14*s[0]
        slopes, tied, rank = np.diag(c).copy(), np.sum(s >= s[0] - tiny), np.sum(s > tiny)
        s[:tied], slopes[:tied] = s[0], np.linalg.eigvalsh((c[:tied, :tied] + c[:tied, :tied].T)/2)
        s[rank:], slopes[rank:] = 0, np.linalg.svd(c[rank:, rank:], compute_uv=False)
        return s, slopes
    both = np.vectorize(of_one, signature="(n),(n)->(k),(k)")(a.T, b.T)
    return both[0].T, both[1].T''',
    "precise_luxemburg": '''def precise_luxemburg(young, u):
    """The same in mpmath. Secants from the right fall to the root of a convex function."""
    def excess(s):
        return sum(young(s*abs(v)/size) for v in u) - 1
    if not (size := max(map(abs, u))):
        return size
    s = next(s for s in (mp.ldexp(1, k) for k in range(-20, 1000)) if excess(s) > 0)
    return size/mp.findroot(excess, (1.01*s, s), maxsteps=500)''',
    "precise_singular": """def precise_singular(rows, a, _):
    return [np.array([*mp.svd_r(mp.matrix(a.reshape(rows, -1).tolist()), compute_uv=False)])]""",
    "completed": '''def completed(formula, corner, x, y, *parameters):
    """At a corner the formula does not hold, so sip_plus is taken from its definition."""
    value = np.array(formula)
    for k in map(tuple, np.argwhere(corner & np.isfinite(x + y).all(axis=0))):
        u, v, rest = (np.array([mp.mpf(str(np.broadcast_to(c, value.shape)[k])) for c in row])
                      for row in (x, y, parameters))
        if u.any():
            t = mp.mpf("1e-400")*max(abs(u))/(max(abs(v)) or 1)
            value[k] = (precise_norm(u + v*t, *rest)**2 - precise_norm(u, *rest)**2)/(2*t)
    return value[()]''',
}
_TWO_SIDED = """def sip(x, y{0}):
    plus, minus = sip_plus(x, y{0}), sip_minus(x, y{0})
    return np.where(plus - minus > 1e-12*norm(x{0})*norm(y{0}), np.nan, plus)[()]"""
_TAKEN = re.compile(
    r"np|t|plus|minus|(precise_)?norm|norm_x|sip\w*|unit|value|fractions|mpmath|integrate|special|"
    + "|".join(_HELPERS)
)


class _Printer(NumPyPrinter):
    """The first axis of an array runs over the index."""

    functions: ClassVar = NumPyPrinter.functions | {"spow": "spow", "orlicz": "luxemburg"}
    helpers: ClassVar = _HELPERS

    def __init__(self, space: Construction, parameters: Sequence[str], indexed: bool) -> None:
        self.domain, self.density = space.option("on"), space.option("density")
        self.n = 0 if indexed else dimension(space) or 0
        self.safe = {
            name: name if _is_safe(name) else f"parameter_{k + 1}_"
            for k, name in enumerate(parameters)
        }
        self.extra = "".join(f", {name}" for name in self.safe.values())

    def name(self, name: str) -> str:
        if name in ("x_i", "y_i"):
            return name[0] + "(t)" * bool(self.domain)
        return "norm_x" if name == NORM else self.safe.get(name, name)

    def word(self, word: str) -> str:
        return "==" if word == "=" else super().word(word)

    def indicator(self, event: str) -> str:
        return f"np.where({event}, 1, 0)"

    def __call__(self, node: Expr) -> Printed:
        match node:
            case Apply("sum", (term,)) if self.domain:
                term = Apply("*", (term, self.density)) if self.density else term
                ends = self.argument(self.domain)[1:-1]
                return f"integrate.quad(lambda t: {self.render(term)}, {ends})[0]", Binding.ATOM
            case Apply("sum", (term,)):
                return self.call("np.sum", [self.render(term), "axis=0"])
            case Apply("greatest", arguments):
                return self.call("np.max", [self._where(*arguments), "axis=0"])
            case Apply("largest", arguments):
                return self.call("max", list(map(self._where, arguments[::2], arguments[1::2])))
            case Apply("orlicz", (young, *entries)):
                u = self._stacked(entries) if self.n else "x"
                return self.call("orlicz", [f"lambda t: {self.render(young)}", u])
            case Apply("singular" | "singular_slope" as kind, (Number(rows), *entries)):
                slope = kind != "singular"
                n = len(entries) // (1 + slope)
                both = [str(rows), self._stacked(entries[:n]), self._stacked(entries[-n:])]
                return f"{self.call('singular', both)[0]}[{int(slope)}]", Binding.ATOM
        return super().__call__(node)

    def _stacked(self, entries: Sequence[Expr]) -> str:
        return self.call("stack", list(map(self.render, entries)))[0]

    def _where(self, value: Expr, condition: Expr | None = None) -> str:
        if not isinstance(condition, Probability):
            return self.render(value)
        return f"np.where({self.formula(condition.event)}, {self.render(value)}, -np.inf)"

    def assignments(self, vectors: str, nodes: Sequence[Expr]) -> Iterator[str]:
        """The statements that name the coordinates, and the parts that these trees use."""
        for c in vectors * bool(self.n):
            yield f"{', '.join(f'{c}{i + 1}' for i in range(self.n))}{',' * (self.n == 1)} = {c}"
        for named in used(nodes):
            yield f"{self.name(named.name)} = {self.render(named.definition)}"

    def check(self, condition: Formula) -> str:
        message = f"the formula holds only for {to_text(condition)}"
        return f"if not np.all({self.formula(condition)}):\n        raise ValueError({message!a})"

    def function(self, name: str, vectors: str, body: Sequence[str]) -> str:
        return "\n    ".join([f"def {name}({', '.join(vectors)}{self.extra}):", *body])


class _PrecisePrinter(_Printer):
    """For one vector of mpmath's numbers."""

    functions: ClassVar = {
        **_Printer.functions,
        **{name: f"mp.{name}" for name, op in OPERATIONS.items() if op.derivative},
        "Gamma": "mp.gamma",
        "orlicz": "precise_luxemburg",
        "singular": "precise_singular",
    }

    def word(self, word: str) -> str:
        return "mp.pi" if word == "pi" else super().word(word)

    def number(self, number: Number) -> Printed:
        return f'mp.mpf("{number.value}")', Binding.ATOM

    def call(self, function: str, arguments: list[str]) -> Printed:
        if joined := {"max": "max", "min": "min", "stack": "array"}.get(function):
            return f"np.{joined}([{', '.join(arguments)}])", Binding.ATOM
        return super().call(function, arguments)


def _is_safe(name: str) -> bool:
    return name.isascii() and not (keyword.iskeyword(name) or _TAKEN.fullmatch(name))


def numpy_source(
    space: Construction,
    parameters: Sequence[str],
    norm: Named,
    sip_plus: Expr,
    gaps: Sequence[Expr],
    assumed: Sequence[Formula],
    *,
    smooth: bool,
    indexed: bool,
) -> str:
    """A module with `norm`, `sip`, `sip_plus` and `sip_minus`.

    Where one of the `gaps` is 0 the chain rule has no formula, and a difference quotient of the
    norm is taken in mpmath, with so many digits that it gives the limit as a float. Parameters that
    break what is `assumed` are refused.
    """
    printer, functions = _Printer(space, parameters, indexed), []
    if gaps:
        precise = _PrecisePrinter(space, parameters, indexed)
        body = [*precise.assignments("x", [norm]), "return norm_x"]
        functions.append(precise.function("precise_norm", "x", body))
    sided = "sip" if smooth else "sip_plus"
    for name, vectors, value, zeros in (("norm", "x", norm, ()), (sided, "xy", sip_plus, gaps)):
        docstring, *body = _body(printer, vectors, norm, value, zeros)
        checks = map(printer.check, assumed if name == sided else ())
        source = printer.function(name, vectors, [docstring, *checks, *body])
        functions.append(f'@np.errstate(all="ignore")\n{source}')
    if smooth:
        return printer.module(*functions, "sip_plus = sip_minus = sip")
    opposite = "lambda t: -y(t)" if printer.domain else "np.negative(y)"
    minus = printer.function("sip_minus", "xy", [f"return -sip_plus(x, {opposite}{printer.extra})"])
    return printer.module(*functions, minus, _TWO_SIDED.format(printer.extra))


def _body(
    printer: _Printer, vectors: str, norm: Named, value: Expr, gaps: Sequence[Expr]
) -> Iterator[str]:
    if printer.domain:
        yield '"""A vector is a function of t."""'
        yield from printer.assignments(vectors, [norm, value])
        yield f"return {printer.render(value)} if norm_x else 0.0"
        return
    yield '"""The last axis runs over the coordinates."""'
    both = "np.broadcast_arrays(x, y)" if "y" in vectors else "x"
    moved = f"np.moveaxis(np.array({both}, dtype=float), -1, {len(vectors) - 1})"
    yield f"{', '.join(vectors)} = {moved}"
    yield "unit = 2.0**(np.frexp(np.max(np.abs(x), axis=0))[1] - 1)  # against overflow in powers"
    yield "x = x/unit"
    yield from printer.assignments(vectors, [value, *gaps])
    result = f"unit*np.where(np.any(x, axis=0), {printer.render(value)}, 0.0)"
    corners = []
    for gap in gaps:
        # A corner of a Young function is met only as nearly as its norm is found.
        near = f"np.abs({printer.render(gap)}) <= {1e-12 if has_call(gap, 'orlicz') else 0}"
        corners.append(f"({near})" if printer.n else f"np.any({near}, axis=0)")
    if corners:
        yield f"value = {result}"
        result = f"completed(value, {' | '.join(corners)}, x*unit, y{printer.extra})"
    yield f"return {result}"
