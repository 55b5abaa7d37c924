"""Every model call, saved as it arrives. The one thing in `warehouse/` to back up."""

from tutorbench_pipeline.calls.ledger.call_log import Budget, CallLog, Claim, ClaimState
from tutorbench_pipeline.calls.ledger.ledger import Ledger, open_ledger
from tutorbench_pipeline.calls.ledger.records import Enrolment, Mark, Records

__all__ = [
    "Budget",
    "CallLog",
    "Claim",
    "ClaimState",
    "Enrolment",
    "Ledger",
    "Mark",
    "Records",
    "open_ledger",
]
