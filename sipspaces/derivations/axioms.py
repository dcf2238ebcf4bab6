"""Whether an expression is a norm: for parameters in their ranges, or on stated conditions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from sipspaces.derivations.notation import joined
from sipspaces.language import InputError, to_text
from sipspaces.language.consequences import Consequences
from sipspaces.numbers.exact import EXACT
from sipspaces.report.notations import as_text
from sipspaces.report.wording import account
from sipspaces.spaces import NormedSpace
from sipspaces.spaces.arguments import exactly
from sipspaces.syntax.building import compared
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Binder, Comparison, Formula, Interval, Statement, Variable
from sipspaces.syntax.values import value_of
from sipspaces.verdicts import Math, Outcome, Step
from sipspaces.verdicts.norm_axioms import left_to_prove, norm_verdict


class NotANorm(InputError):
    """`axiom` names what fails, and `counterexample` gives the exact values at which it does.

    >>> from sipspaces import derive
    >>> try:
    ...     derive("x1^2 + x2^2")
    ... except NotANorm as fault:
    ...     fault.axiom
    'homogeneity'
    """

    def __init__(self, failure: Outcome) -> None:
        self.axiom, self.counterexample = failure.claim.title, failure.counterexample
        lines = [Step((f"This is not a norm: {self.axiom} fails.",)), *account(failure)]
        super().__init__(as_text(lines))

    def __reduce__(self) -> tuple[object, ...]:
        return InputError.__new__, (type(self), *self.args), vars(self)


@dataclass(frozen=True)
class Axioms:
    """What is known of the axioms. A proof rests on what is `provided` of free parameters."""

    verdict: Literal["proved", "tested", "unknown"]
    sentence: Step
    provided: tuple[Statement, ...] = ()
    smooth: bool = False


def examined(space: NormedSpace, scalars: Sequence[Binder], seconds: float) -> Axioms:
    """Raises `NotANorm` if an axiom is refuted."""
    by_shape = "It is a norm, by its construction"
    bound = {name for binder in scalars for name in binder.names}
    if free := [name for name in space.parameters if name not in bound]:
        demands = left_to_prove(space.construction, smooth=False)
        if demands is None:
            remedy = f"give a range, as in  forall {free[0]} in (0, 1): ..."
            return Axioms("unknown", Step((f"Whether it is a norm was not checked; {remedy}",)))
        if density := space.construction.option("density"):
            inside = Binder(("t",), space.construction.option("on"))
            demands.append(Statement((inside,), (), None, compared(density, ">=")))
        kept = essential((s.conclusion for s in demands if not s.binders), scalars)
        provided = tuple(s for s in demands if s.binders or s.conclusion in kept)
        parts = joined(map(Math.of, provided), " and ")
        sentence = Step((by_shape + ", provided that " * bool(parts), *parts, "."))
        return Axioms("proved", sentence, provided)
    found = norm_verdict(space.construction, tuple(scalars), seconds)
    if found.failure:
        raise NotANorm(found.failure)
    if found.verdict == "proved":
        grounds = " and a proof that the kernel checked" * found.by_kernel
        return Axioms("proved", Step((f"{by_shape}{grounds}.",)), smooth=found.smooth)
    if not found.instances:
        return Axioms("unknown", Step(("Whether it is a norm could not be established.",)))
    evidence = f"no counterexample was found among {found.instances} instances"
    return Axioms("tested", Step((f"That it is a norm is tested, not proved: {evidence}.",)))


def require_values(
    space: NormedSpace, scalars: Sequence[Binder], axioms: Axioms, values: Mapping[str, object]
) -> None:
    """Raises `InputError` unless each parameter has a value that its range and provisos allow."""
    if sorted(values) != space.parameters:
        wanted = ", ".join(f"{name}=" for name in space.parameters) or "no parameter"
        raise InputError(f"this space takes {wanted}")
    exact = {name: exactly(value) for name, value in values.items()}
    space.require_norm(exact)
    for condition in (*_bounds(scalars), *(s.conclusion for s in axioms.provided if not s.binders)):
        assert isinstance(condition, Comparison)
        for left, relation, right in condition.links() if names_in(condition) <= set(exact) else ():
            sign = (value_of(left, exact, EXACT) - value_of(right, exact, EXACT)).sign() or 0
            if "=><"[sign] not in relation.replace("!=", "<>"):
                raise InputError(f"the parameters must have {to_text(condition)}")


def _bounds(scalars: Sequence[Binder]) -> Iterator[Formula]:
    for name, ends in ((name, binder.domain) for binder in scalars for name in binder.names):
        assert isinstance(ends, Interval)
        if ends.low:
            yield compared(Variable(name), ">=" if ends.low_closed else ">", ends.low)
        if ends.high:
            yield compared(Variable(name), "<=" if ends.high_closed else "<", ends.high)


def essential(conditions: Iterable[Formula], scalars: Sequence[Binder] = ()) -> list[Formula]:
    """The conditions, without those that plainly follow from the others and the ranges.

    >>> from sipspaces.language import parse_formula, to_text
    >>> [to_text(c) for c in essential(map(parse_formula, ["1/p > 0", "p >= 1", "p > 1"]))]
    ['p > 1']
    """
    kept, ranges = list(dict.fromkeys(conditions)), list(_bounds(scalars))
    names = Binder(tuple(sorted(set[str]().union(*map(names_in, [*kept, *ranges])))), Interval())
    for condition in list(kept):
        others = [c for c in kept if c != condition]
        known = Consequences(Statement((names,), (), None, condition))
        for given in (*ranges, *others):
            known.assume(given)
        if known.implies(condition):
            kept = others
    return kept
