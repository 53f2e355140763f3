"""Every checker of proofs, in plain Python. They share only the rules with the solvers."""

from harary_engine.proofs.certificate import CertificateError
from harary_engine.proofs.files import verify

__all__ = ["CertificateError", "verify"]
