"""What each wire API can do, what a provider still needs, and opening its client. Imports no SDK."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any
from urllib.parse import urlsplit

from tutorbench_pipeline import plugins
from tutorbench_pipeline.config.placeholders import values_in
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.accounts import AccountField, account_problem, is_on_a_cloud
from tutorbench_pipeline.providers.base import Model, Request
from tutorbench_pipeline.providers.secrets import api_key, key_variables, malformed_key, variable_problem


@dataclass(frozen=True, kw_only=True)
class Api:
    """An entry of `plugins.providers`. Code elsewhere asks about these fields, never about an API's name."""

    client: str
    """Its `Model` class, as `module:name`, so that a run imports only the SDKs that it uses."""
    batch_client: str | None = None
    """Its `BatchClient` class, if it takes batches."""
    halves_cached_tokens: bool = True
    """Whether a batch's discount applies to tokens read from a cache too."""
    roles: tuple[str, ...] = ("tutor", "judge", "student")
    takes_images: bool = False
    """Its client sends a message's `images`. Whether a model sees them is another matter."""
    one_model_at_a_time: bool = False
    """Changing model means loading it, so calls should be grouped by model."""
    lists_weights: bool = False
    """Its list of models says which weights each name points at."""
    is_free: bool = False
    """It runs in this process."""
    is_http: bool = True
    has_template: bool = False
    """Its provider gives the `body` and the `reply` path."""
    version: Callable[[ProviderSettings, str], str | None] | None = None
    """Given a model's id, a hash of what else of the user's decides its replies. It joins the revision."""
    check_model: str | None = None
    """A function, as `module:name`, of the settings, a model's id and its params, that finds a problem."""
    writes_without_limit: bool = False
    """Unless params give `max_tokens`, none is sent."""
    price_vendor: str | None = None
    """Whose list prices apply."""
    example_path: str | None = None
    """Set if it has no address of its own: how a `base_url` for it usually ends."""
    key_variables: tuple[str, ...] = ()
    """Where its key is looked for if `api_key_env` is not set."""
    account: Mapping[AccountField, tuple[str, ...]] = field(default_factory=dict)
    """What it needs to know of a cloud account, with the variables that may stand in for each field."""
    has_google_login: bool = False
    """Without `api_key_env`, it gets its tokens with a Google login file."""
    packages: tuple[str, ...] = ()
    """What it imports from the extra that has its name."""
    rejected_params: tuple[str, ...] = ()
    check_params: Callable[[Mapping[str, Any]], str | None] | None = None
    """Any further rule on params. It returns a sentence with the fix, or None."""
    tutor_request: str | None = None
    """A function, as `module:name`, that lays out a case for it, if plain messages won't do."""


def capabilities(settings: ProviderSettings) -> Api:
    """The record of this provider's API, as its dialect changes it."""
    api = plugins.providers[settings.api or ""]
    # A server of one's own doesn't charge a vendor's price, whatever its models are called.
    if api.price_vendor or settings.dialect == "generic":
        return api
    return replace(api, price_vendor=settings.dialect)


def has_batches(settings: ProviderSettings) -> bool:
    """Other servers that speak OpenAI's API don't have its batches."""
    api = capabilities(settings)
    is_makers_own = api.price_vendor in ("anthropic", "google", "openai") and not is_on_a_cloud(settings)
    return api.batch_client is not None and is_makers_own


def open_model(name: str, settings: ProviderSettings) -> Model:
    """Makes no traffic. Use and close the client inside one event loop."""
    model: Model = resolve_name(capabilities(settings).client)(name, settings)
    return model


def unsupported_params(settings: ProviderSettings, params: Mapping[str, Any]) -> str | None:
    """A sentence with the fix, if every call with these params would fail."""
    api = capabilities(settings)
    given = {name: value for name, value in params.items() if value is not None}
    if rejected := [name for name in given if name in api.rejected_params]:
        return f"the {settings.api} API does not take {' or '.join(rejected)}. Remove that from params."
    return api.check_params(given) if api.check_params else None


def unusable_model(settings: ProviderSettings, model: str, params: Mapping[str, Any]) -> str | None:
    """A sentence with the fix, if every call to this model would fail. It may run a Python tutor's file."""
    check = capabilities(settings).check_model
    return unsupported_params(settings, params) or (check and resolve_name(check)(settings, model, params))


def unsupported_images(settings: ProviderSettings, request: Request) -> str | None:
    """Why this request's images cannot be sent, if they cannot."""
    if not request.images:
        return None
    if not capabilities(settings).takes_images:
        return f"the {settings.api} API takes no images."
    if capabilities(settings).has_template and not values_in(settings.body) & {"messages", "images"}:
        return 'its body has neither "{{ messages }}" nor "{{ images }}", which carry them.'
    return (
        "a raw completion takes no images, so it needs `mode: chat`."
        if request.mode == "completion"
        else None
    )


def missing_setup(name: str, settings: ProviderSettings) -> str | None:
    """What stops this provider from being called, with the fix."""
    problem = _missing_extra(settings) or _missing_url(settings) or _missing_key(settings)
    problem = problem or account_problem(settings) or variable_problem(settings)
    return f'provider "{name}" {problem}' if problem else malformed_key(settings, api_key(settings))


def _missing_extra(settings: ProviderSettings) -> str | None:
    if absent := [package for package in capabilities(settings).packages if find_spec(package) is None]:
        return f'needs {" and ".join(absent)}. Run `pip install ".[{settings.api}]"` in the checkout.'
    return None


def _missing_url(settings: ProviderSettings) -> str | None:
    if settings.base_url and not _is_address(settings.base_url):
        return "has a base_url with no usable host or port. Correct it."
    path = capabilities(settings).example_path
    if settings.base_url or settings.dialect == "openai" or path is None:
        return None
    return f"has no address. Add one to its entry, such as `base_url: http://127.0.0.1:8000/{path}`."


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _missing_key(settings: ProviderSettings) -> str | None:
    variables = key_variables(settings)
    if variables and api_key(settings) is None:
        others = f" ({' or '.join(variables[1:])} works too)" if variables[1:] else ""
        return f"needs an API key. Set the environment variable {variables[0]}{others}."
    return None
