"""The infinite board: a paving shows a loser, and cards or a finite board a winner."""
