"""Find the instances of a lemma or of a hypothesis that are about the terms of a goal.

A lemma and a goal are both seen as their shapes: what stands under each function, power and norm.
The lemma's variables get values one at a time, by solving a shape that is linear in the variable
against each like shape of the goal. So sin(a + b) and sin(a) meet sin(3 x) and sin(x) at b = 2 x.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, permutations
from typing import NamedTuple

from sipspaces.kernel.algebra import (
    ABSTRACT,
    EULER,
    LETTERS,
    MAP,
    ONE,
    OVER_ALL_POINTS,
    SPACE,
    ZERO,
    Atom,
    Exponent,
    Factor,
    Poly,
    Rejected,
    apply,
    as_atom,
    content,
    exp,
    letter_kind,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Step, measure_of
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import FALSE, NULL, POSITIVE, TRUE, Formula, Relation, both, mapped
from sipspaces.kernel.normal_form import is_number
from sipspaces.kernel.statements import Meaning
from sipspaces.kernel.universals import at_values, variables_of
from sipspaces.prove.fact import given, visible_factors
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.library import meaning_of
from sipspaces.prove.terms import (
    factors,
    is_function,
    is_transcendental,
    is_unsigned,
    linear_in,
    monic,
    relations,
)
from sipspaces.prove.work import Price
from sipspaces.solvers import nullspace
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.operations import PRIMITIVES

MAX_ARGUMENTS = 20  # of one kind of shape, where u and -u count as two
MAX_PLAIN_TERMS = 12
MAX_PARTIAL = 42  # choices of values kept after each variable; more for a rarer kind of lemma
NORM, SIZE, BASE, EXP, EXPONENT = "norm", "size", "base", "exp", "exponent"
UNKNOWN = "?"  # begins the name of a variable of a hypothesis
Values = dict[Atom, Poly]


class Shape(NamedTuple):
    """`term` is a function, exp or norm of `argument`, or a power of it with this `exponent`.

    A power is a SIZE if its base is known to be >= 0, and otherwise a BASE.
    """

    kind: str
    argument: Poly
    term: Poly
    exponent: Poly = ZERO


def instances(goal: Goal, name: str, fixed: Mapping[str, Poly] | None = None) -> Iterator[Step]:
    """The instances of a lemma that bring in fewest new atoms, and never a new vector or kink.

    A lemma that the claim cites comes with its `fixed` values. It is surely wanted, so it may
    bring in anything, and its variables also try the goal's plain terms.
    """
    text, ctx, cited = goal.search.library.entries[name]["claim"], goal.ctx, fixed is not None
    lemma, pattern = meaning_of(text), pattern_of(text)
    values = {lemma.variables[key]: value for key, value in (fixed or {}).items()}
    if ctx.p is not None and lemma.p is not None and (p := as_atom(lemma.p)):
        values.setdefault(p, ctx.p)
    matcher = _matcher(goal, lemma.domain != REALS, cited)
    powers = {a for shape in pattern if shape.kind == EXPONENT for a in shape.argument.atoms}
    first = tuple(a for a in lemma.variables.values() if a in powers and a not in values)
    rest = tuple(a for a in lemma.variables.values() if a not in powers and a not in values)
    for start in matcher.extensions(pattern, first, tuple(values.items())):
        if (needed := matcher.open_ranges(lemma, start)) is not None:
            goal.wanted |= dict.fromkeys(needed)
            for found in matcher.extensions(pattern, rest, tuple(start.items())):
                if matcher.open_ranges(lemma, found) is not None:
                    named = {key: found[atom] for key, atom in lemma.variables.items()}
                    yield {"lemma": name, "values": named}


def values_for(goal: Goal, said: Atom, more: Sequence[Poly] = ()) -> Iterator[list[Poly]]:
    """Values at which a fact about all vectors or numbers is about the terms of the goal.

    It is matched as a cited lemma is. A vector that no norm gives away tries those in `more`.
    """
    kinds = ("vector" if SPACE in v.free else "scalar" for v in variables_of(said))
    unknown = tuple(Atom.of(kind, f"{UNKNOWN}{n}") for n, kind in enumerate(kinds))
    _, body = at_values(said, [a.poly for a in unknown])
    pattern = _pattern(goal.ctx, body, lambda shape: not shape.argument.atoms.isdisjoint(unknown))
    fixed = {a: a.poly for s in pattern for a in _variables(s.term) if a not in unknown}
    matcher = _Matcher(goal, said.kind == "assumed", True, more)
    for found in matcher.extensions(pattern, unknown, tuple(fixed.items())):
        yield [found[a] for a in unknown]


@lru_cache(maxsize=1 << 10)
def pattern_of(text: str) -> tuple[Shape, ...]:
    """The shapes that a goal should have for the lemma with this statement to be of use.

    They are those of its conclusion, or for a case of equality those of its hypothesis.

    >>> [shape.kind for shape in pattern_of("forall a in (0, inf): log(a) <= exp(a - 1) - 1")]
    ['log', 'exp']
    """
    lemma = meaning_of(text)
    ctx = Context(lemma.domain, lemma.p, lemma.scope, measure=measure_of(lemma)).assume(
        lemma.ranges
    )
    said = lemma.premise if is_case_of_equality(lemma) else lemma.conclusion
    ctx = ctx if is_case_of_equality(lemma) else ctx.assume(lemma.premise)
    return _pattern(ctx, said, lambda s: s.kind == NORM or _is_simple(s.argument))


def _pattern(ctx: Context, said: Formula, is_useful: Callable[[Shape], bool]) -> tuple[Shape, ...]:
    found = _deep(x for r in relations(said) for x in factors(ctx.normal(r.poly)))
    shapes = {shape: None for x in found for shape in _shapes(ctx, x)}
    useful = (s for s in shapes if s.argument.atoms and is_useful(s))
    return tuple(sorted(useful, key=lambda shape: (len(shape.argument.terms), repr(shape))))


def is_case_of_equality(lemma: Meaning) -> bool:
    """Whether it concludes that two vectors are equal."""
    said = lemma.conclusion
    return isinstance(said, Relation) and said.signs == NULL and lemma.p is not None


def kinds(goal: Goal, deep: bool) -> set[str]:
    """The kinds of shape that the goal has; if `deep`, within integrals and norms too."""
    return {kind for kind, _ in _matcher(goal, deep, False).arguments}


@remembered
def vectors(goal: Goal) -> dict[Poly, list[Poly]]:
    """For each exponent p, the vectors whose p-norms or support functionals occur."""
    found: dict[Poly, dict[Poly, None]] = {}
    for atom in [*goal.atoms("norm"), *goal.atoms("support")]:
        found.setdefault(atom.arguments[-1], {})[atom.arguments[0]] = None
    return {p: list(members) for p, members in found.items()}


def zero_sums(members: Sequence[Poly]) -> list[list[Poly]]:
    """Multiples of three of the terms that add up to zero."""
    return [
        [v * c for v, c in zip(three, weights, strict=True)]
        for three in combinations(members, 3)
        for weights in filter(all, nullspace([dict(v.terms.items()) for v in three]))
    ]


class _Matcher:
    """The shapes of one goal, and the values that they suggest.

    A lemma about a space is matched `deep`, that is, within integrals and norms too.
    """

    def __init__(self, goal: Goal, deep: bool, cited: bool, more: Sequence[Poly] = ()) -> None:
        self.goal, self.ctx, self.deep, self.cited, self._more = goal, goal.ctx, deep, cited, more
        sealed = [(a, 1, 1) for kind in OVER_ALL_POINTS for a in goal.atoms(kind)]
        everything = _deep([*goal.factors, *sealed])
        own = everything if deep else goal.factors if cited else visible_factors(goal)
        self.present = {x[0] for x in everything}
        self.present |= {Atom.of("norm", v, p) for p, vs in vectors(goal).items() for v in vs}
        self.arguments: dict[tuple[str, Poly], dict[Poly, None]] = defaultdict(dict)
        for x in own:
            for kind, argument, _, e in _shapes(self.ctx, x):
                if kind != EXPONENT or is_transcendental(x) or (deep and self._is_telling(x)):
                    for other, u in self._forms(kind, argument):
                        self.arguments[other, self._class(e)][u] = None
        for kind, u in () if deep else _through_logarithms(goal):
            self.arguments[kind, ZERO][self.ctx.normal(u)] = None
        self._sums = zero_sums([*self.arguments.get((NORM, ZERO), ())][:MAX_ARGUMENTS:2])
        self.extensions = lru_cache(maxsize=None)(self._extensions)

    def open_ranges(self, lemma: Meaning, values: Values) -> list[Relation] | None:
        """What the ranges of these variables ask that is not known; None if they ask too much.

        A lemma about a space is costly to follow up, so unless it is cited they must be known.
        """
        ranges = (r for r in relations(lemma.ranges) if _variables(r.poly) <= values.keys())
        said = self.ctx.simplify(mapped(both(*ranges), partial(replace, values=values)))
        hopeless = said == FALSE or (said != TRUE and self.deep and not self.cited)
        return None if hopeless else list(relations(said))

    def _is_telling(self, x: Factor) -> bool:
        """Whether a whole exponent may be a lemma's p: a cube is, and a power in norm(x)^e x."""
        inside = (y for members in vectors(self.goal).values() for v in members for y in factors(v))
        return x[2] not in (0, 1, 2) or (x[0].kind == "norm" and x in inside)

    def _forms(self, kind: str, u: Poly) -> Iterator[tuple[str, Poly]]:
        """The arguments that give the same atom, as the normal form forgets their signs."""
        if kind in (SIZE, BASE):
            yield from ((SIZE, self.ctx.normal(power(u, 0, 1))), (BASE, u), (BASE, -u))
        elif kind == NORM or (kind in PRIMITIVES and PRIMITIVES[kind].parity):
            yield from ((kind, u), (kind, -u))
        else:
            yield kind, u

    def _class(self, e: Exponent) -> Poly:
        """Powers are alike if their exponents differ by an integer, unless they are integers."""
        f = lift(e := self.ctx.tidy(e))
        return f - int(f.terms[()].floor()) if () in f.terms and not isinstance(e, int) else f

    def _extensions(
        self,
        pattern: tuple[Shape, ...],
        unknown: tuple[Atom, ...],
        start: tuple[tuple[Atom, Poly], ...],
    ) -> list[Values]:
        """Values for the unknown variables too, the best fitting first."""
        found, bound, left = [((0.0, 0), dict(start))], {a for a, _ in start}, list(unknown)
        allowed = len(pattern) if self.cited else sum(s.kind in PRIMITIVES for s in pattern) // 2
        while left and found:
            sources = {a: [s for s in pattern if _solves(s, a, bound)] for a in left}
            variable = max(left, key=lambda a: (bool(sources[a]), bool(a.free)))
            left.remove(variable)
            bound.add(variable)
            ready = [s for s in pattern if variable in s.term.atoms and _variables(s.term) <= bound]
            longer = [
                ((misses + self._misses(ready, new), late + n), new)
                for (misses, late), values in found
                for n, value in enumerate(self._options(variable, sources[variable], values))
                for new in [values | {variable: value}]
            ]
            found = sorted((x for x in longer if x[0][0] <= allowed), key=lambda x: x[0])
            del found[MAX_PARTIAL * (4 if self.deep or self.cited else 1) :]
        return [values for _, values in found]

    def _options(self, variable: Atom, sources: list[Shape], values: Values) -> list[Poly]:
        found = []
        for shape in sources:
            slope, rest = linear_in(shape.argument, variable)
            shift, targets = replace(rest, values), self._targets(shape, values)
            found += [self.ctx.normal((u - shift) * (1 / slope.lead)) for u in targets]
        if self.cited or (self.deep and not sources):
            found += self._plain_terms(variable)
        pointwise = bool(variable.free) or (self.goal.local and not self.deep)
        if variable.free and not self.cited:  # Parallel vectors make a lemma trivial.
            others = [v for a, v in values.items() if a.free]
            found = [u for u in found if u.terms and not any(_along(u, v) for v in others)]
        return [u for u in dict.fromkeys(found) if pointwise or not u.free]

    def _targets(self, shape: Shape, values: Values) -> list[Poly]:
        """The goal's arguments of this kind, and one at which such a term is a plain number."""
        key = shape.kind, self._class(replace(shape.exponent, values))
        found = list(self.arguments.get(key, ()))[:MAX_ARGUMENTS]
        if shape.kind == NORM:  # The first vector fixes the scale and the sign of the others.
            chosen = [v for a, v in values.items() if a.free and v.terms]
            pairs = (pair for sides in self._sums for pair in permutations(sides, 2))
            multiples = [v * (x.lead / u.lead) for u, v in pairs for x in chosen if _along(u, x)]
            return [*found, *multiples, *(-v for v in multiples)] if chosen else found[::2]
        if shape.kind in PRIMITIVES and shape.kind != EXP:
            points = (c for c in (ONE, ZERO) if not self.ctx.normal(apply(shape.kind, c)).atoms)
            return [next(points, ZERO), *found]
        return [*{SIZE: [ONE], EXP: [ZERO]}.get(shape.kind, []) * bool(found), *found]

    def _misses(self, shapes: list[Shape], values: Values) -> float:
        """How many of the shapes have a new atom. A new vector or base rules the values out."""
        count = 0
        for shape in (s for s in shapes if s.kind not in (EXP, EXPONENT)):
            self.goal.search.meter.spend(Price.INSTANCE_TERM, len(shape.argument.terms))
            try:
                value = self.ctx.normal(replace(shape.term, values))
            except Rejected:
                return float("inf")
            atoms = (x[0] for m in value.terms for x in m if x[0].arguments and x[0].below)
            if any(a not in self.present and not is_number(a.poly) for a in atoms):
                if shape.kind not in PRIMITIVES and not self.cited:
                    return float("inf")
                count += 1
        return count

    def _plain_terms(self, variable: Atom) -> list[Poly]:
        """The claim's variables, and for a cited lemma the goal's other short terms."""
        goal = self.goal
        own = [f for f in goal.ctx.scope.values() if f.free == variable.free]
        if SPACE in variable.free:
            return list(self._more) or own[::-1][:MAX_PLAIN_TERMS]
        if variable.kind in LETTERS:
            return [f for f in own if letter_kind(f) == variable.kind]
        if not self.cited:
            plain = (a for a in goal.search.variables.values() if a.kind not in LETTERS)
            return [a.poly for a in plain if a.free == variable.free]
        if variable.free:
            inside = [atom.arguments[0] for atom in goal.atoms("integral")]
            own += [v for members in vectors(goal).values() for v in members]
            own += [content(x[0]) for f in inside for x in factors(f) if x[0].free]
            own += inside if goal.ctx.p is None else []
            return list(dict.fromkeys([*own, *(-f for f in own)]))[:MAX_PLAIN_TERMS]
        atoms = [a for a, _, _ in goal.factors if a is not ABSTRACT and not is_number(a.poly)]
        atoms.sort(key=lambda atom: (atom.kind == "base", len(atom.below)))
        found = [content(a) for a in atoms if len(content(a).terms) <= 3]
        found += [lift(e) for _, _, e in goal.factors if e != 1]
        return list(dict.fromkeys([*found, ONE]))[:MAX_PLAIN_TERMS]


_matcher = remembered(_Matcher)


def _shapes(ctx: Context, x: Factor) -> Iterator[Shape]:
    atom, odd, e = x
    if atom is EULER:
        yield Shape(EXP, lift(e), term((x,)))
        return
    if atom.kind in ("norm", "support"):
        v, p = atom.arguments[0], atom.arguments[-1]
        yield Shape(NORM, v, apply("norm", v, p))
    elif atom.kind in ("length", "functional") and MAP not in atom.arguments[0].free:
        yield Shape(NORM, atom.arguments[0], apply("length", atom.arguments[0]))
    elif is_function(atom):
        u = atom.arguments[0]
        yield Shape(atom.kind, ctx.normal(power(u, 0, 1)) if atom.kind == "log" else u, atom.poly)
    base, e = atom.arguments if atom.kind == "pow" else (content(atom), e)
    if not is_number(base):
        yield Shape(EXPONENT, lift(e), lift(e))
        if not isinstance(e, int) or e % 2 != odd:
            signs = ctx.signs(base)
            size = base if signs & POSITIVE else -base
            yield Shape(BASE if is_unsigned(signs) else SIZE, size, term((x,)), lift(e))


def _through_logarithms(goal: Goal) -> Iterator[tuple[str, Poly]]:
    """The arguments that the normal form hides: it splits log(u/v), and cancels exp(log(u))."""
    powers = [e for a, _, e in visible_factors(goal) if a is EULER and isinstance(e, Poly)]
    for f in given(goal):
        logs = dict.fromkeys(x[0] for m in f.poly.terms for x in m if x[0].kind == "log")
        slopes = {atom: s for atom in logs if (s := linear_in(f.poly, atom)[0]).terms}
        for c in dict.fromkeys(map(monic, slopes.values())):
            group = {atom: s.lead for atom, s in slopes.items() if monic(s) == c}
            whole = total(a.poly * (k / min(map(abs, group.values()))) for a, k in group.items())
            yield "log", exp(whole)
            yield from (("log", exp(whole + e * side)) for e in powers for side in (1, -1))
        yield from ((EXP, atom.poly) for atom in logs if powers)


def _deep(found: Iterable[Factor]) -> list[Factor]:
    """The factors, and those within their integrals and norms."""
    result = dict.fromkeys(found)
    for atom in [x[0] for x in result if x[0].kind in OVER_ALL_POINTS]:
        result |= dict.fromkeys(_deep(factors(atom.arguments[0])))
    return list(result)


def _variables(f: Poly) -> set[Atom]:
    vectors = {a for a in f.atoms if a.kind == "vector" and a.arguments[0].startswith(UNKNOWN)}
    return vectors | {a for a in f.atoms if a.kind in ("scalar", "element") and a is not ABSTRACT}


def _is_simple(f: Poly) -> bool:
    """Whether f is made of variables alone."""
    return all(a.kind in ("scalar", "element", "pi") for a in f.atoms)


def _solves(shape: Shape, variable: Atom, bound: set[Atom]) -> bool:
    """Whether the shape gives the variable's value, once the bound ones have theirs."""
    slope, rest = linear_in(shape.argument, variable)
    return bool(slope.constant) and _variables(rest) | _variables(shape.exponent) <= bound


def _along(u: Poly, v: Poly) -> bool:
    return u * v.lead == v * u.lead
