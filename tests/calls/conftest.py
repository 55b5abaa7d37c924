import asyncio

import pytest

from tutorbench_pipeline.calls.call import Call, call_key
from tutorbench_pipeline.calls.drivers.live import WorkItem, perform
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.ledger.loss import open_for_work
from tutorbench_pipeline.providers.base import Message, Request


class Lab:
    """Makes calls to model `lab/m` as a run does, without a suite or Dagster. A token out costs $0.001."""

    def __init__(self, bench, server):
        self.bench, self.server, self.model = bench, server, "m"
        bench.add_tiny_suite(questions=1)
        self.configure()

    def configure(self, input_price=0, **settings):
        provider = {"api": "openai", "base_url": self.server.url, "max_retries": 0} | settings
        prices = {"lab/m": {"input": input_price, "output": 1000}}
        self.bench.configure(providers={"lab": provider}, prices=prices)

    def run(self, n_calls, cap=None, *, limits=None, text="Question", stats=None, **params):
        def script(number):
            request = Request(self.model, (Message("user", f"{text} {number}."),), params)
            yield Call(call_key("lab", None, request, 1), "tutor", "lab", request, lambda reply: reply.text)

        items = [WorkItem(script(number), lambda *_: (), [("lab", self.model)]) for number in range(n_calls)]
        stats, config = stats or RunStats(), load_config(self.bench.workspace)
        with open_for_work(self.bench.workspace) as ledger:
            asyncio.run(perform(items, config, ledger.calls, limits or RunLimits(cap), stats))
        return stats

    def ledger(self, sql):
        with open_for_work(self.bench.workspace) as ledger:
            return ledger.database.query(sql)


@pytest.fixture
def lab(bench, server):
    return Lab(bench, server)
