"""R is a Hilbert space, so a lemma about functions on any such space may be read for numbers."""

from __future__ import annotations

from functools import lru_cache

from sipspaces.kernel.algebra import Atom, Poly, Rejected, power
from sipspaces.kernel.logic import RELATIONS, Formula, Relation
from sipspaces.kernel.statements import Meaning, read_with, variables_of
from sipspaces.kernel.translate import Reader
from sipspaces.syntax import tree
from sipspaces.syntax.domains import HILBERT, NORMED, SMOOTH
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.types import Type

_ON_THE_LINE = {"vector": "scalar", "function": "real function", "set": "real set"}


class LineReader(Reader):
    """A norm is an absolute value, and a functional is the number by which it multiplies."""

    def apply(self, node: tree.Apply, arguments: list[Poly]) -> Poly:
        match node.op, arguments:
            case "norm", [v]:
                return power(v, 0, 1)
            case "sip" | "sip_plus" | "sip_minus" | "()", [u, v]:
                return u * v
            case "dual", [v]:
                return v
        if node.op in OPERATIONS and OPERATIONS[node.op].needs not in (None, "class"):
            raise Rejected(f"a lemma with {node.op} has no form for numbers")
        return super().apply(node, arguments)

    def _compared(self, gap: Poly, relation: tree.Relation, kind: Type) -> Formula:
        return Relation(gap, RELATIONS[relation])


@lru_cache(maxsize=1 << 8)
def on_the_line(lemma: tree.Statement) -> Meaning:
    """The lemma, with numbers for its vectors."""
    domains = (d for d in lemma.domains.values() if isinstance(d, tree.Space))
    has_operators = any(d.maps for d in domains) or any(
        isinstance(u, tree.Universal) or (isinstance(u, tree.Expr) and u.type.is_operator)
        for u in lemma.nodes
    )
    fits = lemma.has_maps and lemma.domain in (NORMED, SMOOTH, HILBERT)
    if not fits or has_operators or lemma.has_joint_law or lemma.is_finite_dimensional:
        raise Rejected("this lemma has no form for numbers")
    variables = {
        name: Atom.of(_ON_THE_LINE.get(atom.kind, atom.kind), name)
        for name, atom in variables_of(lemma, is_opaque=True).items()
    }
    reader = LineReader({name: atom.poly for name, atom in variables.items()}, None)
    return read_with(reader, lemma, variables, joint=False)
