"""A canonical labelling of small multigraphs, by refining and splitting classes of vertices."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple


class Graph(NamedTuple):
    """Vertices with the degrees that they are to reach, and the edges so far. A loop counts 2."""

    degrees: tuple[int, ...]
    edges: tuple[tuple[int, ...], ...]

    def room(self) -> list[int]:
        return [d - sum(row) for d, row in zip(self.degrees, self.edges, strict=True)]

    def with_vertex(self, degree: int) -> Graph:
        rows = [(*row, 0) for row in self.edges]
        return Graph((*self.degrees, degree), (*rows, (0,) * (len(rows) + 1)))

    def with_edge(self, i: int, j: int) -> Graph:
        rows = [list(row) for row in self.edges]
        rows[i][j] += 1
        rows[j][i] += 1
        return Graph(self.degrees, tuple(map(tuple, rows)))


def canonical(graph: Graph) -> Graph:
    """The one relabelling that all isomorphic graphs share.

    >>> path = Graph((1, 2, 1), ((0, 1, 0), (1, 0, 1), (0, 1, 0)))
    >>> canonical(path) == canonical(Graph((2, 1, 1), ((0, 1, 1), (1, 0, 0), (1, 0, 0))))
    True
    """
    neighbours = [[(j, e) for j, e in enumerate(row) if e] for row in graph.edges]

    def refined(keys: Sequence[Any]) -> list[int]:
        colours = _ranks(keys)
        while True:
            seen = [tuple(sorted((colours[j], e) for j, e in near)) for near in neighbours]
            if (finer := _ranks(list(zip(colours, seen, strict=True)))) == colours:
                return colours
            colours = finer

    def splits(colours: list[int]) -> Iterator[list[int]]:
        shared = min(c for c in colours if colours.count(c) > 1)
        for v in (v for v, c in enumerate(colours) if c == shared):
            yield refined([(c, u != v) for u, c in enumerate(colours)])

    def first(colours: list[int]) -> Graph:
        while len(set(colours)) < len(colours):
            colours = next(splits(colours))
        order = sorted(range(len(colours)), key=colours.__getitem__)
        edges = tuple(tuple(graph.edges[i][j] for j in order) for i in order)
        return Graph(tuple(graph.degrees[i] for i in order), edges)

    def best(colours: list[int]) -> Graph:
        if len(set(colours)) == len(colours):
            return first(colours)
        # Two splits that lead to one labelling differ by a symmetry, so one of them is enough.
        return max(map(best, {first(split): split for split in splits(colours)}.values()))

    return best(refined([(-d, -graph.edges[i][i]) for i, d in enumerate(graph.degrees)]))


def _ranks(keys: Sequence[Any]) -> list[int]:
    rank: dict[Hashable, int] = {key: k for k, key in enumerate(sorted(set(keys)))}
    return [rank[key] for key in keys]
