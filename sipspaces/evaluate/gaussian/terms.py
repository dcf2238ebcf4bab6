"""A function of Gaussian variables on one piece: a polynomial in a few kinds of factor."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sipspaces.numbers import Undecided
from sipspaces.numbers.arithmetic import Value

MAX_TERMS = 2000


@dataclass(frozen=True, eq=False)
class Affine:
    """offset + slope . Z, for the vector Z of independent standard normals."""

    slope: Value
    offset: Value = 0


@dataclass(frozen=True, eq=False)
class AbsPower:
    """|form|^exponent, for a form that is not constant."""

    form: Affine
    exponent: Value


@dataclass(frozen=True, eq=False)
class Applied:
    """An operation of the table, applied to sums."""

    name: str
    arguments: tuple[Sum, ...]


Factor = Affine | AbsPower | Applied
Monomial = tuple[tuple[Factor, int], ...]
Region = dict[Affine, int]
"""The sign of each of some forms."""


class Sum:
    """A sum of monomials with coefficients."""

    def __init__(self, terms: Iterable[tuple[Monomial, Value]] = ()) -> None:
        collected: dict[frozenset[tuple[Factor, int]], tuple[Monomial, Value]] = {}
        for monomial, c in terms:
            key = frozenset(monomial)
            collected[key] = monomial, (collected[key][1] + c if key in collected else c)
        self.terms = list(collected.values())

    @staticmethod
    def of(factor: Factor, coefficient: Value) -> Sum:
        return Sum([(((factor, 1),), coefficient)])

    def __add__(self, other: Sum) -> Sum:
        return Sum(self.terms + other.terms)

    def __mul__(self, other: Sum) -> Sum:
        if len(self.terms) * len(other.terms) > MAX_TERMS:
            raise Undecided("a Gaussian expectation has too many terms")
        return Sum(
            (tuple((Counter(dict(m)) + Counter(dict(n))).items()), a * b)
            for m, a in self.terms
            for n, b in other.terms
        )

    def scaled(self, factor: Value) -> Sum:
        return Sum((monomial, c * factor) for monomial, c in self.terms)

    @property
    def degree(self) -> float:
        """The degree as a polynomial in affine forms; infinite if it is not one."""
        return max((degree(monomial) for monomial, _ in self.terms), default=0)

    def forms(self) -> Iterator[Affine]:
        return (form for monomial, _ in self.terms for x, _ in monomial for form in forms(x))


def degree(monomial: Monomial) -> float:
    return sum(n if isinstance(factor, Affine) else math.inf for factor, n in monomial)


def forms(factor: Factor) -> Iterator[Affine]:
    """The affine forms that a factor depends on."""
    if isinstance(factor, Applied):
        yield from (form for argument in factor.arguments for form in argument.forms())
    else:
        yield factor if isinstance(factor, Affine) else factor.form
