"""`derive`, and the object that it returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, get_args

from sipspaces.calculus.formulas import Formulas, formulas
from sipspaces.derivations.arrays import on_arrays
from sipspaces.derivations.axioms import essential, examined, require_values
from sipspaces.derivations.numpy_source import numpy_source
from sipspaces.derivations.part_names import Names
from sipspaces.derivations.plot import unit_balls
from sipspaces.derivations.point_values import values_at
from sipspaces.derivations.smoothness import Smoothness, smoothness
from sipspaces.derivations.sympy_formulas import in_sympy
from sipspaces.derivations.wording import Wording
from sipspaces.language import InputError, parse_norm, to_text
from sipspaces.report.notations import as_latex, as_markdown, as_text
from sipspaces.spaces import Normed, NormedSpace
from sipspaces.spaces.building import built
from sipspaces.syntax import limits
from sipspaces.syntax.constructions import is_family
from sipspaces.syntax.tree import Binder
from sipspaces.verdicts import Step
from sipspaces.verdicts.norm_axioms import SECONDS, formula_parts
from sipspaces.verdicts.outcome import require_timeout

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FormulaName = Literal["norm", "sip", "sip_plus", "sip_minus", "dual", "dual_norm"]
_FUNCTIONS = get_args(FormulaName)[:4]


def space(text: str) -> NormedSpace:
    """The space that a domain of the claim language, or a norm in x1, x2, ..., describes.

    A formula is checked as `derive` checks it, and `NotANorm` is raised if an axiom fails.

    >>> space("mapped(lp(1), [[1, 0], [1, 1]])").norm([1, -3])
    3
    """
    if not isinstance(text, str):
        raise InputError(f"space takes text, such as 'lp(3)', not {type(text).__name__}")
    scalars, construction = parse_norm(text)
    if any(formula_parts(construction)):
        examined(built(construction), scalars, SECONDS / 2)
    return built(construction)


def derive(
    norm: object, *, coordinates: Sequence[Any] | None = None, timeout: float = 4
) -> Derivation:
    """The semi-inner-product of a norm, which is text, a SymPy expression or a space.

    A SymPy expression is in the symbols x1, x2, ..., or in those that `coordinates` lists.
    `timeout` is the seconds for the triangle inequality. If an axiom fails, `NotANorm` is raised.

    >>> derive("sqrt(x1^2 + 4*x2^2)").as_expr()
    x1*y1 + 4*x2*y2
    """
    require_timeout(timeout)
    if isinstance(norm, NormedSpace):
        return Derivation(norm, (), timeout)
    if isinstance(norm, str) and coordinates is None:
        scalars, construction = parse_norm(norm)
        return Derivation(built(construction), scalars, timeout)
    return Derivation(Normed(norm, coordinates=coordinates), (), timeout)


class Derivation:
    """The formulas of a norm. Print it, or display it in Jupyter, to read them.

    `verdict` says whether being a norm is "proved", only "tested", or "unknown".

    >>> found = derive("abs(x1) + 2*abs(x2)")
    >>> found.verdict, found.as_expr("dual_norm"), found.space.norm([1, 1])
    ('proved', Max(Abs(f1), Abs(f2)/2), 3)
    """

    def __init__(self, space: NormedSpace, scalars: Sequence[Binder], seconds: float) -> None:
        if (space.dimension or 0) > limits.COORDINATES and not is_family(space.construction):
            most = f"formulas are derived up to {limits.COORDINATES}"
            raise InputError(f"the dimension is {space.dimension}, and {most}")
        self.space, self._scalars, self._seconds = space, scalars, seconds
        self._axioms = examined(space, scalars, seconds)
        self.verdict = self._axioms.verdict

    @cached_property
    def _derived(self) -> Formulas:
        return formulas(self.space.construction)

    @cached_property
    def _smoothness(self) -> Smoothness:
        if self._axioms.smooth:
            return Smoothness((), self._derived.gaps)
        return smoothness(self.space, self._scalars, self._derived, self._seconds / 4)

    @property
    def smooth(self) -> bool | None:
        """Whether the norm is smooth at every x != 0; None if that was not established."""
        found = self._smoothness
        narrowed = self._scalars and not self._axioms.smooth and self._assumed
        return False if found.example else None if found.kinks or narrowed else True

    @property
    def _assumed(self) -> bool:
        return bool(essential(self._derived.assumed, self._scalars))

    def _wording(self, steps: bool = False) -> Wording:
        """A new one each time, since it numbers the parts in the order in which it writes them."""
        derived = formulas(self.space.construction, steps=True) if steps else self._derived
        return Wording(self.space, self._scalars, derived)

    def _lines(self, steps: bool = False) -> list[Step]:
        words = self._wording(steps)
        lines = [words.norm(), self._axioms.sentence, *(words.steps() if steps else ())]
        return [*lines, *words.formulas(self._smoothness), *words.glossary()]

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<derivation for {self.space}>"

    def _repr_markdown_(self) -> str:
        return as_markdown(self._lines())

    def to_text(self, *, steps: bool = False) -> str:
        """The formulas with their conditions. With `steps`, each use of the chain rule too.

        >>> print(derive("lp(2)").to_text().splitlines()[3])
          sip(x, y) = sum(x_i*y_i)
        """
        return as_text(self._lines(steps))

    def to_latex(self, *, steps: bool = False) -> str:
        """The same, for the body of a document that loads amsmath and amssymb."""
        return f"\\begin{{flushleft}}\n{as_latex(self._lines(steps))}\n\\end{{flushleft}}"

    def to_json(self) -> dict[str, Any]:
        """What ``sipspaces sip --json`` writes.

        >>> derive("lp(1)").to_json()["kinks"]
        ['x_i = 0 for some i']
        """
        written = self._wording().to_json(self._smoothness)
        kink = {"kink": {"values": example}} if (example := self._smoothness.example) else {}
        standing = {"verdict": self.verdict, "provided": list(map(to_text, self._axioms.provided))}
        return {**standing, **written, "smooth": self.smooth, **kink}

    def to_numpy(self) -> str:
        """The source of NumPy functions `norm`, `sip`, `sip_plus` and `sip_minus`.

        >>> "def sip(x, y, p):" in derive("lp(p)").to_numpy()
        True
        """
        derived, space = self._derived, self.space
        names = Names(derived.norm, space.parameters, indexed=derived.indexed)
        return self._caveats(complete=True) + numpy_source(
            space.construction,
            space.parameters,
            names.norm,
            names.given(derived.sip_plus),
            names.given(self._smoothness.gaps),
            essential(derived.assumed),
            smooth=not self._smoothness.kinks,
            indexed=derived.indexed,
        )

    def _caveats(self, *, complete: bool = False) -> str:
        """As comments: what is known of the norm, and where the formula holds.

        One that is `complete` holds at the gaps of the chain rule too.
        """
        found = Smoothness((), ()) if complete else self._smoothness
        lines = [self._axioms.sentence, *self._wording().caveat(found)]
        return "".join(f"# {line}\n" for line in as_text(lines).splitlines())

    def as_expr(self, formula: FormulaName = "sip") -> Any:
        """One of the formulas in SymPy. `dual` is a list, and `dual_norm` may be None.

        `sip` and `dual` hold where x != 0 and the norm is smooth. The one-sided ones hold at kinks
        and at the origin too, and where the stated conditions on x fail they are a `Limit`.

        >>> derive("gram([[2, 1], [1, 2]])").as_expr("dual")
        [2*x1 + x2, x1 + 2*x2]
        """
        if formula not in get_args(FormulaName):
            known = ", ".join(get_args(FormulaName))
            raise InputError(f"there is no formula {formula!r}; choose from {known}")
        return in_sympy(self._derived, formula, self.space)

    def as_function(self, formula: FormulaName = "sip") -> Callable[..., Any]:
        """`norm`, `sip`, `sip_plus` or `sip_minus` on arrays, whose last axis holds coordinates.

        Parameters are keywords. `sip` is nan where the two sides differ.

        >>> derive("lp(p)").as_function()([[3, 4], [0, 0]], [1, 0], p=2)
        array([3., 0.])
        """
        if formula not in _FUNCTIONS:
            known = ", ".join(_FUNCTIONS)
            raise InputError(f"there is no function {formula!r}; choose from {known}")
        return partial(self._on_arrays, formula)

    def _on_arrays(self, formula: str, /, *vectors: Any, **values: float) -> Any:
        require_values(self.space, self._scalars, self._axioms, values)
        return on_arrays(self.space, formula, values, *vectors)

    def plot(self, *, at: Any = None) -> Figure:
        """The unit ball and the dual ball of a plane norm, and what is orthogonal to `at`."""
        return unit_balls(self.space, at)


def sympy_text(derivation: Derivation) -> str:
    """The s.i.p. as SymPy prints it, after comments that say where it holds."""
    if derivation.smooth:
        return f"{derivation._caveats()}{derivation.as_expr('sip')}"
    heading = "# This is sip_plus(x, y). sip_minus(x, y) is -sip_plus(x, -y).\n"
    return f"{derivation._caveats()}{heading}{derivation.as_expr('sip_plus')}"


def report_at(
    derivation: Derivation, x: Any, y: Any, digits: int
) -> tuple[list[Step], dict[str, Any]]:
    """The values at x along y, as lines and as JSON, with any doubt that this is a norm."""
    values = values_at(derivation.space, x, y, digits)
    doubts = [] if derivation.verdict == "proved" else [derivation._axioms.sentence]
    return [*values.lines(), *doubts], values.to_json() | {"verdict": derivation.verdict}
