"""Whether an expression is a norm, and a smooth one. The axioms are checked as claims."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import count, islice, takewhile
from typing import Literal

from sipspaces.kernel import Rejected
from sipspaces.kernel.concrete.carrying import demands
from sipspaces.kernel.concrete.seminorms import form_degree, gauge
from sipspaces.language import InputError, conditions, parse_statement, parse_term, to_text
from sipspaces.language.samples import sample_points
from sipspaces.language.text import TextPrinter
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.exact import EXACT
from sipspaces.spaces import NormedSpace
from sipspaces.spaces.arguments import exactly
from sipspaces.spaces.building import built
from sipspaces.syntax.building import compared, number, sum_of
from sipspaces.syntax.constructions import coordinates, is_family, norm_of, requirements
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Claim,
    Construction,
    Expr,
    Interval,
    Statement,
    Variable,
    children,
    walk,
)
from sipspaces.syntax.values import derivative
from sipspaces.verdicts.batch import Batch
from sipspaces.verdicts.outcome import Math, Only, Outcome, Settings, located

SECONDS = 4.0
"""For the triangle inequality. Each other question gets a fifth of that."""
_PROOF_SECONDS = 20.0
"""Where only a proof will do, the limit is wide, so that a busy machine still finds it."""
_SAMPLES = 30
_DEFINED = "being defined everywhere"
_PROPERTIES = {
    "positivity": "{x} != 0 => norm({x}) > 0",
    "homogeneity": "norm({a}*{x}) = abs({a})*norm({x})",
    "the triangle inequality": "norm({x} + {y}) <= norm({x}) + norm({y})",
    "smoothness": "sip_plus({x}, {y}) = sip_minus({x}, {y})",
}


@dataclass(frozen=True)
class NormVerdict:
    """`failure` is the refuted claim, whose title names the axiom. `smooth` means known to be."""

    verdict: Literal["proved", "refuted", "tested"]
    smooth: bool = False
    by_kernel: bool = False
    failure: Outcome | None = None
    instances: int = 0


def left_to_prove(space: Construction, *, smooth: bool) -> list[Statement] | None:
    """What the shape of the space demands; None if the shape does not make it such a norm."""
    norm, n = _norm(space)
    with suppress(Rejected, ArithmeticError):
        ranges = (Statement((), (), None, c) for c in requirements(space) if names_in(c))
        return list(dict.fromkeys([*ranges, *demands(gauge(norm), n, smooth=smooth)]))
    return None


def posed(name: str, scalars: Sequence[Binder], binder: str, body: str) -> Claim:
    """A claim for all values of the parameters."""
    binders = "; ".join([*map(TextPrinter().binder, scalars), binder])
    text = f"forall {binders}: {body}"
    return Claim("claim", parse_statement(text), text, title=name)


def settled(claims: Sequence[Claim], seconds: float, only: Only | None = None) -> list[Outcome]:
    return Batch([claims], Settings(seconds, only=only)).run() if claims else []


@lru_cache(maxsize=64)
def norm_verdict(
    space: Construction,
    scalars: tuple[Binder, ...] = (),
    seconds: float = SECONDS,
    proof_seconds: float = 0,
) -> NormVerdict:
    """For all values of the parameters, which `scalars` bind.

    Raises `InputError` if a part is not what its construction needs, such as a Young function.
    """
    _require_ranges(space, scalars)
    shaped = _by_shape(space, scalars, proof_seconds or seconds / 2)
    if shaped and (shaped.failure or not space.option("density")):
        return shaped
    given = _of_given_functions(space, scalars, proof_seconds or seconds / 2)
    written = any(part.name == "normed" for part in formula_parts(space))
    if shaped or not (written or scalars):
        # Exponents and matrices are in order, so all rests on a density or on Young functions.
        if unproved := [o for o in given if not o.certificate or (o.conditions and not shaped)]:
            return NormVerdict("tested", instances=min(o.instances for o in unproved))
        return replace(shaped or NormVerdict("proved"), by_kernel=True)
    axioms = [about_vectors(name, space, scalars) for name in _PROPERTIES if name != "smoothness"]
    others = [*_definedness(space, scalars), *axioms[:-1], *_null_vectors(space, scalars)]
    if fault := _refuted(settled(others, seconds / 5, "refute")):
        return fault
    triangle = settled(axioms[-1:], seconds, "refute")
    return _refuted(triangle) or NormVerdict("tested", instances=triangle[0].instances)


def _by_shape(space: Construction, scalars: Sequence[Binder], seconds: float) -> NormVerdict | None:
    """The verdict, if all that the shape demands is proved, or a constant may be undefined."""
    plain, smooth = (left_to_prove(space, smooth=wanted) for wanted in (False, True))
    defined = list(_defined_constants(space, scalars))
    statements = list(dict.fromkeys([*defined, *(plain or ()), *(smooth or ())]))
    outcomes = settled([_claim(statement, scalars) for statement in statements], seconds)
    found = dict(zip(statements, outcomes, strict=True))
    if fault := _refuted([found[statement] for statement in defined]):
        return fault
    for values in (o.counterexample["values"] for o in outcomes if o.counterexample):
        with suppress(Undefined, Undecided):
            exact = {name: exactly(v) for name, v in values.items() if isinstance(v, str)}
            built(space).require_norm(exact)
    for needed in (smooth, plain):
        if needed is not None and all(found[s].verdict == "proved" for s in (*defined, *needed)):
            return NormVerdict("proved", needed is smooth, by_kernel=bool(defined or needed))
    return None


def require_proved_norm(space: NormedSpace | Construction) -> None:
    """Returns only if the space is proved to be a normed one. Its parameters must have values.

    The `InputError` says whether an axiom was refuted or only tested. Exponents, weights and
    matrices were decided exactly when the space was built, so only formulas need a search.

    >>> from sipspaces import Lp
    >>> require_proved_norm(Lp(3))
    """
    whole = built(space) if isinstance(space, Construction) else space
    if whole.parameters:
        raise InputError(f"whether {whole} has a norm depends on {whole.parameters[0]}")
    for part in formula_parts(whole.construction):
        name = TextPrinter().argument(part)
        found = norm_verdict(part, (), SECONDS, _PROOF_SECONDS)
        if found.failure:
            raise InputError(f"{name} is refuted as a norm: {_fault(found.failure)}")
        if found.verdict != "proved":
            raise InputError(
                f"{name} is only tested to be a norm, not proved, so nothing in it can be"
                " certified\nWrite it with sums, maxima and p-sums of simpler norms."
            )


def formula_parts(space: Construction) -> Iterator[Construction]:
    """The spaces within this one that a user's formula defines, and so may not be normed."""
    if space.name in ("normed", "orlicz") or space.option("density"):
        yield space
    for part in space.arguments:
        if isinstance(part, Construction):
            yield from formula_parts(part)


def _of_given_functions(
    space: Construction, scalars: Sequence[Binder], seconds: float
) -> list[Outcome]:
    """Whether a density is one, and each Young function too. It is bad input if one is not.

    A function that is written in the language and is convex at midpoints is convex.
    """
    claims, hints = [], []
    if density := space.option("density"):
        inside = replace(space.option("on"), low_closed=False, high_closed=False)
        binder = TextPrinter().binder(Binder(("t",), inside))
        claims.append(
            posed("a density is not negative", scalars, binder, f"{to_text(density)} >= 0")
        )
    for young in (part.arguments[0] for part in formula_parts(space) if part.name == "orlicz"):
        at = (substituted(young, {"t": parse_term(u)}) for u in ("s", "t", "(s + t)/2"))
        at_s, at_t, middle = map(to_text, at)
        convex = partial(posed, "a Young function is convex", scalars)
        claims += [
            posed("a Young function is not negative", scalars, "t in [0, inf)", f"{at_t} >= 0"),
            convex("s, t in [0, inf)", f"2*({middle}) <= {at_s} + ({at_t})"),
        ]
        with suppress(ValueError):  # It has a corner. A narrow dent is easier to find this way.
            curvature = derivative(derivative(young, {"t": number(1)}), {"t": number(1)})
            hints.append(convex("t in (0, inf)", f"{to_text(curvature)} >= 0"))
    _unrefuted(settled(hints, min(seconds, SECONDS / 5), "refute"))
    return _unrefuted(settled(claims, seconds))


def _unrefuted(outcomes: list[Outcome]) -> list[Outcome]:
    for outcome in outcomes:
        if outcome.counterexample:
            raise InputError(f"{outcome.claim.title}, but that is refuted{_at(outcome)}")
    return outcomes


def _claim(statement: Statement, scalars: Sequence[Binder]) -> Claim:
    """Its title serves only if it is refuted as one of the `_defined_constants`."""
    text = to_text(replace(statement, binders=(*scalars, *statement.binders)))
    return Claim("claim", parse_statement(text), text, title=_DEFINED)


def _defined_constants(space: Construction, scalars: Sequence[Binder]) -> Iterator[Statement]:
    """What makes each coefficient and exponent defined, for a demand holds only where they are."""
    parameters = set(built(space).parameters)
    for node in dict.fromkeys(walk(_norm(space)[0])):
        if isinstance(node, Apply) and node.op == "/":
            node = replace(node, arguments=(number(1), node.arguments[1]))
        if isinstance(node, Apply) and names_in(node) <= parameters:
            for needed in conditions(Statement(tuple(scalars), (), None, compared(node, "="))):
                if "floor(" not in to_text(needed):
                    yield Statement((), (), None, needed)


def _norm(space: Construction) -> tuple[Expr, int]:
    """The norm in coordinates, and their number. The plane stands for a family."""
    n = 2 if is_family(space) else built(space).dimension or 0
    return norm_of(space, coordinates(n)), n


def _refuted(outcomes: Sequence[Outcome]) -> NormVerdict | None:
    return next((NormVerdict("refuted", failure=o) for o in outcomes if o.counterexample), None)


def about_vectors(name: str, space: Construction, scalars: Sequence[Binder]) -> Claim:
    """The claim that the space has the property of that name."""
    taken = {name for binder in scalars for name in binder.names}
    a, x, y = (next(c + "_" * k for k in count() if c + "_" * k not in taken) for c in "axy")
    domain, body = TextPrinter().argument(space), _PROPERTIES[name]
    if built(space).dimension is None:
        domain = f"{domain[:-1]}, dim=2)"
    binder = f"{x}{f', {y}' * ('{y}' in body)} in {domain}" + f"; {a} in R" * ("{a}" in body)
    return posed(name, scalars, binder, body.format(a=a, x=x, y=y))


def on_coordinates(name: str, scalars: Sequence[Binder], n: int, given: str, body: str) -> Claim:
    """A claim about the coordinates of a vector that is not 0."""
    names = [f"x{i + 1}" for i in range(n)]
    nonzero = " or ".join(f"{x} != 0" for x in names)
    hypothesis = f"{given} and ({nonzero})" if given else nonzero
    return posed(name, scalars, f"{', '.join(names)} in R", f"{hypothesis} => {body}")


def _definedness(space: Construction, scalars: Sequence[Binder]) -> Iterator[Claim]:
    if space.name == "normed":
        n, norm = built(space).dimension or 0, space.arguments[0]
        for needed in conditions(Statement(tuple(scalars), (), None, compared(norm, "="))):
            with suppress(InputError):  # It speaks of floor.
                yield on_coordinates(_DEFINED, scalars, n, "", to_text(needed))


def _null_vectors(space: Construction, scalars: Sequence[Binder]) -> Iterator[Claim]:
    """Positivity where the norm's linear and quadratic forms vanish, which a search may miss."""
    if space.name == "normed" and (forms := list(dict.fromkeys(_forms(space.arguments[0])))):
        n, norm = built(space).dimension or 0, to_text(space.arguments[0])
        names = [f"x{i + 1}" for i in range(n)]
        linear = [u for u in forms if form_degree(u) == 1]
        for u in (u for u in forms if form_degree(u) == 2):
            linear += [derivative(u, {x: number(1)}) for x in names if x in names_in(u)]
        given = " and ".join(to_text(compared(u, "=")) for u in linear)
        with suppress(InputError):  # It is too long.
            yield on_coordinates("positivity", scalars, n, given, f"{norm} > 0")


def _forms(node: Expr) -> Iterator[Expr]:
    if form_degree(node) in (1, 2):
        yield node
    else:
        for child in children(node):
            yield from _forms(child)  # type: ignore[arg-type]


def require_spaces(claims: Sequence[Claim]) -> None:
    """Raises `InputError` if a space is found to have no norm, or a kink that `sip` would meet."""
    seen = set()
    for claim in claims:
        statement, space = claim.statement, claim.statement.space
        if space is None or space.construction is None:
            continue
        scalars = tuple(takewhile(lambda b: isinstance(b.domain, Interval), statement.binders))
        used = {
            node.op for root in statement.roots for node in walk(root) if isinstance(node, Apply)
        }
        try:
            for need in ("norm", *sorted(used & {"sip", "dual"})):
                if (key := (need, scalars, space)) not in seen:
                    seen.add(key)
                    _require(need, space.construction, scalars)
        except InputError as error:
            raise InputError(located(claim, str(error))) from None


def _samples(space: Construction, scalars: Sequence[Binder]) -> list[dict[str, Real]]:
    ranges = Statement(tuple(scalars), (), None, compared(Variable("x"), "=")).scalars
    points = sample_points(sum_of(list(map(Variable, built(space).parameters))), ranges)
    small = (p for p in points if all(abs(v.ball()) < 1000 for v in p.values()))
    return list(islice(small, _SAMPLES))


def _require_ranges(space: Construction, scalars: Sequence[Binder]) -> None:
    """Raises `InputError` if its parts plainly give no norm at a sample of the parameters."""
    for values in _samples(space, scalars):
        with suppress(Undefined, Undecided):
            built(space).require_norm(values)


def _require(need: str, construction: Construction, scalars: tuple[Binder, ...]) -> None:
    space, samples = built(construction), _samples(construction, scalars)
    if need == "norm":
        if failure := norm_verdict(construction, scalars, SECONDS / 2).failure:
            raise InputError(f"{space} has no norm: {_fault(failure)}")
        return
    if left_to_prove(construction, smooth=True) != []:
        claim = about_vectors("smoothness", construction, scalars)
        for kink in settled([claim], SECONDS / 5, "refute"):
            if kink.counterexample:
                raise InputError(
                    f"{need} needs a smooth norm, but the two sides differ{_at(kink)}\n"
                    "Use sip_plus or sip_minus, which exist in every space."
                )
    if need == "dual" and samples and space.dual_formulas(EXACT, samples[-1]) is None:
        raise InputError(f"dual needs the dual norm of {space}, which has no known closed form")


def _fault(failure: Outcome) -> str:
    return f"{failure.claim.title} fails{_at(failure)}"


def _at(failure: Outcome) -> str:
    point = ", ".join(
        f"some {name} between {' and '.join(value['between'])}"
        if isinstance(value, dict)
        else f"{name} = {Math.of_exact(value).text}"
        for name, value in (failure.counterexample or {})["values"].items()
    )
    return point and f" at {point}"
