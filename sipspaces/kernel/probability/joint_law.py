"""The measure of a claim with a joint law, through which the normal form reaches these laws."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sipspaces.kernel.algebra import (
    OF_MAPS,
    ONE,
    OVER_SPACE,
    POINT,
    SPACE,
    VARIABLES,
    ZERO,
    Atom,
    Factor,
    Monomial,
    Poly,
    Rejected,
    apply,
    inside,
)
from sipspaces.kernel.logic import (
    ANY,
    NONNEGATIVE,
    NONZERO,
    Formula,
    Signs,
    is_one_signed,
    terms_in,
)
from sipspaces.kernel.measures import Facts, Measure
from sipspaces.kernel.opaque.space import OpaqueSpace
from sipspaces.kernel.probability.dependence import Dependence
from sipspaces.kernel.probability.expectations import Mean, conditional, normal_list
from sipspaces.kernel.probability.hypotheses import INTEGRABLE, Hypotheses, Pattern
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.named_laws import CENTRED
from sipspaces.kernel.probability.regression import are_uncorrelated
from sipspaces.kernel.probability.variables import items
from sipspaces.kernel.statements import Meaning


@dataclass(frozen=True, kw_only=True)
class JointLaw(OpaqueSpace):
    """A measure on finitely many points that has the real means of the exact, integrable terms."""

    said: Hypotheses

    @classmethod
    def of(cls, claim: Meaning) -> JointLaw:
        said = Hypotheses.of(claim)
        centred = {
            name + CENTRED: replace(law, parameters=(ZERO, law.parameters[1]))
            for name, law in said.laws.items()
            if law.row.is_gaussian
        }
        said = replace(said, laws=said.laws | centred)
        return cls(
            is_probability=True,
            is_joint_law=True,
            exponent=claim.exponent,
            is_finite_dimensional=claim.statement.is_finite_dimensional,
            said=said,
        )

    def is_exact(self, ctx: Facts, f: Poly) -> bool:
        return Integrability(dependence(ctx)).is_exact(f)

    def granting(self, ctx: Facts, instance: Formula, *indices: Atom) -> Measure:
        """A mean under a named law may diverge, and the instance is then skipped."""
        means = [a for a in inside(*terms_in(instance)) if a.kind in ("integral", "mean", "sup")]
        named = self.said.laws.keys() | self.said.gaussians
        for atom in (atom for atom in means if not self.is_exact(ctx, atom.poly)):
            variables = {a.arguments[0] for a in inside(atom.poly) if a.kind in VARIABLES}
            if not variables.isdisjoint(named):
                raise Rejected("a mean in an instance of a hypothesis may diverge")
        free = {POINT, SPACE}.union(*(k.free for k in indices))
        own = sorted((a for a in means if a.kind != "sup" and a.free <= free), key=repr)
        sizes = (*self.said.sizes, *((Pattern(a.arguments[0], indices), INTEGRABLE) for a in own))
        return replace(self, said=replace(self.said, sizes=sizes))

    def integral(self, ctx: Facts, m: Monomial) -> Poly:
        return Mean(dependence(ctx), m).value() if m else ONE

    def value(self, ctx: Facts, atom: Atom) -> Poly:
        if atom.kind in (*OVER_SPACE, *OF_MAPS):
            return super().value(ctx, atom)
        if atom.kind == "mean":
            return conditional(dependence(ctx), atom)
        if atom.kind in ("list", "each"):
            return normal_list(ctx, atom.poly)
        variables, of = normal_list(ctx, atom.arguments[0]), dependence(ctx)
        entries = items(variables)
        if atom.kind == "independent":
            forms = [u.poly for u in entries]
            holds = of.are_independent(entries=entries) or are_uncorrelated(of, forms)
        else:
            holds = of.have_same_law(entries)
        return (
            ONE if holds and Integrability(of).is_exact(variables) else apply(atom.kind, variables)
        )

    def factor(self, ctx: Facts, factor: Factor) -> Poly | None:
        """A power of a variable that is 0 or 1 is that variable, and a sign has the square 1."""
        atom, odd, e = factor
        if (odd, e) != (1, 1) and (values := self._values(atom)) in ({"0", "1"}, {"-1", "1"}):
            return atom.poly if odd or "0" in values else ONE
        return super().factor(ctx, factor)

    def signs(self, ctx: Facts, atom: Atom) -> Signs:
        if SPACE in atom.free or atom.kind in (*OVER_SPACE, *OF_MAPS):
            return super().signs(ctx, atom)
        if atom.kind == "mean":
            signs = ctx.enter(self).termwise(atom.arguments[0])
            usable = is_one_signed(signs) and Integrability(dependence(ctx)).is_exact(atom.poly)
            return signs if usable else ANY
        if atom.kind in ("independent", "same_law"):
            return NONNEGATIVE
        return NONZERO if self._values(atom) == {"-1", "1"} else ANY

    def _values(self, atom: Atom) -> set[str]:
        law = self.said.laws.get(atom.arguments[0]) if atom.kind == "element" else None
        return {value for value, _ in law.row.masses} if law else set()


def dependence(ctx: Facts) -> Dependence:
    """What is known of the joint law, which no supposition about one outcome may affect."""
    if not isinstance(ctx.measure, JointLaw):
        raise Rejected("this claim says nothing of a joint law")
    return Dependence(ctx.enter(ctx.measure), ctx.measure.said)
