"""The words of the grammar. Apostrophes are optional wherever one is written here."""

import re
from enum import Enum, auto
from itertools import product


class Kind(Enum):
    WORD = auto()  # a board word
    TYPO = auto()  # nearly one
    STOP = auto()
    LEAD = auto()  # announces a guess: "I'll go with"
    LINK = auto()  # joins a list: "and then"
    SOCIAL = auto()  # means nothing to the game: "please"
    HEDGE = auto()
    NOT = auto()
    OR = auto()
    BREAK = auto()  # punctuation between items
    NUMBER = auto()
    OTHER = auto()


def _each(*choices: str) -> set[str]:
    """Every phrase made of one option from each `|` list. An empty option may be left out."""
    return {
        " ".join(" ".join(parts).split()) for parts in product(*(c.split("|") for c in choices))
    }


NUMBERS = {
    word: number
    for number, word in enumerate(
        ("zero one two three four five six seven eight nine ten eleven twelve").split()
    )
} | {"nought": 0, "nil": 0}

_WE_WILL = (
    "i|we|i'll|we'll|i will|we will|i shall|let's|let us|let me|i'd like to|we'd like to"
    "|i would like to|we would like to|i want to|we want to|i'm going to|we're going to"
    "|i am going to|we are going to|i'm gonna|going to|gonna|will"
)
_ALSO = "|also|then|now|just|first|next"
_WE_ARE = "|i'm|i am|we're|we are"
_NTH = "|first|second|third|fourth|next|last|final|other|only|1st|2nd|3rd|4th"
_IS = "|is|are|will be|would be"
_CHOOSE = "guess|try|pick|choose|select|go with|go for|start with|begin with|plump for|opt for"

LEADS = (
    _each(f"|{_WE_WILL}", _ALSO, _CHOOSE)
    | _each(_WE_WILL, _ALSO, "take|say|play|add|touch|tap|risk|do")
    | _each(_WE_ARE, "guessing|trying|picking|choosing|going with|starting with")
    | _each(
        "my|our", _NTH, "guess|guesses|pick|picks|choice|choices|answer|answers|word|words", _IS
    )
    | _each("|the", _NTH, "guess|guesses|answer|answers", _IS)
    | _each("here is|here's|here are|these are|this is", "my|our", "guess|guesses|answer|picks")
    | _each(
        "it's|it is|it has to be|it's got to be|has to be|got to be|gotta be|must be|it must be"
    )
)
CLUE_LEADS = (
    _each("|my|our|the|here's my|here is my|here's a|here's your|your",
          "|first|next|new|last|final", "clue|hint", "|for you|word|this time", _IS)
    | _each(_WE_WILL, "give|give you|give the clue|clue|try|say|go with|go for")
    | _each("my|our|the", "word is")
)  # fmt: skip
MEANT_LEADS = _each(
    "for|meaning|meant|means|meant for|i mean|i meant|intended|intending|ie|i.e.|namely|that's"
    "|that's for|this is for|it's for|as in|target|targets|targeting|aiming for|aiming at"
    "|hoping for|thinking of|pointing to|pointing at|covering|to get"
)
_STOPS = (
    _each(f"|{_WE_WILL}", "|then|now|just", "stop|pass", "|there|here|now|guessing|at that|for now")
    | _each(f"|{_WE_WILL}", "end|finish", "turn|my turn|our turn|the turn|there|here")
    | _each(_WE_ARE, "done|all done|finished|stopping|passing", "|there|here|now|guessing|for now")
    | _each("that's|that is|that'll be", "all|it|enough|me|me done", "|for now|from me|for me")
    | _each("no more|no more guesses|no further guesses|end of turn|end|enough|that'll do|stick")
    | _each(f"|{_WE_WILL}", "leave it", "there|at that")
)
_LINKS = _each(
    "and|then|also|plus|next|first|firstly|second|secondly|third|thirdly|finally|lastly|last|too"
    "|as well|after that|followed by|in that order|in order|now|for now|to start|to start with"
    "|1st|2nd|3rd|4th|one more"
) | _each("if|assuming", "|that's|that is|it's|it is|they're|those are|both are|i'm|we're|still",
          "right|correct|good|ok|okay|green|safe|an agent|that works")  # fmt: skip
_SOCIAL = (
    _each(
        "hi|hello|hey|hiya|dear|morning|evening|afternoon|please|pls|plz|thanks|thank you|thx|ta"
        "|cheers|ok|okay|alright|all right|right|righto|well|so|oh|ah|aha|ooh|hm|hmm|hmmm|hmmmm|um"
        "|erm|phew|wow|yay|lol|haha|yes|yeah|yep|sure|definitely|obviously|of course|for sure"
        "|good luck|gl|fingers crossed|here goes|here goes nothing|here we go|over to you|your turn"
        "|your go|well done|nicely done|enjoy|have fun|sorry|x|xx|xxx|xo|xoxo|love|best|regards"
        "|yo|heya|howdy|hallo|hola|greetings|uh|er|ugh|argh|yikes|cool|gosh|omg|lmao|hahaha|ha"
        "|easy|tricky|nice|great|brilliant|all|everyone|there|high five|you two|final answer"
    )
    | _each("good", "morning|afternoon|evening|night|game|job")
    | _each("nice|good|great|tough|hard|tricky|easy|clever|lovely|close", "one|clue")
)
_HEDGES = _each(
    "maybe|perhaps|possibly|probably|i think|we think|i reckon|i suppose|i wonder|i'm thinking"
    "|thinking|how about|what about|could be|it could be|might be|it might be|could it be|is it"
    "|leaning towards|i'd say|i'd guess|i'd go with|i would say|i would guess|going for"
    "|i'm going for|hopefully|actually|i mean|i meant|instead|but|play|i believe|surely"
)
_NEGATIONS = _each(
    "not|no|never|don't|do not|won't|wouldn't|shouldn't|can't|cannot|isn't|aren't|doesn't|avoid"
    "|avoiding|except|without|neither|nor|skip|forget|scratch|ignore|cancel|wrong|assassin"
    "|assassins|anything but|instead of|rather than"
)

PHRASES: dict[str, Kind] = {
    spelling: kind
    for kind, phrases in (
        (Kind.SOCIAL, _SOCIAL),
        (Kind.LINK, _LINKS),
        (Kind.LEAD, LEADS),
        (Kind.STOP, _STOPS),
        (Kind.HEDGE, _HEDGES),
        (Kind.NOT, _NEGATIONS),
        (Kind.OR, {"or", "either", "vs", "versus", "between"}),
    )
    for phrase in phrases
    for spelling in (phrase, phrase.replace("'", ""))
}
PHRASES["well done"] = Kind.SOCIAL  # not "we'll", and not the end of a turn

# Words that people sign with, which may also be on a board.
NAMES = frozenset(
    (
        "amber angel april art aunt autumn baker basil bear bee bill bob brook buck bud carol"
        " cherry chip chuck clay cliff coral crystal dad daisy dale dawn dean doc don dot drew"
        " duke earl faith fern frank gene ginger glen grace gran grandma grandpa granny grant guy"
        " harry hazel heather holly honey hope hunter iris ivy jack jade jasmine jay jean joy june"
        " kit kitty lance lily mark martin mason max may mike miles mom mother mum nan nana nick"
        " norm olive papa pat pearl penny pop poppy ray reed rich rob robin rod rose ruby rusty"
        " sandy sky sue summer teddy uncle victor violet wade will willow"
    ).split()
)

# Takes back or holds back what was typed, wherever it stands.
RETRACTION = re.compile(
    r"\b(?:scratch|strike|ignore|disregard|forget|cancel|delete|scrap|belay|undo|drop|skip|remove)"
    r" (?:that|this|it|those|these|them|the |my |what|all)"
    r"|(?<!can't )(?<!cannot )(?<!the )\bwait\b(?! to )|\b(?:hold|hang) (?:on|off|fire|that)"
    r"|\bnever ?mind|\bnvm\b|\bchang\w+ (?:my |our )?(?:mind|that|it|to)|\bsecond thought"
    r"|\btake (?:that|it|this) back|\b(?:just|only) (?:kidding|joking|thinking)|\bj/?k\b|\bkidding"
    r"|\bi meant?\b|\bmake (?:that|it)\b|\bcorrection|\btypo\b|\b(?:wh)?oops|\binstead\b"
    r"|\bmy (?:mistake|bad)|\bnot (?:that|those|this one|really|yet|final|my (?:final|guess|clue))"
    r"|\b(?:don'?t|do not|not to) (?:play|guess|send|count|submit|use|pick|choose|do|give|take)"
    r"|\b(?:out loud|aloud)\b|\blet me (?:re)?think|\brethink|\breconsider|\bdraft\b|\bwrong (?:one"
    r"|word|game|number)|^\W*(?:(?:oh|um|er|ah|hm+|sorry|or)\W+)*(?:no|nope|nah|actually|cancel"
    r"|undo|ignore|disregard)\b(?! (?:idea|problem|worries|rush|hurry|pressure|more|further|clue))",
    re.IGNORECASE,
)
# Disowns a move or makes it depend on something, however long the sentence.
RESERVE = re.compile(
    r"\b(?:disregard|ignore|cancel|scratch|undo|retract|withdraw|accident(?:al|ally)?|by mistake"
    r"|did(?:n'?t| not) (?:mean|send|write|type)|wasn'?t me|unless|in which case|otherwise"
    r"|depending|provided|as long as|only if|(?:just|only) the (?:first|second|last)"
    r"|(?:check|confirm|agree|ask)\w* with|before you (?:play|send))\b",
    re.IGNORECASE,
)
# Between two moves, it may mean that the second replaces the first.
CORRECTION = re.compile(
    r"\*\w[^*]*$|\W*(?:sorry|oh|ah|ugh|argh|yikes|hm+|well|d'?oh)\b", re.IGNORECASE
)
# Leaves a move beside it in doubt.
WAVERING = re.compile(
    r"\b(?:maybe|perhaps|possibly|unsure|undecided|torn|considering|options?|shortlist|candidates?"
    r"|avoid|assassins?|unless|only if|should (?:i|we)|shall (?:i|we)|what do you (?:think|reckon)"
    r"|thoughts|(?:is|would) (?:that|this|it) (?:be )?(?:ok|okay|allowed|legal|valid|fair)"
    r"|test(?:ing)?|example|suppose|imagine|pretend|hypothetical\w*|as if|what if"
    r"|what (?:would|will)"
    r"|what happens|how (?:it|this) works|(?:is|does|did|would|will) (?:that|this|it)\b.*(?=\w\?)\w"
    r"|if (?:that'?s|that is|it'?s|it is) (?:ok|okay|allowed|legal))\b"
    r"|^\W*(?:or|i think|i guess|not sure|right\?|agreed?\?)(?:\W|$)|^\W*\?",
    re.IGNORECASE,
)
