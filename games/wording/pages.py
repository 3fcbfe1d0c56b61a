"""What a page says in place of a wording that tells its reader what to reply."""

from games.text import Code, Phrase
from games.wording.notices import Notice
from games.wording.refusals import Refusal


class OnPage(Code):
    """Each has the name of the `Refusal` or the `Notice` whose last wording it replaces."""

    UNDO_FIRST = "To give a different clue, withdraw this one first."
    NOTHING_SAID = "The box was empty. Write something in it first."
    NO_TEAMMATES = "A whisper goes to your own side, and you are alone on yours."
    NO_PARTNER = "A game needs a partner. Give the address of somebody other than yourself."
    EMPTY_SIDE = "One side has nobody on it. Change the lineup, or invite somebody to the team."
    NOT_IN_LINEUP = "You are not in this team's lineup, which is {lineup}. Change it to play."
    BAD_TEAM_NAME = "A team's name has from 1 to {most} characters."
    NO_OWN_WORDS = "Your team has no word list of its own yet. Add one on its page of words."
    BAD_NAME = "A name has from 1 to {most} characters."
    UNKNOWN_ZONE = 'We don\'t know the time zone "{zone}". Choose one from the list.'
    COMPUTER_NEEDS_ENGLISH = (
        "The computer does not know the language of this board, {language}. For a new game, choose"
        " English as the language of the words."
    )
    COMPUTER_BOLD = "The computer now plays boldly."
    COMPUTER_CAREFUL = "The computer now plays carefully."
    AWAY = (
        "You are away until {day}. Reminders are paused, and your partners will see the date. You"
        " can still play."
    )
    HOW_TO_STAY = "Until then, you can cancel it here."
    LARGE_PRINT = "Our mail now comes in large print."
    UNSUBSCRIBED = (
        "We will send you no more mail. Your games will keep, and your partners have been told."
    )
    UNSUBSCRIBED_QUIETLY = "We will send you no more mail. Your games will keep."


def for_a_page(text: str) -> str:
    """`text`, with each phrase in it worded for somebody who is looking at the site."""
    if not isinstance(text, Phrase) or text.code is None:
        return text
    code = text.code
    parameters = {
        name: for_a_page(value) if isinstance(value, str) else value
        for name, value in text.parameters.items()
    }
    replaceable = isinstance(code, Refusal | Notice) and text.part == len(code.wordings) - 1
    instead = OnPage.named(code.name) if replaceable else None
    return instead.phrase(0, parameters) if instead else code.phrase(text.part, parameters)
