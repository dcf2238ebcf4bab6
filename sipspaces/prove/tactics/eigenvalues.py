"""Write traces and determinants in a basis of eigenvectors, which leaves a claim about sums."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import DIMENSION, ONE, OVER_INDICES, Atom, Poly, index_of
from sipspaces.kernel.binding import bind, replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    ANY,
    NONNEGATIVE,
    NULL,
    TRUE,
    Formula,
    Relation,
    both,
    negate,
)
from sipspaces.kernel.opaque.operators import is_symmetric
from sipspaces.kernel.opaque.words import IDENTITY, about, letter, map_of, spelled, word
from sipspaces.kernel.translate import over_ranges
from sipspaces.language import parse_statement, to_text
from sipspaces.prove.abstraction import Abstraction
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.instantiation import at_each
from sipspaces.prove.maps.forms import vector_forms
from sipspaces.prove.maps.vocabulary import atoms_in, atoms_of, has_maps, letters_in
from sipspaces.prove.notation import Notation
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.summands import Naming, outermost
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.generalising import as_lemma
from sipspaces.prove.terms import is_counting, monic
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.tree import Claim

PLACE = Atom.of("index", "$0", ONE, DIMENSION.poly)
GLANCE = 60  # units of work for one fact about an eigenvector


@tactic(47.5, atoms=["trace", "det"])
def in_an_eigenbasis(goal: Goal) -> Iterator[Attempt]:
    """A determinant has no other method, so only for traces do squares come first."""
    if not has_maps(goal) or goal.has_had(in_an_eigenbasis):
        return
    atoms = [atom for atom in atoms_of(goal) if atom.kind in ("trace", "det")]
    letters = letters_in(map_of(atom.arguments[0]) for atom in atoms)
    bases = [map_of(name) for name in letters if is_symmetric(name)] or [IDENTITY]
    for n, basis in enumerate(bases[:3]):
        delay = n / 2 + (not goal.atoms("det")) / 2
        yield Attempt(_argument(goal, atoms, basis), delay=delay)


def _argument(goal: Goal, atoms: list[Atom], basis: Poly) -> Argument:
    goal.search.tried["a basis of eigenvectors"] = None
    steps, values = Proof(), dict[Atom, Poly]()
    for atom in atoms:
        operator = map_of(atom.arguments[0])
        source = rule("determinant", operator, basis)
        if atom.kind == "trace":
            source = rule("trace", _turned(operator, basis), basis)
        premise, said = goal.search.draft.implication(goal.ctx, source)
        if goal.ctx.simplify(premise) == TRUE and isinstance(said, Relation):
            values[atom] = goal.ctx.normal(atom.poly - said.poly)
            steps += [{"use": source}, {"replace": atom.poly, "by": values[atom]}]
    if not values:
        return None
    facts = [r for r in goal.relations if not values.keys().isdisjoint(atoms_in([r.poly]))]
    facts.sort(key=lambda r: (r.signs != NULL, len(repr(r))))
    near = set(atoms_in(r.poly for r in facts))
    numbers = (r for r in goal.relations if r not in facts and not is_counting(r.poly))
    facts[:0] = (
        r for r in numbers if all(a in near or a.kind == "scalar" for a in atoms_in([r.poly]))
    )
    families = _Families(goal)
    plain = [families.relation(Relation(replace(r.poly, values), r.signs)) for r in facts]
    shown, each = Proof(), list[Relation]()
    for relation, found in _at_an_eigenvector(goal, basis, list(families.members)):
        shown += found
        each.append(families.relation(relation))
    name = yield from as_lemma(goal, families.claim(each, plain[:-1], negate(plain[-1])))
    steps = [*shown, *steps, {"use": {"lemma": name, "values": families.cited()}}]
    rest = goal.then(steps, opaque=True, one_term=True)
    if not rest.ctx.absurd and any(outermost(both(*rest.ctx.clauses))):  # The premise is left.
        i = next(goal.fresh_names("ijkl"))
        last: Proof = [{"witness": i}, {"instance": [Atom.of("whole", i).poly]}]
        steps, rest = [*steps, *last], rest.then(last)
    return [*steps, *(yield rest.marked(in_an_eigenbasis))]


def _turned(operator: Poly, basis: Poly) -> Poly:
    """A word with the same trace, in which as many letters as can be act on the eigenvector."""
    letters, own = spelled(operator)[0], letter(basis)
    turns = (letters[k:] + letters[:k] for k in range(len(letters)))
    return word(max(turns, key=lambda turn: [name == own for name in reversed(turn)]))


def _at_an_eigenvector(
    goal: Goal, basis: Poly, members: list[Atom]
) -> Iterator[tuple[Relation, Proof]]:
    """What each form says of the members, and their signs, with the steps that show it."""
    e, named, seen = about("eigenvector", basis, PLACE.poly), Naming(goal, (PLACE,)), set()
    for form in vector_forms(goal, False):
        said = Relation(f := goal.ctx.normal(form.between(e, e)), NONNEGATIVE)
        if (own := {a for a in atoms_in([f]) if a.free}) and own <= set(members):
            seen.add(monic(f))
            yield said, [named.each(said, [{"sum": [[-named(f)], form.cite(named(e))]}])]
    for atom in (a for a in members if a.kind == "inner" and a.poly not in seen):
        said = Relation(atom.poly, NONNEGATIVE)
        if found := at_once(at_each(goal.marked(in_an_eigenbasis), (PLACE,), said), GLANCE):
            yield said, found


class _Families(Abstraction):
    """Whatever depends on the eigenvector becomes a member of a family."""

    def __init__(self, goal: Goal) -> None:
        super().__init__(goal)
        self.members: dict[Atom, str] = {}
        self._names = goal.fresh_names("abdfgh")
        self.place = Atom.of("index", "$0", ONE, self.variable(DIMENSION.poly, "n", "whole"))

    def atom(self, atom: Atom) -> Poly:
        if (
            atom.kind in OVER_INDICES
            and not atom.free
            and index_of(atom).arguments[1:] == PLACE.arguments[1:]
        ):
            body = self.goal.ctx.normal(replace(atom.arguments[1], {index_of(atom): PLACE.poly}))
            return bind(atom.kind, self.place, self(body))
        return super().atom(atom)

    def opaque(self, atom: Atom) -> Poly:
        if not atom.free:
            return self.variables[atom.poly].poly if atom is DIMENSION else super().opaque(atom)
        name = self.members.setdefault(atom, next(self._names) if atom not in self.members else "")
        return Atom.of("scalar", name, self.place.poly).poly

    def claim(self, each: list[Relation], facts: list[Relation], conclusion: Formula) -> Claim:
        """`each` is what holds at every index."""
        n, *scalars = self.scope
        scope = self.scope | {name: Atom.of("scalar", name).poly for name in self.members.values()}
        signs = [r for r in self.signs(self.goal.ctx) if not is_counting(r.poly)]
        plain = Context(REALS, None, scope).assume(Relation(self.scope[n] - 1, NONNEGATIVE))
        names = [*scalars, *(f"{name}[1..{n}]" for name in self.members.values())]
        own = (Relation(self(a.poly), self.goal.ctx.atom_signs(a)) for a in self.members)
        members = over_ranges(True, [self.place], both(*(r for r in own if r.signs != ANY), *each))
        said = both(*signs, members, *facts)
        given = f"{to_text(Notation(plain).formula(said))} => " if said != TRUE else ""
        shown = to_text(Notation(plain.assume(both(*signs, members))).formula(conclusion))
        text = f"forall {n} in 1..inf; {', '.join(names)} in R: {given}{shown}"
        return Claim("for eigenvalues", parse_statement(text), text)

    def cited(self) -> dict[str, object]:
        named = Naming(self.goal, (PLACE,))
        families = {name: [*named.names, named(atom.poly)] for atom, name in self.members.items()}
        return {**self.values, **families}
