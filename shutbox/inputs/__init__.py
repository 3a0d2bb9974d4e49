"""From the parameters that people send to the terms of the game."""
