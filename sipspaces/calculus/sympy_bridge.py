"""Trees and exact numbers as SymPy expressions, and back. No text is ever given to SymPy."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

import sympy

from sipspaces.calculus.sympy_classes import (
    Enclosed,
    Placeholder,
    Symbolic,
    abs_power,
    formal,
    owens_t,
    signed_power,
)
from sipspaces.language import InputError, parse_term
from sipspaces.numbers import Real, exact_text, rational
from sipspaces.numbers.arithmetic import EXACT_SCALARS, Scalars, Value
from sipspaces.syntax import operations, tree
from sipspaces.syntax.building import fraction, negative, number, product_of, sum_of
from sipspaces.syntax.fold import Fold
from sipspaces.syntax.tree import Apply, Expr, Named, Probability, Variable
from sipspaces.syntax.values import RING, Values

Functions = Mapping[str, Callable[..., Symbolic]]

_SPELLINGS = {"abs": "Abs", "max": "Max", "min": "Min", "Gamma": "gamma"}
FUNCTIONS: Functions = {
    name: function
    for name, op in operations.FUNCTIONS.items()
    if op.takes == "numbers" and (function := getattr(sympy, _SPELLINGS.get(name, name), None))
} | {"owens_t": owens_t}
"""SymPy's function for each row of the table. A row that it lacks has a definition."""
_NAMES = {function: name for name, function in FUNCTIONS.items()}
_NAMES |= {sympy.Add: "+", sympy.Mul: "*", sympy.Pow: "^", type(sympy.pi): "pi"}
_BY_SIGNS = (sympy.Abs, sympy.sign, sympy.Max, sympy.Min)
_SIMPLE = 1000  # the largest denominator of a fraction that a float is taken to mean
_LONGEST = 2000  # characters of a closed form


def applied(op: str, *arguments: Symbolic) -> Symbolic:
    """An operation at SymPy expressions. One that the table lacks is left `formal`.

    The sign of a number is decided exactly, since SymPy can misjudge it.

    >>> applied("sign", sympy.log(1 + sympy.Rational(1, 10**30)))
    1
    """
    match op, arguments:
        case "pi", _:
            return sympy.pi
        case "neg", (u,):
            return -u
        case "^", (base, exponent):
            # SymPy overflows when it looks for roots of integers beyond the range of floats.
            return sympy.Pow(base, exponent, evaluate=not (base.is_Integer and base > 2**1000))
    if op in RING:
        return RING[op](*arguments)
    if op not in FUNCTIONS:
        defined = op in operations.OPERATIONS and operations.OPERATIONS[op].definition
        return (
            _Converter({}, {}).by_definition(op, arguments)
            if defined
            else formal.of(op, *arguments)
        )
    if sympy.nan in arguments:  # SymPy's Max would raise an error.
        return sympy.nan
    if FUNCTIONS[op] in _BY_SIGNS and all(map(is_number, arguments)):
        return to_sympy(Values(EXACT_SCALARS, {}).applied(op, list(map(to_real, arguments))))
    return _without_reciprocals(FUNCTIONS[op](*arguments))


def _without_reciprocals(e: Symbolic) -> Symbolic:
    """SymPy turns tan(pi/2 - t) into cot(t), which the language lacks."""
    return e.rewrite("sincos") if e.has(sympy.cot, sympy.sec, sympy.csc) else e


class _Converter(Fold[Symbolic]):
    def __init__(self, symbols: Mapping[str, Symbolic], functions: Functions) -> None:
        super().__init__(symbols)
        self._functions = functions
        self._named: dict[int, Symbolic] = {}

    def number(self, node: tree.Number) -> Symbolic:
        return sympy.Rational(node.value.numerator, node.value.denominator)

    def variable(self, node: Variable) -> Symbolic:
        return self.scope[node.name] if node.name in self.scope else real_symbol(node.name)

    def named(self, node: Named) -> Symbolic:
        if id(node) not in self._named:
            self._named[id(node)] = self(node.definition)
        return self._named[id(node)]

    def apply(self, node: Apply, arguments: list[Symbolic]) -> Symbolic:
        own = self._functions.get(node.op)
        return own(*arguments) if own else applied(node.op, *arguments)

    def probability(self, node: Probability) -> Symbolic:
        return self.formula(node.event)

    def event(self, node: tree.Indicator) -> Symbolic:
        return sympy.Piecewise((1, self.formula(node.event)), (0, True))

    def formula(self, node: tree.Formula) -> Symbolic:
        if isinstance(node, tree.Comparison):
            links = ((self(a), self(b), "==" if r == "=" else r) for a, r, b in node.links())
            return sympy.And(*(sympy.Rel(*link) for link in links))
        if isinstance(node, tree.Universal):
            raise ValueError("all(...) has no value here")
        if isinstance(node, tree.Quantifier | tree.Predicate):
            raise ValueError(f"{node.op}(...) has no value here")
        join = sympy.And if isinstance(node, tree.Conjunction) else sympy.Or
        return join(*map(self.formula, node.parts))


def to_sympy(
    value: object, symbols: Mapping[str, Symbolic] | None = None, functions: Functions | None = None
) -> Symbolic:
    """A tree or a number. A name that `symbols` lacks is a real symbol; `functions` come first.

    >>> to_sympy(parse_term("spow(a, 1/2) + E")), to_sympy(Real.of(8) ** Real.of("1/2"))
    (E + sqrt(Abs(a))*sign(a), 2*sqrt(2))
    """
    if isinstance(value, sympy.Basic):
        return value
    if isinstance(value, Expr | tree.Formula):
        convert = _Converter(symbols or {}, functions or {})
        return convert.formula(value) if isinstance(value, tree.Formula) else convert(value)
    real = Real.of(value)
    if (q := real.fraction()) is not None:
        return sympy.Rational(q.numerator, q.denominator)
    text = exact_text(real)
    return to_sympy(parse_term(text)) if text and len(text) <= _LONGEST else Enclosed(real)


def ends_of(interval: tree.Interval, symbols: Mapping[str, Symbolic]) -> tuple[Symbolic, Symbolic]:
    low = to_sympy(interval.low, symbols) if interval.low else -sympy.oo
    return low, to_sympy(interval.high, symbols) if interval.high else sympy.oo


def real_symbol(name: str) -> Symbolic:
    return sympy.Symbol(name, real=True)


def is_number(value: Value) -> bool:
    """Whether the value holds no symbol, and no function that the language lacks."""
    if isinstance(value, Enclosed) or not isinstance(value, sympy.Basic):
        return True
    if value.func in _NAMES:
        return all(map(is_number, value.args))
    return bool(value.is_Rational or value.is_Float or value is sympy.E)


def to_real(value: object) -> Real:
    """A number, or a SymPy expression for which `is_number` holds, as an exact number."""
    return Real.of(evaluated(value, EXACT_SCALARS, {}) if isinstance(value, sympy.Basic) else value)


def evaluated(e: Symbolic, f: Scalars, values: Mapping[Symbolic, Value]) -> Value:
    """The expression in the numbers of `f`, in which its symbols have these values."""
    if e.is_Symbol:
        return values[e]
    if isinstance(e, Enclosed):
        return f.number(e.value)  # type: ignore[arg-type]
    if e.is_Rational or e.is_Float:
        return f.number(Fraction(e.p, e.q) if e.is_Rational else rational(str(e)))
    if e is sympy.E:
        return f.call("exp", f.number(1))
    op, arguments = _NAMES[e.func], [evaluated(u, f, values) for u in e.args]
    return reduce(RING[op], arguments) if op in RING else Values(f, {}).applied(op, arguments)


def from_sympy(
    expression: Symbolic, symbols: dict[str, Symbolic] | None = None, *, opaque: bool = False
) -> Expr:
    """The tree, laid out as a person would write it. `symbols` collects the symbols by name.

    With `opaque`, a part that the language lacks, such as k(x, y), counts as a symbol.

    >>> from sipspaces.language import to_text
    >>> a, p = sympy.symbols("a p")
    >>> to_text(from_sympy(signed_power(a, p - 1) / (2 * sympy.sqrt(1 - a))))
    'spow(a, p - 1)/(2*sqrt(1 - a))'
    """
    if not isinstance(expression, sympy.Expr):
        raise InputError(f"expected a number or an expression, not {expression!r}")
    return TreeWriter({} if symbols is None else symbols, opaque).tree(
        _without_reciprocals(expression)
    )


class TreeWriter:
    """The walk of `from_sympy`. A subclass reads more kinds of expression by extending `tree`."""

    def __init__(self, symbols: dict[str, Symbolic], opaque: bool = False) -> None:
        self._symbols, self._opaque = symbols, opaque

    def tree(self, e: Symbolic) -> Expr:
        if isinstance(e, Placeholder):
            return e.node
        if e.is_Rational or e.is_Float:
            return fraction(Fraction(e.p, e.q) if e.is_Rational else meant(e))
        if e is sympy.E:
            return Apply("exp", (number(1),))
        if e.is_Add:
            return sum_of([self._signed(term) for term in _ordered_terms(e)])
        if e.is_Mul or _divides(e):
            return sum_of([self._signed(e)])
        if e.is_Pow and e.exp is sympy.S.Half:
            return Apply("sqrt", (self.tree(e.base),))
        if e.is_Pow:
            return _raised(*map(self.tree, e.args))
        if isinstance(e, formal):
            return Apply(e.args[0].name, tuple(map(self.tree, e.args[1:])))
        if isinstance(e, abs_power):
            return _raised(Apply("abs", (self.tree(e.args[0]),)), self.tree(e.args[1]))
        if isinstance(e, signed_power):
            return Apply("spow", tuple(map(self.tree, e.args)))
        if e.func in _NAMES:
            return Apply(_NAMES[e.func], tuple(map(self.tree, sorted(e.args, key=_place))))
        if e.is_number and not e.is_real:
            raise InputError(f"{e} is not a finite real number")
        if not (e.is_Symbol or self._opaque):
            raise InputError(f"{e} cannot be written in the claim language")
        name = e.name if e.is_Symbol else str(e)
        if self._symbols.setdefault(name, e) != e:
            raise InputError(f"two different symbols have the name {name}")
        return Variable(name)

    def _signed(self, term: Symbolic) -> Expr:
        c, rest = _with_odd_powers(term).as_coeff_Mul(rational=True)
        above: list[Expr] = [] if abs(c.p) == 1 else [number(abs(c.p))]
        below: list[Expr] = [] if c.q == 1 else [number(c.q)]
        for factor in sorted(sympy.Mul.make_args(rest), key=_rank) if rest != 1 else ():
            if _divides(factor):
                below.append(self.tree(1 / factor))
            else:
                above.append(self.tree(factor))
        size = Apply("/", (product_of(above), product_of(below))) if below else product_of(above)
        return negative(size) if c < 0 else size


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


def meant(e: Symbolic) -> Fraction:
    """The simple fraction that a float was rounded from, as in x**(1/3), or else its decimal."""
    simple = Fraction(float(e)).limit_denominator(_SIMPLE)
    return simple if sympy.Float(float(simple)) == e else rational(str(e))


def _raised(base: Expr, exponent: Expr) -> Expr:
    return base if exponent == number(1) else Apply("^", (base, exponent))


def _place(e: Symbolic) -> list[tuple[int, str]]:
    """Directions y1, y2, ... and then coordinates, in their natural order."""
    names = [s.name for s in e.free_symbols]
    chosen = next(filter(None, ([n for n in names if n[:1] == c] for c in "dyxf")), [])
    return sorted((len(name), name) for name in chosen)


def _ordered_terms(e: Symbolic) -> list[Symbolic]:
    terms = e.as_ordered_terms()
    if any(s.name[:1] in ("d", "y") for s in e.free_symbols):
        terms.sort(key=_place)
    first = next((k for k, term in enumerate(terms) if not term.could_extract_minus_sign()), 0)
    return [terms.pop(first), *terms]


def _rank(factor: Symbolic) -> tuple[int, bool, Symbolic]:
    """Constants come first in a product, then named parts, then coordinates, then directions."""
    letters = {s.name[:1] for s in factor.free_symbols}
    named = any(isinstance(s, Placeholder) and s.name[0] == "n" for s in factor.free_symbols)
    rank = 3 if letters & {"d", "y"} else 2 if letters & {"x", "f"} else int(named)
    return rank, factor.is_Add, sympy.default_sort_key(factor)
