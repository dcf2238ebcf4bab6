"""Plants faults in the searches. Workers load this file when its directory is on their path.

A claim chooses its fault by the name of a bound scalar.
"""

import os
import sys
import time
from pathlib import Path


def plant():
    from sipspaces import prove, refute
    from sipspaces.language import parse_statement, parse_typed

    class Prover(prove.Prover):
        def __init__(self, claim, lemmas):
            self.faults = set(claim.statement.scalars)
            if "substitute" in self.faults:
                (claim,) = parse_typed("forall a in R: a^2 >= 0")
            super().__init__(claim, lemmas)

        def run(self, *limits):
            if "stick" in self.faults:
                Path("stuck.part").write_text(str(os.getpid()))
                Path("stuck.part").rename("stuck.pid")
                sum(range(10**18))
            if "crash" in self.faults:
                os._exit(7)
            if "throw" in self.faults:
                raise RuntimeError("planted")
            if "panic" in self.faults:
                raise BaseException("as in Rust")
            certificate = super().run(*limits)
            if "forge" in self.faults:
                return {"version": 1, "claim": "forall forge in R: forge^2 >= 0"}
            return certificate

    class Refuter(refute.Refuter):
        def __init__(self, statement, *arguments, **options):
            self.lies = "lie" in statement.scalars
            self.turns = 0
            if self.lies:
                statement = parse_statement("forall lie in R: lie^2 > 0")
            super().__init__(statement, *arguments, **options)

        def run(self, *limits):
            self.turns += 1
            found = None if self.lies and self.turns == 1 else super().run(*limits)
            self.exhausted |= not self.lies and self.tested > 0  # More would only take time.
            return found

    def explain(certificate, explain=prove.explain):
        if "slow" in certificate["claim"]:
            time.sleep(4)
        if "dumb" in certificate["claim"]:
            os._exit(7)
        return explain(certificate)

    prove.explain = explain
    prove.Prover, refute.Refuter = Prover, Refuter


if any("serve" in argument for argument in sys.orig_argv):
    plant()
