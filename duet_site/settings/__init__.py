"""Django's settings, derived from the operator's."""

from duet_site.settings.choices import *  # noqa: F403
from duet_site.settings.logs import *  # noqa: F403
from duet_site.settings.site import *  # noqa: F403
from duet_site.settings.workers import *  # noqa: F403
