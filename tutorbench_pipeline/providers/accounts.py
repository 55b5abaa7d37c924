"""The region, project and login of a cloud account, from its entry or the environment. Imports no SDK.

Each is found here and handed to the SDK, which would otherwise guess a region or ask a metadata server.
"""

import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from tutorbench_pipeline import plugins
from tutorbench_pipeline.config.providers import ProviderSettings

AccountField = Literal["region", "project"]

LOGIN_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS"

# They become part of the address that the credential is sent to.
_FORMS = {
    "region": (r"[a-z][a-z0-9-]*", "us-east-1, or us-east5 on Vertex"),
    "project": (r"[a-z0-9][a-z0-9.:-]*", "my-school-123"),
}
_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".openai.azure.us")
_CLOUD_HOSTS = (".azure.com", ".azure.us", ".azure.cn", ".azure-api.net", ".api.aws")


def account_value(settings: ProviderSettings, field: AccountField) -> str:
    """Empty if it is given nowhere."""
    given = [getattr(settings, field), *map(os.environ.get, _variables(settings, field))]
    return next((it.strip() for it in given if it and it.strip()), "")


def account_problem(settings: ProviderSettings) -> str | None:
    """The rest of a sentence about the provider, with the fix."""
    problem = _field_problem(settings, "region") or _field_problem(settings, "project")
    return problem or _login_problem(settings) or _azure_problem(settings)


def google_login_file() -> Path:
    """A service account's key, or else where `gcloud auth application-default login` saves a person's."""
    if named := os.environ.get(LOGIN_VARIABLE, "").strip():
        return Path(named).expanduser()
    home = Path(os.environ.get("APPDATA", "")) if os.name == "nt" else Path.home() / ".config"
    folder = Path(os.environ.get("CLOUDSDK_CONFIG") or home / "gcloud")
    return folder / "application_default_credentials.json"


def is_on_a_cloud(settings: ProviderSettings) -> bool:
    """Azure and Bedrock also serve the makers' own APIs, but not their batches."""
    return _host(settings).endswith(_CLOUD_HOSTS)


def _variables(settings: ProviderSettings, field: AccountField) -> tuple[str, ...]:
    return plugins.providers[settings.api or ""].account.get(field, ())


def _field_problem(settings: ProviderSettings, field: AccountField) -> str | None:
    variables, value = _variables(settings, field), account_value(settings, field)
    form, example = _FORMS[field]
    if not variables:
        # Ignoring it would send students' words somewhere other than where the user has said.
        return f"has a {field}, which the {settings.api} API does not take. Remove it." if value else None
    if not value:
        return f"needs a {field}. Add `{field}:` to its entry, or set {variables[0]}."
    if not re.fullmatch(form, value):
        return f'has the {field} "{value}", which is not an id. Give one such as {example}.'
    return None


def _login_problem(settings: ProviderSettings) -> str | None:
    if not plugins.providers[settings.api or ""].has_google_login or settings.api_key_env:
        return None
    if (file := google_login_file()).is_file():
        return None
    if os.environ.get(LOGIN_VARIABLE, "").strip():
        return f"needs a Google login, and there is no file {file}. Correct {LOGIN_VARIABLE}."
    return (
        "needs a Google login. Run `gcloud auth application-default login`, or name a service account's "
        f"key file in {LOGIN_VARIABLE}, or an access token's variable in api_key_env."
    )


def _azure_problem(settings: ProviderSettings) -> str | None:
    """Azure's portal shows a resource's bare address, or a deployment's with a version."""
    if settings.api not in ("openai", "responses") or not (host := _host(settings)).endswith(_AZURE_HOSTS):
        return None
    if (settings.base_url or "").rstrip("/").endswith("/openai/v1"):
        return None
    return f"has an Azure address of another form. Use `base_url: https://{host}/openai/v1`."


def _host(settings: ProviderSettings) -> str:
    try:
        return urlsplit(settings.base_url or "").hostname or ""
    except ValueError:
        return ""
