"""A move by mail: played, asked about, refused, or offered to another game that it fits."""

from collections.abc import Sequence
from dataclasses import replace

from games.inbound import mime
from games.models import Game, Outcome
from games.models.question import AboutAMail, PlayMoves
from games.outbound import reminders
from games.outbound.outbox import Answer
from games.play.moves import submit
from games.play.vetting import Plan, vet
from games.reading import reader
from games.reading.results import Command, Reading, Unclear, Understood, names_of
from games.replies.answers import asking, reason_for, refused
from games.replies.commands.looking import how_to_name
from games.replies.commands.running import wishes_of
from games.replies.reply import Reply
from games.rules import Clue, Guess, Move, Stop, Undo, write_move
from games.text import Joint, joined
from games.wording import Ask, Message, Notice, Refused, Scene, Why
from games.wording.instructions import may_clue_instead
from games.wording.story import describe

MOST_GAMES = 10


def play(reply: Reply, moves: tuple[Move, ...]) -> Answer:
    try:
        game = reply.require_game()
        doubts = [Why.RESTORED()] if reply.may_be_a_repeat else []
        result = submit(
            game, reply.player, moves, seen=reply.acts_on, doubts=doubts, confirmed=reply.confirmed
        )
    except Refused as refusal:
        return _refused(refusal, moves)

    sealed = any(isinstance(played, Clue) and played.meant for played in result.played)
    message = Message.saying(*result.notes, Notice.MEANING_SEALED() if sealed else None)
    answer = Answer(message, detail=describe(result.played))
    if result.pending:
        only_guesses = Notice.ONLY_GUESSES_PLAYED() if result.played else None
        answer = _ask_about(game, result.pending, message.plus(only_guesses))
    outcome = Outcome.PLAYED if result.played else Outcome.ASKED
    return answer._replace(outcome=outcome, named=names_of(moves))


def propose(reply: Reply, reading: Unclear, commands: Sequence[Command]) -> Answer:
    """Asks about the move that an unclear reply seems to make."""
    try:
        game, doubts = reply.require_game(), [reason_for(reading.doubt)]
        result = submit(game, reply.player, reading.moves, seen=reply.seen, doubts=doubts)
    except Refused as refusal:
        return _refused(refusal, reading.moves)
    assert result.pending is not None
    return _ask_about(game, result.pending, Message(), commands, reply.rest_of_mail(reading))


def in_other_games(reply: Reply) -> list[tuple[Reply, Reading]]:
    """The reply as each of the other games that wait for its sender would read it."""
    waiting = reminders.games_waiting_for(reply.player).order_by("-active_at")
    if reply.game:
        waiting = waiting.exclude(pk=reply.game.pk)
    ids = list(waiting.values_list("id", flat=True)[:MOST_GAMES])
    games = Game.load_all(ids)
    elsewhere = (replace(reply, game=games[number], original=None) for number in ids)
    return [(there, reader.read(reply.typed, there.reading_context())) for there in elsewhere]


def offer_other_game(reply: Reply, reading: Reading) -> Answer | None:
    """Asks whether the reply was meant for a game that waits for its sender, if it fits one."""
    here = reply.scene
    if reading.commands or reading.assent or (here and _belongs(reading, here)):
        return None
    opening = f"{mime.header(reply.content, 'subject')} {reply.typed.lines[:20]}".lower()
    fits = []
    for there, other in in_other_games(reply):
        mentioned = isinstance(other, Unclear) and not other.written_as_move
        scene = there.require_game().require_scene(reply.player)
        if (plan := _plan(other, scene)) and not (mentioned and here):
            named = there.require_game().title.lower() in opening
            fits.append(((not named, mentioned, -len(plan.moves)), there, scene, other, plan))
    if not fits:
        return None

    fits.sort(key=lambda fit: fit[0])
    _, there, scene, other, plan = fits[0]
    if here is None:
        why = Why.FITS(there=scene.name)
    elif (here.title, here.partner) == (scene.title, scene.partner):
        why = Why.FITS_TWIN()
    else:
        why = Why.FITS_OTHER(here=here.name, there=scene.name)
    message, game = Message(), there.require_game()
    if rivals := [fit[2] for fit in fits[1:]]:
        games, first = [rival.name for rival in rivals], fits[1][1].require_game()
        message = message.plus(
            Notice.ALSO_FITS(games=games, title=how_to_name(reply.player, first))
        )
    plan = Plan(plan.moves, (joined((why, *plan.doubts[:1])),))
    return _ask_about(game, plan, message, (), there.rest_of_mail(other))._replace(game=game)


def name_the_rest(reply: Reply, reading: Reading, answer: Answer) -> Answer:
    """No move is dropped: whatever the answer does not play, propose or refuse, it names."""
    lines, named = [], list(answer.named)

    def new(names: Sequence[str]) -> list[str]:
        left = [name for name in dict.fromkeys(names) if name not in named]
        named.extend(left)
        return left

    if left := new(names_of(reading.moves)):
        lines.append(Why.WAITS_ITS_TURN(words=left))
    if left := new(reading.named):
        lines.append(Why.TAKEN_FOR_TALK(words=left))
    has_more = not isinstance(reading, Understood) or reading.has_free_text or not reply.scene
    for there, other in in_other_games(reply) if has_more else ():
        scene = there.require_game().require_scene(reply.player)
        left = new((*names_of(other.moves), *other.named))
        if scene.view.must_clue and reply.scene and not reply.scene.view.must_clue:
            left = left or list(names_of(other.moves))  # though it is proposed here too
        if left and not (answer.game and answer.game == there.require_game()):
            title = how_to_name(reply.player, there.require_game())
            lines.append(Why.IN_OTHER_GAME(words=left, there=scene.name, title=title))
    return answer._replace(message=answer.message.plus(*lines), named=tuple(named))


def _ask_about(
    game: Game,
    plan: Plan,
    message: Message,
    commands: Sequence[Command] = (),
    rest: AboutAMail | None = None,
) -> Answer:
    also = Joint.LIST(items=wishes_of(commands))
    headline = Ask.DID_YOU_MEAN(wish=joined((describe(plan.moves), also), Joint.AND))
    rest = rest or AboutAMail()
    asked = PlayMoves(
        rest.talk,
        list(map(write_move, plan.moves)),
        commands,
        signature_hashes=rest.signature_hashes,
    )
    lines = headline, plan.doubts[0], Ask.ABOUT_A_MOVE()
    answer = asking(asked, lines, message, game.move_count)
    return answer._replace(named=names_of(plan.moves))


def _refused(refusal: Refused, moves: tuple[Move, ...]) -> Answer:
    """A refused undo leaves a move standing, so its title must not be "Not played"."""
    answer = refused(
        refusal.phrase, Notice.NOTHING_TAKEN_BACK if Undo() in moves else Notice.NOT_PLAYED
    )
    read = Why.WE_READ(moves=describe(moves)) if names_of(moves) else None
    return answer._replace(message=answer.message.plus(read), named=names_of(moves))


def _belongs(reading: Reading, scene: Scene) -> bool:
    """Whether the move fits this game. Any clue does, when it is the sender's turn to give one."""
    if not reading.moves:
        return False
    first = reading.moves[0]
    if not isinstance(first, Clue | Guess | Stop):
        return True
    if isinstance(first, Clue):
        return scene.view.must_clue or may_clue_instead(scene.view)
    open_words = scene.position.open_to(scene.view.side)
    return scene.view.must_guess and (not isinstance(first, Guess) or first.word in open_words)


def _plan(reading: Reading, scene: Scene) -> Plan | None:
    try:
        return vet(scene, reading.moves) if _belongs(reading, scene) else None
    except Refused:
        return None
