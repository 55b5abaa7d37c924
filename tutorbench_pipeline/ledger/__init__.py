"""Every model call, saved as it arrives. The one thing in `warehouse/` to back up."""

from tutorbench_pipeline.ledger.call_log import Budget, CallLog, Claim, ClaimState
from tutorbench_pipeline.ledger.ledger import Ledger, open_ledger
from tutorbench_pipeline.ledger.records import Enrolment, PartitionState, Records, StateKey

__all__ = [
    "Budget",
    "CallLog",
    "Claim",
    "ClaimState",
    "Enrolment",
    "Ledger",
    "PartitionState",
    "Records",
    "StateKey",
    "open_ledger",
]
