"""Where the heading, the panels and their labels go, at any size of figure."""
