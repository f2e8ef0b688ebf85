"""What each decision in a replay cost, by the judge of positions. docs/analysis.md describes it."""
