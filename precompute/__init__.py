"""Builds and verifies the table files."""
