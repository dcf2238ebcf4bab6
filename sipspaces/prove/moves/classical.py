"""Apply one of the library's classical inequalities, where its vectors are those of the claim.

Each instance leaves a problem about numbers. Samples show which instances are strong enough, so
that only those are followed up.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from sipspaces.kernel.algebra import Factor, Poly, Rejected, lift, replace, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.functions import ABSTRACT, is_linear, is_number, separate
from sipspaces.kernel.logic import NULL, TRUE, Formula, Relation, both, mapped
from sipspaces.kernel.translate import Meaning
from sipspaces.prove.facts.cited import own_exponent, vector_pairs
from sipspaces.prove.facts.normed import functionals, triangles, vectors
from sipspaces.prove.node import Move, Node, remembered
from sipspaces.prove.samples import Samples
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
    facts += [Relation(f.poly, f.signs) for f in functionals(node) if node.atoms("support")]
    samples = Samples(node.ctx, [*node.relations, *node.ctx.clauses, *facts], count=10_000)
    samples.crowd()
    allowed = {said: samples.feasible & samples.allows(said) for said in found}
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
    return settled or (moves if samples.feasible.any() or node.ctx.equals else [])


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
                if ctx.simplify(premise) == TRUE or not _is_equation(conclusion):
                    found.setdefault(ctx.simplify(conclusion), source)
            except Rejected:
                continue
    found.pop(TRUE, None)
    own = {x[0] for x in node.factors}
    inner = {said: {x[0] for r in relations(said) for x in factors(r.poly)} for said in found}
    return {s: x for s, x in found.items() if all(a.kind != "integral" for a in inner[s] - own)}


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
    """Values for the variables of a lemma about two vectors and perhaps an exponent."""
    ctx = node.ctx
    if ctx.p is None or (lemma.p != ABSTRACT.poly and ctx.p == ABSTRACT.poly):
        return
    if (lemma.kind == "hilbert") != (ctx.p.constant == 2) and lemma.p != ABSTRACT.poly:
        return
    fixed = own_exponent(node, lemma)
    x, y = (key for key, atom in lemma.variables.items() if atom.pointwise)
    free = [key for key in lemma.variables if key not in (x, y, *fixed)]
    exponents = dict.fromkeys(lift(e) for _, _, e in node.factors if e not in (1, 2))
    choices = [{key: e} for key in free for e in exponents] if free else [{}]
    said = relations(lemma.premise if _is_equation(lemma.conclusion) else lemma.conclusion)
    atoms = {x[0] for r in said for x in factors(r.poly)}
    under = [a.arguments[0] for a in atoms if a.kind == "norm"]
    needed = list(filter(is_linear, under))
    if not all(map(is_linear, under)) and len(vectors(node)) == 1:
        return  # The lemma is about the dual space, and the claim is not.
    if any(a.kind == "support" for a in atoms) and not node.atoms("support"):
        return
    for scalars in choices:
        table = {lemma.variables[key]: value for key, value in (fixed | scalars).items()}
        ranges = mapped(lemma.ranges, partial(replace, values={**table, ABSTRACT: ctx.p}))
        for u, v in vector_pairs(node) if ctx.simplify(ranges) == TRUE else ():
            pair = {lemma.variables[x]: u, lemma.variables[y]: v}
            images = (replace(w, pair) for w in needed)
            if all(_is_present(node, w) for w in images):
                yield fixed | scalars | {x: u, y: v}
