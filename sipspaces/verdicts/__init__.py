"""Runs the prover, the kernel and the refuter on claims under time limits, and decides."""

from sipspaces.verdicts.batch import Batch
from sipspaces.verdicts.certificates import CertificateStore, Replay, replay
from sipspaces.verdicts.outcome import Math, Only, Outcome, Settings, Step, Theorem, Verdict
from sipspaces.verdicts.sources import gather

__all__ = [
    "Batch",
    "CertificateStore",
    "Math",
    "Only",
    "Outcome",
    "Replay",
    "Settings",
    "Step",
    "Theorem",
    "Verdict",
    "gather",
    "replay",
]
