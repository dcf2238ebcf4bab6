"""The laws of powers, logarithms, integrals, norms and support functionals, as simplifications.

Each function returns a term with the same value as its input wherever the context's facts hold.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import prod

from flint import arb, fmpq
from flint import ctx as precision

from sipspaces.kernel.algebra import (
    ABSTRACT,
    EULER,
    FOR_ALL,
    HALF,
    OF_LETTERS,
    OF_MAPS,
    ONE,
    OVER_ALL_POINTS,
    OVER_INDICES,
    OVER_SPACE,
    PI,
    POINT,
    SPACE,
    VARIABLES,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Poly,
    Rejected,
    apply,
    content,
    exp,
    exponent,
    is_linear,
    is_polynomial,
    lift,
    multiply,
    power,
    separate,
    term,
    total,
)
from sipspaces.kernel.factoring import prime_powers
from sipspaces.kernel.logic import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Signs,
    is_one_signed,
    within,
)
from sipspaces.kernel.measures import Facts, Measure
from sipspaces.kernel.translate import table_term
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.operations import PRIMITIVES

BALL_BITS = 256
MAX_GAMMA_SHIFT = 100
_OF_THE_MEASURE = ("mean", "independent", "same_law", "list", "each", *OVER_SPACE, *OF_MAPS)


def simplified(ctx: Facts, atom: Atom, odd: int, e: Exponent) -> Poly:
    """One step towards the normal form of the factor (atom, odd, e)."""
    if is_polynomial(odd, e) and atom.kind == "base":
        assert isinstance(e, int)
        return ctx.normal(content(atom)) ** e
    e, value = ctx.tidy(e), ctx.value(atom)
    if value != atom.poly:
        if isinstance(e, int) and is_polynomial(odd, e) and len(value.terms) > 1:
            return value**e
        c, m = ctx.factored(value)
        m = multiply(m, prime_powers(c)) if c else m
        sign = 0 if not c else -1 if odd and c < 0 else 1
        return term(tuple((a, s & odd, exponent(lift(k) * e)) for a, s, k in m), sign)
    signs = ctx.atom_signs(atom)
    if within(signs, NULL):
        return ZERO
    if simpler := ctx.measure.factor(ctx, (atom, odd, e)):
        return simpler
    if (odd, e) == (0, 0) and not signs & NULL:
        return ONE
    if atom.kind == "pow" and atom.is_indexed and atom.arguments[0] == -ONE and (odd, e) != (1, 1):
        return atom.poly if odd else ONE
    one_signed = is_one_signed(signs)
    usual = e % 2 if isinstance(e, int) else 0
    if one_signed and odd != usual:
        return term(((atom, usual, e),), 1 if signs & POSITIVE else -1)
    if atom is EULER:
        return _exp(ctx, lift(e))
    if atom.kind == "base":  # Multiply out whole powers: g^(3/2) = g g^(1/2), 2^(p - 1) = 2^p/2.
        g, k = content(atom), int(lift(e).terms.get((), fmpq(0)).floor())
        if g.constant is not None and k:
            return power(g, 0, k) * term(((atom, 0, exponent(e - k)),))
        if not isinstance(e, Poly) and POINT not in atom.free:
            k -= 0 if one_signed else (k - odd) % 2
            if k > 0:
                return g**k * (ONE if e == k else term(((atom, (odd + k) % 2, exponent(e - k)),)))
    return term(((atom, odd, e),))


def value(ctx: Facts, atom: Atom) -> Poly:
    """The atom with its arguments in normal form."""
    if atom.kind in OVER_ALL_POINTS and (whole := ctx.enter(ctx.measure)) is not ctx:
        return whole.value(atom)
    if atom.kind in _OF_THE_MEASURE:
        return ctx.measure.value(ctx, atom)
    if atom.kind in OF_LETTERS:
        from sipspaces.kernel.convexity import terms

        return terms.value(ctx, atom)
    if atom.kind in FOR_ALL:
        from sipspaces.kernel import universals

        return universals.value(ctx, atom) if atom.kind == "always" else atom.poly
    if atom.kind in OVER_INDICES:
        from sipspaces.kernel.sums.laws import over_index

        return over_index(ctx, atom)
    match atom.kind, [ctx.normal(a) for a in atom.arguments if isinstance(a, Poly)]:
        case "base", [f]:
            c, m = ctx.factored(f)
            is_prime = not m and c > 0 and prime_powers(c) == ((atom, 0, 1),)
            return atom.poly if is_prime else term(m, c)
        case kind, [_, *_] as indices if kind in (*VARIABLES, "index"):
            return Atom.of(kind, atom.arguments[0], *indices).poly
        case "log", [f]:
            return _log(ctx, f)
        case "pow", [a, b]:
            return _pow(ctx, a, ctx.tidy(b))
        case "Gamma", [z]:
            return _gamma(ctx, lift(ctx.tidy(z)))
        case name, [f] if name in PRIMITIVES:
            return _function(ctx, name, lift(ctx.tidy(f)))
        case "integral", [f]:
            return _integral(ctx, ctx.measure, f)
        case "sup", [f]:
            return _supremum(ctx, f)
        case "norm", [v, p]:
            return _norm(ctx, v, p)
        case "support", [v, y, u, p]:
            return _support(ctx, v, y, u, p)
    return atom.poly


def signs(ctx: Facts, atom: Atom) -> Signs:
    """The signs that an atom can have, by its nature and the signs of its arguments."""
    own = _signs(ctx, atom) & ctx.measure.signs(ctx, atom)
    if not atom.is_indexed:
        return own
    from sipspaces.kernel.sums.signs import indexed_signs

    return own & indexed_signs(ctx, atom)


def _signs(ctx: Facts, atom: Atom) -> Signs:
    result = ANY
    if atom.kind in ("e", "pi", "norm", "sup", *FOR_ALL):
        return POSITIVE if atom in (EULER, PI) else NONNEGATIVE
    if atom.kind == "base" or (atom.kind in PRIMITIVES and PRIMITIVES[atom.kind].keeps_sign):
        result = ctx.termwise(atom.arguments[0])
    elif atom.kind == "integral":
        integrand = ctx.enter(ctx.measure).termwise(atom.arguments[0])
        result = integrand if is_one_signed(integrand) else ANY
    elif atom.kind in ("Gamma", "pow") and ctx.termwise(atom.arguments[0]) == POSITIVE:
        return POSITIVE
    if result not in (POSITIVE, NEGATIVE) and is_number(atom.poly):
        with precision.workprec(BALL_BITS):
            x = ball(atom.poly)
            return POSITIVE if x > 0 else NEGATIVE if x < 0 else result
    return result


def is_number(f: Poly) -> bool:
    return all(a.kind in ("e", "pi", "base") or a.kind in PRIMITIVES for a in f.atoms)


def ball(f: Poly) -> arb:
    """An enclosure of a term without variables; not a number if it is near a kink or a pole."""

    def factor(atom: Atom, odd: int, e: Exponent) -> arb:
        if atom.kind in ("e", "pi"):
            x = arb.pi() if atom is PI else arb(1).exp()
        else:
            x = ball(atom.arguments[0])
            if atom.kind != "base":
                x = abs(x).log() if atom.kind == "log" else getattr(x, atom.kind.lower())()
        size = (abs(x).log() * ball(lift(e))).exp()
        return size if x > 0 else size * (-1) ** odd if x < 0 else arb("nan")

    return sum((prod((factor(*x) for x in m), start=arb(c)) for m, c in f.terms.items()), arb(0))


def _exp(ctx: Facts, f: Poly) -> Poly:
    """exp(a log b) = |b|^a for b != 0."""
    for m, c in f.terms.items():
        for x in m:
            if x[0].kind == "log" and x[1:] == (1, 1) and not ctx.signs(x[0].arguments[0]) & NULL:
                rest = term(tuple(y for y in m if y is not x), c)
                return power(x[0].arguments[0], 0, rest) * exp(f - term(m, c))
    e = exponent(f)
    return term(((EULER, e % 2 if isinstance(e, int) else 0, e),))


def _log(ctx: Facts, f: Poly) -> Poly:
    """log|a^r b^s| = r log|a| + s log|b| for a, b != 0."""
    c, m = ctx.factored(f)
    if not c or any(ctx.atom_signs(atom) & NULL for atom, _, _ in m):
        return apply("log", f) if c else ZERO
    m = multiply(m, prime_powers(c))
    return total((ONE if a is EULER else apply("log", content(a))) * e for a, _, e in m)


def _pow(ctx: Facts, a: Poly, e: Exponent) -> Poly:
    """a^e is a signed power once it is clear that it is neither 0^0 nor of a negative base."""
    if isinstance(e, int):
        return power(a, e % 2, e) if e else ONE
    base = ctx.signs(a)
    if isinstance(e, Poly) and base != POSITIVE and any(atom.is_indexed for atom in e.atoms):
        from sipspaces.kernel.sums.wholes import is_whole, whole_power

        if is_whole(ctx, e):
            return whole_power(ctx, a, e)
    if not isinstance(e, Poly) or (not base & NEGATIVE and not base & ctx.signs(e) & NULL):
        return power(a, 0, e)
    return apply("pow", a, e)


def _function(ctx: Facts, name: str, f: Poly) -> Poly:
    """Use the antiperiod, the parity and the exact values that the function's row gives."""
    row, sign, shift = PRIMITIVES[name], 1, ZERO
    if row.antiperiod:  # f is split into c T and a rest, and c is brought into (-1/2, 1/2].
        period = table_term(row.antiperiod)
        c = f.terms.get(next(iter(period.terms)), fmpq(0)) / period.lead
        rest = f - period * c
        if row.parity and rest.lead < 0:
            rest, c, sign = -rest, -c, -1 if row.parity == "odd" else 1
        turns = int((c - HALF).ceil())
        shift, sign = period * (c - turns), -sign if turns % 2 else sign
        f, shift = (rest, shift) if rest.terms else (shift, ZERO)
    if row.parity and f.lead < 0:
        f, sign = -f, -sign if row.parity == "odd" else sign
    f = f + shift
    if row.parity == "odd" and not f.terms:
        return ZERO
    square = ctx.normal(f * f) if row.values else ZERO
    for at, exact in row.values if len(square.terms) <= 1 else ():
        if square == ctx.normal(table_term(at) ** 2) and ctx.signs(f) in (POSITIVE, NULL):
            return table_term(exact) * sign
    return apply(name, f) * sign


def _gamma(ctx: Facts, z: Poly) -> Poly:
    """Gamma(1) = 1, Gamma(1/2) = sqrt(pi), and Gamma(z) = (z - 1) Gamma(z - 1) for z > 1."""
    if z.constant is not None and z.constant <= 0 and z.constant.q == 1:
        return ZERO
    if z.constant in (HALF, 1):
        return power(PI.poly, 0, 1 - z)
    if 1 <= z.terms.get((), 0) <= MAX_GAMMA_SHIFT and ctx.signs(z - 1) == POSITIVE:
        return (z - 1) * _gamma(ctx, z - 1)
    return apply("Gamma", z)


def _integral(ctx: Facts, measure: Measure, f: Poly) -> Poly:
    """Integrals are linear."""
    if ctx.domain == REALS or ctx.p == ABSTRACT.poly or SPACE in f.free:
        raise Rejected("there are no integrals in this domain")

    def of(m: Monomial) -> Poly:
        return _through_sum(partial(apply, "integral"), m) or measure.integral(ctx, m)

    parts = ((*separate(m, measure.coordinate), c) for m, c in f.terms.items())
    return total(term(fixed, c) * of(varying) for fixed, varying, c in parts)


def _supremum(ctx: Facts, f: Poly) -> Poly:
    """Only a rational factor comes out, as any other might depend on the choice of points."""
    is_opaque = ctx.domain == REALS or ctx.p == ABSTRACT.poly or SPACE in f.free
    if is_opaque or not ctx.measure.is_finite_sum:
        raise Rejected("there are no suprema in this domain")
    return apply("sup", f * (1 / f.lead)) * abs(f.lead) if f.terms else ZERO


def _through_sum(linear: Callable[[Poly], Poly], m: Monomial, *others: Poly) -> Poly | None:
    """A linear function of a sum is a sum of its values."""
    if not any(atom.kind == "sum" for atom, _, _ in m):
        return None
    from sipspaces.kernel.sums.laws import linearly

    return linearly(linear, m, *others)


def require_vector(ctx: Facts, v: Poly, p: Poly) -> None:
    """Refuse a term that may lie outside the space with exponent p."""
    abstract = ctx.p == ABSTRACT.poly
    if ctx.domain == REALS or abstract != (p == ABSTRACT.poly) or p.free or SPACE in v.free:
        raise Rejected("there is no such norm in this domain")
    if abstract and not is_linear(v):
        raise Rejected("a vector is not a linear combination of the claim's vectors")
    ctx.measure.require_moments(ctx, v)


def _direction(ctx: Facts, v: Poly) -> tuple[Poly, Poly]:
    """A scalar s and a vector w with v = s w."""
    c, m = ctx.factored(v)
    scalar, pointwise = separate(m)
    return term(scalar, c), ctx.normal(term(pointwise))


def _norm(ctx: Facts, v: Poly, p: Poly) -> Poly:
    """norm(s w) = |s| norm(w)."""
    require_vector(ctx, v, p)
    s, w = _direction(ctx, v)
    return power(s, 0, 1) * apply("norm", w, lift(ctx.tidy(p)))


def _support(ctx: Facts, v: Poly, y: Poly, u: Poly, p: Poly) -> Poly:
    """f is linear, f_(s w, y) = sign(s) f_(w, s y), and y counts only for its direction."""
    for vector in (v, y, u):
        require_vector(ctx, vector, p)
    s, w = _direction(ctx, v)
    if ctx.signs(p - 1) == POSITIVE:  # A smooth space has one support functional at v.
        y = ZERO
    elif not is_one_signed(ctx.signs(s)):
        s, w = ONE, v
    elif ctx.signs(s) & NEGATIVE:
        y = -y
    r, z = _direction(ctx, y)
    y = {POSITIVE: z, NEGATIVE: -z}.get(ctx.signs(r), y)

    def at(vector: Poly) -> Poly:
        return apply("support", w, y, vector, lift(ctx.tidy(p)))

    parts = ((*separate(m), c) for m, c in u.terms.items())
    values = (
        term(fixed, c) * (_through_sum(at, m, w, y, p) or at(term(m))) for fixed, m, c in parts
    )
    return power(s, 1, 0) * total(values)
