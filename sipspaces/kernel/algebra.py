"""Sums of products of signed powers: the one kind of term that the kernel has.

A factor (a, odd, e) is |a|^e, times sign(a) if odd, and it is 0 at a = 0 whatever e is. So a is
(a, 1, 1), |a| is (a, 0, 1), sign(a) is (a, 1, 0), 1/a is (a, 1, -1) with 1/0 = 0, and (a, 0, 0) is
1 where a != 0. With that convention factors multiply by adding parities and exponents, with no
side condition, and everything in this file is true for all real values of the atoms.

>>> a = Atom.of("scalar", "a").poly
>>> power(a, 0, 1) * power(a, 1, 0) == a
True
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import comb
from typing import Any, ClassVar, cast
from weakref import WeakValueDictionary

from flint import fmpq

from sipspaces.syntax.domains import MAPS

POINT = "point"
"""The coordinate on which vectors, functions and random variables depend."""
SPACE = "space"
"""In an opaque space vectors depend on this instead, and the point is the outcome."""
MAP = "map"
"""The coordinate on which an operator or a functional depends, by its `ARGUMENT`."""
OVER_ALL_POINTS = ("integral", "norm", "support", "sup", "independent", "same_law")
OVER_SPACE = ("length", "functional", "sip", "inner")
OF_FINITE_DIMENSION = ("trace", "det", "eigenvector", "eigenvalue")
OF_MAPS = ("image", "pairing", "representer", "invertible", *OF_FINITE_DIMENSION)
FOR_ALL = ("always", "assumed")
_OWN = {"element": {POINT}, "vector": {SPACE}, "random vector": {POINT, SPACE}}
FUNCTION_LETTERS, SET_LETTERS = ("function", "real function"), ("set", "real set")
LETTERS = (*FUNCTION_LETTERS, *SET_LETTERS)
OF_A_POINT = ("value", "gradient", "slope", "outside", "nearest", "clipped")
PROPERTIES = ("convex", "lipschitz", "differentiable", "smooth", "increasing", "bounded below")
OF_LETTERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("value", "infimum", *PROPERTIES), FUNCTION_LETTERS),
    **{"gradient": ("function",), "slope": ("real function",), "increasing": ("real function",)},
    **{"outside": SET_LETTERS, "nearest": ("set",), "clipped": ("real set",)},
}
"""The kinds of atom whose first argument is a function or a set, and the kinds that it may have."""
VARIABLES = ("scalar", "whole", *_OWN, *MAPS, *LETTERS)
_OWN |= {kind: {SPACE} for kind in ("image", "representer", "eigenvector", "bound vector")}
_OWN |= {"nearest": {SPACE}, "argument": {SPACE, MAP}}
_OF_VECTORS = ("list", "each", "pairing", "map", "value", "gradient", "outside")
_NAMED_COORDINATES = ("index", "bound number", "bound vector")
_MAY_BE_MAPS = ("argument", "image", "pairing", "functional", "sip", "inner", "base", "sum")
OVER_INDICES = ("sum", "prod", "max")
BINDERS = (*OVER_INDICES, "each")

MAX_PRODUCT = 4_000_000  # pairs of terms in one multiplication
MAX_TERMS = 100_000  # of a product or a power
MAX_EXPANDED = 4096  # an integer power that is multiplied out
MAX_NUMBER_BITS = 1 << 18  # of a power of a rational number
MAX_ATOM_TEXT = 4_000_000  # characters; each argument of a max doubles them
_TOO_LONG = f"a term is past the limit of {MAX_TERMS:,} monomials once it is multiplied out"


class Rejected(Exception):
    """The kernel does not accept a certificate. The message gives the reason."""


class MayDiverge(Rejected):
    """An integrand is not plainly small enough for its integral to be finite."""


class Atom:
    """A real quantity that arithmetic does not look into. Equal atoms are one object.

    | kind                  | arguments  | value                                           |
    | scalar                | name       | a variable that is the same at all points       |
    | element               | name       | a vector or function, at the point in question  |
    | whole                 | name       | a scalar that is a whole number                 |
    | index                 | name, a, b | a bound whole number, with a <= it <= b         |
    | sum, prod             | k, f       | the sum or product of f over the index k        |
    | max                   | k, f, g    | the largest f over those k at which g != 0      |
    | base                  | f          | f itself, so that it can be raised to a power   |
    | e, pi                 |            | the constant                                    |
    | log, sin, Gamma, ...  | f          | log of abs(f), asin of f clipped; 0 at poles    |
    | pow                   | a, b       | a^b for an integer b, otherwise abs(a)^b        |
    | integral              | f          | the integral or expectation of f                |
    | sup                   | f          | the essential supremum of abs(f)                |
    | norm                  | v, p       | the p-norm of v; a p below 1 counts as 1        |
    | support               | v, y, u, p | f(u), where f supports v and is largest on y    |

    pow(0, b) is 1 at b = 0 and otherwise 0. The support functional at v = 0 is 0.
    A member of a family is a variable with its indices as further arguments. An empty max is 0.
    `free` holds the coordinates on which the atom depends: the point, and the names of indices.
    The file `universals` and the packages beside it describe further kinds.
    """

    _interned: ClassVar[WeakValueDictionary[tuple[Any, ...], Atom]] = WeakValueDictionary()

    def __init__(self, kind: str, arguments: tuple[Any, ...]) -> None:
        self.kind, self.arguments = kind, arguments
        inner = [a for a in arguments if isinstance(a, Poly)]
        self.key: str = f"{kind}{arguments}"
        if len(self.key) > MAX_ATOM_TEXT:
            raise Rejected("a term is too large once it is written out")
        if kind in OF_LETTERS:
            _require_letter(kind, *inner)
        own = arguments[:1] if kind in _NAMED_COORDINATES else ()
        free = frozenset(own).union(_OWN.get(kind, ()), *(f.free for f in inner))
        below = frozenset[Atom]().union(*(f.atoms for f in inner))
        if kind in (*OVER_ALL_POINTS, "surely") or (kind == "mean" and POINT not in inner[1].free):
            free -= {POINT}
        if kind in OVER_SPACE or kind in _OF_VECTORS:
            free -= {SPACE, MAP} if kind in ("length", "map") else {SPACE}
        if MAP in free and (kind not in _MAY_BE_MAPS or _has_map_as_support(kind, inner)):
            raise Rejected("an operator or a functional stands where it has no meaning")
        if kind in FOR_ALL:
            names = frozenset[str]().union(*(v.free for v in inner[2:])) - {SPACE}
            free, below = free - names - {SPACE}, frozenset(a for a in below if not names & a.free)
        if kind in BINDERS:
            bound = index_of(self).arguments[0]
            free, below = free - {bound}, frozenset(a for a in below if bound not in a.free)
        self.free: frozenset[str] = free
        self.below: frozenset[Atom] = below
        indexed = kind in ("whole", "index", *BINDERS) or is_member(self)
        self.is_indexed: bool = indexed or any(atom.is_indexed for atom in below)

    @classmethod
    def of(cls, kind: str, *arguments: Any) -> Atom:
        key = (kind, *arguments)
        if (atom := cls._interned.get(key)) is None:
            ordered = tuple(_ordered(a) if isinstance(a, Poly) else a for a in arguments)
            atom = cls._interned.setdefault(key, cls(kind, ordered))
        return atom

    @cached_property
    def poly(self) -> Poly:
        return term(((self, 1, 1),))

    def __repr__(self) -> str:
        return self.key


def letter_kind(name: Poly) -> str:
    """That of the function or the set which the term names, or else the empty string."""
    atom = as_atom(name)
    return atom.kind if atom and atom.kind in LETTERS else ""


def _require_letter(kind: str, name: Poly, *rest: Poly) -> None:
    takes_vector = kind in OF_A_POINT and letter_kind(name) in ("function", "set")
    fits = all(not f.terms or (SPACE in f.free) == takes_vector for f in rest)
    if letter_kind(name) not in OF_LETTERS[kind] or not fits:
        raise Rejected("a function or a set is missing, or is given a point of another space")


def _has_map_as_support(kind: str, arguments: list[Poly]) -> bool:
    return kind in ("functional", "sip") and any(MAP in f.free for f in arguments[:2])


class Poly:
    """A rational combination of monomials, each a tuple of factors sorted by atom."""

    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms if all(terms.values()) else {m: c for m, c in terms.items() if c}

    def __add__(self, other: Poly | Rational) -> Poly:
        return total((self, lift(other)))

    def __mul__(self, other: Poly | Rational) -> Poly:
        if not isinstance(other, Poly):
            return self if other == 1 else Poly({m: c * other for m, c in self.terms.items()})
        if len(self.terms) * len(other.terms) > MAX_PRODUCT:
            raise Rejected("a product has too many terms")
        result: dict[Monomial, fmpq] = {}
        for m, c in self.terms.items():
            for n, d in other.terms.items():
                mn = multiply(m, n)
                result[mn] = result[mn] + c * d if mn in result else c * d
            if len(result) > MAX_TERMS:
                raise Rejected(_TOO_LONG)
        return Poly(result)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Poly:
        return self * -1

    def __sub__(self, other: Poly | Rational) -> Poly:
        result = dict(self.terms)
        for m, c in lift(other).terms.items():
            result[m] = result[m] - c if m in result else -c
        return Poly(result)

    def __rsub__(self, other: Rational) -> Poly:
        return -self + other

    def __pow__(self, n: int) -> Poly:
        if not 0 <= n <= MAX_EXPANDED:
            raise Rejected(f"a power is past the limit of {MAX_EXPANDED}")
        if n > 2 and _most_terms(self, n) > MAX_TERMS:
            raise Rejected(_TOO_LONG)
        return product([self] * n)

    def __eq__(self, other: object) -> bool:
        # The name Poly is gone at exit, when the table of atoms still compares its keys.
        return isinstance(other, type(self)) and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return self._text

    @cached_property
    def _hash(self) -> int:
        weight = sum(self.terms.values(), fmpq(0))  # An fmpq is slow to hash.
        return hash((frozenset(self.terms), int(weight.p), int(weight.q)))

    @cached_property
    def _text(self) -> str:
        return " + ".join(sorted(f"{m}*{c}" for m, c in self.terms.items()))

    @cached_property
    def constant(self) -> fmpq | None:
        """The value, if this is a rational number."""
        return None if any(self.terms) else self.terms.get((), fmpq(0))

    @cached_property
    def free(self) -> frozenset[str]:
        """The coordinates on which the term depends."""
        return frozenset().union(*(_free(factor) for m in self.terms for factor in m))

    @cached_property
    def atoms(self) -> frozenset[Atom]:
        """Every atom, those within other atoms and within exponents included."""
        found: set[Atom] = set()
        for atom, _, e in {factor for m in self.terms for factor in m}:
            found.update((atom,), atom.below, e.atoms if isinstance(e, Poly) else ())
        return frozenset(found)

    @cached_property
    def lead(self) -> fmpq:
        """The coefficient of the first monomial in a fixed order that has the constant last."""
        return (
            self.terms[min(self.terms, key=lambda m: (not m, repr(m)))] if self.terms else fmpq(0)
        )


Rational = int | fmpq
Exponent = int | fmpq | Poly
Factor = tuple[Atom, int, Exponent]
Monomial = tuple[Factor, ...]


def _most_terms(f: Poly, n: int) -> int:
    """A bound on the monomials of f^n: by the choices of n terms, and by the degree."""
    rows = [[(x[0], x[2]) if is_polynomial(*x[1:]) else (x, 1) for x in m] for m in f.terms]
    letters = len({letter for row in rows for letter, _ in row})
    degree = max((sum(cast(int, k) for _, k in row) for row in rows), default=0)
    return min(comb(n + len(rows) - 1, n), comb(n * degree + letters, letters))


def term(monomial: Monomial, coefficient: Rational = 1) -> Poly:
    return Poly({monomial: fmpq(coefficient)})


def lift(x: Exponent) -> Poly:
    return x if isinstance(x, Poly) else term((), x)


def exponent(x: Exponent) -> Exponent:
    """x in its simplest type, so that equal exponents are equal keys."""
    value = x.constant if isinstance(x, Poly) else x
    if value is None:
        return _shared(x)
    if isinstance(value, int):
        return value
    return int(value.p) if value.q == 1 else _Fraction(value)


class _Fraction(fmpq):
    """An fmpq that is quick to hash, since monomials are keys."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return _fraction_hash(int(self.p), int(self.q))


@lru_cache(maxsize=1 << 10)
def _fraction_hash(p: int, q: int) -> int:
    return hash(fmpq(p, q))


@lru_cache(maxsize=1 << 14)
def _shared(f: Poly) -> Poly:
    """One object for all terms that equal f. Comparing an object with itself is quick."""
    return _ordered(f)


def _ordered(f: Poly) -> Poly:
    """f with its monomials in a fixed order, so that nothing depends on what was seen first."""
    if len(f.terms) < 2:
        return f
    return Poly(dict(sorted(f.terms.items(), key=lambda item: (not item[0], repr(item[0])))))


def total(polys: Iterable[Poly]) -> Poly:
    polys, result = list(polys), dict[Monomial, fmpq]()
    if len(polys) == 1:  # The same object keeps its hash and its atoms.
        return polys[0]
    for f in polys:
        for m, c in f.terms.items():
            result[m] = result[m] + c if m in result else c
    return Poly(result)


def product(polys: Iterable[Poly]) -> Poly:
    result = ONE
    for f in polys:
        result = f if result is ONE else result * f
    return result


@lru_cache(maxsize=1 << 18)
def multiply(m: Monomial, n: Monomial) -> Monomial:
    merged = {factor[0]: factor for factor in m}
    for atom, odd, e in n:
        _, other_odd, other = merged.get(atom, (atom, 0, 0))
        both = lift(e) + other if isinstance(other, Poly) else e + other
        merged[atom] = (atom, odd ^ other_odd, exponent(both))
    return tuple(sorted(merged.values(), key=lambda factor: factor[0].key))


def _free(factor: Factor) -> frozenset[str]:
    atom, _, e = factor
    return atom.free | e.free if isinstance(e, Poly) else atom.free


def is_pointwise(factor: Factor, coordinate: str = POINT) -> bool:
    return coordinate in _free(factor)


def is_linear(v: Poly) -> bool:
    """Whether v is a combination of the claim's elements, with scalar coefficients."""
    parts = (separate(m)[1] for m in v.terms)
    return all(len(m) == 1 and m[0][1:] == (1, 1) and _is_vector(m[0][0]) for m in parts)


def _is_vector(atom: Atom) -> bool:
    return atom.kind == "element" or (atom.kind == "sum" and is_linear(atom.arguments[1]))


def separate(m: Monomial, coordinate: str = POINT) -> tuple[Monomial, Monomial]:
    """The parts that do not and that do depend on a coordinate: exp(a + X) = exp(a) exp(X)."""
    scalar, pointwise = [x for x in m if not is_pointwise(x, coordinate)], []
    for atom, odd, e in (x for x in m if is_pointwise(x, coordinate)):
        if coordinate not in atom.free:
            fixed = Poly({n: c for n, c in lift(e).terms.items() if coordinate not in term(n).free})
            scalar += [(atom, odd, exponent(fixed))] if fixed.terms or odd else []
            odd, e = 0, lift(e) - fixed
        pointwise.append((atom, odd, e))
    return multiply((), tuple(scalar)), tuple(pointwise)


def is_polynomial(odd: int, e: Exponent) -> bool:
    """Whether the factor (a, odd, e) is a plain a^e with e = 1, 2, 3, ..."""
    return isinstance(e, int) and e > 0 and e % 2 == odd


def power(f: Poly, odd: int, e: Exponent) -> Poly:
    """The factor (f, odd, e), for any term f."""
    e = exponent(e)
    if not f.terms:
        return f
    if f.constant is not None and isinstance(e, int):
        if abs(e) * max(f.constant.height_bits() - 1, 0) > MAX_NUMBER_BITS:
            raise Rejected("a power of a number is too large")
        return lift(abs(f.constant) ** e * (-1 if odd and f.constant < 0 else 1))
    return term(((as_atom(f) or Atom.of("base", f), odd, e),))


def as_atom(f: Poly) -> Atom | None:
    """The atom that f is, if it is one."""
    m = next(iter(f.terms), ())
    return m[0][0] if m and f == m[0][0].poly else None


def content(atom: Atom) -> Poly:
    """The atom as a term; a base gives the term that it stands for."""
    f: Poly = atom.arguments[0] if atom.kind == "base" else atom.poly
    return f


def apply(kind: str, *arguments: Poly) -> Poly:
    return Atom.of(kind, *arguments).poly


def listing(*variables: Poly) -> Poly:
    """Some random variables, in no order."""
    return apply("list", *sorted(variables, key=repr))


def expectation(f: Poly, given: Poly) -> Poly:
    """E(f | given), for a `listing` that may be empty. f may be a vector."""
    plain = given == NOTHING and SPACE not in f.free
    return apply("integral", f) if plain else apply("mean", f, given)


def inside(*terms: Poly) -> Iterator[Atom]:
    """Every atom of the terms, even those that hold a bound name."""
    seen: set[Atom] = set()
    waiting = [atom for f in terms for atom in f.atoms]
    while waiting:
        if (atom := waiting.pop()) not in seen:
            seen.add(atom)
            if atom.kind in (*BINDERS, *FOR_ALL):  # Only these leave some out of `below`.
                waiting += (a for f in atom.arguments for a in f.atoms)
            yield atom


def is_member(atom: Atom) -> bool:
    return atom.kind in VARIABLES and len(atom.arguments) > 1


def index_of(atom: Atom) -> Atom:
    """The index that a sum, a product or a maximum binds."""
    return cast(Atom, next(iter(atom.arguments[0].terms))[0][0])


ZERO, ONE, HALF = lift(0), lift(1), fmpq(1, 2)
NOTHING = listing()
EULER, PI = Atom.of("e"), Atom.of("pi")
# The "exponent" of a space that is not an L^p: at least 1, and above 1 only if the space is smooth.
ABSTRACT = Atom.of("scalar", "")
ARGUMENT, DIMENSION = Atom.of("argument"), Atom.of("whole", "dim(hilbert)")


def exp(f: Poly) -> Poly:
    return power(EULER.poly, 0, f)


def inverse(f: Poly) -> Poly:
    return power(f, 1, -1)
