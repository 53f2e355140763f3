"""Running a course: marks for each submission, against exact optima and proved move values."""
