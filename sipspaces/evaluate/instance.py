"""Values for the bound names of a claim, and their JSON form, in which each number is a string."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sipspaces.language import parse_term
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.syntax.tree import Interval, Statement
from sipspaces.syntax.values import constant


@dataclass(frozen=True)
class Between:
    """A scalar that is known only to lie between two numbers, at which two sides cross."""

    low: Real
    high: Real


@dataclass(frozen=True)
class Instance:
    """A number for each scalar and a vector for each other name, all exact or all floats.

    A family is a list of its members in the order of the index, or of such lists for two indices.
    `weights` are the masses of the atoms in `functions` and `random`. `exponent` is the p of the
    l^p that stands for a `smooth` or `normed` space, where None is infinity.
    """

    values: Mapping[str, Value]
    weights: Value = None
    exponent: Value = None

    def with_values(self, values: Mapping[str, Value]) -> Instance:
        return replace(self, values={**self.values, **values})


def members(value: Value) -> Iterator[Value]:
    """The members of a family, or else the value itself."""
    if isinstance(value, list):
        yield from (x for row in value for x in members(row))
    else:
        yield value


def to_json(statement: Statement, instance: Instance) -> dict[str, Any]:
    """The exact values as text; raises `Undecided` if one has no closed form."""
    names = (name for binder in statement.binders for name in binder.names)
    data: dict[str, Any] = {"values": {name: _text(instance.values[name]) for name in names}}
    if instance.weights is not None:
        data["weights"] = _text(instance.weights)
    if statement.domain.is_any_norm:
        data["p"] = "inf" if instance.exponent is None else _text(instance.exponent)
    return data


def from_json(statement: Statement, data: Mapping[str, Any]) -> Instance:
    """The exact instance that `data` spells; raises ValueError if it has the wrong shape."""
    given, space = data.get("values"), statement.space
    names = {*statement.scalars, *statement.elements, *statement.families}
    if not isinstance(given, Mapping) or set(given) != names:
        raise ValueError(f"an instance needs values for exactly {', '.join(sorted(names))}")
    values = {name: _scalar(given[name]) for name in statement.scalars}
    vectors = {name: _vector(given[name]) for name in statement.elements}
    for name, family in statement.families.items():
        read, kind = (
            (_number, values) if isinstance(family.domain, Interval) else (_vector, vectors)
        )
        kind[name] = _family(given[name], len(family.ranges), read)
    weights = _vector(data.get("weights")) if statement.domain.has_weights else None
    lengths = {len(x) for x in members([*vectors.values(), weights]) if x is not None}
    if len(lengths | ({space.dimension} if space and space.dimension else set())) > 1:
        raise ValueError("the lists of an instance must all have the dimension of the space")
    finite = statement.domain.is_any_norm and data.get("p") != "inf"
    return Instance(values | vectors, weights, _number(data.get("p")) if finite else None)


def _text(value: Value) -> Any:
    if isinstance(value, Between):
        return {"between": [_text(value.low), _text(value.high)]}
    if not isinstance(value, Real):
        return list(map(_text, value))
    if (text := exact_text(value)) is None:
        raise Undecided("a value has no closed form")
    return text


def _number(text: object) -> Value:
    if not isinstance(text, str):
        raise ValueError(f'a value must be a string such as "-3/2", not {text!r}')
    return constant(parse_term(text))


def _scalar(data: object) -> Value:
    match data:
        case {"between": [low, high]}:
            return Between(_number(low), _number(high))
    return _number(data)


def _family(data: object, indices: int, read: Callable[[object], Value]) -> Value:
    if not indices:
        return read(data)
    if not isinstance(data, list | tuple):
        raise ValueError(f"expected a list of the members of a family, not {data!r}")
    return [_family(row, indices - 1, read) for row in data]


def _vector(texts: object) -> Value:
    if not isinstance(texts, list | tuple) or not texts:
        raise ValueError(f'expected a list of coordinates such as ["1", "0"], not {texts!r}')
    return EXACT.vector([_number(text) for text in texts])
