"""The lines that say what the laws of probability make of the means in a goal or a fact."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import islice

from sipspaces.kernel import Rejected
from sipspaces.kernel.algebra import ZERO, Atom, as_atom
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import TRUE, Formula
from sipspaces.kernel.probability.joint_law import dependence
from sipspaces.kernel.probability.regression import are_uncorrelated
from sipspaces.kernel.probability.variables import items
from sipspaces.kernel.translate import Reader
from sipspaces.language import parse_formula, to_text
from sipspaces.prove.notation import terms_of
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.functions import FunctionBlock
from sipspaces.prove.text.links import Fact
from sipspaces.prove.text.means import Change, Laws, Words, lawless
from sipspaces.prove.text.naming import Part, listed
from sipspaces.prove.text.page import Aim
from sipspaces.prove.text.phrases import running
from sipspaces.prove.text.ranges import from_to
from sipspaces.syntax import tree
from sipspaces.syntax.building import all_of
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, Comparison, Expr, Variable

MAX_SHOWN = 5  # equations for one written mean; the laws of the others are only named
MAX_CHANGES = 40  # that are looked at for the names of those laws
MAX_LENGTH = 480  # characters of one equation
_KEPT = {
    "independent": "Functions of different independent variables are independent. ",
    "same_law": "One function of variables of one law has one law. ",
}


@dataclass
class JointBlock(FunctionBlock):
    """`applied` has the number of the line of each equation that a law has given so far.

    `treated` has the text and the value of each mean that laws have changed, each with the cuts
    and the measure of that time. All the blocks of a proof share it.
    """

    applied: tuple[tuple[str, str], ...] = ()
    treated: set[object] = field(default_factory=set)

    def write(self, steps: list[Step]) -> None:
        self._treat_goal()
        super().write(steps)

    def _treat_goal(self) -> None:
        """This is asked again whenever more may be known to be finite."""
        if not self.plain.absurd:
            self.apply_laws(self.goal.said)

    def describe(self, step: Step, later: list[Step]) -> None:
        if "dominated" in step:
            self._dominated(step)
        elif "distribution" in step:
            self._distribution(step)
        else:
            super().describe(step, later)

    def apply_laws(self, *formulas: tree.Formula | None) -> None:
        """Say what becomes of each mean that is written in these formulas."""
        nodes = (node for said in formulas if said for node in _written_means(said))
        keys = {(to_text(node), self.plain.cuts, self.plain.measure): node for node in nodes}
        if not (keys := {key: node for key, node in keys.items() if key not in self.treated}):
            return
        known = self.bare if self.plain.absurd else self.plain.universal
        ctx = known if known is self.plain else known.assume(TRUE, self.plain.scope)
        bare = self.bare.assume(TRUE, self.plain.scope)
        laws, formal = Laws(ctx, lawless(ctx)), lawless(bare.revised(bare.clauses, ctx.cuts))
        for key, node in keys.items():
            with suppress(Rejected):  # The text forms terms that the proof does not need.
                if self._of_written(laws, formal, node):
                    self.treated.add(key)

    def _of_written(self, laws: Laws, formal: Context, node: Expr | tree.Quantifier) -> bool:
        """Whether laws apply. The whole gets a line, and so does each law unless it has events."""
        read, seen = Reader(laws.ctx.scope, None), set[Atom]()
        terms = terms_of(read.formula(node)) if isinstance(node, tree.Quantifier) else [read(node)]
        key = (tuple(map(laws.linear.normal, terms)), self.plain.cuts, self.plain.measure)
        if key in self.treated:
            return True
        found = list(islice((c for f in terms for c in laws.changes(f, seen)), MAX_CHANGES))
        self.treated.update([key] if found else [])
        of_events = any(isinstance(u, tree.Probability | tree.Indicator) for u in tree.walk(node))
        every = dict(_sentence(laws, formal, change) for change in found if not of_events)
        shown = list(islice((e for e in every if length(e) <= MAX_LENGTH), MAX_SHOWN))
        labels = [self._once(every[equation], equation) for equation in shown]
        if not found or isinstance(node, tree.Quantifier):
            return bool(found)
        written, value = formal.normal(terms[0]), laws.ctx.normal(terms[0])
        direct = [c for c in found if c.old == written and not c.apart]
        complete = len(shown) == len(every) > 0
        if complete and direct and (not value.terms or len(found) == 1):
            return True
        display = Display(laws.linear)
        names = [_parts(display, name) for name in dict.fromkeys(c.name for c in found)]
        grounds = listed([[label] for label in labels] if complete else names)
        if of_events or ((atom := as_atom(written)) and atom.kind in ("integral", "mean")):
            opening = "By "
        elif any(change.apart for change in found):
            opening = "Expanding, with the terms of equal indices set apart, and by "
        else:
            opening = "Expanding, and by "
        self._once([opening, *grounds, ", "], Comparison((node, display.shortest(value)), ("=",)))
        return True

    def _conclude(self, cited: bool) -> None:
        """The last line may be the goal itself."""
        self._treat_goal()
        goal, last = self.goal.said, self.lines[-1].parts[-2:-1] if self.lines else ()
        if isinstance(goal, tree.Predicate) and not self.lines and not self.plain.absurd:
            self.say(*self._grounds(goal), f"That proves {self.goal.name}.")
        elif not self.plain.absurd and any(self._settles(part, goal) for part in last):
            self._go_on(f"proves {self.goal.name}.")
        elif goal and not self.plain.absurd and to_text(goal) in self._last_shown():
            self.say(f"That is {self.goal.name}.")
        else:
            own = {label for _, label in self.shown if label.startswith(f"({self.prefix}")}
            super()._conclude(cited or bool(own - {self.supposed}))

    def _grounds(self, goal: tree.Predicate) -> list[str]:
        """Why the kernel's laws make a predicate true."""
        terms = terms_of(Reader(self.plain.scope, None).formula(goal))
        lists = (items(a.arguments[0]) for f in terms for a in f.atoms if a.kind == "independent")
        of = dependence(self.plain)
        unsettled = (entries for entries in lists if not of.are_independent(entries=entries))
        if any(are_uncorrelated(of, [u.poly for u in entries]) for entries in unsettled):
            return ["These are jointly Gaussian with the covariances 0, and so independent. "]
        return [_KEPT[name] for name in goal.says]

    def _last_shown(self) -> list[str]:
        """What the last line of this block states, if the lines after it are its proof."""
        own = [line for line in self.lines if line.depth == self.depth][-1:]
        parts = (part for line in own if line is not self.lines[-1] for part in line.parts)
        return [to_text(part) for part in parts if isinstance(part, tree.Formula)]

    def _settles(self, said: Part, goal: tree.Formula | None) -> bool:
        """Whether an equation of the laws joins the sides of the goal, however they are spelt."""
        if not (isinstance(said, Comparison) and isinstance(goal, Comparison)):
            return False
        allows_equality = goal.relations in (("=",), ("<=",), (">=",))
        if not allows_equality or to_text(said) not in dict(self.applied):
            return False
        read, linear = Reader(self.plain.scope, None), lawless(self.plain)
        with suppress(Rejected):
            ends = {linear.normal(read(said.operands[n])) for n in (0, -1)}
            return ends == {linear.normal(read(side)) for side in goal.operands}
        return False

    def _once(self, reason: list[Part], equation: Comparison) -> str:
        """The number of the line with this equation, which is added if there is none."""
        if (text := to_text(equation)) not in dict(self.applied):
            self.applied += ((text, self.say(*reason, equation, ".")),)
        return dict(self.applied)[text]

    def _by_chain(self, steps: list[Step], *more: Fact) -> bool:
        self._treat_premise(steps[0].get("use", {}) if steps else {})
        return super()._by_chain(steps, *more)

    def _treat_premise(self, fact: Step) -> None:
        """The laws may be what settles the premise of a lemma."""
        if "lemma" in fact:
            with suppress(Rejected):
                premise = self.checker.implication(self.plain, fact)[0]
                self.apply_laws(Display(lawless(self.plain)).formula(premise))

    def _state(self, fact: Step) -> str:
        """The laws act on what a fact says."""
        self._treat_premise(fact)
        count, label = len(self.lines), super()._state(fact)
        parts = (part for line in self.lines[count:] for part in line.parts)
        self.apply_laws(*(part for part in parts if isinstance(part, tree.Formula)))
        return label

    def _where(self, fact: Formula) -> list[Part]:
        """Centred variables make many sums 0, and a list of those says nothing new."""
        parts = super()._where(fact)
        return parts if sum(isinstance(part, Comparison) for part in parts) == 1 else []

    def _summed(self, step: Step, later: list[Step], label: str) -> None:
        """A fact that variables of one law share has no index left, and is used as it is."""
        inside, indices = self._entered(step)
        terms = map(inside.normal, terms_of(self.checker.formula(inside, step["each"])))
        if not later or any(k in f.atoms for f in terms for k, _, _ in indices):
            super()._summed(step, later, label)

    def _distribution(self, step: Step) -> None:
        ((_, failing),) = (found := self.checker.effect(self.ctx, step)).cases
        name = step["distribution"]
        inside = self.ctx.under(failing.measure).assume(TRUE, {name: failing.scope[name]})
        f, g = (f"P({text} <= {name})" for text in step["of"])
        inner = self._inner(failing, inside)
        inner.goal = Aim(said := parse_formula(f"{f} = {g}"), "the equation")
        inner.plain, inner.bare = (c.under(failing.measure) for c in (inner.plain, inner.bare))
        if not failing.absurd:
            inner.write(step["proof"])
        denial = [" Suppose that this fails."] * inner.goal.denied
        self.say("The laws are the same, as ", said, " for every ", Variable(name), ".", *denial)
        self.lines += inner.lines
        self.ctx = found.after

    def _dominated(self, step: Step) -> None:
        ((_, failing),) = (found := self.checker.effect(self.ctx, step)).cases
        inside, indices = self._entered({"over": [], **step})
        display = Display(inside)
        g, h = (display.term(self.checker.term(inside, step[key])) for key in ("dominated", "by"))
        said = Comparison((Apply("abs", (g,)), Apply("abs", (h,))), ("<=",))
        inner = self._inner(failing, inside)
        inner.goal = Aim(said, "the bound")
        if step["proof"] and not failing.absurd:
            inner.write(step["proof"])
        where: list[Part] = [" for each ", *from_to(display, indices)] if indices else []
        moments: list[Part] = [", each moment of ", g, " is finite if that of ", h, " is."]
        denial = [" Suppose that the bound fails."] * inner.goal.denied
        self.say("As ", said, *where, *moments, *denial)
        self.lines += inner.lines
        self.ctx = found.after
        self.plain, self.bare = (c.under(found.after.measure) for c in (self.plain, self.bare))
        self._treat_goal()


def _sentence(laws: Laws, formal: Context, change: Change) -> tuple[Comparison, list[Part]]:
    """The equation, and the words before it: "For each i ..., X[i] is independent of Y, so".

    `formal` knows no hypothesis, so it shows E(X)*E(Y) on the way to 0.
    """
    display = Display(formal)
    free = (a for a in change.old.atoms if a.kind == "index")
    with ExitStack() as bound:
        indices = sorted(free, key=lambda k: (len(k.key), k.key))
        ranges = [bound.enter_context(display.binding(k, change.old)) for k in indices]
        new = laws.linear.normal(change.new) if laws.ctx.normal(change.new).terms else ZERO
        between = formal.normal(change.new) if new.constant is not None else new
        values = [change.old, *dict.fromkeys([between, new])]
        sides = tuple(map(display.term, values))
        reason = _parts(display, change.reason)
        pairs = [sorted(map(display.term, pair), key=to_text) for pair in change.apart]
    apart = [Comparison(tuple(pair), ("!=",)) for pair in pairs]
    each = running([(name, interval.ends[0], interval.ends[1]) for name, interval in ranges])
    words: list[Part] = ["for each ", *each] if each else []
    words += [" with " if each else "for ", all_of(apart)] if apart else []
    words += [", ", *reason] if words else reason
    if isinstance(words[0], str):
        words[0] = words[0][0].upper() + words[0][1:]
    return Comparison(sides, tuple("=" for _ in sides[1:])), words


def _parts(display: Display, words: Words) -> list[Part]:
    return [word if isinstance(word, str) else display.term(word) for word in words]


def _written_means(node: Expr | tree.Formula) -> Iterator[Expr | tree.Quantifier]:
    """The outermost means. One that has an index is not a term by itself, so its binder stands."""
    if isinstance(node, tree.Bind | tree.Quantifier):
        yield from [node] * any(map(_is_mean, tree.walk(node)))
    elif isinstance(node, Expr) and _is_mean(node):
        yield node
    elif not isinstance(node, tree.Predicate):
        yield from (mean for child in tree.children(node) for mean in _written_means(child))


def _is_mean(node: Expr | tree.Formula) -> bool:
    row = OPERATIONS.get(node.op) if isinstance(node, Apply) else None
    takes_mean = row is not None and row.takes == "integrands"
    return takes_mean or isinstance(node, tree.Probability | tree.Conditional)
