"""Times `max_margin` at 50 certified digits beside CVXPY with Clarabel, and beside SVC at p = 2.

Every solver gets the same array of floats and is timed from there to its answer, in one process,
turn by turn. A time is the best of the repeats. "Digits" is how many of a peer's agree with the
certified margin. The exit status is 1 if `max_margin` certifies fewer than 50.
"""

import math
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import cvxpy as cp
import numpy as np
import typer
from sklearn.svm import SVC

from sipspaces.margin import max_margin, read_data
from sipspaces.spaces import Lp

SIZES = ["iris", "200x20", "2000x50", "100x2000", "20000x50"]
GROWTH = ["20000x50", "60000x50", "200000x50"]
SECONDS = 5  # spent on repeats of one comparison, of which there are at least three


def make_data(size: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Standard normal points, cut by a random hyperplane and each moved 0.1 away from it."""
    if size == "iris":
        table = read_data(Path(__file__).parents[1] / "data" / "iris.csv")
        return np.array(table.X, dtype=float), np.where(np.array(table.y) == "setosa", -1, 1)
    m, n = map(int, size.split("x"))
    random = np.random.default_rng(seed)
    points, normal = random.normal(size=(m, n)), random.normal(size=n)
    labels = np.where(points @ normal > 0, 1, -1)
    return points + np.outer(labels, 0.1 * normal / np.linalg.norm(normal)), labels


def ours(points: np.ndarray, labels: np.ndarray, p: Fraction) -> float:
    return float(max_margin(points, labels, Lp(p), digits=50).margin)


def clarabel(points: np.ndarray, labels: np.ndarray, p: Fraction) -> float:
    functional, offset = cp.Variable(points.shape[1]), cp.Variable()
    constraints = [cp.multiply(labels, points @ functional + offset) >= 1]
    problem = cp.Problem(cp.Minimize(cp.pnorm(functional, p / (p - 1))), constraints)
    return 1 / problem.solve(solver=cp.CLARABEL)


def svc(points: np.ndarray, labels: np.ndarray, p: Fraction) -> float:
    return 1 / np.linalg.norm(SVC(kernel="linear", C=1e10).fit(points, labels).coef_)


def compared(peer: Callable[..., float], size: str, p: Fraction, seed: int) -> str:
    """One row of a table."""
    points, labels = make_data(size, seed)
    if (certified := max_margin(points, labels, Lp(p), digits=50).digits) < 50:
        sys.exit(f"only {certified} digits were certified on {size} at p = {p}")
    times, margins = {ours: [], peer: []}, {}
    while len(times[peer]) < 3 or sum(times[peer]) + sum(times[ours]) < SECONDS:
        for solver, spent in times.items():
            start = time.perf_counter()
            margins[solver] = solver(points, labels, p)
            spent.append(time.perf_counter() - start)
    mine, theirs = map(min, times.values())
    digits = -math.log10(max(abs(margins[peer] / margins[ours] - 1), 1e-16))
    cells = size, p, f"{1e3 * mine:.1f}", f"{1e3 * theirs:.1f}", f"{theirs / mine:.2f}", int(digits)
    return "| " + " | ".join(map(str, cells)) + " |"


def grown(size: str, seed: int) -> str:
    points, labels = make_data(size, seed)
    times = []
    for _ in range(3):
        start = time.perf_counter()
        ours(points, labels, Fraction(3))
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    ours(points, labels, Fraction(3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    milliseconds = 1e3 * min(times)
    return f"| {size} | {milliseconds:.0f} | {points.nbytes / 1e6:.0f} | {peak / 1e6:.0f} |"


def main(
    sizes: Annotated[list[str] | None, typer.Argument(help="iris, or ROWSxCOLUMNS.")] = None,
    seed: int = 0,
) -> None:
    warnings.simplefilter("ignore")
    for name, peer, exponents in (("CVXPY", clarabel, ["3/2", 3, 4]), ("SVC", svc, [2])):
        print(f"\n| Data | p | Ours, ms | {name}, ms | Ratio | Its digits |\n" + "|---" * 6 + "|")
        for size in sizes or SIZES:
            for p in exponents:
                print(compared(peer, size, Fraction(p), seed), flush=True)
    if not sizes:
        print("\n| Data | Ours at p = 3, ms | The points, MB | Peak beyond them, MB |")
        print("|---" * 4 + "|", *(grown(size, seed) for size in GROWTH), sep="\n")


if __name__ == "__main__":
    typer.run(main)
