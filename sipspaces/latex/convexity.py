"""The notations of bound functions and convex sets: values, gradients, infima and projections."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from sipspaces.latex import names
from sipspaces.latex.scope import Scope, TooMuch
from sipspaces.latex.spaces import is_whole_space
from sipspaces.latex.symbols import starts_operand
from sipspaces.latex.tokens import Token, Tokens, descendants, split, texts, written
from sipspaces.latex.vocabulary import BRACKETS, INDEX_LETTERS, RELATIONS, SCRIPTS, STARS, TIMES
from sipspaces.syntax.building import all_of, number
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Number,
    Space,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type

_REACH = "it is not clear how far this reaches", "Add brackets."
_INF = r"\inf"


def primary(scope: Scope, tokens: Tokens) -> Expr | None:
    """The gradient, infimum, projection, distance or value with which the tokens begin."""
    if not scope.statement.classes:
        return None
    op = names.function_of(scope, tokens[0])
    if tokens.next == r"\nabla" or op == "grad":
        return _gradient(scope, tokens)
    if op == "proj":
        raise tokens[0].error("a projection has its set as a subscript", r"Write \Pi_C(x).")
    if op in ("min", "max"):
        value = _infimum(scope, tokens) if op == "min" else None
        if not value and tokens.ahead(1) == "_" and _is_over_points(scope, tokens[1].parts[0]):
            cause = "the only extremum over points is the infimum of one bound function"
            raise tokens[0].error(cause, r"Write \inf f, or state the bound at each point.")
        return value
    return _of_a_set(scope, tokens) or _derivative(scope, tokens) or _value(scope, tokens)


def _is_over_points(scope: Scope, below: list[Token]) -> bool:
    name, *where = split(below, [r"\in"])[0]
    bound = scope.bound(names.letters_of(name[0]) or "") if len(name) == 1 else []
    is_vector = any(scope.builder.names[own].type.is_vector for own in bound)
    return is_vector or any(sets_in(scope, run) for run in where)


def _take(scope: Scope, tokens: Tokens, kind: Type) -> Expr | None:
    """The function or set with which the tokens begin. If there is none, they are left alone."""
    if not tokens or not names.letters_of(at := tokens[0]):
        return None
    rest = Tokens(tokens)
    try:
        name, script = names.take_name(scope, rest)
        own = scope.builder.names[name]
        if own.type is not kind:
            return None
        own = names.member(scope, at, name, script, rest) if scope.builder.is_family(name) else own
    except TooMuch:
        raise
    except InputError:
        return None
    tokens.clear()
    tokens.extend(rest)
    return own


def _point(scope: Scope, at: Token, tokens: Tokens, form: str) -> Expr:
    if not (brackets := tokens.take(*BRACKETS)):
        raise at.error("its point must follow at once, in brackets", f"Write {form}.")
    if {",", ";"} & set(texts(brackets.parts[0])):
        raise brackets.error("a bound function has one argument", f"Write {form}.")
    return scope.expression(brackets.parts[0], brackets)


def _value(scope: Scope, tokens: Tokens) -> Expr | None:
    at = tokens[0]
    if function := _take(scope, tokens, Type.FUNCTION):
        x = _point(scope, at, tokens, "f(x), and f(x)^2 for its square")
        return scope.builder.applied(scope.builder.at(at, "()"), function, x)
    is_starred = tokens.ahead(1) in ("^", "_") and written(tokens[1].parts[0]) in STARS
    if is_starred and tokens.ahead(2) == "()" and not tokens[2].has_gap and is_function(scope, at):
        remedy = r"The claim language has no conjugates. Write \cdot before a factor."
        raise at.error("this may be the convex conjugate", remedy)
    return None


def is_function(scope: Scope, token: Token) -> bool:
    """Whether it is the letter of a bound function, or of a family of them."""
    bound = scope.bound(names.usual_letters(scope, token)) if names.letters_of(token) else []
    return any(scope.builder.names[name].type is Type.FUNCTION for name in bound)


def _gradient(scope: Scope, tokens: Tokens) -> Expr:
    at, below = tokens.popleft(), tokens.take("_")
    if tokens.next == "^":
        raise at.error("the claim language has no second derivatives")
    names.join_word(scope, tokens)
    if not (function := _take(scope, tokens, Type.FUNCTION)):
        raise at.error("a gradient is read of one bound function only", r"Write \nabla f(x).")
    inside = tokens[0].parts[0] if tokens.next in BRACKETS else []
    if below and written(below.parts[0]) != written(inside):
        raise below.error("this may be a partial derivative, or need the chain rule", "Drop it.")
    value = scope.call(at, "grad", function, _point(scope, at, tokens, r"\nabla f(x)"))
    if not value.type.is_vector and tokens.next == "^" and texts(tokens[0].parts[0]) == ["T"]:
        raise tokens[0].error("a gradient on R is a number, and has no transpose", "Drop it.")
    return value


def _derivative(scope: Scope, tokens: Tokens) -> Expr | None:
    """``f'(x)``, which Nesterov also writes for a gradient."""
    at, scripts = tokens[0], list(takewhile(lambda t: t.text in SCRIPTS, islice(tokens, 1, None)))
    if not (primes := [script for script in scripts if script.text == "'"]):
        return None
    rest = Tokens(token for token in tokens if token not in primes)
    if not (function := _take(scope, rest, Type.FUNCTION)):
        return None
    if names.is_one_name(scope, tokens):
        raise at.two_readings("fprime", "grad(f, x)", "Bind one of them under another name.")
    if primes[1:]:
        raise at.error("the claim language has no second derivatives")
    tokens.clear()
    tokens.extend(rest)
    return scope.call(at, "grad", function, _point(scope, at, tokens, "f'(x)"))


def _infimum(scope: Scope, tokens: Tokens) -> Expr | None:
    r"""``\inf f`` or ``\inf_x f(x)``. A minimum over an index is left to the reader of sums."""
    at, rest = tokens[0], Tokens(islice(tokens, 1, None))
    below = script.parts[0] if (script := rest.take("_")) else []
    brackets = None if below else rest.take("()")
    inside = Tokens(brackets.parts[0]) if brackets else rest
    names.join_word(scope, inside)
    if not (function := _take(scope, inside, Type.FUNCTION)) or (brackets and inside):
        return None
    where, dummy = below, None
    point = None if brackets else rest.take(*BRACKETS)
    if point and (below or not _is_domain(scope, function, point.parts[0])):
        (name, *sets), _ = split(below, [r"\in"])
        is_letter = len(name) == 1 and names.letters_of(name[0])
        if not is_letter or texts(name) != texts(point.parts[0]) or name[0].text in INDEX_LETTERS:
            return None
        where, dummy = below[2:] if sets else [], name[0].text
    if where and not _is_domain(scope, function, where):
        remedy = "For one over a set, bind a point of it that is no worse than any other."
        raise where[0].error("an infimum is read over the whole space only", remedy)
    goes_on = starts_operand(rest.next) or rest.next in (*TIMES, *SCRIPTS, "/")
    term = takewhile(lambda t: t.text != r"\min", descendants(list(rest)))
    if (goes_on and not brackets) or any(token.text == dummy for token in term):
        raise at.error(*_REACH)
    if at.phrase != _INF and not _is_attained(scope, function):
        remedy = r"Write \inf, or state a minimiser z by the hypothesis f(z) = \min f."
        raise at.error("this function may have no minimum", remedy)
    tokens.clear()
    tokens.extend(rest)
    return scope.builder.infimum(scope.builder.at(at, "inf"), function)


def _class_of(scope: Scope, name: Expr) -> Space:
    own = name.arguments[0] if isinstance(name, Apply) else name
    assert isinstance(own, Variable)
    return scope.statement.classes[own.name]


def _is_domain(scope: Scope, function: Expr, tokens: Sequence[Token]) -> bool:
    if _class_of(scope, function).domain == REALS:
        return texts(tokens) == [r"\mathbb{R}"]
    return is_whole_space(scope, tokens)


def _is_attained(scope: Scope, function: Expr) -> bool:
    """Whether the function is strongly convex, or the annotation gives it a minimiser."""
    own, given = _class_of(scope, function).nonlinear, scope.statement.hypothesis
    assert own
    if _is_positive(scope, own.option("strong")):
        return True
    for part in given.parts if isinstance(given, Conjunction) else (given,):
        if isinstance(part, Comparison) and part.relations == ("=",):
            sides = {
                u.op for u in part.operands if isinstance(u, Apply) and function in u.arguments
            }
            has_zero = any(isinstance(u, Number) and not u.value for u in part.operands)
            is_flat = sides == {"grad"} and has_zero and own.name == "convex"
            if is_flat or sides == {"value", "infimum"}:
                return True
    return False


def _is_positive(scope: Scope, m: Expr | None) -> bool:
    if isinstance(m, Variable) and (ends := scope.statement.scalars.get(m.name)):
        return _is_positive(scope, ends.low) or (ends.low == number(0) and not ends.low_closed)
    return isinstance(m, Number) and m.value > 0


def with_attained_minimum(runs: list[list[Token]], relations: list[Token]) -> list[list[Token]]:
    r"""The sides of a comparison. In ``f(z) = \min f`` the minimum is the infimum."""
    for side, other in (runs, runs[::-1]) if texts(relations) == ["="] else ():
        is_value = texts(other[1:]) == ["()"] and other[0].text in texts(side[1:3])
        if is_value and side[0].text == r"\min" and not {"+", "-"} & set(texts(side)):
            return [[replace(side[0], phrase=_INF), *side[1:]] if u is side else u for u in runs]
    return runs


def sets_in(scope: Scope, tokens: Sequence[Token]) -> list[Expr]:
    r"""The bound convex sets of ``C`` or ``C \cap D``, and none if the tokens are anything else."""
    found = []
    for run in map(Tokens, split(tokens, [r"\cap"])[0]):
        names.join_word(scope, run)
        if not (own := _take(scope, run, Type.SET)) or run:
            return []
        found.append(own)
    return found


def is_whole_domain(scope: Scope, tokens: Sequence[Token]) -> bool:
    r"""Whether the tokens are ``\operatorname{dom} f``, which is the whole space of f."""
    rest = Tokens(tokens[1].parts[0] if texts(tokens[1:]) == ["()"] else tokens[1:])
    is_domain = bool(tokens) and tokens[0].word == "dom"
    return is_domain and bool(_take(scope, rest, Type.FUNCTION)) and not rest


def membership(scope: Scope, tokens: Sequence[Token]) -> Formula | None:
    r"""``x \in C``, if the tokens are that and no more."""
    (point, *rest), signs = split(tokens, RELATIONS | {r"\in", ",", ";"})
    if texts(signs) != [r"\in"] or not (sets := sets_in(scope, rest[0])):
        return None
    x, builder = scope.expression(point, signs[0]), scope.builder
    return all_of([builder.membership(builder.at(signs[0], "in"), x, own) for own in sets])


def _of_a_set(scope: Scope, tokens: Tokens) -> Expr | None:
    r"""``\Pi_C(x)`` and ``P_C x``, and the distances ``d_C(x)`` and ``dist(x, C)``."""
    at = tokens[0]
    is_distance = (at.word or at.text) in ("d", "dist")
    if is_distance and tokens.ahead(1) == "()" and not scope.bound(at.word or at.text):
        point, *others = split(tokens[1].parts[0], [",", ";"])[0]
        if len(others) == 1 and len(sets := sets_in(scope, others[0])) == 1:
            del tokens[1], tokens[0]
            return _distance(scope, at, sets[0], scope.expression(point, at))
    if tokens.ahead(1) != "_" or not (is_distance or at.text == r"\Pi"):
        return None
    if not (sets := sets_in(scope, tokens[1].parts[0])) or names.is_one_name(scope, tokens):
        return None
    if sets[1:]:
        raise tokens[1].error("the claim language has no projection onto an intersection")
    del tokens[1], tokens[0]
    if is_distance:
        power = tokens.take("^")
        value = _distance(scope, at, sets[0], _point(scope, at, tokens, "d_C(x)"))
        exponent = power and scope.expression(power.parts[0], power)
        return scope.operation(at, "^", value, exponent) if exponent else value
    if tokens.next in BRACKETS or not starts_operand(tokens.next):
        return scope.call(at, "proj", sets[0], _point(scope, at, tokens, r"\Pi_C(x)"))
    first, *more = scope.factors(tokens, at)
    if more or first.is_transposed or not first.value or _is_power(first.value):
        raise at.error(*_REACH)
    return scope.call(at, "proj", sets[0], first.value)


def _is_power(value: Expr) -> bool:
    return isinstance(value, Apply) and value.op == "^"


def _distance(scope: Scope, at: Token, convex_set: Expr, x: Expr) -> Expr:
    nearest = scope.call(at, "proj", convex_set, x)
    gap = scope.operation(at, "-", x, nearest) if x != number(0) else nearest
    return scope.call(at, "norm" if gap.type.is_vector else "abs", gap)


def may_be_in_the_sum(scope: Scope, term: Expr | None, tokens: Tokens) -> bool:
    """Whether a sum ends in a value such as ``f(x_k)``, and the tokens subtract another."""
    is_value = isinstance(term, Apply) and term.op in ("value", "E")
    if not (term and is_value and tokens.next == "-" and tokens.ahead(1)):
        return False
    has_value = any(isinstance(u, Apply) and u.op == "value" for u in walk(term))
    return has_value and (tokens.ahead(1) == r"\min" or is_function(scope, tokens[1]))
