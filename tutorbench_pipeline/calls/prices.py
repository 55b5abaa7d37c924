"""What calls cost. An unknown price is None, never zero."""

import json
from fnmatch import fnmatchcase

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.schema import Price
from tutorbench_pipeline.providers.base import Reply, Request
from tutorbench_pipeline.providers.client import DEFAULT_MAX_TOKENS
from tutorbench_pipeline.providers.registry import capabilities

CHARACTERS_PER_TOKEN = 3.5
_LENGTH_PARAMS = ("max_tokens", "max_completion_tokens", "max_output_tokens")

_IN_PROCESS = Price(input=0, output=0)


def input_text(request: Request) -> list[str]:
    extras = [
        request.schema,
        request.context,
        [[tool.description, tool.parameters] for tool in request.tools],
    ]
    return [message.content for message in request.messages] + [
        json.dumps(extra) for extra in extras if extra
    ]


def estimate_input_tokens(request: Request) -> int:
    return round(sum(map(len, input_text(request))) / CHARACTERS_PER_TOKEN)


class PriceList:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._overrides: dict[tuple[str, str], Price | None] = {}

    def cost(
        self,
        provider: str,
        model: str,
        input_tokens: int,
        output_tokens: int,
        cache_read_tokens: int = 0,
        cache_write_tokens: int = 0,
    ) -> float | None:
        if price := self._override(provider, model):
            dollars = (
                (input_tokens - cache_read_tokens - cache_write_tokens) * price.input
                + cache_read_tokens * (price.input if price.cache_read is None else price.cache_read)
                + cache_write_tokens * (price.input if price.cache_write is None else price.cache_write)
                + output_tokens * price.output
            )
            return dollars / 1e6
        vendor = capabilities(self._config.providers[provider]).price_vendor
        if vendor is None:
            return None
        from genai_prices import Usage, calc_price

        usage = Usage(
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cache_read_tokens=cache_read_tokens or None,
            cache_write_tokens=cache_write_tokens or None,
        )
        try:
            return float(calc_price(usage, model_ref=model, provider_id=vendor).total_price)
        except (LookupError, ValueError):
            return None

    def cost_of_reply(self, provider: str, request: Request, reply: Reply) -> float | None:
        if reply.cost_usd is not None:
            return reply.cost_usd
        # A server that reports no usage still bills, so its tokens are estimated from the text.
        input_tokens = estimate_input_tokens(request) if reply.input_tokens is None else reply.input_tokens
        written = round(len(reply.text + reply.thinking) / CHARACTERS_PER_TOKEN)
        output_tokens = written if reply.output_tokens is None else reply.output_tokens
        return self.cost(
            provider,
            request.model,
            input_tokens,
            output_tokens,
            reply.cache_read_tokens,
            reply.cache_write_tokens,
        )

    def most_it_may_cost(self, provider: str, request: Request) -> float | None:
        """What a budget reserves: a token for every two bytes sent, and the longest reply allowed."""
        sent = sum(len(text.encode(errors="replace")) for text in input_text(request)) // 2 + 50
        longest = next(filter(None, map(request.params.get, _LENGTH_PARAMS)), DEFAULT_MAX_TOKENS)
        return self.cost(provider, request.model, sent, longest)

    def _override(self, provider: str, model: str) -> Price | None:
        if (provider, model) not in self._overrides:
            name, prices = f"{provider}/{model}", self._config.settings.prices
            patterned = (price for pattern, price in prices.items() if fnmatchcase(name, pattern))
            free = _IN_PROCESS if capabilities(self._config.providers[provider]).is_free else None
            self._overrides[provider, model] = prices.get(name) or next(patterned, free)
        return self._overrides[provider, model]
