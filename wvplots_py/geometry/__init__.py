"""Numbers that only decide how a thing is drawn: scales, bins, densities and thinning."""
