"""The turn email: what is new, what to do, the board, advice and the clues."""

from django.utils.translation import ngettext, pgettext

from games.outbound.compose.layout import Block, Buttons, Facts, Grid, StatusLine
from games.outbound.compose.view import Recipient
from games.rules import AGENTS, Mark, Phase, Position, Stop, Undo, View, find_fault
from games.text.translation import gettext as _
from games.wording import Scene, Section, grid, story, typed
from games.wording.instructions import HOUSE_RULES, Instruction, Task

_LOOKS = {Mark.AGENT: grid.FOUND, Mark.BYSTANDER: grid.TRIED}


def blocks(scene: Scene, task: Task | None, recipient: Recipient) -> list[Block]:
    """A phone's first screen has to reach the board, so all advice comes after it."""
    position = scene.position
    blocks: list[Block] = [_status_line(scene, recipient.seen)]
    if news := (*story.since(scene, recipient.seen, brief=True), *recipient.whereabouts):
        blocks.append(Section("", news, "news"))
    if task:
        steps = tuple(filter(None, (task.explanation, task.how_to_reply, task.warning)))
        blocks += [Section(task.headline, steps, "task"), *_buttons(scene.view)]
    blocks += _board(scene)
    if recipient.deadline:
        blocks.append(Section(_("The round"), (recipient.deadline,), "small"))
    if recipient.teammates:
        sharing = Instruction.TEAMMATES(names=recipient.teammates)
        blocks.append(Section(_("Your side"), (sharing,), "small"))
    if task:
        guide = _guide(scene, recipient)
        tips = (story.twist(scene), *(() if guide else task.basics), *task.tips)
        if tips := tuple(filter(None, tips)):
            blocks.append(Section(_("Good to know"), tips, "small"))
        blocks += guide

    bank = {
        _("Turns left"): str(position.bank.turns),
        _("Mistakes left"): str(position.bank.mistakes),
        _("Agents found"): _found(position),
    }
    blocks.append(Facts(_("Time bank"), bank, kind="index"))
    if position.turns:
        blocks.append(Section(_("Clues so far"), tuple(story.history(scene)), "small"))
    if position.house_rules:
        rules = (
            f"{typed(r).capitalize()}: {HOUSE_RULES[r]}." for r in sorted(position.house_rules)
        )
        blocks.append(Section(_("House rules"), tuple(rules), "small"))
    return blocks


def _status_line(scene: Scene, seen: Position | None) -> StatusLine:
    position, bank = scene.position, scene.position.bank
    guessed = [grid.Cell(g.word, _LOOKS[g.result]) for g in story.guessed_since(scene, seen)]
    figures = [_found(position), ngettext("%d turn left", "%d turns left", bank.turns) % bank.turns]
    if bank.mistakes < bank.turns:
        wording = ngettext("%d mistake left", "%d mistakes left", bank.mistakes)
        figures.append(wording % bank.mistakes)
    return StatusLine(guessed, figures)


def _found(position: Position) -> str:
    return _("%(found)d of %(all)d") % {"found": len(position.found), "all": AGENTS}


def _buttons(view: View) -> list[Block]:
    if find_fault(view.position, view.side, Stop()) is None:
        return [Buttons({_("Tap here to stop"): pgettext("a reply", "stop")})]
    if find_fault(view.position, view.side, Undo()) is None:
        return [Buttons({_("Tap here to undo"): pgettext("a reply", "undo")})]
    return []


def _guide(scene: Scene, recipient: Recipient) -> list[Block]:
    if scene.view.must_clue and not recipient.has_clued:
        title, *steps = Instruction.FIRST_CLUE.phrases(partner=scene.partner)
    elif (
        scene.view.must_guess and scene.position.phase is Phase.GUESS and not recipient.has_guessed
    ):
        title, *steps = Instruction.FIRST_GUESS.phrases(partner=scene.partner)
    else:
        return []
    return [Section(title, tuple(steps), "small")]


def _board(scene: Scene) -> list[Block]:
    view = scene.view
    cells = grid.board(view)
    open_words = Facts(
        "", {_("Open to you"): _words(scene.position.open_to(view.side))}, kind="index"
    )
    if grid.shows_key(view):
        return [Grid(_("The board, with your key"), cells), Facts("", _key(view)), open_words]
    warning = _(
        "Keep this for giving clues, and don't guess from it: only %(partner)s's key counts for"
        " your guesses."
    ) % {"partner": scene.partner}
    hint = _("Tap a word to start a reply with it.") if view.must_guess else ""
    key = Facts(_("Your own key"), _key(view), warning)
    return [Grid(_("The board"), cells, hint, tappable=view.must_guess), open_words, key]


def _key(view: View) -> dict[str, str]:
    return {
        _("Your agents"): _words(view.own(Mark.AGENT)),
        _("Your assassins"): _words(view.own(Mark.ASSASSIN)),
    }


def _words(words: tuple[str, ...]) -> str:
    return ", ".join(words) or pgettext("no words", "none")
