"""Runs the prover and the refuter apart on generated claims. No claim may get both verdicts.

Half of the claims come from a grammar, and half from changing one or two places in a true claim.
With --sums, --joint, --maps or --functions, most come from the laws in soundness_sums.py and its
like. With --all, the five kinds take turns.
"""

import argparse
import random
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from pathlib import Path

from soundness_functions import about_functions
from soundness_joint import about_joint_laws
from soundness_maps import about_maps
from soundness_sums import about_sums

from sipspaces.evaluate.claim import is_unrolled
from sipspaces.language import InputError, parse_typed, read_claims
from sipspaces.syntax.tree import Apply, Universal
from sipspaces.verdicts import Batch, Settings, checked_batch
from sipspaces.verdicts.jobs import dask_executor

LONGEST = 30  # seconds, in case a search counts too little work
CONSTANTS = ["1", "2", "2", "3", "4", "1/2", "3/2", "sqrt(2)"]
RANGES = ["R", "R", "[0, inf)", "(0, inf)", "[0, 1]", "(-1, 1)", "(-inf, 0]", "[1, 2]"]
RELATIONS = ["<=", "<=", "<=", ">=", "<", "=", "!="]
SMOOTH = ["hilbert", "smooth", "lp(3)", "lp(3/2)", "lp(p)", "lp(4, dim=2)", "lp(3, dim=1)"]
SMOOTH += ["gram([[2, 1], [1, 1]])", "lp(3, weights=[1, 2])", "schatten(4, 2, 2)"]
ROUGH = ["normed", "lp(1)", "lp(inf)", "lp(inf, dim=2)", "normed(max(abs(x1), abs(x1 + x2)))"]
MEASURES = ["functions", "random", "gaussian"]
# Each pattern, and what may take its place.
CHANGES = [
    (r"<=(?!>)", ["<", ">=", "="]),
    (r">=", [">", "<=", "="]),
    (r"(?<![<>!])=(?!>)", ["<=", ">=", "<", "!="]),
    (r"(?<![<=])=>", ["<=>"]),
    (r" \+ ", [" - "]),
    (r" - ", [" + "]),
    (r"\band\b", ["or"]),
    (r"(?<![\w.])\d+(?![\w.])", ["0", "1", "2", "3", "(1/2)", "({} + 1/100)", "({} - 1/100)"]),
    (r"\[\d+, (\d+|inf)[\])]|\(\d+, (\d+|inf)[\])]", ["R", "[0, inf)", "[1, inf)", "(1, 2]"]),
    (r"\b(hilbert|smooth|normed|lp\(\w+\))", [*SMOOTH, *ROUGH]),
    (r"\b(random|gaussian|functions)\b", MEASURES),
    (r"\babs\(", ["(", "sign(", "-abs("]),
    (r"\b(max|min)\(", ["max(", "min("]),
    (r"\bsip(_plus|_minus)?\(", ["sip_plus(", "sip_minus("]),
    (r"\b[xyz]\b(?=.*$)(?!.*:)", ["x", "y", "(-{})", "(2*{})"]),
    (r"\b[XY]\b(?!.*:)", ["X", "Y", "(-{})", "abs({})", "({} + 1)"]),
    (r"(?<=: )[^:;]*?(?<!<)=> ", [""]),
]


def number(rng, leaf, depth):
    """An expression in the leaves, with every function of numbers."""
    if depth == 0 or rng.random() < 0.15:
        return leaf() if rng.random() < 0.85 else rng.choice(CONSTANTS)
    forms = ["({} + {})", "({} - {})", "{}*{}", "{}*{}", "({})^2", "abs({})", "max({}, {})"] * 3
    forms += ["min({}, {})", "{}/({})", "sqrt({})", "sign({})", "exp({})", "log({})", "({})^3"]
    forms += ["spow({}, 1/2)", "abs({})^(3/2)", "abs({})^p", "({})^(p - 1)"]
    return rng.choice(forms).format(*(number(rng, leaf, depth - 1) for _ in "ab"))


def by_grammar(rng):
    domain = rng.choice(["scalars", "smooth", "smooth", "rough", *MEASURES])
    binders = [f"a in {rng.choice(RANGES)}"]

    def vector():
        return rng.choice(["x", "y", "x", "y", "x + y", "x - y", "x + a*y", "-x", "a*x", "x - x"])

    def pointwise():
        return number(rng, lambda: rng.choice("XXYYa"), rng.randrange(3))

    def leaf():
        if domain == "scalars":
            return rng.choice("aab")
        if domain in MEASURES:
            forms = ["E({})"] * 5 + ["Var({})", "Cov({}, {})", "P({} > {})", "P({} = 0)"]
            form = "integral({})" if domain == "functions" else rng.choice(forms)
            return form.format(pointwise(), pointwise())
        forms = ["norm({})"] * 3 + ["sip_plus({}, {})", "sip_minus({}, {})"]
        return rng.choice(forms + ["sip({}, {})"] * 2 * (domain == "smooth")).format(
            vector(), vector()
        )

    def comparison(depth):
        """The two sides share their leaves, so that the comparison is often true or nearly so."""
        leaves = [leaf() for _ in range(rng.randint(1, 3))]
        left, right = (number(rng, lambda: rng.choice(leaves), depth) for _ in "lr")
        right = rng.choice([right, right, "0", f"{left} + {right}", f"abs({left})", leaf()])
        return f"{left} {rng.choice(RELATIONS)} {right}"

    if domain == "scalars":
        binders.append(f"b in {rng.choice(RANGES)}")
    elif domain in MEASURES:
        binders.append(f"X, Y in {domain}")
    else:
        binders.append(f"x, y in {rng.choice(SMOOTH if domain == 'smooth' else ROUGH)}")
    body = comparison(rng.randint(1, 2))
    if rng.random() < 0.4:
        everywhere = [f"{pointwise()} {rng.choice(RELATIONS)} 0"] * (domain in MEASURES)
        body = (
            f"{rng.choice([comparison(1), *everywhere])} {rng.choice(['=>'] * 5 + ['<=>'])} {body}"
        )
    text = f"{'; '.join(binders)}: {body}"
    exponent = f"p in {rng.choice(['(1, inf)', '(1, 2]', '[2, inf)'])}; "
    return f"forall {exponent * bool(re.search(r'[( ^]p[) ]|[(^]p$', text))}{text}"


def by_mutation(rng, true_claims):
    text = rng.choice(true_claims)
    for _ in range(rng.choice([1, 1, 2])):
        places = [(m, new) for pattern, new in CHANGES for m in re.finditer(pattern, text)]
        if not places:
            break
        match, new = rng.choice(places)
        text = text[: match.start()] + rng.choice(new).format(match[0]) + text[match.end() :]
    return text


# For each kind of claim: how one is drawn, how often a true claim is changed instead, and the work.
KINDS = {
    "plain": (by_grammar, 2, 90),
    "sums": (about_sums, 8, 90),
    "joint": (about_joint_laws, 12, 45),
    "maps": (about_maps, 12, 40),
    "functions": (about_functions, 12, 90),
}
OPTIONS = {
    "sums": "families and sums",
    "joint": "independence and conditioning",
    "maps": "functionals, operators and several norms",
    "functions": "convex, smooth and Lipschitz functions, and convex sets",
    "all": "each kind in turn",
}


def kind_of(statement):
    """The last of the kinds that has something which the statement uses."""
    if statement.classes:
        return "functions"
    ops = {node.op for node in statement.nodes if isinstance(node, Apply)}
    has_norms = statement.has_coordinates or ops & {"norm_q", "norm_inf"}
    if statement.has_maps or has_norms or Universal in map(type, statement.nodes):
        return "maps"
    return "joint" if statement.has_joint_law else "sums" if is_unrolled(statement) else "plain"


@cache
def known_claims():
    """The true claims of the benchmarks."""
    files = sorted(Path(__file__).parent.glob("*.sip"))
    return [c for file in files for c in read_claims(file) if not c.expected_false]


def generated(seed, kind="plain"):
    """Distinct claims of one kind that the language accepts, without end."""
    if kind == "all":
        yield from chain.from_iterable(zip(*(generated(seed, k) for k in KINDS), strict=True))
    rng = random.Random(seed)
    true_claims = [c.text for c in known_claims() if kind_of(c.statement) == kind]
    seen, (draw, period, _) = set(true_claims), KINDS[kind]
    while True:
        text = draw(rng) if len(seen) % period else by_mutation(rng, true_claims)
        with suppress(InputError):
            if text not in seen:
                (claim,) = parse_typed(text)
                checked_batch([[claim]], Settings())
                seen.add(text)
                yield claim


def work_for(kind):
    """The usual work of a search. A run of all kinds has the most that any of them has."""
    return max(work for name, (*_, work) in KINDS.items() if kind in (name, "all"))


def verdicts(claims, work, jobs=None, executor=None):
    """The outcome of each claim, as it comes, when each search gets one turn of that much work.

    The refuter runs after a proof too. It has only a third as much if there is no proof to attack.
    """
    batch = Batch([[claim] for claim in claims], Settings(LONGEST, work=work))
    with batch.running(jobs, executor) as settled:
        yield from (batch.outcomes[index] for index in settled)


def faults(outcome):
    """What went wrong in a search, short of a wrong verdict."""
    return [r for r in outcome.reasons if re.search("refused|broke down|error|crashed|failed", r)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=int, help="for each search; 1000 is about 1 s")
    for kind, about in OPTIONS.items():
        parser.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=about)
    parser.set_defaults(kind="plain")
    parser.add_argument("--jobs", type=int, help="claims checked at once")
    parser.add_argument("--cluster", metavar="ADDRESS", help="of a Dask scheduler")
    options, counts = parser.parse_args(), Counter(proved=0, refuted=0, both=0, neither=0)
    claims, start = islice(generated(options.seed, options.kind), options.count), time.monotonic()
    work = options.work or work_for(options.kind)
    with dask_executor(options.cluster) as executor:
        for outcome in verdicts(claims, work, options.jobs, executor):
            verdict = "both" if outcome.conflict else outcome.verdict
            counts[verdict if verdict in counts else "neither"] += 1
            for fault in ["BOTH VERDICTS"] if outcome.conflict else faults(outcome):
                print(f"{fault}: {outcome.claim.text}")
            if counts.total() % 100 == 0 or counts.total() == options.count:
                seconds = time.monotonic() - start
                print(f"{counts.total()} claims in {seconds:.0f} s: {dict(counts)}", flush=True)
    sys.exit(bool(counts["both"]))


if __name__ == "__main__":
    main()
