"""What is stored."""

from games.models.club import Club, Member, Round
from games.models.deal import Deal, Witness
from games.models.game import ComputerTurn, Game, Move, Seat
from games.models.inbound import Inbound, MailboxCursor, Outcome
from games.models.invitation import Invitation, Proposal
from games.models.outbound import Kind, Outbound, Pause
from games.models.player import Alias, EarlierDetail, Player, SignIn, Silence, Tally
from games.models.question import Question, Topic
from games.models.receipt import Receipt
from games.models.talk import Note, Remark, Talk
from games.models.team import LineupPlace, Map, Team, WordList

__all__ = [
    "Alias", "Club", "ComputerTurn", "Deal", "EarlierDetail", "Game", "Inbound", "Invitation",
    "Kind", "LineupPlace", "MailboxCursor", "Map", "Member", "Move", "Note", "Outbound", "Outcome",
    "Pause", "Player", "Proposal", "Question", "Receipt", "Remark", "Round", "Seat", "SignIn",
    "Silence", "Talk", "Tally", "Team", "Topic", "Witness", "WordList",
]  # fmt: skip
