"""The addresses of accounts. Names with underscores are those that django-allauth looks for."""

from allauth.socialaccount.providers.openid_connect import views as provider
from allauth.socialaccount.views import SignupView
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.decorators.http import require_POST

from . import entrance, passwords, privacy, views
from .entrance import through_provider
from .forms import NameForm

_BOT = "bots/<str:owner>/<str:name>/"
_PROVIDER = "login/<str:provider_id>/"
_choose_name = SignupView.as_view(form_class=NameForm, template_name="accounts/choose_name.html")

urlpatterns = [
    path("join/<str:invitation>/", entrance.join_page, name="join"),
    path("first-admin/<str:key>/", entrance.first_admin, name="first-admin"),
    *(path("signup/", entrance.sign_up, name=name) for name in ("signup", "account_signup")),
    *(path("login/", entrance.sign_in, name=name) for name in ("login", "account_login")),
    path("logout/", LogoutView.as_view(), name="logout"),
    path(_PROVIDER, require_POST(through_provider(provider.login)), name="openid_connect_login"),
    path(
        f"{_PROVIDER}callback/", through_provider(provider.callback), name="openid_connect_callback"
    ),
    path("signup/name/", _choose_name, name="socialaccount_signup"),
    path("password/", passwords.AskForReset.as_view(), name="account_reset_password"),
    path(
        "password/<slug:uidb36>/<slug:key>/",
        passwords.Reset.as_view(),
        name="account_reset_password_from_key",
    ),
    *(
        path("account/", views.account_page, name=name)
        for name in ("account", "socialaccount_connections")
    ),
    path("account/password/", passwords.Change.as_view(), name="account_change_password"),
    path("account/password/new/", passwords.SetFirst.as_view(), name="account_set_password"),
    path("account/email/", views.change_email, name="change-email"),
    path(
        "account/email/<str:key>/", passwords.ConfirmEmail.as_view(), name="account_confirm_email"
    ),
    path("privacy/", privacy.privacy_page, name="privacy"),
    path("account/rename/", privacy.rename_owner, name="rename"),
    path("account/erase/", privacy.erase_page, name="erase"),
    path("groups/<str:name>/rename/", privacy.rename_owner, name="rename-group"),
    path(f"{_BOT}delete/", privacy.delete_whole_bot, name="delete-bot"),
    path(f"{_BOT}versions/<int:number>/delete/", privacy.delete_version, name="delete-version"),
    path("account/tokens/", views.new_token, name="new-token"),
    path("account/tokens/approve/", views.approve_page),
    path("account/tokens/<int:id>/revoke/", views.revoke, name="revoke-token"),
]
