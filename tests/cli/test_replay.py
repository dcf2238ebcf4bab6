"""``sipspaces replay``."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sipspaces.kernel import MAX_BYTES

CLAIM = "forall x, y in normed: norm(x + y) <= norm(x) + norm(y)"


@pytest.fixture
def certificate(invoke):
    invoke("check", f"claim triangle: {CLAIM}", "--certificates", "out")
    return Path("out/triangle.json")


def test_a_written_certificate_replays(invoke, certificate):
    run = invoke("replay", str(certificate))
    assert (run.exit_code, run.stdout) == (0, f"{certificate}: proved: {CLAIM}\n")


def test_a_proof_of_another_claim_is_refused(invoke, certificate):
    forged = {**json.loads(certificate.read_text()), "claim": CLAIM.replace("<=", "<")}
    Path("out/forged.json").write_text(json.dumps(forged))
    run = invoke("replay", "out", "--json")
    refused, accepted = json.loads(run.stdout)["certificates"]
    assert (run.exit_code, refused["accepted"], accepted["accepted"]) == (1, False, True)
    assert refused["reason"]


def test_an_oversized_file_is_refused(invoke):
    Path("big.json").write_bytes(b" " * MAX_BYTES + b"{}")
    run = invoke("replay", "big.json")
    assert run.exit_code == 1
    assert "limit" in run.stdout


@pytest.mark.parametrize("content", [b'{"version": 1, "cl', b"\xff\xfe\xfa", b"[" * 100_000])
def test_an_unreadable_file_has_status_2(invoke, content):
    Path("bad.json").write_bytes(content)
    run = invoke("replay", "bad.json")
    assert (run.exit_code, "not a JSON file" in run.stderr) == (2, True)


def test_unreadable_files_do_not_stop_the_others(invoke, certificate):
    Path("out/notes.json").write_text("not JSON")
    run = invoke("replay", "gone.json", "out")
    assert (run.exit_code, run.stdout.split(": ")[1]) == (2, "proved")
    assert [line.split(": ")[1] for line in run.stderr.splitlines()] == [
        "gone.json",
        str(Path("out/notes.json")),
    ]
    run = invoke("replay", "out", "--json")
    unread, accepted = json.loads(run.stdout)["certificates"]
    assert (run.exit_code, unread["accepted"], accepted["accepted"]) == (2, False, True)
    assert unread["reason"].startswith("this is not a JSON file")


@pytest.mark.parametrize(
    ("proof", "place"),
    [
        ([], "at the start of the lemma 'l': a proof ends"),
        ([{"have": "0 < 1", "proof": []}], "at the end of step 1 of the lemma 'l': a proof ends"),
        (
            [{"have": "0 < 1", "proof": []}, {"have": "a > 1", "proof": [{}]}],
            "at step 1 of step 2 of the lemma 'l': a step is of no known form",
        ),
        ([{"unfold": "2a"}], "at step 1 of the lemma 'l': a text"),
    ],
)
def test_a_refusal_names_the_lemma_and_the_step(invoke, proof, place):
    lemma = {"name": "l", "claim": "forall a in R: a > 0", "proof": proof}
    content = {"version": 1, "claim": "1 < 2", "proof": [], "lemmas": [lemma]}
    Path("c.json").write_text(json.dumps(content))
    assert place in invoke("replay", "c.json").stdout


def test_replay_needs_no_search_library(certificate):
    Path("blocked").mkdir()
    for library in ("numpy", "scipy", "sympy", "clarabel", "hypothesis"):
        Path("blocked", f"{library}.py").write_text("raise ImportError")
    script = (
        "import sys; sys.path.insert(0, 'blocked'); import sipspaces as ss;"
        f"print(ss.replay({str(certificate)!r}).accepted)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"
