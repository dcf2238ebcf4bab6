"""A closed form as the source of a NumPy or C function, which holds at singular covariances too."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from sipspaces.calculus.numpy_printer import NumPyPrinter
from sipspaces.language import InputError
from sipspaces.language.latex import GREEK
from sipspaces.language.text import Binding, Printed, TextPrinter
from sipspaces.moments.formulas.closed import HALF, Atom, Closed, Powers
from sipspaces.moments.formulas.reading import natural_order
from sipspaces.moments.formulas.ring import Entry
from sipspaces.moments.formulas.writing import ONE, Trees, atom_order, ordered, raised
from sipspaces.syntax.building import product_of
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Number, Variable

_PLAIN_NAME = re.compile(r"[A-HJ-Za-z][0-9]*|" + "|".join(GREEK.values()).replace("lambda|", ""))


class _GuardedTrees(Trees):
    """Roots and quotients go through root(x, e), which is 0 unless x > 0."""

    def factors(self, atoms: Powers) -> tuple[list[Expr], list[Expr]]:
        return [
            _root(self.atom(atom), e) if atom.name == "base" else raised(self.atom(atom), e)
            for atom, e in sorted(atoms, key=atom_order)
        ], []

    def atom(self, atom: Atom) -> Expr:
        if atom.name == "asin":
            return Apply("clipped_asin", (self.whole(atom.arguments[0]),))
        if atom.name != "mean_sign":
            return super().atom(atom)
        mean, variance = atom.arguments
        c, v = self.whole(mean), self.whole(variance * 2)
        still = product_of([Apply("-", (ONE, Apply("sign", (v,)))), Apply("sign", (c,))])
        return Apply("+", (Apply("erf", (product_of([c, _root(v, -HALF)]),)), still))


def _root(x: Expr, e: Fraction) -> Expr:
    return Apply("root", (x, Number(e)))


class _Source(TextPrinter):
    """What the two languages share. Covariances are called c1_2, and scalars get safe names."""

    functions: ClassVar[dict[str, str]]
    helpers: ClassVar[dict[str, str]]

    def __init__(self, closed: Closed, conditions: Sequence[Closed]) -> None:
        self._closed, self._conditions, symbols = closed, conditions, closed.ring.symbols
        found = {n for s in symbols if not isinstance(s, Entry) for n in names_in(s)}
        self.scalars = {
            name: name if _PLAIN_NAME.fullmatch(name) else f"{_ascii(name)}_{k + 1}_"
            for k, name in enumerate(sorted(found, key=natural_order))
        }
        self.has_cov = any(isinstance(s, Entry) for s in symbols)
        self.used: set[str] = set()
        self._trees = _GuardedTrees(
            [Variable(f" c{s.i + 1}_{s.j + 1}") if isinstance(s, Entry) else s for s in symbols]
        )

    @cached_property
    def entries(self) -> list[Entry]:
        """The covariances that occur."""
        polys = (p for form in (self._closed, *self._conditions) for _, p in form.parts())
        used = {k for p in polys for k, d in enumerate(p.degrees()) if d > 0}
        symbols = enumerate(self._closed.ring.symbols)
        return [s for k, s in symbols if k in used and isinstance(s, Entry)]

    def name(self, name: str) -> str:
        return self.scalars.get(name, name.strip())

    def number(self, number: Number) -> Printed:
        try:
            whole, value = number.value.denominator == 1, float(number.value)
        except OverflowError:
            raise InputError("a coefficient of this formula is too large for a float") from None
        if whole or number.value.denominator & (number.value.denominator - 1) == 0:
            return repr(value), Binding.SIGN if value < 0 else Binding.ATOM
        top, bottom = (Number(Fraction(n)) for n in number.value.as_integer_ratio())
        return self(Apply("/", (top, bottom)))

    def call(self, function: str, arguments: list[str]) -> Printed:
        if function in ("max", "min") and len(arguments) > 2:
            arguments = [arguments[0], self.call(function, arguments[1:])[0]]
        self.used.add(function)
        return super().call(self.functions.get(function, function), arguments)

    def statements(self) -> Iterator[str]:
        """One short statement for each term, as compilers choke on long expressions."""
        for atoms, poly in ordered(self._closed):
            factors = self._trees.factors(atoms)[0]
            apart = bool(atoms) and len(poly) > 1
            yield from ["part = 0.0"] * apart
            for negative, term in self._trees.monomials(poly, () if apart else factors):
                yield self.update("part" if apart else "total", "+-"[negative], self.render(term))
            if apart:
                yield self.update(
                    "total", "+", self.render(product_of([Variable(" part"), *factors]))
                )
        for condition in self._conditions:
            guard = Apply("nan_unless_positive", (self._trees.whole(condition),))
            yield self.update("total", "+", self.render(guard))

    def update(self, target: str, sign: str, term: str) -> str:
        return f"{target} {sign}= {term}"

    def preamble(self) -> list[str]:
        return [text for name, text in self.helpers.items() if name in self.used]

    def description(self) -> str:
        variables = ", ".join(map(_ascii, self._closed.ring.variables))
        return f"A Gaussian moment of {variables}."


def _ascii(name: str) -> str:
    letters = "".join(GREEK.get(c, c) for c in name)
    return re.sub(r"[^A-Za-z0-9]+", "_", letters).strip("_").lstrip("0123456789") or "s"


class _NumPy(_Source, NumPyPrinter):
    functions: ClassVar = NumPyPrinter.functions | {
        "max": "np.maximum",
        "min": "np.minimum",
        "erf": "np.vectorize(math.erf)",
        "Gamma": "np.vectorize(math.gamma)",
    }
    helpers: ClassVar = {
        "root": "def root(x, e):\n    return (x > 0) * np.where(x <= 0, 1.0, x) ** e",
        "clipped_asin": "def clipped_asin(x):\n    return np.arcsin(np.clip(x, -1.0, 1.0))",
        "nan_unless_positive": "def nan_unless_positive(x):\n    return np.where(x > 0, 0, np.nan)",
    }

    def update(self, target: str, sign: str, term: str) -> str:
        """An update in place could not broadcast."""
        return f"{target} = {target} {sign} {term}"


class _C(_Source):
    functions: ClassVar = {"abs": "fabs", "Gamma": "tgamma", "max": "fmax", "min": "fmin"}
    helpers: ClassVar = {
        "root": "static double root(double x, double e) { return x <= 0 ? 0 : pow(x, e); }",
        "clipped_asin": "static double clipped_asin(double x) { return asin(x > 1 ? 1 : x < -1 ? -1"
        " : x); }",
        "sign": "static double sign(double x) { return (x > 0) - (x < 0); }",
        "nan_unless_positive": "static double nan_unless_positive(double x)"
        " { return x > 0 ? 0 : NAN; }",
    }

    def __call__(self, node: Expr) -> Printed:
        return ("acos(-1.0)", Binding.ATOM) if node == Apply("pi") else super().__call__(node)

    def operation(self, operator: str, left: Printed, right: Printed) -> Printed:
        if operator == "^":
            return self.call("pow", [left[0], right[0]])
        return super().operation(operator, left, right)


def _require_name(name: str) -> None:
    plain = isinstance(name, str) and name.isascii() and name.isidentifier()
    if not plain or keyword.iskeyword(name):
        raise InputError(f"{name!r} cannot be the name of a function")


def as_numpy(closed: Closed, conditions: Sequence[Closed], name: str) -> str:
    _require_name(name)
    source = _NumPy(closed, conditions)
    statements, scalars = list(source.statements()), list(source.scalars.values())
    note = " cov[..., i, j] holds their covariances." * source.has_cov
    body = [f'"""{source.description()}{note}"""']
    body += [f"{x} = np.asarray({x}, dtype=float)" for x in ["cov"] * source.has_cov + scalars]
    body += [f"c{i + 1}_{j + 1} = cov[..., {i}, {j}]" for i, j in source.entries]
    zero = "np.zeros(cov.shape[:-2])[()]" if source.has_cov else "0.0"
    body += [f"total = {zero}", *statements, "return total"]
    head = f"def {name}({', '.join(['cov'] * source.has_cov + scalars)}):"
    imports = "import math\n\n" * bool(source.used & {"erf", "Gamma"}) + "import numpy as np"
    return "\n\n\n".join([imports, *source.preamble(), "\n    ".join([head, *body])]) + "\n"


def as_c(closed: Closed, conditions: Sequence[Closed], name: str) -> str:
    _require_name(name)
    source, n = _C(closed, conditions), len(closed.ring.variables)
    statements = list(source.statements())
    arguments = [f"const double cov[{n * n}]"] * source.has_cov
    arguments += [f"double {x}" for x in source.scalars.values()]
    note = f" cov[{n}*i + j] holds their covariances." * source.has_cov
    body = [f"const double c{i + 1}_{j + 1} = cov[{n * i + j}]" for i, j in source.entries]
    body += ["double total = 0.0" + ", part" * ("part = 0.0" in statements), *statements]
    lines = "".join(f"    {line};\n" for line in [*body, "return total"])
    head = f"/* {source.description()}{note} */\ndouble {name}({', '.join(arguments) or 'void'})"
    return "\n\n".join(["#include <math.h>", *source.preamble(), f"{head}\n{{\n{lines}}}\n"])
