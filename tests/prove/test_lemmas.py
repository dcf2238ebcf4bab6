"""The library's lemmas, and a user's own."""

from importlib.resources import files
from pathlib import Path

import pytest

from sipspaces.kernel import VERSION, replay
from sipspaces.language import InputError, parse_claims, parse_statement, parse_typed
from sipspaces.prove import Prover, library_lemma
from sipspaces.prove.library import standard_library
from sipspaces.refute import Refuter

HOME = files("sipspaces.prove.library")
STATED = [
    claim
    for name in ("elementary.sip", "classical.sip")
    for claim in parse_claims((HOME / name).read_text("utf-8"))
]


def names(certificate):
    return [lemma["name"] for lemma in certificate["lemmas"]]


def test_the_stored_proofs_replay_and_are_of_the_stated_lemmas():
    library = standard_library()
    entries = list(library.entries.values())
    assert [(e["name"], e["claim"]) for e in entries] == [(c.name, c.text) for c in STATED]
    assert library.titles == {c.name: c.title for c in STATED if c.title}
    replay({"version": VERSION, "claim": "0 < 1", "proof": [], "lemmas": entries})


@pytest.mark.parametrize("claim", STATED, ids=lambda claim: claim.name)
def test_the_refuter_finds_nothing_against_a_lemma(claim):
    assert Refuter(claim.statement).run(50) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "forall r in [1, 2]; f, g in lp(r): (norm(g) + norm(f))^r + abs(norm(g) - norm(f))^r"
            " <= norm(f - g)^r + norm(f + g)^r",
            "hanner_small",
        ),
        ("forall u, v in normed: norm(u) - norm(v) <= norm(u - v)", None),
        ("forall u, v in normed: norm(u + v) >= norm(u) + norm(v)", None),
    ],
)
def test_a_claim_that_is_a_library_lemma_is_known_as_one(text, name):
    assert library_lemma(parse_statement(text)) == name


def test_a_certificate_holds_just_the_lemmas_that_it_needs(prove):
    assert names(prove("forall x, y, z in normed: norm(x - z) <= norm(x - y) + norm(y - z)")) == [
        "triangle"
    ]


@pytest.mark.parametrize(
    "citation", ["step", "step(a = norm(x))", "step(a = norm(x), b = norm(y))"]
)
def test_an_earlier_claim_is_cited_with_or_without_values(prove, citation):
    certificate = prove(
        f"""
        claim step: forall a, b in [0, inf): erf(a) + b^2 <= 2*a/sqrt(pi) + b^2
        claim goal using {citation}: forall x, y in normed: erf(norm(x)) <= 2*norm(x)/sqrt(pi)
        """
    )
    assert "step" in names(certificate)


def test_a_claim_may_have_the_name_of_a_library_lemma(prove):
    certificate = prove(
        """
        claim triangle: forall x, y in normed: norm(x) - norm(y) <= norm(x - y)
        claim goal using triangle(x = u, y = v):
          forall u, v in hilbert: norm(u) <= norm(u - v) + norm(v)
        """
    )
    assert names(certificate) == ["triangle", "triangle'"]


def test_a_dual_vector_in_a_citation_has_the_dual_norm(prove):
    certificate = prove(
        """
        claim goal using dual_norm(p = 3, x = x), exp_tangent(a = norm(dual(x)), b = 0):
          forall x in lp(3): exp(norm(dual(x))) >= 1 + norm(dual(x))
        """
    )
    assert [step["use"]["lemma"] for step in certificate["proof"]] == ["exp_tangent"]


@pytest.mark.parametrize(
    ("citation", "cause"),
    [
        ("young(z = 1)", "young has no variable z; it has t, a, b"),
        ("young(a = x)", "a is a number in young, and is given a vector"),
        ("chernoff(X = x)", "a lemma about random is used in another domain"),
    ],
)
def test_a_citation_that_cannot_be_meant_is_an_input_error(citation, cause):
    (claim,) = parse_typed(f"claim c using {citation}: forall x in normed: norm(x) >= 0")
    with pytest.raises(InputError, match=cause):
        Prover(claim, {}).run(120_000)


def test_the_manual_lists_each_titled_lemma_with_its_variables():
    page = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text("utf-8")
    for claim in (claim for claim in STATED if claim.title):
        variables = ", ".join(name for binder in claim.statement.binders for name in binder.names)
        assert f"`{claim.name}({variables})`" in page
