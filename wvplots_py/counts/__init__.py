"""Each class's scores in sorted order, and the exact counts that follow from them."""
