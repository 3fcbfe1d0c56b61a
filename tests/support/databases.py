"""Looks into the database of a server that runs in other processes."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg


def sqlite_file(server):
    return Path(server.env["DUET_DATA"]) / "duet.sqlite3"


def query(server, sql):
    if url := server.env.get("DATABASE_URL"):
        connection = psycopg.connect(url, autocommit=True)
    else:
        connection = sqlite3.connect(sqlite_file(server), timeout=60, isolation_level=None)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def idle(server):
    """Every mail has been read, and every answer and position has been sent."""
    unread = "SELECT 1 FROM games_inbound WHERE wake_at IS NOT NULL"
    kinds = ("answer", "turn", "news")
    unsent = f"SELECT 1 FROM games_outbound WHERE wake_at IS NOT NULL AND kind IN {kinds}"
    return not query(server, f"{unread} UNION ALL {unsent}")
