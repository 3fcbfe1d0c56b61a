"""Every reason for which a player is told no."""

from games.text import Code, Phrase, Plural


class Refused(Exception):
    """Nothing was changed, and `phrase` says why."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


class Refusal(Code):
    # Moves. Those named after a `Fault` explain it.
    GAME_OVER = "This game is over, so there is nothing more to play in it."
    NOT_YOUR_CLUE = "It is {partner}'s turn to give a clue. Yours has not been passed on."
    CLUE_WHILE_GUESSING = (
        "Your clue {clue} is still being guessed, so this one has not been passed on."
    )
    NO_MORE_CLUES = "It is sudden death, so there are no more clues, only guesses."
    BAD_NUMBER = "A clue's number is from 0 to 9."
    BAD_CLUE = "A clue is a word of at most {most} characters."
    CLUE_ON_BOARD = "{word} is on the board, so it cannot be a clue."
    NO_CLUE_YET = "There is no clue to guess yet: {partner} gives the next one."
    NOT_YOUR_GUESS = "It is {partner}'s turn to guess, not yours."
    NOT_ON_BOARD = "{word} is not on the board."
    ALREADY_FOUND = "{word} has already been found, so it is covered."
    ALREADY_MISSED = "You have guessed {word} before, and it was a bystander."
    STOP_TOO_SOON = "You have to guess at least one word before you can stop."
    NO_STOPPING = "There is no stopping in sudden death, but there is no hurry either."
    NOTHING_TO_FOUL = "A foul can only be called while a clue is being guessed."
    ALREADY_FOULED = "A foul has already been called on {clue}."
    NOTHING_TO_UNDO = (
        "There is nothing to take back. You can withdraw your own clue until somebody guesses on"
        " it, but a guess always stands."
    )
    GUESS_STANDS = (
        "Your guess {word} stands. A guess cannot be taken back, because its result is known."
    )
    CLUE_STANDS = "Your clue {clue} stands. It is too late to withdraw it after a guess or a foul."
    NO_UNDO_WHEN_OVER = (
        "This game is over. Every move in it stands, as a guess is never taken back."
    )
    YOUR_CLUE_INSTEAD = "It is your turn to give a clue, not to guess or stop."
    THEIR_CLUE_FIRST = (
        "{partner}'s clue {clue} arrived first, so it is your turn to guess. Your clue has not been"
        " passed on, and you can give it later."
    )
    CLUE_WITHDRAWN = (
        "The clue {clue} has been withdrawn, so there is nothing to guess until {partner} sends"
        " another."
    )
    UNDO_FIRST = 'To give a different clue, reply "undo" first.'
    NO_GUESS_PLAYED = "{reason} None of your guesses was played."
    INVALID_CLUE = "{reason} Please think of another: this cost you nothing."
    STALE_PAGE = "{reason} Nothing was played: this is how it stands now."

    # Wrappings
    IN_WINMAIL = (
        'Its text came inside a file called "winmail.dat", which we cannot open. In Outlook, change'
        " the reply's format from Rich Text to HTML or Plain Text."
    )
    ENCRYPTED = (
        'Its text came encrypted, or inside a file called "smime.p7m", which we cannot open. Turn'
        " off encryption and signing for this reply."
    )

    # Seats and talk
    NO_SEAT = "You no longer have a seat in this game."
    ALREADY_OVER = "This game is over."
    SEEN_OTHER_KEY = "{address} has seen the other side's key, and cannot join this side."
    YOU_SAW_OTHER_KEY = "You have seen the other side's key, and cannot join this side."
    ALREADY_SEATED = "{address} is already on this side."
    SIDE_FULL = "That side is full: it has {most} players."
    NOT_SEATED = "{address} has no seat in this game."
    NOT_YOUR_SIDE = "You can only hand over a seat on your own side."
    NAMESAKES = "More than one player here is called {name}. Please write the address instead."
    BAD_SUBSTITUTE = (
        'Write "substitute dave@example.org" to hand over your seat, or add "for" and a teammate\'s'
        " address to hand over theirs."
    )
    NOTHING_SAID = 'There was nothing after "{command}". Put your words on the same line.'
    TALK_TOO_LONG = "That is too long: the most is {most:,} characters."
    NO_TEAMMATES = (
        'A whisper goes to your own side, and you are alone on yours. Start a line with "say" to'
        " leave a remark for the end of the game."
    )
    NOBODY_REACHABLE = "That was not sent, because our mail does not reach {names}."
    OWN_MOVE = "It is your own move."
    ALREADY_NUDGED = "There has been a nudge in the last 24 hours, and one a day is the limit."
    TOO_MANY_REMARKS = "This game has as many remarks as its debrief can hold."

    # Starting games
    NOT_A_STARTER = "On this server, only people whom its host has listed can start games."
    NO_PARTNER = 'A game needs a partner. Name one, as in "play bob@example.org".'
    BOTH_SIDES = "Nobody can be on both sides of a game."
    SIDE_TOO_LARGE = "A side has at most {most} players."
    EMPTY_SIDE = 'One side has nobody left on it. Start a new game with "play" and an address.'
    BAD_LENGTH = "That cannot be played: {problem}."
    CITY_OR_LENGTH = "A city has its own number of turns, so choose a city or a length."
    UNKNOWN_OPTION = 'We don\'t know "{option}". {options}'
    NOT_OFFERED = "Choose the mission, the words and the house rules from those offered."
    NO_INVITATIONS = "{address} is not taking invitations from this server."
    TOO_MANY_INVITATIONS = "You can send at most {most} invitations a day."
    CANNOT_INVITE_TODAY = "We cannot write to {address} today. {reason}"
    ALREADY_INVITED = (
        "You have already invited {address}, who has not answered yet. The invitation may be in"
        " their spam folder."
    )
    ONE_MAILBOX = (
        "{first} and {second} lead to the same mailbox, which would get both sides of the key. Each"
        " side needs mailboxes of its own."
    )
    SHARED_ALIAS = (
        "{first} and {second} cannot be on opposite sides, because one of them also moves from an"
        " address of the other's. That address can be removed in their settings on the website."
    )
    INVITATION_WITHDRAWN = "The invitation has been withdrawn."
    INVITED_GAME_OVER = "The game that the invitation was for is over."
    INVITED_SEAT_GONE = "The seat that the invitation was for has been given up or handed on."
    INVITATION_SETTLED = "That invitation has been answered already, so we have changed nothing."
    BAD_RECORD = "line {line}: {problem}"
    CLASH = "Somebody else was changing this just then, so nothing was done. Please try again."

    # The computer
    COMPUTER_PLAYS_ALONE = "The computer plays alone on its side."
    COMPUTER_NEEDS_ENGLISH = (
        "The computer does not know the language of this board, {language}. To play on an English"
        ' board, reply "play solo english".'
    )
    COMPUTER_CANNOT_STAND_IN = (
        "The computer does not know the language of this board, so it cannot take over. A person"
        " can, as a substitute."
    )
    COMPUTER_LACKS_WORDS = Plural(
        "The computer cannot play with these words, because it does not know {words}.",
        "The computer cannot play with these words, because it does not know {count} of them, such"
        " as {words}.",
    )
    COMPUTER_LACKS_CLUE = (
        "The computer does not know {word}. Please think of another clue in the language of the"
        " board: this cost you nothing."
    )
    COMPUTER_CANNOT_READ = "Your partner is the computer, which reads only clues."
    COMPUTER_IS_PLAYING = "The computer is playing in this game already."
    SEATS_HAVE_CHANGED = "The players have changed since we asked, so we have changed nothing."

    # Teams
    NO_TEAM_WITH = 'You are on no team with anybody called "{name}".'
    NO_TEAM = 'You are not on a team yet. Reply "play" and a friend\'s address.'
    BAD_TEAM_NAME = 'A team\'s name has from 1 to {most} characters, as in "team Owls".'
    NOT_IN_LINEUP = (
        "You are not in this team's lineup, which is {lineup}. To start a game that you are in,"
        ' reply "play" and a partner\'s address.'
    )
    LINEUP_NEEDS_BOTH_SIDES = "A lineup needs at least one player on each side."
    LINEUP_OVERTAKEN = (
        "The lineup has changed since you opened the page. Nothing was done: this is how it stands"
        " now."
    )
    MAP_OVERTAKEN = (
        "The map has changed since you opened the page. Nothing was done: this is how it stands"
        " now."
    )
    PACK_OVERTAKEN = (
        "The team's words have changed since you opened the page. Nothing was started: this is how"
        " it stands now."
    )
    ALREADY_ON_TEAM = "{address} is on this team already, and can be given a side in its lineup."
    NO_SUCH_NOTE = "That note has been deleted already."
    NOT_YOUR_NOTE = "Only its author can delete a note."
    MAP_IS_FRESH = "Your map is already a fresh one."
    NO_OWN_WORDS = (
        'Your team has no word list of its own yet. Reply "words:" followed by the list, or add one'
        " on the team's page."
    )
    FILE_AND_TEXT = "There is both a file and pasted text. Give one or the other."
    LIST_DAMAGED = "The list was damaged on its way here. Please give it again."

    # Accounts
    BAD_ADDRESS = "{typed!r} is not an email address. One looks like bob@example.org."
    BAD_ADDRESS_IN_MAIL = "An address in your mail is not valid. One looks like bob@example.org."
    OUR_OWN_ADDRESS = "That is the game's own address, and it cannot be a player's."
    SAME_ADDRESS = "Your mail already goes to {address}."
    TRY_TOMORROW = "{reason} Please try again tomorrow."
    ADDRESS_CHANGED = "Your address has changed since we asked, so this request has lapsed."
    TOO_LATE_TO_MOVE_BACK = (
        "A move can be undone from the old address for a week, and that has passed. Whoever runs"
        " this server can help."
    )
    ADDRESS_TAKEN = (
        "{address} already has games of its own here, and two accounts cannot be merged. To hand it"
        ' a seat, reply "substitute" and that address in the game.'
    )
    ADDRESS_SAW_OTHER_KEY = (
        "{address} has had the other side's key in a game that you are playing. Your mail can move"
        " there once that game is over."
    )
    NO_ACCOUNT = "{address} has not said yes to a game yet, so it has no account."
    NOT_FOR_PRACTICE = "{address} cannot be used in the practice mailbox. Choose another address."
    BAD_NAME = 'A name has from 1 to {most} characters, as in "name Alice".'
    UNKNOWN_LANGUAGE = "We do not have that language. We have {known}."
    UNKNOWN_ZONE = (
        'We don\'t know the time zone "{zone}". Try a big city near you, as in "timezone'
        ' Europe/Oslo".'
    )
    TOO_MANY_REMINDERS = "You can have at most {most} reminders for a move."
    BAD_DAY = "Give the day that you are back as year-month-day."
    DAY_OUT_OF_RANGE = "Choose a day after today, and before the year {year}."

    # Limits
    SERVER_LIMIT = "This server sends at most {most} mails a day to new addresses."
    STRANGER_LIMIT = "An address that has not said yes gets at most {most} mails a day."
    NO_SITE = "This server has no website that you can reach. Everything works by replying."
    TOO_MANY_SIGN_INS = (
        "An address gets at most {most} sign-in links an hour. Use the latest one, or try again"
        " later."
    )
    TOO_MANY_REQUESTS = (
        "This page writes to one address at most {most} times a day. Answer the latest of those"
        " mails, or try again tomorrow."
    )
    SITE_LIMIT = "The site sends at most {most} messages an hour for one player."
    TOO_MANY_COMMANDS = "A mail may hold at most {most} commands."
    PAST_A_LIMIT = "Your mail is past one of our limits. {limit}"
    TOO_LARGE = "It is larger than {size}."
    TOO_DEEP = "Its parts are nested more than {most} levels deep."
    TOO_MANY_PARTS = "It has more than {most} parts or attachments."
    TOO_MANY_LINES = "It has more than {most} lines."
    TOO_MANY_HEADERS = "It has more than {most} headers."

    # Replies
    MALFORMED = "We could not take your mail apart, because its Content-Type header is malformed."
    READER_CRASHED = (
        "Something in your mail tripped up our reader. The fault is ours, and it is logged."
    )
    SEND_AGAIN = (
        "{reason} Nothing was played. Please send your reply again, as a short, plain mail."
    )
    UNKNOWN_TOKEN = (
        "We don't recognise the address that you wrote to: its token may have been cut short or"
        " changed. Use Reply on any mail of ours, and leave the address as it is."
    )
    LOST_IN_RESTORE = (
        "The server has been restored from a backup that is older than the mail that you answered."
        ' Reply "games" to see what is left.'
    )
    NO_FROM = "A reply to your mail came with no usable From address, so we have ignored it."
    FROM_ANOTHER_PLAYER = (
        "A reply to your mail came from {address}, who also plays in this game. Nobody can move for"
        " someone else. Please don't forward our mails: they show your key."
    )
    ALIAS_ONLY_MOVES = (
        'Your other addresses can only make moves. For "{verb}", reply from {address}, or use the'
        " website."
    )
    NEEDS_A_TOKEN = 'For safety, "{verb}" works only in a reply to a mail of ours.'
    WHICH_GAME = (
        'We could not tell which game you mean. Reply to a mail about that game, or reply "games"'
        " to list yours."
    )
    NO_SUCH_GAME = 'You have no game called "{name}". Reply "games" to list yours.'
    YES_OR_NO = 'Please reply "yes" or "no".'
    NO_QUESTION = "The mail that you answered asks no question, so we have changed nothing."
    ANSWER_FROM_MAIN = "Please answer that question from {address}."
    ALREADY_ANSWERED = "That question has been settled already, so we have changed nothing."
    QUESTION_LAPSED = "We asked that too long ago to remember it. Please write what you want again."
    QUESTION_OVERTAKEN = "The game has moved on since we asked, so we have changed nothing."
