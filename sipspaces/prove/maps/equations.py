"""The equations between operators or vectors at a goal, and their multiples that meet a word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sipspaces.kernel.algebra import MAP, SPACE, Atom, Monomial, Poly, Rejected, apply
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NULL, TRUE, Relation
from sipspaces.kernel.opaque.operators import reversed_word
from sipspaces.kernel.opaque.words import (
    IDENTITY,
    applied,
    derived,
    letter_atom,
    map_of,
    spelled,
    word,
)
from sipspaces.prove.fact import Fact, fact
from sipspaces.prove.facts.instances import lemma, rule
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.maps.vocabulary import atoms_of, is_hilbert, letters_of, split
from sipspaces.prove.terms import monic
from sipspaces.prove.work import Price


@dataclass(frozen=True, eq=False)
class Equation:
    """An operator or a vector whose norm is known to be 0 after the steps."""

    zero: Poly
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Multiple:
    """left(equation(right)). One of its terms is `coefficient` times the wanted word."""

    left: Poly
    equation: Equation
    right: Poly
    coefficient: Monomial

    @property
    def value(self) -> Poly:
        return applied(
            self.left,
            applied(self.equation.zero, self.right) if self.is_map else self.equation.zero,
        )

    @property
    def is_map(self) -> bool:
        return MAP in self.equation.zero.free


@remembered
def equations(goal: Goal) -> list[Equation]:
    """The stated ones, those that define inverses and powers, and the adjoints of them all."""
    ctx, sources = goal.ctx, list[Step]()
    nothing = (a for a in atoms_of(goal) if a.kind == "length" and ctx.atom_signs(a) == NULL)
    found = [Equation(a.arguments[0]) for a in nothing if SPACE in a.arguments[0].free]
    for atom in map(letter_atom, letters_of(goal)):
        if atom.kind == "inverse":
            sources += (
                rule(f"{side}_inverse", map_of(atom.arguments[0])) for side in ("left", "right")
            )
        elif atom.kind == "iterate":
            sources.append(rule("power_commutes", map_of(atom.arguments[0]), atom.arguments[1]))
    for source in sources:
        premise, said = goal.search.draft.implication(ctx, source)
        if ctx.simplify(premise) == TRUE and isinstance(said, Relation):
            (((size, _, _),),) = said.poly.terms or [((Atom.of("length", said.poly), 1, 1),)]
            found.append(Equation(size.arguments[0], ({"use": source},)))
    if is_hilbert(goal) and "adjoint_norm" in goal.search.draft.lemmas:
        found += [
            Equation(
                derived("adjoint", e.zero), (*e.steps, {"use": lemma("adjoint_norm", A=e.zero)})
            )
            for e in found
            if MAP in e.zero.free
        ]
    distinct: dict[Poly, Equation] = {}
    for e in found:
        distinct.setdefault(monic(zero := ctx.normal(e.zero)), Equation(zero, e.steps))
    return [e for e in distinct.values() if e.zero.terms]


def multiples(goal: Goal, letters: list[Poly], end: Poly, *, bare: bool) -> Iterator[Multiple]:
    """Those with a term that is this word. If `bare`, a term Id of an equation counts too."""
    for equation in equations(goal):
        for m in equation.zero.terms:
            coefficient, own = split(m)
            part, last = spelled(own)
            for k in range(len(letters) - len(part) + 1):
                rest = letters[k + len(part) :]
                if letters[k : k + len(part)] != part:
                    continue
                if last == IDENTITY and (part or bare):
                    yield Multiple(word(letters[:k]), equation, word(rest, end), coefficient)
                elif last == end != IDENTITY and not rest:
                    yield Multiple(word(letters[:k]), equation, IDENTITY, coefficient)


def vanishing(goal: Goal, atoms: Iterable[Atom], *, bare: bool, most: int) -> list[Fact]:
    """The facts f(L E R) = 0 that hold one of the atoms, each of which is linear in a word."""
    found: dict[Poly, Fact] = {}
    for functional, letters, end in (site for a in atoms for site in _sites(goal, a)):
        for x in multiples(goal, letters, end, bare=bare):
            if len(found) >= most:
                return list(found.values())
            goal.search.meter.spend(Price.CONTEXT_TERM, len(x.equation.zero.terms))
            if (new := _vanishing(goal, functional, x)) and new.poly.terms:
                found.setdefault(monic(new.poly), new)
    return list(found.values())


def _vanishing(goal: Goal, functional: Poly | None, x: Multiple) -> Fact | None:
    """With no functional, it is the trace that is 0."""
    e = x.equation
    if functional:
        source = rule("zero", applied(functional, x.left), e.zero, x.right)
    else:
        source = lemma("trace_of_zero", A=e.zero, B=applied(x.right, x.left))
    try:
        said = goal.search.draft.implication(goal.ctx, source)[1]
    except Rejected:
        return None
    return fact(goal.ctx, said, source, e.steps) if isinstance(said, Relation) else None


def _sites(goal: Goal, atom: Atom) -> Iterator[tuple[Poly | None, list[Poly], Poly]]:
    """Each way to see the atom as a functional at a word."""
    if atom.kind == "inner" or (atom.kind == "length" and is_hilbert(goal)):
        sides = atom.arguments[0], atom.arguments[-1]
        if all(len(v.terms) == 1 and MAP not in v.free for v in sides):
            for (left, x), (right, y) in (map(spelled, pair) for pair in (sides, sides[::-1])):
                yield apply("inner", x, IDENTITY), [*reversed_word(goal.ctx, left), *right], y
    elif atom.kind in ("functional", "pairing"):
        yield apply(atom.kind, *atom.arguments[:-1], IDENTITY), *spelled(atom.arguments[-1])
    elif atom.kind == "trace":
        letters = spelled(map_of(atom.arguments[0]))[0]
        for k in range(len(letters)):
            yield None, letters[k:] + letters[:k], IDENTITY
