"""Verify a finished report against its data."""

from regreport.verify.outcome import Verification
from regreport.verify.procedure import verify

__all__ = ["Verification", "verify"]
