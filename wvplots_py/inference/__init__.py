"""What all intervals share: influence functions, variances and the shapes of intervals."""
