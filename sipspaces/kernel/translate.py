"""From the tree of a claim to terms and formulas. Nothing is simplified here.

Each term has a value everywhere, and it is the claim's value wherever the claim is defined. What
being defined implies is collected in `defined`, and a proof may assume it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

from flint import fmpq

from sipspaces.kernel.algebra import (
    HALF,
    ONE,
    PI,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    exp,
    exponent,
    inverse,
    lift,
    power,
    product,
    total,
)
from sipspaces.kernel.functions import ABSTRACT
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    RELATIONS,
    TRUE,
    Formula,
    Junction,
    Quantified,
    Relation,
    both,
    either,
    implies,
    join,
)
from sipspaces.language import tree
from sipspaces.language.tree import Sort


@dataclass(frozen=True)
class Meaning:
    """A statement as the kernel reads it: `ranges` and `premise` imply `conclusion`."""

    kind: str | None
    p: Poly | None
    variables: dict[str, Atom]
    scope: dict[str, Poly]
    ranges: Formula
    premise: Formula
    conclusion: Formula
    dimension: int | None


def meaning(statement: tree.Statement, *, null: bool = False) -> Meaning:
    """Translate a statement; if `null`, for a space whose measure is zero."""
    variables = {name: Atom.of("scalar", name) for name in statement.scalars}
    variables |= {name: Atom.of("element", name) for name in statement.elements}
    reader = Reader({name: atom.poly for name, atom in variables.items()}, None, null)
    ranges: list[Formula] = []
    for name, interval in statement.scalars.items():
        ends = ((interval.low, interval.low_closed, 1), (interval.high, interval.high_closed, -1))
        for end, closed, side in ends:
            if end is not None:
                gap = (variables[name].poly - reader.term(end)) * side
                ranges.append(Relation(gap, NONNEGATIVE if closed else POSITIVE))
    space = statement.space
    if space and space.construction:
        raise Rejected("a proof about a particular space is carried over from a general one")
    if space and space.kind in ("lp", "hilbert", "smooth", "normed"):
        reader.p = lift(2) if space.kind == "hilbert" else ABSTRACT.poly
        reader.p = reader.term(space.exponent) if space.exponent else reader.p
        ranges.append(Relation(reader.p - 1, POSITIVE if space.kind == "smooth" else NONNEGATIVE))
    hypothesis = reader.claimed(statement.hypothesis) if statement.hypothesis else TRUE
    conclusion = reader.claimed(statement.conclusion)
    if statement.equivalence:
        conclusion = both(implies(hypothesis, conclusion), implies(conclusion, hypothesis))
        hypothesis = TRUE
    premise = both(*reader.defined, hypothesis)
    scope = {**reader.scope, **{named.name: reader.term(named) for named in statement.definitions}}
    kind, dimension = (space.kind, space.dimension) if space else (None, None)
    return Meaning(kind, reader.p, variables, scope, both(*ranges), premise, conclusion, dimension)


@dataclass
class Reader:
    """Translates expressions whose names are in `scope`, in a space with the exponent `p`."""

    scope: Mapping[str, Poly]
    p: Poly | None
    null: bool = False
    defined: list[Formula] = field(default_factory=list)

    def claimed(self, node: tree.Formula) -> Formula:
        """A formula of a claim: pointwise comparisons hold almost everywhere, each by itself."""
        if not isinstance(node, tree.Comparison):
            return join(isinstance(node, tree.Conjunction), *map(self.claimed, node.parts))
        links: list[Formula] = []
        for left, relation, right in node.links():
            sorts, start = {left.sort, right.sort}, len(self.defined)
            gap = self.term(left) - self.term(right)
            if sorts & {Sort.VECTOR, Sort.DUAL}:
                gap = apply("norm", gap, self._exponent(Sort.DUAL in sorts))
            links.append(Relation(gap, RELATIONS[relation]))
            if Sort.POINTWISE in sorts:
                self._almost_everywhere(start)
                links[-1] = TRUE if self.null else Quantified(True, links[-1])
        return both(*links)

    def formula(self, node: tree.Formula) -> Formula:
        """A formula that is read at one point."""
        if not isinstance(node, tree.Comparison):
            return join(isinstance(node, tree.Conjunction), *map(self.formula, node.parts))
        links = node.links()
        return both(*(Relation(self.term(a) - self.term(b), RELATIONS[r]) for a, r, b in links))

    def term(self, node: tree.Expr) -> Poly:
        match node:
            case tree.Number():
                return lift(fmpq(node.value.numerator, node.value.denominator))
            case tree.Pi():
                return PI.poly
            case tree.Variable():
                if node.name not in self.scope:
                    raise Rejected(f"the name {node.name!r} is not bound where it is used")
                return self.scope[node.name]
            case tree.Named():
                return self.term(node.definition)
            case tree.Negative():
                return -self.term(node.operand)
            case tree.Operation(operator="+" | "-"):
                terms = []
                while isinstance(node, tree.Operation) and node.operator in "+-":
                    terms.append(self.term(node.right) * (1 if node.operator == "+" else -1))
                    node = node.left
                return total([self.term(node), *reversed(terms)])
            case tree.Operation():
                a, b = self.term(node.left), self.term(node.right)
                if node.operator == "/":
                    self.defined.append(Relation(b, NONZERO))
                    return a * inverse(b)
                return a * b if node.operator == "*" else self._raised(a, b)
            case tree.Probability():
                start = len(self.defined)
                event = _indicator(self.formula(node.event))
                self._almost_everywhere(start)
                return self._integral(event)
        return self._call(node)

    def _raised(self, a: Poly, b: Poly) -> Poly:
        e = exponent(b)
        self.defined.append(either(Relation(a, NONZERO), Relation(b, NONNEGATIVE)))
        if isinstance(e, int):
            return power(a, e % 2, e) if e else ONE
        if not isinstance(e, Poly):
            self.defined.append(Relation(a, NONNEGATIVE))
            return power(a, 0, e)
        for k in range(2):  # A negative number has no power that lies between two integers.
            outside = (Relation(b - k, NONPOSITIVE), Relation(b - k - 1, NONNEGATIVE))
            self.defined.append(either(Relation(a, NONNEGATIVE), *outside))
        return apply("pow", a, b)

    def _call(self, node: tree.Call) -> Poly:
        start = len(self.defined)
        arguments = [self.term(argument) for argument in node.arguments]
        if node.function in ("integral", "E", "moment", "Var", "Cov"):
            self._almost_everywhere(start)
        dual = any(argument.sort is Sort.DUAL for argument in node.arguments)
        match node.function, arguments:
            case "abs", [a]:
                return power(a, 0, 1)
            case "sign", [a]:
                return power(a, 1, 0)
            case "sqrt", [a]:
                return self._raised(a, lift(HALF))
            case "spow", [a, b]:
                self.defined.append(either(Relation(a, NONZERO), Relation(b, NONNEGATIVE)))
                return power(a, 1, b)
            case "exp", [a]:
                return exp(a)
            case "log" | "asin" | "erf" | "Gamma", [a]:
                if node.function == "log":
                    self.defined.append(Relation(a, POSITIVE))
                if node.function == "asin":
                    self.defined += [Relation(1 - a, NONNEGATIVE), Relation(1 + a, NONNEGATIVE)]
                return apply(node.function, a)
            case "max" | "min", [_, *_]:
                side = 1 if node.function == "max" else -1
                return reduce(lambda a, b: (a + b + power(a - b, 0, 1) * side) * HALF, arguments)
            case ("integral" | "E", [_]) | ("moment", [_, *_]):
                return self._integral(product(arguments))
            case ("Var", [_]) | ("Cov", [_, _]):
                a, b = arguments[0], arguments[-1]
                return self._integral(a * b) - self._integral(a) * self._integral(b)
            case "norm", [v]:
                return apply("norm", v, self._exponent(dual))
            case "sip" | "sip_plus" | "sip_minus", [v, u]:
                p, y = self._exponent(dual), -u if node.function == "sip_minus" else u
                if p.constant == 2:
                    return apply("integral", v * u)
                if node.function == "sip" and p != ABSTRACT.poly:
                    self.defined.append(Relation(p - 1, POSITIVE))
                return apply("norm", v, p) * apply("support", v, y, u, p)
            case "dual", [v]:
                p = self._exponent(dual)
                self.defined.append(Relation(p - 1, POSITIVE))
                scale = power(apply("norm", v, p), 0, 2 - p)
                return v if p.constant == 2 else scale * power(v, 1, p - 1)
            # The last two forms occur in certificates only.
            case "norm", [v, p]:
                return apply("norm", v, p)
            case "support", [v, u, *rest] if len(rest) <= 2:
                p = rest[1] if len(rest) == 2 else self._exponent(False)
                return apply("support", v, rest[0] if rest else ZERO, u, p)
        raise Rejected(f"there is no function {node.function!r} of {len(arguments)} arguments")

    def _exponent(self, dual: bool) -> Poly:
        if self.p is None:
            raise Rejected("there is no norm in this domain")
        return self.p * inverse(self.p - 1) if dual else self.p

    def _integral(self, f: Poly) -> Poly:
        return ZERO if self.null else apply("integral", f)

    def _almost_everywhere(self, start: int) -> None:
        """What was collected since `start` need only hold almost everywhere."""
        inside = both(*self.defined[start:])
        self.defined[start:] = [] if self.null else [Quantified(True, inside)]


def _indicator(event: Formula) -> Poly:
    """The term that is 1 where the event holds and 0 elsewhere."""
    if isinstance(event, Junction):
        parts = [_indicator(part) for part in event.parts]
        return product(parts) if event.every else 1 - product(1 - part for part in parts)
    assert isinstance(event, Relation)
    sign, square = power(event.poly, 1, 0), power(event.poly, 0, 0)
    cases = {POSITIVE: (square + sign) * HALF, NEGATIVE: (square - sign) * HALF, NULL: 1 - square}
    return total(f for signs, f in cases.items() if signs & event.signs)
