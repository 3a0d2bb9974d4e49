"""Slow, obvious solvers to check the product against. They import nothing from it."""
