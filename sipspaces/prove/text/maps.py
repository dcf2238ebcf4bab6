"""The lines for the steps about functionals and operators."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from typing import Any

from sipspaces.kernel.algebra import (
    MAP,
    ONE,
    SPACE,
    Rejected,
    apply,
    as_atom,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    both,
    free_in,
    negate,
    terms_in,
    within,
)
from sipspaces.kernel.opaque.words import applied
from sipspaces.prove.text.all_values import ValuesBlock
from sipspaces.prove.text.display import Display
from sipspaces.prove.text.identities import joined
from sipspaces.prove.text.links import Values, comparisons, difference, is_order, tidied
from sipspaces.prove.text.map_facts import (
    OF_EQUATIONS,
    as_written,
    equations_of,
    multiple_of,
    saying,
    vanishing,
)
from sipspaces.prove.text.naming import Line, Part, capitalised
from sipspaces.prove.text.own_terms import forgetting, with_general
from sipspaces.prove.text.page import NOTHING, Aim, nested
from sipspaces.prove.text.reasons import simplified
from sipspaces.prove.text.words import composed, image, is_identity
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared, negative, number, sum_of
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import Apply, Comparison, Expr, Variable
from sipspaces.syntax.types import Type

_NAMING = {"approach", "counter", "let", "root", "assumed_at"}


@dataclass
class MapBlock(ValuesBlock):
    """`silent` counts the coming steps that a line has already accounted for."""

    silent: int = 0

    def describe(self, step: Step, later: list[Step]) -> None:
        if self.silent:
            self.silent -= 1
        elif "approach" in step:
            self._approach(step, later)
            return
        elif "counter" in step:
            self._counter(step, later)
            return
        elif "let" in step:
            self._let(step, later)
        elif "root" in step:
            self._root(step, later)
        elif "assumed_at" in step:
            self._assumed(step)
            return
        elif _rule(step) in ("trace", "determinant") and later and "replace" in later[0]:
            super().describe(step, later)
            self._in_eigenvalues(later[0], later[1:])
            return
        elif not ("mean_value" in step and self._intermediate_value(step)):
            super().describe(step, later)
            return
        self.ctx, self.plain = self.checker.step(self.ctx, step), self._after(step)

    def _at_once(self, steps: list[Step]) -> bool:
        return not self.silent and super()._at_once(steps)

    def _by_chain(self, steps: list[Step], *more: Any) -> bool:
        """A chain cannot bind a name, and would multiply out a square or a form."""
        rows = (row for step in nested(steps) for row in step.get("sum", ()))
        is_unit = any(step.get("by") == "1" and "norm(" in step["replace"] for step in steps[:1])
        if any(step.keys() & _NAMING for step in nested(steps)) or (
            is_unit and self.ctx.measure.exponent
        ):
            return False
        if self.ctx.measure.exponent and any(map(_has_square, rows)):
            return False
        return super()._by_chain(steps, *more)

    def _in_another_order(self, step: Step, later: list[Step]) -> bool:
        is_sign = (u.get("of", "")[:5] == "sign(" for u in (step, *later))
        return not any(is_sign) and super()._in_another_order(step, later)

    def both_ways(self, statement: tree.Statement, steps: list[Step]) -> bool:
        """Write an equivalence as two implications, if a case of the proof serves for each."""
        assert statement.hypothesis
        parts = [steps[0]["proof"], steps[1:]] if steps and "have" in steps[0] else []
        sides, plans = (statement.hypothesis, statement.conclusion), []
        for given, wanted in (sides, sides[::-1]):
            plain = self.plain.assume(self._read(given))
            ctx = plain.assume(negate(self._read(wanted)))
            proof = next((u for u in ([], *parts, steps) if self._checks(ctx, u)), None)
            if proof is None:
                return False
            plans.append((given, wanted, plain, ctx, proof))
        for n, (given, wanted, plain, ctx, proof) in enumerate(plans):
            inner = self._inner(ctx, plain)
            inner.goal = Aim(wanted, "the converse" if n else "this implication")
            inner.take(given)
            inner.write(proof)
            opening = "Conversely, assume that " if n else "First assume that "
            denial = " Suppose not." * inner.goal.denied
            self.say(opening, given, ". We show that ", wanted, "." + denial)
            self.lines += inner.lines
        return True

    def take(self, hypothesis: tree.Formula | None) -> None:
        """Note the comparisons and equations of a hypothesis, to cite them as they are written."""
        self.known += tuple(Values(self.bare).facts(hypothesis, "as ", quote=True))
        self.equations += equations_of(hypothesis)

    def _let(self, step: Step, later: list[Step]) -> None:
        """The equations that only solve the definition for another vector are not spelt out."""
        after, name = self.checker.step(self.ctx, step), Variable(step["let"])
        v = self.checker.term(self.ctx, step["be"])
        said = compared(name, "=", as_written(self.ctx, v))
        run = list(takewhile(lambda u: "replace" in u or _rule(u) in OF_EQUATIONS, later))
        while run and not _replaces_vector(self, after, run[-1]):
            run.pop()
        solved = [u for u in run if "replace" in u and self.checker.term(after, u["replace"]) != v]
        inverses = [u["use"] for u in run if _rule(u) in OF_EQUATIONS[1:3]]
        zeros = sum(len(u["use"]["terms"]) // 3 for u in run if _rule(u) == "zero")
        if len(solved) != 1 or len(inverses) > 1 or zeros > 2:
            run, solved = [], []
        display = Display(after)
        sides = (self.checker.term(after, u[key]) for u in solved for key in ("replace", "by"))
        so: list[Part] = [", so that ", Comparison((*map(display.term, sides),), ("=",))] * len(
            solved
        )
        label = self.say("Let ", said, *so, ".")
        self.equations += ((difference(*said.operands), ("by ", label)),)
        self.silent = len(run)
        if run and isinstance(self.goal.said, Comparison) and is_order(self.goal.said):
            final = reduce(self.checker.step, run, after)
            if not final.absurd:
                self.goal.said = simplified(final, self.goal.said)

    def _root(self, step: Step, later: list[Step]) -> None:
        after, name = self.checker.step(self.ctx, step), Variable(step["name"], Type.OPERATOR)
        root, operator = after.scope[step["name"]], self.checker.term(self.ctx, step["root"])
        gap, plain = apply("length", applied(root, root) - operator), self._after(step)
        self.goal.denied |= after.signs(gap) != plain.signs(gap)
        written = as_written(self.ctx, operator)
        said = compared(written, "=", composed(name, name))
        parts: list[Part] = ["Let ", name, " be the positive square root of ", written]
        if after.signs(gap) == NULL:
            parts += [", so that ", said, "."]
        else:
            parts += [" if that is positive, and otherwise 0."]
        for text in step["commuting"]:
            other = as_written(self.ctx, self.checker.term(self.ctx, text))
            parts += [" It commutes with ", other, " if ", written, " does."]
        label = self.say(*parts)
        self.equations += ((difference(*said.operands), ("by ", label)),)
        following = later[0].get("replace") if later else None
        self.silent = int(following == step["root"] and after.signs(gap) == NULL)

    def _in_eigenvalues(self, step: Step, later: list[Step]) -> None:
        """From now on the goal has a sum or product of eigenvalues for a trace or a determinant."""
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        value, written = Values(self.plain), Display(self.plain).term(new)

        def is_old(node: Any) -> bool:
            is_call = isinstance(node, Apply) and node.op in ("trace", "det")
            return is_call and value(node) == self.plain.normal(old)

        goal, stated = self.goal, self.goal.said
        goal.said = stated and rebuilt(stated, lambda u: written if is_old(u) else u)
        self.ctx, self.plain = (forgetting(u, is_old) for u in (self.ctx, self.plain))
        self.ctx, self.plain = self.checker.step(self.ctx, step), self._after(step)
        self.known = self.known[:-1]
        is_last = bool(later) and _rule(later[0]) not in ("trace", "determinant")
        if is_last and goal.said and goal.said != stated:
            self.lines.append(Line("", self.depth, ("So we must show that ", goal.said, ".")))
        self.write(later)
        goal.said, goal.stated, goal.ends_a_chain, self.is_done = stated, False, False, True

    def _have(self, step: Step) -> None:
        fact = self.checker.formula(self.ctx, step["have"])
        if self.ctx.measure.exponent and self._one_half(fact, step["proof"]):
            return
        is_bound = any(a.kind == "sup" for f in terms_in(fact) for a in f.atoms)
        if is_bound and free_in(fact) and self.plain.suppose(negate(fact)).absurd:
            said = Display(self.plain).statement(self._simply(fact))
            self._note(fact, self.say("In particular, ", said, "."), said)
            self.ctx, self.plain = self.ctx.assume(fact), self.plain.assume(fact)
            return
        count = self.count
        super()._have(step)
        atom = as_atom(fact.poly) if isinstance(fact, Relation) else None
        if atom and atom.kind == "always" and fact == Relation(atom.poly, POSITIVE):
            said, label = Display(self.plain).universal(atom), f"({self.prefix}{count + 1})"
            if self.count > count:
                self.ctx, self.plain = (
                    with_general(u, said, label) for u in (self.ctx, self.plain)
                )

    def _one_half(self, fact: Formula, steps: list[Step]) -> bool:
        """A case that only orders the two sides of an equation shows one inequality outright."""
        goal = self.goal.said
        if self.ctx.measure.is_joint_law or not isinstance(fact, Relation):
            return False
        if not (isinstance(goal, Comparison) and goal.relations == ("=",) and is_order(goal)):
            return False
        k = multiple_of(self.plain, fact.poly, gap := difference(*goal.operands))
        if not k or fact.signs & NONZERO not in (POSITIVE, NEGATIVE):
            return False
        side = 1 if (k.lead > 0) == bool(fact.signs & POSITIVE) else -1
        f = Values(self.plain)(gap) * side
        if not self._checks(ctx := self.plain.assume(Relation(f, NEGATIVE)), steps):
            return False
        a, b = goal.operands
        said, other = (compared(a, ">=", b), compared(a, "<=", b))[::side]
        inner = self._inner(ctx, self.plain)
        inner.goal = Aim(said, f"({inner.prefix[:-1]})")
        inner.write(steps)
        self._proved(inner, [], "We show that ", said, ".")
        self.ctx, self.plain = self.ctx.assume(fact), self.plain.assume(Relation(f, NONNEGATIVE))
        self.goal.said = other
        self.lines.append(Line("", self.depth, ("It remains to show that ", other, ".")))
        return True

    def _state(self, fact: Step) -> str:
        if _rule({"use": fact}) == "zero":
            return self._combined(fact)
        found = saying(self.checker, self.ctx, fact)
        if found is None:
            return super()._state(fact)
        premise, conclusion = self.checker.implication(self.ctx, fact)
        condition = self.ctx.simplify(premise)
        try:
            direct = self.plain.simplify(self.checker.implication(self.plain, fact)[0])
        except Rejected:
            direct = None
        self.goal.denied |= direct != condition
        said, is_equation = found.said, fact.get("rule") in OF_EQUATIONS
        if isinstance(said, Comparison) and not is_equation and is_order(said):
            short = simplified(self.plain, said)
            is_empty = short.operands[0] == short.operands[1]
            said = simplified(self.bare.assume(TRUE, self.ctx.scope), said) if is_empty else short
        parts: list[Part] = [*capitalised(found.reason), ", "]
        if condition != TRUE:
            parts = [] if is_equation or ("for_all" in fact and found.reason[0] != "by ") else parts
            parts += ["if " if parts else "If ", Display(self.ctx).formula(condition), " then "]
        label = self.say(*parts, said, ".")
        if is_equation:
            self.equations += tuple((zero, ("by ", label)) for zero, _ in vanishing(said))
        self._note(conclusion, label, NOTHING if is_equation else said, premise=condition)
        return label

    def _combined(self, fact: Step) -> str:
        """A sum of multiples of equations between operators or vectors."""
        premise, conclusion = self.checker.implication(self.ctx, fact)
        terms = [self.checker.term(self.ctx, text) for text in fact["terms"]]
        parts, reasons = list[Expr](), list[tuple[Part, ...]]()
        for before, zero, after in zip(terms[::3], terms[1::3], terms[2::3], strict=True):
            node, reason = self._equation(zero)
            nodes = [as_written(self.ctx, before), node, as_written(self.ctx, after)]
            parts.append(_sandwich(nodes, MAP in zero.free, MAP in after.free))
            reasons.append(reason)
        parts.sort(key=_is_negative)
        parts = [tidied(negative(u)) for u in parts] if _is_negative(parts[0]) else parts
        whole, display = sum_of(parts), Display(self.ctx)
        value = Values(self.ctx)(whole)
        if self.ctx.simplify(premise) != TRUE:
            condition = display.formula(self.ctx.simplify(premise))
            return self.say("If ", condition, " then ", compared(whole, "="), ".")
        self.goal.denied |= self.plain.simplify(premise) != TRUE
        goals = (node for node, _ in vanishing(self.goal.said))
        own = (u for node in goals for u in (node, difference(number(0), node)))
        left = next((u for u in own if multiple_of(self.ctx, value, u) == ONE), None)
        left = left or display.term(value)
        self.count += 1
        label = f"{self.prefix}{self.count}"
        self.lines.append(Line(label, self.depth, ("We have",)))
        self.lines.append(Line("", self.depth, (left, "=", whole)))
        self.lines.append(Line("", self.depth, (whole, "=", number(0), *joined(reasons))))
        self.equations += ((left, ("by ", f"({label})")),)
        self._note(conclusion, f"({label})", NOTHING)
        return f"({label})"

    def _substitution(self, step: Step) -> list[Part]:
        if not self.ctx.measure.exponent:
            return super()._substitution(step)
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        if any(atom.is_indexed for atom in old.atoms):
            return super()._substitution(step)
        display = Display(self.ctx)
        display.folds = False
        return [self._verb(step), compared(display.term(old), "=", display.term(new))]

    def _goes_without_saying(self, step: Step) -> bool:
        """So does that a unit vector has the norm 1."""
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        is_unit = (atom := as_atom(old)) is not None and atom.kind == "length" and new == ONE
        is_direct = within(self.plain.signs(old - new), NULL) if is_unit else False
        return is_direct or super()._goes_without_saying(step)

    def _is_plain_if(self, case: Formula) -> bool:
        goal = self.goal.said
        return bool(goal and self.plain.assume(both(case, negate(self._read(goal)))).absurd)

    def _conclude(self, cited: bool) -> None:
        is_about_maps = self.ctx.measure.exponent and not self.ctx.measure.is_joint_law
        goals = comparisons(self.goal.said) if is_about_maps and not self.plain.absurd else []
        value = Values(self.plain)
        open_cases = (u.premise for u in self.known if u.label.startswith(f"({self.prefix}"))
        unsettled = [f for f in map(self.plain.simplify, open_cases) if f != TRUE] if goals else []
        if unsettled and not cited and self._is_plain_if(negate(unsettled[-1])):
            self._go_on(f"proves {self.goal.name} in that case.")
            case = Display(self.plain).formula(self._case(negate(unsettled[-1])))
            self.say("If ", case, f", {self.goal.name} is plain.")
            return
        with suppress(Rejected):
            gaps = [value(difference(*u.operands)) for u in goals]
            if (
                any(f.terms and f.free & {SPACE, MAP} for f in gaps)
                and self.lines
                and not self.supposed
            ):
                self._go_on(f"proves {self.goal.name}.")
                return
        super()._conclude(cited)


def _is_negative(node: Expr) -> bool:
    return isinstance(node, Apply) and node.op == "neg"


def _rule(step: Step) -> str:
    return str(step.get("use", {}).get("rule", ""))


def _replaces_vector(block: MapBlock, ctx: Context, step: Step) -> bool:
    return "replace" in step and SPACE in block.checker.term(ctx, step["replace"]).free


def _has_square(row: list[Any]) -> bool:
    """Whether a row of a sum has the square of the norm of a sum, or an equation of maps."""
    texts = [u for u in row if isinstance(u, str) and u.startswith("norm(") and u.endswith(")")]
    is_zero = any(isinstance(u, dict) and u.get("rule") == "zero" for u in row)
    forms = (u for u in row if isinstance(u, dict) and "for_all" in u)
    is_long = any(" " in value for u in forms if "sip(" in u["for_all"] for value in u["at"])
    return is_zero or is_long or any(texts.count(u) > 1 and " " in u for u in texts)


def _sandwich(nodes: list[Expr], is_operator: bool, ends_in_map: bool) -> Expr:
    """L*E*R with its sign in front. R may be a vector, and counts for nothing after a vector E."""
    sign = 1
    for n, node in enumerate(nodes):
        if isinstance(node, Apply) and node.op == "neg" and (n < 2 or is_operator):
            nodes[n], sign = node.arguments[0], -sign
    left, zero, right = nodes
    if is_operator and ends_in_map:
        whole = composed(left, zero, right)
    else:
        inside = image(zero, right) if is_operator else zero
        whole = inside if is_identity(left) else image(left, inside)
    return whole if sign > 0 else negative(whole)
