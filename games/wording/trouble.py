"""What the host is told when mail is stuck."""

from games.text import Code


class Trouble(Code):
    STUCK = "Mail is stuck on your Duet by Mail server"
    WHAT_TO_DO = (
        'Nothing is lost: the games go on once this is mended. Run "duet doctor" on the server, and'
        " it will name the cause and the remedy."
    )

    # These are named after the gauges of `games.workers.health`.
    UNREAD = "Replies have been waiting to be read."
    UNSENT = "Mail has been waiting, and no worker has taken it."
    FAILING = "Mail is not going out."
    BLOCKED = "Mail has been refused as spam or by policy."
    MAILBOX = "The game's mailbox cannot be read."
    ROOM = "The game's mailbox is full."
