"""Outcomes that know how to show themselves, at a prompt, in a notebook and as JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sipspaces.language import InputError
from sipspaces.language.reader import UNNAMED
from sipspaces.report.notations import as_latex, as_markdown, as_text, inline_markdown, inline_text
from sipspaces.report.plots import picture, plotted
from sipspaces.report.wording import account, remark, stated, tally
from sipspaces.verdicts import Outcome, Step, Theorem
from sipspaces.verdicts.outcome import Repair, Side

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Result(Outcome):
    """A claim's verdict with its evidence. Print it, or display it in Jupyter, to read it."""

    symbols: dict[str, Any] | None = field(default=None, hash=False)
    """If the claim is a SymPy relation, the symbol that each name of its statement stands for."""

    @classmethod
    def of(cls, outcome: Outcome) -> Result:
        return cls(**vars(outcome))

    @property
    def name(self) -> str:
        return self.claim.name

    @property
    def place(self) -> str | None:
        """The file and line of a claim in a paper, where its name alone would not find it."""
        source = self.claim.source or ""
        return f"{source}:{self.claim.line}" if source.lower().endswith(".tex") else None

    @property
    def proof(self) -> str | None:
        """The numbered steps of the proof, if the claim is proved."""
        return as_text(self.steps) if self.verdict == "proved" else None

    @property
    def proof_latex(self) -> str | None:
        """The same steps as a ``proof`` environment of amsthm."""
        if self.verdict != "proved":
            return None
        return f"\\begin{{proof}}\\raggedright\n{as_latex(self.steps)}\n\\end{{proof}}"

    def as_subs(self) -> dict[Any, Any]:
        """The counterexample to a SymPy relation, as a dictionary for its ``subs``."""
        if self.symbols is None or isinstance(self.claim, Theorem):
            raise InputError("as_subs is for a claim that was given as a SymPy relation")
        if self.counterexample is None:
            raise InputError(f"there is no counterexample: the verdict is {self.verdict}")
        from sipspaces.calculus.sympy_claims import substitutions

        return substitutions(self.claim, self.symbols, self.counterexample["values"])

    def plot(self) -> Figure:
        """The graphs of the counterexample's functions of one variable."""
        return plotted(self.functions)

    def to_latex(self) -> str:
        """The claim, its verdict and the evidence, for pasting into a paper."""
        return f"\\begin{{flushleft}}\n{as_latex(self._lines())}\n\\end{{flushleft}}"

    def to_json(self) -> dict[str, Any]:
        """The claim's entry in the output of ``--json``. Keys that do not apply are left out."""
        claim = self.claim
        entry = {
            "name": claim.name,
            "title": claim.title,
            "statement": claim.text or claim.title,
            "file": claim.source,
            "line": claim.line if claim.source else None,
            "expected_false": claim.expected_false,
            "verdict": self.verdict,
            "seconds": round(self.seconds, 3),
            "conditions": [condition.text for condition in self.conditions],
            "counterexample": self.counterexample,
            "failures": [
                {
                    "comparison": failure.comparison.text,
                    "sides": list(map(_side, failure.sides)),
                }
                | ({"witness": list(map(_side, failure.witness))} if failure.witness else {})
                | ({"indices": {i: str(k) for i, k in failure.indices}} if failure.indices else {})
                for failure in self.failures
            ]
            or None,
            "proof": self.proof,
            "proof_latex": self.proof_latex,
            "follows_from": list(self.follows_from) or None,
            "vacuous": self.vacuous if self.verdict == "proved" else None,
            "instances": self.instances if self.verdict == "tested" else None,
            "tried": list(self.tried) if self.verdict in ("tested", "unknown") else None,
            "reason": "; ".join(self.reasons) or None,
            "conflict": self.conflict or None,
            "exchanged": self.exchanged and _entry(self.exchanged),
            "repairs": None if self.repairs is None else [*map(_entry, self.repairs)],
        }
        return {key: value for key, value in entry.items() if value is not None}

    def __bool__(self) -> bool:
        raise TypeError("a result is neither true nor false: compare its .verdict with 'proved'")

    def __str__(self) -> str:
        return as_text(self._lines())

    def __repr__(self) -> str:
        evidence = inline_text(remark(self))
        text = self.name if isinstance(self.claim, Theorem) else self.claim.text
        return f"<{self.verdict}: {text}{f' [{evidence}]' if evidence else ''}>"

    def _lines(self) -> list[Step]:
        claim = self.claim
        title = f" ({claim.title or self.place})" if claim.title or self.place else ""
        heading = "Claim" if claim.name == UNNAMED else f"Claim {claim.name}{title}"
        statement = stated(self)
        return [
            Step((f"{heading}: ", *statement) if statement else (heading,)),
            Step((f"Verdict: {self.verdict}.",)),
            *account(self),
        ]

    def _repr_markdown_(self) -> str:
        image = picture(self.functions)
        return as_markdown(self._lines()) + f"\n\n![The graph]({image})" * bool(image)

    def _repr_latex_(self) -> str:
        return self.to_latex()


def _entry(repair: Repair) -> dict[str, Any]:
    conditions = [condition.text for condition in repair.conditions]
    entry = {"statement": repair.statement, "verdict": repair.verdict}
    return entry | {"change": inline_text(repair.change), "conditions": conditions}


class Results(tuple[Result, ...]):
    """The results of several claims, in the order of the claims."""

    unannotated = 0
    """How many displays of the papers were not checked."""

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self), tally(self)])

    def _repr_markdown_(self) -> str:
        cells = (((r.name,), stated(r), (r.verdict,), remark(r)) for r in self)
        # A bar would end the cell, even inside mathematics.
        rows = (
            " | ".join(
                inline_markdown(cell).replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
                for cell in row
            )
            for row in cells
        )
        heading = ["Claim | Statement | Verdict | Remark", ":-- | :-- | :-- | :--"]
        return "\n".join(f"| {row} |" for row in (*heading, *rows))


def _side(side: Side) -> dict[str, Any]:
    return {
        "expression": side.expression.text,
        "value": (side.exact or side.digits).text,
        "exact": side.exact is not None,
        "digits": side.digits.text,
    }
