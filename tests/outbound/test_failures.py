"""Mail servers' refusals, in our own words but with the codes and terms that they use."""

import pytest

from games.outbound.carriers import failures

CASES = {
    failures.Bounced: [
        "550 5.1.1 <daily.spam@example.org>: User unknown in relay recipient table",
        "550 Mailbox unavailable",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "550 5.4.1 Recipient address rejected: Access denied",
        "550 5.2.1 The account that you wrote to is inactive",
        "554 delivery error: this user doesn't have an example.com account",
        "553 sorry, no mailbox here by that name",
        "550 5.4.4 Host or domain name not found",
        "556 5.1.10 Domain has a null MX",
        "550 5.7.1 No such user",
        "550 Unrouteable address",
        "550 5.1.1 No such user. Please contact the sender",
        "550 5.1.2 Recipient address rejected: Domain not found",
        "550 Requested action not taken: mailbox unavailable (S2017062302). [mx1.example.com]",
        "550 5.1.1 No such user. Check for typos, and see https://example.com/mail/?p=NoSuchUser",
    ],
    failures.Throttled: [
        "550 Requested action not taken: mailbox unavailable\nTry again later",
        "551 5.7.1 Not authorised to send from this header address",
        "550 Too many connections from you, slow down",
        "554 5.7.1 Relay access denied",
        "550 Sender verify failed",
        "550 5.1.0 <play@duet.test> sender rejected: user unknown",
        "553 5.1.8 Domain of sender address does not exist",
        "554 5.2.252 SendAsDenied",
        "450 4.7.28 Rate limited",
        "554 5.7.0 Your account is disabled",
        "550 SMTP is disabled for this account",
        "550 Invalid sending domain",
        "550 Invalid IP address",
        "550 Name service error for name=example.org type=MX: Host not found, try again",
        "550 Address does not exist (in reply to MAIL FROM command)",
    ],
    failures.Unexplained: [
        "554 6.6.0 Error sending message for delivery",
        "550 Rejected",
        "554 <bob@example.org>: Service unavailable",
        "550 <bob@example.org>: invalid header line",
        "550 Undeliverable to bob@example.org",
        "550 Not from 192.5.1.1 please",
        "501 5.0.0 Invalid domain name",
        "550 Unknown host",
        "553 5.1.2 Domain does not exist",
        "550 Requested action not taken: mailbox unavailable\n550 invalid DNS MX or A/AAAA record",
    ],
    failures.Blocked: [
        "554 5.7.1 Looks like spam",
        "550 5.7.26 The sending domain fails its DMARC check",
        "550 Mailbox unavailable: refused by our policy",
        "550 5.1.1 Your address is on a block list",
        "554 Client host unknown",
        "550 5.7.1 Access denied",
        "550 5.7.1 Unknown host [203.0.113.5]",
        "550 5.7.0 Account suspended",
        "553 5.1.3 http://blocklist.example/query?ip=192.0.2.7",
        "550 Mailbox unavailable, see https://lists.example/ip/192.0.2.7",
    ],
    failures.MailboxFull: ["552 5.2.2 Mailbox full", "550 Quota exceeded for this user"],
    failures.Deferred: [
        "550 5.4.4 Unable to route: no route to host",
        "550 5.2.1 That user is receiving mail at a rate that we cannot keep up with",
        "450 4.1.1 User unknown",
        "550 Recipient's daily limit reached",
        "554 5.4.6 Mail loop",
        "550 4.4.7 Expired",
    ],
    failures.Rejected: ["552 5.3.4 Message size limit exceeded"],
    failures.Unreachable: ["421 4.3.2 Shutting down"],
    failures.Paused: ["530 5.7.0 Authentication required", "535 5.7.8 Invalid user or password"],
    failures.Capped: [
        "550 5.4.5 Daily user sending limit exceeded",
        "550 You have reached a limit for sending mail",
        "550 5.4.6 Unusual sending activity detected. Please try after sometime",
        "450 Requested mail action not taken: mailbox unavailable\nMail send limit exceeded",
        "554 5.2.0 SubmissionQuotaExceededException",
    ],
}


@pytest.mark.parametrize(
    ("kind", "reply"), [(kind, reply) for kind, replies in CASES.items() for reply in replies]
)
def test_refusals_are_sorted_by_whose_fault_they_are(kind, reply):
    assert type(failures.failure(int(reply[:3]), reply[4:])) is kind


def test_after_the_data_only_a_status_code_says_that_a_mailbox_is_gone():
    assert type(failures.failure_after_data(550, "Account disabled")) is failures.Unexplained
    assert type(failures.failure_after_data(550, "5.1.1 Account disabled")) is failures.Bounced
