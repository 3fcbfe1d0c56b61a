"""One side's view put into words and grids, for mail and pages alike. No database."""
