"""Any game, through its kit: records, hints, levels, opponents and review."""
