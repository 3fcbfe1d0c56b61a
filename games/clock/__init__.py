"""Dates, time zones, quiet hours and durations, as people write them. Pure: no Django."""
