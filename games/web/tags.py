"""Template tags and filters that every page can use."""

import secrets
from datetime import date

from django import template
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.translation import pgettext, pgettext_lazy

from games.rules import HouseRule
from games.text.strings import with_first_day

register = template.Library()

_RULE_NAMES = {
    HouseRule.PHRASES: pgettext_lazy("house rule", "Phrases"),
    HouseRule.WORDPLAY: pgettext_lazy("house rule", "Wordplay"),
    HouseRule.DOUBLE: pgettext_lazy("house rule", "Double"),
    HouseRule.SILENT: pgettext_lazy("house rule", "Silent"),
}


@register.simple_tag(takes_context=True)
def once(context: template.Context) -> str:
    """The CSRF token, and the ticket by which a repeat of this form is known."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context["csrf_token"],
        secrets.token_urlsafe(16),
    )


@register.filter
def rule_name(rule: HouseRule) -> str:
    return str(_RULE_NAMES[rule])


@register.filter(expects_localtime=True)
def long_date(day: date) -> str:
    # Translators: 5 January 2027, in Django's date format. Put a backslash before plain letters.
    return with_first_day(dateformat.format(day, pgettext("date format", "j F Y")))


@register.filter(expects_localtime=True)
def short_date(day: date) -> str:
    # Translators: 5 Jan 2027, in Django's date format.
    return with_first_day(dateformat.format(day, pgettext("date format", "j M Y")))


@register.filter(expects_localtime=True)
def day_and_month(day: date) -> str:
    # Translators: 5 Jan, in Django's date format.
    return with_first_day(dateformat.format(day, pgettext("date format", "j M")))
