"""Puts a message, a question and the position together as one mail."""

from django.utils.translation import get_language, override, pgettext

from games.languages import ENGLISH, codes
from games.outbound.compose import debrief, turn_email
from games.outbound.compose.layout import (
    Block,
    Buttons,
    Facts,
    Grid,
    Offer,
    Offers,
    Picture,
    Rows,
    render,
)
from games.outbound.compose.view import Prompt, Recipient
from games.text import Phrase, one_line
from games.text.strings import LONGEST_LETTER, letter_lines
from games.text.translation import gettext as _
from games.wording import Link, Message, Section, grid
from games.wording.frame import Frame
from games.wording.instructions import current_task


def compose(
    message: Message, prompt: Prompt | None, view: Recipient
) -> tuple[str, str, str, str, Picture | None]:
    """The subject, the text, the HTML, the kind of reply that is expected, and any picture."""
    opening, asking = _opening(message), _asking(prompt, view) if prompt else []
    # An offer to pass talk on leaves the player's real task, and any news, in the lead.
    headline = prompt.lines[0] if prompt and not prompt.is_offer else ""
    leads = message.title or message.alert or not headline
    moved = view.scene is not None and view.seen not in (None, view.scene.position)
    asking, later = ([], asking) if moved and not headline else (asking, [])
    blocks = [*opening, *asking] if leads else [*asking, *opening]
    blocks += [Section("", tuple(view.courtesies), "quote")] if view.courtesies else []
    blocks += [_other_languages()] if message.offers_languages else []
    subject, expect, game_name, footnote = (
        message.title or headline or _("Your message"),
        "nothing",
        "",
        "",
    )

    scene = view.scene
    if scene and message.shows_position(scene.position.over):
        game_name = str(scene)
        if view.ending:
            subject, label = debrief.subject(scene), _("Watch the replay")
            blocks += debrief.blocks(scene, view.seen, view.ending)
        else:
            task, label = current_task(scene), _("Open this game on the web")
            subject, expect = task.headline, task.expect
            footnote = _("Please don't forward this mail: it shows your key.")
            blocks += turn_email.blocks(scene, None if headline else task, view)
        if not view.has_signed_in:
            label = _("Sign in to see this game on the web")
        blocks += [Link(label, view.game_url)] if view.game_url else []
        if headline:
            subject = message.title or headline
        elif message.alert and view.ending:
            subject = _("This game is already over")
        elif message.title:
            subject = f"{message.title} – {subject}"
        subject = f"{subject} ({game_name})"
    elif scene and message.brief:
        task, game_name = current_task(scene), str(scene)
        subject, expect = f"{task.headline} ({game_name})", task.expect

    blocks, picture = _with_one_picture([*blocks, *later])
    text, html = render(blocks, view, subject=subject, game_name=game_name, footnote=footnote)
    return one_line(subject), text, html, "yes" if prompt else expect, picture


def _with_one_picture(blocks: list[Block]) -> tuple[list[Block], Picture | None]:
    """Makes the first section that stands for the map a picture, and drops any other."""
    kept: list[Block] = []
    picture = None
    for block in blocks:
        if block.kind != "map":
            kept.append(block)
        elif picture is None and isinstance(block, Section) and isinstance(block.title, Phrase):
            cities = block.title.parameters
            won, playing = tuple(cities["won"]), tuple(cities["playing"])
            picture = Picture(str(block.title), won, playing, get_language() or ENGLISH)
            kept.append(picture)
    return kept, picture


def _opening(message: Message) -> list[Block]:
    first = Section(message.title, message.lines, "alert" if message.alert else "plain")
    blocks: list[Block] = [first] if message.title or message.lines else []
    return [*blocks, *map(_block, message.sections), *filter(None, [message.link])]


def _block(section: Section) -> Block:
    title, data = section.title, section.data
    match section.kind:
        case "button":
            return Buttons({title: data[0]}, data[1])
        case "fact":
            return Facts("", {title: data[0]})
        case "key":
            return Grid(title, grid.marked(data[0], data[1:]), revealed=True)
        case "rows":
            lines = [line for line in section.lines if isinstance(line, Phrase)]
            return Rows(title, lines, int(data[0]) if data else None)
    return section


def _other_languages() -> Offers:
    offers = []
    for code in codes():
        if code != get_language():
            with override(code):
                offers.append(Offer(code, *Frame.IN_THIS_LANGUAGE.phrases()))
    return Offers(offers)


def _asking(prompt: Prompt, view: Recipient) -> list[Block]:
    headline, *lines = prompt.lines
    answers = Buttons({_("Yes"): pgettext("a reply", "yes"), _("No"): pgettext("a reply", "no")})
    if not prompt.talk or view.scene is None:
        return [Section(headline, tuple(lines), "task"), answers]
    shown = letter_lines(prompt.talk[:LONGEST_LETTER])
    if prompt.is_offer:
        return [Section(headline, shown, "quote"), Section("", tuple(lines), "small"), answers]
    if view.scene.position.silent:
        how = _('To keep this for %s to read when the game ends as well, reply "yes and tell".')
    else:
        how = _('A plain yes does not send this to %s. To do both, reply "yes and tell".')
    return [
        Section(headline, tuple(lines), "task"),
        answers,
        Section(_("You also wrote"), shown, "quote"),
        Section("", (how % view.scene.partner,), "small"),
        Buttons({_("Yes, and pass my note on too"): pgettext("a reply", "yes and tell")}),
    ]
