import json

import pytest

from sipspaces.kernel import replay
from sipspaces.language import parse_typed
from sipspaces.prove import Prover


@pytest.fixture
def prove():
    """The certificate of the last claim of a text, as the kernel accepts it from a file."""

    def certificate(text):
        proved = {}
        for claim in parse_typed(text):
            cited = {c.name: proved[c.name] for c in claim.citations if c.name in proved}
            found = Prover(claim, cited).run(120_000)
            assert found is not None, f"no proof of {claim.text}"
            proved[claim.name] = json.loads(json.dumps(found))
            assert replay(proved[claim.name]).statement == claim.statement
        return proved[claim.name]

    return certificate
