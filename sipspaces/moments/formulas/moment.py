"""`gaussian_moment`, and the formula that it returns."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from sipspaces.language import InputError, parse_term, to_text
from sipspaces.language.building import names_in
from sipspaces.language.tree import Call, Expr
from sipspaces.moments.formulas import source, writing
from sipspaces.moments.formulas.constants import require_scalar_functions
from sipspaces.moments.formulas.limits import MAX_TYPESET, MAX_WRITTEN, require_terms
from sipspaces.moments.formulas.lines import equation, in_notebook
from sipspaces.moments.formulas.problem import Solved, solve
from sipspaces.moments.formulas.ring import Entry
from sipspaces.moments.formulas.typesetting import Typesetter, sigma
from sipspaces.moments.kinds import EXPRESSIONS, REALS
from sipspaces.numbers import Real, decimal_text, exact_text

_SHOWN = 60  # terms that a prompt or a notebook shows


def gaussian_moment(
    expression: object, cov: object = None, *, mean: object = None, scalars: Iterable[str] = ()
) -> GaussianMoment:
    """The expectation of an expression in jointly Gaussian variables: equation (21) and beyond.

    `expression` is text, a SymPy expression, or the list of the powers of X1, X2, ... It may hold
    He(n, X), H(n, X), and exp, abs, sign, relu, max and min of linear forms. Each name is a
    variable, unless it is among `scalars` or occurs in `cov` or `mean`. The rows of `cov` and the
    entries of `mean` follow the variables in natural order, and are exact numbers or formulas. By
    default the covariances are symbols and the means are 0.

    >>> print(gaussian_moment("X^2*Y^2"))
    E(X^2)*E(Y^2) + 2*E(X*Y)^2
    >>> gaussian_moment([4, 4, 4]).n_terms
    15
    >>> print(gaussian_moment("relu(X)*relu(Y)", [[1, "1/2"], ["1/2", 1]]))
    1/6 + sqrt(3)/(4*pi)
    """
    return GaussianMoment(solve(expression, cov, mean, scalars))


class GaussianMoment:
    """An exact formula. `str` writes it in the claim language, and `float` works on a number.

    >>> m = gaussian_moment("abs(X)*abs(Y)", "1,0;0,4")
    >>> m, m.variables, m.is_number
    (<E(abs(X)*abs(Y)) = 4/pi>, ('X', 'Y'), True)
    """

    def __init__(self, solved: Solved) -> None:
        self._solved, self._closed, self._ring = solved, solved.closed, solved.closed.ring

    @property
    def variables(self) -> tuple[str, ...]:
        """The Gaussian variables, in the order of the covariance's rows."""
        return self._ring.variables

    @property
    def n_terms(self) -> int:
        """The number of terms once the formula is multiplied out."""
        return len(self._closed)

    @property
    def expectation(self) -> str:
        """What the formula is for, in the claim language."""
        return to_text(self._left)

    @property
    def conditions(self) -> list[str]:
        """What the written formula needs, as it divides by a variance. Source code needs none.

        >>> gaussian_moment("sign(X)*Y").conditions
        ['E(X^2) != 0']
        """
        return writing.conditions(self._closed, self._solved.centred)

    @property
    def is_number(self) -> bool:
        """Whether no symbol is left."""
        return self._number is not None

    @cached_property
    def _number(self) -> Real | None:
        if any(self._ring.number(poly) is None for _, poly in self._closed.parts()):
            return None
        return Real.of(self._closed.value(REALS, self._ring.constants))

    @property
    def _left(self) -> Expr:
        tree = self._solved.integrand
        stated = isinstance(tree, Call) and tree.function in ("E", "moment", "Var", "Cov")
        return tree if stated else Call("E", (tree,))

    def _value(self) -> Real:
        if self._number is None:
            raise InputError("this formula holds symbols; give a numeric covariance for a number")
        return self._number

    def _require_writable(self, target: str) -> None:
        require_terms(self.n_terms, MAX_WRITTEN, what=f" for {target}")
        for symbol in self._ring.symbols:
            if not isinstance(symbol, Entry):
                require_scalar_functions(symbol)

    def decimal(self, digits: int = 15) -> str:
        """The first digits of a number, all correct and never rounded; dots mean more follow.

        >>> gaussian_moment("abs(X)", "pi").decimal(5)
        '1.4142...'
        """
        if digits not in range(1, 10_001):
            raise InputError(f"the digits must number from 1 to 10,000, not {digits!r}")
        return decimal_text(self._value(), int(digits))

    def __float__(self) -> float:
        return float(self._value())

    def __str__(self) -> str:
        text = exact_text(self._number) if self._number is not None else None
        return text or writing.as_text(self._closed, self._solved.centred)

    def __repr__(self) -> str:
        shown = f"= {self}" if self.n_terms <= _SHOWN else f"with {self.n_terms:,} terms"
        return f"<{self.expectation} {shown}>"

    def _repr_latex_(self) -> str | None:
        return in_notebook(self.to_latex()) if self.n_terms <= _SHOWN else None

    def as_expr(self) -> Any:
        """The formula in SymPy. The covariance of the i-th and j-th variables is the symbol c_i_j.

        >>> gaussian_moment([2, 2]).as_expr()
        c_1_1*c_2_2 + 2*c_1_2**2
        """
        import sympy

        from sipspaces.calculus.trees import as_sympy
        from sipspaces.spaces.symbolic import SYMBOLIC

        self._require_writable("SymPy")
        if self._number is not None and self._number.form is not None:
            return EXPRESSIONS.number(self._number)

        def named(name: str) -> Any:
            if re.fullmatch(r"c_[0-9]+_[0-9]+", name) and Entry(0, 0) in self._ring.symbols:
                raise InputError(f"the name {name} is kept for a covariance; rename the scalar")
            return self._solved.symbols.get(name, sympy.Symbol(name))

        values = [
            sympy.Symbol(f"c_{s.i + 1}_{s.j + 1}")
            if isinstance(s, Entry)
            else as_sympy(
                s, {name: named(name) for name in names_in(s)} | {"sign()": SYMBOLIC.sign}
            )
            for s in self._ring.symbols
        ]
        return self._closed.value(EXPRESSIONS, values)

    def to_latex(self) -> str:
        """An align* environment for amsmath, in lines that fit a page. sigma is the covariance."""
        require_terms(self.n_terms, MAX_TYPESET, what=" for LaTeX")
        printer = Typesetter(self.variables)
        if self._number is not None and len(text := str(self)) < 1000:
            return equation(printer.render(self._left), printer.render(parse_term(text)))
        trees = writing.Trees(
            [sigma(*s) if isinstance(s, Entry) else s for s in self._ring.symbols]
        )
        return equation(
            printer.render(self._left), writing.joined(printer, trees.terms(self._closed))
        )

    def to_numpy(self, *, name: str = "moment") -> str:
        """The source of a Python function of the covariance and the scalars, for arrays too.

        >>> gaussian_moment("X^4").to_numpy().splitlines()[-2].strip()
        'total = total + 3.0*c1_1**2'
        """
        self._require_writable("source code")
        return source.as_numpy(self._closed, name)

    def to_c(self, *, name: str = "moment") -> str:
        """The source of a C function of the covariance, stored by rows, and the scalars.

        >>> gaussian_moment("X^4").to_c().splitlines()[-3].strip()
        'total += 3.0*pow(c1_1, 2.0);'
        """
        self._require_writable("source code")
        return source.as_c(self._closed, name)
