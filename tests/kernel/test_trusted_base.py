"""docs/kernel.md lists exactly the files that a replay loads."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = """
import json, sys
from sipspaces.kernel import replay
replay(json.load(sys.stdin))
print(json.dumps({name: getattr(m, "__file__", None) for name, m in sys.modules.items()}))
"""


def listed(heading):
    """The files in the first column of the table under a heading."""
    page = (ROOT / "docs" / "kernel.md").read_text("utf-8")
    table = page.split(f"### {heading}\n")[1].split("\n#")[0]
    cells = (row.split("|")[1] for row in table.splitlines() if row.startswith("|"))
    return {name for cell in cells for name in re.findall(r"`([\w/]+\.py)`", cell)}


def loaded(certificate):
    run = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(run, input=json.dumps(certificate), capture_output=True, text=True)
    modules = json.loads(done.stdout)
    assert not {"numpy", "mpmath", "scipy", "sympy"} & modules.keys()
    own = (Path(file) for name, file in modules.items() if name.startswith("sipspaces."))
    package = Path(modules["sipspaces"]).parent
    return {file.relative_to(package).as_posix() for file in own if file.name != "__init__.py"}


def test_a_general_claim_loads_the_files_that_are_listed():
    lines = (ROOT / "tests" / "released" / "certificates.jsonl").read_text("utf-8").splitlines()
    certificates = [c for c in map(json.loads, lines) if "space" not in c]
    general = [c for c in certificates if "gaussian" not in json.dumps(c)]
    longest = max(general, key=lambda c: len(json.dumps(c)))
    assert loaded(longest) == listed("For every claim")


@pytest.mark.parametrize(
    ("heading", "certificate"),
    [
        ("For a Gaussian claim", {"claim": "forall X in gaussian: E(X^3) = 0"}),
        (
            "For a particular space",
            {
                "claim": "forall x in gram([[2, 1], [1, 2]]): norm(x) >= 0",
                "space": "normed",
                "lemmas": [{"name": "a", "claim": "forall x in normed: norm(x) >= 0", "proof": []}],
            },
        ),
    ],
)
def test_other_claims_load_their_own_files_too(heading, certificate):
    files = loaded({"version": 1, "proof": []} | certificate)
    extra = {file for file in files if not file.startswith("numbers/")} - listed("For every claim")
    assert extra == listed(heading)


def test_no_float_is_written_in_what_every_claim_trusts():
    texts = ((ROOT / "sipspaces" / file).read_text("utf-8") for file in listed("For every claim"))
    trees = (node for text in texts for node in ast.walk(ast.parse(text)))
    floats = (u for u in trees if isinstance(u, ast.Constant | ast.Name))
    assert not [
        u
        for u in floats
        if getattr(u, "id", "") == "float" or isinstance(getattr(u, "value", 0), float)
    ]


def test_a_claim_with_a_joint_law_loads_the_files_that_are_listed():
    claim = "forall X, Y in random: X >= Y => E(X | Y) >= Y"
    proof = [{"use": {"rule": "integrate", "terms": ["X - Y"], "given": "Y"}}]
    headings = ("every claim", "a claim with whole numbers or families", "a Gaussian claim")
    others = set().union(*(listed(f"For {heading}") for heading in headings))
    files = loaded({"version": 1, "claim": claim, "proof": proof})
    maps = listed("For a claim with maps") - {
        "kernel/opaque/translate.py",
        "kernel/opaque/traces.py",
    }
    assert files == others | maps | listed("For a claim with a joint law")


def test_a_claim_with_maps_loads_the_files_that_are_listed():
    claim = "forall A, B in linear(hilbert): trace(A) = 1 => inv(A*B)*A*B = Id"
    proof = [{"use": {"rule": "left_inverse", "terms": ["A*B"]}}]
    files = loaded({"version": 1, "claim": claim, "proof": proof}) - listed("For every claim")
    shared = {f"kernel/sums/{name}.py" for name in ("wholes", "laws", "signs")}
    assert files == listed("For a claim with maps") | shared | {"kernel/universals.py"}


def test_a_claim_with_a_function_loads_the_files_that_are_listed():
    claim = "forall f in increasing(R): f(0) <= f(1)"
    proof = [{"use": {"rule": "increasing", "terms": ["f", "0", "1"]}}]
    files = loaded({"version": 1, "claim": claim, "proof": proof}) - listed("For every claim")
    shared = {"opaque/words", "opaque/operators", "sums/wholes", "sums/laws"}
    own = listed("For a claim with a function or a convex set")
    assert files == own | {f"kernel/{name}.py" for name in shared}


def test_a_hypothesis_about_all_values_loads_the_files_that_are_listed():
    claim = "forall X in random: all(abs(X) <= t for t in [1, 2]) => norm(X, inf) <= 1"
    proof = [{"assumed_at": ["1"]}, {"use": {"rule": "least", "terms": ["X", "1"]}}]
    files = loaded({"version": 1, "claim": claim, "proof": proof}) - listed("For every claim")
    own = listed("For the Loewner order, a hypothesis about all values, or a supremum")
    assert files == own | {"kernel/opaque/words.py"}
