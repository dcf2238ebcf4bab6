"""A certificate as numbered steps that a person can read.

The kernel's proofs are all by contradiction. Beside the kernel's context this keeps a `plain` one,
without the supposition that the goal fails; as long as that is enough, the text argues directly.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from sipspaces.kernel import Rejected
from sipspaces.kernel.algebra import Poly, lift, power, term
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
from sipspaces.kernel.translate import meaning
from sipspaces.language import parse_formula, parse_statement, parse_term, tree
from sipspaces.prove.library import Library
from sipspaces.prove.notation import Notation
from sipspaces.prove.phrases import Part, definition, identity, stated
from sipspaces.prove.terms import relations
from sipspaces.prove.writing import cited_lemmas


@dataclass(frozen=True)
class Line:
    """One line of a proof: strings are prose, and the other parts are mathematics."""

    label: str
    depth: int
    parts: tuple[Part, ...]


def explain(certificate: dict[str, Any]) -> tuple[Line, ...]:
    """The proof in a certificate that the kernel accepts, and the lemmas that it cites."""
    library = Library()
    for entry in certificate.get("lemmas", []):
        library.add(entry)
    checker, statement = Checker(library.meanings), parse_statement(certificate["claim"])
    vacuous = certificate.get("vacuous") is True
    claim, ctx = opening(meaning(statement), vacuous=vacuous)
    plain = opening(claim, vacuous=True)[1]
    block = _Block(checker, ctx, plain, _Goal(claim.conclusion, "the claim"), "", 0)
    block.write(certificate["proof"])
    lines = block.lines
    if vacuous:
        lines.insert(0, Line("", 0, ("The hypotheses cannot all hold.",)))
    elif block.goal.denied:
        lines.insert(0, Line("", 0, ("Suppose that the claim fails.",)))
    for name in dict.fromkeys(cited_lemmas(certificate["proof"])):
        text = parse_statement(library.entries[name]["claim"])
        lines.append(Line("", 0, (f"Lemma {name}, proved in the certificate: ", text)))
    return tuple(lines)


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
        self._conclude()

    def say(self, *parts: Part) -> str:
        self.count += 1
        self.lines.append(Line(f"{self.prefix}{self.count}", self.depth, parts))
        return f"({self.prefix}{self.count})"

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

    def _describe(self, step: Step) -> None:
        if "use" in step:
            if parts := stated(self.checker, self.ctx, step["use"]):
                self.say(*parts)
        elif "replace" in step:
            self.say("Substitute ", parse_formula(f"{step['replace']} = {step['by']}"), ".")
        elif "unfold" in step:
            if parts := definition(self.ctx, self.checker.term(self.ctx, step["unfold"])):
                self.say(*parts)
        elif "let" in step:
            self.say("Let ", parse_formula(f"{step['let']} = {step['be']}"), ".")
        else:
            name = step["mean_value"]
            self.say(
                "Apply the mean value theorem to ",
                parse_term(step["of"]),
                " as a function of ",
                tree.Variable(name),
                ". It gives a point with ",
                parse_formula(f"{step['from']} < {name} < {step['to']}"),
                ".",
            )

    def _have(self, step: Step) -> None:
        said, fact = parse_formula(step["have"]), self.checker.formula(self.ctx, step["have"])
        failing, contrary = self.ctx.suppose(negate(fact)), self.plain.suppose(negate(fact))
        place = " at every point" if is_local(fact) and self.ctx.universal is self.ctx else ""
        prefix = f"{self.prefix}{self.count + 1}."
        if contrary.absurd:
            self.say("Clearly ", said, f"{place}.")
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
            self.say("First let ", Notation(self.ctx).formula(negate(fact)), ".")
            self.lines += [*block.lines, Line("", self.depth, ("From now on ", said, "."))]
        self.ctx, self.plain = self.ctx.assume(fact), self.plain.assume(fact)

    def _sum(self, rows: list[list[Any]]) -> None:
        cited: dict[int, str] = {}
        for factor in (x for row in rows for x in row if isinstance(x, dict)):
            same = (cited[id(x)] for row in rows for x in row if id(x) in cited and x == factor)
            cited[id(factor)] = next(same, "") or self.say(
                *stated(self.checker, self.ctx, factor, inline=True)
            )
        doubtful = [i for i, row in enumerate(rows) if not all(map(self._is_plain, row))]
        direct = len(doubtful) == 1 and sum(not self._is_plain(x) for x in rows[doubtful[0]]) == 1
        self.goal.denied |= not direct and bool(doubtful)
        parts = identity(self.checker, self.ctx, rows, doubtful, cited)
        self.say(
            *parts,
            f", which gives {self.goal.name}."
            if direct and not self.goal.denied
            else ": a contradiction.",
        )

    def _conclude(self) -> None:
        """The last step left nothing to do but simplify."""
        plain, notation = self.plain, Notation(self.plain)
        if plain.absurd:
            self.say("This is a contradiction.")
            return
        shown = [
            r
            for r in dict.fromkeys(relations(self.goal.formula))
            if within(plain.signs(r.poly), r.signs)
        ]
        for relation in shown:
            gap = notation.formula(Relation(relation.poly, relation.signs))
            if plain.signs(relation.poly) == NULL:
                high = Poly({m: c for m, c in relation.poly.terms.items() if c > 0})
                self.say(
                    "Both sides of ", gap, " simplify to ", notation.term(plain.normal(high)), "."
                )
            else:
                c, m = plain.factored(relation.poly)
                value = notation.formula(
                    Relation(power(term(m, c), 1, 1) if len(m) > 0 else lift(c), relation.signs)
                )
                self.say("Simplified, ", gap, " reads ", value, ", which is plain.")
        if not shown:
            self.say(f"With these facts {self.goal.name} follows by simplifying.")

    def _is_plain(self, factor: Any) -> bool:
        try:
            return within(
                self.checker.factor(self.plain, factor)[1], self.checker.factor(self.ctx, factor)[1]
            )
        except Rejected:
            return False

    def _checks(self, ctx: Context, steps: list[Step]) -> bool:
        try:
            self.checker.refutes(ctx, steps)
        except Rejected:
            return False
        return True
