"""The value and the truth of a claim at an instance, in exact numbers or in batches of floats.

>>> from sipspaces.language import parse_statement
>>> claim = Compiled(parse_statement("forall x, y in lp(4): sip(x, y) = sip(y, x)"))
>>> instance = from_json(claim.statement, {"values": {"x": ["1", "0"], "y": ["1", "1"]}})
>>> judge(claim, instance).outcome
<Outcome.FAILS: 'fails'>
"""

from sipspaces.evaluate.evaluation import Compiled, Evaluation
from sipspaces.evaluate.instance import Instance
from sipspaces.evaluate.json_form import from_json, to_json
from sipspaces.evaluate.truth import Judgement, Link, Outcome, judge, links
from sipspaces.syntax.values import constant

__all__ = [
    "Compiled",
    "Evaluation",
    "Instance",
    "Judgement",
    "Link",
    "Outcome",
    "constant",
    "from_json",
    "judge",
    "links",
    "to_json",
]
