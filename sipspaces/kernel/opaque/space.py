"""What a context knows of an opaque space, through which the normal form reaches its laws."""

from __future__ import annotations

from dataclasses import dataclass

from sipspaces.kernel.algebra import (
    OF_FINITE_DIMENSION,
    SPACE,
    VARIABLES,
    Atom,
    Factor,
    Poly,
    Rejected,
    apply,
)
from sipspaces.kernel.logic import ANY, NONNEGATIVE, NONZERO, NULL, POSITIVE, Signs, within
from sipspaces.kernel.measures import Facts, Measure
from sipspaces.kernel.opaque import operators, vectors


@dataclass(frozen=True, kw_only=True)
class OpaqueSpace(Measure):
    """With no random variables there is nothing to integrate, and only the space is left."""

    is_finite_dimensional: bool = False

    def value(self, ctx: Facts, atom: Atom) -> Poly:
        p = self.exponent
        if p is None or (atom.kind == "inner" and p.constant != 2):
            raise Rejected("there is no such space of vectors in this claim")
        if atom.kind in OF_FINITE_DIMENSION:
            if not self.is_finite_dimensional:
                raise Rejected("the dimension of the claim's space need not be finite")
            from sipspaces.kernel.opaque import traces

            return traces.value(ctx, atom)
        if atom.kind == "image":
            return operators.image(ctx, atom)
        if atom.kind == "invertible":
            return operators.invertible(ctx, atom, p.constant == 2)
        if atom.kind in ("length", "functional", "sip", "inner", "pairing", "representer"):
            return vectors.value(ctx, atom, p)
        return super().value(ctx, atom)

    def factor(self, ctx: Facts, factor: Factor) -> Poly | None:
        return vectors.square(factor, self.exponent)

    def signs(self, ctx: Facts, atom: Atom) -> Signs:
        if atom.kind in ("image", "pairing"):
            return NULL if operators.is_zero(ctx, atom.arguments[0]) else ANY
        if atom.kind == "eigenvalue" and self.is_finite_dimensional:
            from sipspaces.kernel.opaque.traces import is_in_basis

            has_inverse = ctx.signs(apply("invertible", atom.arguments[0])) == POSITIVE
            return NONZERO if has_inverse and is_in_basis(ctx, atom.arguments[1]) else ANY
        if SPACE in atom.free:
            basic = atom.kind in (*VARIABLES, "mean", "representer", "nearest")
            is_zero = basic and within(ctx.atom_signs(Atom.of("length", atom.poly)), NULL)
            return NULL if is_zero else ANY
        return NONNEGATIVE if atom.kind in ("length", "invertible") else ANY
