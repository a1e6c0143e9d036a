"""What any game's search is made from: budgets, sampling, threads and intervals."""
