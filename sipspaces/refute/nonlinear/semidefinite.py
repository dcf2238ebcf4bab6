"""Short exact vectors and numbers that meet the conditions of a `Gram`, by way of an SDP."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import is_zero
from sipspaces.numbers.floats import Array
from sipspaces.refute.nonlinear.gram import Form, Gram

LEAST_ROOM = 1e-7
DENOMINATORS = (1, 2, 4, 5, 10, 20, 50, 100, 200, 500, 1000, 10**4, 10**5, 10**6, 10**7)
_SOLVING_WORK, _ENTRY_WORK = 2, 0.003
_fractions = np.frompyfunc(lambda top, bottom: Fraction(int(top), bottom), 2, 1)


class Program:
    """Its columns are the Gram matrix in Clarabel's order, the numbers, the room, and then 1."""

    def __init__(self, gram: Gram, charge: Callable[[float], None]) -> None:
        self._gram, self._charge = gram, charge
        free = [i for i in range(len(gram.is_vector)) if i not in gram.solved]
        self._vectors = [i for i in free if gram.is_vector[i]]
        self._numbers = [i for i in free if not gram.is_vector[i]]
        self._pairs = [(i, j) for j in self._vectors for i in self._vectors if i <= j]
        keys = [*self._pairs, *((i,) for i in self._numbers), (-1,), ()]
        self._columns: dict[tuple[int, ...], int] = {key: k for k, key in enumerate(keys)}
        self._positive = self._rows([u for u in gram.positive if u.constant is None])

    def _rows(self, forms: list[Form]) -> Array:
        rows = np.zeros((len(forms), len(self._columns)))
        for row, form in zip(rows, forms, strict=True):
            for key, c in form.items():
                row[self._columns[key]] = float(c)
        return rows / np.maximum(abs(rows).max(axis=1, keepdims=True), 1e-300)

    def solutions(self, size: float) -> Iterator[dict[int, Value]]:
        """Those of low rank and few digits first. The vectors' squares sum to at most `size`.

        The first program finds how much room all inequalities can have at once. The second spends
        half of that on a small trace, which favours a low rank, and rounding has the other half.
        """
        is_usable = self._vectors and len(self._positive)
        if not is_usable or (x := self._solved(size, None)) is None or x[-1] < LEAST_ROOM * size:
            return
        smaller = self._solved(size, x[-1] / 2)
        x = x if smaller is None else smaller
        matrix, n = np.zeros((len(self._vectors),) * 2), len(self._pairs)
        matrix[np.tril_indices(len(matrix))] = x[:n]
        values, axes = np.linalg.eigh(matrix)
        factor = (axes * np.sqrt(values.clip(0)))[:, ::-1]
        for rank in range(1, len(matrix) + 1):
            vectors = np.transpose(np.linalg.qr(factor[:, :rank].T)[1])
            for d, finer in (
                (u, v) for u in DENOMINATORS for v in dict.fromkeys([u, 10 * u, u * u])
            ):
                near, numbers = np.rint(vectors * d), np.rint(x[n:-1] * finer)
                products = (near @ near.T)[np.tril_indices(len(matrix))]
                if (self._positive @ [*products / d**2, *numbers / finer, 0, 1] >= 0).all():
                    exact = [*_fractions(near, d), *_fractions(numbers, finer)]
                    yield self._on_equations(
                        dict(zip(self._vectors + self._numbers, exact, strict=True))
                    )

    def _on_equations(self, unknowns: dict[int, Value]) -> dict[int, Value]:
        """Each equation is met by the least move of one number that keeps the earlier ones."""
        places = [(i, ()) for i in self._numbers]
        axes = [(i, (k,)) for i in self._vectors for k in range(len(unknowns[i]))]

        def moved(i: int, where: tuple[int, ...], step: Value) -> dict[int, Value]:
            own = np.array(unknowns[i], dtype=object)
            own[where] += step
            return unknowns | {i: own[()]}

        for count, equation in enumerate(self._gram.zero, 1):
            gap, options = equation.at(unknowns), []
            for place in [] if is_zero(gap) else [*places, *axes]:
                if not is_zero(slope := equation.at(moved(*place, 1)) - gap):
                    trial = moved(*place, -gap / slope)
                    if all(is_zero(u.at(trial)) for u in self._gram.zero[:count]):
                        options.append((abs(float(slope)), trial))
            unknowns = max(options, key=lambda option: option[0], default=(0, unknowns))[1]
        return unknowns

    def _solved(self, size: float, room: float | None) -> Array:
        """With no `room` given, that is maximised. Otherwise the trace is minimised."""
        import clarabel
        from scipy import sparse

        unit, n = np.eye(len(self._columns)), len(self._pairs)
        trace = unit[[self._columns[i, i] for i in self._vectors]].sum(axis=0)
        numbers, own_room, one = unit[n:-2], unit[-2], unit[-1]
        zero = [*self._rows(self._gram.zero + self._gram.pins)]
        zero += [] if room is None else [own_room - room * one]
        bounds = [size * one - trace, *(size * one - numbers), *(size * one + numbers)]
        positive = [*(self._positive - own_room), *bounds]
        scaled = [unit[k] * (1 if i == j else 2**0.5) for k, (i, j) in enumerate(self._pairs)]
        rows = np.array([*zero, *positive, *scaled])
        self._charge(_SOLVING_WORK + _ENTRY_WORK * rows.size)
        cones = [
            clarabel.ZeroConeT(len(zero)),
            clarabel.NonnegativeConeT(len(positive)),
            clarabel.PSDTriangleConeT(len(self._vectors)),
        ]
        settings = clarabel.DefaultSettings()
        settings.verbose = settings.chordal_decomposition_enable = False
        settings.max_iter, settings.max_threads = 40, 1
        cost = (-own_room if room is None else trace)[:-1]
        problem = sparse.csc_matrix((len(cost),) * 2), cost, sparse.csc_matrix(-rows[:, :-1])
        try:
            solution = clarabel.DefaultSolver(*problem, rows[:, -1], cones, settings).solve()
        except BaseException as error:  # A panic in Rust is no Exception, and cannot be imported.
            if type(error).__name__ != "PanicException":
                raise
            return None
        return np.array(solution.x) if "Solved" in str(solution.status) else None
