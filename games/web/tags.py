"""Template tags that every page can use."""

import secrets

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def once(context: template.Context) -> str:
    """The CSRF token, and the ticket by which a repeat of this form is known."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context["csrf_token"],
        secrets.token_urlsafe(16),
    )
