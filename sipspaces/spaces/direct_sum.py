"""p-direct sums, or mixed norms: the l^p norm of the norms of consecutive blocks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.spaces.arguments import Terms
from sipspaces.spaces.definition import Norm, Values
from sipspaces.spaces.lp import p_norm, require_exponent
from sipspaces.spaces.space import NormedSpace, require_space
from sipspaces.syntax.tree import Construction


@dataclass(frozen=True)
class SumNorm:
    f: Arithmetic
    outer: Norm
    parts: Sequence[Norm]
    lengths: Sequence[int]

    def _blocks(self, x: Value) -> list[tuple[Norm, Value]]:
        rest = iter(self.f.coordinates(x))
        blocks = (self.f.vector([next(rest) for _ in range(n)]) for n in self.lengths)
        return list(zip(self.parts, blocks, strict=True))

    def _sizes(self, x: Value) -> Value:
        return self.f.vector([part.norm(u) for part, u in self._blocks(x)])

    def norm(self, x: Value) -> Value:
        return self.outer.norm(self._sizes(x))

    def sip_plus(self, x: Value, y: Value) -> Value:
        """The outer s.i.p., along the slopes of the blocks' norms: norm(y_k) where x_k = 0."""
        f, sizes, pairs = self.f, self._sizes(x), zip(self._blocks(x), self._blocks(y), strict=True)
        sips = f.vector([part.sip_plus(u, v) for (part, u), (_, v) in pairs])
        slopes = f.if_zero(sizes, self._sizes(y), sips * f.abs_power(sizes, f.number(-1)))
        return self.outer.sip_plus(sizes, slopes)

    def dual(self, x: Value) -> Value:
        f, sizes = self.f, self._sizes(x)
        scales = f.coordinates(self.outer.dual(sizes) * f.abs_power(sizes, f.number(-1)))
        duals = (part.dual(u) * c for (part, u), c in zip(self._blocks(x), scales, strict=True))
        return f.vector([entry for dual in duals for entry in f.coordinates(dual)])

    def dual_norm(self) -> Norm | None:
        duals = [dual for norm in (self.outer, *self.parts) if (dual := norm.dual_norm())]
        if len(duals) <= len(self.parts):
            return None
        return SumNorm(self.f, duals[0], duals[1:], self.lengths)


class DirectSum(NormedSpace):
    """norm(x) = (sum norm(x_k)^p)^(1/p), where the block x_k lies in the k-th space.

    A vector lists the coordinates of each block in turn, so each space needs its dimension.

    >>> from sipspaces.spaces import Lp
    >>> DirectSum(1, Lp(2, dim=2), Lp(2, dim=1)).sip_plus([3, 4, 0], [0, 0, -1])
    5
    """

    def __init__(self, p: object, *spaces: NormedSpace) -> None:
        if not spaces:
            raise InputError("a direct sum needs at least one space")
        read = Terms()
        self._exponent, self._parts = read.exponent(p), list(map(require_space, spaces))
        symbols = {name: symbol for part in spaces for name, symbol in part.symbols.items()}
        arguments = (self._exponent, *(part.construction for part in spaces))
        super().__init__(Construction("direct_sum", arguments), symbols | read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        parts = [part.formulas(f, values) for part in self._parts]
        lengths = [part.dimension or 0 for part in self._parts]
        return SumNorm(f, p_norm(f, self._exponent, values), parts, lengths)

    def require_norm(self, values: Values) -> None:
        require_exponent(self._exponent, values)
        for part in self._parts:
            part.require_norm(values)
