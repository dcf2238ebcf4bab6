"""Der and Lee, section 1: what the introduction quotes from functional analysis."""

from sipspaces.testing import unchecked


@unchecked("Introduction: the isometry and the embedding exist for spaces of any size")
def isometries_exist():
    """They assert that maps between infinite spaces exist, and a claim has one space and no
    existential quantifier. The finite case of each has an entry."""
