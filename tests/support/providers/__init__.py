"""Stand-ins for the providers, on loopback. They follow the providers' documents, not traffic."""

from tests.support.providers.amazon_ses import AmazonSes
from tests.support.providers.mailgun import Mailgun
from tests.support.providers.postmark import Postmark

STAND_INS = [Mailgun, Postmark, AmazonSes]
