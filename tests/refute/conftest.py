"""A naive reading of the language in mpmath, which shares only the parser with the product."""

import operator
from functools import reduce

import mpmath
import numpy as np
import pytest

from sipspaces.language import parse_term
from sipspaces.syntax import tree
from sipspaces.syntax.types import Type

MP = mpmath.MPContext()
MP.dps = 260
TIE, STEP = MP.mpf(10) ** -50, MP.mpf(10) ** -120
OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "^": "pow"}
RELATIONS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
FUNCTIONS = {"abs": abs, "Gamma": MP.gamma, "min": min, "max": max}


def each(function, *arguments):
    return np.frompyfunc(function, len(arguments), 1)(*arguments)


class Naive:
    """Semi-inner-products are difference quotients, and Gaussian variables are Hermite nodes."""

    def __init__(self, statement, data):
        self.statement, space = statement, statement.space
        self.p = MP.mpf(2)
        self.values = {name: self.read(value) for name, value in data["values"].items()}
        self.weights = self.read(data.get("weights", "1"))
        if "p" in data:
            self.p = MP.inf if data["p"] == "inf" else self.read(data["p"])
        elif space and space.domain.name == "lp":
            self.p = self.value(space.exponent) if space.exponent else MP.inf
        if space and space.domain.name == "gaussian":
            self.discretise()

    def discretise(self):
        """Five nodes for each normal are exact for polynomials of degree up to 9."""
        nodes = [0, *(s * MP.sqrt(5 + t * MP.sqrt(10)) for s in (1, -1) for t in (1, -1))]
        masses = np.array([MP.mpf(24) / 5 / (z**4 - 6 * z**2 + 3) ** 2 for z in nodes])
        size = len(self.values[self.statement.elements[0]])
        indices = np.indices([5] * size).reshape(size, -1)
        self.weights = masses[indices].prod(axis=0)
        for name in self.statement.elements:
            self.values[name] = self.values[name] @ np.array(nodes)[indices]

    def read(self, text):
        if isinstance(text, str):
            return self.value(parse_term(text))
        return np.array([self.read(entry) for entry in text])

    def value(self, node):
        match node:
            case tree.Number():
                return MP.mpf(node.value.numerator) / node.value.denominator
            case tree.Apply("pi"):
                return +MP.pi
            case tree.Variable():
                return self.values[node.name]
            case tree.Named():
                return self.value(node.definition)
            case tree.Apply("neg"):
                return -self.value(node.arguments[0])
            case tree.Apply("+" | "-" | "*" | "/" | "^"):
                function = getattr(operator, OPERATORS[node.op])
                return each(function, *map(self.value, node.arguments))
            case tree.Probability():
                return (self.weights * self.truth(node.event, pointwise=True)).sum()
        dual = node.arguments[0].type is Type.DUAL
        arguments = [self.value(argument) for argument in node.arguments]
        return self.call(node.op, self.p / (self.p - 1) if dual else self.p, *arguments)

    def call(self, name, p, *arguments):
        x, y = arguments[0], arguments[-1]
        match name:
            case "norm":
                return max(abs(x)) if p == MP.inf else sum(abs(x) ** p) ** (1 / p)
            case "sip" | "sip_plus" | "sip_minus":
                t = -STEP if name == "sip_minus" else STEP
                return (self.call("norm", p, x + y * t) ** 2 - self.call("norm", p, x) ** 2) / t / 2
            case "dual":
                return np.array([self.call("sip", p, x, e) for e in np.eye(len(x), dtype=object)])
            case "E" | "integral" | "moment":
                return (self.weights * reduce(operator.mul, arguments)).sum()
            case "Var" | "Cov":
                return self.call("E", p, x - self.call("E", p, x), y)
        return each(FUNCTIONS.get(name) or getattr(MP, name), *arguments)

    def truth(self, formula, pointwise=False):
        if not isinstance(formula, tree.Comparison):
            join = operator.and_ if isinstance(formula, tree.Conjunction) else operator.or_
            return reduce(join, [self.truth(part, pointwise) for part in formula.parts])
        result = True
        for left, relation, right in formula.links():
            gaps = np.atleast_1d(each(operator.sub, self.value(left), self.value(right)))
            holds = getattr(operator, RELATIONS[relation])
            truths = np.array([holds(gap if abs(gap) > TIE else 0, 0) for gap in gaps])
            some = relation == "!=" and left.type in (Type.VECTOR, Type.DUAL)
            result &= truths if pointwise else truths.any() if some else truths.all()
        return result

    def in_domain(self):
        demands = [self.p >= 1, np.all(self.weights > 0)]
        if self.statement.space and self.statement.space.domain.name == "random":
            demands.append(abs(self.weights.sum() - 1) < TIE)
        for name, i in self.statement.scalars.items():
            for end, closed, side in ((i.low, i.low_closed, 1), (i.high, i.high_closed, -1)):
                if end is not None:
                    room = side * (self.values[name] - self.value(end))
                    demands.append(room > (-TIE if closed else TIE))
        return all(demands)

    def fails(self):
        s = self.statement
        given, concluded = (
            s.hypothesis is None or self.truth(s.hypothesis),
            self.truth(s.conclusion),
        )
        return self.in_domain() and (given != concluded if s.equivalence else given > concluded)


@pytest.fixture
def fails_naively():
    """Whether a statement fails at values in JSON form. Gaussian parts must be polynomial."""
    return lambda statement, data: Naive(statement, data).fails()
