"""Finds ten worst cases of gradient descent with `best` and with PEPit, in one run.

PEPit solves each for L = 1 in floats. `best` proves it for every L, and refutes a smaller value.
The exit status is 1 if the two differ.
"""

import statistics
import time
from fractions import Fraction

import typer
from PEPit import PEP
from PEPit.functions import SmoothStronglyConvexFunction

import sipspaces as ss

# Each measure of progress at x, as a claim has it and as PEPit does. All scale as f does.
MEASURES = {
    "gap": ("(f({x}) - f(z))", lambda f, x, z: f(x) - f(z)),
    "distance": ("L*norm({x} - z)^2", lambda f, x, z: (x - z) ** 2),
    "gradient": ("norm(grad(f, {x}))^2/L", lambda f, x, z: f.gradient(x) ** 2),
}
# The ratio m/L, the steps times L, and the measures at the end and at the start.
PROBLEMS = [
    ("0", ["1"], "gap", "distance"),
    ("0", ["3/2"], "gap", "distance"),
    ("0", ["7/4"], "gap", "distance"),
    ("0", ["1"], "gradient", "distance"),
    ("1/10", ["1"], "distance", "distance"),
    ("0", ["1", "1"], "gap", "distance"),
    ("0", ["1/2", "1"], "gap", "distance"),
    ("0", ["1", "1"], "gradient", "gap"),
    ("1/4", ["1", "1"], "gap", "gap"),
    ("1/3", ["3/2", "3/2"], "gradient", "gradient"),
]


def as_claim(ratio, steps, end, start):
    strong = "" if ratio == "0" else f"strong={ratio}*L, "
    lets = (f"let x{k + 1} = x{k} - {h}*grad(f, x{k})/L; " for k, h in enumerate(steps))
    last, first = MEASURES[end][0].format(x=f"x{len(steps)}"), MEASURES[start][0].format(x="x0")
    binders = f"L in (0, inf); f in convex(hilbert, {strong}smooth=L); x0, z in hilbert"
    return f"forall {binders}: {''.join(lets)}grad(f, z) = 0 => {last} <= C*{first}"


def by_pepit(ratio, steps, end, start):
    problem = PEP()
    f = problem.declare_function(SmoothStronglyConvexFunction, mu=float(Fraction(ratio)), L=1.0)
    z, x = f.stationary_point(), problem.set_initial_point()
    problem.set_initial_condition(MEASURES[start][1](f, x, z) <= 1)
    for h in steps:
        x = x - float(Fraction(h)) * f.gradient(x)
    problem.set_performance_metric(MEASURES[end][1](f, x, z))
    return problem.solve(verbose=0, solver="CLARABEL")


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def main(timeout: float = 40) -> None:
    by_pepit(*PROBLEMS[0])  # Its imports are not timed.
    same, ratios = 0, []
    for problem in PROBLEMS:
        theirs, their_time = timed(by_pepit, *problem)
        ours, our_time = timed(ss.best, "C", as_claim(*problem), timeout=timeout)
        same += bool(ours.proved) and abs(Fraction(ours.proved) - theirs) < 1e-6
        ratios.append(our_time / their_time)
        print(f"{problem}: {ours!r} in {our_time:.1f} s; PEPit {theirs:.7f} in {their_time:.2f} s")
    print(f"The same value, with a proof: {same} of {len(PROBLEMS)}")
    print(f"Our time is a median of {statistics.median(ratios):.0f} times PEPit's")
    raise typer.Exit(same < len(PROBLEMS))


if __name__ == "__main__":
    typer.run(main)
