"""Results as JSON, for `--json` and for `Logbook`."""

from numbers import Rational

import msgspec


def as_json(data: object) -> bytes:
    return msgspec.json.encode(data, enc_hook=_fraction)


def _fraction(value: object) -> str:
    if not isinstance(value, Rational):
        raise NotImplementedError
    return str(value)
