"""What we say about clubs."""

from games.rules import AGENTS, Mark, Position
from games.text import Code, Phrase, Plural
from games.wording.frame import Frame
from games.wording.message import Section

_SQUARES = {Mark.AGENT: "🟩", Mark.BYSTANDER: "🟨", Mark.ASSASSIN: "⬛"}


class ClubAsk(Code):
    # An address that has not said yes is not shown a name, since anybody can choose one.
    FOUND = "Found a club?"
    FOUND_NAMED = "Found the club {club}?"
    HOW_IT_WORKS = (
        "In each round, a club pairs its members up and deals every pair the same board, so that"
        " you can compare how you did."
    )
    WOULD_INVITE = "We would invite {guests}."
    YES_TO_FOUND = 'Reply "yes" and you will be its organiser. If not, ignore this mail.'
    TOO_MANY_FOR_A_GAME = (
        "That is enough people for a club",
        "One game has at most {most} players on a side, but a club has room for everyone.",
    )
    USUAL_NAME = "{name}'s club"
    JOIN = "Join the club of {organiser}?"
    JOIN_NAMED = "Join {club}, the club of {organiser}?"
    WHAT_JOINING_MEANS = (
        "The club chooses your partners. With an odd number, two members share a side and its key."
        " The members will see your name, and the organiser your address."
    )
    YES_TO_JOIN = 'Reply "yes" to join. If you did not ask for this, ignore this mail.'
    INVITATION = "{name} invites you to a Codenames Duet club"
    YES_TO_INVITATION = (
        'Reply "yes" to join, "no" to decline, or "never" to get no more invitations from anyone'
        " here."
    )


class ClubNews(Code):
    ROUND = "{club}, round {number}"
    MOMENT = "{day} at {time}"

    FOUNDED = ("{club} is founded", "You are its organiser, and its first member.")
    JOIN_CODE = "Join code"
    TO_PASTE = (
        "To paste into your group chat",
        "Come and play Codenames Duet by email with {club}!",
        'To join us, send a mail that says "join {code}" to {address}.',
    )
    OR_ON_THE_WEB = "Or join on the web: {url}"
    HOW_TO_BEGIN = (
        "What comes next",
        'Reply "members" to see who has joined, and "start round" once they are all in.',
        'You need not play yourself: reply "sit out" if you only want to organise.',
    )
    INVITED = Plural("We are inviting {count} person.", "We are inviting {count} people.")
    INVITED_LATER = "The daily limits hold back {count} of those invitations, which go out later."
    NOBODY_NEW = "All of those are members, or have been invited already."
    WELCOME = "Welcome to {club}"
    HOW_TO_REST = 'Reply "sit out" to skip rounds for a while, or "leave club" to leave for good.'
    DECLINED = "You have not joined the club."
    PAGE_LINK = "See the club on the web"

    SITS_OUT = ("You are sitting out", 'You get no board from {club} until you reply "sit in".')
    SITS_IN = ("You are back in", "You will be dealt into the next round of {club}.")
    WAS_SILENT = (
        "You are sitting out",
        "We have not heard from you for two rounds of {club}, so we have stopped dealing you in.",
        'Reply "sit in" whenever you would like to play again.',
    )
    SHARES_A_MAILBOX = (
        "You are sitting out",
        "You share an address with another member of {club}, and a mailbox gets one seat.",
        'Once that other address is removed in the settings on the site, reply "sit in" to play.',
    )
    HAS_LEFT = "You have left {club}"
    WAS_REMOVED = "The organiser has removed you from {club}"
    REMOVED = "{name} has been removed from {club}"
    GAME_GOES_ON = (
        'Your game in {game} goes on. You can finish it, or reply "substitute" and an address to'
        " one of its mails."
    )
    PARTNER_HAS_LEFT = (
        "{name} has left the club",
        'They may still finish this game. If you would rather not wait, reply "substitute'
        ' computer" or "resign".',
    )
    TABLE_HAS_LOST_ONE = "Somebody at your table has deleted their account. The game goes on."
    NOW_ORGANISER = ("You are now the organiser of {club}", 'Reply "members" to see how it stands.')
    HANDED_OVER = "{name} is now the organiser of {club}"
    STAYS_TOGETHER = "You and {name} will play together in every round."
    STAYS_IF_ASKED = "You will play with {name} in every round, once they ask for that too."
    ROTATES = "Your partners will change from round to round."

    NEW_CODE = ("{club} has a new join code", "The old one no longer works.")
    PAUSED = ("{club} is paused", 'No new round is dealt until you reply "start round".')
    RESUMED = "{club} is no longer paused"
    TOO_FEW = (
        "No round was dealt",
        "A round needs two members who are not sitting out or away, and {club} has {count}.",
        'Reply "start round" when there are enough.',
    )
    SAVED = "The club's settings are saved"
    LIST_SAVED = "The next rounds will be dealt from these {count:,} words."
    TERMS = (
        "A round lasts {length}, and a season has {season} rounds. Games have {turns} turns, and"
        " allow {mistakes} mistakes."
    )
    WORDS = "The club plays with {extras}."
    OWN_WORDS = "its own word list"

    DEALT = Plural("{round} is dealt to {count} table", "{round} is dealt to {count} tables")
    SAME_BOARD = "Every table has this board. To be ranked, finish by {moment}."
    TOO_LATE = "The round has closed, so this game is not ranked. You get the report when it ends."
    CLOSES = "Round {number} closes on {moment}, or as soon as every table has finished."
    NEXT_DEAL = "The next round will be dealt on {moment}."
    NO_DEAL_DUE = "The next round will be dealt when the organiser starts it."
    KEEP_IT_QUIET = (
        "Not a word to the other tables",
        "They have the same board, so please keep it to yourself until they have finished.",
        "Once the round has closed, you get its report, with every table's clues.",
    )
    TO_SHARE = "To share, as it spoils nothing"
    WON = "won with a score of {score}"
    LOST = "lost with {found} of {all} agents found"

    MEMBERS = "The members of {club}"
    SIZE = Plural("The club has {count} member.", "The club has {count} members.")
    WITH_ADDRESS = "{name} ({address})"
    SETTINGS = "How the club plays"
    ORGANISED_BY = "The organiser is {name}."
    PLAYING = "Who is playing"
    SITTING_OUT = "Sitting out, away or not getting mail"
    AWAITED = "Invited, with no answer yet"
    TABLES = "Tables that are still playing"
    WAITING_FOR = "waiting for {names} since {day}"
    NOT_UNDERSTOOD = "We found no command in your mail. These are the ones for a club."
    RENAMED = "The club is now called {club}"
    HOW_TO_ORGANISE = 'Reply "help" to see all that an organiser can write.'


class ClubReport(Code):
    TITLE = "The report of {round}"
    WINNERS = "{names} take the round"
    TIE = "{count} tables share first place"
    NO_WINNER = "No table finished in time"
    YOUR_PLACE = "Your table is number {place} of {count}, and scores {percent}."
    YOU_WERE_LATE = "Your table finished after the deadline, so it is not ranked."
    RANKING = "The ranking"
    BEST_AND_OWN = "The best three of {count} tables, and your own"
    BEST = "The best three of {count} tables"
    PERCENT = "{number}%"
    ASSISTED = "{result}, assisted by the computer"
    LATE = "{result}, after the deadline"
    STILL_PLAYING = "still playing"

    HIGHLIGHTS = "Worth a mention"
    BEST_CLUE = "Best clue"
    FOUND_BY = "{clue}, from {names}, found {words}"
    UNFOUND = "Found by no table"
    WORST_ASSASSIN = "Deadliest assassin"
    CAUGHT = Plural("{word} caught {count} table", "{word} caught {count} tables")

    KEY = "The key of side {side}"
    AGENTS = "The clues that found each agent"
    TIMES = "{clue} ×{count}"
    SUDDEN_DEATH = "Sudden death"
    CLUES_OF = "How {names} played"
    NOTHING_GUESSED = "nothing guessed"
    NO_CLUE = "No clue was given."
    PAGE_LINK = "See every table on the web"

    STANDINGS = "The standings of {club}"
    SEASON = "Season {season}, after {count} of {all} rounds"
    FINAL = "Season {season}: the final standings"
    ROUNDS_PLAYED = Plural("{count} round", "{count} rounds")
    HOW_RANKED = (
        "A table scores 100% if it beats every other, and 50% if it ties with them all. Your"
        " standing is your average, and you are ranked once you have played half of the rounds."
    )
    NO_STANDINGS = "There will be standings once a round has closed and your own game is over."
    SOME_LEFT_OUT = "A round is left out while you are playing it, or could still join a table."


class ClubRefusal(Code):
    NO_CLUB = (
        'You are not in a club. To found one, write "club The Owls" with a name of your choice. To'
        " join one, ask its organiser for the code."
    )
    WHICH_CLUB = (
        "You are in more than one club: {clubs}. Reply to a mail of the one that you mean, or get"
        ' one with "standings" and its name.'
    )
    NO_SUCH_CLUB = 'None of your clubs is called "{name}".'
    NOT_A_MEMBER = "You are not a member of that club."
    NOT_ORGANISER = "Only the club's organiser, {name}, can do that."
    BAD_NAME = "A club's name has from 1 to {most} characters, with a letter among them."
    NO_RENAMING_NOW = "A club can be renamed only while none of its tables is playing."
    SAME_NAME = "You are in a club of that name already."
    TOO_MANY_CLUBS = "You can organise at most {most} clubs."
    WRONG_CODE = "No club has that join code. Check it with the organiser, who may have renewed it."
    TOO_MANY_CODES = "You have tried {most} wrong join codes today. Please try again tomorrow."
    FULL = "A club has at most {most} members, and this one has no room for more."
    ALREADY_MEMBER = "You are a member of that club already."
    SAME_MAILBOX = "Another address of your mailbox is in that club, and a mailbox gets one seat."
    REMOVED = "The organiser has removed you from that club, and would have to invite you again."
    INVITATION_GONE = "That invitation no longer stands."
    NO_ADDRESSES = "Give the address of at least one person to invite."
    NO_SUCH_MEMBER = 'No member of the club is called "{name}".'
    WHICH_MEMBER = "Add the name or the address of the member whom you mean."
    THAT_IS_YOU = "That is you. Name another member."
    ROUND_IS_OPEN = "Round {number} is still open. It closes on {moment} at the latest."
    NO_REPORT = "That report comes once its round has closed and your own game is over."
    BAD_ROUND_LENGTH = "A round lasts from 1 hour to {most} weeks."
    BAD_SEASON_LENGTH = "A season has from 1 to {most} rounds."
    BAD_RULES = (
        'After "club rules" you can put a length such as "10 turns", the words "standard", "simple"'
        ' or "own", a language, and house rules such as "phrases".'
    )
    NO_OWN_WORDS = "The club has no word list of its own yet."
    OVERTAKEN = "The club has changed since this page was shown, so nothing was done."

    TABLE_HAS_NO_TEAM = (
        "This game is a table in a club's round, and has no team or map. To start a game of your"
        ' own, reply "play" and an address.'
    )
    HAS_SEEN_THE_DEAL = "{address} knows this board from elsewhere in the club, and cannot join."
    ADDRESS_AT_A_TABLE = (
        "{address} has a part in a club's round whose board you know too. Your mail can move there"
        " once every table has finished."
    )


def result_of(position: Position) -> Phrase:
    if position.score is None:
        return ClubNews.LOST(found=len(position.found), all=AGENTS)
    return ClubNews.WON(score=position.score)


def squares(position: Position) -> str:
    """A mark for each guess, turn by turn. It has no word and no place."""
    turns = (*(turn.guesses for turn in position.turns), position.last_chances)
    return " ".join("".join(_SQUARES[x.result] for x in guesses) for guesses in turns if guesses)


def to_share(title: str, position: Position) -> Section:
    lines = (Frame.ROW(lead=title, text=result_of(position)), squares(position))
    return Section(ClubNews.TO_SHARE(), tuple(filter(None, lines)), "quote")
