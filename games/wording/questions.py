"""What we ask a player before acting, why we ask, and what a yes would do."""

from games.text import Code, Plural


class Ask(Code):
    """A code with several wordings starts with its headline."""

    DID_YOU_MEAN = "Did you mean: {wish}?"
    ABOUT_A_MOVE = (
        'Nothing happens until you reply "yes". If not, reply "no", or write what you meant.'
    )
    ABOUT_COMMANDS = 'Reply "yes" if so. If not, reply "no", or just write what you meant.'
    ONLY_THE_WORD = "If it is right, tap Yes, or reply with that one word and nothing else."
    FEWER_QUESTIONS = (
        'You have said yes three times running. If you would like us to ask less, reply "fewer'
        ' questions". We then play a move at once if it stands on a line of its own, unless the'
        ' rest of your mail has a word such as "not", "but" or "if", or names another move.'
    )
    AWAY = (
        "Are you away until {day}?",
        'Reply "yes" if so. If you meant the other, reply "away until {other}".',
    )
    PASS_ON = "Shall we pass your note on to {partner}?"
    KEEP_NOTE = "Shall we keep your note for {partner} to read when the game ends?"
    AND_WE_WILL = 'Reply "yes" and we will.'
    START = (
        "Start a game with {players}?",
        'Reply "yes" and we will invite them. You would play {terms}.',
        "If you did not ask for this, ignore this mail and nothing will happen.",
    )
    INVITATION = (
        "Would you like to play?",
        'Reply "yes" to play, "no" to decline, or "never" to get no more invitations from anyone'
        " here.",
    )
    COMPUTER = (
        "Shall the computer take over from {leaving}?",
        'It would play that side to the end of this game. Reply "yes" if so, or "no".',
    )
    COMPUTER_FOR_YOU = (
        "Shall the computer take over from you?",
        'You would leave this game, and it would play on for you. Reply "yes" if so, or "no".',
    )
    NEWCOMER = (
        "May {newcomer} join your side?",
        'They would see your key. Reply "yes" only if you know who that is, and otherwise "no".',
    )
    START_SOLO = (
        "Start a game with the computer?",
        'Reply "yes" and we will deal you {terms}.',
        "If you did not ask for this, ignore this mail and nothing will happen.",
    )
    RESEND = "Shall we send it once more?"
    ALIAS = (
        "Is {address} your address?",
        'Reply "yes" and we will act on that reply, and take your moves from there in future.'
        ' Reply "no" if it was not you.',
    )
    MOVE_BACK = (
        "Should your games come back to this address?",
        'If the move was a mistake, or you did not ask for it, reply "yes" within a week.',
    )
    ADDRESS = (
        "Should your games come to this address?",
        'Reply "yes" to move them here. If you did not ask for this, ignore this mail.',
    )


class Why(Code):
    """A reason to ask, or to propose nothing."""

    # These are named after the reader's `Reason`.
    UNREAD = 'We check first, because your mail also says "{typed}".'
    TYPO = 'You wrote "{typed}", which we took for {word}.'
    MAY_BE_A_NAME = "{word} is on the board, but may be somebody's name here."
    OTHER_MEANING = (
        "{word} is on the board, but has a meaning in replies too. To guess it, you can write"
        ' "guess" before it.'
    )
    MAY_BE_NO_CLUE = (
        '"{typed}" may not have been meant as a clue. Write "clue" before it, and we need not ask.'
    )
    LEFT_OUT = 'We left out "{typed}", which is not on the board.'
    BULK = "Your mail was marked as automatic, so we check that you wrote it."
    ODD_PLACE = (
        "We could not tell whether you typed all of this, or some came with a quote or a signature."
    )
    ODD_FORM = "We check first, because we are not sure that we have read you rightly."
    LIKE_A_SENTENCE = '"{typed}" may have been just a remark.'
    TOO_LONG = "Your mail was too long for us to read to the end."
    STRUCK_OUT = "Some of your text was crossed out."
    NO_COPY = (
        "Your mail quotes one that we have no copy of, so we cannot be sure which words are yours."
    )
    UNKNOWN_CHARSET = (
        "Your mail did not name its character set correctly, so some letters may have come out"
        " wrong. Setting your mail app to UTF-8 avoids this."
    )
    NOT_ON_BOARD = "{capitals} is not on the board, so nothing has been guessed."
    NOT_CHOSEN = (
        "You named {word}, but we could not tell what you chose, so nothing has been guessed. Reply"
        " with just the words that you want, in order."
    )
    AFTER_STOP = (
        'You named {word}, but went on guessing after "stop". Put it last, or leave it out.'
    )
    WHICH_ORDER = (
        "You named {word}, but we could not tell in which order, so nothing has been guessed. Reply"
        " with just the words, in the order that you want."
    )
    TWO_CLUES = "You named more than one clue: {word}. Reply with just the one that you choose."
    CLUE_IN_DOUBT = (
        "You named {word}, but we could not tell whether that is your clue. Reply with just the"
        " word and the number that you choose."
    )
    SEVERAL_WORDS = (
        'A clue is a single word and a number from 0 to 9, and "{typed}" has more words.'
    )
    NO_NUMBER = (
        "A clue needs a number after it, to say how many of your agents it points to. If it is two,"
        ' reply "{typed} 2".'
    )
    NO_WORD = "Please send your clue's word and its number together, in one mail."
    UNLIMITED = (
        "There is no need for unlimited: whatever the number, guessing may go on for as long as it"
        ' finds agents. Say how many words you have in mind, from 0 to 9, like "{typed} 3".'
    )

    # What a mail names, and its answer does not play or propose
    WE_READ = "We read your mail as: {moves}."
    TAKEN_FOR_TALK = "Your mail names {words}. We took that for talk, and not for a move."
    WAITS_ITS_TURN = (
        "We have not played {words}, because your mail was about something else too. Please send"
        " your move again."
    )
    IN_OTHER_GAME = (
        "Your mail also names {words}, which would fit {there}. Nothing was played there. To move"
        ' there, first reply "board {title}".'
    )

    # Other doubts about a reply
    IN_A_SENTENCE = "We check first, because we picked that out of a longer sentence."
    YES_AND_MORE = "We read your yes, but the rest of your mail might change it."
    NO_TOKEN = "That was not a reply to a mail of ours."
    RESTORED = (
        "The server has been restored from a backup since you wrote that, so we check that you"
        " still mean it."
    )
    FITS_TWIN = "That does not fit the game that you replied to, but it fits your other one."
    FITS_OTHER = "That does not fit {here}, but it fits {there}."
    FITS = "Your mail did not answer one about a game, but it fits {there}."

    # Moves
    OVERTAKEN = "The game has moved on since the position that you were looking at."
    UNSEEN = "That was not a reply to a mail about this game, so we check."
    MISSED = "A guess missed, so you may want a different clue now."
    NOT_STOPPED = "You have not ended your turn, and a clue can only come after that."
    FOUL = "A foul is for a clue that breaks the rules. It costs your team a turn."
    FOUL_ON_LAST_TURN = (
        "A foul is for a clue that breaks the rules. It costs your team its last turn, so sudden"
        " death begins at once: there are no more clues, and any guess that is not an agent loses."
    )
    FOUL_LEAVES_ONE_TURN = (
        "A foul is for a clue that breaks the rules. It costs your team a turn, which makes this"
        " one the last before sudden death."
    )
    RESIGN = "Resigning ends the game as a loss, for both sides."
    UNDO = "That costs nothing. We tell {partner} to ignore {clue}, and you give another."
    COMPUTER_SUGGESTS = "The computer does not know {typed}. Did you mean {word}?"
    SUSPECT_CLUE = "{reason} If you think that it is fair, you may give it anyway."

    # New games
    SIDE_BY_SIDE = "These games would all run side by side."
    NEXT_HAS_BEGUN = "Your team has already started its next game, {title}."
    SAME_MISSION = "You are already playing {mission} together, and both games would go on."
    ENGLISH_BOARD = (
        "The computer does not know your language, so the words and the clues will be in English."
    )
    NEAREST_CITY = "That is the nearest city to what you wrote."
    STILL_RUNNING = "This game is still running, and would go on beside it."


class Wish(Code):
    """What a yes would do. It follows "Did you mean:"."""

    # Moves
    GUESS = "guess {word}"
    CLUE = "give the clue {clue}"
    STOP = "stop"
    FOUL = "call a foul"
    RESIGN = "resign the game"
    UNDO = "withdraw your clue"

    # Commands
    TELL = 'send "{argument}" to the other side'
    SAY = 'keep "{argument}" for the end of the game'
    WHISPER = 'whisper "{argument}" to your own side'
    NOTE = 'save the note "{argument}"'
    TEAM = 'call your team "{argument}"'
    NAME = 'be called "{argument}"'
    ADDRESS = "move your mail to {argument}"
    SUBSTITUTE = "hand a seat to {argument}"
    AWAY = "be marked as away {argument}"
    AGAIN = "start another game"
    PLAY = "play {argument}"
    BACK = "be marked as back"
    NUDGE = "send a nudge"
    NEW_MAP = "start your map afresh"
    COMPUTER_BOLD = "make the computer play boldly"
    COMPUTER_CAREFUL = "make the computer play carefully"
    LARGE_PRINT = "get our mail in large print"
    FEWER_QUESTIONS = "be asked fewer questions"
    UNSUBSCRIBE = "get no more mail from us"
    OTHER_COMMAND = 'use the command "{command}"'

    # New games
    START = "start {games}"
    A_GAME = "a game"
    GAME_WITH = "{game} with {partners}"
    WITH_TEAMMATES = "{partners}, and {teammates} on your side"
    TERMS = "{game}, with {extras}"
    TURNS = Plural("{count} turn", "{count} turns")
    MISTAKES = Plural("{count} mistake allowed", "{count} mistakes allowed")
    PACK = "the {pack} words"
    IN_LANGUAGE = "a board in {language}"
    HOUSE_RULE = "the {rule} house rule"
