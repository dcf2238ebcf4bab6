"""The span of symmetric alpha-stable variables, under the spread sigma.

S = sum a_k Z_k, for independent Z_k with E exp(i t Z_k) = exp(-|t|^alpha), has sigma^alpha equal
to sum |a_k|^alpha. So the space is a subspace of l^alpha.
"""

from __future__ import annotations

from functools import partial

from sipspaces.calculus.quadrature import integral
from sipspaces.language import InputError, parse_term
from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.spaces.arguments import Terms, dim_option, exactly, spelled
from sipspaces.spaces.definition import Norm, Values, Vector, known
from sipspaces.spaces.lp import p_norm
from sipspaces.spaces.mapped import MappedNorm, matrix_of, require_injective
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.tree import Construction, Expr
from sipspaces.syntax.values import value_of

# With f(t, u) = E exp(i (t S1 + u S2)) and sigma(S1) = 1: -df/du(t, 0)/t^p over the covariation,
# and (1 - f(t, 0))/t^(p + 1). Their integrals give the two fractional moments.
_MIXED = "alpha*t^(alpha - 1 - p)*exp(-t^alpha)"
_ABSOLUTE = "p*(1 - exp(-t^alpha))/t^(p + 1)"


def _integrand(node: Expr, alpha: Value, p: Value, f: Arithmetic, t: Value) -> Value:
    return value_of(node, {"alpha": f.number(alpha), "p": f.number(p), "t": t}, f)


class Stable(NormedSpace):
    """norm(x) is the spread sigma of a combination of symmetric stable variables, 1 < alpha <= 2.

    Those are independent standard ones Z_k, or the rows of `coefficients` give them in the Z_k.

    >>> gaussian = Stable(2, coefficients=[[1, 0], [1, 1]])
    >>> gaussian.covariation([1, 0], [0, 1]), gaussian.norm([0, 1])
    (1, sqrt(2))
    """

    def __init__(self, alpha: object, *, coefficients: object = None, dim: object = None) -> None:
        read = Terms()
        self._alpha = read.number(alpha)
        rows = None if coefficients is None else read.matrix(coefficients)
        options = (*[("coefficients", rows)] * bool(rows), *dim_option(dim))
        self._matrix = rows and tuple(zip(*rows, strict=False))
        super().__init__(Construction("stable", (self._alpha,), options), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        plain = p_norm(f, self._alpha, values)
        return MappedNorm(f, plain, matrix_of(self._matrix, values, f)) if self._matrix else plain

    def require_norm(self, values: Values) -> None:
        for alpha in known([self._alpha], values) or ():
            if (alpha - 1).known_sign() <= 0 or (alpha - 2).known_sign() > 0:
                raise InputError(f"a stable span needs 1 < alpha <= 2, not {spelled(alpha)}")
        if self._matrix:
            require_injective(self._matrix, values, "the variables are linearly dependent")

    def covariation(self, x: Vector, y: Vector) -> Value:
        """[S1, S2] = sum sign(a_k) |a_k|^(alpha - 1) b_k, which is sigma(S1)^(alpha - 2) sip.

        >>> Stable("3/2").covariation([4, -1], [1, 1])
        1
        """
        with self.calculation(x, y) as at:
            alpha, spread = value_of(self._alpha, at.values, at.f), at.formulas.norm(at.vectors[0])
            return at.result(at.sip(*at.vectors) * at.f.abs_power(spread, alpha - 2))

    def fractional_moments(self, x: Vector, y: Vector, p: object) -> tuple[Value, Value]:
        """E(sign(S1) |S1|^(p - 1) S2) and E(|S1|^p), for 1 < p < alpha, by quadrature.

        Each is 2 Gamma(p) sin(pi p/2)/pi times an integral of the characteristic function.

        >>> Stable(2).fractional_moments([1], [1], "3/2")[1].evalf(6)    # X has variance 2
        1.44641
        """
        with self.calculation(x, y) as at:
            alpha, order = value_of(self._alpha, at.values, at.f), exactly(p)
            if not isinstance(alpha, Real):
                raise InputError("quadrature needs numbers, not symbols")
            if (order - 1).known_sign() <= 0 or (order - alpha).known_sign() >= 0:
                raise InputError(f"the moments need 1 < p < alpha, not p = {spelled(order)}")
            mixed, absolute = (
                integral(partial(_integrand, node, alpha, order), [Real.of(0)], (False, True))
                for node in map(parse_term, (_MIXED, _ABSOLUTE))
            )
            top, left, right = (Real.call("Gamma", x) for x in (order, order / 2, 1 - order / 2))
            k = 2 * top / (left * right)
            spread = at.formulas.norm(at.vectors[0])
            scaled_sip = at.sip(*at.vectors) * spread.abs_power(order - 2)
            return at.result(k * mixed * scaled_sip), at.result(k * absolute * spread**order)

    def sip_from_moments(self, x: Vector, y: Vector, p: object) -> Value:
        """sigma(S1)^2 E(sign(S1) |S1|^(p - 1) S2)/E(|S1|^p), which equals sip(x, y) for every p.

        >>> Stable(2).sip_from_moments([1, 2], [3, 1], "3/2").evalf(6)
        5.00000
        """
        mixed, absolute = self.fractional_moments(x, y, p)
        return self.norm(x) ** 2 * mixed / absolute if absolute != 0 else mixed
