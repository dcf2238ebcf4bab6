"""Times the check command from start to end: on one claim, and on files of 100 and of 1,000."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

FORMS = [
    "claim c{k}: forall a, b in R: {k}*a^2 + b^2/{k} >= 2*a*b",
    "false c{k}: forall x, y in lp(4): {k}*sip(x, y) = {k}*sip(y, x)",
    "claim c{k}: forall x, y in normed: norm(x + {k}*y) <= norm(x) + {k}*norm(y)",
    "false c{k}: forall X in random: E(X^2) <= {k}*E(X)^2",
]


def seconds(source):
    command = [sys.executable, "-m", "sipspaces", "check", source, "--jobs", "1"]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main():
    for name, form in (("One false claim", FORMS[1]), ("One true claim", FORMS[2])):
        print(f"{name}: {min(seconds(form.format(k=2)) for _ in range(5)):.2f} s", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "claims.sip")
        for count in (100, 1000):
            file.write_text("\n".join(FORMS[k % 4].format(k=k + 2) for k in range(count)), "utf-8")
            print(f"{count} claims: {seconds(str(file)):.1f} s", flush=True)


if __name__ == "__main__":
    main()
