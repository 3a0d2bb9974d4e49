"""The tables of docs/figures.md, worked out from the tablebase. `make docs` rewrites them."""
