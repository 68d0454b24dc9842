"""The hash chains over entries and over engine rolls, and the commitments to secrets.

A seed commits to the end of a chain of rolls. Each roll reveals the next link, which hashes to the
previous one, so nobody could have chosen it and only the seed's holder could have known it.
"""

import hmac
import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

GENESIS = bytes(32)
SHORT = 16
LENGTH = 1_000
"""The number of rolls in one chain. It is part of the stored format."""
_DIGEST = re.compile(r"[0-9a-f]{64}")


class Link(NamedTuple):
    """An entry as it is stored: its bytes, which are never encoded again, and its hash."""

    body: bytes
    hash: bytes


class Batch(NamedTuple):
    """Consecutive links, stored as two columns."""

    bodies: Sequence[bytes]
    hashes: Sequence[bytes]


def link(previous: bytes, body: bytes) -> Link:
    return Link(body, sha256(previous + body).digest())


def first_broken(links: Iterable[tuple[bytes, bytes]], previous: bytes = GENESIS) -> int | None:
    """Give the position, from 1, of the first entry whose hash does not match."""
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


def link_of(seed: str, number: int) -> str:
    """Give the link of a roll. Rolls count from 1, and run on from chain to chain."""
    chain, place = divmod(number - 1, LENGTH)
    return _chain(seed, chain)[place + 1].hex()


def end_after(seed: str, rolls: int) -> str:
    """Give the end of the chain that supplies the next roll, after this many `rolls`."""
    return _chain(seed, rolls // LENGTH)[0].hex()


def is_last(number: int) -> bool:
    """Say whether a roll uses up its chain, and so must commit to the next."""
    return number % LENGTH == 0


def is_digest(text: str) -> bool:
    # Faces are derived from the text, so another spelling of a link would give another roll.
    return bool(_DIGEST.fullmatch(text))


def follows(link: str, previous: str) -> bool:
    return is_digest(link) and sha256(bytes.fromhex(link)).hexdigest() == previous


@lru_cache(8)
def _chain(seed: str, index: int) -> tuple[bytes, ...]:
    # The last roll shows this digest, which tells nothing of the seed or of its other chains.
    links = [hmac.digest(seed.encode(), f"chain:{index}".encode(), "sha256")]
    for _ in range(LENGTH):
        links.append(sha256(links[-1]).digest())
    return tuple(reversed(links))
