"""A Gaussian claim may hold for all centred random variables, where closed forms only hide that."""

from __future__ import annotations

from dataclasses import replace

from sipspaces.language import to_text
from sipspaces.language.tree import (
    Call,
    Claim,
    Comparison,
    Conjunction,
    Formula,
    Probability,
    Sort,
    Space,
    Variable,
    walk,
)
from sipspaces.prove.trees import number

KINKS_AND_CURVES = ("abs", "sign", "spow", "max", "min", "exp", "sqrt")


def for_any_law(claim: Claim) -> Claim | None:
    """The claim with `random` for `gaussian`, if it has more than polynomials to integrate.

    >>> from sipspaces.language import parse_claims
    >>> for_any_law(*parse_claims("claim c: forall X in gaussian: E(exp(X)) >= 1")).text
    'forall X in random: E(X) = 0 => E(exp(X)) >= 1'
    """
    statement = claim.statement
    curved = any(
        isinstance(node, Probability)
        or (
            isinstance(node, Call)
            and node.function in KINKS_AND_CURVES
            and node.sort is Sort.POINTWISE
        )
        for node in walk(statement.conclusion)
    )
    if statement.space != Space("gaussian") or statement.equivalence or not curved:
        return None
    means = (Call("E", (Variable(name, Sort.POINTWISE),)) for name in statement.elements)
    parts: list[Formula] = [Comparison((mean, number(0)), ("=",)) for mean in means]
    parts += filter(None, [statement.hypothesis])
    binders = (
        replace(b, domain=Space("random")) if b.domain == statement.space else b
        for b in statement.binders
    )
    hypothesis = parts[0] if len(parts) == 1 else Conjunction(tuple(parts))
    general = replace(statement, binders=tuple(binders), hypothesis=hypothesis)
    return Claim(claim.name, general, to_text(general))
