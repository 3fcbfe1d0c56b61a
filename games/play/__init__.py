"""What a player can do in one game. Mail and the site call the same functions.

Each takes a game that the caller has locked, and writes within the caller's transaction.
"""
