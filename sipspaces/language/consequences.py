"""What follows from some of a statement's comparisons by the kernel's rules, with no search."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from sipspaces.kernel import logic
from sipspaces.kernel.algebra import Atom, Poly, Rejected, apply, lift
from sipspaces.kernel.context import Context
from sipspaces.kernel.measures import Measure
from sipspaces.kernel.normal_form import ball, is_number
from sipspaces.kernel.opaque.space import OpaqueSpace
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.joint_law import JointLaw, dependence
from sipspaces.kernel.rules.indices import instances
from sipspaces.kernel.statements import meaning, reader_of
from sipspaces.kernel.translate import Reader
from sipspaces.language.ends import at_ends
from sipspaces.language.inverses import INVERTIBLE, is_invertible
from sipspaces.syntax.building import compared, number, square
from sipspaces.syntax.domains import MAPS, NORMED, RANDOM, REALS
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.maps import is_loewner
from sipspaces.syntax.operations import OPERATIONS, term
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Conditional,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Indicator,
    Named,
    Number,
    Predicate,
    Probability,
    Quantifier,
    Space,
    Statement,
    Universal,
    Variable,
    children,
    walk,
)
from sipspaces.syntax.typecheck import is_whole
from sipspaces.syntax.types import Type

Cases = tuple[tuple[Formula, bool], ...]

_MOST_SPLITS = 5


class Consequences:
    """It knows nothing at first, and `assume` adds to it. What is too large to check is unknown."""

    def __init__(self, statement: Statement) -> None:
        space = statement.space
        if space and (space.construction or space.domain.is_gaussian):
            # What holds in every space of a wider kind holds here, and needs no test of growth.
            space = Space(NORMED if space.construction else RANDOM)
        self._statement, self._space = statement, space
        self._worlds: list[tuple[Reader, Context]] = []
        self._less: dict[tuple[Expr, Expr], bool] = {}  # whether u < v, and not just u <= v
        self._insides: dict[Quantifier, Consequences] = {}
        self._depth = 0
        self._seen: set[Expr | Formula] = set()
        self._predicates: set[Predicate] = set()

    @property
    def worlds(self) -> list[tuple[Reader, Context]]:
        """A space with a point, and the zero measure too if the domain has it."""
        if not self._worlds:
            domain = self._space.domain if self._space else REALS
            for null in (False, True)[: 1 + domain.may_be_null]:
                plain = reader_of(self._statement, self._space, null=null)
                reader = _Reader(plain.scope, plain.p, null)
                ctx = Context(domain, plain.p, plain.scope)
                if self._statement.has_joint_law:
                    ctx = Context(RANDOM, None, plain.scope, measure=_joint_law(self._statement))
                elif self._statement.has_maps:
                    finite = self._statement.is_finite_dimensional
                    opaque = OpaqueSpace(exponent=plain.p, is_finite_dimensional=finite)
                    ctx = Context(REALS, None, plain.scope, measure=opaque)
                if self._space and plain.p is not None and not self._space.exponent:
                    ctx = ctx.assume(logic.Relation(plain.p - 1, logic.NONNEGATIVE))
                self._worlds.append((reader, ctx))
        return self._worlds

    def _inside(self, loops: Quantifier) -> Consequences:
        """What is known at arbitrary values of the indices."""
        key = replace(loops, body=Conjunction(()))
        if key not in self._insides:
            inner = self._insides[key] = Consequences(self._statement)
            wholes = [Atom.of("whole", f"{name} {self._depth}").poly for name in loops.names]
            inner._depth, inner._predicates = self._depth + 1, set(self._predicates)
            inner._worlds = [(r.within(loops.names, wholes), ctx) for r, ctx in self.worlds]
            for name, interval in zip(loops.names, loops.ranges, strict=True):
                low, high = interval.ends
                inner.assume(Comparison((low, Variable(name), high), ("<=", "<=")))
            inner.assume(loops.condition or Conjunction(()))
            choices = [*([k] for k in wholes), wholes]
            for i, (reader, ctx) in enumerate(inner._worlds):
                facts = logic.both(*(instances(ctx, values) for values in choices))
                inner._worlds[i] = reader, ctx.assume(facts)
        return self._insides[key]

    def assume(self, fact: Formula) -> None:
        if isinstance(only := self.pruned(fact) if _has_inverse(fact) else None, Predicate):
            self._predicates.add(only)
            self._insides = {}
        # What is said of laws, or of all vectors, gives no signs without a search.
        if any(isinstance(u, Predicate | Universal) or is_loewner(u) for u in walk(fact)):
            return
        facts, self._insides = [fact, *self._chained(fact)], {}
        for i, (reader, ctx) in enumerate(self.worlds):
            with suppress(Rejected):
                known = logic.both(*(_read(reader, each) for each in facts))
                self._worlds[i] = reader, ctx.assume(known)

    def _chained(self, fact: Formula) -> Iterator[Formula]:
        """What a < b adds to the earlier comparisons: u <= a and b <= v give u < v."""
        match fact:
            case Comparison((a, b), ("<" | "<=" | ">" | ">=" as r,)) if a.type is b.type:
                a, b = (a, b) if "<" in r else (b, a)
                below = {u: s for (u, v), s in self._less.items() if v == a and names_in(a)}
                above = {v: s for (u, v), s in self._less.items() if u == b and names_in(b)}
                for (u, s), (v, t) in product(
                    [(a, False), *below.items()], [(b, False), *above.items()]
                ):
                    self._less[u, v] = self._less.get((u, v)) or s or t or "=" not in r
                    yield compared(u, "<" if self._less[u, v] else "<=", v)

    def is_trivial(self, condition: Formula) -> bool:
        """Whether a part of it without variables is true, as for the 2 of a/2 or of a^2."""
        if isinstance(condition, Quantifier):
            return condition.op == "all" and self.is_trivial(condition.body)
        parts = condition.parts if isinstance(condition, Disjunction) else (condition,)
        return any(self.implies(part) for part in parts if not names_in(part))

    def implies(self, condition: Formula) -> bool:
        """True only if the condition holds wherever its terms are defined."""
        if isinstance(condition, Quantifier) and condition.op == "all":
            return self._inside(condition).implies(condition.body)
        if isinstance(condition, Predicate) and condition.op == INVERTIBLE:
            return is_invertible(condition.arguments[0], self._predicates)
        if isinstance(condition, Disjunction) and _has_inverse(condition):
            return any(map(self.implies, condition.parts))
        if self._is_impossible(condition, holding=False):
            return True
        for ends in at_ends(condition, self._statement.scalars):
            if all(self._is_impossible(end, holding=False) for end in ends):
                self.assume(condition)  # The kernel's rules would not find it again.
                return True
        return False

    def has_constant(self, function: Expr, *keys: str) -> bool:
        """Whether the class of a bound function, or of a family's member, has one of the keys."""
        classes = (self._statement.classes.get(name) for name in names_in(function))
        owns = (space.nonlinear for space in classes if space)
        return any(own and own.option(key) for own in owns for key in keys)

    def is_integrable(self, integrand: Expr) -> bool:
        """True only if the tails of named laws show it, as for exp(t*X) below a rate."""
        reader, ctx = self.worlds[0]
        with suppress(Rejected):
            return Integrability(dependence(ctx)).is_finite(reader(integrand))
        return False

    def pruned(self, condition: Formula) -> Formula:
        """The condition without those alternatives that are known to be false."""
        if isinstance(condition, Quantifier) and condition.op == "all":
            return replace(condition, body=self._inside(condition).pruned(condition.body))
        if not isinstance(condition, Disjunction):
            return condition
        parts = tuple(part for part in condition.parts if not self._is_impossible(part, True))
        return parts[0] if len(parts) == 1 else replace(condition, parts=parts or condition.parts)

    def _is_impossible(self, formula: Formula, holding: bool, cases: Cases = ()) -> bool:
        """An indicator of scalars is 0 and 1 in turn. `cases` has those that are fixed so far."""
        if _has_inverse(formula):
            return False
        nodes = dict.fromkeys(_outside_loops(formula))
        split = next((u for u in nodes if isinstance(u, Indicator) and u.type is Type.SCALAR), None)
        if split and len(cases) < _MOST_SPLITS:
            return all(
                self._is_impossible(_with(formula, split, k), holding, (*cases, (split.event, k)))
                for k in (False, True)
            )
        for node in nodes:
            if node not in self._seen:
                self._seen.add(node)
                for fact in (*_bounds(node), *self._of_positive(node)):
                    self.assume(fact)
        try:
            for reader, ctx in self.worlds:
                if (reader.null and _is_pointwise(formula)) or (
                    not holding and _is_plain(reader, ctx, formula)
                ):
                    continue
                read = ((reader.formula(u), truth) for u, truth in (*cases, (formula, holding)))
                case = logic.both(*(u if truth else logic.negate(u) for u, truth in read))
                if not ctx.suppose(case).absurd:
                    return False
        except Rejected:
            return False
        return True

    def _of_positive(self, node: Expr | Formula) -> Iterator[Formula]:
        """An operator that is bound as positive has no negative eigenvalue."""
        match node:
            case Apply("det" | "trace", (Variable(name),)):
                own = self._statement.domains.get(name)
                if isinstance(own, Space) and own.maps == MAPS["positive"]:
                    yield compared(node, ">=")


def _has_inverse(formula: Formula) -> bool:
    return any(isinstance(u, Predicate) and u.op == INVERTIBLE for u in walk(formula))


def _joint_law(statement: Statement) -> Measure:
    """What the binders alone say of it, since a hypothesis says nothing until it is defined."""
    binders = Statement(statement.binders, (), None, Conjunction(()))
    return JointLaw.of(meaning(binders, joint=True))


def _with(formula: Formula, indicator: Indicator, value: bool) -> Formula:
    return rebuilt(formula, lambda node: number(int(value)) if node == indicator else node)


def _outside_loops(node: Expr | Formula) -> Iterator[Expr | Formula]:
    for child in () if isinstance(node, Bind | Quantifier) else children(node):
        yield from _outside_loops(child)
    yield node


def _is_plain(reader: Reader, ctx: Context, formula: Formula) -> bool:
    """Whether it holds by the signs of its parts as written, which multiplying out would hide."""

    def signs(node: Expr) -> logic.Signs:
        match node:
            case Named(_, definition):
                return signs(definition)
            case Apply("+", (u, v)):
                found = logic.plus(signs(u), signs(v))
            case Apply("*" | "/", (u, v)):
                found = logic.times(signs(u), signs(v))
            case Apply("^", (_, Number(n))) if n % 2 == 0:
                found = logic.NONNEGATIVE
            case Apply("E" | "integral", (u,)) if logic.is_one_signed(inside := signs(u)):
                found = inside | logic.NULL
            case Conditional(Apply("E", (u,))) if logic.is_one_signed(inside := signs(u)):
                found = inside
            case _:
                found = logic.ANY
        return found & ctx.signs(reader(node))

    match formula:
        case Comparison((u, Number(zero)), (relation,)) if zero == 0:
            return logic.within(signs(u), logic.RELATIONS[relation])
        case Disjunction(parts):
            return any(_is_plain(reader, ctx, part) for part in parts)
    return False


def _is_pointwise(formula: Formula) -> bool:
    if isinstance(formula, Comparison):
        return any(operand.type.is_pointwise for operand in formula.operands)
    return any(_is_pointwise(part) for part in children(formula) if isinstance(part, Formula))


def _read(reader: Reader, fact: Formula) -> logic.Formula:
    """Comparisons joined by "or" are read at each point, which is the weaker reading."""
    if isinstance(fact, Comparison):
        return reader.claimed(fact)
    if isinstance(fact, Quantifier):
        return reader.quantified(fact, _read)
    if reader.null and _is_pointwise(fact):
        return logic.TRUE
    if any(isinstance(u, Comparison) and u.operands[0].type.is_vector for u in walk(fact)):
        return reader.claimed(fact)
    return reader.formula(fact)


def _bounds(node: Expr | Formula) -> Iterator[Formula]:
    """What is true of an operation by its nature, and is no law of the normal form."""
    match node:
        case Conditional(Apply(op)) if low := OPERATIONS[op].low:
            yield compared(node, ">=", term(low))
        case Probability() | Indicator() | Conditional(Probability()):
            yield Comparison((term("0"), node, term("1")), ("<=", "<="))
        case Apply("max" | "min" as op, arguments):
            yield from (compared(node, ">=" if op == "max" else "<=", u) for u in arguments)
            yield Disjunction(tuple(compared(node, "=", u) for u in arguments))
        case Apply("sip", (x, y)) if x == y:
            yield compared(node, "=", square(Apply("norm", (x,))))
        case Apply("floor", (r,)):
            for k in range(2):
                outside = compared(r, "<=", k), compared(r, ">=", k + 1)
                yield Disjunction((*outside, compared(r, "!=", node)))
        case Apply(op) if op in OPERATIONS:
            if low := OPERATIONS[op].low:
                yield compared(node, ">=", term(low))
            if high := OPERATIONS[op].high:
                yield compared(node, "<=", term(high))


class _Reader(Reader):
    """Also reads ``floor``: as a number if it is known, and otherwise as a new atom."""

    def apply(self, node: Apply, arguments: list[Poly]) -> Poly:
        if node.op != "floor":
            return super().apply(node, arguments)
        (r,) = arguments
        if is_whole(node.arguments[0]):
            return r
        if r.constant is not None:
            return lift(int(r.constant.floor()))
        whole = ball(r).floor().unique_fmpz() if is_number(r) and abs(ball(r)) < 10**9 else None
        return apply("floor", r) if whole is None else lift(int(whole))
