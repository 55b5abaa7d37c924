"""Every model call, saved as it arrives. The one thing in `warehouse/` to back up."""

from tutorbench_pipeline.ledger.call_log import CallLog
from tutorbench_pipeline.ledger.claims import Budget, Claim, ClaimState, Overrun
from tutorbench_pipeline.ledger.ledger import Ledger, open_ledger
from tutorbench_pipeline.ledger.records import Enrolment, PartitionState, Records, StateKey

__all__ = [
    "Budget",
    "CallLog",
    "Claim",
    "ClaimState",
    "Enrolment",
    "Ledger",
    "Overrun",
    "PartitionState",
    "Records",
    "StateKey",
    "open_ledger",
]
