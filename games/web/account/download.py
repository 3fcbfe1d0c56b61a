"""A player's data as one JSON file. Of a game, it holds their own view and their own words."""

from typing import Any

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation

from games.languages import ENGLISH
from games.models import Game, Inbound, Invitation, Move, Player, Remark, Talk
from games.models.secrecy import heard_by
from games.rules import Guessed, Side
from games.web.access import signed_in
from games.web.game.board import scene_for

_PROFILE = (
    *("email", "name", "language", "zone", "quiet", "reminders", "away_until"),
    *("silence", "refuses_invitations", "large_print", "fewer_questions", "digest", "last_login"),
)


@signed_in
def my_data(request: HttpRequest, player: Player) -> HttpResponse:
    translation.activate(ENGLISH)  # programs read it
    games = Game.load_all(list(player.seats.values_list("game_id", flat=True)))
    played = player.seats.values("game")
    remarks = Remark.objects.filter(game__in=played).select_related("player", "game")
    moves = Move.objects.filter(game__in=played, player=player).order_by("game_id", "number")
    sent = player.mail.exclude(written_at=None).order_by("id")
    received = Inbound.objects.filter(replies_to__player=player).order_by("id")
    talk = Talk.objects.filter(Q(player=player) | Q(pk__in=player.talk_read.values("pk")))
    said = heard_by(player, talk.select_related("player", "game").order_by("id"))
    earlier = list(player.earlier_details.order_by("id"))
    theirs = Q(player=player) | Q(proposal__in=player.proposals.values("pk"))
    invitations = Invitation.objects.open().filter(theirs)
    data = {
        "profile": {field: getattr(player, field) for field in _PROFILE},
        "aliases": list(player.aliases.order_by("email").values_list("email", flat=True)),
        "earlier_addresses": [detail.email for detail in earlier if detail.email],
        "earlier_names": [detail.name for detail in earlier if detail.name],
        "teams": list(player.teams.order_by("id").values("code", "name", "pack")),
        "clubs": list(
            player.memberships.order_by("id").values(
                "state", "joined_at", "sits_out", code=F("club__code"), name=F("club__name")
            )
        ),
        "open_invitations": [
            {"from": one.proposal.starter.email, "to": one.address, "at": one.created_at}
            for one in invitations.select_related("proposal__starter")
        ],
        "games": [_game(games[number], player) for number in sorted(games)],
        "your_moves": list(moves.values("number", "at", code=F("game__code"), move=F("fields"))),
        "remarks": [_talk(*one) for one in heard_by(player, remarks)],
        "whispers": [_talk(one, text) for one, text in said if one.whispered],
        "notes_across_the_table": [_talk(one, text) for one, text in said if not one.whispered],
        "your_notes": list(player.notes.order_by("id").values("at", "text", code=F("team__code"))),
        "mail_to_you": list(sent.values("written_at", "to", "kind", "state")),
        "your_replies": list(received.values("received_at", "sender", "outcome")),
    }
    return JsonResponse(
        data,
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="duet-by-mail.json"'},
    )


def _talk(talk: Remark | Talk, text: str) -> dict[str, Any]:
    return {"code": talk.game.code, "by": str(talk.player), "at": talk.at, "text": text}


def _game(game: Game, player: Player) -> dict[str, Any]:
    view, seat = scene_for(game, player).view, game.seat_of(player)
    position, revealed = view.position, view.revealed
    if revealed:
        key = {side: revealed.key.face(side) for side in Side}
    else:
        key = {view.side: view.face} if seat and seat.left_at is None else {}
    return {
        "code": game.code,
        "title": game.title,
        "started": game.created_at,
        "sides": {side: [str(other) for other in game.players(side)] for side in Side},
        "your_side": seat and seat.side,
        "house_rules": sorted(position.house_rules),
        "words": position.words,
        "key": key,
        "clues": [
            {"side": turn.giver, "clue": turn.word, "number": turn.number, "foul": turn.fouled}
            | {"guesses": list(map(_guess, turn.guesses))}
            | ({"for": revealed.meanings[index]} if revealed else {})
            for index, turn in enumerate(position.turns)
        ],
        "sudden_death": list(map(_guess, position.last_chances)),
        "state": position.phase,
        "turns_left": position.bank.turns,
        "score": position.score,
    }


def _guess(guess: Guessed) -> dict[str, str]:
    return {"side": guess.side, "word": guess.word, "result": guess.result.name.lower()}
