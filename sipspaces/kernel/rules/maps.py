"""The axioms of an opaque space and of its maps, and the use of lemmas there.

Each is the definition of a norm, an inverse, a trace or a support functional, or linearity.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from sipspaces.kernel.algebra import (
    ABSTRACT,
    MAP,
    POINT,
    SPACE,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    inverse,
    total,
)
from sipspaces.kernel.binding import bind, replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Implication,
    Ranging,
    Relation,
    both,
    implies,
    mapped,
    within,
)
from sipspaces.kernel.opaque.space import OpaqueSpace
from sipspaces.kernel.opaque.words import (
    IDENTITY,
    about,
    applied,
    derived,
    is_map,
    is_operator,
    is_vector,
    map_of,
)
from sipspaces.kernel.reading import Texts, fresh
from sipspaces.kernel.rules.lemmas import assignment, at_values
from sipspaces.kernel.statements import Meaning, meaning
from sipspaces.kernel.translate import Reader
from sipspaces.syntax import operations
from sipspaces.syntax.domains import LP, MAPS, NORMED
from sipspaces.syntax.tree import Statement

Step = Mapping[str, Any]


def implication(
    read: Texts, ctx: Context, fact: Step, lemmas: Mapping[str, Meaning]
) -> Implication | None:
    """An instance of an axiom or of a lemma about a space, at one outcome if there are any."""
    match fact:
        case {"rule": str(name), "terms": list(texts)} if name in _AXIOMS and "p" not in fact:
            return _AXIOMS[name](*(read.term(ctx, text) for text in texts))
        case {"lemma": str(name), "values": dict(texts)} if name in lemmas and "over" not in fact:
            lemma, is_joint = lemmas[name], ctx.measure.is_joint_law
            if lemma.statement.has_joint_law or "given" in fact:
                return None
            is_plain = lemma.exponent is None or (is_joint and not lemma.statement.has_maps)
            if fact.get("at_outcome") is True or not is_plain:
                if lemma.exponent is None:
                    raise Rejected("only a lemma about vectors is used at one outcome")
                lemma = _in_an_opaque_space(lemma.statement)
                values, families, typical = assignment(read, ctx, lemma, texts)
                require_space(ctx, lemma, values, typical)
                return at_values(lemma, values, families)
    return None


@lru_cache(maxsize=1 << 8)
def _in_an_opaque_space(lemma: Statement) -> Meaning:
    return meaning(lemma, joint=True)


def require_space(
    ctx: Context, lemma: Meaning, values: dict[Atom, Poly], typical: dict[Atom, Poly]
) -> None:
    """The claim's space must be one of the lemma's. This gives a value to a hidden exponent.

    The operators are a normed space too, and so are the functionals. On an L^p with 1 < p < inf,
    the functionals are an L^q.
    """
    own, said = ctx.measure.exponent, lemma.statement
    if lemma.exponent is None:
        return
    vectors = [value for atom, value in typical.items() if SPACE in atom.free and value.terms]
    tests: list[Callable[[Poly], bool]] = [_is_one_vector]
    if said.domain == NORMED and not said.is_opaque:
        tests += [is_operator, _is_functional]
    is_dual = said.domain == LP and not said.is_opaque and any(map(_is_functional, vectors))
    if is_dual and own and own != ABSTRACT.poly and ctx.universal.signs(own - 1) == POSITIVE:
        own, tests = own * inverse(own - 1), [_is_functional]
    fits = any(all(map(test, vectors)) for test in tests)
    if own is None or lemma.dimension is not None or said.has_coordinates or not fits:
        raise Rejected("a lemma about a space is used for what may not be vectors of it")
    assert isinstance(ctx.measure, OpaqueSpace)
    if said.is_finite_dimensional and not ctx.measure.is_finite_dimensional:
        raise Rejected("a lemma about finite dimensions is used where they may be infinite")
    values[ABSTRACT] = own
    gap = replace(lemma.exponent, values) - own
    fits = lemma.exponent == ABSTRACT.poly or own != ABSTRACT.poly
    if not fits or POINT in gap.free or not within(ctx.universal.signs(gap), NULL):
        raise Rejected("a lemma is about another space than the claim")


def _is_one_vector(v: Poly) -> bool:
    return is_vector(v) and MAP not in v.free


def _is_functional(f: Poly) -> bool:
    return is_map(f) and SPACE not in f.free


def _length(v: Poly) -> Poly:
    return apply("length", v)


def _size(function: Poly, v: Poly) -> Poly:
    """norm(T(v)) for an operator, and the value at v for a functional."""
    if not _is_one_vector(v):
        raise Rejected("a term is not a vector")
    return _length(applied(function, v)) if is_vector(function) else applied(function, v)


def _zero(f: Poly) -> Relation:
    return Relation(_length(f) if f.free & {SPACE, MAP} else f, NULL)


def attained(v: Poly, y: Poly = ZERO) -> Implication:
    """f_v(v) = norm(v)."""
    return TRUE, Relation(apply("functional", v, y, v) - _length(v), NULL)


def bounded(v: Poly, u: Poly, y: Poly = ZERO) -> Implication:
    """f_v(u) <= norm(u)."""
    return TRUE, Relation(_length(u) - _size(apply("functional", v, y, IDENTITY), u), NONNEGATIVE)


def operator_norm(function: Poly, v: Poly) -> Implication:
    """norm(T(v)) <= norm(T) norm(v)."""
    return TRUE, Relation(_length(function) * _length(v) - _size(function, v), NONNEGATIVE)


def extreme(f: Poly, v: Poly, y: Poly) -> Implication:
    """If f(v) >= norm(f) norm(v) and v != 0, then f(y) <= norm(f) f_(v, y)(y)."""
    if SPACE in f.free:
        raise Rejected("only a functional supports a vector")
    supports = Relation(_size(f, v) - _length(f) * _length(v), NONNEGATIVE)
    gap = _length(f) * apply("functional", v, y, y) - _size(f, y)
    return both(supports, Relation(_length(v), POSITIVE)), Relation(gap, NONNEGATIVE)


def zero(*terms: Poly) -> Implication:
    """For terms L, E, R, L', E', R', ...: if each E is 0, then so is L E R + L' E' R' + ...

    L is a map, and E an operator or a vector. After a vector E, R counts for nothing.
    """
    triples = list(zip(terms[::3], terms[1::3], terms[2::3], strict=True))
    parts = (applied(left, applied(e, right) if MAP in e.free else e) for left, e, right in triples)
    return both(*(Relation(_length(e), NULL) for _, e, _ in triples)), _zero(total(parts))


def left_inverse(operator: Poly) -> Implication:
    """inv(T) T = Id, if T has an inverse."""
    gap = applied(derived("inverse", operator), operator) - IDENTITY
    return Relation(about("invertible", operator), POSITIVE), _zero(gap)


def right_inverse(operator: Poly) -> Implication:
    """T inv(T) = Id, if T has an inverse."""
    gap = applied(operator, derived("inverse", operator)) - IDENTITY
    return Relation(about("invertible", operator), POSITIVE), _zero(gap)


def power_commutes(operator: Poly, k: Poly) -> Implication:
    """T^k T = T T^k."""
    high = derived("iterate", operator, k)
    return TRUE, _zero(applied(high, operator) - applied(operator, high))


def trace(operator: Poly, symmetric: Poly) -> Implication:
    """trace(T) is the sum of sip(e, T(e)) over the basis of eigenvectors e of another operator."""
    from sipspaces.kernel.opaque.traces import PLACE

    e = about("eigenvector", symmetric, PLACE.poly)
    diagonal = bind("sum", PLACE, apply("inner", e, applied(operator, e)))
    return TRUE, Relation(about("trace", operator) - diagonal, NULL)


def determinant(operator: Poly, symmetric: Poly) -> Implication:
    """If T multiplies each eigenvector of another operator by a number, det(T) is their product."""
    from sipspaces.kernel.opaque.traces import PLACE

    e = about("eigenvector", symmetric, PLACE.poly)
    factor = apply("inner", e, applied(operator, e))
    is_diagonal = Ranging(True, PLACE, _zero(applied(operator, e) - factor * e))
    return is_diagonal, Relation(about("det", operator) - bind("prod", PLACE, factor), NULL)


def multiplicative(a: Poly, b: Poly) -> Implication:
    """det(A B) = det(A) det(B)."""
    return TRUE, Relation(about("det", applied(a, b)) - about("det", a) * about("det", b), NULL)


_AXIOMS: dict[str, Callable[..., Implication]] = {
    rule.__name__: rule
    for rule in (
        *(attained, bounded, operator_norm, extreme, zero),
        *(left_inverse, right_inverse, power_commutes, trace, determinant, multiplicative),
    )
}


def approach(read: Texts, ctx: Context, step: Step) -> Context:
    """A function g that is continuous and positive at a limit is positive on the way to it.

    The limit is the norm of a map, over unit vectors, or f_(x, y)(y), over difference quotients.
    There g may also hold their step t, which tends to 0, and t is below any positive number.
    """
    s, limit = fresh(ctx, step["for"]), read.term(ctx, step["approach"])
    t, bound = fresh(ctx, step["name"]), read.term(ctx, step["below"]) if "below" in step else ZERO
    names = {step["for"]: s.poly} | ({step["name"]: t.poly} if "below" in step else {})
    g = read.term(ctx.assume(TRUE, names), step["keeping"])
    if (g.free | limit.free) - {SPACE} or bound.free or step["for"] == step["name"]:
        raise Rejected("a limit is approached at one outcome only, or with a name used twice")
    atom, premise = as_atom(limit), [Relation(g, POSITIVE), derivative(g, s)[1]]
    said: Formula
    if atom and atom.kind == "length" and is_map(function := atom.arguments[0]):
        if "below" in step:
            raise Rejected("the norm of a map is approached with no step")
        new = fresh(ctx, step["name"], "vector").poly
        near, gap = _size(function, new), 1 - _length(new)
        signs = (Relation(f, NONNEGATIVE) for f in (near, gap))
        said = both(*signs, Relation(limit * gap, NULL))
    elif atom and atom.kind == "functional" and atom.arguments[1] == atom.arguments[2]:
        new, (x, y, _) = t.poly, atom.arguments
        near, said = (_length(x + new * y) - _length(x)) * inverse(new), Relation(new, POSITIVE)
        premise += [Relation(_length(x), POSITIVE), derivative(g, t)[1]]
        if "below" in step:
            premise.append(Relation(bound, POSITIVE))
            said = both(said, Relation(bound - new, POSITIVE))
    else:
        raise Rejected("a term is neither the norm of a map nor the derivative of a norm")
    before = mapped(both(*premise), lambda f: replace(f, {s: limit, t: ZERO}))
    after = both(said, Relation(replace(g, {s: near}), POSITIVE))
    return ctx.assume(implies(before, after), {step["name"]: new})


def square_root(read: Texts, ctx: Context, step: Step) -> Context:
    """Name the positive square root of a positive operator T. It commutes with all that T does."""
    operator, *others = (read.term(ctx, text) for text in (step["root"], *step["commuting"]))
    if not all(is_operator(f) and POINT not in f.free for f in (operator, *others)):
        raise Rejected("only a fixed operator has a square root")
    root = map_of(fresh(ctx, step["name"], "positive").poly)

    def is_positive(f: Poly) -> Formula:
        facts = map(operations.formula, MAPS["positive"].defined_by)
        return both(*map(Reader({"A": f}, None).formula, facts))

    def commute(f: Poly, g: Poly) -> Formula:
        return _zero(applied(f, g) - applied(g, f))

    inherited = (implies(commute(operator, f), commute(root, f)) for f in others)
    said = implies(is_positive(operator), both(_zero(applied(root, root) - operator), *inherited))
    return ctx.assume(both(is_positive(root), said), {step["name"]: root})


def define(read: Texts, ctx: Context, step: Step) -> Context:
    """Give a vector a name."""
    v, new = read.term(ctx, step["be"]), fresh(ctx, step["let"], "vector").poly
    if not _is_one_vector(v) or POINT in v.free:
        raise Rejected("only a fixed vector is given a name")
    return ctx.assume(_zero(new - v), {step["let"]: new})


STEPS = {"approach": approach, "root": square_root, "let": define}
