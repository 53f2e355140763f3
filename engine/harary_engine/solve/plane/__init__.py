"""The infinite board: a paving shows a loser, and a win on a finite board a winner."""
