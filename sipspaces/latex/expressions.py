"""The grammar of expressions: sums of products, where the binders say what is applied."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from fractions import Fraction
from itertools import islice, pairwise

from sipspaces.language.text import to_text
from sipspaces.latex import convexity, maps, names, norms, operators, products
from sipspaces.latex import vocabulary as known
from sipspaces.latex.ellipses import Term, filled
from sipspaces.latex.scope import Factor, Scope, negated
from sipspaces.latex.symbols import is_formula, is_number, starts_operand
from sipspaces.latex.tokens import Token, Tokens, spelling, split, texts
from sipspaces.syntax import limits
from sipspaces.syntax.building import number
from sipspaces.syntax.domains import HILBERT
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.parser import PREDICATES
from sipspaces.syntax.tree import Apply, Expr, Number

_LATTICE = {r"\vee": "max", r"\wedge": "min"}
_TRANSPOSED = (["T"], [r"\top"], ["t"], ["*"])


class ExpressionReader(Scope):
    """Reads expressions. Its subclass reads formulas."""

    def expression(self, tokens: Sequence[Token], at: Token) -> Expr:
        runs, signs = split(tokens, _LATTICE)
        if signs:
            is_in_sum = any({"+", "-"} & set(texts(run)) for run in runs)
            if is_in_sum or len(set(texts(signs))) > 1 or any(map(self._ends_open, runs[:-1])):
                raise signs[0].error("it is not clear how far this reaches", "Add brackets.")
            return self.call(at, _LATTICE[signs[0].text], *(self.expression(u, at) for u in runs))
        queue, terms = Tokens(tokens), list[Term]()
        while not terms or queue.next in ("+", "-"):
            sign = queue.take("+", "-")
            at = sign or at
            is_dots = queue.next == r"\dots" and not starts_operand(queue.ahead(1))
            at = queue.popleft() if is_dots else at
            value = None if is_dots else self.product(self.factors(queue, at))
            terms.append((sign.text if sign else "+", value))
        if queue:
            raise unexpected(queue[0])
        dots = next((token for token in tokens if token.text == r"\dots"), at)
        (first, value), *rest = filled(self, dots, "sum", terms)
        start = negated(self, at, value) if first == "-" else value
        for op, term in rest:
            start = self.operation(at, op, *maps.as_operators(self, at, (start, term)))
        return start

    def _ends_open(self, tokens: list[Token]) -> bool:
        r"""Whether what follows may be under one of its operators, as in ``\log a \vee b``."""
        return any(
            token.text in known.BIG_OPERATORS | {r"\int"} or after.text not in known.BRACKETS
            for token, after in pairwise(tokens)
            if names.function_of(self, token)
        )

    def factors(self, tokens: Tokens, at: Token, stop: Container[str] = ()) -> list[Factor]:
        found: list[Factor] = []
        while not found or starts_operand(tokens.next) or tokens.next in known.TIMES | {"/"}:
            remaining = len(tokens)
            sign = tokens.take(*known.TIMES, "/") if found else None
            names.join_word(self, tokens)
            is_divided = bool(found) and found[-1].sign == "/" and not sign
            stops = tokens and found and names.function_of(self, tokens[0]) in stop
            if (stops and not is_divided) or (sign and sign.text != "/" and r"\cdot" in stop):
                tokens.push([sign] if sign else [])
                break
            if not tokens:
                raise (sign or at).error("an expression is missing here")
            first, coming = tokens[0], texts(tokens) if names.function_of(self, tokens[0]) else []
            if found and not sign:
                self._require_apart(found[-1], tokens)
            value = None if tokens.take(r"\dots") else self.factor(tokens, at)
            is_transposed = bool(value and value.type.is_vector and tokens.take("^"))
            own = "" if not sign else sign.text if sign.text in ("/", products.TENSOR) else "*"
            reach = set(coming[: len(coming) - len(tokens)])
            if reach & (known.TIMES | {"/"}) and (own == "/" or r"\cdot" in stop):
                raise first.error("it is not clear how far this reaches", "Add brackets.")
            if sign and value and (before := found[-1].value):
                self._require_product(before, sign, value)
            found.append(Factor(own, value, first, remaining, is_transposed))
            if is_divided and value and (divisor := found[-2].value):
                top = self.product(found[:-2])
                readings = (
                    Apply("*", (Apply("/", (top, divisor)), value)),
                    Apply("/", (top, Apply("*", (divisor, value)))),
                )
                raise first.two_readings(*map(to_text, readings), r"Write \frac, or add brackets.")  # type: ignore[call-arg]
        return found

    def _require_apart(self, before: Factor, tokens: Tokens) -> None:
        """Refuses neighbours that may be one number, or a function and its argument."""
        token, left = tokens[0], before.at.text
        if isinstance(before.value, Number) and is_number(left):
            right = spelling(list(islice(tokens, 3))) if token.text == "e" else token.text
            if re.match(r"(e[+-]?)?[\d.]", right):
                remedy = r"Write \cdot, or one number with no space and no exponent."
                raise token.two_readings(left + right, f"{left}*{right}", remedy)
            digits = ["".join(texts(part)) for part in token.parts]
            if token.text == r"\frac" and all(map(str.isdigit, [left, *digits])):
                part = "/".join(digits)
                raise token.two_readings(f"{left} + {part}", f"{left}*{part}", r"Write + or \cdot.")
        is_name = names.letters_of(before.at) and not names.function_of(self, before.at)
        is_called = is_name and token.text == "()" and not token.has_gap
        if is_called and before.value and before.value.type.is_pointwise:
            inside = self.expression(token.parts[0], token)
            is_point = not (self.builder.has_probability or inside.type.is_pointwise)
            if is_point or len(token.parts[0]) == 1:
                raise token.error("this may be a factor, or an argument", r"Write \cdot.")

    def _require_product(self, left: Expr, sign: Token, right: Expr) -> None:
        if sign.text == r"\circ" and not (left.type.is_map and right.type.is_operator):
            raise sign.error(r"\circ is read between linear maps only")
        if sign.text == r"\circ" and left.type.is_operator and self.builder.domain == HILBERT:
            remedy = "Write AB for the composition. The claim language has no entrywise product."
            raise sign.two_readings("A*B", "the entrywise product of A and B", remedy)
        are_vectors = left.type.is_vector and right.type.is_vector
        if sign.text == r"\times" and are_vectors and not left.type.is_map:
            raise sign.error("the claim language has no cross product", r"Write \cdot.")
        are_pointwise = left.type.is_pointwise and right.type.is_pointwise
        if sign.text == "*" and are_pointwise and not self.builder.has_probability:
            raise sign.error("this may be a product or a convolution", r"Write \cdot.")

    def product(self, factors: Sequence[Factor]) -> Expr:
        at = factors[0].at
        if dots := [factor.at for factor in factors if factor.value is None]:
            terms = filled(self, dots[0], "prod", [(f.sign or "*", f.value) for f in factors])
            factors = [Factor(sign, value, at, 0) for sign, value in terms]
        return products.multiplied(self, factors)

    def factor(self, tokens: Tokens, at: Token) -> Expr:
        if not tokens:
            raise at.error("an expression is missing here")
        self.spend(tokens[0])
        if minus := tokens.take("-"):
            names.join_word(self, tokens)
            return self.operation(minus, "neg", self.factor(tokens, minus))
        is_euler = tokens.next == "e" and not self.bound("e") and tokens.ahead(1) != "_"
        first = tokens.popleft() if is_euler else tokens[0]
        if is_euler:
            power = tokens.take("^")
            value = self.call(
                first, "exp", self.expression(power.parts[0], power) if power else number(1)
            )
        else:
            value = self._primary(tokens)
        value = self._at_argument(value, tokens)
        while tokens.next in ("^", "_", "!"):
            is_transposed = tokens.next == "^" and texts(tokens[0].parts[0]) in _TRANSPOSED
            if is_transposed and value.type.is_vector and not value.type.is_operator:
                break
            value = self._postfix(value, tokens.popleft(), tokens)
        is_at_zero = tokens.next == "()" and texts(tokens[0].parts[0]) == ["0"]
        if value.type.is_operator and is_at_zero and not tokens[0].has_gap:
            return products.applied(self, tokens.popleft(), value, number(0))
        return value

    def _at_argument(self, value: Expr, tokens: Tokens) -> Expr:
        """A functional takes a vector in brackets at once, so that u(x)^2 is a square."""
        if value.type.is_dual and tokens.next == "()" and "," not in texts(tokens[0].parts[0]):
            argument = self.expression(tokens[0].parts[0], tokens[0])
            is_vector = argument.type.is_vector and not argument.type.is_map
            if is_vector or (argument == number(0) and not tokens[0].has_gap):
                return products.applied(self, tokens.popleft(), value, argument)
        return value

    def _postfix(self, value: Expr, sign: Token, tokens: Tokens) -> Expr:
        if sign.text == "!":
            if tokens.next == "!":
                raise sign.error("the claim language has no double factorial")
            return self.call(sign, "factorial", value)
        content = sign.parts[0]
        is_on_operator = sign.text == "^" and value.type.is_operator
        if is_on_operator and (marked := maps.marked(self, value, sign)):
            return marked
        if texts(content) == ["+"] and value.type.is_vector:
            remedy = "Bind the next point as xplus, or define it:  let xplus = x - grad(f, x);"
            raise sign.error("a vector has no positive part", remedy)
        if texts(content) == ["+"]:
            return self.call(sign, "max", value, number(0))
        if texts(content) == ["-"]:
            raise sign.two_readings("max(-a, 0)", "min(a, 0)", r"Write (-a)^+ or \min(a, 0).")
        if sign.text == "_":
            raise sign.error("only a name, a norm or a sum sign takes a subscript")
        if texts(content) == ["⟨⟩"] and "," not in texts(content[0].parts[0]):
            return self.call(sign, "spow", value, self.expression(content[0].parts[0], sign))
        power = self.expression(content, sign)
        if texts(content) == ["()"] and len(content[0].parts[0]) == 1:
            raise sign.error("this may be a power, an index or a derivative", "Drop its brackets.")
        return self.operation(sign, "^", value, power)

    def _primary(self, tokens: Tokens) -> Expr:
        if of_a_function := convexity.primary(self, tokens):
            return of_a_function
        token = tokens[0]
        is_event = tokens.ahead(1) in ("_", *known.BRACKETS) and is_formula(tokens[1].parts[0])
        if not is_event and (identity := maps.identity(self, tokens)):
            return identity
        if (op := names.function_of(self, token)) and op not in PREDICATES:
            return operators.application(self, op, tokens)
        if norms.is_bar(token.text):
            return norms.between_bars(self, tokens)
        if special := self._letter_as_function(tokens):
            return special
        if names.letters_of(token) or token.text in known.FUNCTION_COMMANDS:
            return self._named(tokens)
        tokens.popleft()
        if is_number(token.text):
            if len(token.text) > limits.CLAIM.digits:
                raise token.error(
                    f"this number is too long: the limit is {limits.CLAIM.digits} digits"
                )
            return Number(Fraction(token.text), spelling=token.text if "." in token.text else None)
        if token.text in ("||", "‖‖"):
            return norms.size(self, token, token.parts[0], tokens)
        if token.text in known.BRACKETS and "," not in texts(token.parts[0]):
            is_bra_ket = norms.at_condition(token.parts[0])[1] is not None
            if not is_bra_ket:
                return self.expression(token.parts[0], token)
        if token.text in ("⟨⟩", "[]", "()"):
            return norms.pairing(self, token, tokens)
        if token.text == r"\pi":
            return Apply("pi")
        if token.text not in (r"\frac", r"\binom", r"\sqrt"):
            raise unexpected(token)
        parts = [self.expression(part, token) for part in token.parts]
        if token.text == r"\frac":
            return self.operation(token, "/", *parts)
        if token.text == r"\sqrt" and parts[1:]:
            return self.root(token, *parts)
        return self.call(token, "sqrt" if token.text == r"\sqrt" else "binomial", *parts)

    def _letter_as_function(self, tokens: Tokens) -> Expr | None:
        """The letters that are functions only before what they are usually applied to."""
        if len(tokens) < 2 or not tokens[1].parts or self.builder.own_function(tokens.next):
            return None
        if tokens.next == r"\kappa" and (joint := operators.cumulant(self, tokens)):
            return joint
        inside, is_call = tokens[1].parts[0], tokens[1].text == "()" and not tokens[1].has_gap
        if tokens.next == "M" and is_call and "," in texts(inside):
            return operators.application(self, "moment", tokens)
        if self.bound(names.letters_of(tokens[0]) or ""):
            if tokens.next == r"\Gamma" and is_call:
                raise tokens[0].two_readings("Gamma(a)", "Gamma*a", r"Write \, before a factor.")
            return None
        if tokens.next == r"\mu" and is_call and not self.builder.has_probability:
            return operators.measure(self, tokens.popleft(), tokens.popleft().parts[0])
        if tokens.next == "V" and tokens[1].text in ("()", "[]") and self.builder.has_probability:
            return operators.application(self, "Var", tokens)
        if tokens.next in ("1", "I", r"\chi") and is_formula(inside):
            return operators.application(self, "indicator", tokens)
        return None

    def _named(self, tokens: Tokens) -> Expr:
        at, builder = tokens[0], self.builder
        name, script = names.take_name(self, tokens)
        if builder.own_function(name):
            if not (brackets := tokens.take(*known.BRACKETS)):
                raise at.error(f"{name} is a function", "Write its arguments in brackets after it.")
            values = operators.arguments(self, brackets, brackets.parts[0])
            return builder.call(builder.at(at, name), name, values)
        is_family = builder.is_family(name)
        value = names.member(self, at, name, script, tokens) if is_family else builder.names[name]
        builder.require_value(builder.at(at, name), value)
        place = int(tokens.next == "^")
        is_applied = value.type.is_pointwise and tokens.ahead(place) == "()"
        if is_applied and texts(tokens[place].parts[0]) == [self.dummy]:
            del tokens[place]
        return value


def unexpected(token: Token) -> InputError:
    """The error for a token that has no meaning where it stands."""
    if advice := known.OF_FUNCTIONS.get(token.text):
        return token.error(f"{token.text} cannot be read here", advice)
    if lacking := known.LACKING.get(token.text):
        return token.error(f"{token.text} cannot be checked: the claim language has no {lacking}")
    if token.text == r"\cases":
        return token.error("cases are read only as the whole last side of a display in a paper")
    is_known = token.text in known.INFIX | known.ACCENTS | {r"\dots", r"\otherwise", r"\{", r"\}"}
    if token.text[1:2].isalpha() and not is_known:
        remedy = (
            r"If it is a macro, define it with \newcommand in the file, or in one that it \inputs."
        )
        return token.error(f"the command {token.text} is not known", remedy)
    return token.error("this is not expected here")
