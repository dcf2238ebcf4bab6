"""Deciding whether a tensor is admissible. A verdict rests on an exact check of its evidence."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from os import PathLike

import numpy as np
from flint import fmpq_mat

from sipspaces.language import InputError, parse_term
from sipspaces.moments.admissible import fitting, separation, waring
from sipspaces.moments.admissible.answer import Admissibility
from sipspaces.moments.admissible.evidence import Separation, represents
from sipspaces.moments.admissible.tensor import Tensor, as_tensor, float_type, monomials
from sipspaces.moments.orders import point_names
from sipspaces.moments.polynomials import polynomials
from sipspaces.moments.tables import read_tensor
from sipspaces.solvers.covariance import aligned, rounded_covariance
from sipspaces.solvers.definiteness import complete_squares
from sipspaces.syntax.tree import Variable


def admissibility(
    tensor: object, *, header: bool | None = None, decimal: str | None = None
) -> Admissibility:
    """Whether a symmetric tensor of even order, with rational entries, is a moment function.

    It is given as a mapping from counts to entries, in which (3, 1) stands for M(x, x, x, y) and
    what is left out is 0; as a full array; as the list M(x, ..., x), M(x, ..., x, y), ... on two
    points; or as the path of a table whose rows are counts and then an entry. `header` says
    whether that table has one, and `decimal` is its decimal mark, "point" or "comma".

    >>> admissibility([5, -4, 14, -22, 50]).atoms
    [Atom(weight='3', features=('1', '-2')), Atom(weight='2', features=('1', '1'))]
    >>> answer = admissibility([1, 1, 0, 1, 1])
    >>> answer.verdict, answer.form, answer.pairing
    ('no', 'x^4 - 2*x^3*y + x^2*y^2', '-1')
    """
    values, labels = tensor, list(map(str, getattr(tensor, "columns", ())))
    if isinstance(tensor, str | PathLike):
        values, labels = read_tensor(tensor, header, decimal)
    moments = as_tensor(aligned(values))
    names = _names(labels, moments.n)
    answer = _decided(moments, names)
    if answer.verdict != "no" or not (floats := float_type(values)):
        return answer
    # A tensor of floats gets no "no" that its rounding could explain.
    matrix = np.array(moments.catalecticant(moments.order // 2), dtype=float)
    nearby = rounded_covariance(matrix.astype(floats))
    if nearby is None or not (nearby.error or answer._is_close or moments.order == 2):
        return answer
    if moments.order == 2:
        return _decided(as_tensor(nearby.matrix), names, rounded=True)
    return Admissibility(moments, names, rounded=True)


def _decided(moments: Tensor, names: list[str], rounded: bool = False) -> Admissibility:
    squares, direction = complete_squares(moments.catalecticant(moments.order // 2))
    if direction is not None:
        terms = dict(zip(monomials(moments.n, moments.order // 2), direction, strict=True))
        square = Separation.square(polynomials(moments.n).from_dict(terms))
        if not square.refutes(moments):
            raise AssertionError("a negative direction of the catalecticant failed its check")
        return Admissibility(moments, names, separation=square)
    if not squares:
        return Admissibility(moments, names, atoms=[])
    # Some features may be linear combinations of the others, and the searches leave those out.
    reduced, independent = waring.pivots(fmpq_mat(moments.catalecticant(1)).transpose())
    lift = fmpq_mat(reduced.tolist()[: len(independent)]).transpose()
    core = moments.restricted(independent)
    fitted = fitting.rational_decompositions(core, len(squares))
    for found in chain(waring.decompositions(core), fitted):
        atoms = [atom.mapped(lift).normalised(moments.order) for atom in found]
        if represents(atoms, moments):
            return Admissibility(moments, names, atoms=atoms, rounded=rounded)
    if core.n <= 2 or core.order == 2 or (core.n, core.order) == (3, 4):
        return Admissibility(moments, names, hilbert=core.n)
    for candidate in separation.separations(core):
        evidence = candidate.substituted([polynomials(moments.n).gen(i) for i in independent])
        if evidence.refutes(moments):
            return Admissibility(moments, names, separation=evidence)
    return Admissibility(moments, names)


def _names(header: Sequence[str], n: int) -> list[str]:
    """The header's names if the claim language can read them, or else x, y, ... or x1, x2, ..."""
    with suppress(InputError):
        if len(set(header)) == n and all(parse_term(name) == Variable(name) for name in header):
            return list(header)
    return point_names(n)
