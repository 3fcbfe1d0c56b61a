"""Collects mail from an ordinary mailbox over IMAP, and changes nothing in it."""
