"""Between SymPy expressions and trees of the claim language. No text is ever given to SymPy."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from sipspaces.calculus.powers import Symbolic, abs_power, signed_power
from sipspaces.language import InputError
from sipspaces.numbers import rational
from sipspaces.syntax import tree
from sipspaces.syntax.building import fraction, negative, number, product_of, sum_of
from sipspaces.syntax.tree import Apply, Named, Probability, Variable
from sipspaces.syntax.values import RING

FUNCTIONS = {
    "abs": sympy.Abs,
    "sign": sympy.sign,
    "exp": sympy.exp,
    "log": sympy.log,
    "asin": sympy.asin,
    "erf": sympy.erf,
    "Gamma": sympy.gamma,
    "max": sympy.Max,
    "min": sympy.Min,
}
_NAMES = {function: name for name, function in FUNCTIONS.items()}
_SIMPLE = 1000  # the largest denominator of a fraction that a float is taken to mean
_RELATIONS = {"=": "=="}
_HYPERBOLIC = (sympy.cosh, sympy.sinh, sympy.tanh)


class Placeholder(sympy.Dummy):  # type: ignore[misc]
    """A symbol that stands for a tree."""

    node: tree.Expr

    @staticmethod
    def of(node: tree.Expr, name: str, **assumptions: bool) -> Placeholder:
        symbol = Placeholder(name, real=True, **assumptions)
        symbol.node = node
        return symbol


class formal(sympy.Function):  # type: ignore[misc]
    """A function that SymPy knows nothing of. Its first argument is a symbol with its name."""

    is_real = True

    @staticmethod
    def of(name: str, *arguments: Symbolic) -> Symbolic:
        return formal(sympy.Symbol(name), *arguments)


def as_sympy(node: tree.Expr | tree.Formula, symbols: Mapping[str, Symbolic]) -> Symbolic:
    """A name that `symbols` lacks becomes a real symbol.

    >>> from sipspaces.language import parse_term
    >>> as_sympy(parse_term("spow(a, 1/2) + E"), {})
    E + sqrt(Abs(a))*sign(a)
    """
    named = dict(symbols)

    def convert(node: tree.Expr | tree.Formula) -> Symbolic:
        match node:
            case tree.Number(value):
                return sympy.Rational(value.numerator, value.denominator)
            case tree.Apply("pi"):
                return sympy.pi
            case Variable(name) | Named(name) if name in named:
                return named[name]
            case Variable(name):
                return real_symbol(name)
            case Named(name, definition):
                return named.setdefault(name, convert(definition))
            case Apply("neg", (operand,)):
                return -convert(operand)
            case Apply("+" | "-" | "*" | "/" | "^" as symbol, (left, right)):
                return (sympy.Pow if symbol == "^" else RING[symbol])(convert(left), convert(right))
            case Apply(function, arguments):
                return named.get(f"{function}()", _applier(function))(*map(convert, arguments))
            case Probability(event):
                return convert(event)
            case tree.Comparison():
                links = ((convert(a), convert(b), _RELATIONS.get(r, r)) for a, r, b in node.links())
                return sympy.And(*(sympy.Rel(*link) for link in links))
        assert not isinstance(node, tree.Bind)
        join = sympy.And if isinstance(node, tree.Conjunction) else sympy.Or
        return join(*map(convert, node.parts))

    return convert(node)


def ends_of(interval: tree.Interval, symbols: Mapping[str, Symbolic]) -> tuple[Symbolic, Symbolic]:
    low = as_sympy(interval.low, symbols) if interval.low else -sympy.oo
    return low, as_sympy(interval.high, symbols) if interval.high else sympy.oo


def real_symbol(name: str) -> Symbolic:
    return sympy.Symbol(name, real=True)


def _applier(function: str) -> Any:
    others = {
        "sqrt": sympy.sqrt,
        "spow": lambda x, p: sympy.sign(x) * sympy.Abs(x) ** p,
        "indicator": lambda event: sympy.Piecewise((1, event), (0, True)),
    }
    return (FUNCTIONS | others).get(function) or (lambda *a: formal.of(function, *a))


def from_sympy(expression: Symbolic, symbols: dict[str, Symbolic] | None = None) -> tree.Expr:
    """The tree, laid out as a person would write it. `symbols` collects the symbols by name.

    >>> from sipspaces.language import to_text
    >>> a, p = sympy.symbols("a p")
    >>> to_text(from_sympy(signed_power(a, p - 1) / (2 * sympy.sqrt(1 - a))))
    'spow(a, p - 1)/(2*sqrt(1 - a))'
    """
    found = {} if symbols is None else symbols

    def convert(e: Symbolic) -> tree.Expr:
        if isinstance(e, Placeholder):
            return e.node
        if e.is_Symbol:
            if found.setdefault(e.name, e) != e:
                raise InputError(f"two different symbols have the name {e.name}")
            return Variable(e.name)
        if e.is_Rational or e.is_Float:
            return fraction(Fraction(e.p, e.q) if e.is_Rational else _meant(e))
        if e in (sympy.pi, sympy.E):
            return tree.Apply("pi") if e == sympy.pi else Apply("exp", (number(1),))
        if e.is_Add:
            return sum_of([signed(term) for term in _ordered_terms(e)])
        if e.is_Mul or _divides(e):
            return sum_of([signed(e)])
        if e.is_Pow:
            base = convert(e.base)
            return (
                Apply("sqrt", (base,)) if e.exp == sympy.S.Half else _raised(base, convert(e.exp))
            )
        if isinstance(e, _HYPERBOLIC):
            return convert(e.rewrite(sympy.exp))
        if isinstance(e, formal):
            return Apply(e.args[0].name, tuple(map(convert, e.args[1:])))
        if isinstance(e, abs_power):
            return _raised(Apply("abs", (convert(e.args[0]),)), convert(e.args[1]))
        if isinstance(e, signed_power):
            return Apply("spow", tuple(map(convert, e.args)))
        if e.func not in _NAMES:
            raise InputError(f"{e} cannot be written in the claim language")
        return Apply(_NAMES[e.func], tuple(map(convert, sorted(e.args, key=_place))))

    def signed(term: Symbolic) -> tree.Expr:
        c, rest = _with_odd_powers(term).as_coeff_Mul(rational=True)
        above: list[tree.Expr] = [] if abs(c.p) == 1 else [number(abs(c.p))]
        below: list[tree.Expr] = [] if c.q == 1 else [number(c.q)]
        for factor in sorted(sympy.Mul.make_args(rest), key=_rank) if rest != 1 else ():
            if _divides(factor):
                below.append(convert(1 / factor))
            else:
                above.append(convert(factor))
        size = Apply("/", (product_of(above), product_of(below))) if below else product_of(above)
        return negative(size) if c < 0 else size

    if not isinstance(expression, sympy.Expr):
        raise InputError(f"expected a number or an expression, not {expression!r}")
    return convert(expression)


def _divides(factor: Symbolic) -> bool:
    return bool(factor.is_Pow and factor.exp.is_number and factor.exp.is_negative)


def _with_odd_powers(product: Symbolic) -> Symbolic:
    """With |u|^3 in place of u^2 |u|, which is how SymPy writes it."""
    powers = dict(product.as_powers_dict())
    for size in [u for u, e in powers.items() if isinstance(u, sympy.Abs) and e == 1]:
        for u in (size.args[0], -size.args[0]):
            if (k := sympy.S(powers.get(u, 0))).is_even and k.is_positive:
                product = product / (u**k * size) * abs_power(size.args[0], k + 1)
                break
    return product


def _meant(e: Symbolic) -> Fraction:
    """The simple fraction that a float was rounded from, as in x**(1/3), or else its decimal."""
    simple = Fraction(float(e)).limit_denominator(_SIMPLE)
    return simple if sympy.Float(float(simple)) == e else rational(str(e))


def _raised(base: tree.Expr, exponent: tree.Expr) -> tree.Expr:
    return base if exponent == number(1) else Apply("^", (base, exponent))


def _place(e: Symbolic) -> list[tuple[int, str]]:
    """Directions y1, y2, ... and then coordinates, in their natural order."""
    names = [s.name for s in e.free_symbols]
    chosen = next(filter(None, ([n for n in names if n[0] == c] for c in "dyxf")), [])
    return sorted((len(name), name) for name in chosen)


def _ordered_terms(e: Symbolic) -> list[Symbolic]:
    terms = e.as_ordered_terms()
    if any(s.name[0] in "dy" for s in e.free_symbols):
        terms.sort(key=_place)
    first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
    return [first, *(term for term in terms if term is not first)]


def _rank(factor: Symbolic) -> tuple[int, bool, Any]:
    """Constants come first in a product, then named parts, then coordinates, then directions."""
    letters = {s.name[0] for s in factor.free_symbols}
    named = any(isinstance(s, Placeholder) and s.name[0] == "n" for s in factor.free_symbols)
    rank = 3 if letters & {"d", "y"} else 2 if letters & {"x", "f"} else int(named)
    return rank, factor.is_Add, sympy.default_sort_key(factor)
