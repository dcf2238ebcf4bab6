"""Instances of a lemma that is named without values for some or all of its variables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, permutations, product

from sipspaces.kernel.algebra import ABSTRACT, Atom, Poly, Rejected, content, lift, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import FALSE, TRUE, Formula
from sipspaces.kernel.normal_form import is_number
from sipspaces.kernel.translate import Meaning
from sipspaces.prove.facts.normed import dependencies, vectors
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import factors, monic, relations
from sipspaces.syntax.domains import REALS

MAX_TRIED = 600
MAX_KEPT = 12


@remembered
def guessed(goal: Goal) -> list[Step]:
    """For each lemma that the claim cites, the instances most nearly about the goal's terms."""
    return [
        source
        for name, fixed in goal.search.cited
        for source in _best(goal, islice(_instances(goal, name, fixed), MAX_TRIED))
    ]


def own_exponent(goal: Goal, lemma: Meaning) -> dict[str, Poly]:
    """For a lemma about lp(p), the value that p has here."""
    p = goal.ctx.p
    usable = p is not None and p != ABSTRACT.poly
    return {
        key: p for key, atom in lemma.variables.items() if p and usable and atom.poly == lemma.p
    }


def vector_pairs(goal: Goal) -> list[tuple[Poly, Poly]]:
    """The claim's vectors, and x, y where x, y and x + y or x - y stand under norms."""
    found = []
    for sides in (sides for p in vectors(goal) for sides in dependencies(goal, p)):
        for x, y in permutations(sides, 2):
            found += [(monic(x), y * (side / x.lead)) for side in (1, -1)]
    for x, y in list(found):  # Two vectors are the sum and the difference of two others.
        found += [(monic(x + y), (x - y) * (1 / (x + y).lead))] if (x + y).terms else []
    own = [atom.poly for atom in goal.search.variables.values() if atom.free]
    found += [(x, y * side) for x, y in permutations(own[:4], 2) for side in (1, -1)]
    return sorted(dict.fromkeys(found), key=lambda pair: sum(len(repr(v)) for v in pair))


def _best(goal: Goal, sources: Iterable[Step]) -> list[Step]:
    ctx, powers = goal.ctx, set(goal.factors)
    present = {x[0] for x in powers} | ctx.equals.keys()
    scored: dict[Formula, tuple[int, int, Step]] = {}
    for source in sources:
        try:
            premise, conclusion = goal.search.draft.implication(ctx, source)
            polys = (ctx.normal(r.poly) for r in relations(conclusion))
            parts = {x for f in polys for x in factors(f) if not is_number(term((x,)))}
            hard = [
                x
                for x in parts
                if x[0].kind not in ("scalar", "element") or not isinstance(x[2], int)
            ]
            new = sum(
                x[0] not in present or (x not in powers and isinstance(x[2], Poly)) for x in hard
            )
            if (not hard or 2 * new < len(hard)) and ctx.simplify(premise) != FALSE:
                scored.setdefault(ctx.simplify(conclusion), (new, -len(parts & powers), source))
        except Rejected:
            continue
    scored.pop(TRUE, None)
    return [source for _, _, source in sorted(scored.values(), key=lambda x: x[:2])][:MAX_KEPT]


def _instances(goal: Goal, name: str, fixed: Mapping[str, Poly]) -> Iterator[Step]:
    lemma = goal.search.draft.lemmas[name]
    values = own_exponent(goal, lemma) | dict(fixed)
    free = [key for key in lemma.variables if key not in values]
    elements = [key for key in free if lemma.variables[key].free]
    scalars = [key for key in free if key not in elements]
    tuples: Iterable[tuple[Poly, ...]] = _tuples(_elements(goal), len(elements))
    if len(elements) == 2:
        tuples = dict.fromkeys(chain(vector_pairs(goal), tuples))
    choices = (list(tuples), _tuples(_scalars(goal, lemma.domain == REALS), len(scalars)))
    for i, j in sorted(islice(product(*(range(len(c)) for c in choices)), 40 * MAX_TRIED), key=max):
        chosen = zip([*elements, *scalars], [*choices[0][i], *choices[1][j]], strict=True)
        yield {"lemma": name, "values": values | dict(chosen)}


def _tuples(options: list[Poly], length: int) -> list[tuple[Poly, ...]]:
    """Choices from the front of the list, and without repeats, come first."""
    picks = islice(product(range(len(options)), repeat=length), 40 * MAX_TRIED)
    ordered = sorted(picks, key=lambda pick: (max(pick, default=0), len(pick) - len(set(pick))))
    return [tuple(options[i] for i in pick) for pick in ordered[:MAX_TRIED]]


def _elements(goal: Goal) -> list[Poly]:
    """The claim's own vectors or functions, then those under its norms and integrals."""
    found = [f for f in goal.ctx.scope.values() if f.free]
    found += [atom.arguments[0] for atom in [*goal.atoms("norm"), *goal.atoms("support")]]
    inside = [atom.arguments[0] for atom in goal.atoms("integral")]
    found += [content(x[0]) for f in inside for x in factors(f) if x[0].free]
    found += inside if goal.ctx.p is None else []
    return list(dict.fromkeys([*found, *(-f for f in found)]))[:10]


def _scalars(goal: Goal, pointwise: bool) -> list[Poly]:
    """The variables, the other atoms and bases, and the exponents."""

    def usable(atom: Atom) -> bool:
        varies = atom.free and not (pointwise and goal.local)
        return atom is not ABSTRACT and not is_number(atom.poly) and not varies

    atoms = [x[0] for x in goal.factors if usable(x[0])]
    atoms.sort(key=lambda atom: (atom.kind == "base", len(atom.below)))
    found = [content(a) for a in atoms if len(content(a).terms) <= 3]
    found += [lift(e) for _, _, e in goal.factors if e != 1]
    return list(dict.fromkeys([*found, lift(1)]))[:12]
