"""Reads statements for people: it refuses what plainly makes no sense, and says what to write.

It builds the same trees as the kernel's own reader, which it extends.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from lark import Token

from sipspaces.language.hints import DECIMAL_FORM
from sipspaces.language.indices import Loop, escape, whole_at
from sipspaces.language.samples import Point, sample_points, value_at
from sipspaces.language.suggestions import suggestion
from sipspaces.language.text import TextPrinter
from sipspaces.numbers import exact_text
from sipspaces.syntax import limits
from sipspaces.syntax.constructions import SIGNATURES
from sipspaces.syntax.domains import DOMAINS, LP
from sipspaces.syntax.errors import Source
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import FUNCTIONS, OPERATIONS
from sipspaces.syntax.parser import Node, own_tokens, subtrees
from sipspaces.syntax.statements import StatementBuilder
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Binder,
    Expr,
    Formula,
    Interval,
    Named,
    Quantifier,
    Space,
    Variable,
    walk,
)
from sipspaces.syntax.typecheck import parameters_of

_ONE_SIDED = "Use sip_plus or sip_minus, which exist in every space"
_INSTEAD = {
    ("sip", "normed"): f"{_ONE_SIDED}, or the domain smooth.",
    ("E", "functions"): "Write integral(...), or use the domain random.",
    ("norm", "functions"): "Write integral(abs(f)^p)^(1/p), or use the domain lp(p).",
    **{
        (function, name): advice
        for name, domain in DOMAINS.items()
        if domain.is_probability
        for function, advice in (
            ("integral", "Write E(...)."),
            ("norm", "Write E(abs(X)^p)^(1/p)."),
        )
    },
}
_SYNONYMS = {"ln": "log", "sgn": "sign", "inner": "sip", "dot": "sip", "mean": "E", "M": "moment"}
_SPELLED_OUT = {
    "acos": "pi/2 - asin(a)",
    "cot": "cos(a)/sin(a)",
    "sec": "1/cos(a)",
    "csc": "1/sin(a)",
    "coth": "cosh(a)/sinh(a)",
    "sech": "1/cosh(a)",
    "asinh": "log(a + sqrt(a^2 + 1))",
    "acosh": "log(a + sqrt(a^2 - 1))",
    "atanh": "log((1 + a)/(1 - a))/2",
}


class Adviser(StatementBuilder):
    """Builds one statement, with a remedy in each error."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.not_smooth: str | None = None
        """Why the p of ``lp(p)`` does not stay above 1, if a point is known where it does not."""
        self._likely_domain = "R"
        self._loops: list[Loop] = []
        self._conditions: list[Formula] = []
        self._range = Interval()

    def remedy(self, fault: str, word: str) -> str | None:
        match fault:
            case "name":
                return self._for_name(word)
            case "function":
                return self._for_function(word)
            case "domain" if word in SIGNATURES:
                return f"Write {SIGNATURES[word][0]}."
            case "domain":
                known = dict.fromkeys([*DOMAINS, *SIGNATURES])
                listing = f"The domains are R, intervals, {', '.join(known)}."
                return suggestion(word, known) or listing
            case "family" if word in FUNCTIONS or word == "P":
                return "Write round brackets, as in E(X^2)."
            case "family":
                return f"Bind one as in  forall n in 1..inf; {word}[1..n] in R: ..."
            case "decimal":
                return DECIMAL_FORM
            case "kink":
                return f"{_ONE_SIDED}, or keep p inside (1, inf)."
            case "place" if (word, self.domain.name) not in _INSTEAD:
                return f"It belongs to {', '.join(_homes(word))}."
        return _INSTEAD.get((word, self.domain.name))

    def _for_name(self, name: str) -> str:
        if name == "e":
            return "Write exp(1) for Euler's number."
        if all(letter in self.names for letter in name):
            return f"Write every product with *, as in {'*'.join(name)}."
        binding = f"Bind it before its first use, as in  forall {name} in {self._likely_domain}:"
        return suggestion(name, self.names) or binding + " ..."

    def _for_function(self, name: str) -> str:
        if name in self.names:
            return f"Write every product with *, as in {name}*(...)."
        meant = _SYNONYMS.get(name, "a" + name[3:] if name.startswith("arc") else name)
        if meant in _SPELLED_OUT:
            return f"Define it before the formula:  let {name}(a) = {_SPELLED_OUT[meant]};"
        return suggestion(meant, FUNCTIONS) or f"The functions are {', '.join(FUNCTIONS)} and P."

    def expression(self, node: Node) -> Expr:
        """An unbound name that is a whole argument of ``norm``, ``E`` or the like is no scalar."""
        if node.data in ("call", "bars", "angles"):
            op = own_tokens(node)[0] if node.data == "call" else "sip"
            takes_members = op in FUNCTIONS and FUNCTIONS[op].needs and op not in self.functions
            for argument in subtrees(node) if takes_members else ():
                if argument.data == "name" and (name := own_tokens(argument)[0]) not in self.names:
                    usual = next(home for home in _homes(op) if home != LP.name)
                    self._likely_domain = TextPrinter().space(self.space) if self.space else usual
                    self.variable(name)
        return super().expression(node)

    def definition(self, node: Node) -> Named:
        """A slip in the body of a function is shown even if the function is never used."""
        parameters, (body,) = parameters_of(node), subtrees(node)
        indices = [name for loop in body.find_data("loop") for name in own_tokens(loop)]
        for part in body.iter_subtrees() if parameters else ():
            if part.data == "name" and own_tokens(part)[0] not in (*parameters, *indices):
                self.variable(own_tokens(part)[0])
            if part.data == "call":
                name = own_tokens(part)[0]
                self.check_form(name, name, (Apply("pi"),) * len(subtrees(part)))
        return super().definition(node)

    def generated(self, node: Node) -> Bind | Quantifier:
        loops, conditions = list(self._loops), list(self._conditions)
        result = super().generated(node)
        self._require_few(node, [interval for _, interval in self._loops])
        self._loops, self._conditions = loops, conditions
        return result

    def binders(self, node: Node) -> tuple[Binder, ...]:
        binders = super().binders(node)
        for bound in node.find_data("bound"):
            self._require_few(bound, self.families.get(own_tokens(bound)[0], ()))
        return binders

    def _require_few(self, node: Node, ranges: Sequence[Interval]) -> None:
        ends = ([whole_at(end, {}) for end in interval.ends] for interval in ranges)
        if (
            prod(max(b - a + 1, 0) for a, b in ends if a is not None and b is not None)
            > limits.TERMS
        ):
            cause = f"this is too large to write out: the limit is {limits.TERMS:,} terms"
            raise self.error(node, cause, "State it for every n, as in  forall n in 1..inf: ...")

    def range(self, node: Node) -> Interval:
        self._range = super().range(node)
        return self._range

    def index(self, name: Token) -> Variable:
        index = super().index(name)
        self._loops.append((index.name, self._range))
        return index

    def filter(self, node: Node) -> Formula:
        self._conditions.append(super().filter(node))
        return self._conditions[-1]

    def member(self, name: Token, indices: list[Node]) -> Expr:
        result = super().member(name, indices)
        if isinstance(result, Apply) and isinstance(family := result.arguments[0], Variable):
            wholes = [loop for loop in self.scalars.items() if loop[1].is_whole]
            places = zip(indices, result.arguments[1:], self.families[family.name], strict=True)
            for at, index, allowed in places:
                if isinstance(index, Variable) and (index.name, allowed) in self._loops:
                    continue
                if found := escape(index, allowed, [*wholes, *self._loops], self._conditions):
                    where = ", ".join(f"{n} = {value}" for n, value in found[0].items())
                    cause = f"this index of {name} is {found[1]}" + f", at {where}" * bool(where)
                    raise self.error(at, cause, "Widen the family, or narrow the range.")
        return result

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        result = super().operation(at, op, *operands)
        if op == "^" and not names_in(result) and _is_out_of_range(*operands):
            raise self.error(at, f"this power is out of range: the limit is 10^±{limits.MAGNITUDE}")
        return result

    def require(self, at: Token, op: str, structure: str) -> None:
        super().require(at, op, structure)
        if self.not_smooth and structure != "norm":
            cause = f"{op} needs 1 < p < inf, but {self.not_smooth}"
            raise self.error(at, cause, self.remedy("kink", op))

    def interval(self, node: Node) -> Interval:
        interval = super().interval(node)
        low, high = (value_at(end, {}) if end else None for end in (interval.low, interval.high))
        if low is not None and high is not None:
            order, closed = (high - low).sign(), interval.low_closed and interval.high_closed
            if order == -1 or (order == 0 and not closed and _is_rational(interval.low)):
                remedy = "The lower end comes first."
                raise self.error(subtrees(node)[0], "this interval is empty", remedy)
        return interval

    def constructed(self, node: Node) -> Space:
        self._likely_domain = "(1, inf)"
        space = super().constructed(node)
        self._likely_domain = "R"
        return space

    def exponent(self, node: Node) -> Expr | None:
        """An exponent that leaves its range at no point tried gets a condition in the result."""
        exponent = super().exponent(node)
        if exponent is None:
            return None
        for point in sample_points(exponent, self.scalars):
            p = value_at(exponent, point)
            order = None if p is None else (p - 1).sign()
            if order == -1:
                cause = f"the exponent of lp must be at least 1, but it is less{_at(point)}"
                remedy = "Write, for example, forall p in [1, inf); x in lp(p)."
                raise self.error(node, cause, remedy)
            ends = (end for n in point for end in (self.scalars[n].low, self.scalars[n].high))
            if order == 0 and all(map(_is_rational, (exponent, *ends))):
                self.not_smooth = self.not_smooth or f"the exponent is 1{_at(point)}"
        return exponent


def _homes(op: str) -> list[str]:
    structure = FUNCTIONS[op].needs if op in FUNCTIONS else "probability"
    return [name for name, domain in DOMAINS.items() if structure in domain.offers]


def _is_rational(node: Expr | None) -> bool:
    """Whether it has no transcendental function and no root. Only such a tie is refused."""
    parts = [u for u in walk(node) if isinstance(u, Apply)] if node else []
    roots = (u.op == "^" and any(v.op == "/" for v in parts) for u in parts)
    return not any(roots) and not any(u.op == "pi" or OPERATIONS[u.op].derivative for u in parts)


def _is_out_of_range(base: Expr, exponent: Expr) -> bool:
    a, r = value_at(base, {}), value_at(exponent, {})
    if a is None or r is None or not a.ball().is_finite() or a.ball().contains(0):
        return False
    return bool(abs(r.ball() * abs(a.ball()).log_base(10)) > limits.MAGNITUDE)


def _at(point: Point) -> str:
    """The point in words, left out when its values are too long to help."""
    values = {name: exact_text(value) for name, value in point.items()}
    if not all(text and len(text) < 14 for text in values.values()):
        return " for some values in range"
    return " at " + ", ".join(f"{name} = {text}" for name, text in values.items()) if point else ""
