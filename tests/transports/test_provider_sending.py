"""The provider carrier, against a stand-in for each sending API."""

import json
import pkgutil
import re
import subprocess
import sys
from contextlib import closing
from copy import deepcopy
from email.mime.image import MIMEImage

import pytest

from games.inbound.store import store
from games.management.doctor import configuration
from games.management.doctor.findings import Level
from games.models import Outbound
from games.outbound import emails, links
from games.outbound.carriers.carrier import open_carrier
from games.outbound.carriers.failures import (
    Blocked,
    Bounced,
    Capped,
    Paused,
    Rejected,
    Suppressed,
    Throttled,
    Undelivered,
    Unexplained,
    Unreachable,
)
from games.text.addresses import new_token
from games.text.providers import PROVIDERS
from games.text.servers import read_provider, read_provider_option
from tests.support.deals import ALICE, BOB, CAROL
from tests.support.mail import PUBLIC, reply
from tests.support.providers import (
    STAND_INS,
    AmazonSes,
    Brevo,
    MailerSend,
    Mailgun,
    Mailjet,
    Mailtrap,
    Mandrill,
    Postal,
    Postmark,
    Resend,
    Scaleway,
    SendGrid,
    SparkPost,
    UnisenderGo,
    only,
)
from tests.support.providers.base import KEY
from tests.support.server import Server
from tests.support.sink import free_port

pytestmark = pytest.mark.any_database

TOKEN = new_token()
LONG_ID = f"<{'x' * 120}@example.org>"
EMAIL = emails.new_email(
    to=ALICE,
    reply_to=f"play+{TOKEN}@duet.test",
    subject="Your guess: SMØRBRØD 3 (Prague with Åse, who has a very long name indeed) ✓",
    text="Smørbrød ✓\n",
    html=f"<p>{'Smørbrød ' * 300}</p>\n",
    headers={"Message-ID": f"<duet.{TOKEN}@duet.test>", "In-Reply-To": LONG_ID},
)
UNVERIFIED = "Email address is not verified. The following identities failed the check: "


def failure():
    with closing(open_carrier()) as carrier, pytest.raises(Undelivered) as caught:
        carrier.send(EMAIL)
    return caught.value


def replaced(options, old, new):
    return json.loads(json.dumps(options).replace(old, new))


def test_a_mail_arrives_as_it_was_written(provider, sink):
    with closing(open_carrier()) as carrier:
        carrier.send(EMAIL)
    (mail,) = sink.inbox[ALICE]
    assert (mail.subject, mail.text, mail.html) == (
        EMAIL.subject,
        EMAIL.body,
        emails.html_of(EMAIL),
    )
    assert (mail.reply_to, mail["In-Reply-To"]) == (emails.reply_address_of(EMAIL), LONG_ID)


def sent(sink, email):
    with closing(open_carrier()) as carrier:
        carrier.send(email, "1-label")
    return sink.inbox[ALICE][-1]


def test_every_backend_of_anymails_is_offered_and_has_a_stand_in():
    from anymail import backends

    theirs = {module.name for module in pkgutil.iter_modules(backends.__path__)}
    theirs -= {"base", "base_requests", "console", "sendinblue", "test"}
    assert theirs == set(PROVIDERS) == {kind.name for kind in STAND_INS}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("SES", "amazon_ses"), ("Unisender Go", "unisender_go"), ("Sendinblue", "brevo")],
)
def test_a_provider_is_known_by_its_other_names(typed, name):
    assert read_provider(typed) == name


def test_a_picture_is_inline_where_it_can_be_and_else_attached(provider, sink):
    png = b"\x89PNG\r\n\x1a\n\0\xff"
    picture = MIMEImage(png, "png")
    picture["Content-ID"], picture["Content-Disposition"] = "<map@duet.test>", "inline"
    html = '<p>The map</p><img alt="Map" src="cid:map@duet.test">'
    email = emails.new_email(ALICE, PUBLIC, "Map", "Here is the map.", html, EMAIL.extra_headers)
    email.attach(picture)
    mail = sent(sink, email)
    ((content_id, name, content),) = provider.pictures
    inline = type(provider) not in (Brevo, Postal, Scaleway)
    assert (content_id, content) == ("map@duet.test" if inline else None, png)
    assert name
    assert ("cid:" in mail.html) is inline


@only(AmazonSes, Brevo, Mailgun, Postmark)
def test_the_map_arrives_as_a_picture(provider, office):
    office.game()
    message = reply(office.latest(ALICE), "map")
    store(message.as_bytes())
    office.work()
    ((content_id, _, content),) = provider.pictures
    assert content.startswith(b"\x89PNG")
    cited = re.findall(r'src="cid:([^"]+)"', office.latest(ALICE).html)
    assert cited == ([] if type(provider) is Brevo else [content_id])


@only(AmazonSes)
def test_a_carrier_still_sends_when_another_has_closed_their_client(provider, sink):
    with closing(open_carrier()) as carrier:
        carrier.send(EMAIL)
        sent(sink, EMAIL)
        carrier.send(EMAIL)
    assert len(sink.inbox[ALICE]) == 3


@only(SparkPost)
def test_a_players_braces_are_not_run_as_a_template(provider, sink):
    email = deepcopy(EMAIL)
    email.subject = email.body = "Alice says {{{hello}}}"
    assert sent(sink, email).text == "Alice says { { {hello}}}\n"


@only(MailerSend)
def test_a_plan_without_custom_headers_still_threads_and_is_asked_once(provider, sink):
    provider.allows_headers = False
    with closing(open_carrier()) as carrier:
        carrier.send(EMAIL)
        calls = provider.calls
        carrier.send(EMAIL)
    assert provider.calls == calls + 1
    threading = [(mail.reply_to, mail["In-Reply-To"]) for mail in sink.inbox[ALICE]]
    assert threading == [(emails.reply_address_of(EMAIL), LONG_ID)] * 2


@only(SendGrid)
def test_a_refused_header_costs_only_that_mail_its_headers(provider, sink):
    provider.answers.append((400, {"errors": [{"message": "Invalid", "field": "headers"}]}))
    email = deepcopy(EMAIL)
    email.extra_headers["X-Duet-Expect"] = "clue"
    with closing(open_carrier()) as carrier:
        carrier.send(email)
        carrier.send(email)
    found = [(mail.expect, mail["In-Reply-To"]) for mail in sink.inbox[ALICE]]
    assert found == [("", LONG_ID), ("clue", LONG_ID)]


@only(Scaleway)
def test_an_address_that_the_provider_would_lose_holds_up_no_other_mail(provider):
    email = deepcopy(EMAIL)
    email.to = ["åse@example.org"]
    with closing(open_carrier()) as carrier, pytest.raises(Rejected):
        carrier.send(email)


def test_our_reference_outlives_the_providers_message_id(provider, office):
    office.game()
    token = Outbound.objects.get(to=ALICE).token
    assert token not in office.latest(ALICE)["Message-ID"]
    assert office.latest(ALICE)["References"].split()[-1] == links.reference(token)


def test_mails_share_one_connection(provider, office):
    office.game()
    office.game(b=[CAROL])
    assert [len(office.inbox[player]) for player in (ALICE, BOB, CAROL)] == [2, 1, 1]
    assert len(provider.peers) == 1


def test_a_wrong_key_is_a_pause(provider, settings):
    settings.ANYMAIL = replaced(settings.ANYMAIL, KEY, "wrong-key")
    error = failure()
    assert type(error) is Paused
    assert "wrong-key" not in str(error)


def test_an_api_that_is_down_is_an_outage(provider, settings):
    settings.ANYMAIL = replaced(settings.ANYMAIL, provider.url, f"http://127.0.0.1:{free_port()}")
    assert type(failure()) is Unreachable


@only(*[kind for kind in STAND_INS if kind is not AmazonSes])
def test_a_missing_key_is_a_pause(provider, settings):
    settings.ANYMAIL = {name: url for name, url in settings.ANYMAIL.items() if "URL" in name}
    assert type(failure()) is Paused


def mailgun(status, text, kind):
    return Mailgun, (status, {"message": text}), kind


def postmark(code, text, kind):
    return Postmark, (422, {"ErrorCode": code, "Message": text}), kind


def says(provider, status, text, kind):
    return provider, (status, {"message": text}), kind


def mandrill(status, reason, kind):
    return Mandrill, (200, [{"email": ALICE, "status": status, "reject_reason": reason}]), kind


def unisender(reason, kind):
    return UnisenderGo, (200, {"emails": [], "failed_emails": {ALICE: reason}}), kind


def ses(status, code, text, kind):
    return AmazonSes, (status, {"__type": code, "message": text}), kind


@pytest.mark.parametrize(
    ("provider", "answer", "kind"),
    [
        mailgun(500, "Internal error", Unreachable),
        mailgun(429, "Too many requests", Throttled),
        mailgun(400, "'to' parameter is not a valid address. please check", Bounced),
        mailgun(400, "from parameter is missing", Paused),
        mailgun(400, "Message is malformed", Rejected),
        mailgun(403, "Domain is not allowed to send: request limit exceeded", Paused),
        mailgun(403, "Sandbox subdomains: add the address to authorized recipients", Blocked),
        postmark(406, f"Found inactive addresses: {ALICE}. Inactive recipients are", Suppressed),
        postmark(406, "Worded in a new way", Suppressed),
        postmark(300, f"Invalid 'To' address: '{ALICE}'.", Bounced),
        postmark(300, "Invalid 'From' address: 'play@duet.test'.", Paused),
        postmark(300, "Invalid metadata content.", Rejected),
        postmark(400, "The 'From' address is not a Sender Signature.", Paused),
        postmark(405, "You have run out of credits.", Paused),
        postmark(412, "While your account is pending approval, all recipients must", Blocked),
        ses(500, "InternalFailure", "", Unreachable),
        ses(429, "TooManyRequestsException", "Daily message quota exceeded.", Capped),
        ses(400, "SendingPausedException", "Sending is paused.", Paused),
        ses(400, "MailFromDomainNotVerifiedException", "Not verified.", Paused),
        ses(400, "MessageRejected", UNVERIFIED + ALICE, Blocked),
        ses(400, "MessageRejected", UNVERIFIED + "Duet by Mail <play@duet.test>", Paused),
        ses(400, "MessageRejected", "Message contains a virus.", Rejected),
        ses(400, "BadRequestException", "Illegal address", Bounced),
        says(Brevo, 400, "email is not valid in to", Bounced),
        says(Brevo, 402, "not_enough_credits", Paused),
        says(Brevo, 400, "Worded in a new way", Unexplained),
        says(MailerSend, 422, "You have reached trial account unique recipients limit.", Blocked),
        says(MailerSend, 422, "The from.email domain must be verified in your account.", Paused),
        (
            MailerSend,
            (202, {"warnings": [{"type": "ALL_SUPPRESSED", "recipients": [{"email": ALICE}]}]}),
            Suppressed,
        ),
        (Mailjet, Mailjet.refusal("mj-0013", "An invalid email address.", "To[0].Email"), Bounced),
        (
            Mailjet,
            Mailjet.refusal("send-0008", "Not an authorized sender address.", "From"),
            Paused,
        ),
        says(
            Mailtrap,
            403,
            "Demo domains can only be used to send emails to account owners.",
            Blocked,
        ),
        mandrill("rejected", "spam", Suppressed),
        mandrill("rejected", "unsigned", Paused),
        mandrill("rejected", "recipient-domain-mismatch", Blocked),
        mandrill("invalid", None, Bounced),
        (
            Postal,
            (200, {"status": "error", "data": {"code": "UnauthenticatedFromAddress"}}),
            Paused,
        ),
        (Postal, (200, {"unheard": "of"}), Unreachable),
        says(Resend, 403, "You can only send testing emails to your own email address", Blocked),
        says(Resend, 422, "Invalid `to` field.", Bounced),
        says(Resend, 429, "You have reached your daily email sending quota.", Capped),
        (Scaleway, (200, {"emails": [{"mail_rcpt": ALICE, "status": "failed"}]}), Unexplained),
        says(SendGrid, 403, "The from address does not match a verified Sender Identity.", Paused),
        says(SendGrid, 413, "Payload too large", Rejected),
        says(SparkPost, 400, "recipient address suppressed due to customer policy", Suppressed),
        says(SparkPost, 420, "Exceed Sending Limit (daily)", Paused),
        unisender("unsubscribed", Suppressed),
        unisender("invalid", Bounced),
        unisender("temporary_unavailable", Unexplained),
    ],
    indirect=["provider"],
)
def test_failures_are_sorted_by_whose_fault_they_are(provider, answer, kind):
    provider.answers.append(answer)
    assert type(failure()) is kind


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("AMAZON_SES_CLIENT_PARAMS", '{"region_name": "x"}', {"region_name": "x"}),
        ("WEBHOOK_SECRET", '["a:b", "c:d"]', ["a:b", "c:d"]),
        ("REQUESTS_TIMEOUT", "10", 10),
        ("AMAZON_SES_AUTO_CONFIRM_SNS_SUBSCRIPTIONS", "False", False),
        ("MAILGUN_API_KEY", "12345", "12345"),
    ],
)
def test_options_take_the_type_that_anymail_wants(name, text, value):
    assert read_provider_option(name, text) == value


def test_a_malformed_option_is_refused_without_repeating_it():
    with pytest.raises(ValueError, match="JSON object") as caught:
        read_provider_option("AMAZON_SES_CLIENT_PARAMS", "{aws_secret_access_key: hunter2}")
    assert "hunter2" not in str(caught.value)


def test_a_server_with_no_provider_or_mailbox_loads_neither_library(tmp_path, sink):
    script = (
        "import django, sys; django.setup();"
        "import duet_site.urls, games.management.commands.serve, games.workers.jobs;"
        "games.outbound.carriers.carrier.open_carrier();"
        "print({'anymail', 'boto3', 'imapclient', 'requests'} & set(sys.modules))"
    )
    env = Server(tmp_path, sink).env | {"DJANGO_SETTINGS_MODULE": "duet_site.settings"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=env, cwd=tmp_path, capture_output=True
    )
    assert done.stdout.strip() == b"set()", done.stderr


@pytest.mark.parametrize(
    ("name", "keys", "level", "remedy"),
    [
        ("scaleway", (), Level.NOTE, "Set IMAP_URL"),
        ("postal", (), Level.FAULT, "Set ANYMAIL_POSTAL_WEBHOOK_KEY."),
        ("mailersend", ("MAILERSEND_INBOUND_SECRET",), Level.NOTE, "MAILERSEND_SIGNING_SECRET"),
    ],
)
def test_the_doctor_names_what_a_provider_lacks(settings, name, keys, level, remedy):
    settings.DUET_PRACTICE, settings.EMAIL_URL, settings.DUET_PROVIDER = False, None, name
    settings.DUET_URL, settings.DUET_URL_IS_LOCAL = "https://duet.test", False
    settings.ANYMAIL = dict.fromkeys(keys, "key")
    (finding,) = configuration.review()
    assert finding.level is level
    assert remedy in finding.remedy
