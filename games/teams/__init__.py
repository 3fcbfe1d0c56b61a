"""Teams: starting games, invitations, the map, notes and word packs."""
