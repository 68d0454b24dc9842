"""The hash chain over entries, and the commitments that stand in for secrets."""

import os
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

GENESIS = bytes(32)
SHORT = 16


class Link(NamedTuple):
    """An entry as it is stored: its bytes, which are never encoded again, and its hash."""

    body: bytes
    hash: bytes


class Batch(NamedTuple):
    """Some links that follow each other, as two columns."""

    bodies: Sequence[bytes]
    hashes: Sequence[bytes]


def link(previous: bytes, body: bytes) -> Link:
    return Link(body, sha256(previous + body).digest())


def first_broken(links: Iterable[tuple[bytes, bytes]], previous: bytes = GENESIS) -> int | None:
    """Count, from 1, to the first entry whose hash does not follow from the one before."""
    for seq, (body, stored) in enumerate(links, 1):
        if sha256(previous + body).digest() != stored:
            return seq
        previous = stored
    return None


def short(fingerprint: bytes) -> str:
    """Write the first 64 bits of a fingerprint: enough to read aloud, or to copy by hand."""
    return fingerprint.hex()[:SHORT]


class Secret(NamedTuple):
    """A value, and the 16 random bytes (in hex) that keep its commitment from being guessed."""

    value: str
    salt: str

    @classmethod
    def of(cls, value: str) -> "Secret":
        return cls(value, os.urandom(16).hex())

    @property
    def commitment(self) -> str:
        return sha256(bytes.fromhex(self.salt) + self.value.encode()).hexdigest()

    def opens(self, commitment: str) -> bool:
        # With a salt of any length, the boundary between salt and value could be moved.
        try:
            return len(self.salt) == 32 == 2 * len(bytes.fromhex(self.salt)) and (
                self.commitment == commitment
            )
        except ValueError:
            return False
