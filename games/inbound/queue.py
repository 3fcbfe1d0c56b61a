from collections.abc import Collection


def read_waiting(ids: Collection[int] | None = None) -> bool:
    return False
