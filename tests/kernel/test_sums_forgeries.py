"""Proofs of false claims about whole numbers, families and sums, and why each is refused."""

import pytest

from sipspaces.kernel import replay

from .test_forgeries import UNFINISHED, certificate, have, lemma, refused, use

N = "forall n in 1..inf"
MAYBE_EMPTY = "forall n in 0..inf"
NOT_WHOLE = "not known to be a whole number"


def test_an_index_is_not_given_a_value_that_is_whole_at_one_point_only():
    """The claim fails at X = 1 or -1 with equal odds. The integral would capture sign(X)."""
    claim = "forall X in random: all(E(abs(X + i)) = i for i in 1..2) => X <= 0 or {} = 1".format
    step = have("X <= 0", {"instance": ["sign(X)"]})
    refused(UNFINISHED, claim("E(abs(X + sign(X)))"), step)
    replay(certificate(claim("E(abs(X + 1))"), {"instance": ["1"]}))


def test_a_family_of_a_lemma_is_not_read_between_whole_numbers():
    gap = lemma("forall n in -1..1; m[0..2] in 0..9: m[2^n] > 0 => m[2^n] >= 1")
    refused("may not be whole", "1 = 2", use("lemma", n="-1", m=["i", "i"]), lemmas=[gap])


@pytest.mark.parametrize(
    ("term", "true", "false"),
    [
        ("sum(sum(sum(1 for i, j, l in 1..i) for i in 2..2) for i in 1..1)", 8, 6),
        (
            "sum(sum(sum(1 for m in 1..1 if i = 2 for i in 1..1 for j in 1..1)"
            " for i in 2..2) for i in 1..1)",
            1,
            0,
        ),
        ("sum(h(j) for j in 2..2)", 1, 0),
    ],
)
def test_an_index_captures_no_name_that_another_index_hides(term, true, false):
    claim = f"let h(a) = sum(1 for m in 1..1 if a = 2 for a in 1..1 for j in 1..1); {term} = "
    refused(UNFINISHED, claim + str(false))
    replay(certificate(claim + str(true)))


def test_a_witness_is_not_put_for_an_inner_index_of_the_same_name():
    """The two integrals of the lemma become two ranges for one name, one inside the other."""
    big = "integral(1/(f + integral(1/f)))"
    nested = lemma(f"forall f in functions: {big} > 1 => {big} > 0")
    fact = {"lemma": "lemma", "values": {"f": "a[i]"}, "over": ["i", "1", "n"]}
    steps = [{"use": fact}, {"witness": "k"}]
    refused(UNFINISHED, f"{N}; a[1..n] in R: a[1] > 0", *steps, lemmas=[nested])
