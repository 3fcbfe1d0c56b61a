"""The last mail of a game: the result, both keys, what was meant and said, and what comes next."""

from games.outbound.compose.layout import Block, Facts, Grid
from games.outbound.compose.view import Ending, OnTheMap
from games.rules import AGENTS, Duet, Loss, Mark, Position, Side
from games.text import Code, Term
from games.text.strings import WITHHELD
from games.text.translation import gettext as _
from games.wording import Scene, Section, grid, reasons, story
from games.wording.clubs import ClubNews, to_share
from games.wording.frame import Frame, map_picture
from games.wording.scene import about
from missions.catalogue import CITIES
from missions.progress import open_cities, opened_by


class Debrief(Code):
    LOST = "Game over"
    WON = "You won!"
    WON_WITH = "You won! Score {score}"
    THEIR_KEY = "{partner}'s key"
    FOUND = "You found {found} of the {agents} agents."
    SCORE = (
        "You score 3 points for each turn left and 1 for each turn without a mistake, which makes"
        " {for_turns} + {for_stops} = {score}."
    )
    SCORE_AFTER_SUDDEN_DEATH = (
        "You score 1 point for each turn without a mistake and lose 1 for sudden death, which makes"
        " {for_stops} - 1 = {score}."
    )
    VERY_GOOD = "That is very good."
    EXCELLENT = "That is excellent."
    OUTSTANDING = "Outstanding: you are ready for the mission map."
    TRY_AGAIN = 'Reply "again" for another try, on a new board.'
    MORE_TIME = 'For more time, reply "play easy" and get 11 turns.'
    OLD_MAP = "This game began on your team's old map, so the present one is unchanged."
    OPENS = "This win opens {cities} on your team's map."
    FOR_FUN = "{mission} was played for fun, so your map is unchanged."
    OPEN_NOW = "Open now (turns-mistakes): {cities}."
    PLAY_ON = 'Reply "play {city}", or name another, to start that mission.'
    ALL_WON = 'You have won every city! Reply "new map" to set out again.'
    OR_AGAIN = 'Or reply "again" for another game like this one.'
    LEFT_OUT = (
        "What is left out names a word of a running game. The site shows it when that game ends."
    )
    TALK = "Anything else that you write in reply goes to the other players."


def subject(scene: Scene) -> str:
    score = scene.position.score
    return Debrief.LOST() if score is None else Debrief.WON_WITH(score=score)


def blocks(scene: Scene, seen: Position | None, ending: Ending) -> list[Block]:
    position, side, duet = scene.position, scene.view.side, scene.view.revealed
    assert duet is not None
    headline = Debrief.LOST() if position.score is None else Debrief.WON()
    blocks: list[Block] = [
        Section(headline, (*story.since(scene, seen), _verdict(position, ending)), "result"),
        *([_missed(duet, side)] if position.score is None else []),
        *_in_hindsight(ending),
        *(_onward(scene, ending.on_the_map) if ending.on_the_map else _at_a_table(scene)),
        Grid(
            Debrief.THEIR_KEY(partner=scene.partner),
            grid.key_face(duet, side.other, position.found),
            revealed=True,
        ),
        Grid(_("Your key"), grid.key_face(duet, side, position.found), revealed=True),
    ]
    for number, (turn, meant) in enumerate(zip(position.turns, duet.meanings, strict=True), 1):
        blocks.append(
            Section(
                _("Turn %(number)d of %(all)d") % {"number": number, "all": len(position.turns)},
                (
                    *_withdrawn(scene, ending, number),
                    *story.review(scene, turn, meant),
                    *reasons.in_turn(ending.reasons, number),
                ),
                "small",
            )
        )
    if last := _withdrawn(scene, ending, len(position.turns) + 1):
        blocks.append(Section("", last, "small"))
    if position.last_chances:
        lines = (*story.last_chances(scene), *reasons.in_turn(ending.reasons, 0))
        blocks.append(Section(_("Sudden death"), lines, "small"))
    if said := [f"{name}: {' / '.join(text.splitlines())}" for name, text in ending.remarks]:
        blocks.append(Section(_("What was said"), tuple(said), "quote"))
    if any(WITHHELD in line for line in said):
        blocks.append(Section("", (Debrief.LEFT_OUT(),), "small"))
    return blocks


def _missed(duet: Duet, side: Side) -> Facts:
    own, other = (duet.view(one).own(Mark.AGENT) for one in (side, side.other))
    agents = {
        _("On the other key"): [word for word in other if word not in own],
        _("On your key"): [word for word in own if word not in other],
        _("On both keys"): [word for word in own if word in other],
    }
    lines = {label: ", ".join(words) for label, words in agents.items() if words}
    return Facts(_("The agents that got away"), lines)


def _in_hindsight(ending: Ending) -> list[Block]:
    lines = reasons.in_hindsight(ending.reasons)
    return [Section(reasons.Explanation.HINDSIGHT(), lines, "small")] if lines else []


def _withdrawn(scene: Scene, ending: Ending, number: int) -> tuple[str, ...]:
    return tuple(
        about(scene.who(side), story.Story.WITHDREW, clue=clue)
        for turn, side, clue in ending.withdrawn
        if turn == number
    )


def _onward(scene: Scene, place: OnTheMap) -> list[Block]:
    play_on = Section(_("Play on"), tuple(_play_on(scene, place)), "task")
    return [play_on] if scene.position.score is None else [play_on, *_map(place)]


def _at_a_table(scene: Scene) -> list[Block]:
    title, *lines = ClubNews.KEEP_IT_QUIET.phrases()
    talk = () if scene.with_computer else (Debrief.TALK(),)
    return [Section(title, (*lines, *talk), "task"), to_share(scene.title, scene.position)]


def _map(place: OnTheMap) -> list[Block]:
    picture = map_picture(place.won, place.playing)
    if not (won := [Term(name) for name in CITIES if name in place.won]):
        return [picture]
    tally = Frame.WON_SO_FAR(count=len(won), all=len(CITIES), won=won)
    return [picture, Section("", (tally,), "small")]


def _verdict(position: Position, ending: Ending) -> str:
    score = position.score
    if score is None:
        return Debrief.FOUND(found=len(position.found), agents=AGENTS)
    for_turns, for_stops, for_sudden_death = position.points
    sums = (Debrief.SCORE_AFTER_SUDDEN_DEATH if for_sudden_death else Debrief.SCORE)(
        score=score, for_turns=for_turns, for_stops=for_stops
    )
    if not ending.standard or score <= 5:
        return sums
    praise = Debrief.EXCELLENT if score >= 9 else Debrief.VERY_GOOD
    return f"{sums} {Debrief.OUTSTANDING() if score > 10 else praise()}"


def _play_on(scene: Scene, place: OnTheMap) -> list[str]:
    position, won = scene.position, place.won
    waiting = [name for name in CITIES if name in open_cities(won) - won]
    lines: list[str] = []
    if position.score is None:
        lines.append(Debrief.TRY_AGAIN())
        if position.loss in (Loss.TIME, Loss.SUDDEN_DEATH):
            lines.append(Debrief.MORE_TIME())
        waiting = [name for name in waiting if name != place.mission]
    elif place.on_old_map:
        lines.append(Debrief.OLD_MAP())
    elif opened := opened_by(place.city, place.won_before):
        lines.append(Debrief.OPENS(cities=list(map(Term, opened))))
    elif place.mission and not place.city:
        lines.append(Debrief.FOR_FUN(mission=Term(place.mission)))

    if waiting:
        choices = [f"{Term(name)} ({CITIES[name].bank})" for name in waiting]
        lines += [Debrief.OPEN_NOW(cities=choices), Debrief.PLAY_ON(city=Term(waiting[0]))]
    elif won >= CITIES.keys():
        lines.append(Debrief.ALL_WON())
    if position.score is not None:
        lines.append(Debrief.OR_AGAIN())
    return lines if scene.with_computer else [*lines, Debrief.TALK()]
