"""The inputs and weights of the NNUE for five in a row, and fitting them. nnue.py runs it."""
