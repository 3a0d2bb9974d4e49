"""The game itself: tiles, rules and what a player aims for."""
