"""Write the kernel's terms in the claim language, as a person would, with the same value."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce

from flint import fmpq

from sipspaces.kernel.algebra import (
    EULER,
    HALF,
    Atom,
    Exponent,
    Factor,
    Monomial,
    Poly,
    inverse,
    is_polynomial,
    lift,
    multiply,
    term,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NEGATIVE, NULL, RELATIONS, Formula, Junction, Relation
from sipspaces.language import tree
from sipspaces.language.tree import Call, Expr, Negative, Number, Operation, Variable

SYMBOLS: dict[int, tree.Relation] = {signs: symbol for symbol, signs in RELATIONS.items()}  # type: ignore[misc]


class Notation:
    """Names and abbreviations depend on what is known: |a|^p is a^p where a >= 0."""

    def __init__(self, ctx: Context, *, norms: bool = True) -> None:
        self.ctx = ctx
        self.outer = self if ctx.universal is ctx else Notation(ctx.universal, norms=norms)
        self._norms: dict[Atom, tuple[Atom, Exponent]] = {}  # an integral as the power of a norm
        for atom, value in ctx.universal.equals.items() if norms else ():
            c, m = ctx.universal.factored(value) if atom.kind == "norm" else (fmpq(0), ())
            if c == 1 and len(m) == 1 and m[0][0].kind in ("integral", "base"):
                if not ctx.atom_signs(m[0][0]) & NEGATIVE and not ctx.signs(m[0][2]) & NULL:
                    self._norms.setdefault(m[0][0], (atom, ctx.tidy(inverse(lift(m[0][2])))))

    def formula(self, formula: Formula) -> tree.Formula:
        if isinstance(formula, Junction):
            parts = tuple(map(self.formula, formula.parts))
            if not parts:
                return tree.Comparison((_number(0), _number(0)), ("=" if formula.every else "!=",))
            return tree.Conjunction(parts) if formula.every else tree.Disjunction(parts)
        if not isinstance(formula, Relation):
            return self.formula(formula.body)
        left = Poly({m: c for m, c in formula.poly.terms.items() if c > 0})
        sides, symbol = (left, left - formula.poly), SYMBOLS[formula.signs]
        if left.constant is not None:
            sides, symbol = sides[::-1], symbol.translate(str.maketrans("<>", "><"))  # type: ignore[assignment]
        return tree.Comparison(tuple(map(self.term, sides)), (symbol,))

    def term(self, f: Poly) -> Expr:
        """The terms with a plus sign come first, and a constant last."""
        order = sorted(f.terms.items(), key=lambda item: (item[1] < 0, not item[0], repr(item[0])))
        if not order:
            return _number(0)
        result = self._monomial(order[0][0], abs(order[0][1]))
        result = Negative(result) if order[0][1] < 0 else result
        for m, c in order[1:]:
            result = Operation("+" if c > 0 else "-", result, self._monomial(m, abs(c)))
        return result

    def _monomial(self, m: Monomial, c: fmpq) -> Expr:
        above: list[Expr] = []
        below: list[Expr] = [] if c.q == 1 else [_number(int(c.q))]
        for atom, odd, e in sorted(self._with_norms(m), key=_position):
            if atom.kind == "support" and (odd, e) == (1, 1) and (sip := self._sip(atom, m)):
                rest = multiply(tuple(x for x in m if x[0] is not atom), ((sip[0], 1, -1),))
                rest = tuple(x for x in rest if x != (sip[0], 0, 0))
                factor = self._monomial(rest, fmpq(c.p))
                above = [sip[1]] if factor == _number(1) else [factor, sip[1]]
                return _quotient(above, below[:1] if c.q != 1 else [])
            if not isinstance(e, Poly) and e < 0 and atom is not EULER:
                below.append(self._factor(atom, odd, -e))
            else:
                above.append(self._factor(atom, odd, e))
        return _quotient(above if c.p == 1 and above else [_number(int(c.p)), *above], below)

    def _with_norms(self, m: Monomial) -> list[Factor]:
        result: list[Factor] = []
        for atom, odd, e in m:
            if atom in self._norms:
                atom, p = self._norms[atom]
                e = self.ctx.tidy(lift(e) * p)
                odd = e % 2 if isinstance(e, int) else 0
            result.append((atom, odd, e))
        return result

    def _sip(self, atom: Atom, m: Monomial) -> tuple[Atom, Expr] | None:
        """norm(v) f_v(u) is sip(v, u)."""
        v, y, u, p = atom.arguments
        norm = Atom.of("norm", v, p)
        held = any(a is norm and is_polynomial(odd, e) for a, odd, e in m)
        smooth = self.ctx.universal.signs(p - 1) == 4
        name = "sip" if smooth else {u: "sip_plus", -u: "sip_minus"}.get(y)
        if not held or name is None or not self.is_own(p) or p.constant == 2:
            return None
        return norm, Call(name, (self.outer.term(v), self.outer.term(u)))

    def _factor(self, atom: Atom, odd: int, e: Exponent) -> Expr:
        if atom is EULER:
            return Call("exp", (self.term(lift(e)),))
        base, signs = self._atom(atom), self.ctx.atom_signs(atom)
        if is_polynomial(odd, e):
            return base if e == 1 else Operation("^", base, self.term(lift(e)))
        if e == 0:
            sign = Call("sign", (base,))
            return sign if odd else Operation("^", sign, _number(2))
        size = Call("abs", (base,)) if signs & NEGATIVE else base
        if (odd and signs & NEGATIVE) or signs & self.ctx.signs(e) & NULL:
            return Call("spow", (base if odd else size, self.term(lift(e))))
        if e == HALF:
            return Call("sqrt", (size,))
        return size if e == 1 else Operation("^", size, self.term(lift(e)))

    def _atom(self, atom: Atom) -> Expr:
        if atom.kind in ("scalar", "element", "function"):
            return Variable(atom.arguments[0])
        if atom.kind in ("pi", "e"):
            return tree.Pi() if atom.kind == "pi" else Call("exp", (_number(1),))
        if atom.kind in ("norm", "support"):
            *vectors, p = atom.arguments
            if atom.kind == "support":
                v, y, u = vectors
                vectors = [v, u, y] if y.terms or not self.is_own(p) else [v, u]
            return Call(
                atom.kind, tuple(map(self.outer.term, vectors + [p] * (not self.is_own(p))))
            )
        if atom.kind == "integral":
            return self.outer._integral(atom.arguments[0])
        arguments = tuple(map(self.term, atom.arguments))
        if atom.kind == "pow":
            return Operation("^", *arguments)
        if atom.kind == "log" and self.ctx.signs(atom.arguments[0]) & NEGATIVE:
            arguments = (Call("abs", arguments),)
        return arguments[0] if atom.kind == "base" else Call(atom.kind, arguments)

    def _integral(self, f: Poly) -> Expr:
        """In a Hilbert space, the integral of a product is an inner product."""
        m = next(iter(f.terms), ())
        if self.ctx.p == lift(2) and f == term(m) and all(is_polynomial(*x[1:]) for x in m):
            vectors = [self._atom(atom) for atom, _, e in m for _ in range(min(e, 3))]  # type: ignore[arg-type, type-var]
            if len(vectors) == 2:
                return Call("sip", tuple(vectors))
        return Call("E" if self.ctx.kind in ("random", "gaussian") else "integral", (self.term(f),))

    def is_own(self, p: Poly) -> bool:
        own = self.ctx.p
        return own is not None and self.ctx.universal.tidy(p) == self.ctx.universal.tidy(own)


def _number(n: int) -> Number:
    return Number(Fraction(n))


def _position(factor: Factor) -> int:
    """Numbers come first in a product, then scalars, then what varies from point to point."""
    atom = factor[0]
    constant = not any(a.kind in ("scalar", "element") for a in atom.poly.atoms)
    return (
        3
        if atom is EULER
        else 0
        if constant
        else 4
        if atom.pointwise
        else 1 + (atom.kind != "scalar")
    )


def _quotient(above: list[Expr], below: list[Expr]) -> Expr:
    def times(parts: list[Expr]) -> Expr:
        return reduce(lambda a, b: Operation("*", a, b), parts)

    return Operation("/", times(above), times(below)) if below else times(above)
