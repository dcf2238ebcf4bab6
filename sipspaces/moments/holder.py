"""The Hölder inequalities of a moment function, each with a certificate that the kernel accepts.

For a partition p = k_1 + ... + k_n, let I be M with f_i in k_i of its places, and A_i be
M(f_i, ..., f_i). Then I^p <= A_1^k_1 ... A_n^k_n. The proof integrates the inequality of the means
p a_1^k_1 ... a_n^k_n <= k_1 a_1^p + ... + k_n a_n^p at a_i = |f_i|/A_i^(1/p), and that inequality
is a sum of squares with positive coefficients.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Any

from sipspaces import kernel
from sipspaces.language import parse_formula, to_latex
from sipspaces.moments.formulas.latex import equation, in_notebook
from sipspaces.moments.orders import even_order, point_names
from sipspaces.syntax.tree import Comparison

MAX_ORDER = 16
Json = Any


@dataclass(frozen=True)
class HolderInequality:
    """A claim that the kernel has accepted, with its certificate. `powers` is the partition.

    >>> schwarz = holder_inequalities(2)[0]
    >>> schwarz.name, schwarz.claim
    ('holder_1_1', 'forall x, y in functions: moment(x, y)^2 <= moment(x, x)*moment(y, y)')
    """

    powers: tuple[int, ...]
    claim: str
    certificate: dict[str, Any] = field(repr=False)

    @property
    def name(self) -> str:
        """The name of the claim in a file, and of its certificate."""
        return claim_name(self.powers)

    def __str__(self) -> str:
        """The entry of a .sip file."""
        return f"claim {self.name}:\n  {self.claim}"

    def to_latex(self) -> str:
        """An align* environment for amsmath, in lines that fit a page."""
        formula = parse_formula(self.claim.partition(":")[2])
        assert isinstance(formula, Comparison)
        left, right = (to_latex(side).replace(", ", ",") for side in formula.operands)
        return equation(left, right, r"\le")

    def _repr_latex_(self) -> str:
        return in_notebook(self.to_latex())


def claim_name(powers: tuple[int, ...]) -> str:
    return "holder_" + "_".join(map(str, powers))


def holder_inequalities(order: int) -> list[HolderInequality]:
    """One proved inequality for each way to split the even `order` among two or more points.

    >>> print(holder_inequalities(4)[0])
    claim holder_3_1:
      forall x, y in functions: moment(x, x, x, y)^4 <= moment(x, x, x, x)^3*moment(y, y, y, y)
    """
    return list(map(proved, partitions(order)))


def partitions(order: int) -> list[tuple[int, ...]]:
    """The partitions into two or more parts, those with fewer parts first."""
    order = even_order(order, MAX_ORDER)

    def below(n: int, largest: int) -> Iterator[tuple[int, ...]]:
        yield from [()] * (n == 0)
        for k in range(min(n, largest), 0, -1):
            yield from ((k, *rest) for rest in below(n - k, k))

    return sorted(below(order, order - 1), key=len)


def proved(powers: tuple[int, ...]) -> HolderInequality:
    """The inequality of one partition. The kernel checks its proof here, or raises `Rejected`."""
    p, n = sum(powers), len(powers)
    names = point_names(n)
    mixed = ", ".join(x for x, k in zip(names, powers, strict=True) for _ in range(k))
    pure = [f"moment({', '.join([x] * p)})" for x in names]
    claim = (
        f"forall {', '.join(names)} in functions: moment({mixed})^{p} <= {_monomial(pure, powers)}"
    )
    certificate = {
        "version": kernel.VERSION,
        "claim": claim,
        "lemmas": [_means(powers), _ABSOLUTE, _monotone(p)],
        "proof": _proof(names, powers),
    }
    return HolderInequality(powers, kernel.replay(certificate).text, certificate)


def _monomial(bases: Sequence[str], powers: Sequence[int | Fraction]) -> str:
    exponents = ("" if k == 1 else f"^{k}" if k == int(k) else f"^({k})" for k in powers)
    return "*".join(b + e for b, e, k in zip(bases, exponents, powers, strict=True) if k) or "1"


def _means(powers: tuple[int, ...]) -> Json:
    """The weighted inequality of the means, from that of two numbers a and b.

    With s + t = m, s a^m + t b^m - m a^s b^t is (a - b)^2 times the sum over 0 < j < m of
    min(j t, (m - j) s) a^(j - 1) b^(m - 1 - j). Taking in one variable after another, the monomial
    becomes an average of monomials a_i^s_k a_(k+1)^k_(k+1)..., and at last of the a_i^p.
    """
    p, names = sum(powers), [f"a{i + 1}" for i in range(len(powers))]
    mean = " + ".join(f"{k}*{a}^{p}" for a, k in zip(names, powers, strict=True))
    product = f"{p}*{_monomial(names, powers)}"
    rows = [[f"{product} - ({mean})"]]
    for k, s in enumerate(accumulate(powers[:-1]), 1):
        b, t, m = names[k], powers[k], s + powers[k]
        rest = _monomial(names[k + 1 :], powers[k + 1 :])
        for a, weight in zip(names[:k], powers, strict=False):
            quotient = (
                f"{min(j * t, (m - j) * s)}*{_monomial([a, b], [j - 1, m - 1 - j])}"
                for j in range(1, m)
            )
            rows.append(
                [str(Fraction(p * weight, s * m)), rest, f"({a} - {b})^2", " + ".join(quotient)]
            )
    claim = f"forall {', '.join(names)} in [0, inf): {mean} >= {product}"
    return {"name": "means", "claim": claim, "proof": [{"sum": rows}]}


_ABSOLUTE = {
    "name": "absolute",
    "claim": "forall s, a in R: abs(a) >= sign(s)*a",
    "proof": [
        {"have": "s >= 0", "proof": [{"have": "a >= 0", "proof": []}]},
        {"have": "s > 0", "proof": []},
        {"have": "a >= 0", "proof": []},
    ],
}


def _monotone(p: int) -> Json:
    quotient = " + ".join(_monomial("ab", [j, p - 1 - j]) for j in range(p))
    return {
        "name": "monotone",
        "claim": f"forall a, b in [0, inf): a <= b => a^{p} <= b^{p}",
        "proof": [{"sum": [[f"a^{p} - b^{p}"], ["b - a", quotient]]}],
    }


def _proof(names: list[str], powers: tuple[int, ...]) -> list[Json]:
    p, product = sum(powers), _monomial(names, powers)
    mixed, pure = f"integral({product})", [f"integral({x}^{p})" for x in names]
    bound = _monomial(pure, [Fraction(k, p) for k in powers])
    # If the claim fails, no function is 0 almost everywhere.
    steps: list[Json] = [
        {
            "have": f"{a} > 0",
            "proof": [
                {"use": {"rule": "vanish", "terms": [f"{x}^{p}"]}},
                {"replace": x, "by": "0"},
            ],
        }
        for x, a in zip(names, pure, strict=True)
    ]
    scaled = {f"a{i + 1}": f"abs({x})*{pure[i]}^(-1/{p})" for i, x in enumerate(names)}
    mean = " + ".join(f"{k}*{x}^{p}/{a}" for x, a, k in zip(names, pure, powers, strict=True))
    gap = f"({mean})*{bound}/{p} - sign({mixed})*{product}"
    pointwise = [
        [f"-({gap})"],
        [f"{bound}/{p}", {"lemma": "means", "values": scaled}],
        [{"lemma": "absolute", "values": {"s": mixed, "a": product}}],
    ]
    integrated = [[f"abs({mixed}) - {bound}"], [{"rule": "integrate", "terms": [gap]}]]
    return [
        *steps,
        {"have": f"{gap} >= 0", "proof": [{"sum": pointwise}]},
        {"have": f"abs({mixed}) <= {bound}", "proof": [{"sum": integrated}]},
        {"use": {"lemma": "monotone", "values": {"a": f"abs({mixed})", "b": bound}}},
    ]
