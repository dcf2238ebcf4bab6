"""Write a term as one product, from which its sign, powers and logarithm can be read.

Nothing here has to be canonical for a proof to be sound: each function only has to return a term
with the same value as its argument.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import lcm

from flint import fmpq, fmpq_mpoly_ctx

from sipspaces.kernel.algebra import (
    MAX_EXPANDED,
    Atom,
    Factor,
    Monomial,
    Poly,
    Rejected,
    content,
    exponent,
    is_polynomial,
    lift,
    multiply,
    power,
    product,
    term,
    total,
)
from sipspaces.kernel.logic import NEGATIVE, NULL
from sipspaces.kernel.measures import Facts

MAX_NESTED_FRACTIONS = 8
MAX_ROOT = 12  # the largest d for which a^(1/d) becomes a letter
MAX_LETTERS = 40  # of a polynomial that is factored
MAX_FACTORED_BITS = 96


def common_factor(ctx: Facts, f: Poly) -> tuple[Monomial, Poly]:
    """m and g with f = m g, where m has the lowest power of each atom that can be taken out.

    An atom can be taken out if it is in every term, or is not zero. Where it is zero m is zero,
    so g need not keep the factor (a, 0, 0).
    """
    rows = [{atom: (odd, e) for atom, odd, e in m} for m in f.terms]
    common: list[Factor] = []
    for atom in sorted({atom for row in rows for atom in row}, key=repr):
        if all(atom in row for row in rows) or not ctx.atom_signs(atom) & NULL:
            found = list(dict.fromkeys(row.get(atom, (0, 0)) for row in rows))
            odd, e = found[0]
            for other_odd, other in found[1:]:
                gap = (lift(other) - e).lead
                if gap < 0 or (gap == 0 and other_odd < odd):
                    odd, e = other_odd, other
            if (odd, e) != (0, 0) or all(atom in row for row in rows):
                common.append((atom, odd, e))
    if not common:
        return (), f
    divisor = tuple((atom, odd, exponent(-e)) for atom, odd, e in common)
    spent = {(atom, 0, 0) for atom, _, _ in common}
    rest = total(
        term(tuple(x for x in multiply(m, divisor) if x not in spent), c)
        for m, c in f.terms.items()
    )
    return tuple(common), ctx.normal(rest)


def shifts(ctx: Facts, factors: set[Factor]) -> dict[Factor, tuple[int, Poly]]:
    """For each factor a^e, the k >= 0 and the term r with a^e = a^k r.

    Factors of one atom whose exponents differ by integers get the same power r, the lowest.
    """
    classes: list[list[tuple[Factor, int]]] = []
    for factor in sorted(factors, key=repr):
        for members in classes:
            first = members[0][0]
            gap = ctx.tidy(lift(factor[2]) - first[2]) if first[0] is factor[0] else None
            if isinstance(gap, int):
                members.append((factor, gap))
                break
        else:
            classes.append([(factor, 0)])
    result = {}
    for members in classes:
        (_, _, lowest), least = min(members, key=lambda member: member[1])
        for (atom, odd, e), gap in members:
            k = gap - least
            result[atom, odd, e] = (k, ctx.normal(term(((atom, (odd + k) % 2, lowest),))))
    return result


def lowered(ctx: Facts, polys: Sequence[Poly]) -> list[Poly]:
    """The same terms, with (a + b)^p written as (a + b)(a + b)^(p - 1) if both powers occur."""
    table = shifts(ctx, {x for f in polys for m in f.terms for x in m if x[0].kind == "base"})
    new = {x: content(x[0]) ** k * rest for x, (k, rest) in table.items() if k}
    if not new:
        return list(polys)
    return [
        ctx.normal(
            total(product(new.get(x) or term((x,)) for x in m) * c for m, c in f.terms.items())
        )
        for f in polys
    ]


def cleared(ctx: Facts, f: Poly) -> tuple[Monomial, Poly]:
    """m and g with f = m g, where g has no denominators and is 0 if f is so by arithmetic."""
    outside: Monomial = ()
    for _ in range(MAX_NESTED_FRACTIONS):
        common, rest = common_factor(ctx, f)
        outside, previous, f = multiply(outside, common), f, lowered(ctx, [rest])[0]
        if f == previous:
            break
    return outside, f


def factored(ctx: Facts, f: Poly) -> tuple[fmpq, Monomial]:
    """c and m with f = c m, where each sum in m is an irreducible base.

    For example a^2/b - b is b^(-1) (a - b) (a + b), if b is known not to be zero.
    """
    outside, f = cleared(ctx, f) if len(f.terms) > 1 else ((), f)
    if len(f.terms) <= 1:
        m, c = next(iter(f.terms.items()), ((), fmpq(0)))
        return c, multiply(outside, m)
    rows = _in_letters(ctx, f)
    letters = sorted({m for row, _ in rows for m, k in row.items() if m and k}, key=repr)
    c, irreducibles = _factor(tuple((tuple(row[m] for m in letters), c) for row, c in rows))
    result = term(outside, c)
    for terms, multiplicity in irreducibles:
        h = ctx.normal(
            total(
                product(term(m) ** k for m, k in zip(letters, n, strict=True)) * d for n, d in terms
            )
        )
        if len(h.terms) > 1:
            sign = 1 if h.lead > 0 else -1
            h = power(h * sign, 1, 1) * sign
        result = result * h**multiplicity
    m, c = next(iter(result.terms.items()), ((), fmpq(0)))
    return c, m


def _in_letters(ctx: Facts, f: Poly) -> list[tuple[Counter[Monomial], fmpq]]:
    """f as a polynomial whose letters are monomials: each term's degrees, and its coefficient."""
    factors = {x for m in f.terms for x in m}
    table = shifts(ctx, {x for x in factors if not is_polynomial(x[1], x[2])})
    roots: dict[Atom, int] = {}  # A nonnegative a is the d-th power of the letter a^(1/d).
    for atom, _, e in factors:
        if isinstance(e, fmpq) and not ctx.atom_signs(atom) & NEGATIVE and atom.kind != "base":
            roots[atom] = lcm(roots.get(atom, 1), int(e.q))
    rows = []
    for m, c in f.terms.items():
        row: Counter[Monomial] = Counter()
        for x in m:
            atom, _, e = x
            d = roots.get(atom, 1)
            if 1 < d <= MAX_ROOT and not isinstance(e, Poly) and e > 0:
                row[((atom, 0, exponent(fmpq(1, d))),)] += int(e * d)
            elif isinstance(e, int) and x not in table:
                row[((atom, 1, 1),)] += e
            else:
                k, rest = table[x] if len(table[x][1].terms) == 1 else (0, term((x,)))
                ((residue, scale),) = rest.terms.items()
                row[((atom, 1, 1),)] += k
                row[residue] += 1
                c = c * scale
        rows.append((row, c))
    return rows


Terms = tuple[tuple[tuple[int, ...], fmpq], ...]


@lru_cache(maxsize=1 << 12)
def _factor(terms: Terms) -> tuple[fmpq, list[tuple[Terms, int]]]:
    """Factor a polynomial over Q, given as exponent vectors with their coefficients."""
    if any(k > MAX_EXPANDED for n, _ in terms for k in n):
        raise Rejected(f"a power is past the limit of {MAX_EXPANDED}")
    if len(terms[0][0]) > MAX_LETTERS:
        return fmpq(1), [(terms, 1)]
    ring = fmpq_mpoly_ctx.get(("x", len(terms[0][0])), "lex")
    c, factors = sum((ring.term(c, n) for n, c in terms), ring.constant(0)).factor()
    return c, [
        (tuple((tuple(map(int, n)), d) for n, d in h.to_dict().items()), int(k)) for h, k in factors
    ]


def prime_powers(c: fmpq) -> Monomial:
    """|c| as a product of powers of primes. A huge integer is left whole."""
    result: Monomial = ()
    for n, side in ((abs(c.p), 1), (c.q, -1)):
        for prime, k in n.factor() if n.bit_length() <= MAX_FACTORED_BITS else [(n, 1)]:
            result = multiply(result, ((Atom.of("base", lift(int(prime))), 0, side * int(k)),))
    return result
