"""What the engine can tell a learner: a hint, threats, values, a review, the state graph."""
