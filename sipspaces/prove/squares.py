"""Find a contradiction with sums of squares, by semidefinite programming.

A square is that of a combination of items c u_1 x ... x u_k, where c is a monomial in the atoms and
the u are vectors or functions. With k = 0 it is the square of a number, with k = 1 the integral of
a square, and k = 2 gives Cauchy-Schwarz. Only items of the right homogeneity are kept, and sign
changes and permutations of the u split the problem into blocks.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from itertools import product as cartesian
from math import lcm

from flint import fmpq

from sipspaces.kernel.algebra import (
    HALF,
    ONE,
    Atom,
    Factor,
    Monomial,
    Poly,
    apply,
    exponent,
    is_polynomial,
    lift,
    multiply,
    product,
    term,
    total,
)
from sipspaces.kernel.functions import is_number
from sipspaces.kernel.logic import NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, within
from sipspaces.prove.facts import Fact
from sipspaces.prove.grading import Grading
from sipspaces.prove.node import Node, Proof
from sipspaces.prove.products import (
    STRICT,
    Column,
    Reach,
    as_proof,
    degree,
    in_common_form,
    matched,
)
from sipspaces.prove.tensors import Tensor, irreducible_tensors
from sipspaces.solvers import Matrix, solve_semidefinite


@dataclass(frozen=True)
class Size:
    """How far to look: the longest word, extra degree, the most items, and the solver's work."""

    length: int
    slack: int
    items: int
    work: float
    weights: int = 3  # the most facts that multiply one sum of squares


@dataclass(frozen=True)
class Block:
    """weight * (a sum of squares of combinations of the items)."""

    weight: tuple[Fact, ...]
    items: tuple[tuple[Monomial, Tensor], ...]


def by_squares(node: Node, facts: Sequence[Fact], goal: Fact, size: Size) -> Proof | None:
    """A contradiction in which `goal` has the highest degree."""
    ctx = node.ctx
    goal, *others = in_common_form(ctx, [goal, *(f for f in facts if f.signs != NONZERO and f is not goal)])
    facts = [goal, *others]
    target = goal.poly
    letters = _functions(node, facts)
    weights = [f for f in facts if max(map(degree, f.poly.terms)) < max(map(degree, target.terms)) + size.slack or len(f.poly.terms) < len(target.terms)]
    blocks = list(_blocks(node, facts, weights, target, letters, size))
    signature = (target, *((len(b.weight), b.items) for b in blocks))
    if not blocks or sum(len(b.items) ** 2 for b in blocks) > size.items**2:
        return None
    if node.memory.get(signature, 0) >= size.work:
        return None
    node.search.attempt("sums of squares")
    node.memory[signature] = size.work

    @cache
    def inner(u: int, v: int) -> Poly:
        return ctx.normal(apply("integral", letters[u] * letters[v]))

    @cache
    def pairing(s: Tensor, t: Tensor) -> Poly:
        return total(product(map(inner, w, x)) * (c * d) for w, c in s for x, d in t)

    def entries(block: Block) -> list[list[dict[Hashable, fmpq]]]:
        weight = product(f.poly for f in block.weight)
        return [
            [
                dict(ctx.normal(term(multiply(m, n)) * weight * pairing(s, t)).terms.items())
                for n, t in block.items[: i + 1]
            ]
            for i, (m, s) in enumerate(block.items)
        ]

    matrices = [entries(block) for block in blocks]
    seeds: list[Monomial] = [*target.terms, *(m for b in matrices for row in b for e in row for m in e)]  # type: ignore[misc]
    limit = max(map(degree, seeds))
    columns = [
        column
        for column in matched(ctx, facts, dict.fromkeys(seeds), Reach(1, 0, 1, 4 * size.items))
        if max(map(degree, column.poly.terms), default=0) <= limit
    ]
    free = [column for column in columns if column.signs == NULL]
    signed = [column for column in columns if column.signs != NULL]
    solution = solve_semidefinite(
        [*matrices, *([[column.vector]] for column in signed)],
        [column.vector for column in free],
        {STRICT: fmpq(1)},
        size.work,
    )
    if solution is None:
        return None
    grams, weights = solution
    used = [(signed[k - len(blocks)], q[0][0]) for k, q in grams.items() if k >= len(blocks)]
    used += [(column, w) for column, w in zip(free, weights, strict=True) if w]
    terms = [(column.facts, column.cited(w)) for column, w in used]
    for k in (k for k in grams if k < len(blocks)):
        cited = Column(blocks[k].weight, ONE, ONE, NONNEGATIVE).cited(fmpq(1))
        terms.append((blocks[k].weight, [*cited, _rule(blocks[k], letters, grams[k])]))
    return as_proof(terms)


def _blocks(
    node: Node, facts: Sequence[Fact], weights: Sequence[Fact], target: Poly, letters: list[Poly], size: Size
) -> Iterator[Block]:
    ctx = node.ctx
    equations = [atom.poly - ctx.normal(value) for atom, value in ctx.equals.items()]
    grading = Grading(ctx, [*(f.poly for f in facts), *equations], target)
    top = max(map(degree, target.terms)) + size.slack
    scalars = _scalars(node, facts)
    monomials = _monomials(node, scalars, top / 2, 30 * size.items)
    by_grade: dict[Hashable, list[Monomial]] = defaultdict(list)
    for m in monomials:
        by_grade[grading.of(multiply(m, m))].append(m)
    tensors = []
    for k in range(size.length + 1 if letters else 1):
        if len(letters) ** k <= 12 * size.items:
            for shape, tensor in irreducible_tensors(len(letters), k):
                word = [letters[u] for u in tensor[0][0]]
                raw = product(apply("integral", u * u) for u in word)
                low = max(map(degree, ctx.normal(raw).terms), default=None)
                if low is not None:
                    parity = next(iter(product(word).terms))
                    tensors.append((shape, tensor, next(iter(raw.terms)), low, parity))
    for weight in _weights(node, weights, scalars):
        if len(weight) > size.weights:
            break
        f = ctx.normal(product(g.poly for g in weight))
        room, first = top - max(map(degree, f.terms), default=top + 1), next(iter(f.terms), ())
        if room < 0 or grading.parity(first):
            continue
        groups: dict[Hashable, list[tuple[Monomial, Tensor]]] = defaultdict(list)
        for shape, tensor, diagonal, low, parity in tensors:
            for m in by_grade[grading.missing(multiply(first, diagonal))]:
                if 2 * degree(m) + low <= room + 1e-9:
                    groups[shape, grading.parity(multiply(m, parity))].append((m, tensor))
        for (shape, _), items in groups.items():
            if len(items) > 1 or len(items[0][1]) > 1 or (shape == (1,) and not weight):
                yield Block(weight, tuple(items))


def _weights(node: Node, facts: Sequence[Fact], scalars: list[Factor]) -> Iterator[tuple[Fact, ...]]:
    """What a sum of squares may be multiplied by: 1, and one, two or three nonnegative things."""
    ctx = node.ctx
    signed = [term((x,)) for x in scalars]
    simple = [f for f in facts if f.simple and f.signs != NULL and (f.cost <= 1 or is_number(f.poly))]
    simple += [Fact(f, NONNEGATIVE, (f,)) for f in signed if within(ctx.signs(f), NONNEGATIVE)]
    simple += [Fact(-f, NONNEGATIVE, (-f,)) for f in signed if within(ctx.signs(f), NONPOSITIVE)]
    # The integral of a square is a sum of squares already.
    simple = [f for f in simple if not _is_square_integral(node, f.poly)]
    for n in range(4 if len(simple) <= 6 else 3 if len(simple) <= 10 else 2):
        yield from (c for c in combinations(simple, n) if sum(is_number(f.poly) for f in c) < 2)


def _is_square_integral(node: Node, f: Poly) -> bool:
    (m, *rest) = f.terms
    if rest or len(m) != 1 or m[0][0].kind != "integral" or m[0][2] != 1:
        return False
    return within(node.ctx.universal.termwise(m[0][0].arguments[0]), NONNEGATIVE)


def _scalars(node: Node, facts: Sequence[Fact]) -> list[Factor]:
    """The letters in which the facts are polynomials: a, or a^(1/3), or |a|, or a^p."""
    roots: dict[Atom, int] = {}
    others: dict[Factor, None] = {}
    pending = [m for f in facts for m in f.poly.terms]
    for atom, odd, e in (x for m in pending for x in m):
        if isinstance(e, Poly):
            others[atom, odd, e] = None
        elif isinstance(e, fmpq):
            roots[atom] = lcm(roots.get(atom, 1), int(e.q))
        elif not is_polynomial(odd, e):
            others[(atom, odd, min(e, 1))] = None
        if atom.kind != "base" and not isinstance(e, Poly):
            roots.setdefault(atom, 1)
    letters: list[Factor] = [(a, 1, 1) if d == 1 else (a, 0, fmpq(1, d)) for a, d in roots.items()]
    return [*letters, *others]


def _monomials(node: Node, scalars: list[Factor], top: float, most: int) -> list[Monomial]:
    """The monomials in the letters, in normal form, up to a degree."""
    found: dict[Monomial, None] = {(): None}
    layer: list[Monomial] = [()]
    for _ in range(12):
        larger = (
            multiply(m, (x,))
            for m in layer
            for x in scalars
            if degree((x,)) > 0 or all(y[0] is not x[0] for y in m)
        )
        layer = [
            m
            for m in dict.fromkeys(larger)
            if degree(m) <= top + 1e-9 and len((f := node.ctx.normal(term(m))).terms) == 1
            for m in f.terms
            if m not in found
        ]
        found |= dict.fromkeys(layer)
        if len(found) > most:
            break
    return list(found)


def _functions(node: Node, facts: Sequence[Fact]) -> list[Poly]:
    """The functions u whose products u u' may be integrands of the facts."""
    ctx = node.ctx.universal
    integrands = [m for atom in node.atoms("integral") for m in atom.arguments[0].terms]
    if node.local or not integrands:
        return []
    plain = [m for m in integrands if all(a.kind == "element" and is_polynomial(*x) for a, *x in m)]
    elements = list(dict.fromkeys(atom for m in integrands for atom, _, _ in m if atom.kind == "element"))
    degrees = [int(degree(m)) for m in plain]
    if ctx.kind == "random":
        degrees.append(0)
    found = [
        product(atom.poly for atom in atoms)
        for n in range((min(degrees) + 1) // 2, max(degrees) // 2 + 1) if degrees
        for atoms in combinations_with_replacement(elements, n)
    ] if degrees else []
    for m in integrands:
        if within(ctx.termwise(term(m)), NONNEGATIVE) and ctx.kind != "gaussian":
            root = tuple((atom, 0, exponent(lift(e) * HALF)) for atom, _, e in m)
            whole = tuple((atom, e % 2 if isinstance(e, int) else 0, e) for atom, _, e in root)
            found.append(term(whole))
            if len(plain) < len(integrands):
                odd = {x[0]: None for n in integrands for x in n if x[1]}
                found += [term(root)] + [term(multiply(root, ((a, 1, 0),))) for a in odd if any(a is x[0] for x in m)]
    normal = (ctx.normal(u) for u in found)
    return list(dict.fromkeys(term(m) for u in normal if len(u.terms) == 1 for m in u.terms))


def _rule(block: Block, letters: list[Poly], gram: Matrix) -> dict[str, object]:
    """The kernel's rule for a block: its items written out as plain words."""
    rows = [(item, i) for i, item in enumerate(block.items) if gram[i][i]]
    spread: dict[tuple[Monomial, tuple[int, ...]], list[tuple[int, int]]] = defaultdict(list)
    for (m, tensor), i in rows:
        for word, c in tensor:
            spread[m, word].append((i, c))
    matrix = [
        [sum((gram[i][j] * c * d for (i, c), (j, d) in cartesian(u, v)), fmpq(0)) for v in spread.values()]
        for u in spread.values()
    ]
    return {"squares": [[term(m), *(letters[u] for u in word)] for m, word in spread], "gram": matrix}
