"""Any two labels, as the signs -1 and +1."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.language.suggestions import suggestion
from sipspaces.margin.data.points import exact_number
from sipspaces.margin.precision import Array

_LISTED = 6


def _meaning(label: object) -> Any:
    """A label's value if it is a number, so that 1, "1.0" and "+1" are one class; else its text."""
    with suppress(ValueError):
        return label if type(label) is int else exact_number(label)
    return str(label)


def read_labels(labels: Any, count: int, positive: object) -> tuple[Array, tuple[Any, Any]]:
    """The sign of each point, and the negative and positive label. The larger one is positive.

    >>> signs, pair = read_labels(["10", "9", "9.0"], 3, None)
    >>> signs.tolist(), pair
    ([1, -1, -1], ('9', '10'))
    """
    given = labels if type(labels) is np.ndarray else np.array(labels, dtype=object)
    given = given[:, 0] if given.shape[1:] == (1,) else given
    if given.shape != (count,):
        found = f"{len(given)} labels" if given.ndim == 1 else "labels that are not a list"
        raise InputError(f"there are {count} points but {found}; give one label for each point")
    items = given.tolist()
    try:
        meanings = {label: _meaning(label) for label in dict.fromkeys(items)}
    except TypeError:
        raise InputError("a label must be a number or a word, not a list") from None
    for label in meanings:
        if label is None or (isinstance(label, float) and label != label):
            raise InputError(f"y[{items.index(label)}] is {label}; drop that point or label it")
    classes = {meaning: label for label, meaning in reversed(meanings.items())}
    by_text = any(isinstance(meaning, str) for meaning in classes)
    order = sorted(classes, key=lambda meaning: str(classes[meaning]) if by_text else meaning)
    _require_two([str(classes[meaning]) for meaning in order])
    if positive is not None:
        if _meaning(positive) not in order:
            names = [str(classes[meaning]) for meaning in order]
            raise InputError(
                f"no point has the label {str(positive)!r}; the labels are {names[0]!r} and"
                f" {names[1]!r}. {suggestion(str(positive), names) or ''}".rstrip()
            )
        order.sort(key=lambda meaning: meaning == _meaning(positive))
    sign = {label: 1 if meaning == order[1] else -1 for label, meaning in meanings.items()}
    return np.fromiter(map(sign.get, items), int, count), (classes[order[0]], classes[order[1]])


def _require_two(names: list[str]) -> None:
    if len(names) == 1:
        raise InputError(f"every point has the label {names[0]!r}; a margin needs two classes")
    if len(names) > 2:
        listed = ", ".join(map(repr, names[:_LISTED])) + ", ..." * (len(names) > _LISTED)
        alike = len({name.casefold().strip() for name in names}) == 2
        remedy = "Some differ only in case or spaces" if alike else "Keep the points of two of them"
        raise InputError(
            f"there are {len(names)} classes ({listed}), and a margin needs exactly two. {remedy}"
        )
