"""Reads statements for people: it refuses what plainly makes no sense, and says what to write.

It builds the same trees as the kernel's own reader, which it extends.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from lark import Token

from sipspaces.language.definedness import law_conditions
from sipspaces.language.function_advice import FunctionAdviser
from sipspaces.language.hints import DECIMAL_FORM
from sipspaces.language.indices import RELATIONS, Loop, escape, whole_at
from sipspaces.language.samples import Point, sample_points, value_at
from sipspaces.language.suggestions import suggestion
from sipspaces.language.text import TextPrinter
from sipspaces.numbers import exact_text
from sipspaces.syntax import limits
from sipspaces.syntax.constructions import SIGNATURES
from sipspaces.syntax.domains import CLASSES, DOMAINS, LP, MAPS, RANDOM
from sipspaces.syntax.errors import Source
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.laws import LAWS
from sipspaces.syntax.operations import FUNCTIONS, OPERATIONS
from sipspaces.syntax.parser import PREDICATES, Node, own_tokens, parts_named, subtrees
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Binder,
    Comparison,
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
    ("norm", "functions"): "Write norm(f, p) with its exponent, or use the domain lp(p).",
    **{
        (function, name): advice
        for name, domain in DOMAINS.items()
        if domain.is_probability
        for function, advice in (
            ("integral", "Write E(...)."),
            ("norm", "Write norm(X, p), which is E(abs(X)^p)^(1/p)."),
        )
    },
}
_SYNONYMS = {"sgn": "sign", "inner": "sip", "dot": "sip", "mean": "E", "M": "moment"}
_NORMAL = "Write normal(m, v), where v is the variance."
_OTHER_LAWS = {
    "N": "Write 1..inf or 0..inf for whole numbers, and normal(m, v) for a normal law.",
    "gaussian": _NORMAL,
    "Gaussian": f"Write gaussian for a centred family of any covariance. {_NORMAL}",
    "binomial": "Bind X[1..n] in bernoulli(q), and use their sum.",
    "exp": "Write exponential(r), where r is the rate.",
    "U": "Write uniform(a, b).",
}
SPELLED_OUT = {
    "acos": "pi/2 - asin(a)",
    "cot": "cos(a)/sin(a)",
    "sec": "1/cos(a)",
    "csc": "1/sin(a)",
    "coth": "cosh(a)/sinh(a)",
    "sech": "1/cosh(a)",
    "csch": "1/sinh(a)",
    "erfc": "1 - erf(a)",
    "asinh": "log(a + sqrt(a^2 + 1))",
    "acosh": "log(a + sqrt(a^2 - 1))",
    "atanh": "log((1 + a)/(1 - a))/2",
}
"""Functions that the language lacks, in those that it has."""


class Adviser(FunctionAdviser):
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
        if advice := super().remedy(fault, word):
            return advice
        match fault:
            case "name":
                return self._for_name(word)
            case "function":
                return self._for_function(word)
            case "domain" if word in SIGNATURES:
                return f"Write {SIGNATURES[word][0]}."
            case "domain":
                forms = {name: name for name in (*DOMAINS, *SIGNATURES)}
                forms |= {name: law.form for name, law in LAWS.items()}
                forms |= {name: f"{name}(V)" for name in MAPS}
                forms |= {name: row.form for name, row in CLASSES.items()}
                listing = f"The domains are R, intervals, {', '.join(forms.values())}."
                return _OTHER_LAWS.get(word) or suggestion(word, forms) or listing
            case "law":
                return _OTHER_LAWS.get(word)
            case "family" if word in FUNCTIONS:
                return f"Write round brackets, as in {FUNCTIONS[word].form}."
            case "family":
                return f"Bind one as in  forall n in 1..inf; {word}[1..n] in R: ..."
            case "decimal":
                return DECIMAL_FORM
            case "kink" if word == "proj":
                return "Keep p inside (1, inf), where each point has one nearest point."
            case "kink":
                return f"{_ONE_SIDED}, or keep p inside (1, inf)."
            case "place" if word == "E" and self.domain.member.is_vector:
                return f"Bind a random vector, as in X in random({self.written_space()})."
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
        if name in PREDICATES:
            return f"{name}(...) is a formula, not a number. Join it to others with 'and' or =>."
        if name in LAWS:
            return f"A law belongs in a binder, as in  forall X in {LAWS[name].form}: ..."
        meant = _SYNONYMS.get(name, "a" + name[3:] if name.startswith("arc") else name)
        if meant in SPELLED_OUT:
            return f"Define it before the formula:  let {name}(a) = {SPELLED_OUT[meant]};"
        known = [*FUNCTIONS, "indicator"]
        return suggestion(meant, known) or f"The functions are {', '.join(known)} and P."

    def expression(self, node: Node) -> Expr:
        """An unbound name that is a whole argument of ``norm``, ``E`` or the like is no scalar."""
        if node.data in ("call", "member", "bars", "angles"):
            op = own_tokens(node)[0] if node.data in ("call", "member") else "sip"
            takes_members = (
                op in FUNCTIONS
                and FUNCTIONS[op].needs
                and (FUNCTIONS[op].takes not in ("maps", "points") or op == "outer")
                and op not in self.names
            )
            for argument in subtrees(node)[: None if op != "norm" else 1] if takes_members else ():
                if argument.data == "name" and (name := own_tokens(argument)[0]) not in self.names:
                    usual = next(home for home in _homes(op) if home != LP.name)
                    self._likely_domain = self.written_space() or usual
                    self.variable(name)
        return super().expression(node)

    def definition(self, node: Node) -> Named:
        """A slip in the body of a function is shown even if the function is never used."""
        parameters, (body,) = parameters_of(node), subtrees(node)
        indices = [name for loop in body.find_data("loop") for name in own_tokens(loop)]
        calls = (u for u in body.find_data("call") if own_tokens(u)[0] == "dim")
        spaces = [id(part) for call in calls for part in subtrees(call)]
        own = (*parameters, *indices)
        for part in body.iter_subtrees() if parameters else ():
            if part.data == "name" and own_tokens(part)[0] not in own and id(part) not in spaces:
                self.variable(own_tokens(part)[0])
            if part.data == "call" and (name := own_tokens(part)[0]) not in (
                *own,
                "P",
                "indicator",
            ):
                if self.is_map(name) or (name == "norm" and len(subtrees(part)) == 2):
                    continue
                arguments = (Apply("pi") for u in subtrees(part) if u.data != "variables")
                self.check_form(name, self.called(name), tuple(arguments))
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
        written = (u for group in parts_named(node, "binders") for u in subtrees(group))
        for binder, text in zip(binders, written, strict=True):
            if isinstance(binder.domain, Space) and binder.domain.law:
                self._require_parameters(subtrees(text)[-1], binder.domain.law)
        return binders

    def _require_parameters(self, node: Node, law: Apply) -> None:
        """Refuses constants that no law has, as in ``normal(0, -1)``."""
        for condition in law_conditions(law):
            for a, relation, b in condition.links() if isinstance(condition, Comparison) else ():
                gap = value_at(Apply("-", (a, b)), {})
                sign = None if gap is None else gap.sign()
                if sign is not None and not RELATIONS[relation](sign, 0):
                    row = LAWS[law.op]
                    raise self.error(node, f"{row.form} needs {row.defined_if}")

    def variables(self, node: Node) -> tuple[Expr, ...]:
        for part in subtrees(node):
            if part.data == "name" and (name := own_tokens(part)[0]) not in self.names:
                self._likely_domain = RANDOM.name
            elif part.data == "name" and len(self.families.get(name, ())) == 1:
                ends = TextPrinter().interval(self.families[name][0])
                remedy = f"List its members, as in {name}[i] for i in {ends}."
                raise self.error(name, f"{name} is a family", remedy)
        return super().variables(node)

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
        self._loops += [(index.name, self._range)] * self._range.is_whole
        return index

    def continuum(self, node: Node) -> Interval | Space:
        self._range = Interval()
        return super().continuum(node)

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
        if self.not_smooth and structure not in ("norm", *RANDOM.offers):
            cause = f"{op} needs 1 < p < inf, but {self.not_smooth}"
            raise self.error(at, cause, self.remedy("kink", op))

    def interval(self, node: Node) -> Interval:
        return self._nonempty(node, super().interval(node))

    def limited(self, node: Node, is_alone: bool) -> tuple[Node, Interval]:
        name, interval = super().limited(node, is_alone)
        return name, self._nonempty(node, interval)

    def _nonempty(self, node: Node, interval: Interval) -> Interval:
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
