"""Checks a request's ACS3-HMAC-SHA256 signature and the key that made it."""

from __future__ import annotations

import calendar
import hashlib
import hmac
import re
import time
from urllib.parse import quote

from ..accounts import Accounts, Key
from ..messages import HttpRequest, Refusal

ALGORITHM = "ACS3-HMAC-SHA256"
_AUTHORIZATION = re.compile(ALGORITHM + r" Credential=([^,]+),SignedHeaders=([^,]+),Signature=([0-9a-f]+)")
_REQUIRED_HEADERS = {"host", "x-acs-action", "x-acs-version", "x-acs-date", "x-acs-signature-nonce"}


def key_id_of(request: HttpRequest) -> str:
    match = _AUTHORIZATION.fullmatch(request.headers.get("authorization", ""))
    return match[1] if match else ""


def authenticate(request: HttpRequest, accounts: Accounts) -> Key:
    match = _AUTHORIZATION.fullmatch(request.headers.get("authorization", ""))
    if match is None:
        raise Refusal("IncompleteSignature", f"The Authorization header is not of the form {ALGORITHM}")
    key_id, signed, signature = match[1], match[2].split(";"), match[3]
    to_sign = _REQUIRED_HEADERS | {name for name in request.headers if name.startswith("x-acs-")}
    if not to_sign <= set(signed) <= set(request.headers):
        raise Refusal("IncompleteSignature", "A header is missing or not signed")
    key = accounts.keys.get(key_id)
    if key is None:
        raise Refusal("InvalidAccessKeyId.NotFound", "The access key does not exist", 404)
    _check_time(request.headers["x-acs-date"], accounts)
    if not hmac.compare_digest(signature, _signature(request, signed, key.secret)):
        raise Refusal("SignatureDoesNotMatch", "The signature is not the one that the server computed")
    if request.headers.get("x-acs-security-token") != key.token:
        raise Refusal("InvalidSecurityToken.MismatchWithAccessKey", "The security token is not this access key's")
    if key.expired:
        raise Refusal("InvalidSecurityToken.Expired", "The security token has expired")
    return key


def _check_time(date: str, accounts: Accounts) -> None:
    try:
        signed_at = calendar.timegm(time.strptime(date, "%Y-%m-%dT%H:%M:%SZ"))
    except ValueError:
        raise Refusal("InvalidTimeStamp.Format", "x-acs-date is not a time in UTC") from None
    if not accounts.is_timely(signed_at):
        raise Refusal("InvalidTimeStamp.Expired", "x-acs-date is too far from the server's time")


def _signature(request: HttpRequest, signed: list[str], secret: str) -> str:
    canonical = "\n".join(
        (
            request.method,
            request.path,
            "&".join(f"{name}={quote(value, safe='~')}" for name, value in sorted(request.query)),
            "".join(f"{name}:{request.headers[name].strip()}\n" for name in sorted(signed)),
            ";".join(sorted(signed)),
            hashlib.sha256(request.body).hexdigest(),
        )
    )
    text = f"{ALGORITHM}\n{hashlib.sha256(canonical.encode()).hexdigest()}"
    return hmac.new(secret.encode(), text.encode(), hashlib.sha256).hexdigest()
