"""Printing trees as LaTeX mathematics (amsmath and amssymb, or MathJax)."""

from __future__ import annotations

import re
import unicodedata
from itertools import accumulate

from sipspaces.language.text import Binding, Printed, TextPrinter
from sipspaces.syntax.domains import LP
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.laws import LAWS
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Expr,
    Formula,
    Interval,
    Named,
    Number,
    Quantifier,
    Space,
    Statement,
    Universal,
    walk,
)

_WORDS = {
    "!=": r"\ne",
    "<=": r"\le",
    ">=": r"\ge",
    "=>": r"\implies",
    "<=>": r"\iff",
    "and": r"\text{ and }",
    "or": r"\text{ or }",
    "let": r"\text{let }",
    "is invertible": r"\text{ is invertible}",
    "Id": r"\mathrm{Id}",
    "forall": r"\forall\,",
    "in": r"\in",
    "has law": r"\sim",
    "|": r"\mid",
    "inf": r"\infty",
    "pi": r"\pi",
    "·": r"\cdot",
    "R": r"\mathbb{R}",
    ";": r";\;",
    ":": r"\colon\quad",
}
LOEWNER_SIGNS = {"<": r"\prec", "<=": r"\preceq", ">": r"\succ", ">=": r"\succeq"}
_MARKS = {"inv": "-1", "adjoint": "*"}
# By function and number of arguments; #1 stands for the first argument.
_NOTATION = {
    ("norm", 1): r"\left\|#1\right\|",
    ("norm", 2): r"\left\|#1\right\|_{#2}",
    ("abs", 1): r"\left|#1\right|",
    ("sip", 2): r"\left\langle #1, #2 \right\rangle",
    ("sip_plus", 2): r"\left\langle #1, #2 \right\rangle_{+}",
    ("sip_minus", 2): r"\left\langle #1, #2 \right\rangle_{-}",
    # The functional that supports #1, extreme in the direction #3, in L^#4.
    ("support", 2): r"f_{#1}\left(#2\right)",
    ("support", 3): r"f_{#1,#3}\left(#2\right)",
    ("support", 4): r"f_{#1,#3}^{(#4)}\left(#2\right)",
    ("floor", 1): r"\left\lfloor #1\right\rfloor ",
    ("binomial", 2): r"\binom{#1}{#2}",
    ("E", 1): r"\mathbb{E}\left[#1\right]",
    ("moment", 1): r"\operatorname{moment}\left(#1\right)",
    ("cumulant", 1): r"\operatorname{cum}\left(#1\right)",
    ("sqrt", 1): r"\sqrt{#1}",
    ("integral", 1): r"\int\left(#1\right)\,d\mu",
}
_FUNCTIONS = {
    "P": r"\mathbb{P}",
    "Gamma": r"\Gamma",
    "asin": r"\arcsin",
    "moment": "M",
    "cumulant": r"\kappa",
    "dual": r"\operatorname{J}",
    "atan": r"\arctan",
    **{name: "\\" + name for name in ("exp", "log", "min", "max", "sin", "cos", "tan")},
    "trace": r"\operatorname{tr}",
    **{name: "\\" + name for name in ("sinh", "cosh", "tanh", "det", "dim")},
}
BARE_FUNCTIONS = frozenset(name for name, row in FUNCTIONS.items() if row.derivative) - {"sqrt"}
"""The functions that papers often write with no brackets, as in log x."""
WHOLE_LETTERS = frozenset("ijk")
"""The letters that stand for whole numbers wherever a range is given by inequalities."""
GREEK: dict[str, str] = dict(
    zip(
        "αβγδεζηθικλμνξρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
        re.findall(
            r"\w+",
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau"
            " upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
        ),
        strict=True,
    )
)
_TALL = re.compile(r"\\frac|\\int|\\sum|\\prod|\\binom")
_LONG = 30  # TeX cannot break a line in a fraction, a root or stretched delimiters: keep them short


def width(latex: str) -> int:
    r"""About the number of symbols that `latex` prints.

    >>> width(r"\sigma_{X Y}")
    3
    """
    silent = r"\\(left|right|[bB]ig[lr]|math[a-z]+|text|operatorname|frac|,|;)|[{}^_ ]"
    return len(re.sub(r"\\([A-Za-z]+|.)", "x", re.sub(silent, " ", latex)).replace(" ", ""))


def _letters(word: str) -> str:
    """A run of letters, digits and underscores as one italic symbol."""
    if GREEK.get(word, word) in GREEK.values():
        return "\\" + GREEK.get(word, word)
    if word.isascii() and (word.isdigit() or (len(word) == 1 and word.isalpha())):
        return word
    escaped = (rf"{{\{GREEK[c]}}}" if c in GREEK else c.replace("_", r"\_") for c in word)
    return rf"\mathit{{{''.join(escaped)}}}"


def _sized(template: str, arguments: list[str]) -> str:
    """The filled template. Its delimiters grow around something tall, and bars around bars."""
    inside = "".join(arguments)
    left, right = "", ""
    if _TALL.search(inside):
        left, right = (r"\bigl", r"\bigr") if width(inside) > _LONG else (r"\left", r"\right")
    if "|" in template and "|" in inside:
        larger = re.search(r"\\(left|bigl)\\?\|", inside)
        left, right = (r"\Bigl", r"\Bigr") if larger else (r"\bigl", r"\bigr")
    template = template.replace(r"\left", left).replace(r"\right", right)
    return re.sub(r"#(\d)", lambda slot: arguments[int(slot[1]) - 1], template)


def _stacked(lines: list[str]) -> str:
    """The subscript of a sum sign."""
    joined = r" \\ ".join(lines)
    return rf"_{{\substack{{{joined}}}}}" if lines[1:] else f"_{{{lines[0]}}}"


def _has_bare_slash(latex: str) -> bool:
    depths = accumulate((c in "({") - (c in ")}") for c in latex)
    return any(c == "/" and not depth for c, depth in zip(latex, depths, strict=True))


def _is_operator(node: Expr) -> bool:
    """Also in an untyped tree, where only the names of maps have their types."""
    match node:
        case Apply("Id" | "inv" | "adjoint" | "outer" | "@^"):
            return True
        case Apply("@" | "/" | "^" | "[]" | "neg", (part, *_)) | Bind("sum", _, part):
            return _is_operator(part)
        case Apply("+" | "-" | "*", parts) if not node.type.is_vector:
            return _is_operator(parts[1]) or (node.op == "*" and _is_operator(parts[0]))
    return node.type.is_operator


def _is_of_gradients(node: Expr) -> bool:
    """Whether it is a gradient, or a combination with one, which papers pair with a vector."""
    if isinstance(node, Apply) and node.op in ("+", "-", "*", "/", "neg"):
        return any(map(_is_of_gradients, node.arguments))
    return isinstance(node, Apply) and node.op == "grad"


def _has_value(node: Expr) -> bool:
    return any(isinstance(u, Apply) and u.op in ("value", "infimum") for u in walk(node))


def _ends_in_sum(node: Expr) -> bool:
    """Whether it ends in a sum of values, which might be taken to hold a value after it."""
    if isinstance(node, Apply) and node.op in ("+", "-", "*", "neg"):
        return _ends_in_sum(node.arguments[-1])
    is_sum = isinstance(node, Bind) and node.op in ("sum", "prod") and _has_value(node)
    return is_sum or (isinstance(node, Bind) and _ends_in_sum(node.body))


class LatexPrinter(TextPrinter):
    """The notation of papers, with brackets wherever it would have two readings.

    The s.i.p. has angle brackets, as in Der and Lee, and the duality map is J.
    """

    def word(self, word: str) -> str:
        return _WORDS.get(word, word)

    def name(self, name: str) -> str:
        if name in ("inf", "·"):
            return self.word(name)
        name = unicodedata.normalize("NFKC", name)
        if indexed := re.fullmatch(r"([^\W\d_]+)(?:_([^\W_]+)|(\d+))", name):
            return f"{_letters(indexed[1])}_{{{_letters(indexed[2] or indexed[3])}}}"
        return _letters(name)

    def brackets(self, inside: str) -> str:
        return _sized(r"\left(#1\right)", [inside])

    def number(self, number: Number) -> Printed:
        value = number.value
        if number.spelling and "e" in number.spelling.lower():
            mantissa, exponent = number.spelling.lower().split("e")
            return rf"{mantissa} \cdot 10^{{{int(exponent)}}}", Binding.PRODUCT
        if number.spelling or value.denominator == 1:
            return super().number(number)
        fraction = rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
        return ("-" + fraction, Binding.SIGN) if value < 0 else (fraction, Binding.POWER)

    def negative(self, operand: Printed) -> Printed:
        binding = Binding.REACH if operand[1] == Binding.REACH else Binding.SIGN
        return "-" + self.after_operator(Binding.REACH, operand), binding

    def operation(self, operator: str, left: Printed, right: Printed) -> Printed:
        match operator:
            case "/" if max(width(left[0]), width(right[0])) > _LONG:
                return _slashed(self, left, right)
            case "/" if left[0].startswith("-") and left[1] > Binding.SUM:
                return rf"-\frac{{{left[0][1:]}}}{{{right[0]}}}", Binding.SIGN
            case "/":
                return rf"\frac{{{left[0]}}}{{{right[0]}}}", Binding.POWER
            case "^":
                return f"{self.at_least(Binding.ATOM, left)}^{{{right[0]}}}", Binding.POWER
            case "*":
                factor = self.after_operator(Binding.REACH, right)
                # Side by side, 2 and 1/3 would read as a mixed number, and 2 and 3 as 23.
                times = r" \cdot " if re.match(r"[\d.]|\\frac", factor) else r"\,"
                # And a/b c would read as a/(b c).
                times = r" \cdot " if _has_bare_slash(left[0]) else times
                binding = Binding.REACH if right[1] == Binding.REACH else Binding.PRODUCT
                return self.at_least(Binding.PRODUCT, left) + times + factor, binding
        return super().operation(operator, left, right)

    def __call__(self, node: Expr) -> Printed:
        match node:
            case Apply("spow", (base, exponent)):
                power = rf"\langle {self.exponent(exponent)[0]}\rangle"
                return self.operation("^", self._base(base), (power, Binding.ATOM))
            case Apply("^" | "@^", (base, exponent)):
                return self.operation("^", self._base(base), self.exponent(exponent))
        return super().__call__(node)

    def _base(self, node: Expr) -> Printed:
        """A power after log(1 + a) or E[X - m] might be taken for part of the argument."""
        match node:
            case Apply("E", (Apply("+" | "-") | Bind(),)):
                return self(node)[0], Binding.POWER
            case Apply(op, (inside,)) if op in BARE_FUNCTIONS or op == "trace":
                is_simple = self(inside)[1] == Binding.ATOM
                return self(node)[0], Binding.ATOM if is_simple else Binding.POWER
        return self(node)

    def apply(self, node: Apply, arguments: list[Printed]) -> Printed:
        match node.op, arguments:
            case "sqrt", [inside] if width(inside[0]) > _LONG:
                return self.operation("^", inside, ("1/2", Binding.PRODUCT))
            case "abs", [(inside, _)] if getattr(node.arguments[0], "op", None) == "abs":
                return self.call("abs", [self.brackets(inside)])  # Two bars would be a norm.
            case "factorial", [n]:
                return self.at_least(Binding.ATOM, n) + "!", Binding.POWER
            case "inv" | "adjoint", [_]:
                mark = _MARKS[node.op], Binding.ATOM
                return self.operation("^", self._base(node.arguments[0]), mark)
            case "()", [function, vector] if _is_operator(node.arguments[0]):
                return self._image(function, vector, node.arguments[1])
            case "()", [function, vector] if _is_of_gradients(node.arguments[0]):
                return self.call("sip", [function[0], vector[0]])
            case "grad", [function, x]:
                return rf"\nabla {function[0]}{self.brackets(x[0])}", Binding.POWER
            case "proj", [convex_set, x]:
                return rf"\Pi_{{{convex_set[0]}}}{self.brackets(x[0])}", Binding.ATOM
            case "infimum", [function]:
                return rf"\inf {function[0]}", Binding.REACH
            case "-", [left, right] if _ends_in_sum(node.arguments[0]) and _has_value(
                node.arguments[1]
            ):
                return self.operation("-", (self.brackets(left[0]), Binding.ATOM), right)
            case "*", [left, right] if _is_operator(node) and re.search(r"{tr}|\\det", left[0]):
                # With no dot, the operator might be part of the argument of the trace.
                factors = self.at_least(Binding.PRODUCT, left), self.at_least(Binding.POWER, right)
                return r" \cdot ".join(factors), Binding.PRODUCT
            case "@", [left, right] if right[1] == Binding.REACH:
                return self.operation("*", left, (self.brackets(right[0]), Binding.ATOM))
            case "outer", [column, row]:  # Authors differ on which factor of a tensor is the row.
                row = self.operation("^", self._base(node.arguments[1]), (r"\top", Binding.ATOM))
                return f"{self.at_least(Binding.ATOM, column)} {row[0]}", Binding.REACH
            case "norm_q", [vector, _]:
                return self.call("norm", [vector[0], self.exponent(node.arguments[1])[0]])
            case "tensor", [factor]:
                return factor
            case "tensor", factors:
                printed = (self.at_least(Binding.POWER, factor) for factor in factors)
                return r" \otimes ".join(printed), Binding.PRODUCT
        return super().apply(node, arguments)

    def _image(self, operator: Printed, vector: Printed, argument: Expr) -> Printed:
        """A x and A B x, but A(x + y)."""
        is_image = isinstance(argument, Apply) and argument.op == "()"
        is_bare = is_image or (vector[1] == Binding.ATOM and not isinstance(argument, Number))
        written = f" {vector[0]}" if is_bare else self.brackets(vector[0])
        return self.at_least(Binding.POWER, operator) + written, Binding.PRODUCT

    def named(self, node: Named) -> Printed:
        if node.is_built_in and node.name == "norm":
            f, q = node.arguments
            return self.call("norm", [self.render(f), self.exponent(q)[0]])
        return super().named(node)

    def relation(self, node: Comparison, sign: str) -> str:
        is_loewner = sign in LOEWNER_SIGNS and any(map(_is_operator, node.operands))
        return LOEWNER_SIGNS[sign] if is_loewner else self.word(sign)

    def membership(self, names: list[str], domain: Interval | Space) -> str:
        may_be_whole = isinstance(domain, Interval) and domain.ends and WHOLE_LETTERS & set(names)
        return super().membership(names, domain) + r" \subset \mathbb{R}" * bool(may_be_whole)

    def universal(self, node: Universal) -> str:
        where = r",\ ".join(self.memberships(node))
        if condition := node.condition:
            is_own = isinstance(condition, Comparison) and names_in(condition) & set(node.names)
            written = self.formula(condition)
            where += rf" \text{{ with }} {written if is_own else self.brackets(written)}"
        return self.brackets(rf"{self.formula(node.body)} \text{{ for all }} {where}")

    def member(self, family: str, indices: list[Printed]) -> Printed:
        base = f"{{{family}}}" if "_{" in family else family
        return f"{base}_{{{','.join(text for text, _ in indices)}}}", Binding.ATOM

    def bind(self, node: Bind) -> Printed:
        below = [self.formula(node.condition)] if node.condition else []
        if node.op == "list":
            where = r",\ ".join([*self._bounds(node), *below])
            return f"{self.brackets(self.render(node.body))}_{{{where}}}", Binding.POWER
        if node.op in ("max", "min"):
            signs = rf"\{node.op}" + _stacked([*self._bounds(node), *below])
        else:
            signs = ""
            for name, interval in zip(node.names, node.ranges, strict=True):
                low, high = (self.exponent(end)[0] for end in interval.ends)
                lines = [f"{self.name(name)}={low}", *below * (name == node.names[-1])]
                signs += rf"\{node.op}{_stacked(lines)}^{{{high}}}"
        last = node.body
        while isinstance(last, Apply) and last.op in ("*", "/"):
            last = last.arguments[1]
        # A last factor that lacks the index might stand outside, which matters unless in a sum.
        is_loose = not names_in(last) & set(node.names) and last is not node.body
        has_sign = any(isinstance(part, Bind) for part in walk(node.body))
        least = Binding.POWER if is_loose and (node.op != "sum" or has_sign) else Binding.REACH
        return f"{signs} {self.after_operator(least, self(node.body))}", Binding.REACH

    def _bounds(self, node: Bind | Quantifier) -> list[str]:
        ends = ([self.exponent(end)[0] for end in interval.ends] for interval in node.ranges)
        pairs = zip(node.names, ends, strict=True)
        return [
            rf"{low} \le {name} \le {high}"
            if name in WHOLE_LETTERS
            else rf"{self.name(name)} = {low}, \dots, {high}"
            for name, (low, high) in pairs
        ]

    def generator(self, node: Bind | Quantifier) -> str:
        where = [*self._bounds(node), *([self.formula(node.condition)] if node.condition else [])]
        words = r"\text{ for all }" if node.op == "all" else r"\text{ for some }"
        return self.brackets(self.render(node.body) + words + r",\ ".join(where))

    def listing(self, variables: tuple[Expr, ...]) -> str:
        return ", ".join(map(self.render, variables))

    def range(self, low: str, high: str) -> str:
        ends = (end for end in (low, r"\dots", high) if not end.endswith(r"\infty"))
        written = ", ".join(ends)
        return r"\mathbb{Z}" if written == r"\dots" else rf"\{{{written}\}}"

    def shaped(self, name: str, ranges: tuple[Interval, ...]) -> str:
        if not ranges:
            return self.name(name)
        first, last = ([self.exponent(r.ends[side]) for r in ranges] for side in (0, 1))
        return r", \dots, ".join(self.member(self.name(name), at)[0] for at in (first, last))

    def exponent(self, node: Expr) -> Printed:
        return _ScriptPrinter()(node)

    def call(self, function: str, arguments: list[str]) -> Printed:
        if template := _NOTATION.get((function, len(arguments))):
            binding = Binding.POWER if function == "integral" else Binding.ATOM
            return _sized(template, arguments), binding
        escaped = function.replace("_", r"\_")
        letter = re.fullmatch(r"[^\W\d_]_?\d*", function)
        plain = self.name(function) if letter else rf"\operatorname{{{escaped}}}"
        symbol = _FUNCTIONS.get(function, plain)
        return symbol + self.brackets(", ".join(arguments)), Binding.ATOM

    def indicator(self, event: str) -> str:
        return r"\mathbf{1}" + _sized(r"\left\{#1\right\}", [event])

    def option(self, key: str) -> str:
        return rf"\mathrm{{{key}}}"

    def law(self, name: str, parameters: list[str]) -> str:
        symbol = r"\mathcal{N}" if LAWS[name].is_gaussian else rf"\mathrm{{{name}}}"
        return symbol + (self.brackets(", ".join(parameters)) if parameters else "")

    def space(self, space: Space) -> str:
        if not space.maps or space.maps.defined_by:
            return super().space(space)
        base = self.fixed_space(space)
        if space.member.is_operator:
            return r"\mathcal{L}" + self.brackets(base)
        return (self.brackets(base) if space.domain == LP else base) + "^{*}"

    def fixed_space(self, space: Space) -> str:
        if space.construction:
            return self.argument(space.construction)
        if space.domain != LP:
            return rf"\mathrm{{{space.domain.name}}}"
        exponent = self.exponent(space.exponent)[0] if space.exponent else r"\infty"
        if size := self.exponent(space.size)[0] if space.size else space.dimension:
            return rf"\ell^{{{exponent}}}_{{{size}}}"
        return f"L^{{{exponent}}}"


class _ScriptPrinter(LatexPrinter):
    """For exponents, where a stacked fraction would be too small to read."""

    def number(self, number: Number) -> Printed:
        return super().number(number) if number.spelling else TextPrinter.number(self, number)

    def operation(self, operator: str, left: Printed, right: Printed) -> Printed:
        if operator == "/":
            return _slashed(self, left, right)
        return super().operation(operator, left, right)


def _slashed(printer: LatexPrinter, left: Printed, right: Printed) -> Printed:
    return TextPrinter.operation(printer, "/", left, right)


def to_latex(node: Expr | Formula | Statement) -> str:
    r"""`node` as LaTeX, without the surrounding dollar signs.

    >>> from sipspaces.language import parse_formula
    >>> print(to_latex(parse_formula("sip(x1, y)/2 <= alpha*norm(x1)^2")))
    \frac{\langle x_{1}, y \rangle}{2} \le \alpha\,\|x_{1}\|^{2}
    """
    return LatexPrinter().render(node)
