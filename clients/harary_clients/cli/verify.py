"""`harary verify`: check a certificate, or a student's pairing or case tree."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from harary_engine.proofs import CertificateError, files

REJECTED = 1


def verify(
    file: Annotated[
        Path,
        typer.Argument(
            help="A certificate from harary solve --proof, Snaky's published cards, a pairing as "
            "plain text, or a case tree saved from the page."
        ),
    ],
) -> None:
    """Check a proof against the rules alone, and say what it proves.

    The exit status is 0 only if it holds.
    """
    try:
        print(f"Verified: {files.verify(file)}")
    except files.UnreadableError:
        raise  # A mistake in the input has the usual exit status for one.
    except CertificateError as error:
        print(f"harary: rejected: {error}", file=sys.stderr)
        raise typer.Exit(REJECTED) from None
