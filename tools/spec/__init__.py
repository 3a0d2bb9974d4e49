"""Writes what follows from the declared parameters into openapi.yaml and shutbox/parameters.py."""
