"""The ways in, on both generations of the API."""

from __future__ import annotations

import base64

from ..accounts import Key
from ..cloud import Cloud, Item
from ..messages import Call, Refusal
from .routes import Route, invalid, is_old

ACCOUNT_NAME = "simulator"
EMAIL_DOMAIN = "@example.com"
"""Each of the simulator's keys is also a user: its id with this appended, and its secret as the password."""


def caller(cloud: Cloud, authorization: str) -> Key:
    scheme, credential = authorization.partition(" ")[::2]
    key = None
    if scheme == "Bearer":
        key = next((each for each in cloud.accounts.keys.values() if each.token == credential), None)
    elif scheme == "Basic" and not is_old(cloud):
        key = _robot(cloud, credential)
    if key is None or key.expired:
        raise Refusal("Unauthorized", "", 401)
    return key


def _robot(cloud: Cloud, credential: str) -> Key | None:
    try:
        name, secret = base64.b64decode(credential, validate=True).decode().split(":", 1)
    except ValueError:
        return None
    return _lasting_key(cloud, name, secret)


def _lasting_key(cloud: Cloud, name: str | None, secret: str | None) -> Key | None:
    key = cloud.accounts.keys.get(name or "")
    return key if key and key.token is None and key.secret == secret else None


def _user(cloud: Cloud, body: Item) -> Key | None:
    email = body.get("email") or ""
    account = body.get("accountName") or (None if cloud.switches["account_name_required"] else ACCOUNT_NAME)
    if not email.endswith(EMAIL_DOMAIN) or not (is_old(cloud) or account == ACCOUNT_NAME):
        return None
    return _lasting_key(cloud, email[: -len(EMAIL_DOMAIN)], body.get("password"))


def _login(cloud: Cloud, call: Call) -> Item:
    body, old = call.body, is_old(cloud)
    mode = body.get("mode")
    if mode not in (None, "keycloak", "token") or (mode == "token" and not old and not cloud.switches["token_login"]):
        raise invalid(f"Mode {mode} is not supported")
    if old and "accountName" in body:
        raise invalid("accountName is not a known field")
    if mode == "token" or (mode == "keycloak" and old and cloud.switches["old_keycloak_takes_keys"]):
        key = _lasting_key(cloud, body.get("accessKey"), body.get("secretKey"))
    else:
        key = _user(cloud, body)
    if key is None:
        status = cloud.switches["wrong_password_status"]
        raise Refusal("Unauthorized" if status == 401 else "Bad Request", "The credentials are wrong", status)
    two_factor = cloud.switches["two_factor"]
    token = "awaits-a-second-factor" if two_factor else cloud.accounts.issue(key.read_only).token
    return {"token": token, "refreshToken": None, "twoFaEnabled": two_factor}


LOGIN = Route(
    "POST",
    "/auth/login",
    _login,
    dict.fromkeys(("email", "password", "accountName", "mode", "accessKey", "secretKey"), "str"),
    reads=True,
)
