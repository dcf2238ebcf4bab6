"""``sipspaces holder``."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sipspaces.cli.options import AsJson, Format, format_option
from sipspaces.cli.progress import tracked
from sipspaces.verdicts import CertificateStore


def holder(
    order: Annotated[int, typer.Argument(help="The even order of the moment function, up to 16.")],
    form: Annotated[
        Format,
        format_option(Format.TEXT, Format.LATEX, help="A .sip file of claims, or LaTeX."),
    ] = Format.TEXT,
    certificates: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each proof to DIR/NAME.json.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Derive and prove the Hölder inequalities of a moment function.

    There is one for each way to split the order among two or more points. The kernel has checked a
    proof of each one that is written.

    \b
    Examples:
      sipspaces holder 4
      sipspaces holder 6 --format latex
      sipspaces holder 8 --certificates out && sipspaces replay out
    """
    from sipspaces.moments.holder import claim_name, partitions, proved

    splits = partitions(order)
    names = dict(enumerate(map(claim_name, splits)))
    store = CertificateStore(certificates, names) if certificates else None
    family = [proved(splits[k]) for k in tracked(range(len(splits)), len(splits))]
    claims = [
        {"name": h.name, "claim": h.claim, "latex": h.to_latex(), "verdict": "proved"}
        for h in family
    ]
    if store:
        for index, inequality in enumerate(family):
            claims[index]["certificate"] = str(store.write(index, inequality.certificate))
    title = f"The Hölder inequalities of order {order}: {len(family)} proved by the kernel."
    if as_json:
        print(json.dumps({"order": order, "claims": claims}))
    elif form is Format.LATEX:
        print(f"% {title}", *(claim["latex"] for claim in claims), sep="\n")
    else:
        print(f"# {title}", *family, sep="\n\n")
