"""The budget that automated runs share."""

from tutorbench_pipeline.calls.limits import RunLimits
from tutorbench_pipeline.calls.prices import PriceList
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.ledger import Budget, Overrun
from tutorbench_pipeline.study.study import Study


def automated_limits(config: Config) -> RunLimits:
    return RunLimits(daily_cap_usd=config.settings.automation.daily_cost_cap_usd)


def daily_budget(config: Config) -> Budget | None:
    return automated_limits(config).budget


def cap_reached(study: Study, plan: Plan) -> str | None:
    """Says so if what is left of today's cap would pay for none of the plan's calls."""
    budget = daily_budget(study.config)
    if budget is None or not plan.demands:
        return None
    spent, prices = study.ledger.calls.spent_usd(budget.name), PriceList(study.config)
    needed = [
        (study.ledger.calls.claims.overrun(budget, it.example) or Overrun()).raised(
            prices.most_it_may_cost(it.provider, it.example.request) or 0.0
        )
        for it in plan.demands
    ]
    if min(needed) <= max(budget.cap_usd - spent, 0.0):
        return None
    return (
        f"The daily cap of ${budget.cap_usd:g} has no room for another call (${spent:.4g} spent), so "
        f"{plan.calls():,} calls wait for 00:00 UTC. To go on now, raise automation.daily_cost_cap_usd."
    )
