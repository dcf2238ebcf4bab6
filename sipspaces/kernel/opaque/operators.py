"""The normal form of words in operators, and of their inner products.

Operators are linear and do not commute. Two neighbours cancel only by a definition: P P = P for a
projection, and A inv(A) = inv(A) A = Id once A is known to have an inverse.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sipspaces.kernel.algebra import (
    MAP,
    ONE,
    SPACE,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    inverse,
    power,
    separate,
    term,
    total,
)
from sipspaces.kernel.logic import NULL, POSITIVE, within
from sipspaces.kernel.measures import Facts
from sipspaces.kernel.opaque.words import (
    IDENTITY,
    applied,
    derived,
    is_map,
    is_operator,
    is_vector,
    letter,
    letter_atom,
    map_of,
    spelled,
    word,
)
from sipspaces.kernel.sums.laws import linearly
from sipspaces.kernel.sums.wholes import is_fixed_whole, is_nonnegative
from sipspaces.syntax.domains import MAPS

MAX_POWER = 64  # of an operator that is multiplied out


def vector(ctx: Facts, v: Poly) -> Poly:
    """The normal form of v, which must be a vector."""
    if not is_vector(v) or not is_vector(simpler := ctx.normal(v)):
        raise Rejected("a vector is not a linear combination of the claim's vectors")
    return simpler


def normal_map(ctx: Facts, f: Poly) -> Poly:
    if not is_map(f) or not is_map(simpler := ctx.normal(f)):
        raise Rejected("a term is not an operator or a functional")
    return simpler


def linear(function: Callable[[Poly], Poly], v: Poly, *others: Poly) -> Poly:
    """A linear function of v from its values at v's terms. It may depend on `others`."""
    terms = ((*separate(m, SPACE), c) for m, c in v.terms.items())
    return total(
        term(scalar, c) * (linearly(function, own, *others) or function(term(own)))
        for scalar, own, c in terms
    )


def is_basic(v: Poly) -> bool:
    atom = as_atom(v)
    return atom is not None and atom.kind != "sum"


def is_variable(name: Poly) -> bool:
    """Whether no law says what the map is."""
    return letter_atom(name).kind in (*MAPS, "gradient")


def is_written_out(name: Poly) -> bool:
    return letter_atom(name).kind == "map"


def is_symmetric(name: Poly) -> bool:
    """Whether the letter is a variable of a class of symmetric operators."""
    return letter_atom(name).kind in MAPS and MAPS[letter_atom(name).kind].is_symmetric


def _is_projection(name: Poly) -> bool:
    return is_symmetric(name) and MAPS[letter_atom(name).kind].is_idempotent


def normal_letter(ctx: Facts, name: Poly) -> Poly:
    """The letter with its arguments in normal form. It is written out if a law changes it."""
    atom = letter_atom(name)
    if is_variable(name):
        return ctx.value(atom)
    if atom.kind == "map":
        return letter(normal_map(ctx, atom.arguments[0]))
    inside = settled(ctx, atom.arguments[0])
    if atom.kind == "adjoint":
        return _adjoint(ctx, inside)
    if atom.kind == "inverse":
        return apply("inverse", inside)
    k, operator = ctx.normal(atom.arguments[1]), map_of(inside)
    if k.constant is not None and k.constant.q == 1 and abs(k.constant) <= MAX_POWER:
        factor = inside if k.constant > 0 else apply("inverse", inside)
        return apply("map", word([factor] * abs(int(k.constant))))
    if not operator.terms and ctx.signs(k) == POSITIVE:
        return inside
    is_shifted = k.constant is None and 0 < k.terms.get((), 0) <= MAX_POWER
    if is_shifted and is_fixed_whole(ctx, k) and is_nonnegative(ctx, k - 1):
        return apply("map", applied(operator, derived("iterate", operator, k - 1)))
    return apply("iterate", inside, k)


def settled(ctx: Facts, name: Poly) -> Poly:
    """The letter for the normal form of a map."""
    return letter(normal_map(ctx, map_of(name)))


def _adjoint(ctx: Facts, name: Poly) -> Poly:
    """The letter for the adjoint of a letter in normal form."""
    atom = letter_atom(name)
    if not ctx.measure.is_hilbert:
        raise Rejected("only an operator on a Hilbert space has an adjoint")
    if atom.kind in MAPS:
        return name if is_symmetric(name) else apply("adjoint", name)
    if atom.kind == "adjoint":
        own: Poly = atom.arguments[0]
        return own
    if atom.kind != "map":
        inside = settled(ctx, apply("adjoint", atom.arguments[0]))
        return apply(atom.kind, inside, *atom.arguments[1:])

    def of_term(f: Poly) -> Poly:
        ((m, c),) = f.terms.items()
        fixed, own = separate(m, MAP)
        scalar, z = separate(fixed, SPACE)
        if by_terms := linearly(lambda g: derived("adjoint", g), m):
            return by_terms * c
        if z:  # The adjoint of outer(z, y) is outer(y, z).
            y = beside_argument(own[0][0])
            return term(scalar, c) * apply("inner", term(z), IDENTITY) * y
        return term(scalar, c) * word(reversed_word(ctx, spelled(term(own))[0]))

    return letter(total(of_term(term(m, c)) for m, c in atom.arguments[0].terms.items()))


def reversed_word(ctx: Facts, letters: Iterable[Poly]) -> list[Poly]:
    """The word for the adjoint."""
    return [_adjoint(ctx, name) for name in letters][::-1]


def beside_argument(atom: Atom) -> Poly:
    """The y of inner(y, ●)."""
    if atom.kind != "inner" or IDENTITY not in atom.arguments:
        raise Rejected("a functional is not written as an inner product")
    y: Poly = atom.arguments[atom.arguments[0] == IDENTITY]
    return y


def image(ctx: Facts, atom: Atom) -> Poly:
    name, v = normal_letter(ctx, atom.arguments[0]), vector(ctx, atom.arguments[1])
    if not is_operator(map_of(name)):
        raise Rejected("a functional stands where an operator is needed")
    if is_written_out(name):
        return applied(map_of(name), v)

    def at(w: Poly) -> Poly:
        letters, end = spelled(w)
        scale, letters = _absorbed(ctx, reduced(ctx, [name, *letters]), end)
        return scale * word(letters, end)

    return linear(at, v, name)


def is_zero(ctx: Facts, name: Poly) -> bool:
    """Whether the letter is a variable whose norm is known to be 0."""
    return is_variable(name) and within(ctx.atom_signs(Atom.of("length", map_of(name))), NULL)


def reduced(ctx: Facts, letters: Iterable[Poly]) -> list[Poly]:
    kept: list[Poly] = []
    for name in letters:
        kept += joined(ctx, kept.pop(), name) if kept else [name]
    return kept


def joined(ctx: Facts, a: Poly, b: Poly) -> list[Poly]:
    """The product of two letters, with as few letters as the definitions allow."""
    if a == b and _is_projection(a):
        return [a]
    for one, other in ((a, b), (b, a)):
        if one == apply("inverse", other) and ctx.signs(apply("invertible", other)) == POSITIVE:
            return []
    return [a, b]


def _absorbed(ctx: Facts, letters: list[Poly], end: Poly) -> tuple[Poly, list[Poly]]:
    """A(e) = c e for an eigenvector e of A. This gives the product of those c, and the rest."""
    atom, scale, letters = as_atom(end), ONE, list(letters)
    while letters and atom and atom.kind == "eigenvector" and is_variable(atom.arguments[0]):
        own, c = atom.arguments[0], apply("eigenvalue", *atom.arguments)
        if letters[-1] != own and joined(ctx, letters[-1], own):  # Nor is it a true inverse.
            break
        scale *= c if letters.pop() == own else inverse(c)
    return scale, letters


def inner(ctx: Facts, u: Poly, v: Poly) -> Poly:
    """Half of all the letters stand on each side, except that the argument ● stands bare."""
    (left, x), (right, y) = spelled(u), spelled(v)
    if MAP in x.free:
        (left, x), (right, y) = (right, y), (left, x)
    if MAP in x.free:
        raise Rejected("two operators have no inner product")
    if not all(is_basic(w) and ctx.normal(w) == w for w in (u, v)):  # It is a term of a sum.
        return apply("inner", *sorted((u, v), key=repr))
    c, letters = _absorbed(ctx, reduced(ctx, [*reversed_word(ctx, left), *right]), y)
    d, back = _absorbed(ctx, reversed_word(ctx, letters), x)
    if MAP in y.free:
        return c * d * apply("inner", word(back, x), y)
    letters, half = reversed_word(ctx, back), len(back) // 2
    ways = [(x, back, letters, y), (y, letters, back, x)]
    splits = [(word(a[len(a) - half :], s), word(b[half:], t), b) for s, a, b, t in ways]
    u, v, letters = min(splits, key=lambda split: (len(key := repr(split[:2])), key))
    if u == v or (letters and v == word([letters[half]], u) and _is_projection(letters[half])):
        return c * d * power(apply("length", v), 0, 2)
    return c * d * apply("inner", *sorted((u, v), key=repr))


def invertible(ctx: Facts, atom: Atom, is_hilbert: bool) -> Poly:
    """An operator has an inverse exactly if its adjoint has."""
    names = [settled(ctx, atom.arguments[0])]
    names += [settled(ctx, apply("adjoint", names[0]))] if is_hilbert else []
    return apply("invertible", min(names, key=lambda name: (len(repr(name)), repr(name))))
