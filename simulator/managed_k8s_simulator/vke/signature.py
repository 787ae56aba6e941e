"""Volcengine's request signature."""

from __future__ import annotations

import calendar
import hashlib
import hmac
import re
import time
from dataclasses import dataclass
from urllib.parse import quote

from ..accounts import Accounts, Key
from ..messages import HttpRequest, Refusal

ALGORITHM = "HMAC-SHA256"
_HEADER = re.compile(
    rf"{ALGORITHM} Credential=([^/]+)/(\d{{8}})/([^/]+)/([^/]+)/request, ?SignedHeaders=([^,]+), ?Signature=([0-9a-f]+)"
)


@dataclass(frozen=True)
class Authorization:
    key_id: str
    date: str
    region: str
    service: str
    signed_headers: str
    signature: str


def authorization(request: HttpRequest) -> Authorization | None:
    match = _HEADER.fullmatch(request.headers.get("authorization", ""))
    return Authorization(*match.groups()) if match else None


def verify(request: HttpRequest, accounts: Accounts) -> Key:
    if "authorization" not in request.headers:
        raise Refusal("MissingAuthenticationToken", "The request is not signed.", 401)
    claim = authorization(request)
    if claim is None:
        raise Refusal("InvalidAuthorization", "The Authorization header is malformed.")
    key = accounts.keys.get(claim.key_id)
    if key is None:
        raise Refusal("InvalidAccessKey", f"The access key {claim.key_id} is not known.", 401)
    try:
        signed_at = calendar.timegm(time.strptime(request.headers.get("x-date", ""), "%Y%m%dT%H%M%SZ"))
    except ValueError:
        raise Refusal("MissingRequestInfo", "The X-Date header is missing or malformed.") from None
    if not accounts.is_timely(signed_at):
        raise Refusal("InvalidTimestamp", "The signature has expired.")
    if not hmac.compare_digest(claim.signature, _signature(request, claim, key.secret)):
        raise Refusal("SignatureDoesNotMatch", "The signature is not that of this request.", 401)
    if key.expired or request.headers.get("x-security-token") != key.token:
        raise Refusal("InvalidSecretToken", "The session token is wrong or has expired.", 401)
    return key


def _signature(request: HttpRequest, claim: Authorization, secret: str) -> str:
    headers = {**request.headers, "host": re.sub(r":(80|443)$", "", request.headers.get("host", ""))}
    query = sorted((quote(name, safe=""), quote(value, safe="")) for name, value in request.query)
    canonical = (
        request.method,
        request.path,
        "&".join(f"{name}={value}" for name, value in query),
        "".join(f"{name}:{headers.get(name, '')}\n" for name in claim.signed_headers.split(";")),
        claim.signed_headers,
        hashlib.sha256(request.body).hexdigest(),
    )
    scope = (claim.date, claim.region, claim.service, "request")
    text = (ALGORITHM, headers["x-date"], "/".join(scope), hashlib.sha256("\n".join(canonical).encode()).hexdigest())
    digest = secret.encode()
    for part in (*scope, "\n".join(text)):
        digest = hmac.digest(digest, part.encode(), "sha256")
    return digest.hex()
