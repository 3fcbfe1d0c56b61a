"""Mail that asks to found a club or to join one, often from somebody new."""

from collections.abc import Sequence

from games.clubs import joining
from games.inbound import mime, reply_tokens
from games.outbound.outbox import Answer
from games.play.seats import MOST_ON_A_SIDE
from games.reading.play_options import ADDRESS
from games.replies import strangers
from games.replies.answers import refused
from games.replies.reply import Reply
from games.teams import requests
from games.wording import Message, Refusal, Refused
from games.wording.clubs import ClubAsk, ClubRefusal


def first_request(reply: Reply) -> Answer | None:
    """For a mail with no token. Its subject counts too."""
    verb, argument = strangers.club_wish(reply) or ("", "")
    gives_a_code = verb == "join" and joining.codes_in(argument)
    if not gives_a_code and (club := strangers.club_by_code(reply)):
        verb, argument = "join", club.join_code
    if not verb:
        return None
    return (ask_to_found if verb == "club" else ask_to_join)(reply, argument)


def ask_to_found(reply: Reply, argument: str) -> Answer:
    """The people in To and Cc are its guests, and so is any address after the name."""
    name = ADDRESS.split(argument)[0].strip(" ,;:<")
    return _ask(reply, name, [*ADDRESS.findall(argument), *copied(reply)])


def offer_for(reply: Reply, people: Sequence[str]) -> Answer:
    """For a mail that names more people than a game can seat."""
    name = str(ClubAsk.USUAL_NAME(name=str(reply.player)[:20]))
    answer = _ask(reply, name, people)
    return answer._replace(message=Message.of(ClubAsk.TOO_MANY_FOR_A_GAME, most=MOST_ON_A_SIDE))


def _ask(reply: Reply, name: str, guests: Sequence[str]) -> Answer:
    if not requests.may_start(reply.player.email):
        raise Refused(Refusal.NOT_A_STARTER())
    return joining.ask_to_found(reply.player, name, guests)


def ask_to_join(reply: Reply, code: str) -> Answer:
    club = joining.club_with(code, reply.player)
    return joining.ask_to_join(club, reply.player) if club else refused(ClubRefusal.WRONG_CODE())


def copied(reply: Reply) -> list[str]:
    people = mime.people(reply.content, "to", "cc")
    return [address for _, address in people if not reply_tokens.is_ours(address)]
