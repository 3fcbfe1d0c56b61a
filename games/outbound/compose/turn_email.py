"""The turn email: what happened, what to do, the board, the bank and the clues."""

from django.utils.translation import pgettext

from games.outbound.compose.layout import Block, Buttons, Facts, Grid
from games.outbound.compose.view import RecipientView
from games.rules import AGENTS, Mark, Phase, Stop, View, find_fault
from games.text.translation import gettext as _
from games.wording import Scene, Section, grid, story, typed
from games.wording.instructions import HOUSE_RULES, Instruction, Task


def blocks(scene: Scene, task: Task | None, recipient: RecipientView) -> list[Block]:
    view, position = scene.view, scene.position
    news = (*story.latest(scene), story.twist(scene), *recipient.whereabouts)
    blocks: list[Block] = [Section("", tuple(filter(None, news)))]
    if task:
        steps = tuple(filter(None, (task.explanation, task.how_to_reply)))
        blocks.append(Section(task.headline, steps, "task"))
        if find_fault(position, view.side, Stop()) is None:
            blocks.append(Buttons({_("Tap here to stop"): pgettext("a reply", "stop")}))
        guide = _guide(scene, recipient)
        tips = task.tips if guide else (*task.basics, *task.tips)
        blocks += [Section("", tips, "small")] if tips else []
        blocks += guide
    blocks += _board(scene)

    bank = {
        _("Turns left"): str(position.bank.turns),
        _("Mistakes left"): str(position.bank.mistakes),
        _("Agents found"): _("%(found)d of %(all)d")
        % {"found": len(position.found), "all": AGENTS},
    }
    blocks.append(Facts(_("Time bank"), bank, bank=position.bank))
    if position.turns:
        blocks.append(Section(_("Clues so far"), tuple(story.history(scene)), "small"))
    if position.house_rules:
        rules = (
            f"{typed(r).capitalize()}: {HOUSE_RULES[r]}." for r in sorted(position.house_rules)
        )
        blocks.append(Section(_("House rules"), tuple(rules), "small"))
    return blocks


def _guide(scene: Scene, recipient: RecipientView) -> list[Block]:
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
