"""Assignments and their marks.

`marking` holds the rules, with no input or output, and `gradebook` applies them to what is stored.
The other modules answer requests.
"""
