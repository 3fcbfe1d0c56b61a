"""The last mail of a game: the result, both keys, what was meant and said, and what comes next."""

from django.utils.translation import gettext as _

from games.outbound.compose.layout import Block, Grid
from games.outbound.compose.view import Ending
from games.rules import AGENTS, Loss, Position
from games.text import counted, listed
from games.wording import Scene, Section, grid, story
from games.wording.frame import Frame, map_picture
from missions.catalogue import CITIES
from missions.progress import open_cities, opened_by


def subject(scene: Scene) -> str:
    score = scene.position.score
    return "Game over" if score is None else f"You won! Score {score}"


def blocks(scene: Scene, ending: Ending) -> list[Block]:
    position, side, duet = scene.position, scene.view.side, scene.view.revealed
    assert duet is not None
    headline = "Game over" if position.score is None else "You won!"
    blocks: list[Block] = [
        Section(headline, (*story.latest(scene), _verdict(position, ending)), "result"),
        Section("Play on", tuple(_play_on(position, ending)), "task"),
        *([] if position.score is None else _map(ending)),
        Grid(
            f"{scene.partner}'s key", grid.key_face(duet, side.other, position.found), revealed=True
        ),
        Grid("Your key", grid.key_face(duet, side, position.found), revealed=True),
    ]
    for number, (turn, meant) in enumerate(zip(position.turns, duet.meanings, strict=True), 1):
        blocks.append(
            Section(
                _("Turn %(number)d of %(all)d") % {"number": number, "all": len(position.turns)},
                story.review(scene, turn, meant),
                "small",
            )
        )
    if position.last_chances:
        blocks.append(Section(_("Sudden death"), tuple(story.last_chances(scene)), "small"))
    if said := [f"{name}: {' / '.join(text.splitlines())}" for name, text in ending.remarks]:
        blocks.append(Section("What was said", tuple(said), "quote"))
    return blocks


def _map(ending: Ending) -> list[Block]:
    picture = map_picture(ending.won, ending.playing)
    if not (won := [name for name in CITIES if name in ending.won]):
        return [picture]
    tally = Frame.WON_SO_FAR(count=len(won), all=len(CITIES), won=won)
    return [picture, Section("", (tally,), "small")]


def _verdict(position: Position, ending: Ending) -> str:
    score = position.score
    if score is None:
        return f"You found {len(position.found)} of the {AGENTS} agents."
    for_turns, for_stops, for_sudden_death = position.points
    sums = (
        f"Your score is {score}: {for_turns} for {counted(position.bank.turns, 'turn')} left and"
        f" {for_stops} for turns without a mistake"
        + (f", less {-for_sudden_death} for sudden death." if for_sudden_death else ".")
    )
    if not ending.standard or score <= 5:
        return sums
    if score > 10:
        return f"{sums} Outstanding: you are ready for the mission map."
    return f"{sums} That is {'excellent' if score >= 9 else 'very good'}."


def _play_on(position: Position, ending: Ending) -> list[str]:
    won = ending.won
    waiting = [name for name in CITIES if name in open_cities(won) - won]
    lines = []
    if position.score is None:
        lines.append('Reply "again" for another try, on a new board.')
        if position.loss in (Loss.TIME, Loss.SUDDEN_DEATH):
            lines.append('For more time, reply "play easy" and get 11 turns.')
        waiting = [name for name in waiting if name != ending.mission]
    elif ending.on_old_map:
        lines.append(_("This game began on your team's old map, so the present one is unchanged."))
    elif opened := opened_by(ending.city, ending.won_before):
        lines.append(f"This win opens {listed(opened)} on your team's map.")
    elif ending.mission and not ending.city:
        lines.append(f"{ending.mission} was played for fun, so your map is unchanged.")

    if waiting:
        choices = listed(f"{name} ({CITIES[name].bank})" for name in waiting)
        lines.append(f"Open now (turns-mistakes): {choices}.")
        lines.append(f'Reply "play {waiting[0]}", or name another, to start that mission.')
    elif won >= CITIES.keys():
        lines.append('You have won every city! Reply "new map" to set out again.')
    if position.score is not None:
        lines.append('Or reply "again" for another game like this one.')
    lines.append(_("Anything else that you write in reply goes to the other players."))
    return lines
