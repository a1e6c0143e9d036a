"""Measuring: Kibitz's timed cases, and solvers set against each other on the same problems."""

# What a contest of solvers keeps in its folder.
JOURNAL_NAME = "runs.jsonl"
REPORT_NAMES = ("runs.csv", "table.csv", "summary.json", "cactus.png")
