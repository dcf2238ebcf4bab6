"""When a proof about every space of a kind is a proof about one particular space.

The space must have a shape that `seminorms` reads. What that shape demands of constants is decided
here in exact arithmetic. Every other demand is a statement, which a certificate must prove.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from sipspaces.kernel.algebra import Rejected
from sipspaces.kernel.concrete.seminorms import FIRST, SECOND, Degree, Gauge, form_degree, gauge
from sipspaces.numbers import Real
from sipspaces.syntax.building import all_of, compared, negative, number, product_of
from sipspaces.syntax.constructions import (
    COORDINATE,
    T,
    coordinates,
    dimension,
    norm_of,
    requirements,
)
from sipspaces.syntax.domains import HILBERT, LP, NORMED, SMOOTH
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import OPERATIONS, formula
from sipspaces.syntax.statements import parse_statement
from sipspaces.syntax.substitution import instantiated, rebuilt, substituted
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Comparison,
    Construction,
    Expr,
    Formula,
    Interval,
    Number,
    Space,
    Statement,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import constant, derivative

KINDS = ("hilbert", "lp", "smooth", "normed")
"""The domains from which a proof may be carried over, those with most structure first."""
_SIGNS = {"=": (0,), "!=": (-1, 1), ">": (1,), ">=": (0, 1), "<=": (-1, 0)}
_FROM_ZERO, _POSITIVE = Interval(number(0), None, True), Interval(number(0))
Polynomial = dict[tuple[str, ...], Real]


def carried(certificate: dict[str, Any]) -> dict[str, Any]:
    """The lemma from which a claim about a particular space follows, if all premises are lemmas."""
    if certificate["proof"] != []:
        raise Rejected("a proof that is carried over to a particular space has no steps")
    lemmas = certificate.get("lemmas", [])
    proved = {_in_order(parse_statement(lemma["claim"])): lemma for lemma in lemmas}
    needed = premises(parse_statement(certificate["claim"]), certificate["space"])
    for k, premise in enumerate(needed):
        if _in_order(premise) not in proved:
            wanted = "a demand on the norm" if k else f"the claim in {certificate['space']}"
            raise Rejected(f"no lemma proves {wanted}")
    return dict(proved[_in_order(needed[0])])


def _in_order(statement: Statement) -> Statement:
    """With the factors of each product sorted, as those of a degree come in no fixed order."""

    def factors(node: Expr) -> list[Expr]:
        match node:
            case Apply("*", (u, v), Type.SCALAR):
                return [*factors(u), *factors(v)]
        return [node]

    return rebuilt(statement, lambda u: product_of(sorted(factors(u), key=repr)))


def premises(statement: Statement, kind: object) -> list[Statement]:
    """The statement for every space of that kind, and then what makes its own space one."""
    space = statement.space
    if not (space and space.construction and space.dimension) or kind not in KINDS:
        raise Rejected(f"a proof is carried to a particular space from one of {', '.join(KINDS)}")
    n = space.dimension
    for requirement in requirements(space.construction):
        decided(_always(requirement))  # One with a parameter is a condition of the claim.
    _require_inner_norms(space.construction)
    norm = gauge(norm_of(space.construction, coordinates(n)))
    used = {node.op for root in statement.roots for node in walk(root) if isinstance(node, Apply)}
    p = SECOND if _is_line(norm) else exponent_of(norm)
    general = {
        "hilbert": Space(HILBERT) if p == SECOND else None,
        # The dual of a subspace of L^p need not be a subspace of L^q.
        "lp": Space(LP, p.tree) if p and ("dual" not in used or len(norm.leaves) == n) else None,
        "smooth": None if "dual" in used else Space(SMOOTH),
        "normed": None if used & {"dual", "sip"} else Space(NORMED),
    }[str(kind)]
    if general is None:
        raise Rejected(f"a proof in {kind} does not serve this space and this claim")
    scalars = tuple(takewhile(lambda b: isinstance(b.domain, Interval), statement.binders))
    smooth = kind == "smooth" or bool(used & {"dual", "sip"})
    needed = [replace(s, binders=scalars + s.binders) for s in demands(norm, n, smooth=smooth)]
    binders = (replace(b, domain=general) if b.domain == space else b for b in statement.binders)
    return [replace(statement, binders=tuple(binders)), *needed]


def _require_inner_norms(space: Construction) -> None:
    """Refuse a part whose constants give no norm, even if the formula of the whole is one."""
    for part in (u for u in space.arguments if isinstance(u, Construction)):
        if n := dimension(part):
            demands(gauge(norm_of(part, coordinates(n))), n, smooth=False)
        _require_inner_norms(part)


def demands(norm: Gauge, n: int, *, smooth: bool) -> list[Statement]:
    """What is left to prove for this to be a norm on R^n, or a smooth one."""
    if norm.degree != FIRST:
        raise Rejected("its degree of homogeneity is not 1")
    found = [*convexity(norm, n), *definiteness(norm, n), *(_smooth(norm, n) if smooth else ())]
    return [s for s in dict.fromkeys(found) if not decided(s)]


def decided(demand: Statement) -> bool:
    """True for a true comparison of constants. A false one raises `Rejected`."""
    comparison = demand.conclusion
    if demand.binders or not isinstance(comparison, Comparison) or names_in(comparison):
        return False
    ((left, relation, right),) = comparison.links()
    if (constant(left) - constant(right)).sign() not in _SIGNS[relation]:
        raise Rejected("an exponent or a coefficient is out of range, or a matrix is not symmetric")
    return True


def _always(comparison: Formula, *binders: Binder) -> Statement:
    return Statement(binders, (), None, comparison)


def _reals(n: int, letters: str = "x") -> Binder:
    return Binder(tuple(f"{c}{i + 1}" for c in letters for i in range(n)), Interval())


def convexity(g: Gauge, n: int) -> Iterator[Statement]:
    """What makes it a power of a seminorm."""
    for part in g.parts:
        yield from convexity(part, n)
    match g.shape:
        case "scaled" | "power":
            yield _always(compared(g.value, ">"))
        case "sum" | "schatten":
            yield _always(compared(g.degree.tree if g.parts else g.value, ">=", 1))
        case "orlicz":
            yield from _young(g.value)
        case "piecewise":
            x, y = coordinates(n), coordinates(n, "y")
            sums = [Apply("+", (u, v)) for u, v in zip(x, y, strict=True)]
            opposite, other, both = (
                substituted(g.node, dict(zip(_reals(n).names, point, strict=True)))
                for point in (map(negative, x), y, sums)
            )
            yield _always(compared(opposite, "=", g.node), _reals(n))
            if not _bends(g.node, 1):
                yield _always(compared(both, "<=", Apply("+", (g.node, other))), _reals(n, "xy"))
        case "form" if g.degree == SECOND and _is_numeric(g.node):
            _rank([g.node], n)
        case "form" if g.degree == SECOND:
            yield _always(compared(g.node, ">="), _reals(n))
        case "form":
            along = dict(zip(_reals(n).names, coordinates(n, "y"), strict=True))
            curvature = derivative(derivative(g.node, along), along)
            yield _always(compared(curvature, ">="), _reals(n, "xy"))


def _bends(node: Expr, sign: int) -> bool:
    """Whether `sign` times a piecewise linear function is plainly convex."""
    match node:
        case Apply("neg", (u,)):
            return _bends(u, -sign)
        case Apply("+" | "-" as symbol, (u, v)):
            return _bends(u, sign) and _bends(v, sign if symbol == "+" else -sign)
        case Apply("*", (c, u)) if not names_in(c):
            return _bends(u, sign * constant(c).known_sign())
        case Apply("*" | "/", (u, c)) if not names_in(c):
            return _bends(u, sign * constant(c).known_sign())
        case Apply("abs", (u,)):
            return sign > 0 and form_degree(u) == 1
        case Apply("max" | "min" as function, arguments):
            return sign == (1 if function == "max" else -1) and all(
                _bends(u, sign) for u in arguments
            )
    return form_degree(node) in (0, 1)


def definiteness(g: Gauge, n: int) -> Iterator[Statement]:
    """What makes the seminorm 0 at the origin only."""
    plain = [u for u in g.leaves if form_degree(u) in (1, 2) and _is_numeric(u)]
    if _rank(plain, n) < n:
        if len(plain) == len(g.leaves):
            raise Rejected("it is 0 at a vector that is not")
        zeros, origin = ([compared(u, "=") for u in us] for us in (g.leaves, coordinates(n)))
        yield Statement((_reals(n),), (), all_of(zeros), all_of(origin))


def _smooth(g: Gauge, n: int) -> Iterator[Statement]:
    """What makes the seminorm differentiable wherever it is not 0."""
    for part in g.parts:
        yield from _smooth(part, n)
    match g.shape:
        case "sum" if g.degree == FIRST:
            yield from (demand for part in g.parts for demand in definiteness(part, n))
        case "sum" | "schatten":
            yield _always(compared(g.degree.tree if g.parts else g.value, ">", 1))
        case "orlicz":
            yield _always(compared(_at_zero(_slope(_unsigned(g.value))), "="))
        case "max" | "spectral" | "piecewise":
            raise Rejected("a maximum need not be smooth")


def exponent_of(g: Gauge) -> Degree | None:
    """The p for which the seminorm is a p-sum of lines, or 2 if it is a quadratic form's."""
    if g.shape in ("scaled", "power"):
        return exponent_of(g.parts[0])
    if g.shape == "sum" and all(_is_line(u) or exponent_of(u) == g.degree for u in g.parts):
        return g.degree
    return SECOND if g.shape == "form" and g.degree == SECOND else None


def _is_line(g: Gauge) -> bool:
    return g.shape == "line" or (g.shape in ("scaled", "power") and _is_line(g.parts[0]))


def _young(function: Expr) -> Iterator[Statement]:
    """What makes a function of t >= 0 continuous, convex, and 0 at 0 only."""
    function = _unsigned(function)
    if isinstance(function, Apply) and function.op == "max":
        yield from (demand for part in function.arguments for demand in _young(part))
        return
    for node in walk(function):
        match node:
            case Apply("^", (_, Number(n))) if n.denominator == 1 and n >= 1:
                pass
            case Apply("^", (Variable("t"), exponent)):
                yield _always(compared(exponent, ">=", 1))
            case Apply("^", (u, _)) if "t" in names_in(u):
                yield _always(compared(u, ">"), Binder(("t",), _FROM_ZERO))
            case Apply(op, (u,)) if "t" in names_in(u) and (text := OPERATIONS[op].smooth_if):
                yield _always(instantiated(formula(text), node), Binder(("t",), _FROM_ZERO))
            case Apply("/", (_, u)) if "t" in names_in(u):
                yield _always(compared(u, "!="), Binder(("t",), _FROM_ZERO))
    yield _always(compared(_at_zero(function), "="))
    yield _always(compared(function, ">"), Binder(("t",), _POSITIVE))
    yield _always(compared(_slope(_slope(function)), ">="), Binder(("t",), _POSITIVE))


def _unsigned(function: Expr) -> Expr:
    return rebuilt(function, lambda node: T if node == Apply("abs", (T,)) else node)


def _at_zero(function: Expr) -> Expr:
    return substituted(function, {"t": number(0)})


def _slope(function: Expr) -> Expr:
    try:
        return derivative(function, {"t": number(1)})
    except ValueError:
        raise Rejected("the Young function is not known to be differentiable") from None


def _is_numeric(node: Expr) -> bool:
    return all(map(COORDINATE.fullmatch, names_in(node)))


def _rank(forms: Sequence[Expr], n: int) -> int:
    """The rank of the sum of the quadratic forms and of the squares of the linear ones.

    Raises `Rejected` unless that sum is positive semidefinite.
    """
    names, matrix = _reals(n).names, defaultdict[tuple[str, ...], Real](lambda: Real.of(0))
    for form in forms:
        quadratic = form if form_degree(form) == 2 else Apply("*", (form, form))
        for (i, j), c in _expanded(quadratic).items():
            matrix[i, j] += c
            matrix[j, i] += c
    rank = 0
    for done, k in enumerate(names, 1):
        rest = [i for i in names[done:] if matrix[k, i].sign() != 0]
        sign = matrix[k, k].sign()
        if sign not in (0, 1) or (rest and not sign):
            raise Rejected("a quadratic form is not known to be positive semidefinite")
        rank += sign or 0
        for i in rest:
            ratio = matrix[k, i] / matrix[k, k]
            for j in rest:
                matrix[i, j] -= ratio * matrix[k, j]
    return rank


def _expanded(form: Expr) -> Polynomial:
    """The coefficients of a form of degree at most 2, by the names in each monomial."""
    if not names_in(form):
        return {(): constant(form)}
    match form:
        case Variable(name):
            return {(name,): Real.of(1)}
        case Apply("neg", (u,)):
            return {m: -c for m, c in _expanded(u).items()}
        case Apply("^", (u, exponent)):
            return _expanded(Apply("*", (u, u)) if constant(exponent).integer() == 2 else u)
        case Apply("/", (u, v)):
            return {m: c / constant(v) for m, c in _expanded(u).items()}
    assert isinstance(form, Apply)
    left, right = form.arguments
    a, b = _expanded(left), _expanded(negative(right) if form.op == "-" else right)
    terms = [*a.items(), *b.items()]
    if form.op == "*":
        terms = [(m + k, c * d) for m, c in a.items() for k, d in b.items()]
    total: Polynomial = {}
    for monomial, c in terms:
        total[monomial] = total[monomial] + c if monomial in total else c
    return total
