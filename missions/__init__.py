"""The mission map: its cities, what a set of wins opens, and how it is drawn."""
