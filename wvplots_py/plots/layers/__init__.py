"""What only one plot, or one family of plots, draws on a figure. Nothing here is public."""
