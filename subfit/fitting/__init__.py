"""The pipeline: budgets, candidates, checks and choice."""
