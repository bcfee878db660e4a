"""The verifier, after the Proof-Carrying Numbers protocol. Standard library only."""

from .core import MAX_CHARACTERS, Check, verify
from .policies import DEFAULT_POLICIES
from .tags import strip_claims

__all__ = ["DEFAULT_POLICIES", "MAX_CHARACTERS", "Check", "strip_claims", "verify"]
