"""The rules and the commands, as told to players. No line here is a playable move."""

from games.text import Code


class Manual(Code):
    IN_BRIEF = (
        "Codenames Duet is a word game in which you win or lose together.",
        "You take turns giving one-word clues to help each other find 15 agents in a grid of 25"
        " words.",
        "It is played by replying to emails, at your own pace, with nothing to install.",
    )
    OTHER_LANGUAGES = "We can write in {languages}. To change, reply with the name of one."
    HOW_TO_START = (
        'To start a game, write "play" and a friend\'s address to {address}, as in "play'
        ' bob@example.org". A reply to this mail will do.'
    )
    WELCOME = "Codenames Duet by mail"
    RULES = "The rules"
    HELP = "What you can write"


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
    PLAYING = (
        "Playing",
        'To give a clue, write a word and a number, like "ocean 2". Words in brackets after it'
        " note what you meant, and stay secret until the end.",
        'To guess, write words from the board, in order. Write "stop" to end your turn.',
        'Write "undo" to withdraw a clue that nobody has guessed on, "foul" about an unfair clue,'
        ' or "resign" to give up. We ask before doing any of these.',
    )
    LOOKING = (
        "Looking",
        'Write "board" for the position, "games" for all your games, "map" for your team\'s'
        ' missions, "rules" for the rules, or "login" for a link to the website.',
        'Write "board moscow" for another of your games, or "stats" for your team\'s figures.',
    )
    TALKING = (
        "Talking",
        'Start a line with "tell" to write to the other side now. A sentence that names a word on'
        " the board waits until the game ends.",
        'Start a line with "say" to leave a remark for the end of the game, "whisper" to write to'
        ' your own side now, or "note" to keep a note under the map. Write "nudge" to remind'
        " whoever has to move.",
    )
    NEW_GAMES = (
        "New games",
        'Write "again" for another game like the last, "play cairo" for a mission, or "play" and a'
        ' friend\'s address. You may add "easy", "10 turns", "simple" words, or the house rules'
        ' "phrases", "wordplay", "double" and "silent". Add a language, such as "deutsch", for a'
        " board in that language.",
        'Write "play solo" for a game with the computer. If your partner has gone, write'
        ' "substitute computer" to finish the game with it.',
        "For bigger sides, list the other side's addresses, then \"with\" and your teammates'.",
        'Write "team" and a name to rename your team, "new map" to start the map afresh, or'
        ' "substitute" and an address to hand over your seat.',
        'To play with your own words, write "words:" and paste the list below it, or attach it.',
    )
    YOU = (
        "You",
        'Going away? Write "away until 5 Jan" or "away 10 days", and "back" if you return early.',
        'Settings are written like "timezone Europe/Oslo", "quiet 22-7", "reminders 2d, 7d", "name'
        ' Alice" and "address new@example.org".',
        'Write "language" and its name, such as "language english", to get our mail in it.',
        'Write "large print" for bigger letters, and "normal print" to go back.',
        'Write "unsubscribe" to stop all mail. Any later reply starts it again.',
    )
