"""The practice mailbox: the whole game by mail, on one machine, with no mail sent."""
