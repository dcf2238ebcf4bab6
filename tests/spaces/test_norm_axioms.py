"""Only a proof lets a space pass as a normed one."""

import pytest

import sipspaces as ss
from sipspaces.language import parse_norm
from sipspaces.spaces import DirectSum, Gram, Mapped, Normed, Orlicz, Schatten
from sipspaces.verdicts import norm_axioms
from sipspaces.verdicts.norm_axioms import require_proved_norm

DENTED = "(x1^4 - x1^2*x2^2/100 + x2^4)^(1/4)"


def test_standard_spaces_need_no_search(monkeypatch):
    monkeypatch.delattr(norm_axioms, "Batch")
    blocks = DirectSum(3, Gram([[2, 1], [1, 2]]), Schatten(1, 2, 2), ss.Lp("inf", dim=10**5))
    for space in (ss.Lp(1), blocks, Normed("max(abs(x1), abs(x1 + x2))")):
        require_proved_norm(space)


@pytest.mark.parametrize(
    "text",
    [
        "(x1^4 + x1^2*x2^2 + x2^4)^(1/4)",
        "orlicz(exp(t^2) - 1)",
        "orlicz(t^2 + max(t - 1/2, 0)^2)",
        "orlicz(max(t - 1, 0))",
    ],
)
def test_a_formula_passes_by_a_proof(text):
    require_proved_norm(parse_norm(text)[1])


@pytest.mark.parametrize(
    ("space", "message"),
    [
        (Normed(DENTED), "refuted as a norm: the triangle"),
        (Mapped(DirectSum(2, Normed(DENTED)), [[1, 1], [0, 1]]), "refuted as a norm: the triangle"),
        (Orlicz("t^4 - t^2/10^8"), "Young function is .*, but that is refuted"),
        (Orlicz("t^4 - t^2/10^8 + t"), "convex, but that is refuted"),
        (Normed("sqrt(x1^2 + abs(x1*x2) + x2^2)"), "only tested"),
    ],
)
def test_what_is_not_proved_is_refused(space, message):
    with pytest.raises(ss.InputError, match=message):
        require_proved_norm(space)


def test_a_density_that_is_negative_on_a_short_stretch():
    with pytest.raises(ss.InputError, match="density is not negative, but that is refuted"):
        ss.derive("lp(2, on=[0, 1], density=t - 1/10^6)")


@pytest.mark.parametrize("text", [DENTED, "x1^2 + x2^2", "direct_sum(1, normed(abs(x1 - x2)))"])
def test_space_refuses_a_formula_that_is_no_norm(text):
    with pytest.raises(ss.NotANorm):
        ss.space(text)


def test_a_range_that_leaves_the_stable_laws_between_the_samples():
    with pytest.raises(ss.InputError, match="1 < alpha <= 2"):
        ss.derive("forall a in (0, 1): stable(2.0001 - (a - 0.37)^2)", timeout=20)


def test_a_proviso_is_dropped_only_if_it_follows_exactly():
    found = ss.derive("a*abs(x1) + (a - log(1 + 1/10^10))*abs(x2)").to_json()
    assert "a - log(1 + 1/10^10) > 0" in found["provided"]
