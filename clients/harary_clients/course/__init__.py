"""Running a course: marks against exact optima and proved move values, and a ladder."""
