"""Waring decompositions by linear algebra: a tensor as a sum of weighted p-th powers.

Every form in the kernel of the catalecticant vanishes on every atom. If those forms have finitely
many common zeros, as they do for a flat tensor, the zeros are the joint eigenvalues of the matrices
of multiplication by the variables. On two points this is Sylvester's method.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from flint import fmpq, fmpq_mat, fmpq_poly

from sipspaces.moments.admissible.evidence import Conjugates, T
from sipspaces.moments.admissible.tensor import Counts, Tensor, monomials, plus
from sipspaces.moments.polynomials import polynomials
from sipspaces.solvers import echelon, nullspace
from sipspaces.solvers.definiteness import complete_squares

_MAX_MONOMIALS = 500
_PROLONGATIONS = 5
_TRIES = 12
Polynomial = dict[Counts, fmpq]


def pivots(matrix: fmpq_mat) -> tuple[fmpq_mat, list[int]]:
    """The reduced row echelon form, and the first independent columns."""
    return echelon([dict(enumerate(column)) for column in matrix.transpose().tolist()])


def kernel(tensor: Tensor) -> list[Polynomial]:
    """A basis of the forms of half the order whose squares pair to 0."""
    basis = monomials(tensor.n, tensor.order // 2)
    vectors = nullspace([dict(enumerate(row)) for row in tensor.catalecticant(tensor.order // 2)])
    return [{a: c for a, c in zip(basis, v, strict=True) if c} for v in vectors]


def decompositions(tensor: Tensor) -> Iterator[list[Conjugates]]:
    """Candidates for a tensor whose catalecticant is positive semidefinite."""
    if tensor.order == 2:
        yield [
            Conjugates.rational(*square) for square in complete_squares(tensor.catalecticant(1))[0]
        ]
    elif tensor.n == 1:
        yield [Conjugates.rational(tensor[(tensor.order,)], [1])]
    elif relations := kernel(tensor):
        yield from _on_common_zeros(tensor, relations)
    elif tensor.n == 2:
        choices = (_without(tensor, point) for point in ((0, 1), (1, 0), (1, 1), (1, -1)))
        for atom, rest in sorted(choices, key=lambda choice: _irrationality(choice[1])):
            yield from ([atom, *atoms] for atoms in decompositions(rest))


def _without(tensor: Tensor, point: Counts) -> tuple[Conjugates, Tensor]:
    """The heaviest atom at this point that leaves the catalecticant H semidefinite, and the rest.

    Its weight is 1/(v' H^-1 v), for the vector v of the point's monomials. The rest is singular.
    """
    half, (x, y) = tensor.order // 2, point
    v = fmpq_mat([[x**i * y**j] for i, j in monomials(2, half)])
    weight = 1 / (v.transpose() * fmpq_mat(tensor.catalecticant(half)).solve(v))[0, 0]
    left = {a: tensor[a] - weight * x ** a[0] * y ** a[1] for a in monomials(2, tensor.order)}
    return Conjugates.rational(weight, point), Tensor(2, tensor.order, left)


def _irrationality(tensor: Tensor) -> int:
    """The highest algebraic degree of an atom of a singular tensor on two points."""
    factors = polynomials(2).from_dict(kernel(tensor)[0]).factor()[1]
    return max(int(factor.total_degree()) for factor, _ in factors)


def _on_common_zeros(tensor: Tensor, relations: list[Polynomial]) -> Iterator[list[Conjugates]]:
    """Raise the degree until the number of conditions that the zeros impose stops growing."""
    n, half = tensor.n, tensor.order // 2
    count = fmpq_mat(tensor.catalecticant(half - 1)).rank()
    for degree in range(half, half + _PROLONGATIONS):
        functionals, lower = _annihilator(relations, n, degree), monomials(n, degree - 1)
        if len(functionals) == count > 0:
            shifts = [
                [[f[plus(a, x)] for f in functionals] for a in lower] for x in monomials(n, 1)
            ]
            if zeros := _joint_eigenvalues(list(map(fmpq_mat, shifts))):
                yield from _weighted(zeros, tensor)
                return
        if len(monomials(n, degree + 1)) > _MAX_MONOMIALS:
            return
        relations, count = _times_variables(relations, n), len(functionals)


def _times_variables(relations: list[Polynomial], n: int) -> list[Polynomial]:
    """A basis of the multiples of the relations in the next degree."""
    products = [{plus(a, x): c for a, c in f.items()} for f in relations for x in monomials(n, 1)]
    return [products[k] for k in echelon(products)[1]]


def _annihilator(relations: list[Polynomial], n: int, degree: int) -> list[Polynomial]:
    """The functionals that are 0 on the relations. Evaluation at a common zero is one."""
    basis = monomials(n, degree)
    columns = [{k: f[a] for k, f in enumerate(relations) if a in f} for a in basis]
    return [dict(zip(basis, v, strict=True)) for v in nullspace(columns)]


def _joint_eigenvalues(shifts: list[fmpq_mat]) -> list[Conjugates]:
    """The points x with shifts[i] u = x_i v for some u and v, in terms of one eigenvalue t."""
    random, size = Random(0), shifts[0].ncols()

    def combination(matrices: list[fmpq_mat], plain: int | None) -> fmpq_mat:
        if plain is not None:
            return matrices[plain]
        return sum((m * random.randint(-4 * size, 4 * size) for m in matrices[1:]), matrices[0])

    for attempt in range(_TRIES):
        chart = combination(shifts, 0 if attempt < 2 else 1 if attempt == 2 else None)
        if len(rows := pivots(chart.transpose())[1]) < size:
            continue
        square, *others = (fmpq_mat([m.tolist()[i] for i in rows]) for m in (chart, *shifts))
        multiplications = [square.solve(m) for m in others]
        t = combination(multiplications, {0: 1, 2: 0}.get(attempt))
        factors = t.charpoly().factor()[1]
        powers = [fmpq_mat([[random.randint(-99, 99)] for _ in range(size)])]
        for _ in range(size - 1):
            powers.append(t * powers[-1])
        krylov = fmpq_mat([u.entries() for u in powers]).transpose()
        if all(k == 1 for _, k in factors) and krylov.rank() == size:
            xs = [fmpq_poly(krylov.solve(m * powers[0]).entries()) for m in multiplications]
            monic = (h / h.leading_coefficient() for h, _ in factors)
            return [Conjugates(h, fmpq_poly(), tuple(x % h for x in xs)) for h in monic]
    return []


def _weighted(zeros: list[Conjugates], tensor: Tensor) -> Iterator[list[Conjugates]]:
    """The real zeros with the weights that give the tensor, if there are any."""
    real, counts = [z for z in zeros if z.is_real], monomials(tensor.n, tensor.order)
    columns = []
    for z in real:
        values = [z.monomial(a) for a in counts]
        for _ in range(z.count):
            columns.append(dict(enumerate(map(z.residue, values))))
            values = [T * value % z.polynomial for value in values]
    reduced, independent = echelon([*columns, dict(enumerate(tensor[a] for a in counts))])
    if len(columns) not in independent:
        solution = {k: reduced[row, len(columns)] for row, k in enumerate(independent)}
        unknowns = iter(solution.get(k, 0) for k in range(len(columns)))
        weights = [fmpq_poly(list(islice(unknowns, z.count))) for z in real]
        pairs = zip(real, weights, strict=True)
        yield [Conjugates(z.polynomial, w, z.features) for z, w in pairs if not w.is_zero()]
