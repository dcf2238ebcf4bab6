"""Which law of probability changes a mean, and into what.

The kernel's normal form applies these laws with no step. Here they are asked one at a time, so each
equation that is found is the kernel's own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    NOTHING,
    ONE,
    POINT,
    Atom,
    Monomial,
    Poly,
    apply,
    expectation,
    listing,
    separate,
    term,
    total,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL
from sipspaces.kernel.measures import Facts
from sipspaces.kernel.probability.expectations import Mean, normal_list
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.joint_law import JointLaw, dependence
from sipspaces.kernel.probability.named_laws import gaussian_mean
from sipspaces.kernel.probability.regression import regression
from sipspaces.kernel.probability.variables import is_single, items, parts, sources
from sipspaces.kernel.sums.laws import linearly

Words = tuple[str | Poly, ...]


@dataclass(frozen=True, kw_only=True)
class Lawless(JointLaw):
    """The same measure, whose means are multiplied out by linearity and otherwise left alone."""

    def integral(self, ctx: Facts, m: Monomial) -> Poly:
        """E(sip(y, X)) is sip(y, E(X))."""
        finite = Integrability(dependence(ctx))
        split = finite.pulled(m, NOTHING) if m else None
        if split and split.block != term(m) and finite.is_finite(split.block):
            return split.put(expectation(split.block, NOTHING))
        return apply("integral", term(m)) if m else ONE

    def value(self, ctx: Facts, atom: Atom) -> Poly:
        if atom.kind != "mean":
            return super().value(ctx, atom)
        f, given = ctx.normal(atom.arguments[0]), normal_list(ctx, atom.arguments[1])
        if not Integrability(of := dependence(ctx)).is_termwise_finite(f, given):
            return apply("mean", f, given)
        given = listing(*(u.poly for u in items(given) if POINT in u.poly.free))

        def mean(g: Poly) -> Poly:
            """That a known term is its own mean goes without saying, if there are other terms."""
            is_known = of.is_function_of(g, given if len(f.terms) > 1 else NOTHING)
            return g if is_known else expectation(g, given)

        terms = ((*separate(m), c) for m, c in f.terms.items())
        return total(term(a, c) * (linearly(mean, m, given) or mean(term(m))) for a, m, c in terms)


@lru_cache(maxsize=16)
def lawless(ctx: Context) -> Context:
    """The context without the laws of its joint law, if it has one."""
    if not isinstance(ctx.measure, JointLaw):
        return ctx
    return ctx.under(Lawless(**{f.name: getattr(ctx.measure, f.name) for f in fields(JointLaw)}))


@dataclass(frozen=True)
class Change:
    """`old` = `new` by the law of this `name`, where each pair of indices in `apart` differs.

    `reason` opens the sentence that says so.
    """

    old: Poly
    new: Poly
    name: Words
    reason: Words
    apart: tuple[tuple[Poly, Poly], ...] = ()


@dataclass(frozen=True)
class Laws:
    """`linear` knows what `ctx` does, but applies no law."""

    ctx: Context
    linear: Context

    def changes(self, f: Poly, seen: set[Atom]) -> Iterator[Change]:
        """What takes the means of f to their normal forms, inner means first."""
        means = (a for a in parts(self.linear.normal(f)) if a.kind in ("integral", "mean"))
        for atom in sorted(means, key=lambda a: (len(a.key), a.key)):
            if atom not in seen:
                seen.add(atom)
                yield from self._of_mean(atom, seen)

    def _of_mean(self, atom: Atom, seen: set[Atom]) -> Iterator[Change]:
        f, given = (*atom.arguments, NOTHING)[:2]
        simpler = expectation(self.ctx.normal(f), normal_list(self.ctx, given))
        if simpler != atom.poly:
            yield from self.changes(simpler, seen)
        elif len(f.terms) == 1 and self._is_changed(atom):
            yield from self._by_cases(
                Mean(dependence(self.ctx), next(iter(f.terms)), given), (), seen
            )

    def _is_changed(self, atom: Atom) -> bool:
        """Whether a law applies, so that the kernel has checked what is exact and finite."""
        if atom.kind == "mean":
            return self.ctx.measure.value(self.ctx, atom) != atom.poly
        return self.ctx.measure.integral(self.ctx, *atom.arguments[0].terms) != atom.poly

    def _by_cases(
        self, mean: Mean, apart: tuple[tuple[Poly, Poly], ...], seen: set[Atom]
    ) -> Iterator[Change]:
        """A law may need indices to differ. The mean at equal indices then follows."""
        options = list(_laws(mean))
        vanishing = (c for c in options if not self.linear.normal(c.new).terms)
        if change := next(vanishing, options[0] if options else None):
            yield replace(change, apart=apart)
            yield from self.changes(change.new, seen)
            return
        for a, b in mean.unsettled():
            pairs = zip(a.arguments[1:], b.arguments[1:], strict=True)
            i, j = next((i, j) for i, j in pairs if mean.of.signs(i - j) != NULL)
            case = replace(mean, of=mean.of.supposing(i - j))
            if case.by_independence():
                yield from self._by_cases(case, (*apart, (i, j)), seen)
                merged = binding.replace(term(mean.m), {a: b.poly})
                yield from self.changes(expectation(merged, mean.given), seen)
                return


def _laws(mean: Mean) -> Iterator[Change]:
    """The laws that apply to a mean, in the kernel's order."""
    of, given, f = mean.of, mean.given, term(mean.m)
    old = expectation(f, given)
    split = Integrability(of).pulled(mean.m, given) if given != NOTHING else None

    def by(name: str, new: Poly, *reason: str | Poly) -> Change:
        return Change(old, new, (name,), reason or (f"by {name}, ",))

    if given != NOTHING and of.is_function_of(f, given):
        yield by("taking out what is known", f, "as all of it is known, ")
    elif split and split.block != f:
        new = split.put(expectation(split.block, given))
        yield by("taking out what is known", new, "taking out what is known, ")
    if given == NOTHING and (new_form := gaussian_mean(of, mean.m)):
        yield by("the Gaussian moment formulas", new_form)
    if found := mean.with_fewer_given():
        yield by("independence", found, "dropping what is independent of the rest, ")
    if found := mean.tower():
        yield by("the tower property", found)
    if found := mean.factored():
        gone, kept = _lost(f, found), _read(found)
        named = _are_few(gone) and _are_few(kept) and given == NOTHING
        verb = " is independent of " if len(gone) == 1 else " are independent of "
        reason = (*_listed(gone), verb, *_listed(kept), ", so ") if named else ()
        is_alone = len(sources(f)) == 1 and is_single(sources(f)[0]) and given == NOTHING
        yield by("linearity", found) if is_alone else by("independence", found, *reason)
    if found := mean.averaged():
        gone = [a for a in _lost(f, found) if of.law(a) and is_single(a)]
        alone = (a for a in gone if of.are_distinct([a], (b for b in gone if b is not a)))
        a = next(alone, gone[0]) if gone else sources(f)[0]
        how = "by the law of " if len(sources(f)) == 1 else "averaging over "
        family = Atom.of(a.kind, a.arguments[0]).poly
        yield Change(old, found, ("the law of ", family), (how, a.poly, ", "))
    if found := mean.of_extreme():
        yield by("the density of the extreme of independent variables", found)
    if found := mean.at_point_mass():
        yield by("the law of a count", found)
    if found := regression(of, mean.m, [u.poly for u in items(given)]):
        yield by("Gaussian regression", found)
    if found := mean.of_product():
        yield by("independence", found, "as the factors are independent, ")
    if not mean.by_independence() and (found := mean.renamed()):
        gone, come = _lost(f, found), [a for a in _read(found) if a not in sources(f)]
        if len(gone) == len(come) == 1:
            same: Words = (gone[0].poly, " has the law of ", come[0].poly, ", so ")
        else:
            same = ("exchanging independent variables of one law, ",)
        yield by("the equality of laws", found, *same)


def _read(mean: Poly) -> Sequence[Atom]:
    """The variables that the integrand of a mean reads at the outcome."""
    return [a for m in mean.terms for x in m for a in sources(x[0].arguments[0])]


def _lost(f: Poly, mean: Poly) -> list[Atom]:
    return [a for a in sources(f) if a not in _read(mean)]


def _are_few(variables: Sequence[Atom]) -> bool:
    return 0 < len(variables) <= 2 and all(map(is_single, variables))


def _listed(variables: Sequence[Atom]) -> Words:
    return tuple(word for a in variables for word in (" and ", a.poly))[1:]
