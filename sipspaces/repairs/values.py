"""Edits whose number has to be found: another coefficient, or the threshold of a range."""

from __future__ import annotations

import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import partial
from itertools import islice, product

import numpy as np
from scipy.optimize import newton

from sipspaces.constants.closed_forms import closed_forms
from sipspaces.constants.estimates import Estimator
from sipspaces.constants.fitting import fitted
from sipspaces.constants.question import Question
from sipspaces.evaluate import Link, from_json, judge, links
from sipspaces.language import parse_statement, parse_term, to_text
from sipspaces.language.samples import value_at
from sipspaces.numbers import Real
from sipspaces.refute.refuter import compiled
from sipspaces.refute.rounding import simplest
from sipspaces.repairs.edits import Edit, everywhere, instead, is_equation, places
from sipspaces.repairs.restrictions import conjuncts, fresh, limits, ranged
from sipspaces.repairs.screening import Counterexamples
from sipspaces.syntax.building import all_of, compared, fraction, negative, number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Comparison,
    Expr,
    Formula,
    Interval,
    Statement,
    Variable,
    walk,
)
from sipspaces.syntax.values import constant
from sipspaces.verdicts.outcome import Json
from sipspaces.verdicts.side_proofs import proves

LARGEST_DENOMINATOR, NEGLIGIBLE = 10**4, 1e-9
ESTIMATING_WORK, GLANCE = 250, 30
LONGEST_FORM = 7
"""Digits of a closed form. A longer one fits by chance."""
_INHOMOGENEOUS = {"exp", "log", "min", "max", "erf", "sin", "cos", "tan", "sinh", "cosh", "tanh"}
FEW_STEPS, MANY_STEPS = 4, 64
WITHIN_SIGHT = 100
"""A whole threshold beyond this may be only where the refuter stops finding counterexamples."""


@dataclass(frozen=True)
class Opening:
    """Edits that are only worked out once nothing nearer is left."""

    kind: str
    distance: float
    filled: Callable[[Counterexamples], Iterator[Edit]]


def openings(statement: Statement, counterexample: Json) -> Iterator[Opening]:
    exact = is_equation(statement.conclusion)
    terms = list(_terms(statement))
    counts = Counter(term for term, _, _ in terms)
    for place, (term, put, depth) in enumerate(terms):
        old, rest = _split(term, exact)
        if rest != term and old not in (-1, 0, 1):
            # A number with many digits is the likeliest to be slightly wrong.
            distance = 1.5 + 0.5 / len(str(Fraction(old).limit_denominator(10**6))) + depth / 50
        else:
            distance = 2.2 + depth / 50 if exact else 2.85 + 0.05 * depth**3
        if rest is None and not statement.binders and constant(term).fraction() is None:
            continue  # It is what the claim is about.
        distance += 0.2 * (depth == 0 and getattr(term, "op", "") in ("+", "-"))
        distance += 0.6 * (counts[term] > 1 and rest is not None)
        distance += 0.7 * (put(number(0)).hypothesis != statement.hypothesis)
        # A factor on one side says the same as a factor on the other.
        kind = f"constant {place}" if depth else "factor"
        fill = partial(_coefficients, statement, counterexample, term, put, kind, distance)
        yield Opening(kind, distance - (term in _sides(statement)[1::2]) / 1000, fill)
    for (name, interval), side in product(statement.scalars.items(), ("low", "high")):
        end = getattr(interval, side)
        distance = 1.6 + 0.6 / len(to_text(end)) if end else 2.25
        if interval.is_whole:
            distance += 1.1 * (side == "high")
            fill = partial(_whole_thresholds, statement, counterexample, name, side, distance)
            yield Opening("range", distance, fill)
        elif not statement.equivalence:
            yield Opening("range", distance, partial(_thresholds, statement, name, side, distance))


def _sides(statement: Statement) -> list[Expr]:
    return [side for link in links(statement.conclusion) for side in (link.left, link.right)]


def _terms(statement: Statement) -> Iterator[tuple[Expr, Callable[[Expr], Statement], int]]:
    """The sides of comparisons, at depth 0, and then summands, arguments and definitions.

    Numbers in an equation that is given, or in an exponent of an inequality, are left alone.
    """
    # Nodes are told apart by identity, so the uses of one variable must not share a node.
    statement = everywhere(statement, lambda node: node)
    found = list(places(statement))
    fixed: list[Expr | Formula] = [u for u in conjuncts(statement.hypothesis) if is_equation(u)]
    if not is_equation(statement.conclusion):
        fixed += [u.arguments[1] for u, _ in found if isinstance(u, Apply) and u.op == "^"]
    skipped = {id(u) for root in fixed for u in walk(root)}
    depths = {id(u.template.body if u.template else u.definition): 2 for u in statement.lets}
    for node, put in found:
        is_partial_sum = depths.get(id(node)) == 1 and getattr(node, "op", "") in ("+", "-")
        if id(node) in depths and id(node) not in skipped and not is_partial_sum:
            yield node, put, depths[id(node)]
        match node:
            case Comparison(operands):
                # If one side is a number, that is the one to change.
                numbers = [u for u in operands if _is_a_number(u) and not operands[2:]]
                depths |= dict.fromkeys(map(id, numbers or operands), 0)
            case Apply("^", (base, exponent)) if names_in(base) and names_in(exponent):
                depths[id(base)] = 2
            case Apply("+" | "-", parts) if names_in(node):
                depths |= dict.fromkeys(map(id, parts), 1)
            case Apply(op, parts) if op in _INHOMOGENEOUS and names_in(node):
                depths |= dict.fromkeys(map(id, parts), 2)


def _is_a_number(term: Expr) -> bool:
    return not names_in(term) and not term.type.is_operator and Apply("dim") not in walk(term)


def _split(term: Expr, rational: bool) -> tuple[float, Expr | None]:
    """The product of its constant factors, or only of the rational ones, and what is left.

    >>> value, rest = _split(parse_term("3*a*pi/(4*b)"), rational=True)
    >>> value, to_text(rest)
    (0.75, 'a*pi/b')
    """
    value = value_at(term, {}) if _is_a_number(term) else None
    if value is not None and not (rational and value.fraction() is None):
        return float(value), None
    match term:
        case Apply("neg", (inner,)):
            size, rest = _split(inner, rational)
            return -size, rest
        case Apply("*" | "/" as op, parts):
            (a, left), (b, right) = (_split(part, rational) for part in parts)
            if right and (left or op == "/"):
                left = Apply(op, (left or number(1), right))
            return a * b if op == "*" else a / (b or math.inf), left or right
    return 1, term


def _scaled(value: Expr, rest: Expr | None) -> Expr:
    """The product as a person writes it: ``3*a*b/2``, and not ``3/2*(a*b)``."""
    match value, rest:
        case _, None:
            return value
        case Apply("neg", (size,)), _:
            return negative(_scaled(size, rest))
        case Apply("/", (top, bottom)), Apply("/", (above, below)):
            return Apply("/", (_scaled(top, above), _scaled(bottom, below)))
        case Apply("/", (top, bottom)), _:
            return Apply("/", (_scaled(top, rest), bottom))
        case _, Apply("*" | "/" as op, (first, second)):
            return Apply(op, (_scaled(value, first), second))
    assert rest
    return rest if value == number(1) else value if rest == number(1) else Apply("*", (value, rest))


def _coefficients(
    statement: Statement,
    counterexample: Json,
    term: Expr,
    put: Callable[[Expr], Statement],
    kind: str,
    distance: float,
    known: Counterexamples,
) -> Iterator[Edit]:
    exact, name = is_equation(statement.conclusion), fresh(statement, "C")
    old, rest = _split(term, exact)
    open_ = put(_scaled(Variable(name), rest))
    if exact:
        values = [(value, 0.0) for value in _solutions(open_, name, old, counterexample)]
    else:
        values = [(value, bluntness) for _, value, bluntness in _best(open_, name, known)]
    occurrences = sum(node == term for node, _ in places(statement))
    for value, bluntness in values:
        ratio = 2.0 if names_in(value) else float(constant(value)) / (old or 1)
        if ratio > 0 or (ratio and rest is None and term in _sides(statement)):
            new = _scaled(value, rest)
            further = min(abs(math.log(abs(ratio))), 6) / (20 if exact else 4) + bluntness
            yield Edit(put(new), kind, distance + further, instead(new, term, occurrences))


def _solutions(statement: Statement, name: str, start: float, data: Json) -> Iterator[Expr]:
    """A short fraction that, put for the name, makes the equation hold at this counterexample."""
    binders = (Binder((name,), Interval()), *statement.binders)
    claim = compiled(parse_statement(to_text(replace(statement, binders=binders))), proves)
    instance = from_json(claim.statement, {**data, "values": {**data["values"], name: "1"}})

    def gap(value: float) -> float:
        judged = judge(claim, instance.with_values({name: Real.of(Fraction(value))}))
        if not (judged.failing and isinstance(link := judged.failing[0], Link)):
            return 0
        at = judged.evaluations[0]
        at.indices = dict(link.indices)
        left, right = at.aligned(link.left, link.right)
        return sum(float(u) * math.sqrt(k) for k, u in enumerate(np.ravel(left - right), 1))

    with warnings.catch_warnings(action="ignore"):
        root = float(newton(gap, start, x1=start * 1.25 + 0.125, tol=1e-12, maxiter=12, disp=False))
    if abs(root) < LARGEST_DENOMINATOR**2:
        value = simplest(root, 1e-11 * max(abs(root), 1))
        yield from [fraction(value)] * (value.denominator <= LARGEST_DENOMINATOR)


def _best(
    statement: Statement, name: str, known: Counterexamples
) -> Iterator[tuple[int, Expr, float]]:
    """Values at which the statement stops failing: closed forms, and then numbers rounded safely.

    If no number will do, a formula in the sizes and exponents may. Each has its side, which is 1 if
    the statement fails below it, and what it adds to a distance.
    """
    question = Question.read(name, to_text(statement))
    estimator = Estimator(question, ESTIMATING_WORK, known.deadline, known.seed)
    for edge in estimator.edges():
        if not math.isfinite(edge.value):
            forms = fitted(estimator, question.parameters).forms if question.parameters else []
            yield from ((edge.side, parse_term(u), 0) for u in forms)
            continue
        forms = closed_forms(edge.value, edge.side, question.statement)
        forms = [u for u in forms if sum(map(str.isdigit, u)) <= LONGEST_FORM][:2]
        yield from ((edge.side, parse_term(u), k / 4) for k, u in enumerate(forms))
        if abs(edge.value) > NEGLIGIBLE and "0" not in forms:
            safe = Decimal(edge.value + edge.side * abs(edge.value) * 1e-7)
            for digits, bluntness in ((4, 0.7), (2, 1.0), (1, 1.3)):
                context = Context(digits, ROUND_CEILING if edge.side > 0 else ROUND_FLOOR)
                yield edge.side, parse_term(f"{context.normalize(safe):f}"), bluntness


def _thresholds(
    statement: Statement, name: str, side: str, distance: float, known: Counterexamples
) -> Iterator[Edit]:
    """The range of a real number, cut at one `side` just far enough."""
    old, sign = statement.scalars[name], 1 if side == "low" else -1
    unknown = fresh(statement, "C")
    bound = compared(Variable(name), ">=" if sign > 0 else "<=", Variable(unknown))
    asked = replace(statement, hypothesis=all_of([*conjuncts(statement.hypothesis), bound]))
    low, high = limits(old)
    for edge, end, bluntness in _best(asked, unknown, known):
        if edge == sign and not names_in(end) and low < float(constant(end)) < high:
            cuts = (replace(old, **{side: end, f"{side}_closed": u}) for u in (True, False))  # type: ignore[arg-type]
            edits = (ranged(statement, [name], new, distance + bluntness / 2) for new in cuts)
            yield from islice((u for u in edits if not known.refute(u.read(), GLANCE)), 1)


def _whole_thresholds(
    statement: Statement, data: Json, name: str, side: str, distance: float, known: Counterexamples
) -> Iterator[Edit]:
    """The range of a whole number, cut past one counterexample after another."""
    old = statement.scalars[name]
    low, high = limits(old)
    for _ in range(FEW_STEPS if statement.families else MANY_STEPS):
        end = int(data["values"][name]) + (1 if side == "low" else -1)
        if not low < end < high:
            return
        edit = ranged(statement, [name], replace(old, **{side: fraction(end)}), distance)  # type: ignore[arg-type]
        if not known.refute(edit.read(), ESTIMATING_WORK):
            yield replace(edit, needs_proof=abs(end) > WITHIN_SIGHT)
            return
        data = known.known[0]
