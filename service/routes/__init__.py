"""The routes. Each parses, asks `shutbox` and renders; none knows the game."""
