"""A team's pages: its map, missions, settings and words."""
