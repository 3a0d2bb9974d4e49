"""Solving turns, and the tables that hold the results."""
