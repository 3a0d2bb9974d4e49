"""The tables of figures in docs/, worked out from the tablebase. `make docs` rewrites them."""
