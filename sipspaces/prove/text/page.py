"""The lines of one argument as they grow: sentences, chains, and what they have established."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from sipspaces.kernel import Rejected
from sipspaces.kernel.algebra import (
    Poly,
    lift,
)
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    TRUE,
    Formula,
    Relation,
)
from sipspaces.language import to_text
from sipspaces.prove.terms import conjuncts, monic
from sipspaces.prove.text.chains import Chain, Chains
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.editing import is_instance, with_instances_in_place
from sipspaces.prove.text.grounds import letters
from sipspaces.prove.text.links import WHICH_GIVES, Fact, Link, Values, comparisons, is_order
from sipspaces.prove.text.naming import Line, Part, capitalised, uncapitalised
from sipspaces.prove.text.reasons import cited
from sipspaces.syntax import tree
from sipspaces.syntax.building import all_of

WE_HAVE, NOW = "We have", "Now suppose that "
_LONG_STEPS = {"each", "induction", "mean_value", "dominated", "distribution"}
_ORDERED = tree.Comparison | tree.Conjunction
NOTHING = tree.Conjunction(())
MAX_STATES, FEW_STATES = 40, 18  # of the search for a chain, in an induction step and elsewhere
MAX_CITED = 8  # facts of the certificate for one chain


@dataclass
class Aim:
    said: tree.Formula | None
    name: str
    denied: bool = False  # whether the text has to suppose that it fails
    stated: bool = False  # whether the lines that prove it say what it is
    ends_a_chain: bool = False  # whether the last of those lines are a chain between its sides


@dataclass
class Page:
    """`bare` knows the ranges of the variables only. `shown` has the facts that have a number.

    `known` has those too, and the hypotheses and cases, as they are written.
    """

    checker: Checker
    ctx: Context
    plain: Context
    bare: Context
    goal: Aim
    prefix: str
    depth: int = 0
    shown: tuple[tuple[Relation, str], ...] = ()
    known: tuple[Fact, ...] = ()
    lines: list[Line] = field(default_factory=list)
    count: int = 0
    is_done: bool = False  # whether a step has proved the goal without the later ones
    functions: dict[Poly | None, str] = field(default_factory=dict)  # named anywhere in the proof
    effort: Iterator[int] = field(default_factory=itertools.count)  # of the whole proof
    is_brief: bool = True  # whether the proof is short enough to look for better ways to tell it
    supposed: str = ""  # the number of the line that holds the hypothesis of an induction

    def _proved(self, inner: Self, lead: list[Part], *heading: Part) -> str:
        """Add the lines of a proof. A short one follows `lead`, and has no `heading`."""
        first, *links = inner.lines or [Line("", 0, (f"{WE_HAVE} ", inner.goal.said or "", "."))]
        if sentence := inner._in_one_sentence():
            first, links, inner.goal.stated = sentence[0], sentence[1:], True
        short = not inner.goal.denied and all(line.is_link for line in links)
        if short and (inner.goal.stated or not inner.lines or inner.goal is self.goal):
            parts = (*lead, ", ", *uncapitalised(first.parts)) if lead else first.parts
            self.count += 1
            self.lines += [Line(f"{self.prefix}{self.count}", self.depth, parts)]
            self.lines += [replace(link, depth=self.depth) for link in links]
            return f"({self.prefix}{self.count})"
        denies = inner.goal.denied and inner.goal is not self.goal
        label = self.say(*heading, *[" Suppose not."] * denies)
        self.lines += inner.lines
        return label

    def _in_one_sentence(self) -> list[Line]:
        """The proof with no heading, if it is one line, or an instance of a fact and its use."""
        lines = with_instances_in_place(list(self.lines))
        if self.goal.denied or not lines or not all(line.is_link for line in lines[1:]):
            return []
        parts, ending = lines[0].parts, (", which ", f"proves {self.goal.name}.")
        if lines[1:] or parts[-2:] != ending:
            return lines if parts[-2:] == (self.goal.said, ".") or self.goal.ends_a_chain else []
        last, said = parts[-3], self.goal.said
        is_goal = not said or (not isinstance(last, str) and letters(last) == letters(said))
        so = (", so ", said) if said and not is_goal else ()
        return [replace(lines[0], parts=(*parts[:-2], *so, "."))]

    def say(self, *parts: Part) -> str:
        """Add a numbered line, unless this block has it already, and return its number."""
        for line in self.lines:
            if line.parts == parts and line.depth == self.depth:
                return f"({line.label})"
        self.count += 1
        self.lines.append(Line(f"{self.prefix}{self.count}", self.depth, parts))
        return f"({self.prefix}{self.count})"

    def _go_on(self, *parts: Part) -> None:
        """Continue the last sentence, if it is this block's own; otherwise start a new one."""
        last = self.lines[-1] if self.lines else None
        if last and last.depth == self.depth and last.label and last.parts[-1] == ".":
            self.lines[-1] = replace(last, parts=(*last.parts[:-1], ", which ", *parts))
        else:
            self.lines.append(Line("", self.depth, ("This ", *parts)))

    def _note(
        self, fact: Formula, label: str, said: tree.Formula | None = None, premise: Formula = TRUE
    ) -> None:
        said = said or all_of(
            [Display(self.plain).formula(part) for part in conjuncts(fact)] or [NOTHING]
        )
        facts = Values(self.plain).facts(said, "by ", label)
        self.known += tuple(replace(fact, premise=premise) for fact in facts)
        self.shown += tuple((r, label) for r in conjuncts(fact) if isinstance(r, Relation))

    def _inner(self, ctx: Context, plain: Context) -> Self:
        """The block for the proof of the next line."""
        prefix, depth = f"{self.prefix}{self.count + 1}.", self.depth + 1
        return replace(
            self,
            ctx=ctx,
            plain=plain,
            prefix=prefix,
            depth=depth,
            lines=[],
            count=0,
            supposed="",
        )

    def _by_chain(self, steps: list[Step], *more: Fact) -> bool:
        """Prove each comparison of the goal by a chain with the facts of these steps."""
        goals = comparisons(self.goal.said)
        whole = self.goal.said and all(isinstance(u, _ORDERED) for u in _parts(self.goal.said))
        long = any(step.keys() & _LONG_STEPS for step in steps)
        long |= bool(steps) and all("replace" in step for step in steps)
        long |= bool(steps) and not self.is_brief
        if self._has_just_said_it():
            return True
        if long or self.plain.absurd or not whole or not all(map(is_order, goals)):
            return False
        with suppress(Rejected):
            ctx = self.plain
            for step in (u for u in nested(steps) if "unfold" in u and self.plain.p == lift(2)):
                with suppress(Rejected):
                    ctx = self.checker.step(ctx, step)
            facts = [*self._facts_of(ctx, steps), *more]
            gaps = [fact.gap for fact in Values(ctx).facts(self.goal.said)]
            if len(facts) > MAX_CITED or not (self.supposed or any(gap.terms for gap in gaps)):
                return False
            known = (fact for fact in self.known[::-1] if ctx.simplify(fact.premise) == TRUE)
            states = (MAX_STATES if self.supposed else FEW_STATES) if self.is_brief else 1
            search = Chains(ctx, [*facts, *known], self.effort, inline=self.depth > 0)
            found = list(itertools.takewhile(bool, (search.find(goal, states) for goal in goals)))
            if len(found) == len(goals):
                self._say_chains([chain for chain in found if chain], gaps)
                return True
        return False

    def _has_just_said_it(self) -> bool:
        """An instance of a general fact may be the goal itself."""
        last, goal = self.lines[-1] if self.lines else Line("", -1, ()), self.goal.said
        if last.depth != self.depth or not goal or not is_instance(last):
            return False
        if not isinstance(said := last.parts[-2], str) and letters(said) == letters(goal):
            self._go_on(f"proves {self.goal.name}.")
            return True
        return False

    def _facts_of(self, ctx: Context, steps: list[Step]) -> Iterator[Fact]:
        """What the steps cite, in any of their cases, if its premise is known here."""
        for n, source in enumerate(_sources(steps)):
            with suppress(Rejected):
                premise = ctx.simplify(self.checker.implication(ctx, source)[0])
                if premise == TRUE:
                    yield from cited(self.checker, ctx, source, self.known)
                elif not n and (why := self._why(premise, steps)):
                    facts = cited(self.checker, ctx, source, self.known)
                    yield from (replace(f, name=(*f.name, f" and {why}")) for f in facts)

    def _why(self, premise: Formula, steps: list[Step]) -> str:
        """The line that gives the premise of the first step's lemma, if the others only say so."""
        return ""

    def _say_chains(self, chains: list[Chain], gaps: list[Poly]) -> None:
        """A comparison that an earlier line has stated is not stated again."""
        stated = [
            monic(self.plain.normal(fact.gap))
            for fact in self.known
            if fact.label and fact.premise == TRUE
        ]
        pairs = zip(chains, gaps, strict=True)
        new = [chain for chain, gap in pairs if not (gap.terms and monic(gap) in stated)]
        own = self.lines and self.known and self.known[-1].label.startswith(f"({self.prefix}")
        if not new and own and self.known[-1].label != self.supposed:
            self._go_on(f"proves {self.goal.name}.")
            return
        self.goal.ends_a_chain = not any(chain.opening for chain in chains)
        self.goal.stated = not self.lines and self.goal.ends_a_chain
        for chain in new or chains:
            if chain.opening:
                self.say(*chain.opening)
            self.say_chain(chain.links, is_last=len(new or chains) == 1)

    def say_chain(self, links: Sequence[Link], *, is_last: bool = False) -> str:
        """One link is a sentence, and several are displayed. The last one takes in its case."""
        links = [link for link in links if to_text(link.start) != to_text(link.end)] or links[:1]
        terms = (links[0].start, *(link.end for link in links))
        said = tree.Comparison(terms, tuple(link.said.relations[0] for link in links))
        reason, *others = [link.reason for link in links if link.reason] or [()]
        reason = reason[:-2] if reason[-2:] == (WHICH_GIVES, said) else reason
        is_short = length(said) + sum(length(u) for u in reason if not isinstance(u, str)) <= 90
        plain = not others and (not links[1:] or reason[:1] in ((), ("as ",)))
        if not (plain and (is_short or (not links[1:] and len(reason) <= 12))):
            parts: list[Part] = [WE_HAVE]
        elif not reason or reason == ("as ", said):
            parts = [f"{WE_HAVE} ", said, "."]
        elif reason[-2:-1] == (WHICH_GIVES,) and not str(reason[0]).startswith("as the diff"):
            parts = [*capitalised(reason[:-2]), ", ", reason[-1], ", so ", said, "."]
        elif str(reason[0]).startswith("as "):
            parts = [f"{WE_HAVE} ", said, ", ", *reason, "."]
        else:
            verb = " gives " if str(reason[0]).split()[0].endswith("ing") else ", "
            parts = [*capitalised(reason), verb, said, "."]
        if (
            is_last
            and self.lines[-1:]
            and (self.lines[-1].parts[0], self.lines[-1].depth) == (NOW, self.depth)
        ):
            parts = ["If ", self.lines.pop().parts[1], ", ", *uncapitalised(parts)]
        self.count += 1
        self.lines.append(Line(f"{self.prefix}{self.count}", self.depth, tuple(parts)))
        for link in links if parts[-1] != "." else ():
            row = (link.start, link.said.relations[0], link.end, *link.reason)
            self.lines.append(Line("", self.depth, row))
        return f"({self.prefix}{self.count})"


def _parts(said: tree.Formula) -> Iterator[tree.Formula]:
    yield said
    for part in said.parts if isinstance(said, tree.Conjunction) else ():
        yield from _parts(part)


def nested(steps: list[Step]) -> Iterator[Step]:
    """The steps, and those of their cases."""
    for step in steps:
        yield step
        yield from nested(step["proof"] if "have" in step else [])


def _sources(steps: list[Step]) -> list[Step]:
    rows = (row for step in nested(steps) for row in step.get("sum", [[step.get("use")]]))
    return list({repr(x): x for row in rows for x in row if isinstance(x, dict)}.values())
