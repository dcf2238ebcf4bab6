"""What is said about an outcome, whatever the notation it is then written in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from sipspaces.language.tree import Variable
from sipspaces.verdicts import Math, Outcome, Step, Verdict

Parts = tuple[str | Math, ...]

VACUOUS = "It holds only because nothing meets its hypotheses."
_VALUES_ARE = {
    "functions": "Functions are given by their values on the atoms.",
    "random": "Random variables are given by their values on the atoms.",
    "gaussian": "Variables are given by their coefficients on independent standard normals.",
}


def account(outcome: Outcome) -> list[Step]:
    """The evidence for the verdict: the proof, the counterexample, or what was tried."""
    lines = (
        [Step(("The claim is made where ", *_where(outcome), "."))] if outcome.conditions else []
    )
    if outcome.vacuous:
        lines.append(Step((VACUOUS,)))
    if outcome.verdict == "proved":
        lines += [Step(("Proof, checked by the kernel:",)), *outcome.steps]
    if outcome.counterexample:
        lines += _refutation(outcome)
    if outcome.verdict == "tested":
        lines.append(Step((f"It held on {_instances(outcome)}. This is not a proof.",)))
    if outcome.reasons:
        lines.append(Step((_sentence("; ".join(outcome.reasons)),)))
    if outcome.tried and outcome.verdict in ("tested", "unknown"):
        lines.append(Step((_sentence("tried: " + "; ".join(outcome.tried)),)))
    return lines


def remark(outcome: Outcome) -> Parts:
    """The evidence in a few words, for a table."""
    if outcome.verdict == "refuted":
        return _witness(outcome)
    if outcome.verdict == "unknown":
        return ("; ".join(outcome.reasons),)
    notes: list[Parts] = [("where ", *_where(outcome))] if outcome.conditions else []
    if outcome.vacuous:
        notes.append(("only because nothing meets its hypotheses",))
    if outcome.verdict == "tested":
        notes.insert(0, (f"not a proof: held on {_instances(outcome)}",))
        notes += [(fault,) for fault in outcome.lemma_faults]
    return _joined(notes, "; ")


def tally(outcomes: Iterable[Outcome]) -> str:
    """How many claims got each verdict, as in "3 proved, 1 refuted"."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    return ", ".join(f"{counts[v]} {v}" for v in get_args(Verdict) if counts[v])


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:].rstrip(".") + "."


def _joined(items: Iterable[Parts], separator: str) -> Parts:
    return tuple(part for item in items for part in (separator, *item))[1:]


def _where(outcome: Outcome) -> Parts:
    several = len(outcome.conditions) > 1
    return _joined(
        (("(", c, ")") if several and " or " in c.text else (c,) for c in outcome.conditions),
        " and ",
    )


def _instances(outcome: Outcome) -> str:
    count = f"{outcome.instances} instance{'s' * (outcome.instances != 1)}"
    return f"{count} that met its hypotheses" if outcome.claim.statement.hypothesis else count


def _refutation(outcome: Outcome) -> Iterator[Step]:
    statement = outcome.claim.statement
    if statement.binders:
        yield Step(("Counterexample: ", *_witness(outcome), "."))
    if statement.space and statement.space.kind in _VALUES_ARE:
        yield Step((_VALUES_ARE[statement.space.kind],))
    if statement.equivalence:
        yield Step(("One side of the equivalence holds, and the other does not.",))
    for failure in outcome.failures:
        ending = " fails:" if failure.sides else " fails with positive probability."
        yield Step(("There " if statement.binders else "In fact ", failure.comparison, ending))
        for side in failure.sides:
            whole = side.exact and re.fullmatch(r"[-\d(), ]+", side.exact.text)
            values = (side.exact,) if whole else (side.exact, side.digits)
            forms = {m.text: m for m in (side.expression, *values) if m}
            if side.expression.text != side.digits.text and len(forms) > 1:
                yield Step((equated(*forms.values()),), depth=1)


def _witness(outcome: Outcome) -> Parts:
    data = outcome.counterexample or {}
    values = _joined(
        (
            (equated(Math.of(Variable(name)), Math.of_exact(value)),)
            for name, value in data.get("values", {}).items()
        ),
        ", ",
    )
    if "p" in data:
        p = Math("inf", r"\infty") if data["p"] == "inf" else Math.of_exact(data["p"])
        return (*values, " in ", Math(f"lp({p.text})", rf"\ell^{{{p.latex}}}"))
    if "weights" in data:
        return (*values, " on atoms of mass ", Math.of_exact(data["weights"]))
    return values


def equated(*forms: Math) -> Math:
    return Math(" = ".join(f.text for f in forms), " = ".join(f.latex for f in forms))
