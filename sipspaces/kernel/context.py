"""What is known at one place in a proof, and the signs and simpler forms that follow from it.

Facts speak of one point of the space, which is never empty. Until something is supposed about
that point it is arbitrary, so the facts hold everywhere. After that, `enter` gives the last context
in which they did, and only that one is used inside integrals and norms.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import reduce
from typing import Any

from flint import fmpq

from sipspaces.kernel import normal_form
from sipspaces.kernel.algebra import (
    MAP,
    POINT,
    SPACE,
    Atom,
    Exponent,
    Factor,
    Monomial,
    Poly,
    Rejected,
    content,
    exponent,
    lift,
    product,
    term,
    total,
)
from sipspaces.kernel.factoring import factored
from sipspaces.kernel.logic import (
    ANY,
    FALSE,
    NEGATIVE,
    NO_SIGN,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Quantified,
    Ranging,
    Relation,
    Signs,
    free_in,
    is_one_signed,
    join,
    plus,
    sign_of,
    terms_in,
    times,
    within,
)
from sipspaces.kernel.measures import Measure
from sipspaces.syntax.domains import Domain

MAX_ROUNDS = 24
MAX_SPLIT_TERMS = 6  # of a sum whose sign is used to find the signs of its terms


class Context:
    """Never changed once it is built: `assume`, `suppose` and `substitute` make new ones."""

    def __init__(
        self,
        domain: Domain,
        p: Poly | None,
        scope: Mapping[str, Poly],
        dimension: int | None = None,
        measure: Measure | None = None,
    ) -> None:
        self.domain, self.p, self.scope, self.dimension = domain, p, dict(scope), dimension
        self.measure = measure or _measure_of(domain)
        self._arbitrary: dict[str, Context] = {}  # by coordinate, once something is supposed of it
        self.stated: frozenset[Atom] = frozenset()  # the atoms of the claim, as it writes them
        self.arities: Mapping[str, int] | None = None  # the number of indices of each family
        self.absurd = False
        self.known: dict[Atom, Signs] = {}
        self.products: dict[Monomial, Signs] = {}  # of two or more atoms of unknown sign
        self.clauses: list[Formula] = []  # facts that are not yet plain relations
        self.universals: list[Ranging] = []  # facts for every value of an index
        self.cuts: tuple[Poly, ...] = ()  # whole numbers after which ranges are split
        self.equals: dict[Atom, Poly] = {}
        self._forget()

    def enter(self, measure: Measure) -> Context:
        """The context at an arbitrary point of the measure, which knows nothing of this point."""
        return self._arbitrary.get(measure.coordinate, self)

    @property
    def universal(self) -> Context:
        """The context at an arbitrary point of the claim's own space."""
        return self.enter(self.measure)

    def assume(self, fact: Formula, names: Mapping[str, Poly] | None = None) -> Context:
        """Add a fact that holds wherever the present ones do, and any new names in it."""
        return self._child((), fact, names or {}, {})

    def suppose(self, case: Formula) -> Context:
        """Add a supposition, which may hold at some points only."""
        return self._child(free_in(case), case, {}, {})

    def substitute(self, atom: Atom, value: Poly, fact: Formula = TRUE) -> Context:
        """Write `value` for `atom` from now on. The caller has checked that they are equal."""
        return self._child((), fact, {}, {atom: value})

    def revised(self, clauses: list[Formula], cuts: tuple[Poly, ...]) -> Context:
        """The context with other clauses and cuts. The caller has checked that the clauses hold."""
        child = copy(self)
        child.clauses, child.cuts = clauses, cuts
        child._forget()
        return child.assume(TRUE)

    def under(self, measure: Measure) -> Context:
        """The context with more known of its measure. The caller has checked that it is true."""
        child = copy(self)
        child.measure = measure
        return child.revised(self.clauses, self.cuts)

    def keeping(self, wanted: Callable[[Poly], bool], shared: dict[Any, Any]) -> Context:
        """The context with only some facts. Those that keep the same ones share its memory."""
        part = copy(self)
        part.known = {a: signs for a, signs in self.known.items() if wanted(a.poly)}
        part.products = {m: signs for m, signs in self.products.items() if wanted(term(m))}
        part.equals = {a: f for a, f in self.equals.items() if wanted(a.poly) and wanted(f)}
        part.universals = [fact for fact in self.universals if all(map(wanted, terms_in(fact)))]
        part.clauses = []
        part._forget()
        facts = (tuple(u.items()) for u in (part.known, part.products, part.equals))
        found: Context = shared.setdefault((*facts, *part.universals, part.cuts), part)
        return found

    def normal(self, f: Poly) -> Poly:
        """A term equal to f, simplified with what is known."""
        forms = list(map(self._normal_monomial, f.terms))
        if not any(forms):
            return f
        pairs = list(zip(f.terms.items(), forms, strict=True))
        kept = Poly({m: c for (m, c), g in pairs if g is None})
        return total([kept, *(g * c for (_, c), g in pairs if g is not None)])

    def tidy(self, e: Exponent) -> Exponent:
        """The normal form of an exponent, in lowest terms: (p - 1) * p/(p - 1) is p."""
        if not isinstance(e, Poly):
            return e
        f = self.normal(e)
        if any(atom.kind == "base" for m in f.terms for atom, _, _ in m):
            c, m = self.factored(f)
            f = self.normal(term(m, c))
        return exponent(f)

    def factored(self, f: Poly) -> tuple[fmpq, Monomial]:
        if f not in self._factored:
            self._factored[f] = factored(self, self.normal(f))
        return self._factored[f]

    def value(self, atom: Atom) -> Poly:
        """The atom with its arguments simplified."""
        if atom not in self._values:
            self._values[atom] = self.equals.get(atom) or normal_form.value(self, atom)
        return self._values[atom]

    def signs(self, f: Exponent) -> Signs:
        """The signs that f can have."""
        f = self.normal(lift(f))
        signs = self.termwise(f)
        if signs in (POSITIVE, NEGATIVE, NULL):
            return signs
        c, m = self.factored(f)
        outside, unknown = self._shape(c, m)
        signs &= times(outside, self.products.get(unknown, ANY))
        return signs & self.termwise(term(m, c))

    def termwise(self, f: Poly) -> Signs:
        """The signs that f can have, from those of its atoms alone."""
        signs = NULL
        for m, c in f.terms.items():
            signs = plus(signs, reduce(times, map(self._factor_signs, m), sign_of(c)))
            if signs == ANY:
                break
        return signs

    def atom_signs(self, atom: Atom) -> Signs:
        if atom not in self._signs:
            signs = self.known.get(atom, ANY) & normal_form.signs(self, atom)
            self._signs[atom] = signs & self._by_comparison(atom)
        return self._signs[atom]

    def simplify(self, formula: Formula) -> Formula:
        """An equivalent formula, without the parts that are known to be true or false."""
        if isinstance(formula, Junction):
            return join(formula.every, *map(self.simplify, formula.parts))
        if isinstance(formula, Quantified):
            body = self.universal.simplify(formula.body)
            return Quantified(formula.every, body) if POINT in free_in(body) else body
        if isinstance(formula, Ranging):
            from sipspaces.kernel.sums.laws import simplified_over_range

            return simplified_over_range(self, formula)
        if formula.poly.free & {SPACE, MAP}:
            raise Rejected("a vector has no sign, and neither has a map")
        signs = self.signs(formula.poly)
        if within(signs, formula.signs):
            return TRUE
        return (
            Relation(self.normal(formula.poly), formula.signs) if signs & formula.signs else FALSE
        )

    def _normal_monomial(self, m: Monomial) -> Poly | None:
        """None if m is in normal form already."""
        if m not in self._normal:
            if len(m) == 1:
                f = normal_form.simplified(self, *m[0])
            else:
                f = product(self._normal_monomial((x,)) or term((x,)) for x in m)
            self._normal[m] = None if f == term(m) else self.normal(f)
        return self._normal[m]

    def _factor_signs(self, factor: Factor) -> Signs:
        signs = self.atom_signs(factor[0])
        return signs if factor[1] else (signs & NULL) | (POSITIVE if signs & NONZERO else NO_SIGN)

    def _by_comparison(self, atom: Atom) -> Signs:
        """Signs of a base f = k g + r, from a known g and a plain r: 2p - 1 = 2(p - 1) + 1."""
        signs, f = ANY, content(atom)
        for other, known in self.known.items() if atom.kind == "base" else ():
            g = content(other)
            if other is not atom and all(not m or m in f.terms for m in g.terms):
                for k in {f.terms[m] / c for m, c in g.terms.items() if m in f.terms}:
                    signs &= plus(times(sign_of(k), known), self.termwise(f - g * k))
        return signs

    def _shape(self, c: fmpq, m: Monomial) -> tuple[Signs, Monomial]:
        """s and u such that c m has the sign of s u, where u keeps the atoms of unsettled sign."""
        outside, unknown = sign_of(c), []
        for atom, odd, _ in m:
            signs = self.atom_signs(atom)
            if is_one_signed(signs):  # |a| has the sign of a or of -a.
                stays = bool(signs & NULL)
                if within(signs, NONPOSITIVE) and stays != odd:
                    outside = times(outside, NEGATIVE)
                unknown += [(atom, 1, 1)] * stays
            elif odd or signs & NULL:
                unknown.append((atom, odd, 2 - odd))
        return outside, tuple(unknown)

    def _child(
        self,
        local: Iterable[str],
        fact: Formula,
        names: Mapping[str, Poly],
        equals: Mapping[Atom, Poly],
    ) -> Context:
        child = copy(self)
        child._arbitrary = dict.fromkeys(local, self) | self._arbitrary
        child.scope, child.equals = {**self.scope, **names}, {**self.equals, **equals}
        child.known, child.clauses = dict(self.known), [*self.clauses, fact]
        if equals:
            child._forget()
        for _ in range(MAX_ROUNDS):
            before = (dict(child.known), child.products, len(child.universals))
            child._review()
            if before == (child.known, child.products, len(child.universals)):
                break
            child._forget()  # Until now the parent's memory was shared, as their facts were.
            if child.absurd:
                break
        return child

    def _review(self) -> None:
        """Simplify every fact with the others, and only then record what that shows."""
        clauses = [self.simplify(clause) for clause in self.clauses]
        stale = [atom for atom in self.known if self.value(atom) != atom.poly]
        facts = [(self.value(atom), self.known[atom]) for atom in stale]
        facts += [(term(m), signs) for m, signs in self.products.items()]
        for m, signs in self.products.items():
            self.absurd |= not signs & self.termwise(self.normal(term(m)))
        for atom in self.known:
            self.absurd |= not self.atom_signs(atom)
            f = content(atom)
            if 1 < len(f.terms) <= MAX_SPLIT_TERMS:  # p - 1 > 0 shows that p > 0.
                for part in (term(m, c) for m, c in f.terms.items() if m):
                    facts.append((part, plus(self.known[atom], self.termwise(part - f))))
        self.clauses, universals = [], list(self.universals)
        for clause in clauses:
            self._unpack(clause, facts, universals)
        shapes = [(*self._shape(*self.factored(f)), signs) for f, signs in facts if signs != ANY]
        possible = [self.termwise(term(unknown)) for _, unknown, _ in shapes]
        self.products, self.universals = {}, universals  # The parent's memory must not see them.
        for atom in stale:
            del self.known[atom]
        for shape, signs in zip(shapes, possible, strict=True):
            self._record(*shape, signs)

    def _unpack(
        self, clause: Formula, facts: list[tuple[Poly, Signs]], universals: list[Ranging]
    ) -> None:
        if isinstance(clause, Relation):
            facts.append((clause.poly, clause.signs))
        elif isinstance(clause, Ranging):
            kept = universals if clause.every else self.clauses
            kept += [clause] * (clause not in kept)
        elif clause.every:
            for part in clause.parts if isinstance(clause, Junction) else (clause.body,):
                self._unpack(part, facts, universals)
        elif clause == FALSE:
            self.absurd = True
        elif clause not in self.clauses:
            self.clauses.append(clause)

    def _record(self, outside: Signs, unknown: Monomial, signs: Signs, possible: Signs) -> None:
        """Note that `signs` holds the sign of `outside` times `unknown`."""
        if outside == NULL or not unknown:
            self.absurd |= not outside & signs
            return
        signs = times(signs, outside)
        self.absurd |= not signs & possible
        if len(unknown) > 1 and not within(possible, signs):
            self.products[unknown] = self.products.get(unknown, ANY) & signs
            self.absurd |= not self.products[unknown]
        for atom, odd, _ in unknown:
            if len(unknown) > 1:
                allowed = NONZERO | (signs & NULL)
            elif odd:
                allowed = signs
            else:
                allowed = (signs & NULL) | (NONZERO if signs & POSITIVE else NO_SIGN)
            if allowed != ANY:
                self.known[atom] = self.known.get(atom, ANY) & allowed

    def _forget(self) -> None:
        self.memory: dict[Any, Any] = {}  # for the laws of the measure
        self._normal: dict[Monomial, Poly | None] = {}
        self._values: dict[Atom, Poly] = {}
        self._signs: dict[Atom, Signs] = {}
        self._factored: dict[Poly, tuple[fmpq, Monomial]] = {}


def _measure_of(domain: Domain) -> Measure:
    if not domain.is_gaussian:
        return Measure(is_probability=domain.is_probability)
    # Imported late, so that no other proof has to trust the Gaussian laws.
    from sipspaces.kernel.gaussian import GaussianMeasure

    return GaussianMeasure()
