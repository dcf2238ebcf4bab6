"""The functionals on L^p are an L^q, so a fact about their norms is a claim about that space."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import ABSTRACT, MAP, Atom, Poly, apply, inverse, total
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, POSITIVE, negate, within
from sipspaces.language import to_text
from sipspaces.prove.abstraction import Abstraction, as_claim
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.maps.vocabulary import VALUES, atoms_of, coordinates, has_maps, is_hilbert
from sipspaces.prove.notation import Notation
from sipspaces.prove.summands import is_first_try
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.generalising import as_lemma
from sipspaces.syntax.domains import LP


class _Dual(Abstraction):
    """Each functional of which the others are combinations becomes a vector."""

    def __init__(self, goal: Goal, p: Poly) -> None:
        super().__init__(goal)
        self.q = self(p * inverse(p - 1))

    def atom(self, atom: Atom) -> Poly:
        if atom.kind != "length":
            return super().atom(atom)
        words = coordinates(atom.arguments[0]).items()
        return apply(
            "norm", total(self(c) * self.variable(u, "xyz", "element") for u, c in words), self.q
        )


@tactic(39.6, atoms=["length"], when=has_maps)
def in_the_dual_space(goal: Goal) -> Iterator[Attempt]:
    p, values = goal.ctx.measure.exponent, [a for a in atoms_of(goal) if a.kind in VALUES]
    if p and p != ABSTRACT.poly and not is_hilbert(goal) and goal.ctx.signs(p - 1) == POSITIVE:
        are_norms = all(a.kind == "length" and a.arguments[0].free == {MAP} for a in values)
        if are_norms and is_first_try(goal, in_the_dual_space, frozenset(values)):
            yield Attempt(_argument(goal, p))


def _argument(goal: Goal, p: Poly) -> Argument:
    space, ctx = _Dual(goal, p), goal.ctx
    own = [
        r for r in goal.relations if not within(ctx.termwise(r.poly), r.signs) or r.signs == NULL
    ]
    if not own:
        return None
    *facts, last = map(space.relation, sorted(own, key=lambda r: (r.signs != NULL, len(repr(r)))))
    plain = Context(LP, space.q, space.scope)
    signs = [r for r in space.signs(ctx) if not r.poly.free]
    written = f"lp({to_text(Notation(plain).term(space.q))})"
    if not (claim := as_claim("in the dual space", plain, written, [*signs, *facts], negate(last))):
        return None
    name = yield from as_lemma(goal, claim)
    steps: Proof = [{"use": {"lemma": name, "values": space.values, "at_outcome": True}}]
    return [*steps, *(yield goal.then(steps, opaque=True))]
