"""What a legend says, and where it hides no data."""
