"""Signs, ties and undefined values of exact numbers, and their text."""

import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import flint
import mpmath
import pytest

from sipspaces.language import parse_term
from sipspaces.numbers import (
    Real,
    Undefined,
    compare,
    decimal_text,
    exact_text,
    rational,
    simplest_between,
)
from sipspaces.syntax.values import constant

MP = mpmath.MPContext()
MP.dps = 150


def number(text):
    return constant(parse_term(text))


IDENTITIES = [
    ("8^(1/3)", "2"),
    ("sqrt(2)*sqrt(6)", "2*sqrt(3)"),
    ("(2^(-1/3))^3 + (4^(1/3)/2)^3", "1"),
    ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
    ("(2 + sqrt(5))^(1/3) - (sqrt(5) - 2)^(1/3)", "1"),
    ("pi/(1 + sqrt(2))", "pi*(sqrt(2) - 1)"),
    ("1/(1 + pi) + pi/(1 + pi)", "1"),
    ("(2^1.999 + 6^1.999)^(1/1.999)/2", "(1 + 3^1.999)^(1/1.999)"),
    ("log(12)", "2*log(2) + log(3)"),
    ("exp(log(3)/2 + 1)", "sqrt(3)*exp(1)"),
    ("(2^pi)^(1/pi)", "2"),
    ("Gamma(-3/2)", "4*sqrt(pi)/3"),
    ("Gamma(7/3)", "4*Gamma(1/3)/9"),
    ("asin(sqrt(3)/2) + asin(-1)", "-pi/6"),
    ("asin(3/5) + asin(4/5)", "pi/2"),
    ("sin(1)^2 + cos(1)^2", "1"),
    ("sin(3 - sqrt(2))", "sin(3)*cos(sqrt(2)) - cos(3)*sin(sqrt(2))"),
    ("cos(3)", "4*cos(1)^3 - 3*cos(1)"),
    ("tan(2)", "2*tan(1)/(1 - tan(1)^2)"),
    ("sin(100*pi + 1) + cos(1 + pi/2)", "0"),
    ("sin(-5*pi/6) + cos(7*pi/4)", "(sqrt(2) - 1)/2"),
    ("cos(pi/7)*cos(2*pi/7)*cos(4*pi/7)*sin(pi/7)", "-sin(pi/7)/8"),
    ("tan(atan(7)) + cos(asin(-4/5))", "38/5"),
    ("atan(3) + atan(1/3) + atan(-sqrt(3))", "pi/6"),
    ("cosh(2)^2 - sinh(2)^2", "1"),
    ("asin(sqrt(3 + 2*sqrt(2)) - sqrt(2))", "pi/2"),
    ("log(1 + exp(-9000) - 1)", "-9000"),
    ("erf(-2)", "-erf(2)"),
    ("(-2)^(sqrt(3)^2)", "-8"),
    ("0^0", "1"),
]


@pytest.mark.parametrize(("left", "right"), IDENTITIES)
def test_identities_are_ties_and_near_misses_are_not(left, right):
    a, b, tiny = number(left), number(right), Fraction(1, 10**200)
    assert [compare(a, b + shift) for shift in (-tiny, 0, tiny)] == [1, 0, -1]


def test_an_identity_out_of_reach_is_undecided_and_not_guessed():
    assert compare(number("Gamma(1/3)*Gamma(2/3)"), number("2*pi/sqrt(3)")) is None


@pytest.mark.parametrize(
    "text",
    [
        "1/(sqrt(2)^2 - 2)",
        "0^(-1)",
        "(-8)^(1/3)",
        "(-1)^pi",
        "log(0)",
        "asin(1 + 1e-50)",
        "Gamma(-2)",
        "Gamma(-sqrt(2)^2)",
        "log(1 - sqrt(2))",
        "tan(3*pi/2)",
    ],
)
def test_undefined(text):
    with pytest.raises(Undefined):
        number(text)


def test_huge_powers_stay_balls():
    power = Real.of("1.5") ** 10**12
    assert compare(power, Real.of(3) ** 10**11) == 1
    expected = MP.nstr(MP.mpf(1.5) ** 10**12, 30)
    assert decimal_text(power, 8) == f"{expected[:9]}...e{expected.split('e+')[1]}"


def random_number(rng, depth):
    """A positive number, as an exact one and in mpmath."""
    if depth == 0:
        p, q = rng.randint(1, 12), rng.randint(1, 6)
        return (Real.of(Fraction(p, q)), MP.mpf(p) / q) if p < 12 else (Real.pi(), +MP.pi)
    (a, x), (b, y) = random_number(rng, depth - 1), random_number(rng, rng.randrange(depth))
    e = Fraction(rng.choice([-3, -1, 1, 2, 5]), rng.choice([1, 2, 3]))
    return rng.choice(
        [
            lambda: (a + b, x + y),
            lambda: (a * b, x * y),
            lambda: (a / b, x / y),
            lambda: (abs(a - b) + Fraction(1, 8), abs(x - y) + 0.125),
            lambda: (a**e, x ** (MP.mpf(e.numerator) / e.denominator)),
            lambda: (a ** (b / (1 + b)), x ** (y / (1 + y))),
            lambda: ((1 + a).log(), MP.log(1 + x)),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_exact_text_and_digits_agree_with_mpmath(seed):
    rng = random.Random(seed)
    samples = [random_number(rng, 3) for _ in range(50)]
    texts = [(text, expected) for value, expected in samples if (text := exact_text(value))]
    assert len(texts) >= 45
    for x, expected in samples + [(number(text), expected) for text, expected in texts]:
        shown = MP.mpf(decimal_text(x, 40).replace("...", ""))
        assert -1e-100 < (expected - shown) / expected < 1e-39


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("2 - 1e-30", "1.9999..."),
        ("sqrt(2)*sqrt(50)", "10"),
        ("-log(1 + 1e-25)", "-9.9999...e-26"),
        ("123456789", "1.2345...e8"),
        ("12345", "12345"),
        ("pi/1000", "0.0031415..."),
        ("1 + exp(-5000)", "1.0000..."),
    ],
)
def test_digits_are_cut_and_never_rounded(text, digits):
    assert decimal_text(number(text), 5) == digits


def test_digits_that_are_not_known_are_not_printed():
    assert "+/-" in decimal_text(number("Gamma(1/3)*Gamma(2/3)*sqrt(3)/pi"))


def test_threads_leave_the_global_precision_alone():
    before = flint.ctx.prec
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda n: decimal_text(number(f"log({n})"), 10 * n), range(2, 200)))
    assert all(text[:15] == MP.nstr(MP.log(n), 40)[:15] for n, text in enumerate(texts, 2))
    assert flint.ctx.prec == before


@pytest.mark.parametrize("text", ["0.1_5", "1/0", "nan", "1e99999999", "", "1+1", float("inf")])
def test_bad_numbers_are_refused(text):
    with pytest.raises(ValueError, match="not a finite number"):
        rational(text)


def test_simplest_between_has_the_least_denominator():
    rng = random.Random(0)
    for _ in range(200):
        low = Fraction(rng.randint(-999, 999), 331)
        high = low + Fraction(rng.randint(0, 40), 997)
        least = next(q for q in range(1, 332) if high * q // 1 >= low * q)
        found = simplest_between(low, high)
        assert low <= found <= high
        assert found.denominator == least


def test_a_negative_function_value_is_written_plainly():
    c = Real.call("cos", 2)
    texts = [exact_text(x) for x in (c, -c, c * c, 1 + 3 / c, (-c) ** Fraction(1, 2))]
    assert texts == ["cos(2)", "-cos(2)", "cos(2)^2", "1 + 3/cos(2)", "sqrt(-cos(2))"]
