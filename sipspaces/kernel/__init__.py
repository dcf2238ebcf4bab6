"""The trusted checker: no floats and no search. docs/kernel.md lists its rules."""

from sipspaces.kernel.algebra import Rejected
from sipspaces.kernel.certificate import MAX_BYTES, VERSION, Theorem, replay

__all__ = ["MAX_BYTES", "VERSION", "Rejected", "Theorem", "replay"]
