"""House rules in words."""

from sandlog.events.core import HouseRuled
from sandlog.projections.text.english import listed, shown


def house_changes(event: HouseRuled) -> str:
    """Say what one `house` line changed, with its settings as they would be typed."""
    parts = [f"{key}={shown(value)}" for key, value in event.values.items()]
    for rules, state in ((event.off, "switched off"), (event.on, "switched on")):
        if names := [rule.partition(".")[2] for rule in rules]:
            parts.append(f"the {'rule' if len(names) == 1 else 'rules'} {listed(names)} {state}")
    origins = []
    if event.carried_from:
        origins.append(f"those of “{event.carried_from}”")
    if event.preset:
        origins.append(f"the preset {event.preset}")
    if origins and parts:
        return f"{listed(origins)}, with {listed(parts)}"
    return listed(origins or parts)
