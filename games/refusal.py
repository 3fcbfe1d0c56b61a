"""The one way in which the game says no to a person."""


class Refused(Exception):
    """Nothing was changed. The text says why, in words fit for a mail or a page."""
