"""Django's settings, from the environment and from `arena.env` in the data folder.

docs/operating.md lists the variables.
"""

import os
from pathlib import Path
from urllib.parse import urlsplit

from spades_arena.browser import table, viewer
from spades_arena.data_folder import load_settings, make_data_folder, toolchains_folder
from spades_arena.errors import UsageError
from spades_arena.hosting.settings import (
    archive_limits,
    bot_limits,
    build_limits,
    number_setting,
    public_url,
)

from . import environment, sign_in

ARENA_DATA = make_data_folder()
load_settings(ARENA_DATA)

ARENA_PUBLIC_URL = public_url()
ARENA_BROKER_URL = environment.broker_url()
ARENA_METRICS_TOKEN = os.environ.get("ARENA_METRICS_TOKEN", "").strip()
ARENA_TRUST_BOTS = environment.switch("ARENA_TRUST_BOTS", False)
ARENA_BOT_LIMITS = bot_limits()
ARENA_BUILD_LIMITS = build_limits()
ARENA_TOOLCHAINS = toolchains_folder()
ARENA_ARCHIVE_LIMITS = archive_limits()
ARENA_WEB_PROCESSES = number_setting("ARENA_WEB_PROCESSES", 2)
ARENA_LEASE_SECONDS = number_setting("ARENA_LEASE_SECONDS", 20, 2)
ARENA_VISIBILITY_SECONDS = number_setting("ARENA_VISIBILITY_SECONDS", 3600)
ARENA_KEEP_REPLAYS_DAYS = number_setting("ARENA_KEEP_REPLAYS_DAYS", 0, 0)
ARENA_MIN_FREE_MB = number_setting("ARENA_MIN_FREE_MB", 200, 0)
ARENA_SIGNUP = environment.switch("ARENA_SIGNUP", True)
ARENA_SIGNUP_DOMAINS = sign_in.domains("ARENA_SIGNUP_DOMAINS")
ARENA_PASSWORDS = environment.switch("ARENA_PASSWORDS", True)
ARENA_SIGNUPS_IN_TEN_MINUTES = number_setting("ARENA_SIGNUPS_IN_TEN_MINUTES", 300)
ARENA_UPLOADS_AN_HOUR = number_setting("ARENA_UPLOADS_AN_HOUR", 200)
ARENA_UPLOAD_GRACE_SECONDS = number_setting("ARENA_UPLOAD_GRACE_SECONDS", 120, 0)
ARENA_STALL_SECONDS = number_setting("ARENA_STALL_SECONDS", 30)
ARENA_CHALLENGES_A_DAY = number_setting("ARENA_CHALLENGES_A_DAY", 50, 0)
ARENA_ANALYSES_A_DAY = number_setting("ARENA_ANALYSES_A_DAY", 100, 0)
ARENA_MAX_TABLES = number_setting("ARENA_MAX_TABLES", 30, 0)
ARENA_TABLES_EACH = number_setting("ARENA_TABLES_EACH", 3)
ARENA_MOVE_SECONDS = number_setting("ARENA_MOVE_SECONDS", 300)
ARENA_MAX_BOTS = number_setting("ARENA_MAX_BOTS", 50)
ARENA_MAX_STORAGE_MB = number_setting("ARENA_MAX_STORAGE_MB", 2000)
ARENA_PROXIES = number_setting("ARENA_PROXIES", int(ARENA_PUBLIC_URL.startswith("https://")), 0)

OIDC_PROVIDER = sign_in.provider()
_mail_server = sign_in.mail_server(ARENA_PUBLIC_URL)
SENDS_MAIL = bool(_mail_server)
EMAIL_TIMEOUT = 5
globals().update(_mail_server)
if not (ARENA_PASSWORDS or OIDC_PROVIDER):
    raise UsageError("With ARENA_PASSWORDS off, nobody could sign in. Set ARENA_OIDC_URL too.")
if ARENA_SIGNUP_DOMAINS and not (OIDC_PROVIDER or SENDS_MAIL):
    raise UsageError("ARENA_SIGNUP_DOMAINS needs ARENA_OIDC_URL or ARENA_SMTP_URL to check them.")

ARRIVAL_NOTICE_SECONDS = 5
"""How long after a deadline a busy site may still be noting an upload that began before it."""

SECRET_KEY = environment.secret_key(ARENA_DATA)
DATABASES = {"default": environment.database(ARENA_DATA)}
STORAGES = {
    "default": environment.file_storage(ARENA_DATA),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

_listening_on = os.environ.get("ARENA_LISTEN_HOST", "127.0.0.1")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _listening_on]
if ARENA_PUBLIC_URL:
    _host = urlsplit(ARENA_PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [ARENA_PUBLIC_URL]
elif _listening_on not in ("localhost", "127.0.0.1", "::1"):
    ALLOWED_HOSTS = ["*"]  # Open to a network, under names that the host has not told us.

if ARENA_PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    # These two ask for promises about the rest of the host's domain, which are not ours to make.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP a browser only complains of it.

# A table's name starts with its app's label, and each label has its own line of migrations.
MIGRATION_MODULES = {
    label: f"spades_web.migrations.{label}"
    for label in "accounts bots clubs ladders matches submissions tournaments work".split()
}
INSTALLED_APPS = [
    "spades_web.config.apps.Site",
    "spades_web.pages",
    *MIGRATION_MODULES.values(),
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "spades_web.middleware.behind_a_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "spades_web.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "spades_web.middleware.refuse_oversized_bodies",
    "spades_web.pages.errors.ShowRefusals",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "spades_web.pages.forms.ways_in",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "spades_web.pages.templatetags.charts",
                "spades_web.pages.templatetags.links",
                "spades_web.pages.templatetags.words",
            ],
        },
    }
]
FORM_RENDERER = "spades_web.pages.forms.Renderer"
CSRF_FAILURE_VIEW = "spades_web.pages.errors.stale_form"
ROOT_URLCONF = "spades_web.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "account"
LOGOUT_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "spades_web.pages.accounts.adapters.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"  # An address is optional, and is verified when it is given.
ACCOUNT_RATE_LIMITS = False  # They would be counted apart in each process. See `rate_limits.py`.
ACCOUNT_SIGNUP_FIELDS = ["username*", "email"]
SOCIALACCOUNT_ADAPTER = "spades_web.pages.accounts.adapters.ProviderAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # People choose the name that others see.
SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [OIDC_PROVIDER] if OIDC_PROVIDER else []}}

# Served straight from the installed packages, so there is no step that collects them.
STATIC_URL = "static/"
STATICFILES_DIRS = [("viewer", folder) for folder in dict.fromkeys(viewer.STATIC + table.STATIC)]
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "spades_web.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "URL_FORMAT_OVERRIDE": None,
    "DEFAULT_PAGINATION_CLASS": "spades_web.api.pagination.NewestFirst",
    "DEFAULT_SCHEMA_CLASS": "spades_web.api.schema.WithErrors",
    "EXCEPTION_HANDLER": "spades_web.api.schema.describe_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Spades Arena",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"defaultModelsExpandDepth": -1},
    "ENUM_NAME_OVERRIDES": {
        "JudgeUse": "spades_web.models.contests.JudgeUse",
        "MatchStatus": "spades_web.models.jobs.JobStatus",
        "SubmissionStatus": "spades_web.models.submissions.SubmissionStatus",
        "TournamentStatus": "spades_web.models.tournaments.TournamentStatus",
    },
}

_log_level = environment.choice("ARENA_LOG_LEVEL", ("info", "warning", "error"), "info")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "spades_web": {"level": _log_level.upper()},
        "spades_workers": {"level": _log_level.upper()},
    },
}

ARENA_PRIVATE_PATHS = (
    ARENA_DATA,
    Path(os.environ.get("ARENA_FILES") or ARENA_DATA).absolute(),
    Path(__file__).parents[1],
)
"""Hidden from every sandbox, even if they lie beneath a folder that a runtime needs."""
