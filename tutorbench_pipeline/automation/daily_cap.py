"""The budget that automated runs share."""

from datetime import UTC, datetime

from tutorbench_pipeline.calls.limits import Tally
from tutorbench_pipeline.calls.prices import PriceList
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.ledger import Budget
from tutorbench_pipeline.study.study import Study


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def daily_budget(config: Config) -> Budget | None:
    cap_usd = config.settings.automation.daily_cost_cap_usd
    return None if cap_usd is None else Budget(f"day:{today()}", cap_usd)


def automated_tally(config: Config) -> Tally:
    tally = Tally(daily_budget(config))

    # A run that passes midnight would otherwise spend yesterday's cap on top of today's.
    def follow_the_day(_: object) -> None:
        tally.budget = daily_budget(config)

    tally.on_settled = follow_the_day
    return tally


def cap_reached(study: Study, plan: Plan) -> str | None:
    """Says so if what is left of today's cap would pay for none of the plan's calls."""
    budget = daily_budget(study.config)
    if budget is None or not plan.demands:
        return None
    spent, prices = study.ledger.calls.spent_usd(budget.name), PriceList(study.config)
    needed = [prices.most_it_may_cost(it.provider, it.example.request) or 0.0 for it in plan.demands]
    if min(needed) <= max(budget.cap_usd - spent, 0.0):
        return None
    return (
        f"The daily cap of ${budget.cap_usd:g} has no room for another call (${spent:.4g} spent), so "
        f"{plan.calls():,} calls wait for 00:00 UTC. To go on now, raise automation.daily_cost_cap_usd."
    )
