"""Verdicts on tensors, with their evidence checked again by SymPy."""

import math
import random
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
import sympy
from flint import fmpq, fmpq_poly

from sipspaces import InputError
from sipspaces.moments import admissibility
from sipspaces.moments.admissible.evidence import Conjugates, Separation, represents
from sipspaces.moments.admissible.tensor import as_tensor
from sipspaces.moments.polynomials import polynomials


def counts(n, order):
    return [a for a in product(range(order + 1), repeat=n) if sum(a) == order]


def from_atoms(atoms, order):
    n = len(atoms[0][1])
    return {a: sum(w * math.prod(map(pow, x, a)) for w, x in atoms) for a in counts(n, order)}


def random_atoms(n, count, seed):
    draw = random.Random(seed)
    return [(draw.randint(1, 5), [draw.randint(-6, 6) for _ in range(n)]) for _ in range(count)]


def permuted(entries):
    return {(*p, *a[3:]): m for a, m in entries.items() for p in permutations(a[:3])}


def gaussian(n, order):
    normal = [0 if k % 2 else math.prod(range(1, k, 2)) for k in range(order + 1)]
    return {a: math.prod(normal[k] for k in a) for a in counts(n, order)}


def assert_yes(entries, answer):
    record, order = answer.to_json(), sum(next(iter(entries)))
    assert record["verdict"] == "yes"
    exact = [
        (sympy.S(a["weight"]), list(map(sympy.S, a["features"])))
        for a in record["atoms"]
        if a["exact"]
    ]
    roots = [
        (sympy.S(a["weight"]).subs("t", t), [sympy.S(x).subs("t", t) for x in a["features"]])
        for a in record.get("algebraic", ())
        for t in sympy.Poly(sympy.S(a["roots_of"])).nroots(60)
    ]
    assert len(exact + roots) == len(record["atoms"])
    assert all(w > 0 and all(c.is_real for c in x) for w, x in exact + roots)
    for a, m in from_atoms(exact + roots, order).items():
        assert abs(sympy.expand(m) - entries.get(a, 0)) <= (1e-30 if roots else 0)


def assert_no(entries, answer):
    record = answer.to_json()
    assert record["verdict"] == "no"
    xs = sympy.symbols(record["points"])
    form, multiplier = (sympy.Poly(sympy.S(record[key]), *xs) for key in ("form", "multiplier"))
    squares = [
        (sympy.S(s["weight"]), sympy.Poly(sympy.S(s["root"]), *xs)) for s in record["squares"]
    ]
    assert all(w > 0 for w, _ in squares)
    assert (sum(w * q**2 for w, q in squares) - multiplier * form).is_zero
    assert sum(c * entries.get(a, 0) for a, c in form.terms()) == sympy.S(record["pairing"]) < 0


ROBINSON = permuted({(6, 0, 0): 11, (4, 2, 0): 7, (2, 2, 2): 2})
MOTZKIN = {(4, 2, 0): 1, (2, 4, 0): 1, (0, 0, 6): 1, (2, 2, 2): 2, (2, 0, 4): 5, (0, 2, 4): 5}
MOTZKIN |= {(4, 0, 2): 49, (0, 4, 2): 49, (6, 0, 0): 2211, (0, 6, 0): 2211}
CHOI_LAM = permuted({(4, 0, 0, 0): 17, (2, 2, 0, 0): 1, (2, 0, 0, 2): 5, (0, 0, 0, 4): 4})
CHOI_LAM[1, 1, 1, 1] = 2


def mixed(entries, matrix):
    """The tensor of the features matrix Phi."""
    xs = sympy.symbols(f"x:{len(matrix[0])}")
    lines = [sympy.Poly(np.dot(row, xs), *xs) for row in matrix]
    return {
        a: sum(c * entries.get(b, 0) for b, c in math.prod(map(pow, lines, a)).terms())
        for a in counts(len(matrix), sum(next(iter(entries))))
    }


@pytest.mark.parametrize(
    "entries",
    [
        ROBINSON,
        MOTZKIN,
        CHOI_LAM,
        mixed(MOTZKIN, [[1, 2, 0], [1000, 1999, 1], [0, -1, 3]]),
        mixed(ROBINSON, [[1, 1, 0], [2, 2, 0], [0, 1, -1], [1, 0, 3]]),
        {a: Fraction(m, 10**40) for a, m in CHOI_LAM.items()},
        {(*a, 0): m for a, m in CHOI_LAM.items()} | {(0, 0, 0, 0, 4): 1},
    ],
)
def test_semidefinite_tensors_that_are_no_moments_are_refuted(entries):
    answer = admissibility(entries)
    assert_no(entries, answer)
    assert answer.to_json()["multiplier"] != "1"


@pytest.mark.parametrize(
    "moments", [[1, 1, 0, 1, 1], [-1, 0, 1], [0, 1, 0], [1, 0, 0, 1, 5], [1, "1.00000001", 1]]
)
def test_a_square_refutes_what_is_not_semidefinite(moments):
    entries = {(len(moments) - 1 - k, k): Fraction(m) for k, m in enumerate(moments)}
    assert_no(entries, admissibility(moments))


@pytest.mark.parametrize(
    ("n", "order", "count"),
    [(1, 4, 1), (2, 4, 2), (2, 8, 3), (3, 4, 3), (3, 6, 6), (3, 6, 7), (4, 4, 6), (5, 4, 2)],
)
def test_few_atoms_are_recovered(n, order, count):
    entries = from_atoms(random_atoms(n, count, 1), order)
    answer = admissibility(entries)
    assert_yes(entries, answer)
    assert len(answer.atoms) == count


@pytest.mark.parametrize(
    "entries",
    [
        gaussian(2, 4),
        gaussian(2, 10),
        gaussian(4, 4),
        gaussian(3, 6),
        {(4, 0): 1, (0, 4): 1},
        from_atoms(random_atoms(5, 9, 0), 2),
        from_atoms(random_atoms(2, 9, 0), 6),
        from_atoms(random_atoms(3, 14, 0), 6),
        from_atoms(random_atoms(4, 12, 0), 4),
    ],
)
def test_moments_get_atoms(entries):
    assert_yes(entries, admissibility(entries))


def test_a_flat_tensor_with_irrational_atoms():
    # The atoms are (1, t, t^2) for the three real roots of t^3 - 3t + 1, by their power sums.
    sums = [3, 0, 6]
    for _ in range(6):
        sums.append(3 * sums[-2] - sums[-3])
    entries = {a: sums[a[1] + 2 * a[2]] for a in counts(3, 4)}
    answer = admissibility(entries)
    assert_yes(entries, answer)
    roots = sorted(2 * math.cos(2 * math.pi * k / 9) for k in (1, 2, 4))
    assert [float(a.features[1].rstrip(".")) for a in answer.atoms] == pytest.approx(roots)


def test_hilberts_case_needs_no_atoms():
    # The uniform law on the circle y^2 + z^2 = 3 x^2, which has no rational point.
    entries = {(4, 0, 0): 8, (2, 2, 0): 12, (2, 0, 2): 12, (0, 4, 0): 27, (0, 0, 4): 27}
    answer = admissibility(entries | {(0, 2, 2): 9})
    assert (answer.verdict, answer.atoms) == ("yes", None) and "Hilbert" in answer.reason


def test_moments_beyond_the_searches_are_undecided_and_never_refuted():
    sphere = {(0, *a): m for a, m in gaussian(3, 4).items()} | {(4, 0, 0, 0): Fraction(15, 49)}
    sphere |= {(2, *a): Fraction(5 * m, 7) for a, m in gaussian(3, 2).items()}
    assert admissibility(sphere).verdict == "undecided"  # y^2 + z^2 + w^2 = 7 x^2


def test_wrong_evidence_fails_its_check():
    x, y = polynomials(2).gens()
    tensor, one = as_tensor([1, 0, -1]), fmpq(1)
    assert Separation(y**2, [(one, y)], [], 0).refutes(tensor)
    assert not Separation(x**2, [(one, x)], [], 0).refutes(tensor)
    assert not Separation(-(x**2), [(-one, x)], [], 0).refutes(tensor)
    assert not Separation(-(x**2), [(one, x)], [], 0).refutes(tensor)
    assert not Separation(-(x**2), [], [0 * x], 1).refutes(tensor)
    assert not represents([Conjugates.rational(one, [1, 0])], tensor)
    assert not represents(
        [Conjugates.rational(one, [1, 0]), Conjugates.rational(-one, [0, 1])], tensor
    )
    t = fmpq_poly([0, 1])
    assert not represents([Conjugates(t**2 + 1, t, (t**0, t))], tensor)


def test_conjugate_atoms_with_rational_weights():
    """The power sums of the roots 2 cos(2 pi k/9) of t^3 - 3t + 1, for k = 1, 2, 4."""
    atoms = admissibility([3, 0, 6, -3, 18, -15, 57]).to_json()["atoms"]
    assert [(a["weight"], a["exact"]) for a in atoms] == [("1", False)] * 3
    roots = [2 * math.cos(2 * math.pi * k / 9) for k in (4, 2, 1)]
    assert [float(a["features"][1]) for a in atoms] == pytest.approx(roots, abs=1e-11)


def test_a_no_that_rounding_could_explain_says_so():
    assert "rounded" in admissibility([1, "1.0000000000000001", 1]).reason
    assert "rounded" not in admissibility([1, 2, 1]).reason


def test_floats_get_no_refusal_that_their_rounding_explains():
    for seed in range(6):
        points = np.random.default_rng(seed).normal(size=(3, 2))
        assert admissibility(np.cov(points)).verdict == "yes"
        assert admissibility(np.corrcoef(points).astype(np.float32)).verdict == "yes"
        powers = np.einsum("ia,ja,ka,la->ijkl", *[points] * 4)
        assert admissibility(powers).verdict != "no"
    assert admissibility([[1, 1 + 1e-10], [1 + 1e-10, 1]]).verdict == "no"
    assert admissibility({a: m / 7 for a, m in ROBINSON.items()}).verdict == "no"


CLEAN = "u,v,value\n4,0,5\n3,1,-4\n2,2,14\n1,3,-22\n0,4,50.5\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , ").replace("-", "−"),
        "Moments of 2024, by hand\n\n# a remark\n" + CLEAN.replace("\n", ",,\n,,,,\n"),
        "```csv\n" + CLEAN.replace("value\n4,0", "value\n-,-,-\n4E+00,0E+00") + "```",
        "Value,u,v,Remarks\n5,4,0,ok\n-4,3,1,\n14,2,2\n-22,1,3,ok\n50.5,0,4,ok\n",
        CLEAN.replace("50.5", '"101/2"') + "4.0,0,5e0\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "m.csv").write_bytes(text.encode())
    expected = admissibility([5, -4, 14, -22, "101/2"]).to_json() | {"points": ["u", "v"]}
    assert admissibility(tmp_path / "m.csv").to_json() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no entry"),
        ("4,0,abc\n0,4,1", "line 1, column 3: 'abc' is not a number"),
        ("4,0,1\n3,0,1", "line 2: these counts add up to 3"),
        ("4,0,1\n4,0,2", "lines 1 and 2 give one entry two values"),
        ("4,0,1\n0,4,1\n2,2,0,5", "4 cells"),
        ("4;0;1,500", "two readings"),
        ("x,y,value\n4,0,1,5\n0,4,1,5", "4 cells where the table has 3"),
        ("3,0,1", "even"),
        ("x,y,value\n#DIV/0!,0,5\n0,4,1", "line 2.* '#DIV/0!' is not a number"),
        ("x,y,value\nn/a,n/a,5\n0,4,1", "line 2.* 'n/a' is not a number"),
        ("4,0,1\n0,4,", "line 2.* empty"),
        ("4,0,1\n5,-1,1", "-1 is no count"),
        ("0,1,2,3,4\n6,0,0,0,1", "two readings"),
    ],
)
def test_bad_tables(tmp_path, text, cause):
    (tmp_path / "m.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        admissibility(tmp_path / "m.csv")


@pytest.mark.parametrize(
    ("tensor", "cause"),
    [
        ([[1, 2], [2.00000001, 5]], "not symmetric"),
        ([[1, 2, 3], [2, 5, 6]], "shape"),
        ({(2, 0): sympy.sqrt(2)}, "rational"),
        ({"xx": 1}, "counts"),
        ({(4,) + (0,) * 29: 1}, "465 rows"),
    ],
)
def test_bad_tensors(tensor, cause):
    with pytest.raises(InputError, match=cause):
        admissibility(tensor)
