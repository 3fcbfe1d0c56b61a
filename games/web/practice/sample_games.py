"""The sample team's story. Sides take the clues in turn, and each game's key is made to fit.

A clue is `word: WHAT IT MEANT`. After `/` comes a bystander that was guessed in place of the
last word, which is found on that side's next clue. After `!` comes an assassin.
"""

from typing import NamedTuple


class Script(NamedTuple):
    mission: str
    days_ago: int
    clues: str
    moves: int | None = None  # how far a running game has come
    said: tuple[str, ...] = ()  # by each side in turn


SCRIPTS = (
    Script(
        "Prague",
        58,
        "orchestra: TRUMPET CYMBAL BATON; desert: CAMEL OASIS MIRAGE;"
        " breakfast: WAFFLE BAGEL CEREAL; snake: PYTHON VENOM ! COBRA;"
        " chess: BISHOP PAWN; winter: MITTEN SLEIGH",
        said=("A cobra is a snake. I stand by it.", "I never even saw it there. Sorry!"),
    ),
    Script(
        "Prague",
        52,
        "sailing: YACHT RUDDER HARBOR; castle: MOAT TURRET / THRONE; sewing: THIMBLE STITCH;"
        " volcano: LAVA CRATER; bee: NECTAR POLLEN STING; trial: JURY VERDICT; rodeo: LASSO",
        said=("Bee for three felt brave.", "It was the only easy one all week."),
    ),
    Script(
        "Cairo",
        43,
        "circus: TRAPEZE ACROBAT JESTER; fruit: MANGO PEACH MELON;"
        " space: ORBIT GALAXY METEOR / CAPSULE; pirate: TREASURE PARROT; bath: TOWEL SPONGE;"
        " photo: LENS TRIPOD",
    ),
    Script(
        "Moscow",
        34,
        "bird: FALCON PELICAN STORK SWAN; blacksmith: ANVIL FORGE; travel: LUGGAGE PASSPORT;"
        " dessert: TOFFEE MUFFIN / SYRUP; night: LANTERN; jewelry: EMERALD QUARTZ;"
        " garden: HEDGE TULIP",
        said=("Four birds on one key. I may never be this lucky again.",),
    ),
    Script(
        "Berlin",
        22,
        "seafood: LOBSTER OYSTER SHRIMP; king: MONARCH EMPIRE; bicycle: PEDAL BRAKE;"
        " painter: PALETTE MURAL; hospital: SURGEON PATIENT; storm: MONSOON UMBRELLA;"
        " cowboy: SPUR STIRRUP",
    ),
    Script(
        "Baghdad",
        11,
        "Australia: KOALA REEF; kitchen: KETTLE WHISK OVEN / FRIDGE; boat: CANOE KAYAK RAFT;"
        " music: CHORD TEMPO; letter: ENVELOPE STAMP; Halloween: PUMPKIN SKELETON GOBLIN",
    ),
    Script(
        "Casablanca",
        4,
        "cat: JAGUAR PANTHER LEOPARD; clothes: JACKET SCARF PONCHO; tree: ACORN TWIG BRANCH;"
        " bank: VAULT DEPOSIT; ski: SLALOM LIFT; Japan: SUSHI KARATE",
        moves=11,
    ),
    Script(
        "London",
        2,
        "farm: TRACTOR ROOSTER DAIRY; wedding: VEIL BOUQUET BANQUET / OATH; Venice: GONDOLA CANAL;"
        " reading: LIBRARY CHAPTER; arctic: ICEBERG TUNDRA HUSKY; archer: ARROW QUIVER",
        moves=14,
    ),
)

# The words that no clue is about.
FILLER = (
    "BALLOT CEMENT DOMINO ELBOW GOSSIP HICCUP KIOSK LOTTERY MAGNET NICKEL PIXEL RAZOR"
    " SANDBOX TAXI UNIFORM VINYL WALLET YOGA ZIPPER PUZZLE GARAGE COUPON BLEACH RADAR"
)

NOTES = (
    (50, "House habit: after two right, stop. Greed lost us our first game."),
    (33, "Max always thinks of food first. Clue accordingly."),
    (9, "London allows only two mistakes, so small, safe clues from here on."),
)
