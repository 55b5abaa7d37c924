"""What calls cost, and the most that they may. An unknown price is None, never zero."""

import json
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, NamedTuple

from tutorbench_pipeline.calls.image_tokens import most_image_tokens, usual_image_tokens
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.schema import Price
from tutorbench_pipeline.providers.base import Reply, Request
from tutorbench_pipeline.providers.client import DEFAULT_MAX_TOKENS
from tutorbench_pipeline.providers.registry import capabilities

CHARACTERS_PER_TOKEN = 3.5
_MOST_CHARACTERS_PER_TOKEN = 32
"""A count that implies more is not believed."""
_TEMPLATE_TOKENS, _TOKENS_PER_MESSAGE, _TOOL_PROMPT_TOKENS = 100, 10, 1000
"""What a server adds to the text: its chat template, and its own instructions on tools or a schema."""
_TOKEN_STEP = 64
_LENGTH_PARAMS = (
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "maxOutputTokens",
    "num_predict",
)

BATCH_SHARE = 0.5
"""What every provider charges for a call in a batch, against its live price."""

_IN_PROCESS = Price(input=0, output=0)


class Tokens(NamedTuple):
    input: int
    """All of them, cached ones included."""
    output: int
    cache_read: int = 0
    cache_write: int = 0


class Tier(NamedTuple):
    """The fields are named as requests, replies and genai-prices name them."""

    service_tier: str | None = None
    speed: str | None = None

    @classmethod
    def of(cls, request: Request, reply: Reply | None = None) -> "Tier":
        """The one that the server says it used, or else the one asked for."""
        words = [getattr(reply, name, None) or request.params.get(name) for name in cls._fields]
        return cls(*(str(word).lower() if word else None for word in words))


STANDARD = Tier()


class Cost(NamedTuple):
    usd: float | None
    is_estimate: bool = False


def input_text(request: Request) -> list[str]:
    extras = [
        request.schema,
        request.context,
        [[tool.name, tool.description, tool.parameters] for tool in request.tools],
        [[call.name, call.arguments] for message in request.messages for call in message.tool_calls],
    ]
    return [message.content for message in request.messages] + [
        json.dumps(extra) for extra in extras if extra
    ]


def estimate_input_tokens(request: Request) -> int:
    return round(sum(map(len, input_text(request))) / CHARACTERS_PER_TOKEN) + usual_image_tokens(request)


def length_limit(params: Mapping[str, Any]) -> int | None:
    """The longest reply that these params allow, if they say."""
    limits = [params.get(name) for name in _LENGTH_PARAMS]
    return max((int(it) for it in limits if isinstance(it, int | float) and it > 0), default=None)


class PriceList:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._own_prices: dict[tuple[str, str], Price | None] = {}
        self._dearest = cache(self._find_dearest)

    def cost(
        self, provider: str, model: str, input_tokens: int, output_tokens: int, tier: Tier = STANDARD
    ) -> float | None:
        return self._price(provider, model, Tokens(input_tokens, output_tokens), tier)

    def cost_of_reply(self, provider: str, request: Request, reply: Reply) -> Cost:
        """The server's own cost; or else its usage, priced; or else an estimate from the text."""
        if reply.cost_usd is not None and reply.cost_usd > 0:
            return Cost(reply.cost_usd)
        tier, cached = Tier.of(request, reply), (reply.cache_read_tokens, reply.cache_write_tokens)
        reported = Tokens(reply.input_tokens or 0, reply.output_tokens or 0, *cached)
        believed = _believed(reported, request, reply)
        usd = self._price(provider, request.model, believed, tier)
        if usd is None:
            return Cost(None if reply.cost_usd is None else 0.0)
        # A count that is wrong where tokens are free changes nothing.
        return Cost(usd, believed != reported and usd != self._price(provider, request.model, reported, tier))

    def cost_in_batch(self, provider: str, request: Request, reply: Reply) -> Cost:
        usd, is_estimate = self.cost_of_reply(
            provider, replace(request, params={}), replace(reply, service_tier=None)
        )
        if usd is None or reply.cost_usd:
            return Cost(usd)
        if not capabilities(self._config.providers[provider]).halves_cached_tokens:
            cached = Tokens(reply.cache_read_tokens, 0, reply.cache_read_tokens)
            usd += self._price(provider, request.model, cached, STANDARD) or 0.0
        return Cost(usd * BATCH_SHARE, is_estimate)

    def most_it_may_cost(self, provider: str, request: Request, reply: Reply | None = None) -> float | None:
        """What a try reserves: a token for every byte sent, none read from a cache, and the longest reply.

        Given a reply, it is what the try would have reserved at the tier that the server chose.
        """
        if self._own_price(provider, request.model) is None and not self._vendor(provider):
            return None
        sent = sum(len(text.encode(errors="replace")) for text in input_text(request))
        sent += _TEMPLATE_TOKENS + _TOKENS_PER_MESSAGE * len(request.messages) + most_image_tokens(request)
        sent += _TOOL_PROMPT_TOKENS if request.tools or request.schema else 0
        n_answers = request.params.get("n")
        longest = _longest(request) * (n_answers if isinstance(n_answers, int) and n_answers > 1 else 1)
        # Rounded up, so that like requests share one slow look-up in the price library.
        sent += -sent % _TOKEN_STEP
        return self._dearest(provider, request.model, sent, longest, Tier.of(request, reply))

    def _find_dearest(self, provider: str, model: str, sent: int, longest: int, asked: Tier) -> float | None:
        # A server may answer at its standard price where a cheaper tier was asked for.
        costs = [
            self._price(provider, model, Tokens(sent, longest, cache_write=written), tier)
            for tier in {STANDARD, asked}
            for written in (0, sent)
        ]
        return max((cost for cost in costs if cost is not None), default=None)

    def _price(self, provider: str, model: str, tokens: Tokens, tier: Tier) -> float | None:
        cached = tokens.cache_read + tokens.cache_write
        if cached > tokens.input:
            # Then the server counts them apart, as Anthropic's own format does.
            tokens = tokens._replace(input=tokens.input + cached)
        if price := self._own_price(provider, model):
            dollars = (
                (tokens.input - cached) * price.input
                + tokens.cache_read * (price.input if price.cache_read is None else price.cache_read)
                + tokens.cache_write * (price.input if price.cache_write is None else price.cache_write)
                + tokens.output * price.output
            )
            return dollars / 1e6
        if not (vendor := self._vendor(provider)):
            return None
        usd = _published_price(vendor, model, tokens, tier)
        if usd is None and "/" in model:
            # A router's id begins with the model's maker, whose price it passes on.
            maker, _, makers_id = model.partition("/")
            return _published_price(maker, makers_id, tokens, tier)
        return usd

    def _vendor(self, provider: str) -> str | None:
        return capabilities(self._config.providers[provider]).price_vendor

    def _own_price(self, provider: str, model: str) -> Price | None:
        if (provider, model) not in self._own_prices:
            name, prices = f"{provider}/{model}", self._config.settings.prices
            patterned = (price for pattern, price in prices.items() if fnmatchcase(name, pattern))
            free = _IN_PROCESS if capabilities(self._config.providers[provider]).is_free else None
            self._own_prices[provider, model] = prices.get(name) or next(patterned, free)
        return self._own_prices[provider, model]


def _published_price(vendor: str, model: str, tokens: Tokens, tier: Tier) -> float | None:
    from genai_prices import Usage, calc_price

    context = {name: word for name, word in tier._asdict().items() if word}
    try:
        usage = Usage(
            input_tokens=tokens.input,
            output_tokens=tokens.output,
            cache_read_tokens=tokens.cache_read or None,
            cache_write_tokens=tokens.cache_write or None,
        )
        return float(calc_price(usage, model, provider_id=vendor, price_context=context).total_price)
    except (LookupError, ValueError):
        return None


def _longest(request: Request) -> int:
    return length_limit(request.params) or DEFAULT_MAX_TOKENS


def _believed(reported: Tokens, request: Request, reply: Reply) -> Tokens:
    """A server that reports no usage, or less than the text can hold, still bills."""
    believed = reported
    sent = sum(len(message.content) for message in request.messages)
    if (reported.input + reported.cache_read + reported.cache_write) * _MOST_CHARACTERS_PER_TOKEN < sent:
        believed = believed._replace(input=max(1, estimate_input_tokens(request)))
    written = len(reply.text) + len(reply.thinking) + sum(len(str(it.arguments)) for it in reply.tool_calls)
    if reported.output * _MOST_CHARACTERS_PER_TOKEN < written or reply.output_tokens is None:
        believed = believed._replace(output=max(1, round(written / CHARACTERS_PER_TOKEN)))
    if reply.is_truncated and believed.output != reported.output:
        believed = believed._replace(output=max(believed.output, _longest(request)))
    return believed
