"""Write the kernel's terms in the claim language, as a person would, with the same value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from itertools import chain, count
from itertools import product as choices
from math import prod

from flint import fmpq

from sipspaces.kernel.algebra import (
    ABSTRACT,
    ARGUMENT,
    DIMENSION,
    EULER,
    FOR_ALL,
    HALF,
    MAP,
    OF_LETTERS,
    OF_MAPS,
    OVER_INDICES,
    OVER_SPACE,
    POINT,
    PROPERTIES,
    SPACE,
    VARIABLES,
    Atom,
    Exponent,
    Factor,
    Monomial,
    Poly,
    Rejected,
    apply,
    as_atom,
    content,
    index_of,
    inverse,
    is_member,
    is_polynomial,
    lift,
    multiply,
    product,
    term,
    total,
)
from sipspaces.kernel.binding import bind
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Ranging,
    Relation,
    Signs,
    both,
    sign_of,
    times,
    within,
)
from sipspaces.kernel.translate import indicator
from sipspaces.kernel.universals import at_values, variables_of
from sipspaces.syntax import tree
from sipspaces.syntax.building import negative, number, product_of, square, sum_of
from sipspaces.syntax.domains import HILBERT, LP, MAPS, NORMED, SMOOTH
from sipspaces.syntax.parser import PREDICATES
from sipspaces.syntax.tree import Apply, Expr, Variable
from sipspaces.syntax.types import Type

SYMBOLS: dict[Signs, tree.Relation] = {
    NEGATIVE: "<",
    NULL: "=",
    POSITIVE: ">",
    NEGATIVE | NULL: "<=",
    NEGATIVE | POSITIVE: "!=",
    NULL | POSITIVE: ">=",
}

EVENTS: dict[str, type[tree.Probability | tree.Indicator]] = {
    "event": tree.Probability,
    "indicator": tree.Indicator,
}
_WRITTEN = {"gradient": "grad", "slope": "grad", "nearest": "proj", "clipped": "proj"}
MAX_SIGNS = 3
INDEX_NAMES = "ijklrst"


class Notation:
    """Names and abbreviations depend on what is known: |a|^p is a^p where a >= 0."""

    def __init__(self, ctx: Context, *, norms: bool = True) -> None:
        self.ctx = ctx
        self.outer: Notation = (
            self if ctx.universal is ctx else type(self)(ctx.universal, norms=norms)
        )
        self.indices: dict[str, str] = {} if self.outer is self else self.outer.indices
        """The written name of each index that is bound at the place being written."""
        self._norms: dict[Atom, tuple[Atom, Exponent]] = {}  # an integral as the power of a norm
        for atom, value in ctx.universal.equals.items() if norms else ():
            c, m = ctx.universal.factored(value) if atom.kind == "norm" else (fmpq(0), ())
            if c == 1 and len(m) == 1 and m[0][0].kind in ("integral", "base"):
                mass, _, e = m[0]
                if not ctx.atom_signs(mass) & NEGATIVE and not ctx.signs(e) & NULL:
                    self._norms.setdefault(mass, (atom, ctx.tidy(inverse(lift(e)))))

    def formula(self, formula: Formula) -> tree.Formula:
        """A relation has its terms on both sides, with no minus signs and a number on the right."""
        if isinstance(formula, Junction):
            parts = tuple(map(self.formula, formula.parts))
            if not parts:
                return tree.Comparison((number(0), number(0)), ("=" if formula.every else "!=",))
            return tree.Conjunction(parts) if formula.every else tree.Disjunction(parts)
        if isinstance(formula, Ranging):
            with self.binding(formula.index, *terms_of(formula.body)) as (name, ends):
                body = self.formula(formula.body)
            return tree.Quantifier("all" if formula.every else "any", (name,), body, (ends,))
        if not isinstance(formula, Relation):
            return self.formula(formula.body)
        if (
            (atom := as_atom(formula.poly))
            and atom.kind in PREDICATES
            and formula.signs == POSITIVE
        ):
            return tree.Predicate(atom.kind, self.outer.variables(atom.arguments[0]))
        if atom and atom.kind in FOR_ALL and formula.signs == POSITIVE:
            return self.universal(atom)
        if atom and atom.kind == "outside" and formula.signs == NULL:
            return tree.Comparison((self._atom(atom), number(0)), ("=",))
        f = self.with_events(formula.poly)
        left = Poly({m: c for m, c in f.terms.items() if c > 0})
        sides, signs = (left, left - f), formula.signs
        if left.constant is not None:
            sides, signs = (sides[1], left), times(signs, NEGATIVE)
        return tree.Comparison(tuple(map(self.term, sides)), (SYMBOLS[signs],))

    def universal(self, atom: Atom) -> tree.Formula:
        """What the atom says of all vectors or numbers, with names that capture nothing."""
        variables, before = variables_of(atom), dict(self.indices)
        taken = {*self.ctx.scope, *before.values()}
        for v in variables:
            letters = chain("vwuz" if SPACE in v.free else "tsr", (f"v{n}" for n in count(1)))
            taken.add(name := next(n for n in letters if n not in taken))
            self.indices[v.arguments[0]] = name
        guard, body = at_values(atom, [v.poly for v in variables])
        space = self.space() if any(SPACE in v.free for v in variables) else None
        found = tree.Universal(
            tuple(self.indices[v.arguments[0]] for v in variables),
            tuple(space if space and SPACE in v.free else tree.Interval() for v in variables),
            self.formula(body),
            None if guard == TRUE else self.formula(guard),
        )
        self.indices.clear()
        self.indices.update(before)
        return found

    def space(self) -> tree.Space:
        """The opaque space of the claim's vectors."""
        p = self.ctx.measure.exponent or ABSTRACT.poly
        if p == ABSTRACT.poly:
            return tree.Space(SMOOTH if self.ctx.signs(p - 1) == POSITIVE else NORMED)
        return tree.Space(HILBERT) if p.constant == 2 else tree.Space(LP, self.term(p))

    def term(self, f: Poly) -> Expr:
        order = self.in_order(self.with_events(f))
        parts = [(self._monomial(m, abs(c)), c) for m, c in order]
        return sum_of([negative(part) if c < 0 else part for part, c in parts])

    def in_order(self, f: Poly) -> list[tuple[Monomial, fmpq]]:
        """The terms with a plus sign come first, and a constant last."""
        return sorted(f.terms.items(), key=lambda item: (item[1] < 0, not item[0], repr(item[0])))

    def variables(self, f: Poly) -> tuple[Expr, ...]:
        """The entries of a list of random variables."""
        atom = as_atom(f)
        if atom and atom.kind == "list":
            return tuple(entry for g in atom.arguments for entry in self.variables(g))
        if not atom or atom.kind != "each":
            return (self.term(f),)
        with self.binding(index_of(atom), *atom.arguments[1:]) as (name, ends):
            (body,), guard = self.variables(atom.arguments[1]), atom.arguments[2]
            chosen = self.condition(guard) or Relation(guard, NEGATIVE | POSITIVE)
            condition = None if chosen == TRUE else self.formula(chosen)
        if isinstance(body, tree.Bind) and body.op == "list":
            return (replace(body, names=(name, *body.names), ranges=(ends, *body.ranges)),)
        return (tree.Bind("list", (name,), body, ranges=(ends,), condition=condition),)

    @contextmanager
    def binding(self, k: Atom, *terms: Poly) -> Iterator[tuple[str, tree.Interval]]:
        """The range of an index, and a name for it that captures nothing in these terms."""
        own, low, high = k.arguments
        ends = tree.Interval(self.term(low), self.term(high), True, True, is_whole=True)
        used = {a.arguments[0] for f in terms for a in f.atoms if a.kind in VARIABLES}
        taken, before = {*self.ctx.scope, *used, *self.indices.values()}, dict(self.indices)
        self.indices[own] = name = next(n for n in self.index_names() if n not in taken)
        try:
            yield name, ends
        finally:
            self.indices.clear()
            self.indices.update(before)

    def index_names(self) -> Iterator[str]:
        return chain(INDEX_NAMES, (f"i{n}" for n in count(1)))

    def condition(self, g: Poly) -> Formula | None:
        """The comparisons whose indicator is g, if it is that of a few."""
        tested = sorted({atom for m in g.terms for atom, _, e in m if e == 0}, key=repr)
        for signs in choices(SYMBOLS, repeat=len(tested)) if len(tested) <= MAX_SIGNS else ():
            parts = tuple(map(Relation, map(content, tested), signs))
            for found in (both(*parts), Junction(False, parts)):
                if g in (indicator(found), self.ctx.normal(indicator(found))):
                    return found
        return None

    def is_own(self, p: Poly) -> bool:
        """Whether p is the exponent of the claim's space."""
        own = self.ctx.p
        return own is not None and self.ctx.universal.tidy(p) == self.ctx.universal.tidy(own)

    def integral(self, integrand: Expr) -> Expr:
        return Apply("E" if self.ctx.domain.is_probability else "integral", (integrand,))

    def with_events(self, f: Poly) -> Poly:
        """f with probabilities for means of signs: E(sign(g)) is P(g > 0) - P(g < 0)."""
        random = self.ctx.domain.is_probability
        atoms = {x[0] for m in f.terms for x in m if x[0].kind == "integral" and random}
        values = {atom: value for atom in atoms if (value := _probabilities(atom.arguments[0]))}

        def written(x: Factor) -> Poly:
            whole = x[0] in values and is_polynomial(x[1], x[2])
            return values[x[0]] ** x[2] if whole and isinstance(x[2], int) else term((x,))

        return total(product(map(written, m)) * c for m, c in f.terms.items()) if values else f

    def _monomial(self, m: Monomial, c: fmpq) -> Expr:
        above: list[Expr] = []
        below: list[Expr] = [] if c.q == 1 else [number(int(c.q))]
        sips: list[Expr] = []
        for atom in [a for a, odd, e in m if a.kind == "support" and (odd, e) == (1, 1)]:
            if sip := self._sip(atom, m):
                m = multiply(tuple(x for x in m if x[0] is not atom), ((sip[0], 1, -1),))
                m, sips = tuple(x for x in m if x != (sip[0], 0, 0)), [*sips, sip[1]]
        for atom, odd, e in sorted(self._with_norms(m), key=self._order):
            if not isinstance(e, Poly) and e < 0 and self.may_divide(atom):
                below.append(self._factor(atom, odd, -e))
            else:
                above.append(self._factor(atom, odd, e))
        top = product_of([*[number(int(c.p))] * (c.p != 1), *above, *sips])
        return Apply("/", (top, product_of(below))) if below else top

    def may_divide(self, atom: Atom) -> bool:
        """Whether a negative power of the atom is written in a denominator.

        The kernel multiplies that out, and cannot factor (1 + exp(t))^2 again.
        """
        inner = (x for m in content(atom).terms for x in m) if atom.kind == "base" else ()
        return atom is not EULER and all(x[0] is not EULER and is_polynomial(*x[1:]) for x in inner)

    def _order(self, factor: Factor) -> tuple[int, str]:
        """Members go in the order of their written names and indices."""
        return _position(factor), repr(self._atom(factor[0])) if is_member(factor[0]) else ""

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
        smooth = self.ctx.universal.signs(p - 1) == POSITIVE
        name = "sip" if smooth else {u: "sip_plus", -u: "sip_minus"}.get(y)
        if not held or name is None or not self.is_own(p) or p.constant == 2:
            return None
        return norm, Apply(name, (self.outer.term(v), self.outer.term(u)))

    def _factor(self, atom: Atom, odd: int, e: Exponent) -> Expr:
        if atom is EULER:
            return Apply("exp", (self.term(lift(e)),))
        base, signs = self._atom(atom), self.ctx.atom_signs(atom)
        if is_polynomial(odd, e):
            return base if e == 1 else Apply("^", (base, self.term(lift(e))))
        if e == 0:
            return Apply("sign", (base,)) if odd else square(Apply("sign", (base,)))
        size = Apply("abs", (base,)) if signs & NEGATIVE else base
        if atom.kind == "base" and signs != NULL and within(signs, NONPOSITIVE):
            size = self.term(-content(atom))
        if (odd and signs & NEGATIVE) or self._differs_at_zero(signs, e):
            return Apply("spow", (base if odd else size, self.term(lift(e))))
        if e == HALF:
            return Apply("sqrt", (size,))
        return size if e == 1 else Apply("^", (size, self.term(lift(e))))

    def _differs_at_zero(self, base: Signs, e: Exponent) -> bool:
        """Whether the kernel reads a^e as another term than the factor, which is 0 at 0^0."""
        indexed = any(atom.is_indexed for atom in lift(e).atoms)
        return bool(base & NULL and (indexed or self.ctx.signs(e) & NULL))

    def _over_index(self, atom: Atom) -> tree.Bind:
        k, (f, *guards) = index_of(atom), atom.arguments[1:]
        with self.binding(k, f, *guards) as (name, ends):
            whole = tree.Bind(atom.kind, (name,), self.term(f), ranges=(ends,))
            if not guards:
                return whole
            # The outer index of a double maximum counts where some value of the inner one does.
            own, inner = as_atom(f), whole.body
            if own and own.kind == "max" and isinstance(inner, tree.Bind):
                some = bind("sum", index_of(own), own.arguments[2])
                if self.ctx.normal(some) == self.ctx.normal(guards[0]):
                    return replace(inner, names=(name, *inner.names), ranges=(ends, *inner.ranges))
            chosen = self.condition(guards[0]) or Relation(guards[0], NEGATIVE | POSITIVE)
            return whole if chosen == TRUE else replace(whole, condition=self.formula(chosen))

    def _atom(self, atom: Atom) -> Expr:
        if atom is DIMENSION:
            return Apply("dim")
        if atom.kind in OF_LETTERS:
            return self._of_letter(atom)
        if atom.kind in ("argument", "map", "adjoint", "inverse", "iterate", *OF_MAPS):
            return self._of_maps(atom)
        if atom.kind in FOR_ALL:
            return tree.Indicator(self.universal(atom))
        if atom.kind == "sup":
            return Apply("norm_inf", (self.outer.term(atom.arguments[0]),))
        if atom.kind in VARIABLES:
            name, *indices = atom.arguments
            family = Variable(name, MAPS[atom.kind].member if atom.kind in MAPS else Type.SCALAR)
            return Apply("[]", (family, *map(self.term, indices))) if indices else family
        if atom.kind in ("index", "bound number", "bound vector"):
            return Variable(self.indices[atom.arguments[0]])
        if atom.kind in OVER_INDICES:
            return self._over_index(atom)
        if atom.kind in ("pi", "e"):
            return tree.Apply("pi") if atom.kind == "pi" else Apply("exp", (number(1),))
        if atom.kind in ("norm", "support"):
            *vectors, p = atom.arguments
            if atom.kind == "support":
                v, y, u = vectors
                vectors = [v, u, y] if y.terms or not self.is_own(p) else [v, u]
            vectors += [p] * (not self.is_own(p))
            return Apply(atom.kind, tuple(map(self.outer.term, vectors)))
        if atom.kind in EVENTS:
            pairs = zip(atom.arguments[::2], atom.arguments[1::2], strict=True)
            event = both(*(Relation(g, sign_of(side.constant)) for g, side in pairs))
            return EVENTS[atom.kind](self.outer.formula(event))
        if atom.kind in ("mean", *PREDICATES, *OVER_SPACE):
            return self._of_joint_law(atom)
        if atom.kind == "integral":
            return self.outer._inner_product(atom.arguments[0])
        arguments = tuple(map(self.term, atom.arguments))
        if atom.kind == "pow":
            return Apply("^", (arguments[0], arguments[1]))
        if atom.kind == "log" and self.ctx.signs(atom.arguments[0]) & NEGATIVE:
            arguments = (Apply("abs", arguments),)
        return arguments[0] if atom.kind == "base" else Apply(atom.kind, arguments)

    def _of_letter(self, atom: Atom) -> Expr:
        """In a Hilbert space `grad` is a vector, so the functional is its dual."""
        if atom.kind in PROPERTIES:
            raise Rejected("the class of a function cannot be written as a term")
        own = Apply(_WRITTEN.get(atom.kind, atom.kind), tuple(map(self.term, atom.arguments)))
        if atom.kind == "gradient" and self.ctx.measure.is_hilbert:
            return Apply("dual", (replace(own, type=Type.VECTOR),))
        return own

    def _of_maps(self, atom: Atom) -> Expr:
        parts = tuple(map(self.term, atom.arguments))
        match atom.kind:
            case "representer" if (
                isinstance(parts[0], Apply)
                and parts[0].op == "dual"
                and self.ctx.measure.is_hilbert
            ):
                return parts[0].arguments[0]
            case "argument":
                return Apply("Id", (), Type.OPERATOR)
            case "map":
                return parts[0]
            case "image" | "pairing":
                return self._applied(parts[0], atom.arguments[1])
        op = {"inverse": "inv", "iterate": "@^", "representer": "dual"}.get(atom.kind, atom.kind)
        return Apply(op, parts)

    def _applied(self, function: Expr, v: Poly) -> Expr:
        """A map at a vector, or times an operator."""
        if v == ARGUMENT.poly:
            return function
        inner = self.term(v)
        if MAP not in v.free:
            return Apply("()", (function, inner))
        factors = [inner]  # A*B*C is written with no brackets.
        while isinstance(first := factors[0], Apply) and first.op == "@":
            factors[:1] = first.arguments
        return reduce(lambda a, b: Apply("@", (a, b)), factors, function)

    def _of_joint_law(self, atom: Atom) -> Expr:
        if MAP in atom.free and (atom.kind == "inner" or not atom.arguments[1].terms):
            x, v = sorted((atom.arguments[0], atom.arguments[-1]), key=lambda f: MAP in f.free)
            if atom.kind != "functional":
                return self._applied(Apply("dual", (self.term(x),)), v)
        if atom.kind in PREDICATES:
            return tree.Indicator(self.formula(Relation(atom.poly, POSITIVE)))
        if atom.kind == "mean":
            mean = Apply("E", (self.outer.term(atom.arguments[0]),))
            given = self.outer.variables(atom.arguments[1])
            return tree.Conditional(mean, given) if given else mean
        if atom.kind in ("length", "inner"):
            name = "norm" if atom.kind == "length" else "sip"
            return Apply(name, tuple(map(self.term, atom.arguments)))
        v, y, u = atom.arguments
        if atom.kind == "sip":
            return Apply("sip_minus" if y == -u else "sip_plus", (self.term(v), self.term(u)))
        return Apply("support", tuple(map(self.term, (v, u, y) if y.terms else (v, u))))

    def _inner_product(self, f: Poly) -> Expr:
        """The integral of f, which in a Hilbert space may be an inner product."""
        m = next(iter(f.terms), ())
        plain = f == term(m) and all(is_polynomial(odd, e) for _, odd, e in m)
        if self.ctx.p == lift(2) and plain and [e for _, _, e in m] in ([2], [1, 1]):
            vectors = [self._atom(x[0]) for x in sorted(m, key=self._order)]
            return Apply("sip", (vectors[0], vectors[-1]))
        return self.integral(self.term(f))


def terms_of(formula: Formula) -> list[Poly]:
    """The terms that a formula compares with 0, and the ends of its ranges."""
    if isinstance(formula, Junction):
        return [f for part in formula.parts for f in terms_of(part)]
    if isinstance(formula, Relation):
        return [formula.poly]
    ends = formula.index.arguments[1:] if isinstance(formula, Ranging) else ()
    return [*ends, *terms_of(formula.body)]


def _probabilities(integrand: Poly) -> Poly | None:
    """The mean of a product of a few signs, as a sum over the cases of those signs."""
    (m, c), *others = integrand.terms.items() or [((), fmpq(0))]
    if others or c != 1 or not 0 < len(m) <= MAX_SIGNS or any(e != 0 for _, _, e in m):
        return None
    return total(
        apply(
            "event", *(f for x, s in zip(m, sides, strict=True) for f in (content(x[0]), lift(s)))
        )
        * prod(s for x, s in zip(m, sides, strict=True) if x[1])
        for sides in choices((1, -1), repeat=len(m))
    )


def _position(factor: Factor) -> int:
    """Numbers come first in a product, then scalars, then what is pointwise, and a vector last."""
    atom = factor[0]
    if atom is EULER:
        return 3
    if SPACE in atom.free:
        return 6
    if atom.kind in (*OVER_INDICES, "written"):
        return 5
    if not any(a.kind in (*VARIABLES, "index") for a in atom.poly.atoms):
        return 0
    if POINT in atom.free and atom.kind != "event":
        return 4
    if atom.kind in ("whole", "index") and not is_member(atom):
        return 0
    return 1 if atom.kind == "scalar" else 2
