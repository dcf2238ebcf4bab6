"""Notation for readers alone, which need not be read back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import Any

from flint import fmpq

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    EULER,
    FOR_ALL,
    LETTERS,
    MAP,
    OVER_ALL_POINTS,
    OVER_INDICES,
    POINT,
    SPACE,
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
    lift,
    product,
    separate,
    term,
    total,
)
from sipspaces.kernel.binding import new_index
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Ranging,
    Relation,
    either,
    is_one_signed,
    negate,
    sign_of,
    times,
    within,
)
from sipspaces.kernel.sums.laws import opened
from sipspaces.kernel.sums.wholes import is_whole
from sipspaces.kernel.universals import at_values, variables_of
from sipspaces.language import to_text
from sipspaces.prove.notation import EVENTS, SYMBOLS, Notation
from sipspaces.prove.terms import factors
from sipspaces.prove.text.distances import with_distances
from sipspaces.prove.text.division import quotient
from sipspaces.prove.text.links import scaled
from sipspaces.prove.text.own_terms import Setting, Tree, general_statement, resembling, spellings
from sipspaces.prove.text.words import composed, leading, operator_of
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared, negative, square, sum_of
from sipspaces.syntax.substitution import rebuilt, substituted
from sipspaces.syntax.tree import Apply, Bind, Expr, Quantifier, Variable, walk

MAX_FOLDED = 60  # terms of a sum in which the claim's own terms are looked for


class Display(Notation):
    """If not `norms`, integrals stay integrals, and only ``let`` names stand for terms."""

    def __init__(self, ctx: Context, *, norms: bool = True) -> None:
        super().__init__(ctx, norms=norms)
        self.folds = norms
        self._terms: dict[object, Expr] = {}

    def may_divide(self, atom: Atom) -> bool:
        return atom is not EULER

    def shortest(self, f: Poly) -> Expr:
        """f as the claim has it, multiplied out, collected or factored, whichever is shortest."""
        f = self.ctx.normal(f)
        if len(f.terms) <= 1 and not any(x[0].kind == "base" for x in factors(f)):
            return self.term(f)
        if (key := ("shortest", f, *self.indices.items())) not in self._terms:
            forms = [self.term(f), self.term(self._unsigned(self.as_product(f))), self.collected(f)]
            self._terms[key] = min(forms, key=length)
        return self._terms[key]

    def expanded(self, f: Poly) -> Expr:
        """f as a sum of its own terms, of which none are folded into the claim's."""
        if len(f.terms) == 1:
            return super().term(f)
        parts = [(self.term(term(m, abs(c))), c) for m, c in self.in_order(f)]
        return sum_of([negative(part) if c < 0 else part for part, c in parts])

    def collected(self, f: Poly) -> Expr:
        """The terms with the same functions, norms, sums and means have one rational factor."""
        groups = defaultdict[Monomial, Poly](lambda: lift(0))
        for m, c in self.in_order(f):
            rational = tuple(x for x in m if all(map(_is_rational, factors(term((x,))))))
            groups[tuple(x for x in m if x not in rational)] += term(rational, c)
        parts = []
        for m, g in groups.items():
            sign = 1 if self.ctx.signs(g) != NEGATIVE and max(g.terms.values()) > 0 else -1
            g = g * sign
            node = min(self.term(g), self.term(self._unsigned(self.as_product(g))), key=length)
            node = self.term(g * term(m)) if len(g.terms) == 1 else scaled(node, self.term(term(m)))
            parts.append((sign, node))
        parts.sort(key=lambda part: -part[0])
        return sum_of([node if sign > 0 else negative(node) for sign, node in parts])

    def product(self, f: Poly) -> Expr:
        return self.term(self.as_product(f))

    def factored(self, fact: Relation) -> tree.Formula:
        """The relation as a product that is compared with 0, or as it is if there is none."""
        f = self.as_product(fact.poly)
        if sum(1 + (x[2] != 1) for m in f.terms for x in m) < 2:
            return self.formula(fact)
        return self.formula(Relation(f * (1 / f.lead), times(fact.signs, sign_of(f.lead))))

    def as_product(self, f: Poly) -> Poly:
        """Its factors are written as the claim has them, or else so that they are positive."""
        c, m = self.ctx.factored(f)
        result = lift(c)
        for atom, odd, e in m:
            signs, g = self.ctx.atom_signs(atom), content(atom)
            own = -g in spellings(self.ctx) and g not in spellings(self.ctx)
            falls = within(signs, NONPOSITIVE) or (own and not is_one_signed(signs))
            if atom.kind == "base" and falls:
                atom, result = Atom.of("base", -g), -result if odd else result
            if (odd, e) != (0, 0) or signs & NULL:
                result *= term(((atom, odd, e),))
        return result

    def _unsigned(self, f: Poly) -> Poly:
        """A product with its minus sign in a factor that is a difference, if it has one."""
        for m, c in f.terms.items():
            for x in m if c < 0 else ():
                if (
                    x[0].kind == "base"
                    and x[1:] == (1, 1)
                    and min(content(x[0]).terms.values()) < 0
                ):
                    rest = term(tuple(y for y in m if y is not x), -c)
                    return rest * Atom.of("base", -content(x[0])).poly
        return f

    def formula(self, formula: Formula) -> tree.Formula:
        atom = as_atom(formula.poly) if isinstance(formula, Relation) else None
        if atom and atom.kind == "length" and formula == Relation(atom.poly, NULL):
            return super().formula(Relation(atom.arguments[0], NULL))
        if atom and atom.kind == "length" and formula == Relation(atom.poly, NONZERO):
            return super().formula(Relation(atom.arguments[0], NONZERO))
        if atom and atom.kind in FOR_ALL and formula == Relation(atom.poly, POSITIVE):
            return self.universal(atom)
        if isinstance(formula, Relation) and formula.poly.terms:
            events = self.with_events(formula.poly)
            if len(events.terms) == 1 < len(formula.poly.terms):  # P(X > 0), and not 2*P(X > 0)
                formula = Relation(formula.poly * (1 / abs(events.lead)), formula.signs)
        if not isinstance(formula, Ranging):
            return self._own_comparison(formula, scaled=False) or super().formula(formula)
        with self.binding(formula.index) as (name, ends):
            body, chosen = (
                self.conditional(formula.body)
                if formula.every
                else (self.formula(formula.body), None)
            )
        op = "all" if formula.every else "any"
        if isinstance(body, Quantifier) and body.op == op and not chosen:
            return replace(body, names=(name, *body.names), ranges=(ends, *body.ranges))
        return Quantifier(op, (name,), body, (ends,), chosen)

    def universal(self, atom: Atom) -> tree.Formula:
        """As the claim has it, or else as a comparison of operators if it is one."""
        if found := general_statement(self.ctx, atom):
            return found[0]
        v, *others = variables_of(atom)
        with suppress(Rejected):
            guard, body = at_values(atom, [u.poly for u in (v, *others)])
            if guard == TRUE and not others and isinstance(body, Relation):
                sign = {NONNEGATIVE: 1, NONPOSITIVE: -1}.get(body.signs, 0)
                gap = self.ctx.normal(operator_of(self.ctx.normal(body.poly * sign), v))
                if gap.terms:
                    up = Poly({m: c for m, c in gap.terms.items() if c > 0})
                    big, small = self.term(up), self.term(up - gap)
                    return compared(big, ">=") if up == gap else compared(small, "<=", big)
        return super().universal(atom)

    def _monomial(self, m: Monomial, c: fmpq) -> Expr:
        """In an opaque space, norm(x) f_x(y) is sip(x, y), and sip(y, ●) x is outer(x, y)."""
        for x in (x for x in m if x[1:] == (1, 1)) if self.ctx.measure.exponent else ():
            rest = tuple(y for y in m if y is not x)
            if found := self._semi_inner(x[0], rest) or self._outer_product(x[0], rest):
                return super()._monomial((*found[1], (Atom.of("written", found[0]), 1, 1)), c)
        match node := super()._monomial(m, c):
            case Apply("*", (scale, Apply("@") as word)):
                return leading(scale, word)
        return node

    def _semi_inner(self, atom: Atom, rest: Monomial) -> tuple[Expr, Monomial] | None:
        if atom.kind != "functional":
            return None
        v, y, u = atom.arguments
        norm, p = Atom.of("length", v), self.ctx.measure.exponent
        is_smooth = p is not None and self.ctx.signs(p - 1) == POSITIVE
        name = "sip" if is_smooth else {u: "sip_plus", -u: "sip_minus"}.get(y)
        held = [e for a, _, e in rest if a is norm and isinstance(e, int) and e > 0]
        if name is None or not held or (MAP in u.free and not is_smooth):
            return None
        node: Expr = Apply(name, (self.term(v), self.term(u)))
        if MAP in u.free:
            node = self._applied(Apply("dual", (self.term(v),)), u)
        lower = tuple((norm, (k - 1) % 2, k - 1) for k in held if k > 1)
        return node, (*(x for x in rest if x[0] is not norm), *lower)

    def _outer_product(self, atom: Atom, rest: Monomial) -> tuple[Expr, Monomial] | None:
        scalars, vector = separate(rest, SPACE)
        is_hilbert = self.ctx.measure.is_hilbert
        if atom.kind not in ("inner", "sip") or MAP not in atom.free or not (vector and is_hilbert):
            return None
        row, last = sorted((atom.arguments[0], atom.arguments[-1]), key=lambda f: MAP in f.free)
        first = Apply("outer", (self.term(term(vector)), self.term(row)))
        return composed(first, self.term(last)), scalars

    def _applied(self, function: Expr, v: Poly) -> Expr:
        match node := super()._applied(function, v):
            case Apply("@"):
                return composed(node)
            case Apply("()", (outer, Apply("()", (inner, w)))) if outer == inner:
                return Apply("()", (composed(outer, inner), w))
        return node

    def conditional(self, formula: Formula) -> tuple[tree.Formula, tree.Formula | None]:
        """What the formula says, and the condition on whole numbers under which it does."""
        parts = formula.parts if isinstance(formula, Junction) and not formula.every else ()
        tests = [p for p in parts if isinstance(p, Relation) and is_whole(self.ctx, p.poly)]
        if len(tests) in (0, len(parts)):
            return self.statement(formula), None
        rest = either(*(part for part in parts if part not in tests))
        return self.statement(rest), self.formula(negate(either(*tests)))

    def statement(self, formula: Formula) -> tree.Formula:
        """A multiple of a relation that is written in the claim, or else its shortest form."""
        if not (isinstance(formula, Relation) and any(a.is_indexed for a in formula.poly.atoms)):
            return self.formula(formula)
        normal = Relation(self.ctx.normal(formula.poly), formula.signs)
        forms = [self.formula(formula), self.formula(normal)]
        forms += [] if any(a.kind == "sum" for a in normal.poly.atoms) else [self.factored(formula)]
        own = self._own_comparison(formula, scaled=True)
        return own or min(forms if normal.poly.atoms else forms[:1], key=length)

    def term(self, f: Poly) -> Expr:
        if (key := (f, *self.indices.items())) not in self._terms:
            node = super().term(self._gathered(self.with_events(f)))
            own = spellings(self.ctx).get(f) if self.folds and f.atoms else None
            fits = own and 4 * length(own) <= 5 * length(node)
            self._terms[key] = self.renamed(own) if own and fits else node
        return self._terms[key]

    def with_events(self, f: Poly) -> Poly:
        """Where sign(g)^2 occurs, sign(g) is 1[g > 0] - 1[g < 0], and its square is their sum."""
        events = {x[0] for m in f.terms for x in m if x[1:] == (0, 0) and POINT in x[0].free}

        def written(x: Factor) -> Poly:
            if x[0] not in events or x[2] != 0:
                return term((x,))
            up, down = (apply("indicator", content(x[0]), lift(side)) for side in (1, -1))
            return up - down if x[1] else up + down

        if any(atom.kind in LETTERS for atom in self.ctx.stated):
            f = with_distances(self.ctx, f, self._squared_norm)
        f = self._folded(f)
        counts = Poly({m: c for m, c in f.terms.items() if _sums_signs(m)})
        f = super().with_events(f - counts + self._gathered(counts) if counts.terms else f)
        f = total(product(map(written, m)) * c for m, c in f.terms.items()) if events else f
        while len(f.terms) > 1:
            best = min(self._with_complements(f), key=lambda g: len(g.terms), default=f)
            if len(best.terms) >= len(f.terms):
                break
            f = best
        return f

    def _squared_norm(self, v: Poly) -> Poly:
        return Atom.of("written", square(Apply("norm", (self.term(v),)))).poly

    def _factor(self, atom: Atom, odd: int, e: Exponent) -> Expr:
        """The square of max(-a[i]) is that of min(a[i])."""
        if atom.kind == "max" and (odd, e) == (0, 2):
            k, body, guard = atom.arguments
            if all(c < 0 for c in body.terms.values()):
                return square(replace(self._over_index(Atom.of("max", k, -body, guard)), op="min"))
        return super()._factor(atom, odd, e)

    def _with_complements(self, f: Poly) -> Iterator[Poly]:
        """f with 1 - P(g >= 0) for each P(g < 0), or for one, or with P(g = 0) brought in."""
        weak, equal = list[Poly](), list[Poly]()
        for m, c in f.terms.items():
            events = (x for x in m if x[0].kind in EVENTS and x[1:] == (1, 1))
            for x in islice((x for x in events if len(x[0].arguments) == 2), 1):
                kind, (g, side) = x[0].kind, x[0].arguments
                others, rest = term(tuple(y for y in m if y is not x), c), 1 - x[0].poly
                for zeros, signs, value in (
                    (weak, NULL | sign_of(-side.lead), rest),
                    (equal, NULL, rest - apply(kind, g, -side)),
                ):
                    if f.terms.keys().isdisjoint((others * (value + x[0].poly)).terms):
                        continue  # Nothing would cancel.
                    node = EVENTS[kind](self.outer.formula(Relation(g, signs)))
                    zeros.append(others * (value - Atom.of("written", node).poly))
        return (f + zero for zero in (total(weak), *weak, *equal))

    def index_names(self) -> Iterator[str]:
        own = self.ctx.index_names if isinstance(self.ctx, Setting) else ()
        return chain(own, super().index_names())

    def renamed(self, node: Tree) -> Tree:
        """The tree with another name for each bound index whose name is in use."""
        in_use = {*self.ctx.scope, *self.indices.values()}
        in_use |= {n.name for n in walk(node) if isinstance(n, Variable) and n.name[-1] == "_"}

        def change(part: Any) -> Any:
            for old in part.names if isinstance(part, Bind | Quantifier) else ():
                if old in in_use or old[-1] == "_":
                    taken = in_use | {n.name for n in walk(part) if isinstance(n, Variable)}
                    new = next(n for n in self.index_names() if n not in {*taken, *part.names})
                    names = tuple(new if name == old else name for name in part.names)
                    part = substituted(replace(part, names=()), {old: Variable(new)})
                    part = replace(part, names=names)
            return part

        return rebuilt(node, change)

    def _own_comparison(self, formula: Formula, *, scaled: bool) -> tree.Formula | None:
        if not (self.folds and isinstance(formula, Relation)) or formula.signs not in SYMBOLS:
            return None
        f = self.ctx.normal(formula.poly)
        for own in resembling(self.ctx, f, self._plain, comparisons=True):
            c = f.lead / own.value.lead
            symbol = SYMBOLS[times(formula.signs, sign_of(c))]
            fits = not own.node.operands[0].type.is_vector or SYMBOLS[own.signs] == symbol
            if fits and f == own.value * c and (scaled or abs(c) == 1):
                return self.renamed(tree.Comparison(own.node.operands, (symbol,)))
        return None

    def _plain(self, f: Poly) -> Expr:
        notation = Notation(self.ctx)
        notation.indices.update(self.indices)
        return notation.term(f)

    def _own_terms(self, f: Poly) -> list[tuple[Expr, Poly]]:
        """Those that resemble f. A proof asks for the same ones many times."""
        key = (Display, f.atoms, self.folds, *self.ctx.scope, *self.indices.items())
        if key not in self.ctx.memory:
            self.ctx.memory[key] = list(self._short_own_terms(f))
        found: list[tuple[Expr, Poly]] = self.ctx.memory[key]
        return found

    def _short_own_terms(self, f: Poly) -> Iterator[tuple[Expr, Poly]]:
        """Those that resemble f, and are sums or no longer than their values."""
        for own in resembling(self.ctx, f, self._plain, comparisons=False):
            fits = self.folds or isinstance(own.node, tree.Named)
            is_sum = isinstance(own.node, Bind)
            if fits and (is_sum or length(own.node) <= length(self._plain(own.value))):
                yield self.renamed(own.node), own.value

    def _whole_forms(self, f: Poly) -> Iterator[tuple[Expr, Poly]]:
        """The minima, binomials, factorials and powers that the normal form has taken apart."""
        for m in f.terms:
            below = (a.arguments[0] - 1 for a, _, e in m if a.kind == "Gamma" and e == -1)
            for k, rest in combinations(sorted(below, key=lambda g: len(g.terms)), 2):
                top, *lower = (apply("Gamma", g + 1) for g in (k + rest, k, rest))
                value = top * inverse(product(lower))
                yield Apply("binomial", (self.term(k + rest), self.term(k))), self.ctx.normal(value)
        before_sums = {x[0] for m in f.terms for x in m if any(y[0].kind == "sum" for y in m)}
        for atom in dict.fromkeys(x[0] for m in f.terms for x in m):
            a, *rest = atom.arguments or [atom.poly]
            if atom.kind == "max" and all(c < 0 for c in rest[0].terms.values()):
                largest = self._over_index(Atom.of("max", a, -rest[0], rest[1]))
                yield replace(largest, op="min"), -atom.poly
            for c in (2, 1):
                if atom.kind == "Gamma" and self._is_natural(a) and atom not in before_sums:
                    node = Apply("factorial", (self.term(a + c - 1),))
                    yield node, self.ctx.normal(apply("Gamma", a + c))
                elif atom.kind == "pow" and atom.is_indexed and a.constant is None:
                    value = apply("pow", a, rest[0] + c)
                    yield self._plain(value), self.ctx.normal(value)

    def _folded(self, f: Poly) -> Poly:
        """f with a written term in the place of several of its terms or factors, while any fits."""
        taken_apart = self.ctx.measure.is_joint_law or any(atom.is_indexed for atom in f.atoms)
        if len(f.terms) > (MAX_FOLDED if taken_apart else MAX_FOLDED // 5) or not f.atoms:
            return f
        found = (*self._own_terms(f), *self._whole_forms(f))
        forms = [(Atom.of("written", node), value) for node, value in found if value.terms]
        while True:
            options = [g for atom, value in forms for g in self._with_written(f, atom, value)]
            best = min(options, key=_size, default=f)
            if _size(best) >= _size(f):
                return f
            f = best

    def _with_written(self, f: Poly, atom: Atom, value: Poly) -> Iterator[Poly]:
        """The ways to write f as a multiple of the atom or its inverse, and some of its terms."""
        below = [(inverse(atom.poly), self.ctx.normal(inverse(value)))]
        for name, g in [(atom.poly, value), *below * (self.ctx.signs(value) == POSITIVE)]:
            largest = max(g.terms, key=lambda m: (len(m), len(repr(m))))
            for m, c in f.terms.items():
                if (q := quotient(m, largest)) is not None:
                    scale = term(q, c / g.terms[largest])
                    rest = f - scale * g
                    if rest.terms.keys() < f.terms.keys() and (
                        g.terms.keys() - {largest} or scale.lead.q <= c.q
                    ):
                        yield rest + scale * name

    def _gathered(self, f: Poly) -> Poly:
        """f with one sum in the place of several over one range that the claim does not have."""
        ranges = defaultdict[tuple[Poly, ...], list[tuple[Monomial, Atom]]](list)
        for m in f.terms if self.folds else ():
            sums = [x for x in m if x[0].kind in (*OVER_INDICES, "written")]
            lone = len(sums) == 1 and sums[0][0].kind == "sum" and sums[0][1:] == (1, 1)
            if lone and not _is_multiple(sums[0][0]) and not self._own_atom(sums[0][0]):
                ranges[index_of(sums[0][0]).arguments[1:]].append((m, sums[0][0]))
        for ends, rows in ranges.items():
            # The factorial that the kernel has taken out of a sum of binomials goes back into it.
            if len(rows) == 1 and not any(x[0].kind == "Gamma" for x in rows[0][0]):
                continue
            k, body = new_index(*ends, avoiding=[f]), lift(0)
            for m, atom in rows:
                own = binding.replace(atom.arguments[1], {index_of(atom): k.poly})
                body += term(tuple(x for x in m if x[0] is not atom), f.terms[m]) * own
                f -= term(m, f.terms[m])
            f += apply("sum", k.poly, body)
        return f

    def _own_atom(self, atom: Atom) -> Expr | None:
        found = (node for node, value in self._own_terms(atom.poly) if value == atom.poly)
        return min(found, key=length, default=None)

    def _is_natural(self, f: Poly) -> bool:
        indexed = any(atom.is_indexed for atom in f.atoms)
        return indexed and is_whole(self.ctx, f) and self.ctx.signs(f) == POSITIVE

    def _atom(self, atom: Atom) -> Expr:
        if atom.kind in ("inner", "sip") and MAP not in atom.free:
            (v, *_, u), p = atom.arguments, self.ctx.measure.exponent
            if u == v and p == lift(2):
                return square(Apply("norm", (self.term(v),)))
            if atom.kind == "sip" and p is not None and self.ctx.signs(p - 1) == POSITIVE:
                return Apply("sip", (self.term(v), self.term(u)))
        if atom.kind == "written":
            node: Expr = atom.arguments[0]
            return node
        if atom.kind in (*OVER_INDICES, *OVER_ALL_POINTS) and (own := self._own_atom(atom)):
            return own
        if atom.kind == "Gamma" and self._is_natural(atom.arguments[0]):
            return Apply("factorial", (self.term(atom.arguments[0] - 1),))
        if atom.kind == "log" and self.ctx.signs(atom.arguments[0]) == NEGATIVE:
            return Apply("log", (self.term(-atom.arguments[0]),))
        if atom.kind == "norm" and self.folds and (own := spellings(self.ctx).get(atom.poly)):
            return self.renamed(own) if getattr(own, "op", "") == "norm" else super()._atom(atom)
        return self._sum(atom) if atom.kind == "sum" else super()._atom(atom)

    def _inner_product(self, f: Poly) -> Expr:
        match node := super()._inner_product(f):
            case Apply("sip", (u, v)) if u == v:
                return square(Apply("norm", (u,)))
        return node

    def _sum(self, atom: Atom) -> Expr:
        """A double sum has one sign, and a factor that is 0 at some indices is a condition."""
        k, f = atom.arguments
        with self.binding(index_of(atom), f) as (name, ends):
            sums = [x for m in f.terms for x in m if x[0].kind == "sum"]
            one = len(f.terms) == len(sums) == 1 and sums[0][1:] == (1, 1)
            if one and not self._own_atom(sums[0][0]) and (inner := opened(next(iter(f.terms)), k)):
                f = apply("sum", inner[0].poly, inner[1] * f.lead)
            tests = (x for m in f.terms for x in m if x[1:] == (0, 0))
            tests = (x for x in tests if is_whole(self.ctx, x[0].poly))
            test = next((x for x in tests if all(x in m for m in f.terms)), None)
            body = Poly({tuple(x for x in m if x != test): c for m, c in f.terms.items()})
            written = self.shortest(body) if len(body.terms) > 1 else self.term(body)
            chosen = test and self.formula(Relation(content(test[0]), NONZERO))
        if isinstance(written, Bind) and written.op == "sum" and not chosen:
            return replace(written, names=(name, *written.names), ranges=(ends, *written.ranges))
        return Bind("sum", (name,), written, ranges=(ends,), condition=chosen)


@lru_cache(maxsize=1 << 12)
def length(node: Expr | tree.Formula | tree.Statement) -> int:
    return len(to_text(node))


def _is_rational(x: Factor) -> bool:
    return x[0].kind in ("scalar", "whole", "base") and isinstance(x[2], int)


def _sums_signs(m: Monomial) -> bool:
    """Whether it has a sum of signs or of their means. Two such may add up to a count of events."""
    bodies = (x[0].arguments[1] for x in m if x[0].kind == "sum")
    means = ([f, *(a.arguments[0] for a in f.atoms if a.kind == "integral")] for f in bodies)
    factors = (x for terms in means for f in terms for n in f.terms for x in n)
    return any(x[2] == 0 and POINT in x[0].free for x in factors)


def _is_multiple(atom: Atom) -> bool:
    return any(x[0].kind == "sum" for m in atom.arguments[1].terms for x in m)


def _size(f: Poly) -> tuple[int, int, int]:
    """Fewer terms come first, then fewer factors that are not written ones, then shorter text."""
    factors = [x for m in f.terms for x in m]
    unwritten = [x for x in factors if x[0].kind != "written"]
    lone = sum(x[0].kind not in ("max", "Gamma", "pow") for x in unwritten)
    return len(f.terms), len(factors), len(unwritten) - lone
