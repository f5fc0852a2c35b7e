"""Verify a finished report against its data."""

from regreport.audit.outcome import Verification
from regreport.audit.procedure import verify

__all__ = ["Verification", "verify"]
