"""What is said about an outcome, whatever the notation it is then written in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from sipspaces.language import parse_term, to_latex
from sipspaces.language.indices import whole_at
from sipspaces.language.latex import LatexPrinter
from sipspaces.language.text import TextPrinter
from sipspaces.syntax.building import fraction
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.parser import PREDICATES
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import (
    Claim,
    Expr,
    Family,
    Interval,
    Space,
    Statement,
    Universal,
    Variable,
)
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import constant
from sipspaces.verdicts import Math, Outcome, Step, Theorem, Verdict
from sipspaces.verdicts.outcome import Function, Repair, Side

Parts = tuple[str | Math, ...]

LISTED_MEMBERS = 16
VACUOUS = "It holds only because nothing meets its hypotheses."
_CONVENTION = (
    "Here sip is linear in its second argument. Lumer's and Giles's is linear in its first."
)
_STANDING = {"proved": "proved", "tested": "tested, but not proved,"}


def stated(outcome: Outcome) -> Parts:
    """The statement: a claim's formula, or a theorem's prose if it has any."""
    claim = outcome.claim
    if isinstance(claim, Theorem):
        return (claim.text,) if claim.text else ()
    return (Math.of(claim.statement),)


def account(outcome: Outcome) -> list[Step]:
    """The evidence for the verdict: the proof, the counterexample, or what was tried."""
    lines = (
        [Step(("The claim is made where ", *_where(outcome), "."))] if outcome.conditions else []
    )
    if outcome.vacuous:
        lines.append(Step((VACUOUS,)))
    if outcome.verdict == "proved":
        lines += [Step(("Proof, checked by the kernel:",)), *outcome.steps]
    elif outcome.follows_from and not outcome.counterexample:
        lines += [Step((f"It {_follows(outcome)}. The kernel checked the deduction:",))]
        lines += outcome.steps
    if outcome.counterexample and isinstance(outcome.claim, Claim):
        lines += _refutation(outcome, outcome.claim.statement)
    elif outcome.counterexample:
        lines += _violation(outcome, outcome.counterexample.get("replay"))
    if outcome.counterexample and outcome.follows_from:
        lemmas = " or ".join(outcome.follows_from)
        lines.append(Step((f"The claim follows from what it cites, so {lemmas} is false too.",)))
    lines += _remedies(outcome)
    if outcome.verdict == "tested":
        lines.append(Step((f"It held on {_instances(outcome)}. This is not a proof.",)))
    if outcome.follows_from:
        return lines
    if outcome.reasons:
        lines.append(Step((_sentence("; ".join(outcome.reasons)),)))
    if outcome.tried and outcome.verdict in ("tested", "unknown"):
        lines.append(Step((_sentence("tried: " + "; ".join(outcome.tried)),)))
    return lines


def remark(outcome: Outcome) -> Parts:
    """The evidence in a few words, for a table."""
    if outcome.verdict == "refuted":
        nearest = [*(outcome.repairs or ()), outcome.exchanged][0]
        remedy = (f"{_STANDING[nearest.verdict]} ", *nearest.change) if nearest else ()
        return _joined(filter(None, [_witness(outcome), remedy]), "; ")
    if outcome.verdict in ("unknown", "unchecked"):
        return (_follows(outcome) if outcome.follows_from else "; ".join(outcome.reasons),)
    notes: list[Parts] = [("where ", *_where(outcome))] if outcome.conditions else []
    if outcome.vacuous:
        notes.append(("only because nothing meets its hypotheses",))
    if outcome.verdict == "tested":
        notes.insert(0, (f"not a proof: held on {_instances(outcome)}",))
        doubts = outcome.reasons if isinstance(outcome.claim, Theorem) else outcome.lemma_faults
        notes += [(doubt,) for doubt in doubts]
        notes += [(_follows(outcome),)] if outcome.follows_from else []
    return _joined(notes, "; ")


def tally(outcomes: Iterable[Outcome]) -> str:
    """How many claims got each verdict, as in "3 proved, 1 refuted; 2 not checked"."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    unchecked = counts.pop("unchecked", 0)
    checked = ", ".join(f"{counts[v]} {v}" for v in get_args(Verdict) if counts[v])
    return "; ".join(filter(None, [checked, f"{unchecked} not checked" * bool(unchecked)]))


def spelled(value: Any) -> str:
    """The values of a theorem's counterexample, given in their JSON form.

    >>> spelled({"p": "3", "data": {"X": [["0"], ["1"]], "y": ["-1", "1"]}})
    'p = 3, data.X = ((0), (1)), data.y = (-1, 1)'
    """
    if isinstance(value, list):
        return f"({', '.join(map(spelled, value))})"
    if not isinstance(value, dict):
        return str(value)
    return ", ".join(
        spelled({f"{name}.{field}": part for field, part in entry.items()})
        if isinstance(entry, dict)
        else f"{name} = {spelled(entry)}"
        for name, entry in value.items()
    )


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:].rstrip(".") + "."


def _joined(items: Iterable[Parts], separator: str) -> Parts:
    return tuple(part for item in items for part in (separator, *item))[1:]


def _where(outcome: Outcome | Repair) -> Parts:
    several = len(outcome.conditions) > 1
    return _joined(
        (("(", c, ")") if several and " or " in c.text else (c,) for c in outcome.conditions),
        " and ",
    )


def _remedies(outcome: Outcome) -> Iterator[Step]:
    """What is true in place of a refuted claim."""

    def offered(repair: Repair) -> Parts:
        where = (", where ", *_where(repair)) if repair.conditions else ()
        return (*repair.change, ": ", Math(repair.statement, repair.latex), *where)

    if outcome.exchanged:
        yield Step((_CONVENTION,))
        if outcome.repairs is None:
            standing = _STANDING[outcome.exchanged.verdict]
            yield Step((f"The claim is {standing} ", *offered(outcome.exchanged)))
    if outcome.repairs is not None:
        yield Step(("Repairs, nearest first:" if outcome.repairs else "No repair was found.",))
    for number, repair in enumerate(outcome.repairs or (), 1):
        standing = _STANDING[repair.verdict].capitalize()
        yield Step((f"{standing} ", *offered(repair)), str(number), 1)


def _follows(outcome: Outcome) -> str:
    verb = "are" if outcome.follows_from[1:] else "is"
    return f"follows from {' and '.join(outcome.follows_from)}, which {verb} only tested"


def _instances(outcome: Outcome) -> str:
    count = f"{outcome.instances} instance{'s' * (outcome.instances != 1)}"
    conditional = isinstance(outcome.claim, Claim) and outcome.claim.statement.hypothesis
    return f"{count} that met its hypotheses" if conditional else count


def _violation(outcome: Outcome, code: str | None) -> Iterator[Step]:
    """A theorem's counterexample. Its comparison is Python source, so it is set as prose."""
    if witness := _witness(outcome):
        yield Step(("Counterexample: ", *witness, "."))
    for failure in outcome.failures:
        yield Step((f"{'There' if witness else 'In fact'} {failure.comparison.text} fails:",))
        for side in failure.sides:
            if side.expression.text != side.digits.text:
                forms = {m.text: m for m in (side.exact, side.digits) if m}
                yield Step((f"{side.expression.text} = ", equated(*forms.values())), depth=1)
    if code:
        yield Step((f"To try this instance again, add --replay {code}",))


def _refutation(outcome: Outcome, statement: Statement) -> Iterator[Step]:
    witness = _witness(outcome)
    if witness:
        yield Step(("Counterexample: ", *witness, "."))
    for function in outcome.functions:
        yield from _described(function)
    yield from (Step((note,)) for note in _legend(outcome.counterexample or {}, statement))
    if statement.equivalence:
        yield Step(("One side of the equivalence holds, and the other does not.",))
    values = (outcome.counterexample or {})["values"].values()
    crossing = any(isinstance(value, dict) and "between" in value for value in values)
    opening = "There the sides of " if crossing else "There " if witness else "In fact "
    for failure in outcome.failures:
        at = _joined((_valued(name, str(k)) for name, k in failure.indices), ", ")
        is_whole = failure.comparison.text.partition("(")[0] in ("any", *PREDICATES)
        sides = list(_sides(failure.sides))
        ending = (
            ":" if sides else "." if is_whole or failure.sides else " with positive probability."
        )
        fails = (" fails at ", *at, ending) if at else (" fails" + ending,)
        if crossing:
            fails = (
                " are continuous and cross, and the hypotheses hold throughout. At the two ends:",
            )
        yield Step((opening, failure.comparison, *fails))
        yield from sides
        for vector in failure.witness[:1]:
            at_vector = equated(vector.expression, vector.exact or vector.digits)
            yield Step(("The quadratic forms show it at ", at_vector, ":"))
            yield from _sides(failure.witness[1:])


def _described(function: Function) -> Iterator[Step]:
    if not function.rows:
        yield Step(("Any ", function.name, " of its class will do."))
        return
    yield Step(("The table of ", function.name, " extends to a function of its class:"))
    yield from (Step(_joined(((u,) for u in row), ", "), depth=1) for row in function.rows)
    if function.formula:
        yield Step(("One such function is:",))
    yield from (
        Step(_joined(((u,) for u in piece), " for "), depth=1) for piece in function.formula
    )


def _sides(sides: Iterable[Side]) -> Iterator[Step]:
    """The value of each side that is not a plain number already."""
    for side in sides:
        # The digits of a matrix of fractions would only hide its entries.
        whole = side.exact and re.fullmatch(r"[-\d(), ]+|\[[-\d\[\]/, ]+", side.exact.text)
        numbers = (side.exact,) if whole else (side.exact, side.digits)
        forms = {m.text: m for m in (side.expression, *numbers) if m}
        if side.expression.text not in (side.digits.text, "0", "Id") and len(forms) > 1:
            yield Step((equated(*forms.values()),), depth=1)


def _legend(data: dict[str, Any], statement: Statement) -> Iterator[str]:
    """How to read the values of a counterexample."""
    spaces = {name: d for name, d in statement.domains.items() if isinstance(d, Space)}
    normals = [name for name, space in spaces.items() if space.domain.is_gaussian]
    if normals:
        what = "Variables" if len(normals) == len(spaces) else "Gaussian variables"
        yield f"{what} are given by their coefficients on independent standard normals."
    if any(space.member.is_dual for space in spaces.values()):
        yield "Functionals are given by their coefficients."
    if Universal in map(type, statement.nodes):
        yield "What the hypotheses say of all vectors or numbers was proved for these values."
    if "weights" in data:
        what = "Functions" if statement.domain.may_be_null else "Random variables"
        if any(space.is_random for space in spaces.values()):
            what += " and random vectors"
        yield f"{what} are given by their values on the atoms."
    named = [name for name, space in spaces.items() if space.law]
    if named and ("weights" in data or normals):
        yield f"Independent of these, with a named law: {', '.join(named)}."


def _witness(outcome: Outcome) -> Parts:
    data = outcome.counterexample or {}
    if isinstance(outcome.claim, Theorem):
        return (spelled(data["values"]),) if data["values"] else ()
    statement, given = outcome.claim.statement, data["values"]
    families, domains = statement.families, statement.domains
    values = _joined(
        (
            _nonlinear(name, statement, value)
            if name in statement.classes
            else _listed(name, families[name], given)
            if name in families
            else _valued(name, value, _has_matrices(domains[name]))
            for name, value in given.items()
        ),
        ", ",
    )
    if "p" in data:
        p = Math("inf", r"\infty") if data["p"] == "inf" else Math.of_exact(data["p"])
        values = (*values, " in ", Math(f"lp({p.text})", rf"\ell^{{{p.latex}}}"))
    if "weights" in data:
        return (*values, " on atoms of mass ", Math.of_exact(data["weights"]))
    return values


def _nonlinear(name: str, statement: Statement, value: Any) -> Parts:
    variable, is_family = Math.of(Variable(name)), name in statement.families
    if statement.classes[name].member is Type.FUNCTION:
        return (variable, " given by tables" if is_family else " given by a table")
    if is_family:
        return (variable, " the hulls of the points ", Math.of_exact(value))
    points = _joined(((Math.of_exact(point),) for point in value), " and ")
    return (variable, " the hull of " if value[1:] else " the single point ", *points)


def _has_matrices(domain: Interval | Space) -> bool:
    return isinstance(domain, Space) and domain.member.is_operator


def _valued(name: str, value: Any, is_matrix: bool = False) -> Parts:
    """A variable of a counterexample with its value, or with the interval that holds a root."""
    variable = Math.of(Variable(name))
    if isinstance(value, dict):
        low, high = map(Math.of_exact, value["between"])
        return ("some ", variable, " between ", low, " and ", high)
    return (equated(variable, Math.of_exact(value, is_matrix)),)


def _listed(name: str, family: Family, values: dict[str, Any]) -> Parts:
    """A family with its members, as in ``x[0..2] = (1, 0, 1)``."""
    ends = (end for interval in family.ranges for end in interval.ends)
    point = {n: constant(parse_term(values[n])) for end in ends for n in names_in(end)}

    def known(node: Any) -> Any:
        k = whole_at(node, point) if isinstance(node, Expr) else None
        return node if k is None else fraction(k)

    ranges = rebuilt(family.ranges, known)
    latex, count = LatexPrinter().shaped(name, ranges), len(values[name])
    if isinstance(values[name], dict):
        law = {key: Math.of_exact(entry) for key, entry in values[name]["iid"].items()}
        head = Math(TextPrinter().shaped(name, ranges), latex)
        return (head, " iid with values ", law["values"], " of probability ", law["weights"])
    if len(ranges) == 1 and count < 3:
        latex = ", ".join(latex.split(r", \dots, ")[:count])
    latex = LatexPrinter().brackets(latex) if count else to_latex(Variable(name))
    head = Math(TextPrinter().shaped(name, ranges), latex)
    has_matrices = _has_matrices(family.domain)
    if count > LISTED_MEMBERS and values[name] == values[name][:1] * count:
        return (head, " all equal to ", Math.of_exact(values[name][0], has_matrices))
    return (equated(head, Math.of_exact(values[name], has_matrices)),)


def equated(*forms: Math) -> Math:
    return Math(" = ".join(f.text for f in forms), " = ".join(f.latex for f in forms))
