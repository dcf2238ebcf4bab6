"""The evidence for a yes and for a no, and the exact checks that it must pass."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

from flint import arb, arb_poly, fmpq, fmpq_mat, fmpq_poly

from sipspaces.moments.admissible.tensor import Counts, Form, Tensor, monomials
from sipspaces.moments.polynomials import content, polynomials
from sipspaces.numbers import Real
from sipspaces.numbers.balls import Ball, precision, workprec

T = fmpq_poly([0, 1])


@dataclass(frozen=True)
class Conjugates:
    """An atom for each root t of an irreducible monic polynomial h. The features on it are
    polynomials in t, and its weight is numerator(t)/h'(t). A rational atom has h = t.
    """

    polynomial: fmpq_poly
    numerator: fmpq_poly
    features: tuple[fmpq_poly, ...]

    @staticmethod
    def rational(weight: fmpq, features: Sequence[fmpq | int]) -> Conjugates:
        return Conjugates(T, fmpq_poly([weight]), tuple(fmpq_poly([x]) for x in features))

    def __reduce__(self) -> tuple[Any, ...]:
        """The cached roots are Arb balls, which do not pickle."""
        return Conjugates, (self.polynomial, self.numerator, self.features)

    @property
    def count(self) -> int:
        return int(self.polynomial.degree())

    def residue(self, g: fmpq_poly) -> fmpq:
        """The sum of g(t)/h'(t) over the roots, which by Lagrange's formula is one coefficient."""
        return (g % self.polynomial)[self.count - 1]

    @cached_property
    def weight(self) -> fmpq_poly:
        """The weight as a polynomial in t, which is constant if the weights are rational."""
        h = self.polynomial
        return self.numerator * h.derivative().xgcd(h)[1] % h

    def weights(self) -> list[Real]:
        return self.values(self.weight)

    def monomial(self, counts: Counts) -> fmpq_poly:
        value = fmpq_poly([1])
        for x, k in zip(self.features, counts, strict=True):
            value = value * x**k % self.polynomial if k else value
        return value

    def mapped(self, matrix: fmpq_mat) -> Conjugates:
        """The same atoms with the features matrix Phi."""
        rows = (zip(row, self.features, strict=True) for row in matrix.tolist())
        return replace(self, features=tuple(sum((c * x for c, x in r), fmpq_poly()) for r in rows))

    def normalised(self, order: int) -> Conjugates:
        """Scaled to coprime integers if rational, and otherwise to a first feature of 1."""
        h, first = self.polynomial, next(x for x in self.features if not x.is_zero())
        if self.count == 1:
            sign = 1 if first[0] > 0 else -1
            first = fmpq_poly([sign * content(x[0] for x in self.features)])
        inverse = first.xgcd(h)[1]
        features = tuple(x * inverse % h for x in self.features)
        return Conjugates(h if self.count > 1 else T, self.numerator * first**order % h, features)

    @property
    def is_real(self) -> bool:
        """Arb isolates the roots, and gives a real one an imaginary part of exactly 0."""
        return all(root.imag.is_zero() for root in self._roots(precision()))

    def values(self, g: fmpq_poly) -> list[Real]:
        """g(t) at each root, in increasing order of t. The roots must be real."""
        if g.degree() < 1:
            return [Real(g[0])] * self.count
        if self.count == 2:
            middle = -self.polynomial[1] / 2
            radius = Real(middle**2 - self.polynomial[0]) ** Real.of("1/2")
            return [Real(g(middle)) + radius * Real(g[1] * side) for side in (-1, 1)]
        return [Real.enclosed(partial(self._enclose, g, k)) for k in range(self.count)]

    def _enclose(self, g: fmpq_poly, k: int) -> Ball:
        """Long coefficients cancel, so their length is added to the precision."""
        extra = max(c.height_bits() for c in g.coeffs())
        with workprec(precision() + 256 * (1 + extra // 256)):
            roots = sorted((root.real for root in self._roots(precision())), key=arb.mid)
            return arb_poly([arb(c) for c in g.coeffs()])(roots[k])

    @cached_property
    def _roots(self) -> Callable[[int], list[Ball]]:
        """The roots at the precision in force, which is the argument."""
        polynomial: Any = self.polynomial
        return cache(lambda _: [root for root, _ in polynomial.complex_roots()])


def represents(atoms: Sequence[Conjugates], tensor: Tensor) -> bool:
    """Whether the atoms are real, have positive weights, and give every entry of the tensor."""
    if not all(a.is_real and all(w.sign() == 1 for w in a.weights()) for a in atoms):
        return False
    return all(
        sum(a.residue(a.numerator * a.monomial(counts)) for a in atoms) == tensor[counts]
        for counts in monomials(tensor.n, tensor.order)
    )


@dataclass(frozen=True)
class Separation:
    """A form, and weighted squares that add up to the form times a multiplier.

    The multiplier is (l_1^2 + ... + l_k^2)^power for linear forms l, not all 0.
    """

    form: Form
    squares: list[tuple[fmpq, Form]]
    lines: list[Form]
    power: int

    @staticmethod
    def square(root: Form) -> Separation:
        root = root / content(root.coeffs()) * (1 if root.leading_coefficient() > 0 else -1)
        return Separation(root**2, [(fmpq(1), root)], [], 0)

    @property
    def base(self) -> Form:
        return sum((line**2 for line in self.lines), self.form * 0)

    def substituted(self, values: Sequence[Form]) -> Separation:
        """The same identity in other variables, scaled to coprime integer coefficients."""
        form, lines = self.form.compose(*values), [x.compose(*values) for x in self.lines]
        size, unit = content(form.coeffs()), content([c for x in lines for c in x.coeffs()])
        squares = []
        for weight, root in self.squares:
            root = root.compose(*values)
            common = content(root.coeffs())
            squares.append((weight * common**2 / size / unit ** (2 * self.power), root / common))
        return Separation(form / size, squares, [x / unit for x in lines], self.power)

    def refutes(self, tensor: Tensor) -> bool:
        """The multiplier is positive on a dense set, so the form is nonnegative everywhere."""
        total = sum((w * root**2 for w, root in self.squares), polynomials(tensor.n).constant(0))
        return bool(
            all(w > 0 for w, _ in self.squares)
            and (self.power == 0 or self.base != 0)
            and total == self.form * self.base**self.power
            and all(sum(a) == tensor.order for a in self.form.monoms())
            and tensor.pairing(self.form) < 0
        )
