"""Turn a proof into the steps of a certificate, after leaving out what it does not need."""

from __future__ import annotations

from typing import Any

from sipspaces.kernel.algebra import ONE, Atom, Poly, Rejected
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import Formula, negate
from sipspaces.language import to_text
from sipspaces.prove.goal import Draft, Proof
from sipspaces.prove.notation import Notation
from sipspaces.syntax.tree import Predicate

TIDYING_WORK = 250


def as_steps(draft: Draft, ctx: Context, proof: Proof) -> list[dict[str, Any]]:
    """The proof written out: a shortened one, if the kernel accepts that."""
    try:
        # A step about indices holds proofs of its own, which need as much again.
        work = TIDYING_WORK * (1 + 2 * any("over" in step for step in proof))
        until = draft.meter.work + work
        short = shortened(draft, ctx, proof, until)
        if any("witness" in step for step in short):  # Its name may have fallen out of use.
            short = shortened(draft, ctx, short, until)
        steps = written(draft, ctx, short)
        if short != proof:
            Checker(draft.lemmas).refutes(ctx, [*steps])
    except Rejected:
        return written(draft, ctx, proof)
    return steps


def shortened(draft: Draft, ctx: Context, proof: Proof, until: float) -> Proof:
    """The proof without the steps that the kernel does not miss, until the meter reads `until`."""
    kept: Proof = []
    while proof and not ctx.absurd:
        if draft.meter.work >= until:
            return [*kept, *proof]
        step, *proof = proof
        if proof and not _names_something(step, proof):
            if draft.checks(ctx, proof):
                continue
            if "have" in step and draft.checks(ctx, step["proof"]):
                proof = step["proof"]
                continue
        for key, case in cases(draft, ctx, step):
            step = {**step, key: shortened(draft, case, step[key], until)}
        kept.append(step)
        ctx = draft.advance(ctx, step)
    return kept


def _names_something(step: Step, later: Proof) -> bool:
    """A draft would not miss such a step, since its terms need no names to be bound."""
    if "witness" in step:
        return repr(Atom.of("whole", step["witness"])) in repr(later)
    return not step.keys().isdisjoint(("mean_value", "dependent", "name", "counter", "let"))


def written(draft: Draft, ctx: Context, proof: Proof) -> list[dict[str, Any]]:
    """The steps with text for terms."""
    steps = []
    for step in proof:
        if ctx.absurd:
            break
        inner = {key: written(draft, case, step[key]) for key, case in cases(draft, ctx, step)}
        own = {key: value for key, value in step.items() if key not in inner}
        steps.append(_text(Notation(ctx), own) | inner)
        ctx = draft.advance(ctx, step)
    return steps


def cases(read: Checker, ctx: Context, step: Step) -> tuple[tuple[str, Context], ...]:
    """The key of each proof within a step, with the context that it refutes."""
    if "have" in step:
        return (("proof", ctx.suppose(negate(read.formula(ctx, step["have"])))),)
    return read.effect(ctx, step).cases if "proof" in step else ()


def _text(notation: Notation, value: Any) -> Any:
    if isinstance(value, bool):
        return value
    if isinstance(value, Formula):
        return to_text(notation.formula(value))
    if isinstance(value, Poly):
        return to_text(notation.term(value))
    if isinstance(value, list):
        return [_text(notation, part) for part in value]
    if not isinstance(value, dict):
        return str(value)
    if "sum" in value:
        value = {"sum": [[x for x in row if x != ONE] or [ONE] for row in value["sum"]]}
    at_outcome = "at_outcome" in value
    if ("rule" in value or "lemma" in value) and not at_outcome:  # They may enter an integral.
        notation = notation.outer
        value = {k: v for k, v in value.items() if k != "p" or not _is_own(notation, v)}
    if isinstance(value.get("given"), Poly):
        whole = to_text(Predicate("independent", notation.variables(value["given"])))
        value = value | {"given": whole.removeprefix("independent(").removesuffix(")")}
    return {key: _text(notation, part) for key, part in value.items()}


def _is_own(notation: Notation, p: Poly | str) -> bool:
    return isinstance(p, Poly) and notation.is_own(p)
