"""From expressions to terms and formulas. Nothing is simplified here.

Each term has a value everywhere, and it is the claim's value wherever the claim is defined. What
being defined implies is collected in `defined`, and a proof may assume it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from functools import cache, reduce
from typing import Any, Self, TypeVar

from flint import fmpq

from sipspaces.kernel.algebra import (
    ABSTRACT,
    ARGUMENT,
    HALF,
    MAP,
    NOTHING,
    ONE,
    PI,
    POINT,
    SPACE,
    VARIABLES,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    exp,
    expectation,
    exponent,
    inside,
    inverse,
    is_member,
    letter_kind,
    lift,
    listing,
    power,
    product,
    total,
)
from sipspaces.kernel.binding import bind, new_index
from sipspaces.kernel.logic import (
    FALSE,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    RELATIONS,
    TRUE,
    Formula,
    Junction,
    Quantified,
    Ranging,
    Relation,
    both,
    either,
    implies,
    join,
    terms_in,
)
from sipspaces.syntax import operations, tree
from sipspaces.syntax.fold import Fold
from sipspaces.syntax.laws import Law
from sipspaces.syntax.operations import OPERATIONS, PRIMITIVES
from sipspaces.syntax.typecheck import is_whole
from sipspaces.syntax.types import Type

T = TypeVar("T")


def member_of(family: Poly, *indices: Poly) -> Poly:
    atom = as_atom(family)
    if atom and atom.kind in ("image", "pairing") and atom.arguments[1] == ARGUMENT.poly:
        return apply(atom.kind, member_of(atom.arguments[0], *indices), ARGUMENT.poly)
    if atom is None or atom.kind not in VARIABLES or is_member(atom):
        raise Rejected("only a family has members")
    if any(index.free & {POINT, SPACE} for index in indices):
        raise Rejected("an index varies from point to point")
    return Atom.of(atom.kind, *atom.arguments, *indices).poly


def over_ranges(every: bool, indices: list[Atom], body: Formula) -> Formula:
    for k in reversed(indices if body != (TRUE if every else FALSE) else []):
        body = Ranging(every, k, body)
    return body


@cache
def table_term(text: str) -> Poly:
    """A number that the table of operations gives."""
    return Reader({}, None)(operations.term(text))


class Reader(Fold[Poly]):
    """Translates expressions whose names are in `scope`, in a space with the exponent `p`."""

    def __init__(self, scope: Mapping[str, Poly], p: Poly | None, null: bool = False) -> None:
        super().__init__(scope)
        self.p, self.null = p, null
        self._outer: tuple[Atom, ...] = ()  # the indices in force, of which some may be hidden
        self.defined: list[Formula] | None = None
        """What being defined implies, if that is wanted. The terms of a proof imply nothing."""
        self.given = NOTHING
        """What the means that are being read are conditional on."""
        self.is_skipping = False
        """Whether `defined` must also suffice, as ``all`` skips an instance that is undefined."""
        self._means: list[Poly] = []  # those read so far in the innermost such ``all``
        self.has_max_norm = False
        """Whether the norm is the largest coordinate, so that there is no `p`."""
        self.has_gradient_vectors = False
        """Whether a gradient is a vector. Only a certificate, which has no types, must be told."""

    def claimed(self, node: tree.Formula) -> Formula:
        """A formula of a claim: pointwise comparisons hold almost everywhere, each by itself."""
        if isinstance(node, tree.Quantifier):
            return self.quantified(node, Reader.claimed)
        if isinstance(node, tree.Universal):
            return self.universal(node, Reader.claimed)
        if isinstance(node, tree.Predicate):
            return self.formula(node)
        if not isinstance(node, tree.Comparison):
            return join(isinstance(node, tree.Conjunction), *map(self.claimed, node.parts))
        links: list[Formula] = []
        for left, relation, right in node.links():
            kind, start = Type.joint((left.type, right.type)), len(self.defined or ())
            links.append(self._compared(self(left) - self(right), relation, kind))
            if kind.is_pointwise:
                self._almost_everywhere(start)
                links[-1] = TRUE if self.null else Quantified(True, links[-1])
        return both(*links)

    def formula(self, node: tree.Formula) -> Formula:
        """A formula that is read at one point."""
        if isinstance(node, tree.Quantifier):
            return self.quantified(node, Reader.formula)
        if isinstance(node, tree.Universal):
            return self.universal(node, Reader.formula)
        if isinstance(node, tree.Predicate):
            variables = self.variables(node.arguments)
            return both(*(Relation(apply(op, variables), POSITIVE) for op in node.says))
        if not isinstance(node, tree.Comparison):
            return join(isinstance(node, tree.Conjunction), *map(self.formula, node.parts))
        links = ((self(a) - self(b), r, Type.joint((a.type, b.type))) for a, r, b in node.links())
        return both(*(self._compared(*link) for link in links))

    def _compared(self, gap: Poly, relation: tree.Relation, kind: Type) -> Formula:
        is_equation = relation in ("=", "!=")
        if not is_equation and (kind.is_operator or MAP in gap.free):
            from sipspaces.kernel.opaque.translate import loewner

            return self._stated(loewner(gap, relation))
        if kind.is_vector or (is_equation and _are_opaque(gap)):
            gap = self._norm(gap, kind.is_dual)
        return Relation(gap, RELATIONS[relation])

    def universal(self, node: tree.Universal, read: Callable[[Reader, Any], Formula]) -> Formula:
        """The body is said only of the instances that are in range, chosen and defined."""
        from sipspaces.kernel.universals import for_all

        inner, variables, guards = copy(self), list[Atom](), list[Formula]()
        inner.defined, inner.is_skipping = None if self.defined is None else [], True
        inner._means = []
        for name, domain in zip(node.names, node.domains, strict=True):
            kind = "bound vector" if isinstance(domain, tree.Space) else "bound number"
            variables.append(v := Atom.of(kind, f"?{len(inner._outer)}"))
            if isinstance(domain, tree.Interval):
                guards += in_interval(inner, v.poly, domain)
            inner = inner.within([name], [v.poly])
            inner._outer = (*inner._outer, v)
        guards += [read(inner, node.condition)] if node.condition else []
        body = read(inner, node.body)
        conditions = tree.walk(node.condition) if node.condition else ()
        if self.defined is not None and tree.Universal in map(type, conditions):
            # It may skip too much, which there would make the whole say more than the claim does.
            raise Rejected("what is said of all vectors or numbers stands after an if")
        _require_kept(inner._means, *terms_in(both(*guards, body)))
        return self._stated(for_all(variables, both(*guards, *inner.defined or ()), body))

    def _stated(self, said: Formula) -> Formula:
        atoms = (atom for f in terms_in(said) for atom in f.atoms)
        if self.defined is None and any(atom.kind == "assumed" for atom in atoms):
            raise Rejected("only the claim may say something of an integral at all values")
        return said

    def variables(self, nodes: tuple[tree.Expr, ...]) -> Poly:
        """What stands after a bar or in a predicate."""
        start = len(self.defined or ())
        found = listing(*map(self, nodes))
        self._almost_everywhere(start)
        return found

    def __call__(self, node: tree.Expr) -> Poly:
        terms, start = [], len(self.defined or ())
        while isinstance(node, tree.Apply) and node.op in ("+", "-"):  # A sum is added at once.
            terms.append(self(node.arguments[1]) * (1 if node.op == "+" else -1))
            node = node.arguments[0]
        if terms:
            return total([self(node), *reversed(terms)])
        value = super().__call__(node)
        row = OPERATIONS.get(node.op) if isinstance(node, tree.Apply) else None
        if isinstance(node, tree.Probability | tree.Conditional) or (
            row and row.takes == "integrands"
        ):
            self._almost_everywhere(start)
        return value

    def number(self, node: tree.Number) -> Poly:
        return lift(fmpq(node.value.numerator, node.value.denominator))

    def variable(self, node: tree.Variable) -> Poly:
        if node.name == "Id" and "Id" not in self.scope:
            return ARGUMENT.poly
        if node.name not in self.scope:
            raise Rejected(f"the name {node.name!r} is not bound where it is used")
        return self.scope[node.name]

    def probability(self, node: tree.Probability) -> Poly:
        return self.mean(indicator(self.formula(node.event)))

    def event(self, node: tree.Indicator) -> Poly:
        return indicator(self.formula(node.event))

    def conditional(self, node: tree.Conditional) -> Poly:
        inner = copy(self)
        inner.given = self.variables(node.given)
        if isinstance(node.mean, tree.Probability):
            return inner.mean(indicator(self.formula(node.mean.event)))
        return inner.apply(node.mean, [self(argument) for argument in node.mean.arguments])

    def index(self, interval: tree.Interval, *others: Poly) -> Atom:
        """A new index for the range."""
        low, high = map(self, interval.ends)
        if (low.free | high.free) & {POINT, SPACE}:
            raise Rejected("a range varies from point to point")
        return new_index(low, high, avoiding=(*self.scope.values(), *others))

    def _generated(
        self, node: tree.Bind | tree.Quantifier, read: Callable[[Reader, Any], T]
    ) -> tuple[list[Atom], Formula, T]:
        """The indices, the condition and the body, which need be defined only under these."""
        inner, indices, start = self, list[Atom](), len(self.defined or ())
        for name, interval in zip(node.names, node.ranges, strict=True):
            indices.append(inner.index(interval, *(k.poly for k in (*self._outer, *indices))))
            inner = inner.within([name], [indices[-1].poly])
        inner._outer = (*self._outer, *indices)
        chosen = inner.formula(node.condition) if node.condition else TRUE
        body = read(inner, node.body)
        if self.defined is not None:
            self.defined[start:] = [
                over_ranges(True, indices, implies(chosen, both(*self.defined[start:])))
            ]
        return indices, chosen, body

    def quantified(self, node: tree.Quantifier, read: Callable[[Reader, Any], Formula]) -> Formula:
        indices, chosen, body = self._generated(node, read)
        every = node.op == "all"
        return over_ranges(every, indices, implies(chosen, body) if every else both(chosen, body))

    def bind(self, node: tree.Bind) -> Poly:
        start = len(self._means)
        indices, chosen, body = self._generated(node, Reader.__call__)
        _require_kept(self._means[start:], body)
        whole = self._bound(node, indices, chosen, body)
        self._means[start:] = [whole] if self._means[start:] else []  # Their indices are renamed.
        return whole

    def _bound(self, node: tree.Bind, indices: list[Atom], chosen: Formula, body: Poly) -> Poly:
        counts, side = indicator(chosen), -1 if node.op == "min" else 1
        if node.op == "list":
            if counts.free & {POINT, SPACE}:
                raise Rejected("which variables a list holds varies from point to point")
            guards = [counts] + [ONE] * (len(indices) - 1)
            for k, guard in zip(reversed(indices), guards, strict=True):
                body = bind("each", k, body, guard)
            return body
        if node.op in ("sum", "prod"):
            body = body * counts if node.op == "sum" else (body - 1) * counts + 1
            return reduce(lambda f, k: bind(node.op, k, f), reversed(indices), body)
        self.assume(over_ranges(False, indices, chosen))
        body = body * side
        for k in reversed(indices):  # An outer index counts if some value of the inner ones does.
            body, counts = bind("max", k, body, counts), bind("sum", k, counts)
        return body * side

    def apply(self, node: tree.Apply, arguments: list[Poly]) -> Poly:
        row = OPERATIONS.get(node.op)
        if row and row.defined_if and self.defined is not None:
            self.assume(self.at(row, arguments).formula(operations.formula(row.defined_if)))
        if self.is_skipping and row and row.whole_if:  # Only a sign can stand for that condition.
            is_integer = is_whole(node.arguments[-1]) and not _has_power(arguments[-1])
            if node.op != "^" or not is_integer:
                self.assume(Relation(arguments[0], NONNEGATIVE if node.op == "^" else POSITIVE))
        if node.op != "[]" and arguments and letter_kind(arguments[0]):
            from sipspaces.kernel.convexity import terms

            is_vector = self.has_gradient_vectors or (node.type.is_vector and not node.type.is_dual)
            value, condition = terms.operation(node.op, arguments, as_vector=is_vector)
            self.assume(condition)
            if node.op == "proj" and not terms.is_real(arguments[0]) and self.p:
                self._assume_smooth(self.p)
            return value
        if _is_about_maps(node.op, arguments):
            from sipspaces.kernel.opaque.translate import operation

            if row and row.needs in ("sip", "dual") and self.p:
                self._assume_smooth(self.p)
            value, condition = operation(node.op, arguments)
            self.assume(condition)
            return value
        dual = any(argument.type.is_dual for argument in node.arguments)
        match node.op, arguments:
            case "*", [a, b]:
                return a * b
            case "/", [a, b]:
                return a * inverse(b)
            case "^", [a, b]:
                return self._raised(a, b)
            case "+" | "-", [a, b]:
                return a + b if node.op == "+" else a - b
            case "neg", [a]:
                return -a
            case "[]", [family, *indices]:
                return member_of(family, *indices)
            case "binomial", [n, k]:  # It is 0 for k > n, where a Gamma has a pole.
                above, *below = (apply("Gamma", f + 1) for f in (n, k, n - k))
                return above * product(map(inverse, below))
            case "pi", []:
                return PI.poly
            case "abs", [a]:
                return power(a, 0, 1)
            case "sign", [a]:
                return power(a, 1, 0)
            case "spow", [a, b]:
                return power(a, 1, b)
            case "exp", [a]:
                return exp(a)
            case name, [a] if name in PRIMITIVES:
                return apply(name, a)
            case "max" | "min", [_, *_]:
                side = 1 if node.op == "max" else -1
                return reduce(lambda a, b: (a + b + power(a - b, 0, 1) * side) * HALF, arguments)
            case ("integral" | "E", [_]) | ("moment", [_, *_]):
                return self.mean(product(arguments))
            case "norm", [v]:
                return self._norm(v, dual)
            case "norm_inf", [f]:
                return ZERO if self.null else apply("sup", f)
            case "sip" | "sip_plus" | "sip_minus", [v, u]:
                y = -u if node.op == "sip_minus" else u
                if node.op == "sip" and self.p not in (None, ABSTRACT.poly, lift(2)):
                    self._assume_smooth(self._exponent(dual))
                if _are_opaque(v, u):
                    return apply("sip", v, y, u)
                if not v.terms and not u.terms:
                    return ZERO
                if (p := self._exponent(dual)).constant == 2:
                    return apply("integral", v * u)
                return apply("norm", v, p) * apply("support", v, y, u, p)
            case "dual", [v]:
                p = self._exponent(dual)
                self._assume_smooth(p)
                scale = power(apply("norm", v, p), 0, 2 - p)
                return v if p.constant == 2 else scale * power(v, 1, p - 1)
            case "norm" | "norm_q", [v, p]:
                return apply("norm", v, p)
            # A support functional occurs in certificates only.
            case "support", [v, u, *rest] if len(rest) <= 1 and _are_opaque(v, u):
                return apply("functional", v, rest[0] if rest else ZERO, u)
            case "support", [v, u, *rest] if len(rest) <= 2:
                p = rest[1] if len(rest) == 2 else self._exponent(False)
                return apply("support", v, rest[0] if rest else ZERO, u, p)
        if row and row.body and len(arguments) == len(row.parameters):
            return self.at(row, arguments)(row.body)
        raise Rejected(f"there is no function {node.op!r} of {len(arguments)} arguments")

    def at(self, row: operations.Op | Law, arguments: list[Poly]) -> Self:
        """A reader for the facts of a row at these arguments."""
        own = copy(self)
        own.scope, own.defined = dict(zip(row.parameters, arguments, strict=True)), None
        return own

    def _norm(self, v: Poly, dual: bool) -> Poly:
        if _are_opaque(v):
            return apply("length", v)
        if self.has_max_norm:
            return apply("sup", v)
        return apply("norm", v, self._exponent(dual)) if v.terms else ZERO

    def _raised(self, a: Poly, b: Poly) -> Poly:
        """A negative number has no power that lies between two integers."""
        e = exponent(b)
        if isinstance(e, int):
            return power(a, e % 2, e) if e else ONE
        if not isinstance(e, Poly):
            self.assume(Relation(a, NONNEGATIVE))
            return power(a, 0, e)
        for k in range(2):
            outside = (Relation(b - k, NONPOSITIVE), Relation(b - k - 1, NONNEGATIVE))
            self.assume(either(Relation(a, NONNEGATIVE), *outside))
        return apply("pow", a, b)

    def _exponent(self, dual: bool) -> Poly:
        if self.p is None:
            raise Rejected("there is no norm in this domain")
        return self.p * inverse(self.p - 1) if dual else self.p

    def mean(self, f: Poly) -> Poly:
        mean = ZERO if self.null else expectation(f, self.given)
        if self.is_skipping:
            self._means.append(mean)
        return mean

    def assume(self, condition: Formula) -> None:
        if self.defined is not None:
            self.defined.append(condition)

    def _assume_smooth(self, p: Poly) -> None:
        if self.defined is not None and p == ONE:
            raise Rejected("there is no sip and no dual at p = 1")
        self.assume(Relation(p - 1, POSITIVE))

    def _almost_everywhere(self, start: int) -> None:
        """What was collected since `start` need only hold almost everywhere."""
        if self.defined is not None:
            inside = both(*self.defined[start:])
            self.defined[start:] = [] if self.null else [Quantified(True, inside)]


def _require_kept(means: list[Poly], *terms: Poly) -> None:
    """An instance at which a mean diverges is skipped, so none may cancel out of sight."""
    if means and not all(mean.atoms <= {*inside(*terms)} for mean in means):
        raise Rejected("a mean cancels in what is said of all vectors or numbers")


def _has_power(f: Poly) -> bool:
    """Whether a whole number as the language types it may be a fraction, as 2^k is for k < 0."""
    exponents = (e for m in f.terms for _, _, e in m)
    is_polynomial = all(isinstance(e, int) and e >= 0 for e in exponents)
    has_fraction = not is_polynomial or any(c.q > 1 for c in f.terms.values())
    return has_fraction or any(atom.kind in ("pow", "base") for atom in f.atoms)


def _are_opaque(*vectors: Poly) -> bool:
    """Whether they are vectors or maps of an opaque space."""
    return any(v.free & {SPACE, MAP} for v in vectors)


def _is_about_maps(op: str, arguments: list[Poly]) -> bool:
    """A certificate has no types, so there a product or a power is known by its operands."""
    if op in ("*", "^", "sip", "sip_plus", "sip_minus"):
        return MAP in arguments[0].free and (op != "*" or MAP in arguments[1].free)
    is_own = op in ("()", "@", "@^", "Id", "invertible", "eigenvector", "eigenvalue")
    is_row = op in OPERATIONS and OPERATIONS[op].takes == "maps"
    return is_own or is_row or (op == "dual" and _are_opaque(*arguments))


def in_interval(reader: Reader, f: Poly, interval: tree.Interval) -> list[Formula]:
    ends = ((interval.low, interval.low_closed, 1), (interval.high, interval.high_closed, -1))
    gaps = (((f - reader(end)) * side, closed) for end, closed, side in ends if end)
    return [Relation(gap, NONNEGATIVE if closed else POSITIVE) for gap, closed in gaps]


def indicator(event: Formula) -> Poly:
    """The term that is 1 where the event holds and 0 elsewhere."""
    if isinstance(event, Junction):
        parts = [indicator(part) for part in event.parts]
        return product(parts) if event.every else 1 - product(1 - part for part in parts)
    if isinstance(event, Ranging):
        inside = indicator(event.body)
        whole = bind("prod", event.index, inside if event.every else 1 - inside)
        return whole if event.every else 1 - whole
    assert isinstance(event, Relation)
    sign, square = power(event.poly, 1, 0), power(event.poly, 0, 0)
    cases = {POSITIVE: (square + sign) * HALF, NEGATIVE: (square - sign) * HALF, NULL: 1 - square}
    return total(f for signs, f in cases.items() if signs & event.signs)
