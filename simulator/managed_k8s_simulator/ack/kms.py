"""The Key Management Service's Decrypt, for ciphertexts that were seeded."""

from __future__ import annotations

from ..cloud import Cloud, Item
from ..messages import Call, Refusal
from .common import require
from .routes import Route

VERSION = "2016-01-20"
ROUTE = Route("POST", "/", {"RegionId": "str", "CiphertextBlob": "str", "EncryptionContext": {"*": "any"}}, {})


def seed(cloud: Cloud, fields: Item) -> Item:
    number = cloud.next_number("ciphertext")
    ciphertext = {"blob": f"ciphertext-{number}", "plaintext": "Dummy-Passw0rd", "context": {}, **fields}
    cloud.state["ciphertext"][ciphertext["blob"]] = ciphertext
    return ciphertext


def decrypt(cloud: Cloud, call: Call) -> Item:
    require(call.query, "CiphertextBlob")
    ciphertext = cloud.state["ciphertext"].get(call.query["CiphertextBlob"])
    if ciphertext is None or ciphertext["context"] != call.query.get("EncryptionContext", {}):
        raise Refusal("InvalidCiphertext", "The ciphertext cannot be decrypted with this context")
    return {"RequestId": call.request_id, "KeyId": "key-simulated", "Plaintext": ciphertext["plaintext"]}
