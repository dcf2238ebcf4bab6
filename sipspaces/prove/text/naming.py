"""The last touches to the lines of a proof: the claim's own names, and names for functionals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

from sipspaces.kernel.algebra import POINT, lift
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import RELATIONS
from sipspaces.kernel.translate import Reader
from sipspaces.language import parse_formula, parse_term, to_text
from sipspaces.prove.notation import Notation
from sipspaces.syntax.building import negative, number, square
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Expr,
    Formula,
    Indicator,
    Statement,
    Universal,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type

Part = str | Expr | Formula | Statement
SHORTEST_NAMED = 6  # characters, of an expression that its `let` name stands in for

_GENERAL = (
    "Let ",
    parse_term("support(v, u)"),
    " be the value at ",
    Variable("u"),
    " of a linear functional of norm at most 1 that has ",
    parse_formula("support(v, v) = norm(v)"),
    " (Hahn-Banach).",
)


@dataclass(frozen=True)
class Line:
    """One line of a proof: strings are prose, and the other parts are mathematics.

    A link of a chain is a term, a bare relation such as "<=", a term, and then its reason.
    """

    label: str
    depth: int
    parts: tuple[Part, ...]

    @property
    def is_link(self) -> bool:
        return len(self.parts) > 2 and self.parts[1] in RELATIONS


def listed(items: Sequence[Sequence[Part]]) -> list[Part]:
    """The items with commas between them, and "and" before the last."""
    joints = [*[", "] * (len(items) - 2), " and ", ""][-len(items) :] if items else []
    return [
        part for item, joint in zip(items, joints, strict=True) for part in (*item, joint) if part
    ]


def capitalised(parts: Sequence[Part]) -> list[Part]:
    first = parts[0]
    return [first[:1].upper() + first[1:] if isinstance(first, str) else first, *parts[1:]]


def uncapitalised(parts: Sequence[Part]) -> list[Part]:
    first = parts[0]
    return [first[:1].lower() + first[1:] if isinstance(first, str) else first, *parts[1:]]


def in_own_words(lines: Iterable[Line], statement: Statement, ctx: Context) -> list[Line]:
    """The lines, with each support functional introduced before its first use."""
    notation, functionals = Notation(ctx), dict[tuple[str, ...], str]()
    forms = ((notation.term(ctx.normal(ctx.scope[d.name])), d) for d in statement.definitions)
    defined: dict[str, Expr] = {
        text: d for form, d in forms if len(text := to_text(form)) >= SHORTEST_NAMED
    }
    nodes = [n for f in filter(None, (statement.hypothesis, statement.conclusion)) for n in walk(f)]
    duals = (n for n in nodes if isinstance(n, Apply) and n.op == "dual")
    for dual in (n for n in duals if names_in(n) <= ctx.scope.keys()):
        value = ctx.normal(Reader(ctx.scope, ctx.p)(dual))
        defined |= {to_text(notation.term(value)): dual} if ctx.p != lift(2) else {}
    letters = (letter + (str(n) if n else "") for n in count() for letter in "fghk")
    unused = (name for name in letters if name not in ctx.scope)
    named = {n.op for n in nodes if isinstance(n, Apply) and n.op.startswith("sip")}
    introductions: list[tuple[Part, ...]] = []

    named |= (
        {"sip"}
        if statement.has_maps and any(getattr(n, "op", "") == "dual" for n in nodes)
        else set()
    )
    nearby: list[tuple[Part, ...]] = []  # the introductions that stand just before their line
    depths: dict[tuple[str, ...], int] = {}  # at which those functionals were introduced
    represented: set[str] = set()
    bases: dict[str, tuple[Variable, Variable]] = {}

    def varies(*vectors: Expr) -> bool:
        """Whether a functional depends on an index or the outcome, so that no letter names it."""
        members = (n for v in vectors for n in walk(v) if isinstance(n, Apply) and n.op == "[]")
        free = set[str]().union(*map(names_in, vectors)) - ctx.scope.keys()
        if free or not ctx.measure.is_joint_law:
            return any(names_in(member) & free for member in members) or ctx.measure.is_joint_law
        return any(POINT in Reader(ctx.scope, None)(v).free for v in vectors)

    def is_local(*vectors: Expr) -> bool:
        """Whether a vector is one that the proof has named, and may name again."""
        return statement.has_maps and any(names_in(v) - ctx.scope.keys() for v in vectors)

    def is_bound(*vectors: Expr) -> bool:
        """Whether a statement about all vectors in the present line binds one of them."""
        trees = (
            u for part in line.parts if not isinstance(part, str | Statement) for u in walk(part)
        )
        bound = {name for u in trees if isinstance(u, Universal) for name in u.names}
        return any(names_in(v) & bound for v in vectors)

    def change(node: Any) -> Any:
        match node:
            case Apply("support", (v, _, *rest)) if varies(v, *rest) or is_bound(v, *rest):
                introductions.extend([_GENERAL] * (() not in functionals))
                functionals[()] = "support"
            case Apply("support", (v, u, *rest)):
                if (key := tuple(map(to_text, (v, *rest)))) not in functionals:
                    functionals[key] = next(unused)
                    sentence = _introduction(functionals[key], named, v, *rest)
                    (nearby if is_local(v, *rest) else introductions).append(sentence)
                    depths.update({key: line.depth} if is_local(v, *rest) else {})
                name = functionals[key]
                if isinstance(u, Apply) and u.op == "neg":
                    return negative(Apply(name, u.arguments))
                return Apply(name, (u,))
            case Apply("eigenvector" | "eigenvalue" as op, (operator, i)):
                if (text := to_text(operator)) not in bases:
                    bases[text] = _basis_names(len(bases), ctx)
                    introductions.append(_basis(operator, *bases[text]))
                return Apply("[]", (bases[text][op == "eigenvalue"], i))
            case Apply("dual", (Variable(name, Type.DUAL) as u,)) if name not in represented:
                represented.add(name)
                introductions.append(_representation(u, node))
            case Apply("norm", (Apply("neg", (v,)), *rest)):
                return Apply("norm", (v, *rest))
            case Apply("norm", (v, _)) if _with_dual_sorts(v).type is Type.DUAL:
                return Apply("norm", (v,))
            case Apply("sip", (u, v)) if u == v and ctx.p == lift(2):
                return square(Apply("norm", (u,)))
            case Apply("sqrt", (Apply("^", (Apply("norm") as norm, _)) as inner,)):
                return norm if inner.arguments[1] == number(2) else node
            case Apply("^", (Apply("^", (_, two)) as inner, _)):
                if two == number(2) and node.arguments[1] == number(2):
                    return replace(inner, arguments=(inner.arguments[0], number(4)))
            case Apply() if defined and node.op not in ("neg", "pi"):
                return defined.get(to_text(node), node)
        return node

    result: list[Line] = []
    for line in lines:
        if line.depth == 0 and not line.is_link:
            start = len(result)  # A name that is introduced here serves all the cases.
        if not line.is_link:
            near = len(result)
        for key in [key for key, depth in depths.items() if depth > line.depth]:
            del functionals[key], depths[key]
        parts = (p if isinstance(p, str | Statement) else rebuilt(p, change) for p in line.parts)
        result.append(replace(line, parts=tuple(x for part in parts for x in _in_prose(part))))
        result[near:near] = [Line("", line.depth, sentence) for sentence in nearby]
        near, nearby[:] = near + len(nearby) + len(introductions), []
        result[start:start] = [Line("", 0, sentence) for sentence in introductions]
        start, introductions[:] = start + len(introductions), []
    return result


def _in_prose(part: Part) -> list[Part]:
    """That an operator has an inverse, or that a point is outside a set, is said in words."""
    match part:
        case Comparison((Apply("invertible", (operator,)), zero), (relation,)) if zero == number(0):
            return [operator, " is invertible" if relation in (">", "!=") else " is not invertible"]
        case Comparison((Apply("outside", (convex_set, x)), zero), (">" | "!=",)) if zero == number(
            0
        ):
            return [x, " is not in ", convex_set]
        case Comparison((Indicator(Universal() as said), zero), ("=",)) if zero == number(0):
            return [said, " fails"]
    return [part]


def _representation(u: Expr, vector: Expr) -> tuple[Part, ...]:
    dot = Variable("·")
    said = Comparison((Apply("()", (u, dot)), Apply("sip", (vector, dot))), ("=",))
    return (
        "By Riesz's theorem, ",
        vector,
        " is the vector with ",
        said,
        ", and has the same norm.",
    )


def _basis_names(n: int, ctx: Context) -> tuple[Variable, Variable]:
    """The letters for the eigenvectors and eigenvalues of the n-th operator that needs them."""
    pairs = ((e + str(k or ""), c + str(k or "")) for k in count() for e, c in ("eλ", "bμ"))
    free = (pair for pair in pairs if ctx.scope.keys().isdisjoint(pair))
    vectors, values = next(islice(free, n, None))
    return Variable(vectors), Variable(values)


def _basis(operator: Expr, *letters: Variable) -> tuple[Part, ...]:
    e, value = (Apply("[]", (letter, Variable("i"))) for letter in letters)
    if to_text(operator) == "Id":
        return ("Let ", e, " be an orthonormal basis.")
    opening = ("Let ", e, " be an orthonormal basis of eigenvectors of ", operator)
    return (*opening, ", with eigenvalues ", value, " (the spectral theorem).")


def _introduction(
    name: str, sips: set[str], v: Expr, y: Expr | None = None, p: Expr | None = None
) -> tuple[Part, ...]:
    norm = Apply("norm", (v, p) if p else (v,))
    parts: list[Part] = ["Let ", Variable(name), " be a linear functional of norm at most 1 with "]
    parts.append(Comparison((Apply(name, (v,)), norm), ("=",)))
    if y is not None and y != number(0):
        parts += [", and among those one with the largest ", Apply(name, (y,))]
    parts.append(" (Hahn-Banach).")
    if sips and p is None and (y is not None or "sip" in sips):
        along = y if y is not None else Variable("·")
        value = Apply("*", (norm, Apply(name, (along,))))
        said = Apply("sip" if y is None else "sip_plus", (v, along))
        parts += [" Then ", Comparison((said, value), ("=",)), "."]
    return tuple(parts)


def _with_dual_sorts(node: Expr) -> Expr:
    """Mark the dual vectors in a term that has no sorts, so that they get the dual norm."""

    def marked(part: Any) -> Any:
        match part:
            case Apply("dual"):
                return replace(part, type=Type.DUAL)
            case Apply("+" | "-" | "*" | "/" | "^", (u, v)) if Type.DUAL in (u.type, v.type):
                return replace(part, type=Type.DUAL)
        return part

    return rebuilt(node, marked)
