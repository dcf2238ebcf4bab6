"""Functions, means, integrals and sum signs: how far each reaches, and what it is applied to."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from sipspaces.language.latex import BARE_FUNCTIONS
from sipspaces.language.text import to_text
from sipspaces.latex import events
from sipspaces.latex.convexity import may_be_in_the_sum
from sipspaces.latex.ellipses import agree, filled
from sipspaces.latex.index_ranges import Loops, ranging
from sipspaces.latex.maps import NUMBERS_OF_MAPS, number_of
from sipspaces.latex.names import (
    function_of,
    is_new,
    join_word,
    letters_of,
    unbound_subscripts,
    usual_letters,
)
from sipspaces.latex.norms import at_condition
from sipspaces.latex.scope import Factor, Scope, key_of
from sipspaces.latex.symbols import has_relation, is_formula, is_number, starts_operand
from sipspaces.latex.tokens import Token, Tokens, descendants, split, texts
from sipspaces.latex.vocabulary import BIG_OPERATORS, BRACKETS, INDEX_LETTERS, OF_FUNCTIONS
from sipspaces.syntax.building import number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.tree import Apply, Bind, Expr, Named, Number

_MEANS = ("E", "Var", "Cov", "P")
_BIG = ("sum", "prod", "max", "min")
_USE_BRACKETS = "Add brackets to say which is meant."


def application(scope: Scope, op: str, tokens: Tokens) -> Expr:
    """The built-in function `op`, which the first token names, at what follows it."""
    at = tokens.popleft()
    scripts = {s.text: s for _ in "^_" if (s := tokens.take("^", "_"))}
    below, above = (scripts[sign].parts[0] if sign in scripts else [] for sign in "_^")
    if op in ("sum", "prod") or (op in _BIG and below):
        return _big_operator(scope, at, op, below, above, tokens)
    if op == "int":
        return _integral(scope, at, below, above, tokens)
    if op == "indicator":
        tokens.push([scripts["^"]] if above else [])
        return indicator(scope, at, below or ([tokens.popleft()] if tokens else []))
    if op in _MEANS and below and _names_all_that_is_random(scope, below):
        below = []
    if below and op != "log":
        remedy = r"A mean is over all that is random. For one over a part, write E[X \mid Y]."
        advice = remedy if op in _MEANS else OF_FUNCTIONS[r"\Pi"] if op == "proj" else None
        raise scripts["_"].error(f"{op} takes no subscript", advice)
    read = _mean if op in _MEANS else number_of if op in NUMBERS_OF_MAPS else _function
    value = read(scope, at, op, tokens)
    if below:
        value = scope.operation(at, "/", value, scope.call(at, "log", scope.expression(below, at)))
    if above and above[0].text in ("-", "()"):
        raise scripts["^"].error("this may be a power, an inverse or a derivative", _USE_BRACKETS)
    return scope.operation(at, "^", value, scope.expression(above, at)) if above else value


def _names_all_that_is_random(scope: Scope, script: list[Token]) -> bool:
    named = {name for token in script for name in scope.bound(usual_letters(scope, token))}
    random = {
        name for name in scope.statement.domains if scope.builder.names[name].type.is_pointwise
    }
    return named == random and all(token.text == "," or letters_of(token) for token in script)


def indicator(scope: Scope, at: Token, event: Sequence[Token]) -> Expr:
    own = events.event(scope, event, at)
    return scope.builder.indicator(scope.builder.at(at, "indicator"), own)


def measure(scope: Scope, at: Token, inside: list[Token]) -> Expr:
    r"""``\mu(f)`` is the integral of f, and ``\mu(\{f > t\})`` that of an indicator."""
    scope.require_sole(at, "its measure of integration", at.text)
    value = indicator(scope, at, inside) if is_formula(inside) else scope.expression(inside, at)
    return scope.call(at, "integral", value)


def cumulant(scope: Scope, tokens: Tokens) -> Expr | None:
    r"""``\kappa(X, Y)``, and ``\kappa_3(X)``. If kappa is bound, only the first is a cumulant."""
    at, following, builder = tokens[0], tokens[1], scope.builder
    if not builder.has_probability or any(map(builder.own_function, scope.bound("kappa"))):
        return None
    is_hidden = any(key_of(name).startswith("kappa") for name in builder.names)
    if following.text in ("()", "[]") and ("," in texts(following.parts[0]) or not is_hidden):
        return application(scope, "cumulant", tokens)
    order = "".join(texts(following.parts[0]))
    if is_hidden or following.text != "_" or tokens.ahead(2) not in ("()", "[]"):
        return None
    if not (order.isdecimal() and len(order) < 3 and int(order)):
        raise following.error("the order of a cumulant is a small whole number, such as 3")
    brackets = [tokens.popleft() for _ in range(3)][-1]
    given = arguments(scope, brackets, brackets.parts[0])
    if len(given) not in (1, int(order)):
        raise brackets.error(f"a cumulant of order {order} takes one argument, or {order}")
    return scope.call(at, "cumulant", *given * (int(order) // len(given)))


def arguments(scope: Scope, at: Token, tokens: Sequence[Token]) -> tuple[Expr, ...]:
    return tuple(scope.expression(run, at) for run in split(tokens, [","])[0])


def listed(scope: Scope, at: Token, tokens: Sequence[Token], op: str = "list") -> list[Expr]:
    r"""Expressions between commas. Dots, or ``(X_j)_{j < k}``, make a `Bind` of that operation."""
    runs, signs = split(tokens, [":", r"\mid"])
    if len(signs) == 1 and has_relation(runs[1]):
        with ranging(scope, at, runs[1]) as loops:
            return [loops.around(op, scope.expression(runs[0], at))]
    terms: list[tuple[str, Expr | None]] = []
    for run in split(tokens, [","])[0]:
        if texts(run[1:]) in (["_"], ["_", "^"]) and run[0].text in BRACKETS and op == "list":
            with ranging(scope, at, *(script.parts[0] for script in run[1:])) as loops:
                terms.append((",", loops.around(op, scope.expression(run[0].parts[0], at))))
        else:
            terms.append((",", None if texts(run) == [r"\dots"] else scope.expression(run, at)))
    return [value for _, value in filled(scope, at, op, terms)]


def _function(scope: Scope, at: Token, op: str, tokens: Tokens) -> Expr:
    if brackets := tokens.take(*BRACKETS):
        values = listed(scope, brackets, brackets.parts[0], op if op in _BIG else "list")
        if op in _BIG and len(values) == 1 and isinstance(values[0], Bind):
            return values[0]
        if any(isinstance(u, Bind) and u.op == "list" for u in values):
            raise brackets.error(f"{op} takes no list with dots")
        value = scope.call(at, op, *values)
        if op in BARE_FUNCTIONS:
            _require_closed(scope, value, brackets, tokens)
        return value
    if op in _BIG:
        return _big_operator(scope, at, op, [], [], tokens)
    factors = scope.factors(tokens, at, stop=(*FUNCTIONS, *_BIG, "P", "int", "indicator", r"\cdot"))
    is_multiple = isinstance(factors[0].value, Number) and any(
        not (f.sign or f.at.has_gap) and (letters_of(f.at) or f.at.text == r"\pi")
        for f in factors[1:2]
    )
    own = 2 if is_multiple else 1  # As in sin 2x.
    while factors[own:] and (last := factors[own - 1].value) and last.type.is_operator:
        own += 1  # As in JAx.
    value = scope.call(at, op, scope.product(factors[:own]))
    if factors[own:]:
        narrow = scope.product([Factor("", value, at, 0), *factors[own:]])
        wide = Apply(op, (scope.product(factors),))
        raise at.two_readings(to_text(narrow), to_text(wide), _USE_BRACKETS)
    return value


def _require_closed(scope: Scope, value: Expr, brackets: Token, tokens: Tokens) -> None:
    """Refuses ``f(a + b)^2`` and ``f(a + b)(c + d)``, where the argument may go on."""
    assert isinstance(value, Apply)
    (inside,), op = value.arguments, value.op
    if tokens.next in ("^", "_") and texts(tokens[0].parts[0]) == ["+"]:
        if _needs_brackets(inside):
            outer, inner = _positive_part(value), Apply(op, (_positive_part(inside),))
            raise brackets.two_readings(to_text(outer), to_text(inner), _USE_BRACKETS)
    elif tokens.next == "^":
        script = tokens[0].parts[0]
        is_signed = texts(script) == ["⟨⟩"] and "," not in texts(script[0].parts[0])
        power = scope.expression(script[0].parts[0] if is_signed else script, tokens[0])
        own = inside.arguments[1] if isinstance(inside, Apply) and inside.op == "^" else None
        if _needs_brackets(inside) or (own and not agree(Apply("*", (own, power)), number(1))):
            outer, inner = Apply("^", (value, power)), Apply(op, (Apply("^", (inside, power)),))
            raise brackets.two_readings(to_text(outer), to_text(inner), _USE_BRACKETS)
    elif tokens.next == "!":
        raise brackets.two_readings(f"{op}(n)!", f"{op}(n!)", _USE_BRACKETS)
    is_followed = tokens.next == "()" and not tokens[0].has_gap and op not in ("E", "exp")
    if is_followed and (_is_sum(inside) or brackets.text == "[]"):
        narrow = f"{to_text(value)}*(...)"
        raise brackets.two_readings(narrow, f"{op}({narrow[len(op) :]})", _USE_BRACKETS)


def _positive_part(value: Expr) -> Apply:
    return Apply("max", (value, number(0)))


def _needs_brackets(inside: Expr) -> bool:
    return _is_sum(inside) or (isinstance(inside, Apply) and inside.op in ("*", "/", "neg"))


def _is_sum(inside: Expr) -> bool:
    return isinstance(inside, Bind) or (isinstance(inside, Apply) and inside.op in ("+", "-"))


def _is_difference(inside: Expr) -> bool:
    """Whether one of its terms is subtracted, as in the X - m of a variance."""
    match inside:
        case Apply("+", terms):
            return any(map(_is_difference, terms))
        case Bind("sum"):
            return _is_difference(inside.body)
    return isinstance(inside, Apply) and inside.op == "-"


def _mean(scope: Scope, at: Token, op: str, tokens: Tokens) -> Expr:
    builder = scope.builder
    if not (brackets := tokens.take(*BRACKETS)):
        if op not in ("E", "Var"):
            raise at.error(f"{op} takes its argument in brackets")
        factors = scope.factors(tokens, at, stop=_MEANS)
        if op == "Var" and factors[1:]:
            raise at.error("it is not clear how far Var reaches", _USE_BRACKETS)
        for place, factor in enumerate(factors):
            if factor.sign == "/" and factor.value and factor.value.type.is_pointwise:
                head = Factor("", scope.call(at, op, scope.product(factors[:place])), at, 0)
                narrow, wide = scope.product([head, *factors[place:]]), scope.product(factors)
                raise at.two_readings(to_text(narrow), f"E({to_text(wide)})", _USE_BRACKETS)
        return scope.call(at, op, scope.product(factors))
    inside, given = at_condition(brackets.parts[0])
    if op == "P":
        value = builder.probability(builder.at(at, op), events.event(scope, inside, brackets))
    else:
        value = scope.call(at, op, *arguments(scope, brackets, inside))
    if given and (event := events.given(scope, brackets, given)):
        return events.conditioned(scope, at, value, event)
    if given is not None:
        return builder.conditional(builder.at(at, op), value, variables(scope, brackets, given))
    if op == "E":
        _require_whole_mean(scope, value, brackets, tokens)
    return value


def _require_whole_mean(scope: Scope, mean: Expr, brackets: Token, tokens: Tokens) -> None:
    """Brackets after E may be those of its argument, or those of a sum that is a factor of it."""
    assert isinstance(mean, Apply)
    (inside,) = mean.arguments
    is_positive_part = tokens.next in ("^", "_") and texts(tokens[0].parts[0]) == ["+"]
    is_closed = brackets.text == "[]" and not (_is_difference(inside) or is_positive_part)
    if brackets.text == "()" or (_is_sum(inside) and not is_closed):
        _require_closed(scope, mean, brackets, tokens)
    ahead = Tokens(tokens)
    if (
        (brackets.text == "()" or brackets.text == ahead.next)
        and _is_sum(inside)
        and (ahead.take(r"\cdot") or starts_operand(ahead.next))
    ):
        join_word(scope, ahead)
        if ahead and function_of(scope, ahead[0]) not in _MEANS:
            rest = scope.product(scope.factors(ahead, brackets, stop=_MEANS))
            if rest.type.is_pointwise:
                wide = Apply("E", (Apply("*", (inside, rest)),))
                remedy = "Write the argument of E in square brackets."
                raise brackets.two_readings(
                    to_text(Apply("*", (mean, rest))), to_text(wide), remedy
                )


def variables(scope: Scope, at: Token, tokens: Sequence[Token]) -> tuple[Expr, ...]:
    """The random variables after a bar, or in ``independent(...)``."""
    if has_relation(tokens):
        raise at.error("here stand variables, never events")
    if texts(tokens) == [r"\sigma", "()"] and is_new(scope, tokens[:1]):
        tokens = tokens[1].parts[0]
    found = tuple(listed(scope, at, tokens))
    if not all(variable.type.is_pointwise for variable in found):
        raise at.error("expected random variables or random vectors here")
    return found


def _big_operator(
    scope: Scope, at: Token, op: str, below: list[Token], above: list[Token], tokens: Tokens
) -> Expr:
    """A sum sign takes the product that follows it, as far as that holds its index."""
    outside = set(scope.builder.names)
    with scope.builder.indexing():
        loops = Loops(scope)
        if below and not (len(below) == 1 and is_number(below[0].text)):
            loops.read_scripts(at, below, above, is_nested=at is scope.first_in_sum)
        else:
            ends = [scope.whole(end, at) if end else None for end in (below, above)]
            term = split(list(tokens), "+-")[0][0]
            usual = {t.text: t for t in descendants(term) if t.text in INDEX_LETTERS}
            new = [letter for letter in usual.values() if is_new(scope, [letter])]
            letters = unbound_subscripts(scope, term) or new
            if len(letters) == 1:
                loops.declare(letters[0], *ends)
        if not loops.loops:
            remedy = rf"Write \{op}_{{1 \le i \le n}}, with a letter that is not bound."
            raise at.error(f"it is not clear what the index of this {op} is", remedy)
        scope.first_in_sum, coming = next(iter(tokens), None), list(tokens)
        if op in ("max", "min") and tokens.next in BRACKETS and "," in texts(tokens[0].parts[0]):
            return loops.around(op, _function(scope, at, op, tokens))
        factors = scope.factors(tokens, at)
        indexed = (
            k
            for k, f in enumerate(factors, 1)
            if not f.value or names_in(f.value) & set(loops.names)
        )
        own = max(indexed, default=1)
        following = factors[own] if factors[own:] else None
        if following and isinstance(following.value, Bind) and following.at.text in BIG_OPERATORS:
            tokens.clear()
            tokens.extend(coming[-following.remaining :])
            factors = factors[:own]
        value = loops.around(op, scope.product(factors))
        later = takewhile(lambda t: t.text not in BIG_OPERATORS, descendants(list(tokens)))
        hidden = {letters_of(loop.at) for loop in loops.loops} & outside
        for letter in (token for token in later if letters_of(token) in hidden):
            raise letter.error(f"this may be the index of the {op} before it", _USE_BRACKETS)
        is_open = op in ("sum", "prod") and may_be_in_the_sum(scope, factors[-1].value, tokens)
        if is_open or _may_hold_a_difference(factors[-1], tokens):
            raise tokens[0].error(
                f"the {op} before it may end here, or hold both terms", _USE_BRACKETS
            )
        if factors[own:] and op != "sum":
            head = Factor("", loops.around(op, scope.product(factors[:own])), at, 0)
            narrow = scope.product([head, *factors[own:]])
            raise at.two_readings(to_text(narrow), to_text(value), _USE_BRACKETS)
        if op != "sum" and _ends_loosely(factors[-1], coming, set(loops.names)):
            raise at.error("the last factor may stand inside or outside this", _USE_BRACKETS)
        return value


def _may_hold_a_difference(last: Factor, tokens: Tokens) -> bool:
    """Whether one function stands on both sides of a minus sign, as in f(x_s) - f(z)."""
    is_applied = isinstance(last.value, Named) and last.value.arguments and not last.value.is_member
    return bool(is_applied) and tokens.next == "-" and tokens.ahead(1) == last.at.text


def _ends_loosely(last: Factor, tokens: list[Token], indices: set[str]) -> bool:
    """Whether it is an E with no brackets, whose own last factor lacks these indices."""
    match last.value:
        case Apply("E", (Apply("*" | "/", (_, end)),)) if last.at in tokens:
            is_bare = tokens[tokens.index(last.at) + 1].text not in BRACKETS
            return is_bare and not end.type.is_pointwise and not names_in(end) & indices
    return False


def _integral(
    scope: Scope, at: Token, below: list[Token], above: list[Token], tokens: Tokens
) -> Expr:
    """It reaches to its differential or, if that is left out, as far as E does."""
    op = scope.mean
    is_any_set = all(is_new(scope, end) for end in (below, above) if end)
    if not is_any_set or (op == "E" and texts(below + above) not in ([], [r"\Omega"])):
        remedy = "A claim about functions is made for every measure: leave the limits out."
        raise at.error("an integral is over the whole space", remedy)
    scope.require_sole(at, "its domain of integration", "".join(texts(below + above)))
    coming, depth = list(tokens), 0
    for end, token in enumerate(coming):
        depth += token.text == r"\int"
        measure = coming[end + 1 : end + 2]
        if token.text == "d" and measure and letters_of(measure[0]):
            is_free = is_new(scope, measure) or measure[0].text == r"\mathbb{P}"
            if not (is_free or is_new(scope, [token])):
                raise token.error("this may be a differential, or a product of two bound names")
            depth -= 1
            if depth < 0 and is_free:
                break
    else:
        integrand, ahead = scope.product(scope.factors(tokens, at, stop=("int",))), Tokens(tokens)
        if ahead.take("+", "-") and scope.product(scope.factors(ahead, at)).type.is_pointwise:
            raise at.two_readings("integral(f) + g", "integral(f + g)", _USE_BRACKETS)
        return scope.call(at, op, integrand)
    for _ in range(end + 2):
        tokens.popleft()
    is_point = texts(list(tokens)[:1]) == ["()"] and is_new(scope, tokens[0].parts[0])
    point = tokens.popleft().parts[0] if is_point else measure
    scope.require_sole(token, "its measure of integration", measure[0].text.strip("stuxyz"))
    if op == "E" and letters_of(measure[0]) not in ("P", "mu"):
        raise token.error("the measure of random variables is their probability", r"Write dP.")
    if not end and starts_operand(tokens.next):
        raise token.error("the integrand stands before the differential")
    outside, scope.dummy = scope.dummy, point[0].text
    try:
        return scope.call(at, op, scope.expression(coming[:end] or [at.like("1")], at))
    finally:
        scope.dummy = outside
