"""From the operations on maps to terms."""

from __future__ import annotations

from sipspaces.kernel.algebra import DIMENSION, MAP, ZERO, Atom, Poly, Rejected, apply
from sipspaces.kernel.logic import (
    NULL,
    POSITIVE,
    RELATIONS,
    TRUE,
    Formula,
    Relation,
    either,
)
from sipspaces.kernel.opaque.words import (
    IDENTITY,
    about,
    applied,
    derived,
    is_vector,
    letter,
)
from sipspaces.kernel.universals import for_all
from sipspaces.syntax import tree


def operation(op: str, arguments: list[Poly]) -> tuple[Poly, Formula]:
    """The value, and what its being defined implies."""
    match op, arguments:
        case "inv", [operator]:
            return derived("inverse", operator), _has_inverse(operator)
        case "^" | "@^", [operator, k] if MAP not in k.free:
            defined = either(Relation(k + 1, POSITIVE), _has_inverse(operator))
            return derived("iterate", operator, k), defined
    return _total(op, arguments), TRUE


def _has_inverse(operator: Poly) -> Formula:
    return Relation(about("invertible", operator), POSITIVE)


def _total(op: str, arguments: list[Poly]) -> Poly:
    match op, arguments:
        case "Id", []:
            return IDENTITY
        case "dim", []:
            return DIMENSION.poly
        case "()" | "@" | "*", [function, v]:
            return applied(function, v)
        case "adjoint", [operator]:
            return derived("adjoint", operator)
        case "outer", [x, y] if is_vector(x) and MAP not in x.free | y.free:
            return apply("inner", y, IDENTITY) * x
        case "dual", [f] if MAP in f.free:
            return apply("representer", letter(f))
        case "dual", [v]:
            return apply("sip", v, ZERO, IDENTITY)
        case "sip" | "sip_plus" | "sip_minus", [
            f,
            g,
        ]:  # For 1 < p < inf the dual is smooth.
            return applied(g, apply("representer", letter(f)))
        case "trace" | "det" | "invertible", [operator]:
            return about(op, operator)
        # These occur in certificates only.
        case "eigenvector" | "eigenvalue", [operator, i]:
            return about(op, operator, i)
    raise Rejected(f"there is no function {op!r} of these {len(arguments)} arguments")


def loewner(gap: Poly, relation: tree.Relation) -> Formula:
    """That sip(T(v), v) has this sign for every v, or if it is strict, for every v != 0."""
    v, signs = Atom.of("bound vector", "?"), RELATIONS[relation]
    form = Relation(apply("inner", applied(gap, v.poly), v.poly), signs)
    is_zero = Relation(apply("length", v.poly), NULL)
    return for_all([v], TRUE, form if signs & NULL else either(is_zero, form))
