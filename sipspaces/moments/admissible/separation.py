"""The search for a nonnegative form that pairs negatively with a tensor.

Such a form f is no sum of squares once the catalecticant is semidefinite. But by Reznick's theorem
|x|^(2k) f is one for some k if f is positive, and for each k that is a semidefinite program in f.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice

from flint import fmpq

from sipspaces.moments.admissible.evidence import Separation
from sipspaces.moments.admissible.preconditioning import rescaling, whitening
from sipspaces.moments.admissible.tensor import Form, Tensor, linear_forms, monomials, plus
from sipspaces.moments.polynomials import polynomials
from sipspaces.solvers import solve_semidefinite
from sipspaces.solvers.definiteness import complete_squares

MAX_BASIS = 56  # monomials whose squares are combined
MAX_POWER = 3
_SUBSETS, _ROUNDINGS = 20, 6


def separations(tensor: Tensor) -> Iterator[Separation]:
    """Candidates, by rising power of the multiplier: on the fewest points first, then on all."""
    n, fewest = tensor.n, 4 if tensor.order == 4 else 3
    subsets = list(islice(combinations(range(n), fewest), _SUBSETS)) if n > fewest else []
    for power in range(1, MAX_POWER + 1):
        for points in [*(subsets if power == 1 else ()), tuple(range(n))]:
            if len(monomials(len(points), tensor.order // 2 + power)) > MAX_BASIS:
                continue
            part, variables = tensor.restricted(points), [polynomials(n).gen(i) for i in points]
            plain, white = rescaling(part), whitening(part)
            for matrix in [plain] + [white] * (white != plain):
                if found := _with_multiplier(part.transformed(matrix), power):
                    yield found.substituted([x.compose(*variables) for x in linear_forms(matrix)])


def _with_multiplier(tensor: Tensor, power: int) -> Separation | None:
    """A form f that pairs to -1, and a Gram matrix of |x|^(2 power) f; or a simpler f near it."""
    ring, counts = polynomials(tensor.n), monomials(tensor.n, tensor.order)
    basis = monomials(tensor.n, tensor.order // 2 + power)
    multiplier = sum(x * x for x in ring.gens()) ** power
    gram = [[{plus(a, b): fmpq(1)} for b in basis[: i + 1]] for i, a in enumerate(basis)]

    def times_multiplier(form: Form) -> dict[object, fmpq]:
        return {tuple(map(int, a)): c for a, c in (form * multiplier).terms()}

    coefficients = [
        times_multiplier(ring.from_dict({a: -1})) | ({"pairing": tensor[a]} if tensor[a] else {})
        for a in counts
    ]
    solution = solve_semidefinite([gram], coefficients, {"pairing": fmpq(-1)}, MAX_BASIS**4)
    if solution is None or not solution[0]:
        return None
    form = ring.from_dict(dict(zip(counts, solution[1], strict=True)))
    for simpler in islice((g for g in _rounded(form) if tensor.pairing(g) < 0), _ROUNDINGS):
        if other := solve_semidefinite([gram], [], times_multiplier(simpler), MAX_BASIS**4):
            form, solution = simpler, other
            break
    squares = [
        (weight, ring.from_dict(dict(zip(basis, line, strict=True))))
        for weight, line in complete_squares(solution[0][0])[0]
    ]
    return Separation(form, squares, list(ring.gens()), power)


def _rounded(form: Form) -> Iterator[Form]:
    """Forms with small whole coefficients that are nearly multiples of this one."""
    top = max(map(abs, form.coeffs()))
    for scale in (1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 256, 1024):
        yield form.context().from_dict({a: round(c * scale / top) for a, c in form.terms()})
