"""The library's lemmas, and a user's own."""

from pathlib import Path

import pytest

from sipspaces.kernel import VERSION, replay
from sipspaces.language import InputError, parse_typed, read_claims
from sipspaces.prove import Prover
from sipspaces.prove.build_library import offer
from sipspaces.prove.library import Library, as_entry, sources, standard_library
from sipspaces.refute import Refuter

STATED = [claim for source in sources() for claim in read_claims(source)]


def names(certificate):
    return [lemma["name"] for lemma in certificate["lemmas"]]


def test_the_stored_proofs_replay_and_are_of_the_stated_lemmas():
    library = standard_library()
    entries = list(library.entries.values())
    assert [(e["name"], e["claim"]) for e in entries] == [(c.name, c.text) for c in STATED]
    assert library.titles == {c.name: c.title for c in STATED if c.title}
    offers = {c.name: offer(c, source) for source in sources() for c in read_claims(source)}
    assert library.offers == {name: found for name, found in offers.items() if found}
    replay({"version": VERSION, "claim": "0 < 1", "proof": [], "lemmas": entries})


@pytest.mark.parametrize("claim", [c for c in STATED if c.title], ids=lambda claim: claim.name)
def test_the_refuter_finds_nothing_against_a_lemma(claim):
    assert Refuter(claim.statement).run(30) is None


def library_with(prove, text):
    """The standard library and one more lemma, loaded as if it stood in a file of the library."""
    (claim,) = parse_typed(text)
    standard, certificate = standard_library(), prove(text)
    library = Library(dict(standard.entries), dict(standard.offers))
    entry = as_entry(claim.name, certificate)
    library.load({"title": claim.title, "offer": offer(claim, Path("new.sip")), "lemma": entry})
    return library


@pytest.mark.parametrize(
    ("lemma", "claim"),
    [
        (
            "forall a in [0, inf): atan(a) <= a",
            "forall x, y in normed: atan(norm(x + y)) <= norm(x) + norm(y)",
        ),
        ("forall a in [0, inf): atan(2*a + 1) <= 2*a + 1", "forall x in [1, inf): atan(x) <= x"),
        (
            "forall a in R; b in [a, inf): erf(a) <= erf(b)",
            "forall x, y in R: erf(x) <= erf(x + y^2)",
        ),
    ],
)
def test_a_new_lemma_of_the_library_is_used_with_no_code(prove, lemma, claim):
    library = library_with(prove, f'claim new "a new lemma": {lemma}')
    certificate = Prover(*parse_typed(claim), {}, library).run(5000)
    assert "new" in names(certificate)
    assert replay(certificate).text == claim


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


def test_a_cited_lemma_about_any_norm_is_matched_in_a_narrower_space(prove):
    certificate = prove(
        """
        claim slope: forall a in [0, inf): erf(a) <= 2*a/sqrt(pi)
        claim step using slope:
          forall x, y in normed: erf(norm(x + y)) <= 2*(norm(x) + norm(y))/sqrt(pi)
        claim goal using step:
          forall u, v in lp(3): erf(norm(u - 2*v)) <= 2*(norm(u) + 2*norm(v))/sqrt(pi)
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


def test_no_two_lemmas_of_the_library_have_one_name():
    assert len({claim.name for claim in STATED}) == len(STATED)
