"""Replace the parts of a certificate that are hard to read, within a budget of work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any, cast

from flint import fmpq

from sipspaces.kernel.algebra import Atom, Poly, Rejected, lift
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, Formula
from sipspaces.kernel.statements import meaning
from sipspaces.language import InputError, parse_statement
from sipspaces.prove.goal import Draft, Goal, Proof, Search
from sipspaces.prove.library import Entry, Library, as_entry, cited_lemmas, standard_library
from sipspaces.prove.shortening.hypotheses import (
    with_values_for,
    without_idle_bounds,
    without_idle_hypotheses,
)
from sipspaces.prove.shortening.measure import all_steps, has, has_flaws, is_clumsy, length, shown
from sipspaces.prove.shortening.methods import PRUNING_WORK, QUICK, THOROUGH, Method
from sipspaces.prove.shortening.pruning import Pruner
from sipspaces.prove.text.phrases import is_auxiliary
from sipspaces.prove.work import Meter, OutOfTime, Price
from sipspaces.prove.writing import cases, shortened, written
from sipspaces.syntax.tree import Claim, Universal

MIN_WORK, MAX_WORK = 80, 1000
WORK_FOR_AN_ITERATION = 400  # Its steps are slow to check, and few of them are idle.
WORK_FOR_A_CHARACTER = 0.2
GAIN = 10  # the fewest characters that are worth a change
MAX_MEAN_VALUES = 4  # in a proof whose parts are worth polishing
_ALGEBRAIC = ("have", "use", "mean_value", "sum")


def shorten(certificate: Entry, meter: Meter, library: Library | None = None) -> Entry:
    """A certificate for the same claim that is easier to read, or else this very one.

    The caller replays it. If the meter's deadline passes, what has been gained by then is kept.
    """
    known = library or standard_library()
    library = Library(dict(known.entries), known.offers)
    for lemma in certificate["lemmas"]:
        library.add(lemma)
    # The proof for a particular space is its last lemma, and it cites the others by no step.
    is_carried, until = "space" in certificate, meter.work + MAX_WORK
    main = certificate["lemmas"][-1] if is_carried else as_entry("", certificate)
    if has(main["proof"], "induction") and parse_statement(main["claim"]).has_maps:
        until = meter.work + WORK_FOR_AN_ITERATION
    short = _entry(main, library, meter, until)
    own = {name: library.entries[name] for name in cited_lemmas(short) if is_auxiliary(name)}
    new = {name: _entry(lemma, library, meter, until) for name, lemma in own.items()}
    inner = {
        *cited_lemmas([library.entries[name] for name in library.entries if is_auxiliary(name)])
    }
    has_maps = parse_statement(main["claim"]).has_maps
    with suppress(OutOfTime):
        for name in (name for name in own if name not in inner):
            new[name] = without_idle_hypotheses(new[name], library, meter)
            if has_maps:
                new[name] = without_idle_bounds(new[name], library, meter)
    if (short, new) == (main, own):
        return certificate
    library.entries |= new
    short = with_values_for(short, new)
    if has_maps and new != own:  # The steps that met a hypothesis may have gone with it.
        lighter = Library()
        for lemma in library.needed_by(short):
            lighter.add(lemma)
        short = _pruned(short, lighter, meter, until)
    if not is_carried:
        return certificate | {"proof": short["proof"], "lemmas": library.needed_by(short)}
    earlier = [{"lemma": lemma["name"], "values": {}} for lemma in certificate["lemmas"][:-1]]
    return certificate | {"lemmas": [*library.needed_by({"proof": [*earlier, short]}), short]}


def _entry(entry: Entry, library: Library, meter: Meter, until: float) -> Entry:
    old = entry["proof"]
    if _is_about_all_values(entry) and not entry.get("vacuous"):
        entry = _pruned(entry, library, meter, until)
        if parse_statement(entry["claim"]).has_maps:  # The other methods know nothing of maps.
            return entry
        old = entry["proof"]
    if entry.get("vacuous") or not has_flaws(old) or meter.work >= until:
        return entry
    text, proof = entry["claim"], deepcopy(old)
    search = Search(Claim("", parse_statement(text), text), library, meter)
    search.draft = _Reader(search.draft.lemmas, meter)
    goal, until = (
        Goal(search, search.ctx),
        min(until, meter.work + MIN_WORK + WORK_FOR_A_CHARACTER * length(old)),
    )
    with suppress(OutOfTime, Rejected, RecursionError):
        _rewrite(goal, proof, until)
        if proof != old:
            proof = shortened(search.draft, goal.ctx, proof, meter.work + PRUNING_WORK)
    return entry if proof == old else entry | {"proof": proof}


def _is_about_all_values(entry: Entry) -> bool:
    """Whether the claim has maps, a hypothesis about all values, or a supremum."""
    said = parse_statement(entry["claim"])
    has_supremum = any(getattr(node, "op", "") == "norm_inf" for node in said.nodes)
    return said.has_maps or has_supremum or Universal in map(type, said.nodes)


def _pruned(entry: Entry, library: Library, meter: Meter, until: float) -> Entry:
    with suppress(OutOfTime, Rejected, RecursionError):
        ctx = opening(meaning(parse_statement(entry["claim"])))[1]
        pruner = Pruner(Checker(dict(library.meanings)), library, meter, until)
        proof = pruner.pruned(ctx, entry["proof"])
        if proof != entry["proof"]:  # A step may have been there only for one that is now gone.
            return entry | {"proof": pruner.pruned(ctx, proof)}
    return entry


class _Reader(Draft):
    """A draft that takes the texts of a certificate as well as terms."""

    def term(self, ctx: Context, text: Any) -> Poly:
        return lift(self._read(Checker.term, ctx, text))

    def formula(self, ctx: Context, text: Any) -> Formula:
        return cast(Formula, self._read(Checker.formula, ctx, text))

    def variables(self, ctx: Context, text: Any) -> Poly:
        return lift(self._read(Checker.variables, ctx, text))

    def number(self, text: Any) -> fmpq:
        return fmpq(text)

    def _read(self, how: Callable[..., Any], ctx: Context, text: Any) -> Any:
        if not isinstance(text, str):
            return text
        self.meter.spend(Price.CHARACTER, len(text))
        try:
            return how(self, ctx, text)
        except (InputError, KeyError) as error:
            raise Rejected("a name is not bound here") from error


@dataclass
class _Place:
    """The steps of a block from `start` on, which refute `goal`."""

    goal: Goal
    block: Proof
    start: int
    outer: _Place | None
    point: Atom | None  # the last that the mean value theorem has given
    is_replaced: bool = False

    @property
    def steps(self) -> Proof:
        return self.block[self.start :]

    @property
    def is_there(self) -> bool:
        return not self.is_replaced and (self.outer is None or self.outer.is_there)

    @property
    def is_algebraic(self) -> bool:
        """Whether one sum might do for the steps, and they do not end a mean value argument."""
        within = any("mean_value" in step for step in self.block[: self.start])
        return not within and all(step.keys() & _ALGEBRAIC for step in self.steps)

    def question(self) -> Goal:
        """The goal. The sign of a derivative is to be shown apart from what it is needed for."""
        ctx, t = self.goal.ctx, self.point
        if t is None:
            return self.goal
        return self.goal.without(
            lambda f: len(f.terms) > 2 and (t not in f.atoms or ctx.signs(f) == NULL)
        )

    def offer(self, draft: Proof) -> None:
        """Put these steps here, if they are shorter and the kernel accepts them.

        Cases give way to a clumsy sum only for a large gain, as each of them may yet be shortened.
        """
        reader, ctx, old = self.goal.search.draft, self.goal.ctx, self.steps
        new: Proof = [*written(reader, ctx, draft)]
        doubtful = not self.is_replaced and has(old, "have") and is_clumsy(new)
        if (length(new) + GAIN) * (1 + doubtful) < length(old) and reader.checks(ctx, new):
            self.block[self.start :], self.is_replaced = new, True


def _rewrite(goal: Goal, proof: Proof, until: float) -> None:
    """The whole proof is tried first and hardest, then its last sums, and then its cases."""
    meter = goal.search.meter

    def places() -> Iterator[_Place]:
        found = takewhile(lambda _: meter.work < until, _places(goal, proof, None, None))
        return (place for place in found if place.is_algebraic)

    parts = places()
    if first := next(parts, None):
        _improve(first, (*QUICK, *THOROUGH), until)
        parts = islice(places(), 1, None) if first.is_replaced else parts
    if sum("mean_value" in step for step in all_steps(proof)) <= MAX_MEAN_VALUES:
        for place in sorted(parts, key=lambda p: (len(p.steps) > 1, -length(p.steps))):
            if (
                meter.work < until
                and place.is_there
                and (place.point is None or is_clumsy(place.steps))
            ):
                _improve(place, QUICK, until)


def _places(goal: Goal, block: Proof, outer: _Place | None, point: Atom | None) -> Iterator[_Place]:
    """Each place from which on the proof has flaws, outer ones first."""
    for start, step in enumerate(shown(block)):
        if goal.ctx.absurd or not has_flaws(shown(block)[start:]):
            return
        yield (outer := _Place(goal, block, start, outer, point))
        for key, ctx in cases(goal.search.draft, goal.ctx, step):
            if has_flaws(step[key]):
                inner = Goal(goal.search, ctx, one_term=goal.one_term or "over" in step)
                yield from _places(inner, step[key], outer, point)
        point = Atom.of("scalar", step["mean_value"]) if "mean_value" in step else point
        goal = goal if "sum" in step else goal.then([step])


def _improve(place: _Place, methods: Iterable[Method], until: float) -> None:
    """Try the methods in turn, for as long as the steps have flaws and there is work to spend."""
    goal, meter = place.question(), place.goal.search.meter
    for method in methods:
        with suppress(Rejected, RecursionError):
            drafts = method(goal, place.steps, until)
            while meter.work < until and has_flaws(place.steps):
                if (draft := next(drafts, False)) is False:
                    break
                if isinstance(draft, list):
                    place.offer(draft)
