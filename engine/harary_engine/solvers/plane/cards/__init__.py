"""The search for cards: wins of the weak game that hold wherever they fit on the plane."""
