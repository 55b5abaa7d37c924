"""What Claude and Gemini on Google's Vertex share: the addresses, and access tokens."""

import asyncio
import json
from typing import Any

from google.auth.exceptions import GoogleAuthError, TransportError
from google.auth.transport.requests import Request
from google.oauth2 import credentials, service_account

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.accounts import account_value, google_login_file
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.failures import Causes, quote
from tutorbench_pipeline.providers.secrets import api_key, hide

_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
_NEW_LOGIN = "Run `gcloud auth application-default login`, or make a new key for the service account."

CAUSES: Causes = {
    "bad key": ("provider", "Check that the Google login may use Vertex in this project."),
    "no access": ("model", "Check that the model is enabled in this project, and that the login may use it."),
    "not found": ("model", "Check the model's id, and that it is offered in this region."),
}


def default_url(settings: ProviderSettings) -> str:
    region = account_value(settings, "region")
    if region in ("us", "eu"):
        return f"https://aiplatform.{region}.rep.googleapis.com"
    return f"https://{'' if region == 'global' else f'{region}-'}aiplatform.googleapis.com"


def model_path(settings: ProviderSettings, publisher: str, model: str) -> str:
    project, region = account_value(settings, "project"), account_value(settings, "region")
    return f"projects/{project}/locations/{region}/publishers/{publisher}/models/{model}"


class AccessTokens:
    """The token in `api_key_env`, or else tokens from the login file, each renewed as it runs out."""

    def __init__(self, settings: ProviderSettings) -> None:
        self._given = (api_key(settings) or "none") if settings.api_key_env else None
        self._login: Any = None
        self._lock = asyncio.Lock()

    async def current(self) -> str:
        if self._given:
            return self._given
        async with self._lock:
            self._login = self._login or _read_login()
            if not self._login.valid:
                await asyncio.to_thread(_renew, self._login)
            return hide(self._login.token)


def _read_login() -> Any:
    file = google_login_file()
    readers: dict[str, Any] = {
        "service_account": service_account.Credentials.from_service_account_info,
        "authorized_user": credentials.Credentials.from_authorized_user_info,
    }
    try:
        login = json.loads(file.read_bytes())
        for name in ("client_secret", "refresh_token"):
            hide(str(login.get(name, "")))
        if (kind := login["type"]) in readers:
            # A person's login has its scopes already, and is refused if it asks for others.
            return readers[kind](login, scopes=_SCOPES if kind == "service_account" else None)
        problem = f'is a login of type "{quote(str(kind))}". For that, give an access token in api_key_env.'
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        # The reason is left out, since it could quote the key.
        problem = f"cannot be read as a Google login. {_NEW_LOGIN}"
    raise ProviderError(f"{file} {problem}", "provider", may_have_billed=False)


def _renew(login: Any) -> None:
    try:
        login.refresh(Request())
    except GoogleAuthError as error:
        said = f"Google gave no access token: {quote(str(error.args[0]))}."
        if isinstance(error, TransportError) or error.retryable:
            raise ProviderError(f"{said} Check the network.", "transient", may_have_billed=False) from None
        raise ProviderError(f"{said} {_NEW_LOGIN}", "provider", may_have_billed=False) from None
