"""One module for each concern that all routes share."""
