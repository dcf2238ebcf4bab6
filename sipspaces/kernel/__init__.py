"""The trusted checker. It uses no floats and searches for nothing; docs/kernel.md lists its rules."""

from sipspaces.kernel.algebra import Rejected
from sipspaces.kernel.certificate import MAX_BYTES, VERSION, Theorem, replay

__all__ = ["MAX_BYTES", "VERSION", "Rejected", "Theorem", "replay"]
