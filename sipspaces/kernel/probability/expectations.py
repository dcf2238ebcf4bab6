"""The normal form of means under a joint law. Each law is true of the real probability."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product

from sipspaces.kernel.algebra import (
    NOTHING,
    POINT,
    SPACE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    as_atom,
    content,
    expectation,
    is_member,
    lift,
    listing,
    power,
    separate,
    term,
    total,
)
from sipspaces.kernel.binding import bind, new_index, replace
from sipspaces.kernel.logic import NULL
from sipspaces.kernel.measures import Facts
from sipspaces.kernel.opaque.operators import vector
from sipspaces.kernel.probability.dependence import Dependence
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.named_laws import (
    gaussian_mean,
    law_of_extreme,
    mean_over,
    point_mass,
)
from sipspaces.kernel.probability.regression import regression
from sipspaces.kernel.probability.variables import (
    Item,
    as_product,
    is_plain,
    is_single,
    is_symmetric,
    items,
    readings,
    sources,
    splits,
    varying,
)
from sipspaces.kernel.sums.laws import has_whole_ends, is_empty, is_in_range, opened

MAX_APART = 6  # pairs of indices that one mean is split by
MAX_AVERAGED = 10  # variables of named laws that one mean is written out for
MAX_RENAMINGS = 256


def normal_list(ctx: Facts, variables: Poly) -> Poly:
    """The list with each entry in normal form. It is never rescaled, as 0 X says nothing of X."""

    def entries(f: Poly) -> Iterator[Poly]:
        atom = as_atom(f)
        if atom and atom.kind == "list":
            yield from (g for entry in atom.arguments for g in entries(entry))
        elif atom and atom.kind == "each":
            k, body, guard = atom.arguments
            index = as_atom(ctx.value(as_atom(k) or atom))
            assert index
            if not is_empty(ctx, index):
                yield from (bind("each", index, g, ctx.normal(guard)) for g in entries(body))
        else:
            yield vector(ctx, f) if SPACE in f.free else ctx.normal(f)

    return listing(*entries(variables))


def conditional(of: Dependence, atom: Atom) -> Poly:
    """A conditional mean, or the mean of a vector, is linear where its terms have finite means."""
    ctx, finite = of.ctx, Integrability(of)
    f, given = atom.arguments[0], normal_list(ctx, atom.arguments[1])
    f = vector(ctx, f) if SPACE in f.free else ctx.normal(f)
    whole = Atom.of("mean", f, given).poly
    if not finite.is_exact(listing(f, given)) or not finite.is_termwise_finite(f, given):
        return whole if f.terms else ZERO
    given = listing(*(u.poly for u in items(given) if POINT in u.poly.free))

    def of_monomial(m: Monomial) -> Poly:
        if of.is_function_of(term(m), given):
            return term(m)
        if (found := opened(m, given)) and finite.is_termwise_finite(found[1], given):
            return bind("sum", found[0], expectation(found[1], given))
        split = finite.pulled(m, given)
        if split and split.block != term(m):
            return split.put(expectation(split.block, given))
        return Mean(of, m, given).value()

    terms = ((*separate(m), c) for m, c in f.terms.items())
    return total(term(fixed, c) * of_monomial(own) for fixed, own, c in terms)


@dataclass(frozen=True)
class Mean:
    """E(m | given), for a monomial m of which each factor is random."""

    of: Dependence
    m: Monomial
    given: Poly = NOTHING

    def value(self) -> Poly:
        if not Integrability(self.of).is_exact(term(self.m)):
            return self._mean(term(self.m))
        closed = gaussian_mean(self.of, self.m) if self.given == NOTHING else None
        return closed or self._by_the_other_laws()

    def _by_the_other_laws(self) -> Poly:
        of = self.of.keeping(is_plain) if is_plain(listing(term(self.m), self.given)) else self.of
        if (key := (Mean, of.apart, self.m, self.given)) not in of.ctx.memory:
            of.ctx.memory[key] = Mean(of, self.m, self.given)._by_the_first_law()
        found: Poly = of.ctx.memory[key]
        return found

    def _by_the_first_law(self) -> Poly:
        return (
            self.with_fewer_given()
            or self.tower()
            or self.by_independence()
            or self.of_extreme()
            or self.at_point_mass()
            or regression(self.of, self.m, [u.poly for u in items(self.given)])
            or self.of_product()
            or self.renamed()
            or self._mean(term(self.m))
        )

    def _mean(self, f: Poly) -> Poly:
        return expectation(f, self.given)

    def _is_finite(self, *terms: Poly) -> bool:
        return all(map(Integrability(self.of).is_finite, terms))

    def with_fewer_given(self) -> Poly | None:
        """E(f | A, B) = E(f | A) if B is independent of (f, A)."""
        entries, f = [u.poly for u in items(self.given)], term(self.m)
        for n, entry in enumerate(entries):
            others = entries[:n] + entries[n + 1 :]
            if self.of.are_independent(entry, listing(f, *others)) and self._is_finite(f):
                return expectation(f, listing(*others))
        return None

    def tower(self) -> Poly | None:
        """E(h E(g | B) | A) = E(h g | A), if A and h are functions of B.

        It is used from left to right if h has no mean given B, and otherwise from right to left.
        """
        f = term(self.m)
        for atom in (a for a in readings(f) if a.kind == "mean" and is_single(a)):
            g, finer = atom.arguments
            if not self.of.is_function_of(self.given, finer):
                continue
            split = Integrability(self.of).pulled(self.m, finer)
            if split and atom in readings(split.rest) and self._is_finite(f, split.block):
                return self._mean(split.put(expectation(split.block, finer)))
            for split in (u for u in splits(self.m, lambda *_: []) if u.block == atom.poly):
                alone = all(a.arguments[1:] != (finer,) for a in readings(split.rest))
                known = alone and self.of.is_function_of(split.rest, finer)
                if known and self._is_finite(split.put(g)):
                    return self._mean(split.put(g))
        return None

    def by_independence(self) -> Poly | None:
        """If two members may or may not be one, there is a term for each case."""
        if found := self.factored() or self.averaged():
            return found
        for a, b in islice(self.unsettled(), len(self.of.apart) < MAX_APART):
            gap = total(map(lift, a.arguments[1:])) - total(map(lift, b.arguments[1:]))
            if apart := Mean(self.of.supposing(gap), self.m, self.given).by_independence():
                differ = power(gap, 0, 0)
                return differ * apart + (1 - differ) * self._mean(
                    replace(term(self.m), {a: b.poly})
                )
        return None

    def unsettled(self) -> Iterator[tuple[Atom, Atom]]:
        """A member, and the same one with an index of another member, which that index may be."""
        members = [a for a in readings(term(self.m)) if is_member(a) and is_single(a)]
        for a, b in combinations(members, 2):
            if a.arguments[0] == b.arguments[0] and not self.of.are_distinct([a], [b]):
                for n, (i, j) in enumerate(zip(a.arguments, b.arguments, strict=False)):
                    if n and self.of.signs(i - j) != NULL:
                        yield a, Atom.of(a.kind, *a.arguments[:n], j, *a.arguments[n + 1 :])

    def factored(self) -> Poly | None:
        """A part that is independent of all the rest, and of what is given, becomes its mean."""
        f = term(self.m)
        for split in splits(self.m, self.of.joined):
            rest = listing(split.rest, self.given)
            if split.block != f and self.of.are_independent(split.block, rest):
                result = split.put(expectation(split.block, NOTHING))
                if self._is_finite(f, split.block):
                    return self._mean(result)
        return None

    def averaged(self) -> Poly | None:
        """Fubini's theorem: a variable of a named law is integrated out."""
        f = term(self.m)
        named = [a for a in readings(f) if a.kind == "element" and self.of.law(a) and is_single(a)]
        for a in named if len(named) <= MAX_AVERAGED else ():
            rest = sources(listing(without(f, [a]), self.given), "rest")
            law = self.of.law(a) if self.of.are_distinct([a], rest) else None
            found = law and mean_over(self.of.ctx, law, a, f)
            if found and (not sources(without(f, [a])) or self._is_finite(f)):
                return self._mean(found)
        return None

    def of_extreme(self) -> Poly | None:
        """The largest or least member of a family of a named law is integrated out."""
        f = term(self.m)
        for atom in sorted((a for a in f.atoms if a.kind == "max"), key=repr):
            if (found := law_of_extreme(self.of, atom)) and (rest := without(f, [atom])) != f:
                g = replace(f, {atom: atom.poly * found[1]}, at_point=True)
                others = sources(listing(rest, self.given), "rest")
                if self.of.are_distinct(sources(atom.poly), others):
                    value = mean_over(self.of.ctx, found[0], atom, g)
                    if value and (not sources(rest) or self._is_finite(f)):
                        return self._mean(value)
        return None

    def at_point_mass(self) -> Poly | None:
        """E(g(N) indicator(N != c)) = E(g(N)) - P(N = c) E(g(c)), for a count N and a whole c."""
        for factor in (x for x in self.m if x[1:] == (0, 0)):
            u, g = content(factor[0]), term(tuple(x for x in self.m if x != factor))
            u = u if varying(u).lead > 0 else -u
            count, c = varying(u), varying(u) - u
            own = [a for a in readings(count) if a.poly == count]
            others = sources(listing(without(g, own), self.given), "rest")
            mass = point_mass(self.of, count, c)
            if mass and self.of.are_distinct(sources(count), others) and self._is_finite(g):
                return self._mean(g - mass * replace(g, dict.fromkeys(own, c), at_point=True))
        return None

    def of_product(self) -> Poly | None:
        """The mean of a product of independent factors is the product of their means."""
        if self.given != NOTHING or not (found := as_product(self.m)):
            return None
        k, f = found
        if self.of.are_independent(entries=[Item((k,), lift(1), f)]) and self._is_finite(f):
            return bind("prod", k, self._mean(f))
        return None

    def renamed(self) -> Poly | None:
        """Independent variables may stand for others of the same laws. The least term is taken."""
        f, ctx = term(self.m), self.of.ctx
        whole, least, best = listing(f, self.given), _order(f), None
        single = [a for a in readings(whole) if a.kind != "mean" and is_single(a)]
        choices = {a: self._namesakes(a, single) for a in single}
        choices = {a: others for a, others in choices.items() if others[1:]}
        rest = without(whole, list(choices))
        for choice in islice(product(*choices.values()), 1, MAX_RENAMINGS):
            values = {a: b.poly for a, b in zip(choices, choice, strict=True)}
            if len(set(choice)) < len(choice):
                continue
            g = ctx.normal(replace(f, values, at_point=True))
            if len(g.terms) != 1 or (g != -f and _order(g) >= least):
                continue
            entries = (listing(u.poly) for u in items(self.given))  # To swap two is no identity.
            kept = all(normal_list(ctx, replace(u, values, at_point=True)) == u for u in entries)
            free = (self.of.are_independent(rest, *(a.poly for a in u)) for u in (choices, choice))
            if kept and all(free) and (self._is_finite(f) or self._is_finite(g)):
                if g == -f:
                    return ZERO
                least, best = _order(g), g
        return self._mean(best) if best else self._exchanged()

    def _exchanged(self) -> Poly | None:
        """Beside symmetric sums of an iid family, any one member may stand for the first."""
        f, of = term(self.m), self.of
        members = (a for a in readings(f) if is_member(a) and len(a.arguments) == 2)
        for a in (a for a in members if is_single(a) and a not in sources(self.given)):
            name, rest = a.arguments[0], without(listing(f, self.given), [a])
            places = {as_atom(b.arguments[1]) for b in sources(rest) if b.arguments[0] == name}
            ranges = {k.arguments[1:] if k and not is_single(k) else () for k in places}
            if len(ranges) != 1 or not (ends := ranges.pop()) or not is_symmetric(rest, name):
                continue
            k = new_index(*ends, avoiding=[f, self.given])
            first, each = (Atom.of(a.kind, name, i).poly for i in (ends[0], k.poly))
            family, g = [Item((k,), lift(1), each)], replace(f, {a: first}, at_point=True)
            others = listing(*(b.poly for b in sources(rest) if b.arguments[0] != name))
            is_iid = of.law(a) or of.have_same_law(family)
            is_iid = is_iid and of.are_independent(others, entries=family)
            placed = a.poly != first and is_in_range(of.ctx, a.arguments[1], k)
            if (
                is_iid
                and placed
                and has_whole_ends(of.ctx, k)
                and (self._is_finite(f) or self._is_finite(g))
            ):
                return self._mean(g)
        return None

    def _namesakes(self, a: Atom, beside: list[Atom]) -> list[Atom]:
        """The variable itself, and others that have its law."""
        stated = (as_atom(self.of.ctx.normal(f)) for f in self.of.alike(a))
        found = [a, *(b for b in stated if b and b.kind == a.kind)]
        return list(dict.fromkeys([*found, *(b for b in beside if self.of.have_one_law(a, b))]))


def without(f: Poly, variables: list[Atom]) -> Poly:
    """f with a constant for each of these variables, to show what else it depends on."""
    kinds = ("vector" if SPACE in a.free else "scalar" for a in variables)
    holes = {variables[n]: Atom.of(kind, f"?{n}").poly for n, kind in enumerate(kinds)}
    return replace(f, holes, at_point=True)


def _order(f: Poly) -> tuple[int, str]:
    text = repr(next(iter(f.terms)))
    return len(text), text
