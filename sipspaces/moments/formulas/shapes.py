"""The compact form of a moment: one term for each shape of pairing.

Two pairings have one shape if exchanging variables of equal power turns the multigraph of one into
that of the other. Pairs are chosen one at a time, and partial pairings of one shape are merged.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.counting import count_terms
from sipspaces.moments.formulas.latex import Typesetter, equation, in_notebook, sigma
from sipspaces.moments.formulas.limits import MAX_DEGREE, TooLarge, count_text
from sipspaces.moments.formulas.multigraphs import Graph, canonical
from sipspaces.moments.formulas.reading import natural_order, read_integrand, require_few_variables
from sipspaces.moments.formulas.text import raised, written_covariance
from sipspaces.syntax.building import product_of
from sipspaces.syntax.tree import Apply, Expr, Number, Variable

MAX_SHAPES = 4_000
_MAX_PARTIAL = 20_000
_EMPTY = Graph((), ())
_NUMERIC = "For the exact numeric value, give a covariance with --cov (cov= in Python)."


def read_monomial(expression: object) -> dict[str, int]:
    """The power of each variable, in natural order.

    >>> read_monomial("E(Y*X^2*Y)")
    {'X': 2, 'Y': 2}
    """

    def powers(tree: Expr, outermost: bool = False) -> Counter[str]:
        match tree:
            case Variable(name):
                return Counter([name])
            case Apply("*", (left, right)):
                return powers(left) + powers(right)
            case Apply("^", (base, Number(n))) if n.denominator == 1:
                return Counter({name: k * int(n) for name, k in powers(base).items()})
            case Apply("E" | "moment", factors) if outermost:
                return sum(map(powers, factors), Counter())
        raise InputError(
            f"only a product of powers, such as X^2*Y^2, has pairings, not {to_text(tree)}"
        )

    found = +powers(read_integrand(expression, {})[0], outermost=True)
    require_few_variables(len(found))
    if not 0 < found.total() <= MAX_DEGREE:
        raise InputError(f"the degree must be from 1 to {MAX_DEGREE:,}, not {found.total():,}")
    return {name: found[name] for name in sorted(found, key=natural_order)}


def monomial_tree(powers: Mapping[str, int]) -> Expr:
    return Apply("E", (product_of([raised(Variable(name), k) for name, k in powers.items()]),))


class Shape(NamedTuple):
    """`copies` terms like `term`, each with this coefficient."""

    term: str
    coefficient: int
    copies: int


@dataclass(frozen=True, repr=False)
class PairingShapes:
    """A moment in McCullagh's notation: t [n] is the sum of the n different terms that come from t
    by exchanging variables of equal power.

    >>> list(pairing_shapes("A*B*C*D"))
    [Shape(term='E(A*B)*E(C*D)', coefficient=1, copies=3)]
    """

    _powers: dict[str, int]
    _pairings: list[tuple[dict[tuple[int, int], int], int]]

    def _rows(self, symbol: Callable[[int, int], Expr]) -> Iterator[tuple[Expr, int, int]]:
        orders = math.prod(map(math.factorial, self._powers.values()))
        for edges, pairings in self._pairings:
            repeats = (math.factorial(e) * (2**e if i == j else 1) for (i, j), e in edges.items())
            coefficient = orders // math.prod(repeats)
            term = product_of([raised(symbol(*pair), e) for pair, e in sorted(edges.items())])
            yield term, coefficient, pairings // coefficient

    def __iter__(self) -> Iterator[Shape]:
        for term, *counts in self._rows(partial(written_covariance, list(self._powers), True)):
            yield Shape(to_text(term), *counts)

    def __len__(self) -> int:
        return len(self._pairings)

    @property
    def n_terms(self) -> int:
        """The number of terms of the full formula."""
        return sum(shape.copies for shape in self)

    def __str__(self) -> str:
        terms = (f"{c}*" * (c > 1) + term + f" [{n}]" * (n > 1) for term, c, n in self)
        return " + ".join(terms) or "0"

    def __repr__(self) -> str:
        return f"<{to_text(monomial_tree(self._powers))} = {self}>"

    def to_latex(self) -> str:
        """An align* environment for amsmath, in lines that fit a page. sigma is the covariance."""
        printer = Typesetter(list(self._powers))
        terms = (
            rf"{c}\," * (c > 1) + printer.render(term) + rf"\,[{n}]" * (n > 1)
            for term, c, n in self._rows(sigma)
        )
        return equation(printer.render(monomial_tree(self._powers)), " + ".join(terms) or "0")

    def _repr_latex_(self) -> str:
        return in_notebook(self.to_latex())


def pairing_shapes(expression: object) -> PairingShapes:
    """The moment of a product of powers of centred variables, with one term for each shape.

    Iterating gives each shape's `term`, `coefficient` and number of `copies`.

    >>> print(pairing_shapes("X^2*Y^2*Z^2"))
    E(X^2)*E(Y^2)*E(Z^2) + 2*E(X*Y)^2*E(Z^2) [3] + 8*E(X*Y)*E(X*Z)*E(Y*Z)
    >>> [shape.copies for shape in pairing_shapes([1] * 28)]
    [213458046676875]
    """
    powers = read_monomial(expression)
    degrees = tuple(powers.values())
    terms, _ = count_terms([degrees], [False] * len(degrees))
    least = terms // math.prod(map(math.factorial, Counter(degrees).values()))
    if least > MAX_SHAPES:
        raise _too_many(f"{count_text(least, exact=False)} or more")
    found = _shapes(degrees) if sum(degrees) % 2 == 0 else {}
    if len(found) > MAX_SHAPES:
        raise _too_many(count_text(len(found)))
    rows = [(_labelled(components, degrees), count) for components, count in found.items()]
    rows.sort(key=lambda row: (-sum(e for (i, j), e in row[0].items() if i == j), len(row[0])))
    return PairingShapes(powers, rows)


def _too_many(count: str) -> TooLarge:
    return TooLarge(f"this moment has {count} shapes, and the limit is {MAX_SHAPES:,}.\n{_NUMERIC}")


def _shapes(degrees: tuple[int, ...]) -> dict[tuple[Graph, ...], int]:
    """The number of pairings for each list of connected components."""
    shape = cache(canonical)
    # The finished components, the one that is growing, and the degrees not yet touched.
    states: Counter[tuple[tuple[Graph, ...], Graph, tuple[int, ...]]] = Counter()
    states[(), _EMPTY, tuple(sorted(degrees))] = 1
    for _ in range(sum(degrees) // 2):
        before, states = states, Counter()
        for (done, graph, unused), count in before.items():
            for grown, left, ways in _one_more_pair(graph, unused):
                grown = shape(grown)
                if any(grown.room()):
                    states[done, grown, left] += count * ways
                else:
                    finished = tuple(sorted((*done, grown), reverse=True))
                    states[finished, _EMPTY, left] += count * ways
            if max(len(states), shape.cache_info().currsize) > _MAX_PARTIAL:
                raise TooLarge(
                    f"listing the shapes of this moment needs more than the limit of"
                    f" {_MAX_PARTIAL:,} partial pairings.\n{_NUMERIC}"
                )
    return {done: count for (done, _, _), count in states.items()}


def _one_more_pair(
    graph: Graph, unused: tuple[int, ...]
) -> Iterator[tuple[Graph, tuple[int, ...], int]]:
    """The partners of one free factor, at the vertex that is nearest to full."""
    if not graph.degrees:
        graph, unused = graph.with_vertex(unused[0]), unused[1:]
    room = graph.room()
    i = room.index(min(filter(None, room)))
    room[i] -= 1
    yield from ((graph.with_edge(i, j), unused, ways) for j, ways in enumerate(room) if ways)
    for degree, count in Counter(unused).items():
        k = unused.index(degree)
        grown = graph.with_vertex(degree).with_edge(i, len(room))
        yield grown, unused[:k] + unused[k + 1 :], degree * count


def _labelled(
    components: tuple[Graph, ...], degrees: tuple[int, ...]
) -> dict[tuple[int, int], int]:
    """The edges of one multigraph of this shape on the variables."""
    free = {d: iter([i for i, k in enumerate(degrees) if k == d]) for d in set(degrees)}
    edges: dict[tuple[int, int], int] = {}
    for graph in components:
        at = [next(free[d]) for d in graph.degrees]
        for i, row in zip(at, graph.edges, strict=True):
            edges |= {
                (i, j): e // (1 + (i == j)) for j, e in zip(at, row, strict=True) if e and i <= j
            }
    return edges
