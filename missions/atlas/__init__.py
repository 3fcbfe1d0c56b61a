"""The geometry of a team's world map, which templates/web/teams/map.svg.html prints."""

from missions.atlas.chart import Chart, draw
from missions.atlas.marks import Mark, Status

__all__ = ["Chart", "Mark", "Status", "draw"]
