"""Short names for games and teams. They are not secrets: access goes by seats and membership."""

import secrets

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def new_code() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(10))
