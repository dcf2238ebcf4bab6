"""Values for the bound names of a claim, and their JSON form, in which each number is a string."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sipspaces.evaluate.nonlinear.hulls import Hull
from sipspaces.evaluate.nonlinear.tables import Entry, Tabulated
from sipspaces.language import parse_term
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.syntax.domains import CLASSES, REALS
from sipspaces.syntax.tree import Interval, Space, Statement
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import constant


@dataclass(frozen=True)
class Between:
    """A scalar that is known only to lie between two numbers, at which two sides cross."""

    low: Real
    high: Real


@dataclass(frozen=True)
class IID:
    """A family whose members have one law, and are independent of each other and of all else."""

    values: Value
    weights: Value


@dataclass(frozen=True)
class Instance:
    """A number for each scalar and a vector for each other name, all exact or all floats.

    A family is a list of its members in the order of the index, or of such lists for two indices.
    `weights` are the masses of the atoms in `functions` and `random`. `exponent` is the p of the
    l^p that stands for a `smooth` or `normed` space, where None is infinity. A random vector has a
    row for each atom. A variable with a named law has no value. A functional is the vector of its
    coefficients, and an operator that of its entries, row after row. A function is
    `Tabulated`, and a convex set is a `Hull`.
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


def valued_names(statement: Statement) -> dict[str, Interval | Space]:
    """The names to which an instance gives values, with their domains."""
    return {n: d for n, d in statement.domains.items() if not (isinstance(d, Space) and d.law)}


def is_on_atoms(domain: Interval | Space) -> bool:
    """Whether a member is given by its value on each atom."""
    return (
        isinstance(domain, Space)
        and not (domain.law or domain.nonlinear)
        and (domain.is_random or domain.domain.has_weights)
    )


def random_dimension(statement: Statement, instance: Instance) -> int | None:
    """The number of coordinates of its random vectors, if it has any."""
    names = (n for n, d in statement.domains.items() if isinstance(d, Space) and d.is_random)
    found = (x for name in names for x in members(instance.values[name]))
    return next((len((x.values if isinstance(x, IID) else x)[0]) for x in found), None)


def to_json(statement: Statement, instance: Instance) -> dict[str, Any]:
    """The exact values as text; raises `Undecided` if one has no closed form."""
    names = valued_names(statement)
    data: dict[str, Any] = {"values": {name: _text(instance.values[name]) for name in names}}
    for name, domain in names.items():
        if isinstance(domain, Space) and domain.member.is_operator:
            depth = len(statement.families[name].ranges) if name in statement.families else 0
            data["values"][name] = _family(data["values"][name], depth, in_rows)
    if instance.weights is not None:
        data["weights"] = _text(instance.weights)
    if statement.domain.is_any_norm:
        data["p"] = "inf" if instance.exponent is None else _text(instance.exponent)
    return data


def in_rows(entries: Any) -> list[list[Any]]:
    """The rows of a square matrix, from its entries.

    >>> in_rows(["1", "2", "3", "4"])
    [['1', '2'], ['3', '4']]
    """
    d = math.isqrt(len(entries))
    return [list(entries[k : k + d]) for k in range(0, d * d, d)]


def from_json(statement: Statement, data: Mapping[str, Any]) -> Instance:
    """The exact instance that `data` spells; raises ValueError if it has the wrong shape."""
    given, domains = data.get("values"), valued_names(statement)
    if not isinstance(given, Mapping) or set(given) != set(domains):
        raise ValueError(f"an instance needs values for exactly {', '.join(sorted(domains))}")
    values: dict[str, Value] = {}
    space, weights = statement.space, None
    # The lengths that must agree: of atoms, of vectors, and of Gaussian variables.
    lengths: dict[str, set[int]] = defaultdict(set)
    lengths["vectors"] = {space.dimension} if space and space.dimension else set()
    for name, domain in domains.items():
        depth = len(statement.families[name].ranges) if name in statement.families else 0
        if isinstance(domain, Interval):
            values[name] = _family(given[name], depth, _number if depth else _scalar)
            continue
        if domain.nonlinear:
            point = _number if domain.domain == REALS else partial(_counted, lengths["vectors"])
            values[name] = _family(given[name], depth, partial(_nonlinear, domain, point))
            continue
        if domain.member.is_operator:
            values[name] = _family(given[name], depth, _matrix)
            lengths["vectors"].update(math.isqrt(len(a)) for a in members(values[name]))
            continue
        read = _random_vector if domain.is_random else _vector
        match given[name]:
            case {"iid": {"values": texts, "weights": masses}} if depth and _may_be_iid(domain):
                values[name] = IID(law := read(texts), _vector(masses))
                lengths[f"the law of {name}"] = {len(law), len(masses)}
                lengths["vectors"].update(law.shape[1:])
                continue
        values[name] = _family(given[name], depth, read)
        if is_on_atoms(domain) and weights is None:
            weights = _vector(data.get("weights"))
            lengths["atoms"].add(len(weights))
        kind = (
            "atoms" if is_on_atoms(domain) else "vectors" if domain.member.is_vector else "normals"
        )
        for x in members(values[name]):
            lengths[kind].add(len(x))
            lengths["vectors"].update(x.shape[1:])
    if any(len(found) > 1 for found in lengths.values()):
        raise ValueError("the lists of an instance must all have the dimension of the space")
    finite = statement.domain.is_any_norm and data.get("p") != "inf"
    return Instance(values, weights, _number(data.get("p")) if finite else None)


def _may_be_iid(domain: Space) -> bool:
    return is_on_atoms(domain) and (domain.is_random or domain.domain.is_probability)


def _text(value: Value) -> Any:
    if isinstance(value, Between):
        return {"between": [_text(value.low), _text(value.high)]}
    if isinstance(value, IID):
        return {"iid": {"values": _text(value.values), "weights": _text(value.weights)}}
    if isinstance(value, Hull | Tabulated):
        return _text(value.points if isinstance(value, Hull) else value.entries)
    if isinstance(value, Entry):
        return {key: _text(part) for key, part in vars(value).items() if part is not None}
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


def _counted(lengths: set[int], texts: object) -> Value:
    lengths.add(len(x := _vector(texts)))
    return x


def _nonlinear(domain: Space, point: Callable[[object], Value], rows: object) -> Value:
    if domain.member is Type.SET:
        if not isinstance(rows, list | tuple) or not rows:
            raise ValueError(f"expected a list of the points that span a set, not {rows!r}")
        return Hull(list(map(point, rows)))
    keys = ["at", "value", *["grad"] * CLASSES[domain.class_name].has_gradient]
    if not isinstance(rows, list | tuple) or any(
        not isinstance(row, Mapping) or set(row) != set(keys) for row in rows
    ):
        raise ValueError(f"expected a table whose entries have {', '.join(keys)}, not {rows!r}")
    readers = list(zip(keys, (point, _number, point), strict=False))
    return Tabulated([Entry(*(read(row[key]) for key, read in readers)) for row in rows])


def _matrix(rows: object) -> Value:
    is_listed = isinstance(rows, list | tuple) and all(isinstance(u, list | tuple) for u in rows)
    if not isinstance(rows, list | tuple) or not is_listed or set(map(len, rows)) != {len(rows)}:
        raise ValueError(f"expected a square matrix as a list of its rows, not {rows!r}")
    return _vector([entry for row in rows for entry in row])


def _random_vector(rows: object) -> Value:
    if not isinstance(rows, list | tuple) or len({len(_vector(row)) for row in rows}) != 1:
        raise ValueError(f"expected a vector of one length for each atom, not {rows!r}")
    return EXACT.vector(list(map(_vector, rows)))
