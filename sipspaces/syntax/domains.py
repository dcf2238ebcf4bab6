"""The table of domains: what each name after ``in`` ranges over."""

from __future__ import annotations

from dataclasses import dataclass

from sipspaces.syntax.types import Type


@dataclass(frozen=True, repr=False)
class Domain:
    """One row. Code asks for its properties, and does not compare names.

    >>> DOMAINS["hilbert"].exponent, "sip" in DOMAINS["normed"].offers
    (2, False)
    """

    name: str
    member: Type
    offers: tuple[str, ...] = ()
    """The structures that its members have. An operation `needs` one of them."""

    exponent: int | None = None
    """The p of a space that is an L^p for one p."""
    is_any_norm: bool = False
    """Whether the claim is made for every norm. A counterexample then chooses a p-norm."""
    is_smooth: bool = False
    is_gaussian: bool = False

    has_weights: bool = False
    """Whether a counterexample gives the weight of each atom."""
    is_rotation_invariant: bool = False
    """Whether only the members' inner products matter, so that n members need n coordinates."""

    @property
    def is_probability(self) -> bool:
        return "probability" in self.offers

    @property
    def may_be_null(self) -> bool:
        """Whether the measure may be zero, so that there is no point to argue about."""
        return "integral" in self.offers

    def __repr__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return hash(self.name)


_DUAL_SPACE, _PROBABILITY = ("norm", "sip", "dual"), ("measure", "probability")

REALS = Domain("R", Type.SCALAR)
LP = Domain("lp", Type.VECTOR, _DUAL_SPACE)
HILBERT = Domain(
    "hilbert", Type.VECTOR, (*_DUAL_SPACE, "adjoint"), exponent=2, is_rotation_invariant=True
)
SMOOTH = Domain("smooth", Type.VECTOR, _DUAL_SPACE, is_any_norm=True, is_smooth=True)
NORMED = Domain("normed", Type.VECTOR, ("norm",), is_any_norm=True)
FUNCTIONS = Domain("functions", Type.POINTWISE, ("measure", "integral"), has_weights=True)
RANDOM = Domain("random", Type.POINTWISE, _PROBABILITY, has_weights=True)
GAUSSIAN = Domain(
    "gaussian", Type.POINTWISE, _PROBABILITY, is_gaussian=True, is_rotation_invariant=True
)
CONCRETE = Domain("a normed space", Type.VECTOR, _DUAL_SPACE)
"""R^n with one particular norm. A claim writes its construction, and not a name."""

DOMAINS = {row.name: row for row in (LP, HILBERT, SMOOTH, NORMED, FUNCTIONS, RANDOM, GAUSSIAN)}


@dataclass(frozen=True)
class Maps:
    """A class of bounded linear maps on a space V, which a binder writes as ``name(V)``.

    >>> MAPS["projection"].defined_by
    ('adjoint(A) = A', 'A*A = A')
    """

    name: str
    member: Type = Type.OPERATOR
    defined_by: tuple[str, ...] = ()
    """What makes an operator A a member. A class with such facts needs a Hilbert space."""

    @property
    def is_symmetric(self) -> bool:
        return _SYMMETRIC in self.defined_by

    @property
    def is_idempotent(self) -> bool:
        return _IDEMPOTENT in self.defined_by


_SYMMETRIC, _IDEMPOTENT = "adjoint(A) = A", "A*A = A"
MAPS = {
    row.name: row
    for row in (
        Maps("dual", Type.DUAL),
        Maps("linear"),
        Maps("symmetric", defined_by=(_SYMMETRIC,)),
        Maps("positive", defined_by=(_SYMMETRIC, "A >= 0")),
        Maps("projection", defined_by=(_SYMMETRIC, _IDEMPOTENT)),
    )
}


@dataclass(frozen=True)
class Class:
    """A class of functions on R or on a space V, or the convex sets. It is written ``name(V)``.

    >>> CLASSES["convex"].options
    ('strong', 'smooth', 'lipschitz')
    """

    form: str
    options: tuple[str, ...] = ()
    """The keys of its numbers. That of ``lipschitz(V, M)`` is the name of the class."""
    required: tuple[str, ...] = ()
    member: Type = Type.FUNCTION
    has_gradient: bool = False

    @property
    def name(self) -> str:
        return self.form.partition("(")[0]


CLASSES = {
    row.name: row
    for row in (
        Class(
            "convex(V, strong=m, smooth=L)", ("strong", "smooth", "lipschitz"), has_gradient=True
        ),
        Class("differentiable(V, smooth=L)", ("smooth",), ("smooth",), has_gradient=True),
        Class("lipschitz(V, M)", ("lipschitz",), ("lipschitz",)),
        Class("increasing(R)"),
        Class("convex_set(V)", member=Type.SET),
    )
}
