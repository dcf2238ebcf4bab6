"""Derived formulas as the source of NumPy functions."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from sipspaces.calculus.calls import has_call
from sipspaces.calculus.source import UFUNCS, NumPyPrinter
from sipspaces.derivations.naming import NORM, used
from sipspaces.language.text import Binding, Printed
from sipspaces.syntax.building import number
from sipspaces.syntax.constructions import dimension
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Construction,
    Expr,
    Formula,
    Named,
    Number,
    Probability,
)

_TEMPLATES = {
    "spow": "spow({}, {})",
    "sum": "np.sum({}, axis=0)",
    "nonzero": "nonzero({})",
    "unless_zero": "np.where(np.abs({}) <= {}, np.nan, {})",
    "least": "np.min(np.abs({}), axis=0)",
    "erf": "special.erf({})",
    "Gamma": "special.gamma({})",
    **{name: ufunc + "({})" for name, ufunc in UFUNCS.items()},
}
_HELPERS = {
    "spow": "def spow(u, r):\n    return np.sign(u)*np.abs(u)**r",
    "nonzero": "def nonzero(u):\n    return np.where(u == 0, 1.0, u)",
    "stack": "def stack(*entries):\n    return np.array(np.broadcast_arrays(*entries))",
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
}
_TWO_SIDED = """def sip(x, y{0}):
    plus, minus = sip_plus(x, y{0}), sip_minus(x, y{0})
    return np.where(plus - minus > 1e-12*norm(x{0})*norm(y{0}), np.nan, plus)[()]"""
_TAKEN = re.compile(rf"np|t|plus|minus|norm|norm_x|sip\w*|dual|quad|special|{'|'.join(_HELPERS)}")


class _NumPy(NumPyPrinter):
    """The first axis of an array runs over the index."""

    def __init__(self, space: Construction, parameters: Sequence[str]) -> None:
        self.domain, self.density = space.option("on"), space.option("density")
        self.safe = {
            name: name if _is_safe(name) else f"parameter_{k + 1}_"
            for k, name in enumerate(parameters)
        }

    def name(self, name: str) -> str:
        if name in ("x_i", "y_i"):
            return name[0] + "(t)" * bool(self.domain)
        return "norm_x" if name == NORM else self.safe.get(name, name)

    def formula(self, node: Formula) -> str:
        assert isinstance(node, Comparison)
        return " == ".join(map(self.render, node.operands))

    def indicator(self, event: str) -> str:
        return f"np.where({event}, 1, 0)"

    def call(self, function: str, arguments: list[str]) -> Printed:
        if function in ("max", "min"):
            return f"np.{function}({_stacked(arguments)}, axis=0)", Binding.ATOM
        return _TEMPLATES[function].format(*arguments), Binding.ATOM

    def __call__(self, node: Expr) -> Printed:
        match node:
            case Apply("sum", (term,)) if self.domain:
                term = Apply("*", (term, self.density)) if self.density else term
                ends = self.argument(self.domain)[1:-1]
                return f"quad(lambda t: {self.render(term)}, {ends})[0]", Binding.ATOM
            case Apply("greatest", arguments):
                return f"np.max({self._where(*arguments)}, axis=0)", Binding.ATOM
            case Apply("largest", arguments):
                return self.call("max", list(map(self._where, arguments[::2], arguments[1::2])))
            case Apply("orlicz", (young, *entries)):
                written = list(map(self.render, entries))
                u = "x" if written == ["x"] else _stacked(written)
                return f"luxemburg(lambda t: {self.render(young)}, {u})", Binding.ATOM
            case Apply("singular" | "singular_slope" as kind, (Number(rows), *entries)):
                written, slope = list(map(self.render, entries)), kind != "singular"
                n = len(written) // (1 + slope)
                both = f"{_stacked(written[:n])}, {_stacked(written[-n:])}"
                return f"singular({rows}, {both})[{int(slope)}]", Binding.ATOM
        return super().__call__(node)

    def _where(self, value: Expr, condition: Expr | None = None) -> str:
        if not isinstance(condition, Probability):
            return self.render(value)
        return f"np.where({self.formula(condition.event)}, {self.render(value)}, -np.inf)"


def _stacked(entries: Sequence[str]) -> str:
    return f"stack({', '.join(entries)})"


def _is_safe(name: str) -> bool:
    return name.isascii() and not (keyword.iskeyword(name) or _TAKEN.fullmatch(name))


def numpy_source(
    space: Construction,
    parameters: Sequence[str],
    norm: Named,
    sip_plus: Expr,
    gaps: Sequence[Expr],
    *,
    smooth: bool,
    indexed: bool,
) -> str:
    """A module with `norm`, `sip`, `sip_plus` and `sip_minus`, which are nan at the gaps."""
    printer = _NumPy(space, parameters)
    extra = "".join(f", {name}" for name in printer.safe.values())
    n = 0 if indexed else dimension(space) or 0
    for gap in gaps:
        # A corner of a Young function is met only as nearly as its norm is found.
        by_root = has_call(gap, "orlicz")
        margin = Number(Fraction(1, 10**14), spelling="1e-14") if by_root else number(0)
        sip_plus = Apply(
            "unless_zero", (Apply("least", (gap,)) if indexed else gap, margin, sip_plus)
        )
    sided = "sip" if smooth else "sip_plus"
    functions = [
        "\n".join(_function(printer, "norm", "x", extra, norm, norm, n)),
        "\n".join(_function(printer, sided, "xy", extra, norm, sip_plus, n)),
    ]
    if smooth:
        functions.append("sip_plus = sip_minus = sip")
    else:
        opposite = "lambda t: -y(t)" if printer.domain else "np.negative(y)"
        functions.append(f"def sip_minus(x, y{extra}):\n    return -sip_plus(x, {opposite}{extra})")
        functions.append(_TWO_SIDED.format(extra))
    body = "\n\n\n".join(functions)
    imports = ["import numpy as np"]
    imports += ["from scipy import special"] * ("special." in body)
    imports += ["from scipy.integrate import quad"] * bool(printer.domain)
    helpers = [source for name, source in _HELPERS.items() if re.search(rf"\b{name}\(", body)]
    return "\n\n\n".join(["\n".join(imports), *helpers, body]) + "\n"


def _function(
    printer: _NumPy, name: str, vectors: str, extra: str, norm: Named, value: Expr, n: int
) -> Iterator[str]:
    listed = ", ".join(vectors)
    yield '@np.errstate(all="ignore")'
    yield f"def {name}({listed}{extra}):"
    if printer.domain:
        yield '    """A vector is a function of t."""'
    else:
        yield '    """The last axis runs over the coordinates."""'
        both = "np.broadcast_arrays(x, y)" if "y" in vectors else "x"
        yield f"    {listed} = np.moveaxis(np.array({both}, dtype=float), -1, {len(vectors) - 1})"
    for c in vectors * bool(n):
        yield f"    {', '.join(f'{c}{i + 1}' for i in range(n))}{',' * (n == 1)} = {c}"
    for named in used([norm, value] if printer.domain else [value]):
        yield f"    {printer.name(named.name)} = {printer.render(named.definition)}"
    if printer.domain:
        yield f"    return {printer.render(value)} if norm_x else 0.0"
    else:
        yield f"    return np.where(np.any(x, axis=0), {printer.render(value)}, 0.0)[()]"
