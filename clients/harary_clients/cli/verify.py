"""`harary verify`: check a certificate."""

import sys
from pathlib import Path
from typing import Annotated

import typer

REJECTED = 1


def verify(
    file: Annotated[Path, typer.Argument(help="As written by harary solve --proof.")],
) -> None:
    """Check a certificate against the rules alone, and say what it proves.

    The exit status is 0 only if it holds.
    """
    from harary_engine import proofs

    try:
        print(f"Verified: {proofs.verify(file)}")
    except proofs.CertificateError as error:
        print(f"harary: rejected: {error}", file=sys.stderr)
        raise typer.Exit(REJECTED) from None
