"""Games that are written as Python classes. Start reading at `base.py`, then `tabulated.py`."""
