"""Answers for one player. Each function takes the tables and a checked query."""
