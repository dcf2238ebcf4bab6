"""The search for counterexamples. Floats suggest; only exact evaluation of the text confirms.

>>> from sipspaces.language import parse_statement
>>> statement = parse_statement("forall a in R: a^2 >= a")
>>> Refuter(statement).run(work=1000).to_json()
{'values': {'a': '1/2'}}
"""

from sipspaces.refute.counterexample import Counterexample, Shown, Sides
from sipspaces.refute.refuter import Refuter, confirm

__all__ = ["Counterexample", "Refuter", "Shown", "Sides", "confirm"]
