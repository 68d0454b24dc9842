"""Amending a fight in memory."""

from sandlog.commands.amend.amend import AmendmentRequest, _amend, _RefereeIO


def amend(engine, reference, line=None, **options):
    """Unlike `keep_amendment`, this hides no failure. `options` are an `AmendmentRequest`'s."""
    request = AmendmentRequest(reference, line, **options)
    return _amend(engine, request, _RefereeIO(engine, request.answers, may_roll=True))
