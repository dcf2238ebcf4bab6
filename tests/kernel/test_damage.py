"""Stored certificates replay. Damaged ones are refused with a reason, and no other exception."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from sipspaces.kernel import MAX_BYTES, Rejected, replay

from .draw import SCALE

STORED = json.loads(Path(__file__).with_name("certificates.json").read_text("utf-8"))
JUNK = [None, True, 0, -1, 1.5, "", "0", "1/0", "x", "(", "0 = 0", [], [[]], ["1"], {}, {"sum": []}]

# A stronger constant, or a weaker hypothesis, that makes each claim false.
OVERREACH = {
    "clarkson": ("p in [2, inf)", "p in [1.99, inf)"),
    "dual_norm": ("= norm(x)", "= 1.001*norm(x)"),
    "quartic_convexity": ("norm(y)^4/3", "norm(y)^4/2.999"),
    "dual_sip": ("= sip(y, x)", "= sip(x, y)"),
    "maligranda": ("d*max", "0.999*d*max"),
    "difference_quotient": ("t in (0, inf)", "t in R"),
    "monotone_duality": (">= (", ">= 1.001*("),
    "reverse_triangle": ("<= norm", "<= 0.999*norm"),
    "one_sided": ("<= sip_plus", "= sip_plus"),
    "bessel": ("<= norm(x)^2", "<= 0.999*norm(x)^2"),
    "polarisation": ("hilbert", "lp(2.001)"),
    "pearson": ("+ 1", "+ 1.001"),
    "cauchy_schwarz": ("<= integral", "<= 0.999*integral"),
    "bhatia_davis": ("<= (b", "<= 0.999*(b"),
    "holder": ("p/(p - 1)", "p/(p - 0.999)"),
    "exponential_covariance": ("gaussian", "random"),
    "absolute_mean": ("/pi", "/3.14159"),
}
stored = pytest.mark.parametrize("name", STORED)


def places(value, path=()):
    """The path to every part of a JSON value."""
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts if isinstance(value, dict | list) else ():
        yield (*path, key)
        yield from places(part, (*path, key)) if isinstance(part, dict | list) else ()


def changed(name, path, *new):
    """A stored certificate with something new at `path`, or with nothing there."""
    certificate = deepcopy(STORED[name])
    parent = reduce(getitem, path[:-1], certificate)
    if new:
        (parent[path[-1]],) = new
    else:
        del parent[path[-1]]
    return certificate


def refused(certificate, reason="."):
    with pytest.raises(Rejected, match=reason):
        replay(certificate)


@stored
def test_a_stored_certificate_replays(name):
    assert replay(STORED[name]).text == STORED[name]["claim"]


@stored
def test_a_claim_that_overreaches_is_refused(name):
    old, new = OVERREACH[name]
    assert STORED[name]["claim"].count(old) == 1
    refused(changed(name, ["claim"], STORED[name]["claim"].replace(old, new)))


@stored
def test_a_claim_whose_last_relation_is_flipped_or_made_strict_is_refused(name):
    claim = STORED[name]["claim"]
    flips = {" <= ": (" >= ", " < "), " >= ": (" <= ", " > "), " = ": (" != ", " < ")}
    last = max(flips, key=claim.rfind)
    before, _, after = claim.rpartition(last)
    for relation in flips[last]:
        refused(changed(name, ["claim"], before + relation + after))


@stored
def test_a_proof_without_its_last_step_or_a_lemma_is_refused(name):
    if STORED[name]["proof"]:
        refused(changed(name, ["proof", -1]), "ends before")
    for index in range(len(STORED[name]["lemmas"])):
        refused(changed(name, ["lemmas", index]), "earlier lemma")


@stored
def test_a_sum_with_a_changed_number_is_refused(name):
    for path in places(STORED[name]["proof"], ("proof",)):
        if path[-1] == "sum":
            rows = reduce(getitem, path, STORED[name])
            refused(changed(name, [*path, 0], [*rows[0], "1.001"]), "do not cancel")


def test_swapped_lemmas_are_refused():
    certificate = deepcopy(STORED["clarkson"])
    first, *_, last = certificate["lemmas"]
    first["name"], last["name"] = last["name"], first["name"]
    refused(certificate)
    refused({**STORED["clarkson"], "lemmas": STORED["clarkson"]["lemmas"][::-1]}, "earlier lemma")


@stored
def test_random_damage_gives_a_reason_or_leaves_a_proof_of_the_same_claim(name):
    rng, paths = Random(name), [path for path in places(STORED[name]) if path != ("claim",)]
    for _ in range(6 * SCALE):
        other = reduce(getitem, rng.choice(paths), STORED[name])
        new = rng.choice([[], [other], [rng.choice(JUNK)], [rng.choice(JUNK)]])
        try:
            assert replay(changed(name, rng.choice(paths), *new)).text == STORED[name]["claim"]
        except Rejected as rejection:
            assert str(rejection)


@pytest.mark.parametrize("junk", [*JUNK, b"{}", {1, 2}], ids=repr)
def test_wrong_types(junk):
    refused(junk, "JSON object")
    refused(changed("pearson", ["version"], junk))
    refused(changed("pearson", ["proof"], junk))
    refused(changed("pearson", ["proof", 0], junk))
    refused(changed("pearson", ["lemmas"], [junk]))
    if junk != "0 = 0":
        refused(changed("pearson", ["claim"], junk))


def test_another_version():
    refused(changed("pearson", ["version"], 2), "version 1 only")


@pytest.mark.parametrize("power", ["(a+b+c+d+1)^60", "(a*b + abs(c) + exp(d) + 1/a + 1)^1000"])
def test_a_power_with_too_many_monomials(power):
    claim = f"forall a, b, c, d in R: {power} >= 0"
    refused({"version": 1, "claim": claim, "proof": []}, "100,000 monomials")


def test_an_oversized_certificate():
    refused(changed("pearson", ["note"], "x" * MAX_BYTES), "past the limit")


@pytest.mark.parametrize("depth", [400, 100_000])
def test_a_deeply_nested_proof(depth):
    proof = reduce(lambda inner, _: [{"have": "0 = 1", "proof": inner}], range(depth), [])
    refused({"version": 1, "claim": "0 = 1", "proof": proof}, "too deeply|ends before")


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("(" * 500 + "1 + a" + ")*a" * 500, "too deeply"),
        ("9" * 5000, "too long"),
        ("9^9^9", "too large"),
        ("(a + b)^100000", "past the limit"),
        ("a^(10^30) - b^(10^30) - 1", "past the limit"),
        ("max(" + ", ".join(f"a^{n}" for n in range(60)) + ")", "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_term_that_is_too_large(term, reason):
    proof = [{"have": f"{term} > 0", "proof": []}]
    refused({"version": 1, "claim": "forall a, b in R: 0 = 1", "proof": proof}, reason)
