"""Going over a fight again: amend, audit, explain, verify, import and export."""
