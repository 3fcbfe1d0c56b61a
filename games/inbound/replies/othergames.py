"""A move that does not fit the game that a mail is about, or that comes in a fresh mail."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.inbound.reading import reader
from games.inbound.reading.situation import Reading, Typed, Unclear
from games.inbound.replies import moving
from games.inbound.replies.exchange import Exchange, Response
from games.models.table import Table
from games.outbound import reminders
from games.outbound.message import Answer, Message
from games.play.vetting import Plan, vet
from games.refusal import Refused
from games.rules.moves import Clue, Guess, Stop
from games.telling.scene import Scene
from games.text import listed

MOST_GAMES = 10


def offer(exchange: Exchange, reading: Reading, typed: Typed) -> Response | None:
    """Asks whether it was meant for a game that waits for the sender, if it fits one."""
    here = exchange.table.scene_for(exchange.player) if exchange.table else None
    if reading.commands or reading.assent or (here and _belongs(reading, here)):
        return None
    waiting = reminders.games_waiting_for(exchange.player).order_by("-active_at")
    if exchange.table:
        waiting = waiting.exclude(pk=exchange.table.game.pk)
    ids = list(waiting.values_list("id", flat=True)[:MOST_GAMES])
    tables, fits = Table.load_all(ids), []
    for table in map(tables.__getitem__, ids):
        there = replace(exchange, table=table, mail=None)
        other = reader.read(typed, there.position_for_reader())
        mentioned = isinstance(other, Unclear) and not other.set_out
        scene = table.require_scene(exchange.player)
        if (plan := _plan(other, scene)) and not (mentioned and here):
            named = table.game.title.lower() in f"{exchange.subject} {typed.lines[:20]}".lower()
            fits.append(((not named, mentioned, -len(plan.moves)), there, scene, other, plan))
    if not fits:
        return None

    fits.sort(key=lambda fit: fit[0])
    __, there, scene, other, plan = fits[0]
    if here and str(here) == str(scene):
        why = _("That does not fit the game that you replied to, but it fits your other one.")
    elif here:
        why = _("That does not fit %(here)s, but it fits %(there)s.") % {
            "here": here,
            "there": scene,
        }
    else:
        why = _("Your mail did not answer one about a game, but it fits %s.") % scene
    message = Message()
    if rivals := [fit[2] for fit in fits[1:]]:
        choice = _('It would also fit %(games)s. To move there, first reply "board %(title)s".')
        message = message.plus(
            choice % {"games": listed(map(str, rivals)), "title": rivals[0].title}
        )
    table = there.require_table()
    leftovers = there.leftovers(other) if isinstance(other, Unclear) else {}
    plan = Plan(plan.moves, (" ".join((why, *plan.doubts[:1])),))
    response = moving.question(table, plan, message, **leftovers)
    return response._replace(answer=(response.answer or Answer())._replace(game=table.game))


def _belongs(reading: Reading, scene: Scene) -> bool:
    """A clue from someone who has to give one belongs, even if the referee refuses it."""
    if not reading.moves:
        return False
    first = reading.moves[0]
    if not isinstance(first, Clue | Guess | Stop):
        return True
    if isinstance(first, Clue):
        return scene.view.must_clue
    open_words = scene.position.open_to(scene.view.side)
    return scene.view.must_guess and (not isinstance(first, Guess) or first.word in open_words)


def _plan(reading: Reading, scene: Scene) -> Plan | None:
    try:
        return vet(scene, reading.moves) if _belongs(reading, scene) else None
    except Refused:
        return None
