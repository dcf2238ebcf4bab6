"""Apply one of the library's classical inequalities, where its terms are those of the claim.

Each instance leaves a problem about numbers. Samples show which instances are strong enough, so
that only those are followed up.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, permutations

from sipspaces.kernel.algebra import ONE, Atom, Factor, Poly, Rejected, lift, replace, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.functions import ABSTRACT, is_linear, is_number, separate
from sipspaces.kernel.logic import NULL, TRUE, Formula, Relation, both, mapped
from sipspaces.kernel.translate import Meaning
from sipspaces.prove.facts.cited import own_exponent, vector_pairs
from sipspaces.prove.facts.integrands import integrands, is_quadratic
from sipspaces.prove.facts.normed import functionals, triangles, vectors
from sipspaces.prove.node import Move, Node, remembered
from sipspaces.prove.samples import Samples, samples
from sipspaces.prove.terms import factors, monic, relations

APPLIED = "a classical inequality has been applied"
MAX_FOLLOWED = 3


@remembered
def applications(node: Node) -> list[Move]:
    """One or two instances that samples do not show to be too weak, the closest first."""
    if node.local or APPLIED in node.done or not (found := _instances(node)):
        return []
    node.search.attempt("classical inequalities")
    facts = [Relation(f.poly, f.signs) for f in triangles(node)]
    bounds = [Relation(f.poly, f.signs) for f in functionals(node) if node.atoms("support")]
    # The bounds on functionals may leave a region too thin to hit, and their equations then do.
    for more in dict.fromkeys([tuple(bounds), tuple(r for r in bounds if r.signs == NULL)]):
        drawn = Samples(node.ctx, [*node.relations, *node.ctx.clauses, *facts, *more], count=10_000)
        if drawn.feasible.any():
            break
    drawn.crowd()
    allowed = {said: drawn.feasible & drawn.allows(said) for said in found}
    enough: list[tuple[Formula, ...]] = [(said,) for said in found if not allowed[said].any()]
    enough = enough or [
        (a, b) for a, b in combinations(found, 2) if not (allowed[a] & allowed[b]).any()
    ]
    enough += [(said,) for said in found if _is_equation(said)]
    own = set(node.factors)
    enough.sort(key=lambda chosen: _novelty(both(*chosen), own))
    moves = []
    for chosen in enough[:MAX_FOLLOWED]:
        steps: list[Step] = [{"use": found[said]} for said in chosen]
        moves.append((steps, node.then(steps, APPLIED)))
    settled = [move for move in moves if move[1].ctx.absurd]
    return settled or (moves if drawn.feasible.any() or node.ctx.equals else [])


def _novelty(said: Formula, own: set[Factor]) -> int:
    """How much a formula brings in: each new factor, and above all each new sum under a power."""
    new = {x for r in relations(said) for x in factors(r.poly)} - own
    return sum(1 + 4 * (atom.kind == "base" and not is_number(atom.poly)) for atom, _, _ in new)


def _instances(node: Node) -> dict[Formula, Step]:
    """The instances that bring in no new vector, by what they say."""
    ctx, found = node.ctx, dict[Formula, Step]()
    for name in node.search.offered:
        lemma = node.search.draft.lemmas[name]
        for values in _values(node, lemma):
            source = {"lemma": name, "values": values}
            try:
                premise, conclusion = node.search.draft.implication(ctx, source)
                likely = lemma.p is not None and not _is_equation(conclusion)  # Only definedness.
                if likely or _seems_to_hold(node, ctx.simplify(premise)):
                    found.setdefault(ctx.simplify(conclusion), source)
            except Rejected:
                continue
    found.pop(TRUE, None)
    own = {x[0] for x in node.factors}
    inner = {said: {x[0] for r in relations(said) for x in factors(r.poly)} for said in found}
    return {s: x for s, x in found.items() if all(a.kind != "integral" for a in inner[s] - own)}


def _seems_to_hold(node: Node, premise: Formula) -> bool:
    """Whether it is known, or holds at every sample of the facts."""
    if premise == TRUE or node.ctx.p is None:
        return premise == TRUE
    found = samples(node)
    return bool(found.feasible.any() and found.allows(premise)[found.feasible].all())


def _is_equation(conclusion: Formula) -> bool:
    """A lemma that concludes an equation is a case of equality, and has a hypothesis to match."""
    return isinstance(conclusion, Relation) and conclusion.signs == NULL


@remembered
def _is_present(node: Node, v: Poly) -> bool:
    """Whether a multiple of v is one of the node's vectors."""
    c, m = node.ctx.factored(v)
    direction = monic(node.ctx.normal(term(separate(m)[1], c)))
    return any(direction == monic(w) for members in vectors(node).values() for w in members)


def _values(node: Node, lemma: Meaning) -> Iterator[dict[str, Poly]]:
    """Values for a lemma about vectors or functions, and perhaps an exponent or a weight."""
    ctx = node.ctx
    if not _fits(node, lemma):
        return
    fixed = own_exponent(node, lemma)
    names = [key for key, atom in lemma.variables.items() if atom.pointwise]
    free = [key for key in lemma.variables if key not in (*names, *fixed)]
    inside = (e for m in integrands(node) for _, _, e in m)
    exponents = dict.fromkeys(
        lift(e) for e in (*(e for _, _, e in node.factors), *inside) if e not in (1, 2)
    )
    weights = [atom.poly for atom in node.search.variables.values() if not atom.pointwise]
    radial = (lift(e) + 2 for a, _, e in _in_vectors(node) if a.kind == "norm")  # norm(x)^(p - 2) x
    numbers = dict.fromkeys(weights if fixed else [*exponents, *radial, *weights])
    needed = list(filter(is_linear, _under_norms(lemma)))
    for scalars in [{key: e} for key in free for e in numbers] if free else [{}]:
        table = {lemma.variables[key]: value for key, value in (fixed | scalars).items()}
        ranges = mapped(lemma.ranges, partial(replace, values=table))
        for chosen in _tuples(node, len(names)) if ctx.simplify(ranges) == TRUE else ():
            values = dict(zip(names, chosen, strict=True))
            elements = {lemma.variables[key]: v for key, v in values.items()}
            if all(_is_present(node, replace(w, table | elements)) for w in needed):
                yield fixed | scalars | values


def _in_vectors(node: Node) -> Iterator[Factor]:
    """The factors in the coefficients of the node's vectors."""
    return (x for members in vectors(node).values() for v in members for x in factors(v))


def _tuples(node: Node, length: int) -> Sequence[tuple[Poly, ...]]:
    if node.ctx.p is not None and length == 2:
        return vector_pairs(node)
    own = [atom.poly for atom in node.search.variables.values() if atom.pointwise]
    return list(permutations([*own[:4], *[ONE] * (node.ctx.kind == "random")], length))


def _fits(node: Node, lemma: Meaning) -> bool:
    """Whether the lemma is about such a space, with no dual or s.i.p. that the claim lacks."""
    ctx = node.ctx
    if ctx.p is None or lemma.p is None:
        return ctx.p is lemma.p and ctx.kind in ("functions", "random") and not is_quadratic(node)
    dual = not all(map(is_linear, _under_norms(lemma))) and len(vectors(node)) == 1
    sips = any(atom.kind == "support" for atom in _atoms(lemma)) and not node.atoms("support")
    same = ctx.p != ABSTRACT.poly and (lemma.kind == "hilbert") == (ctx.p.constant == 2)
    return same and not dual and not sips


def _atoms(lemma: Meaning) -> set[Atom]:
    """The atoms that the claim should have too."""
    said = relations(lemma.premise if _is_equation(lemma.conclusion) else lemma.conclusion)
    return {x[0] for r in said for x in factors(r.poly)}


def _under_norms(lemma: Meaning) -> list[Poly]:
    return [atom.arguments[0] for atom in _atoms(lemma) if atom.kind == "norm"]
