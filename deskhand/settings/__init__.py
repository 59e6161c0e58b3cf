"""The engine's settings and the base of a pack's, read from the environment and from `.env`."""

import io
import ipaddress
import os
import re
import warnings
from collections.abc import Callable, Iterable
from datetime import timedelta
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, cast, get_origin
from zoneinfo import ZoneInfo, available_timezones

from dotenv import dotenv_values
from platformdirs import site_cache_path, user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    PrivateAttr,
    SecretStr,
    TypeAdapter,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError
from tzlocal import get_localzone_name

from deskhand.core.errors import InvalidInput, message_of
from deskhand.core.text import KnownLanguage, known_language
from deskhand.importing.files import parse_toml, read_text
from deskhand.settings.addresses import checked_origins, checked_web_address
from deskhand.settings.chatwoot import checked_chatwoot_url
from deskhand.settings.mail import checked_address, checked_imap_url, checked_smtp_url
from deskhand.settings.webhooks import checked_secret, checked_url

Provider = Literal[
    "openai",
    "anthropic",
    "gemini",
    "dashscope",
    "deepseek",
    "ollama",
    "vllm",
    "llamacpp",
    "generic",
]
LogLevel = Literal["debug", "info", "warning", "error"]
Location = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
Seconds = Annotated[float, Field(gt=0, le=86_400)]
Url = Annotated[str, AfterValidator(checked_web_address)]
Price = Annotated[Decimal, Field(ge=0)]

_ANY_CASE = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
_PREFIX = "DESKHAND_"
_FROM_ENVIRONMENT = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True)
_NOT_FOR_WORKERS = ("cache", "temporal_bin", "postgres_bin", "temporal_ui", "pack")
_FOR_API_AND_EVAL = ("token_secret", "http_", "price_", "simulator_")


def _period(value: Any) -> Any:
    """Seconds, or a number with a unit: 90, 30s, 15m, 12h, 3d."""
    if isinstance(value, str) and (
        found := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhd]?)", value.strip().lower())
    ):
        return float(found[1]) * {"m": 60, "h": 3600, "d": 86_400}.get(found[2], 1)
    try:
        return TypeAdapter(timedelta).validate_python(value)
    except ValidationError:
        raise ValueError(
            f"{value!r} is not a length of time. Give seconds, or a number with s, m, h or d, as in 14d"
        ) from None


def _such_that(holds: Callable[[Any], bool], remedy: str) -> AfterValidator:
    """For a bound that pydantic would word in Python's terms."""

    def checked(value: Any) -> Any:
        if not holds(value):
            raise ValueError(remedy)
        return value

    return AfterValidator(checked)


Period = Annotated[
    timedelta,
    BeforeValidator(_period),
    _such_that(lambda period: period > timedelta(0), "give more than 0s"),
    _such_that(lambda period: period <= timedelta(days=365), "give at most 365d"),
]
_A_MINUTE_OR_MORE = _such_that(lambda period: period >= timedelta(minutes=1), "give at least 1m")
_LONG_ENOUGH = _such_that(lambda secret: len(secret) >= 32, "give at least 32 characters")


def _currency_code(code: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", code):
        raise ValueError("give a currency's code of three letters, such as USD")
    return code.upper()


def _language_of(shop: Path | None) -> str:
    """A mistake in the shop's file is reported where it is read whole, so that `down` still works."""
    try:
        given = parse_toml(read_text(shop), shop) if shop else {}
        return known_language(str({k.lower(): v for k, v in given.items()}.get("language", "en")))
    except (InvalidInput, ValueError):
        return "en"


def _zone(name: Any) -> Any:
    """People give a city alone, or the wrong letter case."""
    try:
        return TypeAdapter(ZoneInfo).validate_python(name)
    except ValidationError:
        ending = "/" + str(name).strip().replace(" ", "_").lower()
        meant = [zone for zone in available_timezones() if f"/{zone}".lower().endswith(ending)]
        example = min(meant, key=len, default="Europe/London")
        raise ValueError(f"{name!r} is not a time zone's name. Write it like {example}") from None


Zone = Annotated[ZoneInfo, BeforeValidator(_zone)]


def _machines_zone() -> ZoneInfo:
    """UTC where it has no name, as with `TZ=CST-8`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(get_localzone_name() or "UTC")
    except (LookupError, ValueError, OSError):
        return ZoneInfo("UTC")


def _networks(listed: str) -> str:
    for one in listed.split(","):
        ipaddress.ip_network(one.strip())
    return listed


def _named(variable: str) -> Any:
    return Field(default=None, validation_alias=variable)


class PackSettings(BaseSettings):
    """A pack's own settings. The field `gift_limit` is read from `DESKHAND_GIFT_LIMIT`."""

    model_config = _FROM_ENVIRONMENT | SettingsConfigDict(extra="ignore")


P = TypeVar("P", bound=PackSettings)
S = TypeVar("S", bound=BaseSettings)


class Settings(BaseSettings):
    """docs/settings.md describes each of these. Any other keyword is passed on to the packs."""

    model_config = _FROM_ENVIRONMENT | SettingsConfigDict(extra="allow")
    _of_packs: dict[object, Any] = PrivateAttr(default_factory=dict)

    home: Location = Field(default_factory=lambda: user_data_path("deskhand"))
    cache: Location | None = None
    temporal_bin: Location | None = None
    postgres_bin: Location | None = None

    temporal_address: str | None = _named("TEMPORAL_ADDRESS")
    temporal_ui: Url | None = None
    database_url: SecretStr | None = _named("DATABASE_URL")
    database_connections: int = Field(default=10, ge=2)
    database_statement_cache: int = Field(default=100, ge=0)

    pack: str = "store"
    timezone: Zone = Field(default_factory=_machines_zone)  # until `connect` finds its own
    shop: Location | None = None
    language: KnownLanguage = Field(default_factory=lambda given: _language_of(given.get("shop")))
    languages: Location | None = None
    skills: Location | None = None
    connectors: Location | None = None
    pack_path: str = ""

    model: str | None = None
    model_base_url: Url | None = _named("OPENAI_BASE_URL")
    model_api_key: SecretStr | None = _named("OPENAI_API_KEY")
    model_provider: Annotated[Provider | None, _ANY_CASE] = None
    model_timeout: Seconds = 30
    model_cooldown: Seconds = 30
    model_format: Literal["json_schema", "json_object"] | None = None
    model_temperature: Annotated[float, Field(ge=0, le=2)] | Literal["none"] = 0.1
    model_max_tokens: PositiveInt | None = None
    model_max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    model_extra_body: dict[str, Any] | None = None
    fallback_model: str | None = None
    fallback_base_url: Url | None = None
    fallback_api_key: SecretStr | None = None
    fallback_provider: Annotated[Provider | None, _ANY_CASE] = None
    fallback_max_tokens: PositiveInt | None = None
    simulator_model: str | None = None
    simulator_base_url: Url | None = None
    simulator_api_key: SecretStr | None = None
    simulator_provider: Annotated[Provider | None, _ANY_CASE] = None

    embedding_model: str | None = None
    embedding_base_url: Url | None = None
    embedding_api_key: SecretStr | None = None
    embedding_timeout: Seconds = 2

    crawl_every: Period = timedelta(days=1)
    crawl_pages: int = Field(default=500, ge=1, le=20_000)

    max_steps: PositiveInt = 12
    max_replans: int = Field(default=2, ge=0)
    max_rounds: int = Field(default=8, ge=1, le=50)
    history_tokens: int = Field(default=2000, ge=0)
    repeat_calls: bool = False
    time_budget: Seconds = 300
    token_budget: PositiveInt = 100_000
    tool_call_budget: int = Field(default=40, ge=1, le=200)
    step_timeout: Seconds = 10
    step_attempts: PositiveInt = 3
    backend_calls_per_request: PositiveInt = 4
    backend_calls_per_worker: PositiveInt = 32
    max_result_bytes: int = Field(default=64_000, ge=1000, le=256_000)

    attachment_mb: int = Field(default=10, ge=1, le=100)
    attachments_per_message: int = Field(default=5, ge=1, le=20)
    attachment_mb_per_day: PositiveInt = 50
    attachment_visitors_mb_per_day: int = Field(default=1000, ge=0)
    ratings: bool = True
    drafts: str = ""

    confirmation_expire: Period = timedelta(days=1)
    approval_remind: Period = timedelta(days=1)
    approval_escalate: Period = timedelta(days=3)
    approval_expire: Period = timedelta(days=7)
    work_expire: Period = timedelta(days=30)
    return_remind: Period = timedelta(days=7)
    return_expire: Period = timedelta(days=30)

    mail_address: Annotated[str | None, AfterValidator(checked_address)] = None
    smtp_user: str | None = None
    smtp_password: SecretStr | None = None
    smtp_url: Annotated[str | None, AfterValidator(checked_smtp_url)] = None
    imap_user: str | None = None
    imap_password: SecretStr | None = None
    imap_url: Annotated[str | None, AfterValidator(checked_imap_url)] = None
    mail_authserv_id: str | None = None
    mail_poll: Period = timedelta(seconds=15)
    mail_replies_per_day: PositiveInt = 20
    mail_unseen_after: Period = timedelta(minutes=2)

    visitors: bool = True
    visitor_sessions_per_day: PositiveInt = 100
    visitor_messages_per_day: PositiveInt = 100
    visitor_guesses_per_day: PositiveInt = 10
    visitor_codes_per_day: PositiveInt = 5
    visitor_tokens_per_day: int = Field(default=2_000_000, ge=0)
    visitor_code_expire: Period = timedelta(minutes=15)
    visitor_sign_in_expire: Period = timedelta(hours=2)

    chatwoot_account: PositiveInt | None = None
    chatwoot_token: SecretStr | None = None
    chatwoot_secret: SecretStr | None = None
    chatwoot_url: Annotated[str | None, AfterValidator(checked_chatwoot_url)] = None

    sync_every: Annotated[Period, _A_MINUTE_OR_MORE] = timedelta(hours=1)
    public_url: Url | None = None

    webhook_url: Annotated[SecretStr | None, AfterValidator(checked_url)] = None
    webhook_secret: Annotated[SecretStr | None, AfterValidator(checked_secret)] = None

    log_level: Annotated[LogLevel, _ANY_CASE] = "info"
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(default=None, ge=1, le=65_000)
    shutdown_grace: Seconds = 5
    token_secret: Annotated[SecretStr, _LONG_ENOUGH] | None = None
    http_messages_per_minute: PositiveInt = 60
    max_backlog: PositiveInt = 1000
    http_local_url: Url | None = None
    http_origins: Annotated[str, AfterValidator(checked_origins)] = ""
    http_proxies: Annotated[str, AfterValidator(_networks)] = "127.0.0.1,::1"
    price_input: Price | None = None
    price_output: Price | None = None
    price_fallback_input: Price | None = None
    price_fallback_output: Price | None = None
    price_currency: Annotated[str, AfterValidator(_currency_code)] = "USD"

    @property
    def cache_folder(self) -> Path:
        # Root's own cache is closed to the account that runs Postgres.
        usual = site_cache_path("deskhand") if os.geteuid() == 0 else user_cache_path("deskhand")
        return self.cache or usual

    @property
    def names_a_zone(self) -> bool:
        return "timezone" in self.model_fields_set

    def of(self, kind: type[P]) -> P:
        """A pack's own settings, which are read once. Raises `InvalidInput`."""
        given = self.model_extra or {}
        key = (kind, *given.items())  # copies of these settings share what has been read
        if key not in self._of_packs:
            self._of_packs[key] = _read(kind, **given)
        return cast("P", self._of_packs[key])

    def fingerprint(self) -> dict[str, object]:
        """By variable, whatever would make a worker started now behave differently. It has secrets."""
        values = {
            variable_for(name): value
            for name, value in revealed(self).items()
            if name not in _NOT_FOR_WORKERS and not name.startswith(_FOR_API_AND_EVAL)
        }
        values[variable_for("timezone")] = self.names_a_zone and self.timezone
        for prefix in ("TEMPORAL_", "OTEL_"):
            values[f"{prefix}*"] = sorted(
                it for it in os.environ.items() if it[0].startswith(prefix)
            )
        return values


def revealed(settings: BaseSettings) -> dict[str, Any]:
    """The values with their secrets, for a digest."""
    return {n: v.get_secret_value() if isinstance(v, SecretStr) else v for n, v in settings}


def variable_for(field: str, kind: type[BaseSettings] = Settings) -> str:
    alias = kind.model_fields[field].validation_alias if field in kind.model_fields else field
    return str(alias or _PREFIX + field).upper()


def misspelt(of_packs: Iterable[type[PackSettings]]) -> dict[str, str]:
    """Each variable that is nearly a setting, and that setting. One far from all may be a connector's."""
    kinds: list[type[BaseSettings]] = [Settings, *of_packs]
    variables = (variable_for(field, kind) for kind in kinds for field in kind.model_fields)
    # The prefix would make any two names look alike.
    known = {variable.removeprefix(_PREFIX): variable for variable in variables}
    return {
        variable: known[close[0]]
        for variable in sorted(name.upper() for name, value in os.environ.items() if value)
        if variable.startswith(_PREFIX)
        and variable not in known.values()
        and (close := get_close_matches(variable.removeprefix(_PREFIX), known, n=1, cutoff=0.7))
    }


def load_settings() -> Settings:
    """`.env` goes into the environment, where Temporal's own variables are read too."""
    dotenv = Path(".env")
    if dotenv.is_file():
        for name, value in dotenv_values(stream=io.StringIO(read_text(dotenv))).items():
            if value:
                os.environ.setdefault(name.upper(), value)
    return _read(Settings)


def _read(kind: type[S], **given: Any) -> S:
    try:
        return kind(**given)
    except ValidationError as error:
        found = [m for m in error.errors() if m["type"] != "default_factory_not_called"]
        mistakes = {
            variable_for(str(m["loc"][0]), kind) if m["loc"] else kind.__name__: message_of(m)
            for m in reversed(found)
        }
        problems = "; ".join(f"{variable}: {message}" for variable, message in mistakes.items())
        raise InvalidInput(f"{problems}. Correct it in the environment or in .env.") from None
    except SettingsError as error:  # a list or a table, which pydantic names only in its message
        field = next(name for name in kind.model_fields if f'"{name}"' in str(error))
        is_list = get_origin(kind.model_fields[field].annotation) is list
        shape = "a JSON list" if is_list else "a JSON object"
        raise InvalidInput(f"{variable_for(field, kind)} must be {shape}.") from None
