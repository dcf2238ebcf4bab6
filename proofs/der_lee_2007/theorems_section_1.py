"""Der and Lee, section 1: what the introduction quotes from functional analysis."""

from sipspaces.testing import unchecked


@unchecked("Introduction: Hilbert spaces whose bases have one cardinality are isometric")
def hilbert_spaces_isometric():
    """It asserts that a map exists between two spaces of any cardinality, and a claim has one
    space and no existential quantifier."""


@unchecked("Introduction: every metric space embeds isometrically in a Banach space")
def metric_spaces_embed():
    """It asserts that a space exists, for metric spaces of any size. That space need not be
    uniformly convex, so the paper's theory need not apply to it."""
