"""What users can ask of a space."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Value
from sipspaces.spaces.definition import SpaceDefinition, Vector

if TYPE_CHECKING:
    from sipspaces.spaces.calculation import Calculation
    from sipspaces.spaces.enclosure import Enclosure, NumericalRange


def require_space(space: object) -> NormedSpace:
    if not isinstance(space, NormedSpace):
        raise InputError(f"expected a space, such as Lp(3, dim=2), not {space!r}")
    return space


class NormedSpace(SpaceDefinition):
    """A real normed space. `str` gives it as a domain of the claim language.

    Exact coordinates (int, Fraction, strings such as "1/3", SymPy expressions) give a SymPy
    expression. If any coordinate is a float, so is the result. A functional is given by its
    coordinates f_i, and its value at x is the sum of f_i x_i.

    `dimension` is None if vectors of any length are taken, or functions. `parameters` lists the
    names of the symbols on which the norm depends.

    >>> from sipspaces.spaces import Lp
    >>> str(Lp(3, dim=2)), Lp(3, dim=2).dimension
    ('lp(3, dim=2)', 2)
    """

    def calculation(
        self, *vectors: Vector, functionals: Sequence[Vector] = (), offset: object = 0
    ) -> Calculation:
        """The arguments of one call, in the arithmetic that suits them."""
        # Imported late, because checking a claim must not load SymPy.
        from sipspaces.spaces.calculation import in_coordinates

        return in_coordinates(self, [*vectors, *functionals], offset)

    def norm(self, x: Vector) -> Value:
        """The norm of x.

        >>> from sipspaces import Lp
        >>> Lp(3).norm([3, 4]), Lp(1).norm([0.5, -2])
        (91**(1/3), 2.5)
        """
        with self.calculation(x) as at:
            return at.result(at.formulas.norm(*at.vectors))

    def sip(self, x: Vector, y: Vector) -> Value:
        """The limit of (norm(x + t y)^2 - norm(x)^2)/(2t) as t -> 0; an error if there is none.

        >>> from sipspaces import Lp
        >>> Lp(3).sip([1, 2], [1, 1])
        5*3**(1/3)/3
        """
        with self.calculation(x, y) as at:
            return at.result(at.sip(*at.vectors))

    def sip_plus(self, x: Vector, y: Vector) -> Value:
        """The limit of (norm(x + t y)^2 - norm(x)^2)/(2t) as t falls to 0. It always exists.

        >>> from sipspaces import Lp
        >>> Lp(1).sip_plus([2, 0], [1, 3])
        8
        """
        with self.calculation(x, y) as at:
            return at.result(at.sides(*at.vectors)[1])

    def sip_minus(self, x: Vector, y: Vector) -> Value:
        """The same limit from below, which is -sip_plus(x, -y).

        >>> from sipspaces import Lp
        >>> Lp(1).sip_minus([2, 0], [1, 3])
        -4
        """
        with self.calculation(x, y) as at:
            return at.result(at.sides(*at.vectors)[0])

    def is_smooth_at(self, x: Vector) -> bool:
        """Whether sip(x, y) exists for every y, so that all s.i.p.s of the norm agree at x.

        >>> from sipspaces import Lp
        >>> Lp(1).is_smooth_at([2, 1]), Lp(1).is_smooth_at([2, 0])
        (True, False)
        """
        with self.calculation(x) as at:
            at.require_numbers("whether the norm is smooth")
            return at.is_smooth(at.formulas, *at.vectors)

    def dual(self, x: Vector) -> Value:
        """The duality map: the functional sip(x, .). It is an error at a kink.

        >>> from sipspaces import Lp
        >>> Lp(1).dual([2, -1])
        [3, -3]
        """
        with self.calculation(x) as at:
            return at.result(at.dual(*at.vectors))

    def dual_norm(self, functional: Vector) -> Value:
        """The largest value of the functional on the unit ball.

        >>> from sipspaces import Lp
        >>> Lp(1).dual_norm([2, -5])
        5
        """
        with self.calculation(functionals=[functional]) as at:
            return at.result(at.dual_norm(*at.vectors))

    def riesz(self, functional: Vector) -> Value:
        """The w with sip(w, .) = functional. If the norm is not strictly convex, one of them.

        >>> from sipspaces import Lp
        >>> Lp("inf").riesz([2, -1])
        [3, -3]
        """
        with self.calculation(functionals=[functional]) as at:
            return at.result(at.riesz(*at.vectors))

    def dual_sip(self, first: Vector, second: Vector) -> Value:
        """The s.i.p. of two functionals f and g, which is sip(riesz(g), riesz(f)).

        >>> from sipspaces import Lp
        >>> Lp("inf").dual_sip([2, -1], [1, 0])
        3
        """
        with self.calculation(functionals=[first, second]) as at:
            return at.result(at.dual_sip(*at.vectors))

    def is_orthogonal(self, x: Vector, y: Vector) -> Value:
        """James's relation: norm(x + t y) >= norm(x) for all t. Symbols give a condition.

        >>> from sipspaces import Lp
        >>> Lp(3).is_orthogonal([1, 2], [4, -1]), Lp(3).is_orthogonal([4, -1], [1, 2])
        (True, False)
        """
        with self.calculation(x, y) as at:
            return at.brackets_zero(*at.sides(*at.vectors))

    def distance(
        self, x: Vector, *, normal: Vector = None, functional: Vector = None, offset: object = 0
    ) -> Value:
        """From x to the hyperplane f + offset = 0, which is |f(x) + offset|/dual_norm(f).

        Give f as the `functional`, or give the `normal` w for which f = sip(w, .).

        >>> from sipspaces import Lp
        >>> Lp(1).distance([0, 0], functional=[3, 4], offset=-2)
        1/2
        """
        with self._hyperplane(x, normal, functional, offset) as at:
            height, size = at.height(by_normal=functional is None)
            return at.result(at.f.abs(height) / size)

    def nearest_point(
        self, x: Vector, *, normal: Vector = None, functional: Vector = None, offset: object = 0
    ) -> Value:
        """A point of that hyperplane at that distance: x - (sip(w, x) + offset) w/norm(w)^2.

        >>> from sipspaces import Lp
        >>> Lp(1).nearest_point([0, 0], functional=[3, 4], offset=-2)
        [0, 1/2]
        """
        with self._hyperplane(x, normal, functional, offset) as at:
            (point, given), (height, size) = at.vectors, at.height(by_normal=functional is None)
            w = given if functional is None else at.riesz(given)
            return at.result(point - w * (height / (size * size)))

    def operator_norm(self, matrix: object, *, digits: int = 6, effort: float = 1) -> Enclosure:
        """The supremum of norm(A x)/norm(x), for a square matrix A: exactly, or between bounds.

        The search stops at a relative width of 10^-digits, or when its work, which is in
        proportion to `effort`, is spent.

        >>> from sipspaces import Lp
        >>> Lp(1).operator_norm([[1, 2], [3, -4]])
        6
        >>> Lp(3).operator_norm([[1, 2], [3, -4]])
        5.5938... in [5.59389, 5.5938913]
        """
        # Imported late, because checking a claim must not load SymPy.
        from sipspaces.spaces.operators import operator_on

        return operator_on(self, matrix, digits, effort).norm()

    def numerical_range(
        self, matrix: object, *, digits: int = 6, effort: float = 1
    ) -> NumericalRange:
        """The least and largest sip(x, A x) with norm(x) = 1, over every s.i.p. of the norm.

        The upper end is the logarithmic norm: the limit of (norm(Id + t A) - 1)/t as t falls to 0.

        >>> from sipspaces import Lp
        >>> Lp("inf").numerical_range([[1, 2], [3, -4]])
        low:  -7
        high: 3
        """
        from sipspaces.spaces.operators import operator_on

        return operator_on(self, matrix, digits, effort).numerical_range()

    def _hyperplane(
        self, x: Vector, normal: Vector, functional: Vector, offset: object
    ) -> Calculation:
        if (normal is None) == (functional is None):
            raise InputError("give the hyperplane by one of normal= and functional=")
        if functional is None:
            return self.calculation(x, normal, offset=offset)
        return self.calculation(x, functionals=[functional], offset=offset)
