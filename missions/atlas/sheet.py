"""The fixed furniture of the map, as templates/web/teams/map.svg.html draws it."""

from missions.atlas.geometry import Box

SHEET = Box(0, 0, 1100, 704)
FRAME = SHEET.grown(-14)
LEGEND = Box(24, 500, 160, 680)
COMPASS = Box(378, 606, 442, 680)
MARKER_REACH = 11
