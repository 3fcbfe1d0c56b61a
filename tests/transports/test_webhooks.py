"""Each provider's webhooks, with payloads that follow its documents."""

import pytest
from django.conf import global_settings
from django.db import OperationalError
from django.test import Client

from games.inbound import mime
from games.models import Inbound, Outbound, Outcome, Player, Silence
from games.outbound.carriers import failures, tracking_ids
from games.text.providers import PROVIDERS
from games.transports.webhooks import mail as arrivals
from games.transports.webhooks import reports
from tests.support import whole_game
from tests.support.deals import ALICE, BOB, CAROL
from tests.support.mail import PUBLIC, letter, reply
from tests.support.providers import (
    AmazonSes,
    Brevo,
    MailerSend,
    Mailgun,
    Mailtrap,
    Mandrill,
    Postal,
    Postmark,
    Resend,
    SendGrid,
    SparkPost,
    UnisenderGo,
    having,
    only,
)
from tests.support.providers.base import NO_MAILBOX, SECRET
from tests.support.server import Server
from tests.support.spreadsheets import CATEGORIES, as_csv, as_xlsx

pytestmark = pytest.mark.slow

RECEIVERS = having("inbound", "parsed")
receivers, raw_receivers = only(*RECEIVERS), only(*having("inbound"))
reporters, complainers = only(*having("failed")), only(*having("complaint"))


def post(call, secret=SECRET):
    client = Client(enforce_csrf_checks=True, headers={"host": "localhost"})
    return call.to_client(client, secret).status_code


def passed_on(provider, message, **envelope):
    if hasattr(provider, "inbound"):
        return provider.inbound(message.as_bytes(), **{"to": message["To"], **envelope})
    return provider.parsed(message, **envelope)


def hello(provider, **envelope):
    return passed_on(provider, letter(ALICE, "help"), **envelope)


def any_call(provider, office):
    office.game()
    return hello(provider) if type(provider) in RECEIVERS else provider.bounce(office.latest(ALICE))


@pytest.fixture
def noted(monkeypatch):
    """The kind of each failure that gets recorded."""
    kinds, record = [], reports.delivery.note_report

    def note(mail, failure):
        kinds.append(type(failure))
        record(mail, failure)

    monkeypatch.setattr(reports.delivery, "note_report", note)
    return kinds


def test_every_webhook_of_anymails_is_offered_and_has_a_stand_in():
    from anymail.urls import urlpatterns

    theirs = {route.name.removesuffix("_webhook") for route in urlpatterns}
    theirs = {name for name in theirs if "sendinblue" not in name} ^ {
        "mandrill",
        "mandrill_inbound",
    }
    assert theirs == {f"{name}_{hook}" for name in PROVIDERS for hook in PROVIDERS[name].webhooks}
    assert theirs == {f"{kind.name}_inbound" for kind in RECEIVERS} | {
        f"{kind.name}_tracking" for kind in having("failed")
    }


@pytest.mark.parametrize("kind", RECEIVERS, ids=lambda kind: kind.name)
def test_a_whole_game_is_played_through_a_provider(tmp_path, sink, kind):
    def deliver(message):
        call = passed_on(provider, message, sender=message["From"])
        assert [call.to_server(server), call.to_server(server)] == [200, 200]

    with kind(sink) as provider, Server(tmp_path, sink, **provider.environment) as server:
        provider.answers.append((503, {"message": "Try again"}))
        whole_game.play(server, deliver)
        assert SECRET not in server.log()


@raw_receivers
def test_a_mail_is_stored_as_it_came_and_once(provider, office):
    office.game()
    message = reply(office.latest(ALICE), "smørbrød 3")
    for _ in range(2):
        assert post(provider.inbound(message.as_bytes(), message["To"])) == 200
    stored = Inbound.objects.get()
    assert bytes(stored.raw) == message.as_bytes()
    assert stored.replies_to.to == ALICE


@only(*having("parsed"))
def test_a_mail_that_was_taken_apart_is_played_once(provider, office):
    game = office.game()
    message = reply(office.latest(ALICE), "café 3", name="Ålice, of Oslo")
    assert [post(provider.parsed(message)), post(provider.parsed(message))] == [200, 200]
    office.work()
    assert Inbound.objects.count() == 1
    assert office.played(game) == "café 3"
    assert office.latest(ALICE)["In-Reply-To"] == message["Message-ID"]


@only(*having("parsed"))
def test_a_mail_that_was_taken_apart_keeps_the_fingerprint_that_it_has_always_had(provider):
    message = letter(ALICE, "café 3\n\nthanks")
    message.replace_header("Message-ID", "<1@example.org>")
    message.replace_header("Date", "Fri, 25 Dec 2026 02:46:41 +0100")
    message.add_attachment("smørbrød\n", filename="Wörter.txt")
    message.add_attachment(b"ant,bee", "application", "octet-stream", filename="a b.csv")
    assert post(provider.parsed(message)) == 200
    assert Inbound.objects.get().fingerprint[:16] == "905f59d22b81a673"


@only(Mailgun)
@pytest.mark.parametrize("multipart", [False, True])
def test_mailguns_forms_keep_bytes_that_are_not_utf8(provider, multipart):
    raw = b"From: alice@example.org\r\n\r\n" + b"caf\xe9 100% + &\r\n" * 30_000
    assert post(provider.inbound(raw, PUBLIC, multipart=multipart)) == 200
    assert bytes(Inbound.objects.get().raw) == raw


@raw_receivers
def test_a_mail_may_be_larger_than_djangos_upload_limit(provider):
    message = letter(ALICE, "help")
    message.add_attachment(bytes(3_000_000), maintype="image", subtype="png")
    assert len(message.as_bytes()) > global_settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    assert post(provider.inbound(message.as_bytes(), PUBLIC)) == 200
    assert bytes(Inbound.objects.get().raw) == message.as_bytes()


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_a_stranger_may_not_post_that_much_to_a_page(settings, kind):
    settings.DUET_PRACTICE, client = False, Client(headers={"host": "localhost"})
    answers = [client.post("/nowhere/", bytes(size), kind).status_code for size in (9, 3_000_000)]
    assert answers == [404, 400]


@raw_receivers
def test_a_mail_past_the_size_limit_is_noted_as_such(provider, settings):
    settings.DUET_MAX_SIZE = 100_000
    message = letter(ALICE, "help")
    message.add_attachment(bytes(200_000), maintype="image", subtype="png")
    assert post(provider.inbound(message.as_bytes(), PUBLIC)) == 200
    assert Inbound.objects.get().oversize


@receivers
@pytest.mark.parametrize("fault", [OperationalError, ValueError])
def test_what_cannot_be_stored_gets_503_and_is_taken_on_the_retry(provider, monkeypatch, fault):
    def broken(*_, **__):
        raise fault

    call = hello(provider)
    with monkeypatch.context() as patch:
        patch.setattr(arrivals, "store", broken)
        assert post(call) == 503
    assert (post(call), Inbound.objects.count()) == (200, 1)


@only(*[kind for kind in RECEIVERS if kind.tells_sender])
def test_the_null_sender_is_passed_on(provider):
    post(hello(provider, sender=""))
    assert Inbound.objects.get().null_sender


@receivers
def test_mail_for_the_rest_of_the_domain_is_ignored(provider):
    assert post(passed_on(provider, letter(ALICE, "help", to="sales@duet.test"))) == 200
    assert not Inbound.objects.exists()


@receivers
def test_mail_forwarded_to_the_providers_own_address_is_taken(provider):
    post(hello(provider, to="c0ffee@inbound.example.net"))
    assert Inbound.objects.exists()


@reporters
def test_a_wrong_secret_is_refused(provider, office):
    calls = any_call(provider, office), provider.bounce(office.latest(ALICE))
    for secret in ("", "hook:wrong", "hook:", "hook:s3cret "):
        assert [post(call, secret) for call in calls] == [401, 401]
    assert not Inbound.objects.exists()
    assert not Player.objects.exclude(bounces=0).exists()


@only(*[kind for kind in RECEIVERS if kind is not Mandrill])
def test_either_of_two_secrets_is_accepted(provider, settings):
    settings.ANYMAIL = settings.ANYMAIL | {"WEBHOOK_SECRET": ["new:secret", SECRET]}
    assert [post(hello(provider), secret) for secret in ("new:secret", SECRET)] == [200, 200]


@only(*[kind for kind in having("failed") if kind.signed_by])
def test_a_signature_must_be_right_too(provider, office, caplog):
    provider.signing_key = "another key"
    assert post(any_call(provider, office)) == post(provider.bounce(office.latest(ALICE))) == 401
    assert not Inbound.objects.exists()
    assert "was refused" in caplog.text
    assert SECRET not in caplog.text


@reporters
def test_a_webhook_with_no_secret_is_off(provider, office, settings):
    call, complete = any_call(provider, office), settings.ANYMAIL
    signature_is_enough = type(provider) in (MailerSend, Postal, UnisenderGo)
    settings.ANYMAIL = {key: value for key, value in complete.items() if key != "WEBHOOK_SECRET"}
    assert post(call, secret="") == (200 if signature_is_enough else 404)
    if provider.signed_by:
        settings.ANYMAIL = {key: complete[key] for key in complete if key not in provider.signed_by}
        assert post(call) == post(call, secret="") == 404


@pytest.mark.parametrize(
    ("provider", "method", "body"),
    [
        (Mandrill, "HEAD", ""),
        (UnisenderGo, "GET", ""),
        (MailerSend, "POST", '{"type":"webhook.test"}'),
    ],
    indirect=["provider"],
)
def test_a_new_webhook_can_be_tried_before_its_key_is_known(provider, settings, method, body):
    settings.ANYMAIL = {}
    client, path = Client(headers={"host": "localhost"}), f"/webhooks/{provider.name}/tracking"
    assert client.generic(method, path, body, "application/json").status_code == 200
    assert client.post(path, "{}", "application/json").status_code == 404


@only(Postal)
def test_an_endless_body_is_not_read_for_its_signature(provider, settings):
    settings.DUET_MAX_SIZE, settings.ANYMAIL = 1000, settings.ANYMAIL | {"WEBHOOK_SECRET": ""}
    assert post(hello(provider)._replace(body=bytes(2_000_000)), secret="") == 413


@receivers
def test_the_webhooks_of_other_providers_are_off(provider, settings):
    settings.DUET_PROVIDER = None
    assert post(hello(provider)) == 404


@receivers
def test_a_body_that_makes_no_sense_is_refused(provider):
    for body in (b"", b"[1]", b'{"events": 1}', b"\xff"):
        call = hello(provider)
        signed = call._replace(body=body, headers=call.headers | provider.sign(body))
        # These three providers prove who they are inside the body.
        unproved = provider.name in ("mailgun", "mandrill") or (
            provider.name == "amazon_ses" and body.startswith(b"{")
        )
        assert post(signed) == (401 if unproved else 400), body


@reporters
def test_hard_bounces_of_two_mails_stop_mail_and_tell_the_partner(provider, office):
    office.game()
    office.game(b=[CAROL])
    first, second = office.inbox[ALICE]
    for call in (provider.bounce(first), provider.bounce(first), provider.bounce(second, False)):
        assert post(call) == 200
    assert not Player.objects.get(email=ALICE).silence
    post(provider.bounce(second))
    office.work()
    assert Player.objects.get(email=ALICE).silence == Silence.BOUNCED
    assert "is not getting our mail" in office.latest(BOB).subject


@complainers
def test_a_complaint_stops_mail_at_once(provider, office):
    office.game()
    assert post(provider.complaint(office.latest(ALICE))) == 200
    assert Player.objects.get(email=ALICE).silence == Silence.COMPLAINED


@complainers
def test_a_report_about_another_servers_mail_changes_nothing(provider, office):
    office.game()
    mail = office.latest(ALICE)
    row = Outbound.objects.get(to=ALICE)
    assert row.token not in str(provider.metadata[mail.reply_to])
    for metadata in ({}, {tracking_ids.KEY: f"{row.pk}-0123456789abcdef"}, {tracking_ids.KEY: 7}):
        provider.metadata[mail.reply_to] = metadata
        assert post(provider.complaint(mail)) == 200
    assert not Player.objects.get(email=ALICE).silence


@only(AmazonSes)
@pytest.mark.parametrize("hook", ["inbound", "tracking"])
def test_an_sns_subscription_is_confirmed_once_the_secret_has_been_asked_for(provider, hook):
    call = provider.notification(hook, "SubscriptionConfirmation", Token="confirm-me")
    challenge = call.to_client(Client(headers={"host": "localhost"}), secret="")
    assert challenge["WWW-Authenticate"].startswith("Basic ")
    assert (post(call), provider.confirmed) == (200, ["confirm-me"])


@only(AmazonSes, Brevo, Mailtrap, Resend)
def test_a_mail_that_cannot_be_fetched_gets_503(provider):
    message = letter(ALICE, "help\n" * 50_000)
    message.add_attachment("ant\nbee\n", filename="words.txt")
    call = passed_on(provider, message)
    provider.files.clear()
    assert (post(call), Inbound.objects.count()) == (503, 0)


@pytest.mark.parametrize(
    ("provider", "wrong"),
    [
        (AmazonSes, {"AMAZON_SES_CLIENT_PARAMS": {"config": {"no_such_option": 1}}}),
        (Brevo, {"BREVO_API_KEY": None}),
        (Resend, {"RESEND_API_KEY": "wrong"}),
        (Postal, {"POSTAL_WEBHOOK_KEY": "bm90IGEga2V5"}),
    ],
    indirect=["provider"],
)
def test_a_fault_in_our_settings_gets_503(provider, settings, wrong):
    settings.ANYMAIL = {name: value for name, value in (settings.ANYMAIL | wrong).items() if value}
    assert post(hello(provider)) == 503


@only(AmazonSes, Mailgun, Mailtrap, Postal, Resend, SendGrid, SparkPost)
def test_a_mail_that_is_not_utf8_keeps_its_bytes(provider):
    raw = b"From: alice@example.org\r\nTo: play@duet.test\r\n\r\ncaf\xe9 3\r\n"
    assert post(provider.inbound(raw, PUBLIC)) == 200
    assert bytes(Inbound.objects.get().raw) == raw


@only(*having("parsed"))
def test_a_mail_that_was_taken_apart_keeps_its_text_files_alone(provider):
    message = letter(ALICE, "words")
    message.add_attachment("smørbrød\n".encode(), "application", "octet-stream", filename="a.txt")
    message.add_attachment(bytes(3_000_000), "image", "png", filename="photo.png")
    message.add_attachment(b"ant,bee", "text", "csv", filename="list")
    assert [post(provider.parsed(message)), post(provider.parsed(message))] == [200, 200]
    parts = filter(mime.content, mime.parse(bytes(Inbound.objects.get().raw)).walk())
    found = [(mime.is_file(part), mime.text(part).text.strip()) for part in parts]
    assert found == [(False, "words"), (True, "smørbrød"), (True, "ant,bee")]


@receivers
def test_a_word_list_comes_through_as_any_kind_of_file(provider, office):
    office.game()
    for name, data, said in (
        ("Wörter.xlsx", as_xlsx(CATEGORIES), "from column B (“Word”)"),
        ("w.tsv", as_csv(CATEGORIES, "\t").encode("cp1252"), "spelling of CRÈME"),
        ("w.xls", b"\xd0\xcf\x11\xe0", "workbook is damaged"),
    ):
        for pass_on in (passed_on, getattr(type(provider), "parsed", passed_on)):
            message = reply(office.latest(ALICE), "words")
            message.add_attachment(data, "application", "octet-stream", filename=name)
            assert post(pass_on(provider, message)) == 200
            office.work()
            assert said in office.latest(ALICE).prose


@only(Mailtrap)
def test_mailtraps_example_is_ignored(provider):
    assert (post(hello(provider, inbox=1)), Inbound.objects.count()) == (200, 0)


@reporters
@pytest.mark.parametrize(
    ("said", "kind"),
    [
        (NO_MAILBOX, failures.Bounced),
        ("550 5.7.1 Message rejected as spam", failures.Blocked),
        ("550 Requested action not taken: mailbox unavailable. Try again later", failures.Deferred),
        ("552 5.2.2 Mailbox full", failures.Deferred),
    ],
)
def test_the_mail_servers_words_outrank_a_hard_bounce(provider, office, noted, said, kind):
    office.game()
    assert post(provider.failed(office.latest(ALICE), said, hard=True)) == 200
    assert [issubclass(found, kind) for found in noted] == [True]
    assert Player.objects.get(email=ALICE).bounces == (kind is failures.Bounced)


@only(*[kind for kind in having("failed") if kind is not Postal])
@pytest.mark.parametrize("said", ["", "550 Nee, dank u"])
def test_a_hard_bounce_is_believed_if_no_other_cause_is_named(provider, office, noted, said):
    office.game()
    assert post(provider.failed(office.latest(ALICE), said)) == 200
    assert noted == [failures.Bounced]


@only(*having("suppressed"))
def test_a_suppression_is_told_from_a_bounce(provider, office, noted):
    office.game()
    assert post(provider.suppressed(office.latest(ALICE))) == 200
    assert noted == [failures.Suppressed]


@only(AmazonSes)
def test_an_out_of_office_reply_is_no_failure(provider, office, noted):
    office.game()
    assert (post(provider.failed(office.latest(ALICE), "", hard=False)), noted) == (200, [])


@reporters
def test_a_report_that_cannot_be_recorded_gets_503(provider, office, monkeypatch):
    office.game()
    monkeypatch.setattr(reports.delivery, "note_report", lambda *_: int("a fault of ours"))
    assert post(provider.bounce(office.latest(ALICE))) == 503


@only(Postmark)
def test_a_reply_to_an_earlier_mail_does_not_clear_a_suppression(provider, office):
    office.game()
    earlier = office.latest(ALICE)
    for typed in ("board", "help"):
        provider.answers[:] = [(422, {"ErrorCode": 406, "Message": "Inactive recipient"})]
        assert post(passed_on(provider, reply(earlier, typed))) == 200
        office.work()
        assert Player.objects.get(email=ALICE).silence == Silence.SUPPRESSED
    assert ["is not getting our mail" in mail.subject for mail in office.inbox[BOB]].count(
        True
    ) == 1
    provider.answers.clear()  # the operator has taken her off the list
    post(passed_on(provider, letter(ALICE, "board")))
    office.work()
    assert office.latest(ALICE) is not earlier
    post(passed_on(provider, reply(office.latest(ALICE), "help")))
    office.work()
    assert not Player.objects.get(email=ALICE).silence


@only(Postmark)
def test_mail_for_the_postmaster_is_kept(provider):
    assert post(passed_on(provider, letter(ALICE, "Hello", to="Postmaster@duet.test"))) == 200
    assert Inbound.objects.get().outcome == Outcome.POSTMASTER
