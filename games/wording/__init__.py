"""The wording that mail and pages share, and all that is queued. No database."""

from games.wording.message import Link, Message, Section
from games.wording.notices import Notice, Report
from games.wording.pages import for_a_page
from games.wording.questions import Ask, Why, Wish
from games.wording.refusals import Refusal, Refused
from games.wording.scene import Scene
from games.wording.verbs import typed

__all__ = [
    "Ask", "Link", "Message", "Notice", "Refusal", "Refused", "Report", "Scene", "Section", "Why",
    "Wish", "for_a_page", "typed",
]  # fmt: skip
