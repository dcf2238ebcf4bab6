"""Facts about absolute values, powers, exp and log: instances of the library's lemmas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from flint import ctx as precision
from flint import fmpq

from sipspaces.kernel.algebra import (
    EULER,
    ONE,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Poly,
    content,
    inverse,
    is_polynomial,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.functions import ball, is_number
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Relation,
    within,
)
from sipspaces.prove.facts import Fact, distinct, fact, given
from sipspaces.prove.instances import cite, lemma
from sipspaces.prove.means import mean_weights
from sipspaces.prove.node import Node, factors, remembered
from sipspaces.prove.normed import triangles
from sipspaces.solvers import nullspace


@remembered
def elementary(node: Node) -> list[Fact]:
    """|a| >= a and |a| >= -a, rational bounds on constants, and the ranges of asin and erf."""
    ctx, facts = node.ctx, []
    for atom, odd, e in _factors(node):
        if is_number(term(((atom, odd, e),))):
            facts += _bounds(ctx, term(((atom, odd, e),)))
        elif not odd and e == 1 and not is_polynomial(odd, e):
            for side in (1, -1):
                facts += cite(node, lemma("absolute_value", a=content(atom) * side), cost=1.2, simple=True)
        elif atom.kind == "asin":
            facts += cite(node, lemma("asin_range", a=atom.arguments[0]), simple=True)
    constants = {tuple(x for x in m if is_number(term((x,)))): None for f in given(node) for m in f.poly.terms}
    facts += [f for m in constants if len(m) > 1 for f in _bounds(ctx, term(m))]
    return distinct(ctx, facts)


@remembered
def binomial_squares(node: Node) -> list[Fact]:
    """(a - b)^2 >= 0 and (a + b)^2 >= 0 for atoms that occur squared."""
    squared = [a for a, odd, e in _factors(node) if isinstance(e, int) and e >= 2 and a.kind != "base"]
    atoms = list(dict.fromkeys(squared))
    return [
        Fact(node.ctx.normal(f * f), NONNEGATIVE, (power(f, 0, 2),), cost=1.8, simple=False)
        for a, b in (combinations(atoms, 2) if len(atoms) <= 8 else ())
        for f in (a.poly - b.poly, a.poly + b.poly)
        if node.ctx.termwise(f) & NEGATIVE and node.ctx.termwise(f) & POSITIVE
    ]


@remembered
def tangents(node: Node) -> list[Fact]:
    """Tangent lines and monotonicity of the powers, exponentials and logarithms."""
    facts = [f for e, bases in _bases_by_exponent(node).items() for f in _pairs(node, bases, e)]
    return distinct(node.ctx, [*_exponentials(node), *_logarithms(node), *facts])


@remembered
def convex_sums(node: Node) -> list[Fact]:
    found = (f for e, bases in _bases_by_exponent(node).items() for f in _sums(node, bases, e))
    return distinct(node.ctx, found)


@remembered
def means(node: Node) -> list[Fact]:
    return distinct(node.ctx, _arithmetic_geometric(node))


def raised(node: Node, sources: Sequence[Fact]) -> list[Fact]:
    """From a <= b, a^e <= b^e, for each e that gives an atom the exponent that it has elsewhere."""
    ctx, facts = node.ctx, []
    for source in sources:
        sides = two_sides(ctx, source.poly)
        if sides is None or source.signs == NONZERO:
            continue
        here = [x for side in sides if len(side.terms) == 1 for m in side.terms for x in m]
        there = [x for f in given(node) if f is not source for m in f.poly.terms for x in m]
        ratios = [
            ctx.tidy(lift(wanted) * inverse(lift(e)))
            for atom, _, e in here
            for other, _, wanted in there
            if other is atom and not is_number(atom.poly) and not ctx.signs(e) & NULL
        ]
        steps = [*source.steps, *({"use": x} for x in source.factors if isinstance(x, dict))]
        for e in dict.fromkeys(ratios) if len(sides[0].terms) + len(sides[1].terms) < 8 else ():
            small = isinstance(e, int) and (e <= 1 or (e > 3 and max(len(s.terms) for s in sides) > 1))
            if not small and ctx.signs(e) == POSITIVE:
                for high, low in [sides, sides[::-1]][: 2 if source.signs == NULL else 1]:
                    strict = source.signs == POSITIVE
                    name = "power_increasing" if strict else "power_monotone"
                    granted = Relation(high - low, POSITIVE if strict else NONNEGATIVE)
                    facts += cite(node, lemma(name, a=low, b=high, r=e), steps=steps, granted=granted)
    return distinct(ctx, facts)


def two_sides(ctx: Context, f: Poly) -> tuple[Poly, Poly] | None:
    """a, b with f = a - b, if each term of f has a known sign and both sides are there."""
    parts = [term(m, c) for m, c in f.terms.items()]
    signs = [ctx.termwise(part) & NONZERO for part in parts]
    if set(signs) != {POSITIVE, NEGATIVE}:
        return None
    high = total(part for part, sign in zip(parts, signs, strict=True) if sign == POSITIVE)
    return high, high - f


def _factors(node: Node) -> list[tuple[Atom, int, Exponent]]:
    return list(dict.fromkeys(x for f in given(node) for x in factors(f.poly)))


def _bounds(ctx: Context, constant: Poly) -> Iterator[Fact]:
    with precision.workprec(128):
        value = ball(constant)
        for digits in (2, 5, 8) if value.is_finite() else ():
            floor = (value * 10**digits).floor().unique_fmpz()
            for end, signs in ((0, POSITIVE), (1, NEGATIVE)) if floor is not None else ():
                gap = constant - fmpq(floor + end, 10**digits)
                if ctx.signs(gap) == signs:
                    yield fact(ctx, Relation(gap, signs | NULL), cost=1 + digits / 4, simple=digits == 2)


def _size(ctx: Context, atom: Atom) -> Poly:
    return ctx.normal(power(content(atom), 0, 1))


def _bases_by_exponent(node: Node) -> dict[Poly, list[Poly]]:
    """For each exponent that is not an integer, the bases with that one, give or take an integer."""
    ctx = node.ctx
    powers = [x for x in _factors(node) if not isinstance(x[2], int) and x[0] is not EULER]
    powers = [x for x in powers if not is_number(x[0].poly) and not isinstance(ctx.tidy(x[2] * 2), int)]
    table: dict[Poly, list[Poly]] = {}
    for _, _, e in powers:
        near = (a for a, _, other in powers if isinstance(ctx.tidy(lift(e) - other), int))
        table[lift(e)] = list(dict.fromkeys(content(a) for a in near))
    for e, bases in list(table.items()):  # A common factor b may have been cancelled from b^(e + 1).
        if isinstance(ctx.tidy(e), Poly) and len(table) <= 3:
            table.setdefault(lift(ctx.tidy(e + 1)), bases)
    return {e: bases for e, bases in table.items() if len(bases) <= 6}


def _pairs(node: Node, bases: list[Poly], e: Poly) -> Iterator[Fact]:
    ctx = node.ctx
    sizes = [ctx.normal(power(b, 0, 1)) for b in bases] + [ONE]
    for a, b in permutations(sizes, 2):
        if ctx.signs(e) == NEGATIVE:
            yield from cite(node, lemma("tangent_negative", a=a, b=b, r=e))
            yield from cite(node, lemma("power_decreasing", a=a, b=b, r=e), simple=True)
        else:
            yield from cite(node, lemma("tangent_convex", a=a, b=b, r=e))
            yield from cite(node, lemma("tangent_concave", a=a, b=b, r=e))
            strict = cite(node, lemma("power_increasing", a=a, b=b, r=e), simple=True)
            yield from strict or cite(node, lemma("power_monotone", a=a, b=b, r=e), simple=True)
    for gap in (e, e - 1):
        if ctx.signs(gap) & POSITIVE and ctx.signs(gap) & NEGATIVE:
            node.wanted[Relation(gap, NONNEGATIVE)] = None


def _sums(node: Node, bases: list[Poly], e: Poly) -> Iterator[Fact]:
    """Where a sum of bases, or of their squares, is another such sum, bound its power both ways."""
    ctx = node.ctx
    for k in (1, 2):
        r = lift(ctx.tidy(e * fmpq(1, k)))
        values = [ctx.normal(b**k) for b in [*bases, ONE]]
        known = [f for f in [*given(node), *triangles(node)] if k == 1 and f.signs != NONZERO]
        for sides in _relations(values, known):
            sizes = [[(c, ctx.normal(power(v, 0, 1))) for c, v in side] for side in sides]
            for side in (side for side in sizes if len(side) == 2):
                (s, a), (t, b) = side
                for name in ("power_convex", "power_concave"):
                    yield from cite(node, lemma(name, s=s, t=t, a=a, b=b, r=r))
                for name in ("power_superadditive", "power_subadditive"):
                    yield from cite(node, lemma(name, a=a * s, b=b * t, r=r))
            sums = [total(a * c for c, a in side) for side in sizes]
            for low, high in permutations(sums) if sums[0] != sums[1] else ():
                yield from _monotone(node, low, high, r, sides, known)


def _monotone(
    node: Node, low: Poly, high: Poly, r: Poly, sides: Sequence[Side], known: list[Fact]
) -> list[Fact]:
    source = lemma("power_monotone", a=low, b=high, r=r)
    pair = next((side for side in sides if len(side) == 2), None)
    if pair and node.ctx.normal(high - total(power(v * c, 0, 1) for c, v in pair)) == ZERO:
        (s, a), (t, b) = pair
        known = [*known, *cite(node, lemma("absolute_sum", a=a * s, b=b * t))]
    return cite(node, source, using=known)


Side = list[tuple[Poly, Poly]]  # coefficients and values


def _relations(values: list[Poly], known: list[Fact]) -> Iterator[tuple[Side, Side]]:
    """Short combinations of the values that are equal, or that a known fact compares."""
    for chosen in (c for n in (3, 4) for c in combinations(values, n)):
        columns = [dict(v.terms.items()) for v in chosen]
        found = nullspace(columns)
        for f in known if not found else ():
            found += [x[:-1] for x in nullspace([*columns, dict(f.poly.terms.items())])]
        for weights in (x for x in found if all(x)):
            pairs = [(c / abs(weights[-1]), v) for c, v in zip(weights, chosen, strict=True)]
            high, low = ([(lift(c * s), v) for c, v in pairs if c * s > 0] for s in (1, -1))
            if 0 < len(high) <= 2 and 0 < len(low) <= 2:
                yield high, low
            if len(chosen) == 3:  # |c| <= |a| + |b| whatever the signs.
                for i, (c, v) in enumerate(pairs):
                    rest = [(lift(abs(d / c)), u * (1 if d * c < 0 else -1)) for d, u in pairs[:i] + pairs[i + 1 :]]
                    yield [(ONE, v)], rest
    for whole in values:  # t a + (1 - t) b
        for a, b in combinations([v for v in values if len(v.terms) == 1 and v.atoms], 2):
            s, t = (_coefficient(whole, v) for v in (a, b))
            if s.terms and t.terms and (s.atoms or t.atoms) and whole == s * a + t * b:
                yield [(ONE, whole)], [(s, a), (t, b)]
                yield [(ONE, whole)], [(-s, a), (-t, b)]


def _coefficient(f: Poly, letter: Poly) -> Poly:
    (n,) = letter.terms
    rows = ((m, c) for m, c in f.terms.items() if set(n) <= set(m))
    return total(term(tuple(x for x in m if x not in n), c) for m, c in rows)


def _exponentials(node: Node) -> Iterator[Fact]:
    """exp(a) >= exp(b) (1 + a - b). A factor exp(b) may have been cancelled, so 0 is a point too."""
    found = [lift(e) for atom, _, e in _factors(node) if atom is EULER and isinstance(e, Poly)]
    points = list(dict.fromkeys([*found, ZERO]))[:6]
    for a, b in permutations(points, 2):
        yield from cite(node, lemma("exp_tangent", a=a, b=b))
        yield from cite(node, lemma("exp_increasing", a=a, b=b), simple=True)


def _logarithms(node: Node) -> Iterator[Fact]:
    """log(a) <= log(b) + (a - b)/b."""
    found = [atom.arguments[0] for atom, _, _ in _factors(node) if atom.kind == "log"]
    sizes = [node.ctx.normal(power(f, 0, 1)) for f in found]
    numbers = [f for f in sizes if f.constant is not None]
    others = [f for f in sizes if f.constant is None]
    scaled = [f * inverse(n) for f in others for n in numbers if len(f.terms) > 1]
    for a, b in permutations(list(dict.fromkeys([*others, *scaled, ONE]))[:6], 2) if others else ():
        yield from cite(node, lemma("log_tangent", a=a, b=b))


def _arithmetic_geometric(node: Node) -> Iterator[Fact]:
    """Weighted AM-GM for two terms on one side of a fact whose geometric mean is on the other."""
    ctx = node.ctx
    for f in given(node):
        terms = _by_powers(f.poly)
        if len(terms) > 5 or all(isinstance(e, int) for m in terms for _, _, e in m):
            continue
        for middle in terms:
            for m, n in combinations([x for x in terms if x != middle], 2):
                weights = mean_weights(node, middle, [m, n])
                if weights and all(within(ctx.signs(-terms[x] * term(x)), NONNEGATIVE) for x in (m, n)):
                    a, b = (-terms[x] * term(x) * inverse(t) for x, t in zip((m, n), weights, strict=True))
                    yield from cite(node, lemma("young", a=a, b=b, t=weights[0]))
                    yield from cite(node, lemma("young", a=power(term(m), 0, 1), b=power(term(n), 0, 1), t=weights[0]))


def _by_powers(f: Poly) -> dict[Monomial, Poly]:
    """f as a combination of monomials whose coefficients hold the variables of its exponents."""
    parameters = {a for m in f.terms for _, _, e in m if isinstance(e, Poly) for a in e.atoms}
    result: dict[Monomial, Poly] = {}
    for m, c in f.terms.items():
        outer = tuple(x for x in m if term((x,)).atoms - {x[0]} <= parameters and (x[0] in parameters or is_number(x[0].poly) or (x[0].kind == "base" and x[0].below <= parameters)))
        inner = tuple(x for x in m if x not in outer)
        result[inner] = result.get(inner, ZERO) + term(outer, c)
    return result
