"""Instances of a lemma that is named without values for some or all of its variables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice, product

from sipspaces.kernel.algebra import Atom, Poly, Rejected, content, lift, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.functions import ABSTRACT, is_number
from sipspaces.kernel.logic import FALSE, TRUE
from sipspaces.prove.node import Node, remembered
from sipspaces.prove.terms import factors, relations

MAX_TRIED = 600
MAX_KEPT = 12


@remembered
def guessed(node: Node) -> list[Step]:
    """For each lemma, the instances whose terms are most nearly those of the node's facts."""
    present = {x[0] for x in node.factors} | node.ctx.equals.keys()
    powers = {x for x in node.factors}
    found: list[Step] = []
    for name, fixed in node.search.cited:
        scored = []
        for source in islice(_instances(node, name, fixed), MAX_TRIED):
            try:
                premise, conclusion = node.search.draft.implication(node.ctx, source)
                parts = {
                    x
                    for r in relations(conclusion)
                    for x in factors(node.ctx.normal(r.poly))
                    if not is_number(term((x,)))
                }
                hard = {
                    x
                    for x in parts
                    if x[0].kind not in ("scalar", "element") or not isinstance(x[2], int)
                }
                new = sum(
                    x[0] not in present or (x not in powers and isinstance(x[2], Poly))
                    for x in hard
                )
                if (not hard or 2 * new < len(hard)) and node.ctx.simplify(premise) != FALSE:
                    if (said := node.ctx.simplify(conclusion)) != TRUE:
                        scored.append((new, -len(parts & powers), said, source))
            except Rejected:
                continue
        scored.sort(key=lambda entry: entry[:2])
        best = {said: source for _, _, said, source in reversed(scored)}
        found += [best[said] for said in dict.fromkeys(said for _, _, said, _ in scored)][:MAX_KEPT]
    return found


def _instances(node: Node, name: str, fixed: Mapping[str, Poly]) -> Iterator[Step]:
    meaning, ctx = node.search.draft.lemmas[name], node.ctx
    values = dict(fixed)
    if meaning.p and ctx.p and ABSTRACT.poly not in (meaning.p, ctx.p):
        values = {
            key: ctx.p for key, atom in meaning.variables.items() if atom.poly == meaning.p
        } | values
    open_names = [key for key in meaning.variables if key not in values]
    elements, scalars = _elements(node), _scalars(node, meaning.kind is None)
    choices = [elements if meaning.variables[key].pointwise else scalars for key in open_names]
    # Choices from the front of each list, and without repeats, come first.
    picks = islice(product(*(range(len(c)) for c in choices)), 40 * MAX_TRIED)
    for pick in sorted(picks, key=lambda pick: (max(pick, default=0), len(pick) - len(set(pick)))):
        chosen = {
            key: options[i] for key, options, i in zip(open_names, choices, pick, strict=True)
        }
        yield {"lemma": name, "values": values | chosen}


def _elements(node: Node) -> list[Poly]:
    """The claim's own vectors or functions, then those under its norms and integrals."""
    found = [f for f in node.ctx.scope.values() if f.pointwise]
    found += [atom.arguments[0] for atom in [*node.atoms("norm"), *node.atoms("support")]]
    inside = [atom.arguments[0] for atom in node.atoms("integral")]
    found += [content(x[0]) for f in inside for x in factors(f) if x[0].pointwise]
    found += inside if node.ctx.p is None else []
    return list(dict.fromkeys([*found, *(-f for f in found)]))[:10]


def _scalars(node: Node, pointwise: bool) -> list[Poly]:
    """The variables, the other atoms and bases, and the exponents."""

    def usable(atom: Atom) -> bool:
        return (
            atom is not ABSTRACT
            and not is_number(atom.poly)
            and (not atom.pointwise or (pointwise and node.local))
        )

    atoms = sorted(
        (x[0] for x in node.factors if usable(x[0])), key=lambda a: (a.kind == "base", len(a.below))
    )
    found = [content(a) for a in atoms if len(content(a).terms) <= 3]
    found += [lift(e) for _, _, e in node.factors if e != 1]
    return list(dict.fromkeys([*found, lift(1)]))[:12]
