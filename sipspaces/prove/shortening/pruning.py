"""Tidy a proof about maps or about all values, for which the search adds far more than it needs.

Each change is made to the texts of the steps, and is kept only if the kernel accepts the result.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from sipspaces.kernel.algebra import LETTERS, Rejected
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, TRUE
from sipspaces.language import InputError, to_text
from sipspaces.prove.library import Library
from sipspaces.prove.notation import Notation
from sipspaces.prove.text.phrases import is_auxiliary
from sipspaces.prove.work import Meter, Price
from sipspaces.prove.writing import cases

_VERBATIM = ("lemma", "rule")  # the keys whose values are not terms


@dataclass
class Pruner:
    checker: Checker
    library: Library
    meter: Meter
    until: float

    def pruned(self, ctx: Context, steps: list[Step]) -> list[Step]:
        """The steps that are needed, each with its own cases pruned."""
        kept: list[Step] = []
        while steps and not ctx.absurd and self.meter.work < self.until:
            if (better := next(self._better(ctx, steps), None)) is not None:
                steps = better
                continue
            step, *steps = steps
            inner = {key: self.pruned(u, step[key]) for key, u in cases(self.checker, ctx, step)}
            kept.append({**step, **inner})
            ctx = self.checker.step(ctx, step)
        return kept if ctx.absurd else [*kept, *steps]

    def _better(self, ctx: Context, steps: list[Step]) -> Iterator[list[Step]]:
        for option in self._options(ctx, steps[0], steps[1:]):
            self.meter.spend(Price.CHARACTER, len(json.dumps(option)))
            with suppress(Rejected, InputError, KeyError):
                self.checker.refutes(ctx, option)
                yield option

    def _options(self, ctx: Context, step: Step, later: list[Step]) -> Iterator[list[Step]]:
        if later:
            yield later
        if "use" in step and self._is_conditional(ctx, step["use"]):
            for n, other in enumerate(later):  # A substitution may settle the condition.
                if "replace" in other:
                    yield [other, step, *later[:n], *later[n + 1 :]]
        if "have" in step and step["proof"]:
            yield step["proof"]
            if any(atom.kind in LETTERS for atom in ctx.stated):
                yield from self._as_one_sum(ctx, [*step["proof"], *later])
        if "approach" in step:
            yield from ([step, *rest] for rest in _without(step["approach"], later))
            if later[1:]:  # The vector may serve only a step that is not needed itself.
                yield from ([u] for u in later[-1:])
        if "sum" in step:
            yield from self._with_units(ctx, step["sum"])
        if is_auxiliary(step.get("use", {}).get("lemma", "")):
            yield from self._in_place(step["use"], later)

    def _as_one_sum(self, ctx: Context, steps: list[Step]) -> Iterator[list[Step]]:
        """The sums for two cases added up, without the rows that say which case it is."""
        if len(steps) != 2 or not all("sum" in step for step in steps):
            return
        first, second = (step["sum"] for step in steps)
        for a, b in product(first, second):
            if all(isinstance(x, str) for x in (*a, *b)):
                f, g = (ctx.normal(self.checker.term(ctx, f"({')*('.join(u)})")) for u in (a, b))
                if f.terms and g.terms and f == g * (k := f.lead / g.lead) and k < 0:
                    scaled = [[str(-k), *row] for row in second if row is not b]
                    yield [{"sum": [*(row for row in first if row is not a), *scaled]}]

    def _is_conditional(self, ctx: Context, fact: Step) -> bool:
        return ctx.simplify(self.checker.implication(ctx, fact)[0]) != TRUE

    def _in_place(self, fact: Step, later: list[Step]) -> Iterator[list[Step]]:
        """The proof of a lemma of the search's own, at its values, in the place of its use."""
        lemma, values = self.library.entries[fact["lemma"]], fact["values"]
        if not all(isinstance(u, str) for u in values.values()) or "at_outcome" not in fact:
            return
        texts = {name: u if u.isidentifier() else f"({u})" for name, u in values.items()}
        proof = _rewritten(lemma["proof"], r"\b\w+\b(?!\()", lambda u: texts.get(u[0], u[0]))
        proof = _at_outcome(proof, self.library)
        yield from (proof, [u for u in proof if "replace" not in u])

    def _with_units(self, ctx: Context, rows: list[list[Any]]) -> Iterator[list[Step]]:
        """The sum with 1 for the norm of a unit vector, and without the rows that only say so."""
        for norm in dict.fromkeys(re.findall(r"norm\(\w+\)", json.dumps(rows))):
            with suppress(Rejected, InputError, KeyError):
                f = self.checker.term(ctx, norm)
                if ctx.normal(f) != f or ctx.signs(f - 1) != NULL:
                    continue
                step = {"replace": norm, "by": "1"}
                after = self.checker.step(ctx, step)
                kept = [u for u in rows if all(self.checker.factor(after, x)[0].terms for x in u)]
                one = _rewritten(kept, re.escape(norm), lambda _: "1")
                yield [step, {"sum": [[self._tidy(after, x) for x in u] for u in one]}]

    def _tidy(self, ctx: Context, factor: Any) -> Any:
        is_text = isinstance(factor, str)
        return to_text(Notation(ctx).term(self.checker.term(ctx, factor))) if is_text else factor


def _without(norm: str, steps: list[Step]) -> Iterator[list[Step]]:
    """The steps with a number for a norm that may be a mere multiplier in their last sum."""
    if steps and "sum" in steps[-1] and norm in json.dumps(steps[-1]):
        for value in ("(0)", "(1)"):
            last = _rewritten(steps[-1], re.escape(norm), lambda _, value=value: value)
            yield [*steps[:-1], last]


def _rewritten(value: Any, pattern: str, change: Any, key: str = "") -> Any:
    """The steps with a substitution in each of their terms."""
    if isinstance(value, dict):
        is_lemma = key == "values"
        return {k: _rewritten(v, pattern, change, "" if is_lemma else k) for k, v in value.items()}
    if isinstance(value, list):
        return [_rewritten(part, pattern, change) for part in value]
    is_term = isinstance(value, str) and key not in _VERBATIM
    return re.sub(pattern, change, value) if is_term else value


def _at_outcome(value: Any, library: Library) -> Any:
    """The steps, with each lemma about vectors cited as an opaque space needs it."""
    if isinstance(value, list):
        return [_at_outcome(part, library) for part in value]
    if not isinstance(value, dict):
        return value
    if "lemma" in value and "values" in value:
        is_about_vectors = library.meanings[value["lemma"]].exponent is not None
        return value | {"at_outcome": True} if is_about_vectors else value
    return {key: _at_outcome(part, library) for key, part in value.items()}
