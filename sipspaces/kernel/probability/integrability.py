"""Which terms are known to be integrable, and which are exact.

What is known comes from the claim's own integrands and bounds, and from the tails of named laws.
It spreads to sums, to products by Hölder's inequality or by independence, and to conditional means.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    EULER,
    ONE,
    OVER_INDICES,
    POINT,
    VARIABLES,
    Atom,
    Factor,
    Monomial,
    Poly,
    apply,
    as_atom,
    content,
    exp,
    index_of,
    inverse,
    is_member,
    lift,
    power,
    product,
    separate,
    term,
    total,
)
from sipspaces.kernel.binding import new_index
from sipspaces.kernel.logic import ANY, NEGATIVE, NONNEGATIVE, NULL, POSITIVE, Signs, within
from sipspaces.kernel.probability.dependence import Dependence
from sipspaces.kernel.probability.hypotheses import (
    ALL_MOMENTS,
    BOUNDED,
    INTEGRABLE,
    Size,
    is_nonnegative,
)
from sipspaces.kernel.probability.variables import (
    Item,
    Split,
    as_product,
    is_plain,
    is_single,
    multiples,
    parts,
    pieces,
    sources,
    splits,
    varying,
)
from sipspaces.kernel.sums.laws import has_whole_ends, is_in_range
from sipspaces.kernel.sums.signs import are_in_range, matches
from sipspaces.syntax.domains import MAPS
from sipspaces.syntax.operations import PRIMITIVES

MAX_DEPTH = 2  # of "X + Y is integrable, and so is Y"
Known = Size | None


@dataclass(frozen=True)
class Integrability:
    """`depth` counts the known terms that are being taken apart.

    With `given`, sizes are those under the conditional law. Functions of what is given are then
    constants, every plain size is still one, and nothing more is known to be independent.
    """

    of: Dependence
    depth: int = 0
    given: Poly | None = None
    previous: tuple[Atom, Size] | None = None
    """In an induction along a family, the member that is supposed to have a size."""

    def is_finite(self, f: Poly) -> bool:
        """Whether f is exact and integrable, so that the kernel's E(f) is the real one."""
        return self.is_exact(f) and self._is_integrable(f)

    def is_exact(self, f: Poly) -> bool:
        """Whether f holds no number that the proof chose, and only means that are finite."""
        return all(map(self._is_exact, parts(f)))

    def _is_exact(self, atom: Atom) -> bool:
        if atom.kind == "integral":
            return self._is_integrable(atom.arguments[0])
        if atom.kind == "mean":
            f, given = atom.arguments
            return self._is_integrable(f) or self.is_termwise_finite(f, given)
        if atom.kind in ("scalar", "vector", *MAPS):
            return atom.arguments[0] in self.of.said.names
        if atom.kind == "sup":
            return self.size(atom.arguments[0]) == BOUNDED
        # An index that `readings` made could be captured by the next one that it makes.
        return atom.kind not in ("norm", "support") and is_single(atom)

    def is_termwise_finite(self, f: Poly, given: Poly) -> bool:
        """Whether each term of f is integrable once what is given has been taken out of it."""
        rests = (separate(m)[1] for m in f.terms)
        blocks = (split.block if (split := self.pulled(m, given)) else term(m) for m in rests)
        inner = replace(self, given=given)
        return all(
            self._is_integrable(g) or self._at_most(inner.size(g), INTEGRABLE) for g in blocks
        )

    def pulled(self, m: Monomial, given: Poly) -> Split | None:
        """The least block of m such that the rest is a function of what is given."""

        def unknown(seed: Poly, others: list[Poly]) -> list[Poly]:
            return [f for f in others if not self.of.is_function_of(f, given)]

        found = (u for u in splits(m, unknown) if unknown(ONE, [u.block, u.rest]) == [u.block])
        return min(found, key=lambda split: len(split.block.atoms), default=None)

    def _is_integrable(self, f: Poly) -> bool:
        if self._at_most(self.size(f), INTEGRABLE):
            return True
        return (simpler := self.of.ctx.normal(f)) != f and self.is_finite(simpler)

    def size(self, f: Poly) -> Known:
        """A size that f has, if f is exact. That of a vector is that of its norm."""
        is_variable = (atom := as_atom(f)) and atom.kind in VARIABLES
        facts = _is_about_numbers if is_variable or self.depth or self.previous else is_plain
        if (self.depth or is_plain(f)) and (of := self.of.keeping(facts)).ctx is not self.of.ctx:
            return replace(self, of=of).size(f)
        key, memory = (
            (Size, self.of.apart, self.depth, self.given, self.previous, f),
            self.of.ctx.memory,
        )
        if key not in memory:
            plain, f = replace(self, given=None).size(f) if self.given else None, self._varying(f)
            size = self._largest(self._of_monomial(separate(m)[1]) for m in f.terms)
            size = size if len(f.terms) < 2 else self._least(size, self._stated(f))
            memory[key] = self._least(plain, size)
        found: Known = memory[key]
        return found

    def _varying(self, f: Poly) -> Poly:
        f, given = varying(f), self.given
        known = (m for m in f.terms if given and self.of.is_function_of(term(m), given))
        return f - total(term(m, f.terms[m]) for m in known)

    def _are_independent(self, *terms: Poly, entries: Sequence[Item] = ()) -> bool:
        return not self.given and self.of.are_independent(*terms, entries=entries)

    def _of_monomial(self, m: Monomial) -> Known:
        factors = pieces(m)
        if (larger := product(map(_bounding, factors))) != term(m):
            size = self.size(larger)
        elif len(factors) == 1:
            size = self._of_factor(m[0])
        else:
            large = [f for f in factors if self.size(f) != BOUNDED]
            size = self._of_product(large) if large == factors else self.size(product(large))
        return size if size == BOUNDED else self._least(size, self._stated(term(m)))

    def _of_product(self, factors: list[Poly]) -> Known:
        for seed in factors if factors[1:] else ():
            block = [seed, *self.of.joined(seed, [f for f in factors if f is not seed])]
            halves = product(block), product(f for f in factors if f not in block)
            if len(block) < len(factors) and self._are_independent(*halves):
                return self._largest(map(self.size, halves))
        return _added(map(self.size, factors))

    def _of_factor(self, factor: Factor) -> Known:
        atom, e = factor[0], lift(factor[2])
        if found := as_product((factor,)):
            return self._of_family(*self._renamed(*found))
        if POINT not in atom.free:
            return self._of_exp(e if atom is EULER else e * apply("log", atom.poly))
        if not e.terms:
            return BOUNDED
        if factor[1:] != (1, 1) or atom.kind == "base":
            return self._raised(content(atom), e)
        if atom.kind in VARIABLES:
            law = self.of.law(atom)
            light = ALL_MOMENTS if self._is_light(atom) else None
            return (
                BOUNDED if law and law.row.low and law.row.high else light or self._by_steps(atom)
            )
        if atom.kind in OVER_INDICES:
            k, f = self._renamed(index_of(atom), atom.arguments[1])
            return None if (size := self.size(f)) and k.arguments[0] in size.value.free else size
        if atom.kind == "pow":
            return self._raised(*atom.arguments)
        if atom.kind == "length":
            return self.size(atom.arguments[0])
        if atom.kind == "value" and self._is_lipschitz(atom.arguments[0]):
            return self.size(atom.arguments[1])  # |f(X)| <= |f(0)| + M |X|.
        if atom.kind == "mean":  # Conditioning contracts each L^r with r >= 1.
            size = replace(self, given=None).size(atom.arguments[0])
            return size if self._at_most(size, INTEGRABLE) else None
        return BOUNDED if atom.kind in PRIMITIVES and PRIMITIVES[atom.kind].is_bounded else None

    def _is_lipschitz(self, name: Poly) -> bool:
        return any(name in self.of.instances(fact, name.atoms) for fact in self.of.said.lipschitz)

    def _renamed(self, k: Atom, f: Poly) -> tuple[Atom, Poly]:
        """A bound index and its term, under a name of which nothing is supposed or given."""
        outer = (f, self.given or f, *(gap for gap, _ in self.of.apart))
        new = new_index(*k.arguments[1:], avoiding=outer)
        return new, binding.replace(f, {k: new.poly})

    def _by_steps(self, member: Atom) -> Known:
        """A family has a size if its first member has, and each member passes it to the next."""
        if self.previous:
            return self.previous[1] if member is self.previous[0] else None
        k = self.of.said.sequences.get(member.arguments[0])
        ctx = self.of.ctx
        if not k or not has_whole_ends(ctx, k) or not is_in_range(ctx, member.arguments[1], k):
            return None
        step = Atom.of("index", "@step", k.arguments[1], k.arguments[2] - 1)
        places = (k.arguments[1], step.poly, step.poly + 1)
        first, old, new = (Atom.of(member.kind, member.arguments[0], i) for i in places)
        start = Integrability(replace(self.of, apart=()), previous=(old, BOUNDED))
        size = self._largest([start.size(first.poly), start.size(new.poly)])
        if not size or size.value.free:
            return None
        passed = replace(start, previous=(old, size)).size(new.poly)
        return size if self._at_most(passed, size) else None

    def _raised(self, f: Poly, e: Poly) -> Known:
        size = self.size(f) if POINT not in e.free and self._is(e, NONNEGATIVE) else None
        return size and replace(size, value=size.value * e)

    def _of_family(self, k: Atom, f: Poly) -> Known:
        """The size of the product of f over k."""
        size = self.size(f)
        if not size or not size.value.terms:
            return size
        independent = self._are_independent(entries=[Item((k,), ONE, f)])
        return size if independent and k.arguments[0] not in size.value.free else None

    def _of_exp(self, f: Poly) -> Known:
        """The size of exp(f), where f is a multiple t of one monomial."""
        if len(rows := multiples(f)) != 1:
            return None
        ((own, t),) = rows.items()
        atom, odd, e = own[0]
        sides = [side for side, sign in ((1, POSITIVE), (-1, NEGATIVE)) if self._signs(t) & sign]
        if all(self._is_bounded_above(term(own, side)) for side in sides):
            return BOUNDED
        law = self.of.law(atom) if atom.kind == "element" else None
        if law and law.row.is_gaussian and own == ((atom, 0, 2),):
            return INTEGRABLE if self._is(1 - t * law.parameters[1] * 2, POSITIVE) else None
        if len(own) > 1 or e != 1:
            return None
        if not odd or atom.kind == "base":  # exp(t |u|) <= exp(t u) + exp(-t u).
            return self._largest(self.size(exp(t * content(atom) * side)) for side in (1, -1))
        if law and law.row.rate:
            return INTEGRABLE if self._is(law.read(law.row.rate) - t, POSITIVE) else None
        return ALL_MOMENTS if atom.kind == "element" and self._is_light(atom) else None

    def _is_light(self, variable: Atom) -> bool:
        return bool(self.of.law(variable)) or variable.arguments[0] in self.of.said.gaussians

    def _is_bounded_above(self, f: Poly) -> bool:
        if is_nonnegative(-f) or self.size(f) == BOUNDED:
            return True
        for g in self.of.copies(f):
            for fact in self.of.said.bounded_above:
                for known in self.of.instances(fact, g.atoms):
                    if self._ratio(known, g) & POSITIVE:
                        return True
        return False

    def _stated(self, f: Poly) -> Known:
        """A size of f that follows from a term of the claim in which f occurs."""
        found: Known = None
        for g in [f] if self.given else self.of.copies(f):  # One law is not one conditional law.
            for fact, size in self.of.said.sizes:
                if _names(g) <= _names(fact.poly):
                    for known in self.of.instances(fact, g.atoms):
                        found = self._least(found, self._within(g, known, size))
        return found

    def _within(self, f: Poly, known: Poly, size: Size) -> Known:
        """A size of f, from that of a term of which f may be a part."""
        known, found = self._varying(known), None
        if self._ratio(known, f):
            return size
        for m, c in known.terms.items():
            fixed, own = separate(m)
            if _names(f) <= _names(term(own)) and not self._plain_signs(term(fixed)) & NULL:
                part = self._of_term(term(m, c), known, size)
                for g, smaller in self._inside(own, part, f) if part else ():
                    found = self._least(found, self._within(f, g, smaller))
                found = self._least(found, part if self._ratio(term(own), f) else None)
        return found

    def _of_term(self, part: Poly, whole: Poly, size: Size) -> Known:
        """A sum is as large as a term, if that is independent of the rest or all are >= 0."""
        rest = whole - part
        if not rest.terms or is_nonnegative(whole) or self._are_independent(part, rest):
            return size
        deeper = replace(self, depth=self.depth + 1)
        return self._largest([size, deeper.size(rest)]) if self.depth < MAX_DEPTH else None

    def _inside(self, m: Monomial, size: Size, near: Poly) -> Iterator[tuple[Poly, Size]]:
        """What a power, a norm or a sum of this size is made of, with the size that it has."""
        (atom, odd, e), e = m[0], lift(m[0][2])
        if len(m) > 1 or POINT not in atom.free or POINT in e.free:
            return
        if (odd, e) != (1, ONE) or atom.kind == "base":
            if self._plain_signs(e) == POSITIVE:
                yield content(atom), replace(size, value=size.value * inverse(e))
        elif atom.kind == "sip" and is_plain(atom.poly):
            yield self.of.ctx.normal(atom.poly), size
        elif atom.kind == "pow":
            yield power(atom.arguments[0], 0, atom.arguments[1]), size
        elif atom.kind == "length":
            yield atom.arguments[0], size
        elif atom.kind == "sum":
            k, f = index_of(atom), atom.arguments[1]
            if is_nonnegative(f) or self._are_independent(entries=[Item((k,), ONE, f)]):
                for i in matches(k, f, frozenset(filter(is_member, near.atoms))):
                    if are_in_range(self.of.ctx, {k: i}):
                        yield binding.replace(f, {k: i}), size

    def _ratio(self, known: Poly, f: Poly) -> Signs:
        """The sign of a rational c != 0 with known = c f + constant, if there is one, or else 0."""
        for g in (known, varying(self.of.ctx.normal(known))) if is_plain(known) else (known,):
            if g.terms.keys() == f.terms.keys() and g * f.lead == f * g.lead:
                return POSITIVE if g.lead * f.lead > 0 else NEGATIVE
        return 0

    def _plain_signs(self, f: Poly) -> Signs:
        """To simplify a mean in a known term could lead back to the present question."""
        return self.of.signs(f) if is_plain(f) else ANY

    def _signs(self, f: Poly) -> Signs:
        return self._plain_signs(f) if self.depth else self.of.signs(f)

    def _is(self, f: Poly, signs: Signs) -> bool:
        return within(self._signs(f), signs)

    def _at_most(self, a: Known, b: Size) -> bool:
        strictly = a is not None and a.barely and not b.barely
        return a is not None and self._is(b.value - a.value, POSITIVE if strictly else NONNEGATIVE)

    def _least(self, a: Known, b: Known) -> Known:
        return b if not a or self._at_most(b, a) else a

    def _largest(self, sizes: Iterable[Known]) -> Known:
        found: Known = BOUNDED
        for size in sizes:
            if not size or not found:
                return None
            if not self._at_most(size, found):
                found = size if self._at_most(found, size) else _added([found, size])
        return found


def _added(sizes: Iterable[Known]) -> Known:
    """The size of a product, by Hölder's inequality."""
    whole = BOUNDED
    for size in sizes:
        if size is None:
            return None
        whole = Size(whole.value + size.value, whole.barely or size.barely)
    return whole


def _bounding(factor: Poly) -> Poly:
    """A product of norms that is at least as large, for a functional or an inner product."""
    (((atom, _, e),),) = factor.terms
    if atom.kind in ("image", "pairing") and POINT not in atom.arguments[0].free and e == 1:
        return apply("length", atom.arguments[1])  # The map is bounded.
    vectors = {"inner": (0, 1), "sip": (0, 2), "functional": (2,)}.get(atom.kind)
    if vectors is None or isinstance(e, Poly) or e <= 0:
        return factor
    return product(power(apply("length", atom.arguments[n]), 0, e) for n in vectors)


def _is_about_numbers(f: Poly) -> bool:
    return all(atom.kind in ("scalar", "whole", "index", "base") for atom in parts(f))


def _names(f: Poly) -> set[str]:
    return {variable.arguments[0] for variable in sources(f)}
