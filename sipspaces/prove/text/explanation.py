"""A certificate as numbered steps that a person can read.

The kernel's proofs are all by contradiction. Beside the kernel's context this keeps a `plain` one,
without the supposition that the goal fails; as long as that is enough, the text argues directly.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sipspaces.kernel import Rejected
from sipspaces.kernel.algebra import Atom, Poly, term
from sipspaces.kernel.checker import Checker, Step, opening
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NULL,
    TRUE,
    Formula,
    Relation,
    implies,
    is_local,
    negate,
    within,
)
from sipspaces.kernel.translate import Reader, meaning
from sipspaces.language import parse_formula, parse_statement, to_text, tree
from sipspaces.prove.library import Entry, Library, standard_library
from sipspaces.prove.notation import SYMBOLS, Notation
from sipspaces.prove.terms import relations
from sipspaces.prove.text.adding import Row, added, merged
from sipspaces.prove.text.naming import Line, in_own_words
from sipspaces.prove.text.phrases import (
    Part,
    definition,
    dependence,
    is_auxiliary,
    mean_value,
    stated,
)
from sipspaces.prove.trees import number
from sipspaces.prove.writing import cited_lemmas


def explain(certificate: dict[str, Any]) -> tuple[Line, ...]:
    """The proof in a certificate that the kernel accepts, and the lemmas that it cites."""
    library = Library()
    for entry in certificate.get("lemmas", []):
        library.add(entry)
    return tuple(_explained(certificate, library, ""))


def _explained(entry: Entry, library: Library, prefix: str) -> list[Line]:
    checker, statement = Checker(library.meanings), parse_statement(entry["claim"])
    vacuous = entry.get("vacuous") is True
    claim, ctx = opening(meaning(statement), vacuous=vacuous)
    plain, goal = opening(claim, vacuous=True)[1], "the lemma" if prefix else "the claim"
    block = _Block(checker, ctx, plain, _Goal(claim.conclusion, goal), prefix, 0)
    for equation in _closed_forms(statement, ctx):
        block.say("By the Gaussian moment formulas, ", equation, ".")
    block.write(entry["proof"])
    if vacuous or block.goal.denied:
        start = "The hypotheses cannot all hold." if vacuous else f"Suppose that {goal} fails."
        block.lines.insert(0, Line("", 0, (start,)))
    lines = in_own_words(block.lines, statement, plain)
    for name in dict.fromkeys(cited_lemmas(entry["proof"])):
        text, title = (
            parse_statement(library.entries[name]["claim"]),
            standard_library().titles.get(name),
        )
        if is_auxiliary(name) and not prefix:
            lines.append(Line("", 0, ("Lemma: ", text)))
            lines += _explained(library.entries[name], library, "L")
        else:
            heading = f"Lemma {name.rstrip(chr(39))}" + f" ({title})" * bool(title)
            lines.append(Line("", 0, (f"{heading}, proved in the certificate: ", text)))
    return lines


def _closed_forms(statement: tree.Statement, ctx: Context) -> Iterator[tree.Comparison]:
    """Each Gaussian expectation of the claim that is more than a covariance, with its value."""
    bare = Context(ctx.kind, ctx.p, ctx.scope).assume(meaning(statement).ranges)
    formulas = filter(None, (statement.hypothesis, statement.conclusion))
    nodes = (node for f in formulas for node in tree.walk(f)) if ctx.kind == "gaussian" else ()
    for node in dict.fromkeys(nodes):
        mean = isinstance(node, tree.Call) and node.function in ("E", "moment", "Var", "Cov")
        if isinstance(node, tree.Probability) or (mean and isinstance(node, tree.Call)):
            try:
                value = Notation(bare).term(bare.normal(Reader(ctx.scope, None).term(node)))
            except Rejected:
                continue
            solved = not any(isinstance(part, tree.Probability) for part in tree.walk(value))
            if solved and sorted(to_text(value)) != sorted(to_text(node)):
                yield tree.Comparison((node, value), ("=",))


@dataclass
class _Goal:
    formula: Formula
    name: str
    denied: bool = False  # whether the text has to suppose that it fails


@dataclass
class _Block:
    """The lines for one list of steps."""

    checker: Checker
    ctx: Context
    plain: Context
    goal: _Goal
    prefix: str
    depth: int
    lines: list[Line] = field(default_factory=list)
    count: int = 0
    mean_value: tuple[Step, str] | None = None  # that step, and its number

    def write(self, steps: list[Step]) -> None:
        for step in steps:
            if "sum" in step:
                self._sum(step["sum"])
                return
            if "have" in step:
                self._have(step)
            else:
                self._describe(step)
                self.ctx = self.checker.step(self.ctx, step)
                self.plain = self._directly(step)
        self._conclude(bool(steps) and "lemma" in steps[-1].get("use", ()))

    def say(self, *parts: Part) -> str:
        self.count += 1
        self.lines.append(Line(f"{self.prefix}{self.count}", self.depth, parts))
        return f"({self.prefix}{self.count})"

    def _go_on(self, *parts: Part) -> None:
        """Continue the last sentence, if it is this block's own; otherwise start a new one."""
        last = self.lines[-1] if self.lines else None
        if last and last.depth == self.depth and last.label and last.parts[-1] == ".":
            self.lines[-1] = Line(last.label, last.depth, (*last.parts[:-1], ", which ", *parts))
        else:
            self.say("This ", *parts)

    def _directly(self, step: Step) -> Context:
        try:
            if "use" in step:
                premise = self.checker.implication(self.plain, step["use"])[0]
                if self.plain.simplify(premise) != TRUE and self.ctx.simplify(premise) == TRUE:
                    raise Rejected("the premise comes from the failure of the goal")
            return self.checker.step(self.plain, step)
        except Rejected:
            self.goal.denied = True
            return self.ctx

    def _stated(self, fact: Step) -> list[Part]:
        """The fact in words. If it simplifies so only because the goal fails, say that it does."""
        parts = stated(self.checker, self.ctx, fact)
        try:
            self.goal.denied |= parts != stated(self.checker, self.plain, fact)
        except Rejected:
            self.goal.denied = True
        return parts

    def _describe(self, step: Step) -> None:
        parts: list[Part] = []
        if "use" in step:
            parts = self._stated(step["use"])
        elif "unfold" in step:
            atom = self.checker.term(self.ctx, step["unfold"])
            parts = definition(self.ctx, atom)
            self.goal.denied |= parts != definition(self.plain, atom)
        elif "replace" in step and not self._goes_without_saying(step):
            parts = ["Substitute ", parse_formula(f"{step['replace']} = {step['by']}")]
        elif "dependent" in step:
            parts = dependence(self.ctx, step)
        elif "mean_value" in step:
            parts = mean_value(self.checker, self.ctx, step)
            self.mean_value = step, f"({self.prefix}{self.count + 1})"
        if parts:
            self.say(*parts, ".")

    def _goes_without_saying(self, step: Step) -> bool:
        """Whether a substitution is of a number for an integral or norm, or of norm(x)^2."""
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        norms = [atom for atom in new.atoms if atom.kind == "norm"]
        own_square = self.ctx.kind == "hilbert" and len(new.terms) == len(norms) == 1
        return (
            any(a.kind == "element" for a in old.atoms)
            and not old.pointwise
            and (new.constant is not None or own_square)
        )

    def _have(self, step: Step) -> None:
        said, fact = parse_formula(step["have"]), self.checker.formula(self.ctx, step["have"])
        failing, contrary = self.ctx.suppose(negate(fact)), self.plain.suppose(negate(fact))
        place = " at every point" if is_local(fact) and self.ctx.universal is self.ctx else ""
        prefix = f"{self.prefix}{self.count + 1}."
        if contrary.absurd:
            self.say("Clearly ", said, place, ".")
        elif place or self._checks(contrary, step["proof"]):
            goal = _Goal(fact, f"({prefix[:-1]})")
            start = self.plain.suppose(implies(fact, fact))
            block = _Block(self.checker, failing, start, goal, prefix, self.depth + 1)
            block.write(step["proof"])
            self.say("We show that ", said, f"{place}.", *[" Suppose not."] * goal.denied)
            self.lines += block.lines
        else:
            block = _Block(self.checker, failing, contrary, self.goal, prefix, self.depth + 1)
            block.write(step["proof"])
            self.say("First take the case ", Notation(self.ctx).formula(negate(fact)), ":")
            self.lines += [*block.lines, Line("", self.depth, ("From now on ", said, "."))]
        self.ctx, self.plain = self.ctx.assume(fact), self.plain.assume(fact)

    def _sum(self, terms: list[list[Any]]) -> None:
        labels: dict[str, str] = {}
        for source in (x for factors in terms for x in factors if isinstance(x, dict)):
            if repr(source) not in labels:
                parts = self._stated(source)
                labels[repr(source)] = self.say(*parts, ".") if parts else ""
        rows = merged(Row.of(self.checker, self.ctx, self.plain, factors) for factors in terms)
        doubts = sum(row.doubts for row in rows)
        self.goal.denied |= doubts > 1
        if self.mean_value and not labels and any(map(self._is_mean_value, rows)):
            self.say(f"By {self.mean_value[1]}, this sign orders the values at the two ends", ".")
        elif parts := added(self.ctx, rows, lambda source: labels[repr(source)]):
            self.say(*parts, ".")
        if doubts == 1 and not self.goal.denied:
            self._go_on(f"proves {self.goal.name}.")
        else:
            self._go_on("contradicts the supposition." if doubts else "is a contradiction.")

    def _is_mean_value(self, row: Row) -> bool:
        point = Atom.of("scalar", self.mean_value[0]["mean_value"]) if self.mean_value else None
        return row.signs == NULL and any(point in f.atoms for f, _, _ in row.gaps)

    def _conclude(self, cited: bool) -> None:
        """The last step left nothing to do but simplify."""
        plain, notation = self.plain, Notation(self.plain)
        if plain.absurd:
            self._go_on(
                "contradicts the supposition." if self.goal.denied else "is a contradiction."
            )
            return
        goals = list(dict.fromkeys(relations(self.goal.formula)))
        plainly = [r for r in goals if self._is_evident(r, cited)]
        for relation in plainly:
            which: list[Part] = [" of ", notation.formula(relation)] * (len(goals) > 1)
            if plain.normal(relation.poly).terms:
                c, m = plain.factored(relation.poly)
                value = notation.term(term(m, c))
                gap = tree.Comparison((value, number(0)), (SYMBOLS[plain.termwise(term(m, c))],))
                self.say("The difference of the two sides", *which, " simplifies to ", gap, ".")
            else:
                left = Poly({m: c for m, c in relation.poly.terms.items() if c > 0})
                value = notation.term(plain.normal(left))
                self.say("Both sides", *which, " simplify to ", value, ".")
        if not plainly and not self.lines:
            self.say(f"Once simplified, {self.goal.name} is among the facts in force.")
        elif not plainly:
            self._go_on(f"proves {self.goal.name}.")

    def _is_evident(self, relation: Relation, cited: bool) -> bool:
        """Whether the sides are equal, or the signs of factors show it and no cited fact does."""
        c, m = self.plain.factored(relation.poly)
        signs = self.plain.termwise(term(m, c))
        return within(signs, relation.signs) and not (c and (cited or signs == NULL))

    def _checks(self, ctx: Context, steps: list[Step]) -> bool:
        try:
            self.checker.refutes(ctx, steps)
        except Rejected:
            return False
        return True
