"""The features f(G(x)) of a Gaussian process, whose moments `gaussian_moment` derives."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.closed_form import Closed
from sipspaces.moments.formulas.expressions import to_tree
from sipspaces.moments.formulas.reading import read_problem
from sipspaces.moments.formulas.ring import Entry
from sipspaces.moments.formulas.solving import Solved
from sipspaces.moments.functions.processes import Entrywise, Indices
from sipspaces.numbers.arithmetic import Value
from sipspaces.spaces.arguments import is_sympy
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import Variable


class FeatureMap:
    """A function f of one variable, given as a formula."""

    def __init__(self, text: str) -> None:
        if callable(text) and not is_sympy(text):
            raise InputError(f'a feature is a formula, such as "t^2 - 1", not {text!r}')
        self._tree = to_tree(text, {})
        self.text = to_text(self._tree)
        if len(names_in(self._tree)) != 1:
            raise InputError(f'a feature is a formula in one name, such as "t^2 - 1", not {text!r}')
        self._known: dict[tuple[int, ...], Closed] = {}
        self.moment((1,))

    def moment(self, powers: tuple[int, ...]) -> Closed:
        """E[prod f(X_i)^n_i] in terms of the covariances."""
        if powers not in self._known:
            (name,) = names_in(self._tree)
            xs = (substituted(self._tree, {name: Variable(f"X{i}")}) for i in range(len(powers)))
            factors = (f"({to_text(x)})^{k}" for x, k in zip(xs, powers, strict=True))
            solved = Solved(read_problem("*".join(factors), None, None, ()))
            if solved.law.conditions:
                raise InputError(f"{self.text} grows too fast to have moments of every order")
            self._known[powers] = solved.whole()
        return self._known[powers]


@dataclass
class Transformed(Entrywise):
    gram: Value
    feature: FeatureMap

    def entries(self, c: Value, *sets: Indices) -> Value:
        zeros = self._zeros(sets)
        if not sets:
            return zeros + 1
        # A point that is repeated is one variable, so abs and relu reach any order on two points.
        keys = [("point", s[0]) if len(s) == 1 else ("axis", k) for k, s in enumerate(sets)]
        counts, axes = Counter(keys), dict(zip(keys, np.ix_(*sets), strict=True))
        grid = [axes[key] for key, _ in counts.most_common()]
        closed = self.feature.moment(tuple(k for _, k in counts.most_common()))
        values = [
            self.gram[grid[s.i], grid[s.j]] if isinstance(s, Entry) else self.f.number(constant)
            for s, constant in zip(closed.ring.symbols, closed.ring.constants, strict=True)
        ]
        return zeros + closed.value(self.f, values)

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        if len(c) > 2 or k + len(sets) <= 2:
            return super().moment(c, k, *sets)
        # On two points, go entry by entry: each then has the two-variable closed form.
        result = self._zeros(sets)
        for place in np.ndindex(result.shape):
            singles = [s[i : i + 1] for s, i in zip(sets, place, strict=True)]
            result[place] = np.asarray(self._summed(c, k, singles, 0), dtype=self.f.dtype).item()
        return result[()]
