"""Derived formulas as SymPy expressions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import sympy

from sipspaces.calculus.formulas import Formulas
from sipspaces.calculus.sympy_bridge import ends_of, to_sympy
from sipspaces.calculus.sympy_classes import Symbolic, limit_of_quotient
from sipspaces.derivations.part_names import Names
from sipspaces.spaces import NormedSpace
from sipspaces.syntax import tree
from sipspaces.syntax.building import negative, number
from sipspaces.syntax.constructions import dimension, parameters
from sipspaces.syntax.substitution import substituted


def in_sympy(derived: Formulas, formula: str, space: NormedSpace) -> Any:
    """The formula of that name. A one-sided one is 0 at the origin, and a limit at the gaps."""
    names = Names(derived.norm, space.parameters, indexed=derived.indexed)
    indices = derived.indices

    def written(node: tree.Expr) -> Symbolic:
        return _converted(names.given(node), space.construction, space.symbols)

    if formula == "dual":
        if derived.dual:
            return list(map(written, derived.dual))
        axes = ({f"y{j}": number(int(i == j)) for j in indices} for i in indices)
        return [written(substituted(derived.sip, axis)) for axis in axes]
    if formula not in ("sip_plus", "sip_minus"):
        return (node := getattr(derived, formula)) and written(node)
    opposite = {f"y{i}": negative(tree.Variable(f"y{i}")) for i in indices}
    minus = negative(substituted(derived.sip_plus, opposite))
    value = written(derived.sip_plus if formula == "sip_plus" else minus)
    sizes = [derived.norm] if derived.indexed else [tree.Variable(f"x{i}") for i in indices]
    origin = sympy.And(*(sympy.Eq(written(size), 0) for size in sizes))
    if derived.indexed or not derived.gaps:
        return value if value.is_polynomial() else sympy.Piecewise((0, origin), (value, True))
    t, size = sympy.Dummy("t", positive=True), written(derived.norm)
    side = 1 if formula == "sip_plus" else -1
    pairs = ([written(tree.Variable(c + i)) for c in "xy"] for i in indices)
    far = size.xreplace({x: x + side * t * y for x, y in pairs})
    limit = side * limit_of_quotient(far, size, t)
    gap = sympy.Or(*(sympy.Eq(written(gap), 0) for gap in derived.gaps))
    return sympy.Piecewise((0, origin), (limit, gap), (value, True))


def _converted(
    node: tree.Expr, space: tree.Construction, symbols: Mapping[str, Symbolic]
) -> Symbolic:
    """An index runs from 1 to n. What SymPy has no form for is an undefined function."""
    taken = parameters(space)
    i, n = (sympy.Symbol(c + "_" * (c in taken), integer=True, positive=True) for c in "in")
    t, interval = sympy.Symbol("t", real=True), space.option("on")

    def total(term: Symbolic) -> Symbolic:
        if interval:
            density = space.option("density")
            weight = to_sympy(density, {**symbols, "t": t}) if density else 1
            return sympy.Integral(term * weight, (t, *ends_of(interval, symbols)))
        return sympy.Sum(term, (i, 1, _length(term) or dimension(space) or n))

    def undefined(name: str, *first: Symbolic) -> Any:
        return lambda *arguments: sympy.Function(name, real=True)(*first, *arguments)

    def where(value: Symbolic, condition: Symbolic = sympy.true) -> Symbolic:
        return sympy.Piecewise((value, condition), (-sympy.oo, True))

    functions = {
        "sum": total,
        "greatest": lambda *arguments: undefined("max_over", i)(where(*arguments)),
        "largest": lambda *a: sympy.Max(*map(where, a[::2], a[1::2]), evaluate=False),
        "nonzero": lambda u: sympy.Piecewise((1, sympy.Eq(u, 0)), (u, True)),
        "orlicz": undefined("luxemburg"),
        "singular": undefined("singular_value", i),
        "singular_slope": undefined("singular_slope", i),
    }
    entries = {
        f"{c}_i": sympy.Function(c, real=True)(t)
        if interval
        else sympy.IndexedBase(c, real=True)[i]
        for c in "xyfghuvw"
        if f"{c}_i" not in taken
    }
    return to_sympy(node, {**entries, **symbols}, functions)


def _length(term: Symbolic) -> int | None:
    """The number of singular values, if the term is one about them."""
    for call in term.atoms(sympy.Function):
        if getattr(call, "name", "").startswith("singular"):
            _, rows, *entries = call.args
            return int(min(rows, len(entries) // (rows * (1 + (call.name == "singular_slope")))))
    return None
