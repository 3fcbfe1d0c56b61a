"""The rules and the commands, as told to players. No line here is a playable move."""

from games.text import Code


class Manual(Code):
    IN_BRIEF = (
        "Codenames Duet is a word game in which you win or lose together.",
        "You take turns giving one-word clues to help each other find 15 agents in a grid of 25"
        " words.",
        "It is played by replying to emails, at your own pace, with nothing to install.",
    )
    HOW_TO_START = (
        'To start a game, write "play" and a friend\'s address to {address}, as in "play'
        ' bob@example.org". A reply to this mail will do.'
    )
    WELCOME = "Codenames Duet by mail"
    RULES = "The rules"
    HELP = "What you can write"
    HOW_TO_MOVE = (
        'To give a clue, write a word and a number, like "ocean 2". Words in brackets after it'
        " note what you meant, and stay secret until the end.",
        'To guess, write words from the board, in order. Write "stop" to end your turn.',
    )
    FEWER_QUESTIONS = (
        "We will ask less",
        "From now on, put your move on a line of its own, and we play it at once, whatever news is"
        ' around it. We still ask if your letter says "not" or "but", or names another word on the'
        ' board. To go back, reply "more questions".',
    )
    DIGEST_ON = (
        "You will get one mail a day",
        "It comes at 9:00 in your time zone, {zone}, if there is something new. Your own replies"
        " are still answered at once.",
    )
    DIGEST_OFF = ("Your digest is off", "We will write whenever there is something new.")
    MORE_QUESTIONS = (
        "We will ask again",
        "We will check with you before we play a move from a letter.",
    )


class RulesChapter(Code):
    AIM = (
        "The aim",
        "Two sides share a grid of 25 words and win together by finding all 15 agents in it.",
        "Your key shows 9 agents for the other side to find, and 3 assassins. The other words are"
        " bystanders. Their key is different, and you may not see it.",
    )
    TURN = (
        "A turn",
        "One side gives a clue: a word and a number from 0 to 9, which says how many of its agents"
        " the word points to. Either side may go first; then you alternate.",
        "The other side guesses one word at a time, at least once. Only the clue giver's key"
        " counts, so an assassin on your own key may be an agent on theirs.",
        "After an agent you may guess on or stop. A bystander ends the turn. An assassin loses the"
        " game.",
    )
    TIME = (
        "Time",
        "Each turn uses up one of the turns in the time bank. A mission such as 9-5 has nine turns"
        " and allows five mistakes; after those, a bystander costs two turns.",
        "When the bank is empty it is sudden death: no more clues, and any wrong guess loses.",
        "A win scores 3 for each turn left and 1 for each turn that ended without a mistake, less"
        " 1 if it took sudden death.",
    )
    CLUES = (
        "Clues",
        "A clue is one word in the board's language, and is about meaning. It may not be a form or"
        " a part of a word that is still uncovered. If a clue seems unfair, either side may call a"
        " foul, which costs a turn.",
        "You may chat, so long as it gives nothing away about a key. A clue can be withdrawn until"
        " somebody guesses on it, and a guess always stands.",
    )


class HelpChapter(Code):
    """Each command's declaration names its chapter, and has its own line of help."""

    PLAYING = "Playing"
    LOOKING = "Looking"
    TALKING = "Talking"
    NEW_GAMES = "New games"
    CLUBS = "Clubs"
    ORGANISING = "Running a club"
    YOU = "You"
