"""Measures, and what the laws of the normal form may ask of a context."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from flint import fmpq

from sipspaces.kernel.algebra import (
    ONE,
    POINT,
    Atom,
    Exponent,
    Factor,
    Monomial,
    Poly,
    Rejected,
    apply,
    term,
)
from sipspaces.kernel.logic import ANY, Formula, Ranging, Signs
from sipspaces.syntax.domains import Domain


@dataclass(frozen=True)
class Measure:
    """A measure on finitely many values of one coordinate, so that every integral is finite."""

    coordinate: str = POINT
    is_probability: bool = False
    is_finite_sum: bool = True
    is_joint_law: bool = False
    is_counting: bool = False
    """Whether the points are the coordinates of ``lp(p, dim=n)``, each of mass 1."""
    exponent: Poly | None = None
    """The p of the space of vectors, if that is opaque."""

    @property
    def is_hilbert(self) -> bool:
        """Whether the space of vectors is opaque, and has an inner product."""
        return self.exponent is not None and self.exponent.constant == 2

    def integral(self, ctx: Facts, m: Monomial) -> Poly:
        """The integral of a monomial, each factor of which depends on the coordinate."""
        return ONE if self.is_probability and not m else apply("integral", term(m))

    def require_moments(self, ctx: Facts, f: Poly) -> None:
        """Refuse f unless every power of it is known to have a finite integral."""

    def value(self, ctx: Facts, atom: Atom) -> Poly:
        """The normal form of an atom that only an opaque space or a joint law has."""
        raise Rejected("this claim says nothing of a joint law, or of maps")

    def is_exact(self, ctx: Facts, f: Poly) -> bool | None:
        """Whether the claim fixes the value of f, if the measure has its own account of that."""
        return None

    def granting(self, ctx: Facts, instance: Formula, *indices: Atom) -> Measure:
        """The measure that knows the integrals in an instance of a hypothesis to be finite."""
        return self

    def factor(self, ctx: Facts, factor: Factor) -> Poly | None:
        """A simpler form of a factor in normal form, if the measure has a law for it."""
        return None

    def signs(self, ctx: Facts, atom: Atom) -> Signs:
        """What the measure's own laws say of the signs of an atom."""
        return ANY


class Facts(Protocol):
    """A `Context`, which describes these methods. It in turn is built on the laws."""

    domain: Domain
    measure: Measure
    p: Poly | None
    known: dict[Atom, Signs]
    universals: list[Ranging]
    cuts: tuple[Poly, ...]
    memory: dict[Any, Any]

    def enter(self, measure: Measure) -> Facts: ...
    def keeping(self, wanted: Callable[[Poly], bool], shared: dict[Any, Any]) -> Facts: ...
    def normal(self, f: Poly) -> Poly: ...
    def tidy(self, e: Exponent) -> Exponent: ...
    def factored(self, f: Poly) -> tuple[fmpq, Monomial]: ...
    def value(self, atom: Atom) -> Poly: ...
    def signs(self, f: Exponent) -> Signs: ...
    def simplify(self, formula: Formula) -> Formula: ...
    def termwise(self, f: Poly) -> Signs: ...
    def atom_signs(self, atom: Atom) -> Signs: ...
