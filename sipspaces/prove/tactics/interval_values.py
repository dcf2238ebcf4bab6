"""The values at which a hypothesis about all numbers of an interval is worth using."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    EULER,
    FOR_ALL,
    ONE,
    POINT,
    SPACE,
    ZERO,
    Monomial,
    Poly,
    Rejected,
    apply,
    content,
    exp,
    inverse,
    lift,
    power,
    separate,
    term,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.factoring import cleared
from sipspaces.kernel.logic import (
    FALSE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    both,
)
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.integrands import event_signs, integrands
from sipspaces.prove.lines import UNKNOWN, Line
from sipspaces.prove.matching import values_for
from sipspaces.prove.quotients import absolute, quotient
from sipspaces.prove.tails.parts import splittings
from sipspaces.prove.tails.stated import fits, generating
from sipspaces.prove.terms import coordinates, factors, linear_in

MAX_MATCHED = 4


@dataclass(frozen=True)
class Value:
    """A number, what must hold for it to be the one that is meant, and steps that go with it."""

    term: Poly
    premise: Formula = TRUE
    steps: tuple[Step, ...] = ()


def at_the_ends(line: Line) -> list[Value]:
    ends = (line.end(side) for side in (1, -1))
    return _usable(line, (Value(end.value) for end in ends if end and end.is_closed))


def best(line: Line) -> list[Value]:
    """Those at which the hypothesis says most, alone or with the inequality of Jensen or Markov."""
    return _usable(line, chain(_stationary(line), _against_the_mean(line), _against_tails(line)))


def fitting(line: Line) -> list[Value]:
    """Those at which a norm or an exponential of the hypothesis is one of the goal."""
    return _usable(line, map(Value, chain(_in_exponentials(line), _in_norms(line))))


def matched(line: Line) -> list[Value]:
    """Those that the matcher of lemmas suggests, which end with the goal's plain terms."""
    goal, n = line.goal, line.values.index(UNKNOWN.poly)
    found = (values[n] for values in islice(values_for(goal, line.said), 4 * MAX_MATCHED))
    plain = (f for f in found if not any(a.kind in (*FOR_ALL, "integral") for a in f.atoms))
    return _usable(line, map(Value, chain(plain, [ZERO, ONE, -ONE])))


def _usable(line: Line, values: Iterator[Value]) -> list[Value]:
    """Each value once, with the guard in its premise, unless that is known to fail."""
    ctx, found = line.goal.ctx, dict[Poly, Value]()
    with suppress(Rejected):
        for value in values:
            t = ctx.normal(value.term)
            premise = ctx.simplify(both(value.premise, line.guard(t)))
            if premise != FALSE and UNKNOWN not in t.atoms and not t.free & {POINT, SPACE}:
                found.setdefault(t, replace(value, term=t, premise=premise))
    return list(found.values())


def _stationary(line: Line) -> Iterator[Value]:
    """Of each gap, of what it has under an absolute value, and in a Hilbert space of a norm."""
    is_hilbert = line.ctx.measure.is_hilbert
    for gap in line.gaps:
        inner = [x for x in factors(gap) if UNKNOWN in x[0].below]
        vectors = [a.arguments[0] for a, _, _ in inner if a.kind == "length" and is_hilbert]
        for g in (gap, *(line.ctx.normal(apply("inner", v, v)) for v in vectors)):
            with suppress(Rejected):
                yield from _roots(line, derivative(g, UNKNOWN)[0])
        for atom in (a for a, odd, e in inner if a.kind == "base" and (odd, e) == (0, 1)):
            yield from _roots(line, content(atom))


def _against_the_mean(line: Line) -> Iterator[Value]:
    """exp(t E(Z)) is at most E(exp(t Z))."""
    for z, limit in generating(line):
        mean = line.goal.ctx.normal(apply("integral", z))
        if mean.atoms & set(line.goal.atoms("integral")) and not line.index:
            for value in _roots(line, derivative(limit, UNKNOWN)[0] - mean):
                yield replace(value, steps=({"use": lemma("exp_mean", X=value.term * z)},))


def _against_tails(line: Line) -> Iterator[Value]:
    """Given norm(X, p) <= B(p), Markov's inequality puts P(|X| >= e B(p)) below exp(-p)."""
    goal = line.goal
    sides = (content(atom) * side for atom in event_signs(goal) for side in (1, -1))
    for u, level in filter(None, (absolute(goal, g) for g in sides)):
        moment = line.ctx.normal(apply("integral", power(u, 0, UNKNOWN.poly)))
        for gap in (g for g in line.gaps if len(g.terms) == 2):
            for m, c in gap.terms.items():
                own = [e for a, _, e in m if a.poly == moment and c < 0]
                if not own:
                    continue
                scale = term(tuple(x for x in m if x[0].poly != moment), -c)
                root = inverse(UNKNOWN.poly * own[0])
                bound = power((gap - term(m, c)) * inverse(scale), 0, root)
                for value in _roots(line, bound * exp(ONE) - level):
                    source = lemma("markov", r=value.term, t=level, X=power(u, 0, 1))
                    yield replace(value, steps=({"use": source},))


def _roots(line: Line, f: Poly) -> Iterator[Value]:
    """Solve f = 0, if two terms hold the unknown in ways that differ by one factor."""
    ctx, groups = line.ctx, dict[Monomial, Poly]()
    for m, k in cleared(ctx, ctx.normal(f))[1].terms.items():
        own = tuple(x for x in m if UNKNOWN in term((x,)).atoms)
        groups[own] = groups.get(own, ZERO) + term(tuple(x for x in m if x not in own), k)
    if len(groups) != 2:
        return
    (n, b), (m, a) = sorted(groups.items(), key=lambda item: _order(item[0]))
    rest = ctx.normal(term(m) * term(tuple((atom, odd, -e) for atom, odd, e in n)))
    own = tuple(x for ratio in rest.terms for x in ratio if x[1:] != (0, 0))
    if len(own) != 1:
        return
    ((atom, odd, e),), c = own, quotient(line.goal, -b, a)
    premise: Formula = Relation(a, NONZERO)
    if atom is EULER:
        premise, inner, c = both(premise, Relation(c, POSITIVE)), lift(e), apply("log", c)
    elif UNKNOWN in lift(e).atoms or ctx.signs(e) & NULL:
        return
    else:
        is_free = odd and ctx.atom_signs(atom) != POSITIVE
        premise = both(premise, TRUE if is_free else Relation(c, NONNEGATIVE))
        inner, c = content(atom), power(c, odd, ctx.tidy(inverse(lift(e))))
        if atom.kind == "log":
            inner, c = atom.arguments[0], exp(c)
    slope, shift = linear_in(inner, UNKNOWN)
    if slope.terms and UNKNOWN not in slope.atoms | shift.atoms:
        yield Value((c - shift) * inverse(slope), both(premise, Relation(slope, NONZERO)))


def _order(m: Monomial) -> tuple[int, float]:
    """The lower power of the unknown comes first."""
    return len(m), sum(float(lift(e).terms.get((), 0)) for _, _, e in m)


def _in_exponentials(line: Line) -> Iterator[Poly]:
    goal = line.goal
    powers = [lift(e) for m in integrands(goal) for atom, _, e in m if atom is EULER]
    for z, _ in generating(line):
        for f in powers:
            parts = (part for parts in splittings(goal, f) for part in parts)
            yield from (fit.weight for part in parts for fit in fits(line, part))
            rows = coordinates(f)
            yield from (quotient(goal, rows[m], c) for m, c in coordinates(z).items() if m in rows)


def _in_norms(line: Line) -> Iterator[Poly]:
    """Each t for which a vector of the hypothesis is parallel to one of the goal."""
    norms = (x[0] for gap in line.gaps for x in factors(gap) if x[0].kind == "length")
    for v in dict.fromkeys(a.arguments[0] for a in norms if UNKNOWN in a.below):
        row = _by_vectors(v)
        for other in (_by_vectors(a.arguments[0]) for a in line.goal.atoms("length")):
            first = next(iter(other))
            minors = (
                c * other[first] - row.get(first, ZERO) * other.get(m, ZERO) for m, c in row.items()
            )
            for f in islice((f for f in minors if f.terms and other.keys() <= row.keys()), 1):
                slope, rest = linear_in(f, UNKNOWN)
                t = quotient(line.goal, -rest, slope)
                if slope.terms and line.goal.ctx.normal(binding.replace(v, {UNKNOWN: t})).terms:
                    yield t


def _by_vectors(v: Poly) -> dict[Monomial, Poly]:
    found: dict[Monomial, Poly] = {}
    for m, c in v.terms.items():
        scalar, own = separate(m, SPACE)
        found[own] = found.get(own, ZERO) + term(scalar, c)
    return found
