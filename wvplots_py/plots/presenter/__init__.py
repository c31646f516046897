"""What the classifier plots share: panels, series, numbers and words. Nothing here is public."""
