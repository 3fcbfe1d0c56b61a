"""The geometry of a team's world map, which templates/web/teams/map.svg.html prints."""

from missions.atlas.chart import Chart, draw
from missions.atlas.marks import CityRecord, Status

__all__ = ["Chart", "CityRecord", "Status", "draw"]
