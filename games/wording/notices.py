"""What a mail or a page says has happened. A code with several wordings starts with its title."""

from games.text import Code, Plural


class Notice(Code):
    # The titles of refusals
    NOTHING_DONE = "Nothing done"
    NOT_PLAYED = "Not played"
    NOT_READ = "Not read"
    NOTHING_TAKEN_BACK = "Nothing taken back"
    INVITATION_LAPSED = "That invitation has lapsed"

    # Moves and seats
    MEANING_SEALED = "What you meant by your clue is sealed until the game ends."
    TURN_ENDED = "Your turn ended before we could {guesses}."
    CLUE_NOT_GIVEN = "{clue} was not given. {reason}"
    ONLY_GUESSES_PLAYED = "Your guesses are played; your clue is not."
    TEAMMATE_MOVED = "{name} has moved for your side."
    ALSO_FITS = 'It would also fit {games}. To move there, first reply "board {title}".'
    TAKES_OVER = (
        "{newcomer} takes over from {leaver}",
        "{newcomer} now plays in {leaver}'s place in {game}.",
    )
    SUBSTITUTE_INVITED = (
        "Substitute invited",
        "We have asked {address} to take the seat. Nothing changes until they say yes.",
    )

    COMPUTER_PROPOSED = (
        "{name} proposes the computer",
        "The game goes on as it is until you answer.",
    )
    COMPUTER_ASKED_ABOUT = (
        "Question sent",
        "We have asked {asked} whether the computer may take over from {leaving}. Nothing changes"
        " until they say yes.",
    )
    COMPUTER_ASKED_FOR_SEAT = (
        "Question sent",
        "We have asked {asked} to let the computer take over. Nothing changes until they say yes.",
    )
    COMPUTER_DECLINED = (
        "{name} said no to the computer",
        "The game goes on with the same players.",
    )
    COMPUTER_ASKED_TO_GUESS = "You asked the computer to guess."
    COMPUTER_BOLD = (
        "The computer plays boldly",
        "In this team's games it now joins more words in a clue, and guesses on more readily. To go"
        ' back, reply "computer normal".',
    )
    COMPUTER_CAREFUL = (
        "The computer plays carefully",
        "In this team's games it now gives plainer clues, and stops sooner while there is time. To"
        ' go back, reply "computer normal".',
    )
    COMPUTER_NORMAL = ("The computer plays as usual", "It is neither bold nor careful.")
    COMPUTER_HAS_SEAT = ("The computer takes over", "It now plays in place of {leaving}.")

    # Reminders and absence
    REMINDER = ("Reminder", "It is your move, whenever you have a moment.")
    REMINDER_TO_ANSWER = (
        "Reminder: please answer yes or no",
        "Your move is not played yet: the game is waiting for your answer to this.",
    )
    LAST_REMINDER = (
        "Last reminder",
        "We won't write about this move again. The game will keep for as long as you like, and any"
        " reply wakes it.",
    )
    NUDGE = ("A nudge from {name}", "It is your move, whenever you have a moment.")
    NUDGE_SENT = ("Nudge sent", "We have reminded {names}.")
    NO_NUDGE = "No nudge sent"
    IS_AWAY = "{name} is away until {day}."
    HAS_NO_MAIL = "{name} has turned off mail from us, and may not see their turn."
    IS_BOUNCING = (
        "Our mail to {name} is bouncing. Tell them that they can carry on by replying to any"
        " earlier mail of ours, from a new address if need be."
    )
    IS_SUPPRESSED = (
        "Our mail provider will not write to {name}. Whoever runs this server can lift that, or"
        " {name} can carry on by replying to any earlier mail of ours from a new address."
    )
    SILENCED = "{name} is not getting our mail"
    NEEDS_A_HAND = (
        "{name} may need a hand",
        "{name} has written to us three times in a row without managing to make a move. A phone"
        " call may help: explain how to reply, but say nothing about the words.",
    )

    # Talk
    SILENT_GAME = "This game is silent, so that is sealed until it ends."
    HELD_BACK = 'We are keeping "{held}" until {game} ends, as it names a word on the board.'
    NOT_WHISPERED = (
        'We did not send "{held}", as it names a word on the board of {game}, where you do not all'
        " share a side."
    )
    QUOTE = "{name}: {text}"
    YOUR_NOTE = "Your note"
    NOTE_SENT = "Your note has gone to {names}."
    REST_SENT = "The rest has gone to {names}."
    NOTE_FROM = "A note from {name}"
    JUST_REPLY = "Just reply, and we pass your answer on."
    REPLY_WITH_TELL = 'To write back, start a reply with "tell". Send your move separately.'
    REMARK_SEALED = "What you said is sealed until the game ends. Then everyone sees it."
    WHISPER = "{name} whispers"
    WHISPER_BACK = (
        'Your reply will be whispered back. To move instead, start it with "guess" or "clue".'
    )
    WHISPERED = "Whispered to {names}, and to nobody else."
    NOT_REACHED = "Our mail does not reach {names}."
    NOTE_SAVED = "Your note is saved under the team's map."
    NOTE_SEALED = "The other side will see it when the games now running have ended."

    # Starting games
    CONFIRM_GAME = "Confirm your game of Codenames Duet"
    SIDES = "You would play on one side, and {partners} on the other."
    SIDES_WITH_TEAMMATES = (
        "You would play on one side with {teammates}, and {partners} on the other."
    )
    PLAY_OPTIONS = (
        'After "play" you can put addresses, a city, "easy", "10 turns", "simple" for easier words,'
        ' and the house rules "phrases", "wordplay", "double" and "silent", or a language.'
    )
    LEFT_OUT = 'We left out "{option}", which we did not know.'
    LEFT_OUT_WORD = 'We left out the word "{outline}", which we did not know.'
    INVITATION = ("{name} invites you to play Codenames Duet", "The invitation is from {starter}.")
    INVITATION_TO_SEAT = (
        "{name} invites you to take over a seat in a game of Codenames Duet",
        "The invitation is from {starter}.",
    )
    INVITATION_SENT = "Invitation sent"
    INVITED = "We have invited {addresses}."
    BOARD_TO_FOLLOW = "You will get the board when they say yes."
    NO_SUCH_GUEST = (
        "Your invitation to {address} came back",
        "Their mail server says that there is no such address. Please check its spelling, and"
        " invite them again.",
    )
    GUEST_NOT_REACHED = (
        "Your invitation to {address} did not arrive",
        "Our mail was turned away. You can invite them again later, or at another address.",
    )
    NO_WORD_YET = (
        "No word from {address} yet",
        "We sent your invitation two days ago. It may be in their spam folder, so it is worth"
        " telling them to look there.",
    )
    SENT_AGAIN = ("Sent again", "We have written to {address} once more.")
    YOU_ARE_IN = ("You are in", "You will get the board when the other side says yes.")
    WELCOME = "Welcome to the game"
    ON_THE_TEAM = (
        "Welcome to the team",
        "You are in the lineup of {team}, and will get the board when its next game starts.",
    )
    HAS_JOINED = ("{name} has joined your team", "The lineup of {team} is now {lineup}.")
    SHARING_A_SIDE = "You would share a side, and so your key, with {names}."
    SIDE_HAS_CHANGED = "The invitation did not say who is on your side now, so we ask again."
    WANTS_TO_JOIN = (
        "{newcomer} would like to join your side",
        "{starter} has invited them, and they have said yes.",
    )
    SIDE_IS_ASKED = "We have asked {names} whether you may join their side in {game}."
    TAKES_A_SEAT = (
        "{name} has joined the game",
        "In {game}, {name} now shares a side with {beside}.",
    )
    AGREED_FOR_LATER = ("That game is over", "{name} can share your side from the next one on.")
    KEPT_OUT = (
        "{newcomer} is not joining the game",
        "{name} has said no to sharing a side. The team's lineup is {lineup}.",
    )
    NOT_SEATED_AFTER_YES = ("{address} said yes, but could not be seated", "{reason}")
    INVITATION_CANCELLED = ("Invitation cancelled", "{address} can no longer accept it.")
    GAME_CALLED_OFF = (
        "An invitation is withdrawn",
        "The invitation to play Codenames Duet that we sent you on {day} no longer stands.",
    )
    WAIT_IS_OVER = (
        "Your game will not start",
        "The game of Codenames Duet that you joined on {day} has been called off before it began.",
    )
    GUEST_HAS_LEFT = (
        "An invitation of yours is closed",
        "The person whom you invited on {day} has deleted their account.",
    )
    HAS_DECLINED = (
        "{address} has declined",
        'They won\'t be playing this time. To ask someone else, reply "play" and their address.',
    )
    DECLINED = ("Invitation declined", "That's fine. We have told {starter}.")
    NO_MORE_INVITATIONS = (
        "No more invitations",
        "We will not invite you again. Sorry to trouble you.",
    )
    FOR_FUN = "{mission} is still locked, so this game is for fun and won't count on the map."
    PACK_FOR_ONE_GAME = "This game has the {pack} words. Your team keeps its own list for the next."
    PACK_KEPT = "Your team will have the {pack} words in its later games too."
    LINEUP_SAVED = ("Lineup changed", "The next game of {team} is for {lineup}.")
    LINEUP_CHANGED = (
        "{name} has changed your team's lineup",
        "The next game of {team} is for {lineup}. Games that are running go on as they are.",
    )
    TEAMMATE_HAS_LEFT = (
        "A player has left your team",
        "Somebody on {team} has deleted their account. Your games and your map are kept.",
    )
    NOTE_DELETED = "The note is deleted."
    TEAM_RENAMED = ("Team renamed", "Your team is now called {name}.")
    FRESH_MAP = ("A fresh map", "Your team sets out from Prague again. The old map is kept.")
    TEAM_HAS_FRESH_MAP = (
        "{name} has started a fresh map",
        "The next games of {team} set out from Prague again. The old map is kept, and games that"
        " are running count on it.",
    )
    TEAM_HAS_NEW_LIST = (
        "{name} has saved a word list for your team",
        "The next games of {team} are dealt from its {count:,} words, and no earlier list.",
    )

    # Accounts
    CONFIRM_ADDRESS = "Confirm your new address"
    CHECK_NEW_ADDRESS = (
        "Check your new address",
        "We have written to {address}. Your mail will move once you confirm from there.",
    )
    ADDRESS_CHANGED = ("Address changed", "From now on, your mail comes to {address}.")
    MAIL_HAS_MOVED = (
        "Your mail has moved to another address",
        "Your games of Codenames Duet now go to {address}, and this is our last mail to this"
        " address. If you did not ask for that, tell whoever runs this server.",
    )
    MAIL_HAS_MOVED_FOR_NOW = (
        "Your mail has moved to another address",
        "Your games of Codenames Duet now go to {address}. If that is right, there is nothing to"
        " do.",
    )
    HOW_TO_STAY = 'To call it off, reply "address {address}".'
    MOVE_CANCELLED = ("Address kept", "Your mail stays at {address}, and {other} cannot take it.")
    NEW_ADDRESS_NOT_REACHED = (
        "Our mail to {address} did not arrive",
        "Your mail stays where it is. Please check the spelling, and give the new address again.",
    )
    WAS_THAT_YOU = "Was that you?"
    CAME_FROM = "A reply to your mail came from {address}."
    IT_SAID = "It said: {moves}."
    ALIAS_ADDED = "Moves from {address} now count as yours."
    NAME_CHANGED = ("Name changed", "Your partners now see you as {name}.")
    LANGUAGE_SET = (
        "Language set",
        "Your mail and pages now come in this language: {language}.",
    )
    NORMAL_PRINT = ("Normal print", "Our mail now comes in its usual size.")
    LARGE_PRINT = (
        "Large print",
        'Our mail now comes in large print. To go back, reply "normal print".',
    )
    SIGN_IN = (
        "Your sign-in link",
        "It works once, within an hour. If you did not ask for it, ignore this mail.",
    )
    SIGN_IN_LABEL = "Sign in to Duet by Mail"
    SIGN_IN_SENT = ("Sign-in link sent", "It is in a mail of its own.")
    UNSUBSCRIBED = (
        "Unsubscribed",
        "We will send you no more mail. Your games will keep, and your partners have been told. To"
        " start again, reply to any mail of ours.",
    )
    UNSUBSCRIBED_QUIETLY = (
        "Unsubscribed",
        "We will send you no more mail. Your games will keep. To start again, reply to any mail of"
        " ours.",
    )
    PROBE = (
        "Does our mail reach you again?",
        "We stopped sending your games of Codenames Duet, because our mail to this address came"
        " back. Reply with anything to get them now. Otherwise they start again tomorrow.",
    )
    RESTORED = (
        "This game has been put back",
        "The server has been restored from a backup of {day}. Whatever was played after that is"
        " gone, and the game stands as it is shown here.",
        'If it had ended since, you have seen both keys: reply "resign" and start another.',
    )
    ZONE_SET = ("Time zone set", "Your time zone is {zone}, where it is now {time}.")
    QUIET_OFF = ("Quiet hours off", "Mail may now come at any hour.")
    QUIET_SET = (
        "Quiet hours set",
        "During {hours} in the time zone {zone}, we will only answer your own replies.",
    )
    CHANGE_ZONE = 'To change the zone, reply like "timezone Europe/Oslo".'
    REMINDERS_OFF = ("Reminders off", "We won't remind you when it is your move.")
    REMINDERS_SET = ("Reminders set", "When it is your move, we will remind you after {waits}.")
    AWAY = (
        "Away",
        "You are away until {day}. Reminders are paused, and your partners will see the date. You"
        ' can still play, and you can reply "back" if you return early.',
    )
    BACK = ("Welcome back", "You are no longer marked as away.")
    NEVER_AWAY = ("Welcome back", "You were not marked as away, so nothing has changed.")

    # Replies that change nothing
    TWO_DATES = ("Please confirm", "That date can be read in two ways.")
    DROPPED = ("Nothing changed", "All right, we have dropped that.")
    IGNORED = ("Nothing changed", "All right, we have ignored that mail.")
    MOVED_ON = (
        "The game has moved on",
        "We had a question about your reply, but a newer move has overtaken it.",
    )
    NEITHER_YES_NOR_NO = "We could not tell whether that was a yes or a no, so here it is again."
    NOTHING_TYPED = "We found nothing that you had typed. Write at the very top, above our mail."
    NOTHING_ASKED = "The mail that you answered asks no question, so nothing has changed."
    NO_MOVE = "There was no move in your mail, so nothing has changed."
    ONE_AT_A_TIME = "We ask one thing at a time, so please send the rest again."
    TOO_MANY_MAILS = (
        "Too many mails",
        "We answer one person at most {most} times an hour, and you have reached that limit. Moves"
        " and new games still work; anything else will have to wait.",
    )
    ONLY_PLAY = (
        "You have written more than {most} times in an hour, so we left out all but moves and new"
        " games."
    )
    LAST_MAIL_TODAY = (
        "This is our last mail to you today: the limit is {most} a day for an address that has not"
        " yet said yes to a game."
    )


class Report(Code):
    GAME = "{title} with {partner}"
    YOU = "you"
    YOUR_SIDE = "your side"
    FROM = "from {who}"
    FROM_YOU = "from you"
    FROM_YOUR_SIDE = "from your side"
    TWIN = "{title} #{number}"
    EASY_GAME = "Easy game"
    CUSTOM_GAME = "{turns}-{mistakes} game"
    YOUR_GAMES = "Your games"
    NO_GAMES = 'You have no game running. Reply "play" and a friend\'s address.'
    YOUR_MOVE = "{game}: your move, {task} (game {code})."
    THEIR_MOVE = "{game}: their move, {task} (game {code})."
    TO_GUESS = "to guess for the clue {clue}"
    TO_CLUE = "to give a clue"
    IN_SUDDEN_DEATH = "in sudden death"
    HOW_IT_STANDS = "Agents found: {found} of {all}. Turns left: {turns}. Waiting for {wait}."
    REPLY_THERE = "Reply to this game"
    GET_THE_BOARD = "Get the board"
    WAS_WON = "{game}: won, with a score of {score} (game {code})."
    WAS_LOST = "{game}: lost (game {code})."
    REMINDERS = "Several games are waiting for you"
    DIGEST = "Your day in Duet"
    MORE_GAMES = "And {count} more."
    HOW_TO_SEE = 'To see a game, reply "board" and its code.'

    FIGURES = "Your team in figures"
    NO_FIGURES = "There will be figures once your team has finished a game."
    WINS = "Games won by {team}: {wins} of {played}."
    BEST_SCORE = "The best score is {score}."
    PER_CLUE = "On average, a clue has found {agents} agents."
    BEST_CLUE = "The best clue was {clue} from {name}, which found {words}."
    ALSO_FOUND = "It also found {words}."

    MAP = (
        "Your map",
        "Cities won by {team}: {won} of {all}.",
        'To start a mission, reply "play" and its city. A locked one can be played for fun.',
    )
    SIDES = "{first} on one side, and {second} on the other"
    ONE_SIDE = "{first}, with nobody on the other side"
    NOBODY = "nobody"
    LINEUP = "The lineup is {lineup}."
    PLAYING = "In play"
    OPEN = "Open"
    WON = "Won"
    LOCKED = "Locked"
    NAMES = "{names}."
    CITY = "{city} ({bank})"
    ATTEMPTS = Plural("{city}, {count} attempt", "{city}, {count} attempts")
    WITH_SCORE = "{city}, best score {score}"
    LATEST_NOTES = "Latest notes"
    MAP_LINK = "See the map on the web"


class Trouble(Code):
    """What the host is told when mail is stuck."""

    STUCK = "Mail is stuck on your Duet by Mail server"
    WHAT_TO_DO = (
        'Nothing is lost: the games go on once this is mended. Run "duet doctor" on the server, and'
        " it will name the cause and the remedy."
    )

    # These are named after the gauges of `games.workers.health`.
    UNREAD = "Replies have been waiting to be read."
    UNSENT = "Mail has been waiting, and no worker has taken it."
    FAILING = "Mail is not going out."
    BLOCKED = "Mail has been refused as spam or by policy."
    MAILBOX = "The game's mailbox cannot be read."
    ROOM = "The game's mailbox is full."
