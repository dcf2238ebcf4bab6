"""What the terms of an opaque space mean in R^n with a p-norm, by NumPy and none of the laws.

A map is evaluated as its matrix. What is said of all values is read over a few of them, which is
enough for a law that holds value by value.
"""

from dataclasses import dataclass, field, replace
from itertools import product
from random import Random

import numpy as np

from sipspaces.kernel.algebra import MAP, SPACE, Poly, as_atom
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.logic import Junction, Ranging, Relation
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement
from sipspaces.syntax.domains import MAPS

from .model import Unclear, sign_set

NOISE, DOUBT = 1e-11, 1e-6


def snapped(x, size):
    """What cancels to nearly all its digits is 0."""
    own = np.abs(x).max(initial=0)
    if NOISE * size < own <= DOUBT * size or size > 1e7:
        raise Unclear
    return x * (own > NOISE * size)


def add(*values):
    return snapped(sum(values, 0.0), max((np.abs(x).max(initial=0) for x in values), default=0))


def times(a, b):
    return snapped(a @ b, np.abs(a).max(initial=0) * np.abs(b).max(initial=0))


def is_invertible(a):
    singular = np.linalg.svd(a, compute_uv=False)
    return not a.size or bool(snapped(singular.min(), singular.max()))


def inverse(a):
    return np.linalg.inv(a) if is_invertible(a) else 0 * a


@dataclass
class MapModel:
    """`values` has a number, a vector or a matrix for each name, and a list for each family."""

    n: int
    p: float
    values: dict
    numbers: tuple = (-1.0, 0.0, 0.5, 2.0)
    vectors: tuple = ()
    bound: dict = field(default_factory=dict)

    def given(self, **values):
        return replace(self, values=self.values | values)

    def at(self, name, value):
        return replace(self, bound=self.bound | {name: value})

    def over(self, index):
        name, low, high = index.arguments
        return [self.at(name, k) for k in range(int(self.value(low)), int(self.value(high)) + 1)]

    def value(self, f):
        if not isinstance(f, Poly):
            return float(f)
        return add(*(float(c) * self._monomial(m) for m, c in f.terms.items()))

    def vector(self, f):
        return self.value(f) + np.zeros(self.n)

    def matrix(self, f, is_operator=True):
        columns = np.array([self.at("argument", e).value(f) for e in np.eye(self.n)])
        if is_operator:
            return (columns.reshape(self.n, -1) if self.n else 0) + np.zeros((self.n, self.n))
        return columns

    def whole(self, f):
        """The number, the vector or the matrix for a term."""
        if MAP in f.free:
            return self.matrix(f, SPACE in f.free).T
        return self.vector(f) if SPACE in f.free else self.value(f)

    def holds(self, fact):
        if isinstance(fact, Relation):
            return bool(sign_set(self.value(fact.poly)) & fact.signs)
        if isinstance(fact, Ranging):
            truths = [inner.holds(fact.body) for inner in self.over(fact.index)]
        else:
            truths = map(self.holds, fact.parts if isinstance(fact, Junction) else [fact.body])
        return all(truths) if fact.every else any(truths)

    def norm(self, x, p=None):
        if x.ndim == 2 and self.p not in (1, 2, np.inf):
            raise Unclear
        return float(np.linalg.norm(x, p or self.p)) if x.size else 0.0

    @property
    def q(self):
        return np.inf if self.p == 1 else 1 if self.p == np.inf else self.p / (self.p - 1)

    def support(self, v, y):
        if not v.any():
            return v
        v = np.where(np.abs(v) > NOISE * np.abs(v).max(), v, 0)
        if self.p == 1:
            return np.where(v != 0, np.sign(v), np.sign(y))
        if self.p == np.inf:
            face = [i for i in range(self.n) if abs(v[i]) > (1 - NOISE) * self.norm(v)]
            i = max(face, key=lambda i: np.sign(v[i]) * y[i])
            return np.eye(self.n)[i] * np.sign(v[i])
        return np.sign(v) * np.abs(v / self.norm(v)) ** (self.p - 1)

    def _monomial(self, m):
        result = 1.0
        for atom, odd, e in m:
            x = self._atom(atom)
            if (odd, e) != (1, 1):
                assert SPACE not in atom.free, "a vector is raised to a power"
                x = abs(x) ** self.value(e) * (np.sign(x) if odd else 1) if x else 0.0
            result = result * x
        return result

    def _variable(self, name, *indices):
        found = self.values[name]
        return found[int(self.value(indices[0])) % len(found)] if indices else found

    def _letter(self, name, is_operator=True):
        atom = as_atom(name)
        if atom.kind in MAPS:
            return self._variable(*atom.arguments)
        if atom.kind == "map":
            return self.matrix(atom.arguments[0], is_operator).T
        a = self._letter(atom.arguments[0])
        if atom.kind == "iterate":
            k = self.value(atom.arguments[1])
            high = np.linalg.matrix_power(a if k >= 0 else inverse(a), abs(int(k)))
            size = np.abs(a if k >= 0 else inverse(a)).max(initial=0) ** abs(k)
            return snapped(high, size) * (k == int(k))
        return a.T if atom.kind == "adjoint" else inverse(a)

    def _atom(self, atom):
        match atom.kind, atom.arguments:
            case "scalar" | "whole" | "vector", arguments:
                return self._variable(*arguments)
            case "argument", _:
                return self.bound["argument"]
            case "index" | "bound number" | "bound vector", (name, *_):
                return self.bound[name]
            case "base", (f,):
                return self.value(f)
            case "pow", (a, b):
                a, b = self.value(a), self.value(b)
                return float(b == 0) if not a else a**b if b == int(b) else abs(a) ** b
            case "sum" | "prod", (k, f):
                terms = [inner.value(f) for inner in self.over(as_atom(k))]
                return add(*terms) if atom.kind == "sum" else np.prod(terms)
            case "length", (f,):
                p = self.p if SPACE in f.free else self.q
                return self.norm(self.whole(f), p) if f.terms else 0.0
            case "inner", (u, v):
                return times(self.vector(u), self.vector(v))
            case "functional" | "sip", arguments:
                v, y, u = map(self.vector, arguments)
                return times(self.support(v, y), u) * (self.norm(v) if atom.kind == "sip" else 1)
            case "image" | "pairing", (name, v):
                return times(self._letter(name, atom.kind == "image"), self.vector(v))
            case "representer", (name,):
                u = self._letter(name, is_operator=False)
                return replace(self, p=self.q).support(u, u) * self.norm(u, self.q) * (self.p > 1)
            case "invertible", (name,):
                return float(is_invertible(self._letter(name)))
            case "trace", (name,):
                a = self._letter(name)
                return snapped(np.trace(a), np.abs(a).max())
            case "det", (name,):
                return np.linalg.det(a := self._letter(name)) * is_invertible(a)
            case "eigenvector" | "eigenvalue", (name, i):
                (values, vectors), i = np.linalg.eigh(self._letter(name)), self.value(i)
                if i not in range(1, self.n + 1):
                    return 0.0
                own = snapped(values[int(i) - 1], np.abs(values).max())
                return vectors[:, int(i) - 1] if atom.kind == "eigenvector" else own
            case "always", (guard, body, *variables):
                return float(self._always(guard, body, [as_atom(v) for v in variables]))
            case "relation", (f, signs):
                return float(self.holds(Relation(f, int(signs.constant))))
            case "junction", (every, *parts):
                return float((all if every.terms else any)(map(self.value, parts)))
        raise NotImplementedError(atom.kind)

    def _always(self, guard, body, variables):
        names = [v.arguments[0] for v in variables]
        pools = [self.vectors if SPACE in v.free else self.numbers for v in variables]
        choices = (dict(zip(names, values, strict=True)) for values in product(*pools))
        models = (replace(self, bound=self.bound | choice) for choice in choices)
        return all(not inner.value(guard) or inner.value(body) for inner in models)


SPACES = {"hilbert": [2], "finite": [2], "lp(3)": [3], "lp(p)": [1, 2, 3], "normed": [1, np.inf]}


class MapDraw(Random):
    """A claim's context, a model of it, and random text. The space may be zero."""

    def __init__(self, seed, space):
        super().__init__(seed)
        self.is_finite, self.is_hilbert = space == "finite", space in ("hilbert", "finite")
        self.domain, self.log = space, []
        self.has_riesz, self.checker = space != "normed", Checker({})
        n = self.choice([1, 2, 3, 3] if self.is_finite else [0, 1, 2, 3, 3, 3])
        p, rng = self.choice(SPACES[space]), np.random.default_rng(seed)

        def draw(*shape):
            return rng.normal(size=shape) * (self.random() > 0.08)

        basis, rank = np.linalg.qr(rng.normal(size=(n, n)))[0], self.randint(0, n)
        low = draw(n, rank) @ draw(rank, n)
        values = {"x": draw(n), "y": draw(n), "u": draw(n), "w": draw(n), "A": draw(n, n), "p": p}
        values |= {"B": self.choice([low, draw(n, n)]), "S": (s := draw(n, n)) + s.T, "": 1}
        values |= {"P": basis[:, :rank] @ basis[:, :rank].T, "Q": low @ low.T, "dim(hilbert)": n}
        values |= {"z": [draw(n) for _ in range(3)], "C": [draw(n, n) for _ in range(3)]}
        values |= {"a": self.choice([0.0, -1.0, 1.5]), "b": self.choice([-2.0, 0.5, 1.0])}
        values |= {"k": self.randint(-2, 3), "m": self.randint(1, 3)}
        self.model = MapModel(n, p, values, vectors=(np.zeros(n), draw(n), *np.eye(n)))
        space = "hilbert" if self.is_hilbert else space
        binders = ["p in [1, inf); a, b in R; k in -2..3; m in 1..3; x, y, z[1..m] in V"]
        binders += ["u, w in dual(V); A, B, C[1..m] in linear(V)"]
        binders += ["S in symmetric(V); P in projection(V); Q in positive(V)"] * self.is_hilbert
        facts = ["dim(hilbert) >= 1" if self.is_finite else "0 = 0"]
        known = {"norm(inv(A)) >= 0": is_invertible(values["A"]), "k >= 0": values["k"] >= 0}
        known |= {f"{name} = 0": not values[name].any() for name in "xuAB"}
        known |= {"p > 1": p > 1, "a != 0": values["a"]}
        facts += [fact for fact, is_true in known.items() if is_true and self.random() < 0.7]
        claim = f"forall {'; '.join(binders).replace('V', space)}: {' and '.join(facts)}"
        self.log.append(claim)
        self.ctx = opening(meaning(parse_statement(claim + " => 0 = 0")), vacuous=True)[1]

    def read(self, text):
        self.log.append(text)
        return self.checker.term(self.ctx, text)

    def filled(self, form, depth):
        """Each of the signs $ @ # % stands for a number, a vector, an operator or a functional."""
        sorts = {"$": self.scalar, "@": self.vector, "#": self.operator, "%": self.functional}
        return "".join(sorts[c](depth) if c in sorts else c for c in form)

    def _one_of(self, depth, leaves, forms):
        if depth <= 0 or self.random() < 0.15:
            return self.choice(leaves)
        return f"({self.filled(self.choice(forms), depth - 1)})"

    def scalar(self, depth):
        forms = ["norm(@)", "norm(#)", "norm(%)", "%(@)", "norm(@)^2", "sip_plus(@, @)", "$*$"]
        forms += ["support(@, @, @)", "sip_minus(@, @)", "$ - $", "invertible(#)"]
        forms += ["indicator(all(t*$ <= norm(v + @) for v in normed for t in [0, 1]))"]
        forms += ["sip(%, %)"] * self.has_riesz
        forms += ["sip(@, @)", "sip(#(x), #(x))", "indicator(# <= A)"] * self.is_hilbert
        forms += ["trace(#)", "trace(#*#*#)", "det(#)", "det($*#*#)"] * self.is_finite
        return self._one_of(depth, ["a", "b", "2", "(-1)"], forms)

    def vector(self, depth):
        leaves = ["x", "x", "y", "z[1]", "sum(z[i] for i in 1..m)", "sum(C[i](x) for i in 1..m)"]
        leaves += ["eigenvector(S, 1)", "eigenvector(P, m)"] * self.is_finite
        forms = ["#(@)", "#(@)", "#(#(@))", "@ + @", "$*@", "@ - @", "sum(#(z[i]) for i in 1..m)"]
        return self._one_of(depth, leaves, forms + ["dual(%)"] * self.has_riesz)

    def operator(self, depth):
        leaves = ["A", "A", "B", "Id", "inv(A)", "sum(C[i] for i in 1..m)"]
        leaves += ["S", "P", "P", "Q", "adjoint(A)"] * self.is_hilbert
        forms = ["#*#", "#*#", "# + #", "$*#", "inv(#)", "#^2", "#^k", "#^(k + 1)", "#^(-1)", "%*@"]
        forms += ["adjoint(#)", "adjoint(#*#)", "outer(@, @)"] * self.is_hilbert
        return self._one_of(depth, leaves, forms)

    def functional(self, depth):
        return self._one_of(depth, ["u", "w"], ["%*#", "% + %", "$*%", "dual(@)", "support(@, Id)"])
