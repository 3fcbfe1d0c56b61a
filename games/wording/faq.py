"""Answers to the questions that beginners ask. Each depends on the reader's own view alone."""

from games.rules import AGENTS, Phase
from games.text import BLANK, Code, Phrase, joined
from games.wording.instructions import current_task
from games.wording.manual import Manual
from games.wording.scene import Scene


class Faq(Code):
    # These are named after the questions that the reader recognises.
    ROBOT = (
        "These mails come from a computer program that runs the game. The other players are real"
        " people, and see only your moves and what you ask us to pass on."
    )
    COST = (
        "The game costs nothing, and we never ask for a password or for money. To get no more mail"
        ' from us, reply "unsubscribe".'
    )
    SYMBOLS = (
        "On your own key, a star (green) marks one of your agents, which your clues should lead the"
        " other side to. A cross (black) marks an assassin, which they must not guess. A tick or a"
        " plus marks an agent that has been found, and a dash a word that was guessed wrongly."
    )
    THEIR_WORD = (
        "The crosses and stars on your key only matter when the other side guesses. When you guess,"
        " only their key counts, and it is different. So a word with a cross on your key can be"
        " just the word that they want."
    )
    SUDDEN_DEATH = (
        "When the turns run out it is sudden death. There are no more clues, either side may guess"
        " by the earlier ones, and one wrong guess loses the game."
    )
    SPELLING = (
        "Capitals do not matter, and if a word looks misspelt we ask before playing it. Send one"
        " guess at a time or several: we play them in order, and stop at the first that is wrong."
    )
    OWN_KEY = (
        "Both sides see the same words, but each has a different key. Yours is only for giving"
        " clues. When you guess, only the other side's key counts, so a word that is an assassin on"
        " yours may be the right answer."
    )
    AIM = (
        "You are all on one team, and win together by finding all 15 agents before the turns run"
        " out. You take turns to give a one-word clue, and to guess from the other side's."
    )
    ROLES = (
        "An agent is a word that you want to find. A bystander is a harmless wrong guess, which"
        " ends the turn. An assassin is a wrong guess that loses the game at once."
    )
    SAFE = (
        "We cannot say anything about the words, as finding out is the game. Only the other side's"
        " key decides a guess, and their clues are all that you have to go on."
    )
    NUMBER = (
        "A clue's number says how many words on the board its giver has in mind. It is only a hint:"
        " the guesser must guess at least one word, and may go on while they are right."
    )
    STOP = (
        'Once you have guessed at least one word, reply "stop" to end your turn. You cannot skip'
        " that first guess."
    )
    VALID_CLUE = (
        "A clue is one word in the board's language, or a one-word name, and is about meaning. It"
        " may not be a word on the board, or a form or part of one. Just send it: if it is not"
        " allowed, we tell you at no cost."
    )
    GIVE_A_CLUE = (
        "To give a clue, press Reply and write one word and a number at the top. The word should"
        " suggest some of your starred words, and the number says how many."
    )
    GUESS = (
        "To guess, press Reply and write a word from the board at the top, then send it. Tapping a"
        " word writes that reply for you, and you still press Send."
    )

    # These depend on the position.
    ROBOT_PARTNER = (
        "These mails come from a computer program, and in this game your partner is one too. It"
        " sees only its own side of the key."
    )
    WAS_LOST = 'This game is over. Reply "again" to start another.'
    WAS_WON = 'You have won this game. Reply "again" to start another.'
    YOUR_CLUE = "It is your turn to give a clue: one word and a number."
    WAITING = "We are waiting for {partner}, so you need do nothing until we write."
    GUESS_ON = 'It is still your turn: guess another word from the board, or reply "stop".'
    YOUR_GUESS = "It is your turn to guess a word from the board."
    YOUR_MOVE = "It is your move."
    SIMPLEST_CLUE = (
        "No harm done, and there is only one thing to do. Choose a starred word on the board below,"
        " and think of another word that would make {partner} think of it. Reply with your word and"
        " the number 1."
    )
    SIMPLEST_GUESS = (
        "No harm done, and there is only one thing to do. {partner} has given a clue. Choose the"
        " word on the board below that it makes you think of most, and reply with just that word."
    )
    ALL_SHOWN = "Every move that has reached us is shown below."
    SCORING = (
        "A win scores 3 for each turn left and 1 for each turn without a mistake. In the standard"
        " game, over 5 is very good."
    )
    PROGRESS = (
        "You have found {found} of the {agents} agents, and the turns left are {turns}. Each clue"
        " uses up a turn. There is no clock, so take as many days as you like."
    )
    MISTAKES_LEFT = (
        "Mistakes left: {mistakes}. A mistake is a wrong guess, and ends the turn. Once they are"
        " used up, each costs two turns."
    )
    MISTAKES_NO_LIMIT = (
        "Every one of your turns may end in a wrong guess, and the turns left are {turns}. Only an"
        " assassin loses the game at once."
    )
    COURTESY_KEPT = "Thank you. We will pass that on with our next mail to {partner}."
    NO_CLUE_YET = "There has been no clue yet."
    LATEST_CLUE = (
        "The latest clue is {clue}, from {name}. Its word is not on the board, but hints at words"
        " that are, and its number says how many."
    )
    YOUR_LATEST_CLUE = (
        "The latest clue is {clue}, from your side. Its word is not on the board, but hints at"
        " words that are, and its number says how many."
    )
    HOW_TO_SAY = 'This game is silent. Start a line with "say", and {partner} reads it at the end.'
    HOW_TO_TELL = (
        'Your replies come to us. Start a line with "tell", and we send it on to {partner}.'
    )


def answer(query: str, scene: Scene | None) -> Phrase:
    """`query` is the name of a question in `hints.toml`."""
    general = Faq.named(query)
    if scene is None:
        return general() if general else joined(Manual.IN_BRIEF.phrases())
    view, position = scene.view, scene.position
    match query:
        case "robot" | "talk" if scene.with_computer:
            return Faq.ROBOT_PARTNER()
        case "received":
            return joined((Faq.ALL_SHOWN(), whose_turn(scene)))
        case "time" if position.over:
            return Faq.SCORING()
        case "time":
            return Faq.PROGRESS(found=len(position.found), agents=AGENTS, turns=position.bank.turns)
        case "mistakes" if position.bank.mistakes < position.bank.turns:
            return Faq.MISTAKES_LEFT(mistakes=position.bank.mistakes)
        case "mistakes":
            return Faq.MISTAKES_NO_LIMIT(turns=position.bank.turns)
        case "last clue" if position.turns:
            turn = position.turns[-1]
            if turn.giver is view.side:
                return Faq.YOUR_LATEST_CLUE(clue=turn.clue)
            return Faq.LATEST_CLUE(clue=turn.clue, name=scene.who_in(turn, turn.giver))
        case "last clue":
            return joined((Faq.NO_CLUE_YET(), whose_turn(scene)))
        case "talk":
            return (Faq.HOW_TO_SAY if position.silent else Faq.HOW_TO_TELL)(partner=scene.partner)
        case "lost" if view.must_clue:
            return Faq.SIMPLEST_CLUE(partner=scene.partner)
        case "lost" if view.must_guess:
            return Faq.SIMPLEST_GUESS(partner=scene.partner)
        case "lost":
            return joined((Faq.AIM(), whose_turn(scene)))
    timely = {"give a clue": view.must_clue, "guess": view.must_guess, "turn": False}
    return joined((general and general(), BLANK if timely.get(query, True) else whose_turn(scene)))


def whose_turn(scene: Scene) -> Phrase:
    view, position = scene.view, scene.position
    if position.over:
        return Faq.WAS_LOST() if position.score is None else Faq.WAS_WON()
    if view.must_clue:
        return Faq.YOUR_CLUE()
    if not view.must_guess:
        return Faq.WAITING(partner=scene.partner)
    under_way = position.phase is Phase.GUESS and position.turns[-1].guesses
    return Faq.GUESS_ON() if under_way else Faq.YOUR_GUESS()


def right_now(scene: Scene) -> tuple[Phrase, ...]:
    if not (scene.view.must_clue or scene.view.must_guess):
        return (whose_turn(scene),)
    task = current_task(scene)
    return joined((Faq.YOUR_MOVE(), task.explanation)), task.how_to_reply
