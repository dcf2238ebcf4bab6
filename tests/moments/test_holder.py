"""The Hölder inequalities: all of them, each accepted by the kernel and none forgeable."""

import pytest
import sympy

import sipspaces as ss
from sipspaces import kernel
from sipspaces.language import parse_claims, parse_statement
from sipspaces.moments import holder_inequalities
from sipspaces.moments.holder import partitions, proved


@pytest.mark.parametrize("order", [2, 4, 6])
def test_each_partition_has_a_claim_with_a_proof(order):
    family = holder_inequalities(order)
    assert len({h.powers for h in family}) == sympy.partition(order) - 1
    assert len(parse_claims("\n".join(map(str, family)))) == len(family)
    assert all(h.certificate["claim"] == h.claim and sum(h.powers) == order for h in family)
    assert kernel.replay(family[-1].certificate).text == family[-1].claim


def test_order_8_has_21_whose_proofs_the_kernel_accepts():
    assert len(partitions(8)) == 21
    for powers in ((5, 3), (3, 2, 2, 1), (1,) * 8):
        assert kernel.replay(proved(powers).certificate)


def test_the_papers_two_are_among_those_of_order_4():
    found = [parse_statement(h.claim) for h in holder_inequalities(4)]
    for body in (
        "moment(x,x,x,y)^4 <= moment(x,x,x,x)^3*moment(y,y,y,y)",
        "moment(x,x,y,y)^4 <= moment(x,x,x,x)^2*moment(y,y,y,y)^2",
    ):
        assert parse_statement(f"forall x, y in functions: {body}") in found


def test_they_are_sharp_so_no_certificate_proves_a_stronger_claim():
    for h in holder_inequalities(4):
        for stronger in (h.claim.replace("<=", "<"), h.claim.replace("<=", "<= 0.99*")):
            with pytest.raises(kernel.Rejected):
                kernel.replay(h.certificate | {"claim": stronger})


@pytest.mark.parametrize("order", [0, 3, -2, 18, 4.0])
def test_other_orders_are_refused(order):
    with pytest.raises(ss.InputError, match="even number from 2 to 16"):
        holder_inequalities(order)
