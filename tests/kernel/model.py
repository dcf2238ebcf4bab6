"""What the kernel's terms mean, worked out point by point in mpmath with none of its laws.

Terms jump at zero, so a sum that cancels to nearly all its digits is taken to be exactly zero. An
instance where that is doubtful raises `Unclear`, and is left out.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from flint import fmpq
from mpmath import MPContext

from sipspaces.kernel.algebra import Poly
from sipspaces.kernel.logic import NEGATIVE, NULL, POSITIVE, Junction, Ranging, Relation

mp = MPContext()
mp.dps = 150
NOISE, DOUBT, LARGEST = mp.mpf("1e-110"), mp.mpf("1e-70"), mp.mpf("1e60")
SMOOTH_EXPONENT = 3  # of the norm that stands for a smooth space
MOST_TERMS = 30  # of a sum


class Unclear(Exception):
    """Rounding may have changed the answer."""


def real(x):
    if isinstance(x, fmpq):
        x = Fraction(int(x.p), int(x.q))
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else mp.mpf(x)


def add(*values):
    result, size = mp.fsum(values), max(map(abs, values), default=0)
    if abs(result) <= NOISE * size:
        return mp.zero
    if abs(result) <= DOUBT * size:
        raise Unclear
    return result


def agree(x, y):
    return not add(x, -y)


def sign_set(x):
    return POSITIVE if x > 0 else NEGATIVE if x < 0 else NULL


def signed_power(x, odd, e):
    if not x:
        return mp.zero
    if abs(e) > 500:
        raise Unclear
    result = abs(x) ** e * (mp.sign(x) if odd else 1)
    if not 1 / LARGEST < abs(result) < LARGEST:
        raise Unclear
    return result


def _whole(x):
    return int(mp.nint(x)) if agree(x, mp.nint(x)) else None


def _place(x):
    """An index. One that is not whole stands for a member of its own."""
    return float(x) if _whole(x) is None else _whole(x)


def _pow(a, b):
    n = _whole(b)
    return mp.one if n == 0 else signed_power(a, (n or 0) % 2, b)


def _gamma(z):
    if abs(z) > 40:
        raise Unclear
    return mp.zero if z <= 0 and _whole(z) is not None else mp.gamma(z)


def _wave(function, x):
    if abs(x) > 10**9:
        raise Unclear
    return mp.zero if x and agree(1 + function(x), 1) and abs(x) > 1 else function(x)


OF_NUMBERS = {
    "e": lambda: +mp.e,
    "pi": lambda: +mp.pi,
    "base": lambda x: x,
    "pow": _pow,
    "log": lambda x: mp.log(abs(x)) if x and not agree(abs(x), 1) else mp.zero,
    "asin": lambda x: mp.asin(x) if add(1, -abs(x)) > 0 else mp.sign(x) * mp.pi / 2,
    "erf": mp.erf,
    "Gamma": _gamma,
    "sin": lambda x: _wave(mp.sin, x),
    "cos": lambda x: _wave(mp.cos, x),
    "atan": mp.atan,
}


def _dot(f, v):
    return add(*(a * b for a, b in zip(f, v, strict=True)))


@dataclass
class Lebesgue:
    """The L^p norms of a measure on finitely many points."""

    weights: list

    def integral(self, values):
        return _dot(map(real, self.weights), values)

    def norm(self, v, p):
        p = max(p, 1)
        return signed_power(self.integral([signed_power(x, 0, p) for x in v]), 0, mp.one / p)

    def support(self, v, y, u, p):
        if add(p, -1) > 0:
            density = [signed_power(x / self.norm(v, p), 1, p - 1) for x in v]
        else:
            density = [mp.sign(a or b) for a, b in zip(v, y, strict=True)]
        return self.integral([a * b for a, b in zip(density, u, strict=True)])


@dataclass
class Polyhedral:
    """The norm max |f(v)| over some functionals f."""

    functionals: list

    def norm(self, v, _):
        return max(abs(_dot(f, v)) for f in self.functionals)

    def support(self, v, y, u, _):
        face = [*self.functionals, *([-a for a in f] for f in self.functionals)]
        for direction in (v, y):
            top = max(_dot(f, direction) for f in face)
            face = [f for f in face if agree(_dot(f, direction), top)]
        return add(*(_dot(f, u) for f in face)) / len(face)


@dataclass
class Smooth:
    """The norm (sum |f(v)|^3)^(1/3) over some functionals f, whatever exponent it is called by."""

    functionals: list

    def norm(self, v, _):
        return self._outer().norm(self._image(v), SMOOTH_EXPONENT)

    def support(self, v, y, u, _):
        return self._outer().support(*map(self._image, (v, y, u)), SMOOTH_EXPONENT)

    def _outer(self):
        return Lebesgue([1] * len(self.functionals))

    def _image(self, v):
        return [_dot(f, v) for f in self.functionals]


@dataclass
class Model:
    """A space of `size` points or coordinates, with a value for each name.

    A family is a function of the point and the indices. `indices` has the bound indices in force.
    """

    scalars: dict
    elements: dict = field(default_factory=dict)
    space: object = None
    size: int = 1
    families: dict = field(default_factory=dict, repr=False)
    indices: dict = field(default_factory=dict)

    def __post_init__(self):
        self._memory, self._inner = {}, {}

    def given(self, **scalars):
        return replace(self, scalars={**self.scalars, **scalars})

    def over(self, index):
        """The model at each value of an index."""
        name, low, high = index.arguments
        low, high = self.value(low), self.value(high)
        if high - low > MOST_TERMS:
            raise Unclear
        near = range(int(mp.floor(low)) - 1, int(mp.ceil(high)) + 2)
        values = [k for k in near if add(k, -low) >= 0 and add(high, -k) >= 0]
        for k in values:
            if (name, k) not in self._inner:
                self._inner[name, k] = replace(self, indices={**self.indices, name: k})
        return [self._inner[name, k] for k in values]

    @property
    def points(self):
        return range(self.size)

    def value(self, f, point=0):
        if not isinstance(f, Poly):
            return real(f)
        return add(*(real(c) * self.monomial(m, point) for m, c in f.terms.items()))

    def monomial(self, m, point):
        return mp.fprod(
            signed_power(self.atom(a, point), odd, self.value(e, point)) for a, odd, e in m
        )

    def atom(self, atom, point):
        if (atom, point) not in self._memory:
            self._memory[atom, point] = self._atom(atom.kind, atom.arguments, point)
        return self._memory[atom, point]

    def holds(self, formula, point=0):
        if isinstance(formula, Relation):
            return bool(sign_set(self.value(formula.poly, point)) & formula.signs)
        if isinstance(formula, Junction):
            truths = [self.holds(part, point) for part in formula.parts]
        elif isinstance(formula, Ranging):
            truths = [inner.holds(formula.body, point) for inner in self.over(formula.index)]
        else:
            truths = [self.holds(formula.body, other) for other in self.points]
        return all(truths) if formula.every else any(truths)

    def _atom(self, kind, arguments, point):
        if kind in ("scalar", "whole", "element") and arguments[1:]:
            places = [self.value(f, point) for f in arguments[1:]]
            return real(self.families[arguments[0]](point, *map(_place, places)))
        if kind == "index":
            k, low, high = self.indices[arguments[0]], *map(self.value, arguments[1:])
            assert add(k, -low) >= 0 and add(high, -k) >= 0, "an index is outside its own range"
            return real(k)
        if kind in ("sum", "prod", "max"):
            return self._combined(kind, *arguments, point=point)
        if kind in ("scalar", "whole"):
            return real(self.scalars[arguments[0]])
        if kind == "element":
            return real(self.elements[arguments[0]][point])
        if kind in OF_NUMBERS:
            return OF_NUMBERS[kind](*(self.value(f, point) for f in arguments))
        v, *others = ([self.value(f, other) for other in self.points] for f in arguments)
        if kind == "integral":
            return self.space.integral(v)
        p = others.pop()[point]
        if kind == "norm":
            return self.space.norm(v, p)
        return self.space.support(v, *others, p) if any(v) else mp.zero

    def _combined(self, kind, k, f, guard=1, *, point):
        (((index, _, _),),) = k.terms
        terms = [inner.value(f, point) for inner in self.over(index) if inner.value(guard, point)]
        if kind == "max":
            return max(terms, default=mp.zero)
        return add(*terms) if kind == "sum" else mp.fprod(terms)
