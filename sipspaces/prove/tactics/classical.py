"""Apply one of the library's classical inequalities, where its terms are those of the claim.

Each instance leaves a problem about numbers. Samples show which instances are strong enough, so
that only those are followed up.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, permutations

from sipspaces.kernel.algebra import (
    ABSTRACT,
    ONE,
    Atom,
    Factor,
    Poly,
    Rejected,
    is_linear,
    lift,
    replace,
    separate,
    term,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NULL, TRUE, Formula, Relation, both, mapped
from sipspaces.kernel.normal_form import is_number
from sipspaces.kernel.translate import Meaning
from sipspaces.prove.facts.cited import own_exponent, vector_pairs
from sipspaces.prove.facts.normed import functionals, triangles, vectors
from sipspaces.prove.goal import Goal, Move, View, remembered
from sipspaces.prove.integrands import integrands, is_quadratic
from sipspaces.prove.samples import Samples, samples
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.terms import factors, monic, relations
from sipspaces.syntax.domains import HILBERT, RANDOM

MAX_FOLLOWED = 3


@tactic(30, atoms=["norm", "support", "integral"])
def classical_inequalities(goal: Goal) -> Iterator[Attempt]:
    if goal.view is View.UNDECIDED and not goal.local:
        yield from (Attempt.by(move, share=1) for move in _applications(goal))


def _applications(goal: Goal) -> list[Move]:
    """One or two instances that samples do not show to be too weak, the closest first."""
    if not (found := _instances(goal)):
        return []
    goal.search.tried["classical inequalities"] = None
    facts = [Relation(f.poly, f.signs) for f in triangles(goal)]
    bounds = [Relation(f.poly, f.signs) for f in functionals(goal) if goal.atoms("support")]
    # The bounds on functionals may leave a region too thin to hit, and their equations then do.
    for more in dict.fromkeys([tuple(bounds), tuple(r for r in bounds if r.signs == NULL)]):
        drawn = Samples(goal, [*goal.relations, *goal.ctx.clauses, *facts, *more], count=10_000)
        if drawn.feasible.any():
            break
    drawn.crowd()
    allowed = {said: drawn.feasible & drawn.allows(said) for said in found}
    enough: list[tuple[Formula, ...]] = [(said,) for said in found if not allowed[said].any()]
    enough = enough or [
        (a, b) for a, b in combinations(found, 2) if not (allowed[a] & allowed[b]).any()
    ]
    enough += [(said,) for said in found if _is_equation(said)]
    own = set(goal.factors)
    enough.sort(key=lambda chosen: _novelty(both(*chosen), own))
    moves = []
    for chosen in enough[:MAX_FOLLOWED]:
        steps: list[Step] = [{"use": found[said]} for said in chosen]
        moves.append((steps, goal.then(steps, view=View.PLAIN)))
    settled = [move for move in moves if move[1].ctx.absurd]
    return settled or (moves if drawn.feasible.any() or goal.ctx.equals else [])


def _novelty(said: Formula, own: set[Factor]) -> int:
    """How much a formula brings in: each new factor, and above all each new sum under a power."""
    new = {x for r in relations(said) for x in factors(r.poly)} - own
    return sum(1 + 4 * (atom.kind == "base" and not is_number(atom.poly)) for atom, _, _ in new)


def _instances(goal: Goal) -> dict[Formula, Step]:
    """The instances that bring in no new vector, by what they say."""
    ctx, found = goal.ctx, dict[Formula, Step]()
    for name in goal.search.library.offered:
        lemma = goal.search.draft.lemmas[name]
        for values in _values(goal, lemma):
            source = {"lemma": name, "values": values}
            try:
                premise, conclusion = goal.search.draft.implication(ctx, source)
                likely = lemma.p is not None and not _is_equation(conclusion)  # Only definedness.
                if likely or _seems_to_hold(goal, ctx.simplify(premise)):
                    found.setdefault(ctx.simplify(conclusion), source)
            except Rejected:
                continue
    found.pop(TRUE, None)
    own = {x[0] for x in goal.factors}
    inner = {said: {x[0] for r in relations(said) for x in factors(r.poly)} for said in found}
    return {s: x for s, x in found.items() if all(a.kind != "integral" for a in inner[s] - own)}


def _seems_to_hold(goal: Goal, premise: Formula) -> bool:
    """Whether it is known, or holds at every sample of the facts."""
    if premise == TRUE or goal.ctx.p is None:
        return premise == TRUE
    found = samples(goal)
    return bool(found.feasible.any() and found.allows(premise)[found.feasible].all())


def _is_equation(conclusion: Formula) -> bool:
    """A lemma that concludes an equation is a case of equality, and has a hypothesis to match."""
    return isinstance(conclusion, Relation) and conclusion.signs == NULL


@remembered
def _is_present(goal: Goal, v: Poly) -> bool:
    """Whether a multiple of v is one of the goal's vectors."""
    c, m = goal.ctx.factored(v)
    direction = monic(goal.ctx.normal(term(separate(m)[1], c)))
    return any(direction == monic(w) for members in vectors(goal).values() for w in members)


def _values(goal: Goal, lemma: Meaning) -> Iterator[dict[str, Poly]]:
    """Values for a lemma about vectors or functions, and perhaps an exponent or a weight."""
    ctx = goal.ctx
    if not _fits(goal, lemma):
        return
    fixed = own_exponent(goal, lemma)
    names = [key for key, atom in lemma.variables.items() if atom.free]
    free = [key for key in lemma.variables if key not in (*names, *fixed)]
    inside = (e for m in integrands(goal) for _, _, e in m)
    exponents = dict.fromkeys(
        lift(e) for e in (*(e for _, _, e in goal.factors), *inside) if e not in (1, 2)
    )
    weights = [atom.poly for atom in goal.search.variables.values() if not atom.free]
    radial = (lift(e) + 2 for a, _, e in _in_vectors(goal) if a.kind == "norm")  # norm(x)^(p - 2) x
    numbers = dict.fromkeys(weights if fixed else [*exponents, *radial, *weights])
    needed = list(filter(is_linear, _under_norms(lemma)))
    for scalars in [{key: e} for key in free for e in numbers] if free else [{}]:
        table = {lemma.variables[key]: value for key, value in (fixed | scalars).items()}
        ranges = mapped(lemma.ranges, partial(replace, values=table))
        for chosen in _tuples(goal, len(names)) if ctx.simplify(ranges) == TRUE else ():
            values = dict(zip(names, chosen, strict=True))
            elements = {lemma.variables[key]: v for key, v in values.items()}
            if all(_is_present(goal, replace(w, table | elements)) for w in needed):
                yield fixed | scalars | values


def _in_vectors(goal: Goal) -> Iterator[Factor]:
    """The factors in the coefficients of the goal's vectors."""
    return (x for members in vectors(goal).values() for v in members for x in factors(v))


def _tuples(goal: Goal, length: int) -> Sequence[tuple[Poly, ...]]:
    if goal.ctx.p is not None and length == 2:
        return vector_pairs(goal)
    own = [atom.poly for atom in goal.search.variables.values() if atom.free]
    return list(permutations([*own[:4], *[ONE] * (goal.ctx.domain == RANDOM)], length))


def _fits(goal: Goal, lemma: Meaning) -> bool:
    """Whether the lemma is about such a space, with no dual or s.i.p. that the claim lacks."""
    ctx = goal.ctx
    if ctx.p is None or lemma.p is None:
        return ctx.p is lemma.p and ctx.domain.has_weights and not is_quadratic(goal)
    dual = not all(map(is_linear, _under_norms(lemma))) and len(vectors(goal)) == 1
    sips = any(atom.kind == "support" for atom in _atoms(lemma)) and not goal.atoms("support")
    same = ctx.p != ABSTRACT.poly and (lemma.domain == HILBERT) == (ctx.p.constant == 2)
    return same and not dual and not sips


def _atoms(lemma: Meaning) -> set[Atom]:
    """The atoms that the claim should have too."""
    said = relations(lemma.premise if _is_equation(lemma.conclusion) else lemma.conclusion)
    return {x[0] for r in said for x in factors(r.poly)}


def _under_norms(lemma: Meaning) -> list[Poly]:
    return [atom.arguments[0] for atom in _atoms(lemma) if atom.kind == "norm"]
