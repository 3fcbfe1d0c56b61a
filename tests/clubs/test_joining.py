import re
from datetime import timedelta

import pytest

from games.clubs import joining
from games.models import Club, Member, Player
from games.teams import leaving
from games.transports.mailbox.collecting import concerns_the_game
from tests.support import clubs, deals
from tests.support.clock import Clock
from tests.support.clubs import ANN, BEN, CAT, DAN, PEOPLE
from tests.support.mail import PUBLIC, letter


def members(state="joined"):
    return list(
        Member.objects.filter(state=state).order_by("id").values_list("player__email", flat=True)
    )


def test_a_club_is_founded_after_a_yes_and_joined_with_its_code(office, settings):
    settings.DUET_STARTERS = frozenset([ANN])
    question = office.write(ANN, "club The Owls")
    assert not Club.objects.exists() and "Owls" not in question.text
    founded = office.reply(question, "Yes please")
    code = founded.line("Join code")
    assert f'send a mail that says "join {code}" to {PUBLIC}' in founded.prose

    question = office.write(BEN, f"join {code}")
    assert members() == [ANN] and "share a side and its key" in question.prose
    assert office.reply(question, "yes").subject == "Welcome to The Owls"
    assert members() == [ANN, BEN]
    assert "only people whom its host has listed" in office.reply(BEN, "club The Larks").prose


@pytest.mark.parametrize(
    "typed",
    ["join k7qf2mxp", "Join K7QF 2MXP.", "JOIN: k7qf-2mxp", 'Hi, join "K7QF-2MXP" please',
     "Hello\n\njoin code K7QF–2MXP\n\nBen", "beitreten K7QF-2MXP", "rejoindre K7QF-2MXP",
     "K7QF-2MXP", "joinK7QF-2MXP", "join\nk7qf2mxp", "hi can i join k7qf 2mxp thx",
     "Hallo, ich möchte dem Club beitreten. Code: K7QF-2MXP",
     'Come and play by email with The Owls!\nTo join us, send a mail that says "join K7QF-2MXP".'],
)  # fmt: skip
def test_a_code_works_however_it_is_typed(office, typed):
    Club.objects.filter(pk=clubs.club_of(1).pk).update(join_code="k7qf2mxp")
    assert office.write(BEN, typed).expect == "yes"
    assert concerns_the_game(letter(CAT, typed).as_bytes())


def test_a_code_may_be_the_subject_and_talk_of_joining_is_left_in_a_mailbox(office):
    club = clubs.club_of(1)
    assert office.write(BEN, "", subject=f"join {club.shown_code}").expect == "yes"
    assert not concerns_the_game(letter(CAT, "Join today", subject="Club news").as_bytes())


def test_guessing_codes_is_limited(office):
    club, _ = clubs.club_of(1), office.game()
    for number in range(9):
        assert (
            "No club has that join code" in office.reply(deals.BOB, f"join zzzz-zzz{number}").prose
        )
    assert "9 wrong join codes" in office.reply(deals.BOB, f"join {club.shown_code}").prose


def test_a_renewed_code_lets_nobody_in_by_the_old_one(office):
    old = clubs.club_of(1).shown_code
    question = office.write(BEN, f"join {old}")
    new = office.reply(office.write(ANN, "new code"), "yes").line("Join code")
    assert new != old and "No club has that join code" in office.reply(question, "yes").prose
    assert members() == [ANN]


def test_a_full_club_a_member_and_a_second_address_are_refused(office, monkeypatch):
    code = clubs.club_of(2).shown_code
    assert "a member of that club already" in office.write(BEN, f"join {code}").prose
    assert "a mailbox gets one seat" in office.write("ben+2@example.org", f"join {code}").prose
    question = office.write(CAT, f"join {code}")
    monkeypatch.setattr(joining, "MOST_MEMBERS", 2)
    assert "has no room" in office.reply(question, "yes").prose
    assert members() == [ANN, BEN]


def test_a_mail_to_nine_is_offered_a_club_whose_invitations_keep_to_the_daily_limit(
    office, settings, time_machine
):
    clock, settings.DUET_MAX_INVITATIONS = Clock(office, time_machine, "2027-01-01"), 5
    offer = office.write(ANN, "Please pair us up!", cc=", ".join(PEOPLE[1:]))
    assert offer.subject == "That is enough people for a club"
    assert "hold back 3 of those invitations" in office.reply(offer, "yes").prose
    clubs.sweep(office)
    assert sum(bool(office.inbox[one]) for one in PEOPLE[1:]) == 5
    clock.jump(timedelta(hours=25))
    clubs.sweep(office)
    assert [len(office.inbox[one]) for one in PEOPLE[1:]] == [1] * 8

    for who, answer in ((BEN, "yes"), (CAT, "no"), (DAN, "never")):
        office.reply(who, answer)
    assert (members(), members("left")) == ([ANN, BEN], [CAT, DAN])
    assert f"Invited, with no answer yet == {PEOPLE[4]}," in office.reply(ANN, "members").prose


def test_a_new_address_is_sent_no_words_that_the_organiser_chose(office):
    clubs.club_of(1, name="Buy my pills")
    office.reply(office.write(ANN, f"add members {BEN}"), "yes")
    assert "pills" not in office.latest(BEN).text + office.latest(BEN).html


def test_only_the_organiser_sees_addresses_and_the_code(office):
    club = clubs.club_of(3)
    own = office.write(ANN, "members").prose
    assert club.shown_code in own and CAT in own
    theirs = office.write(BEN, "members")
    assert "Ann, Ben and Cat" in theirs.prose
    assert club.shown_code not in theirs.text and CAT not in theirs.text


@pytest.mark.parametrize(
    "typed",
    ["start round", "pause club", "new code", f"add members {DAN}", "remove member Cat",
     "new organiser Cat", "round length 3 days", "season length 4", "club rules easy",
     "words: " + ", ".join(deals.WORDS)],
)  # fmt: skip
def test_a_member_cannot_do_the_organisers_part(office, typed):
    clubs.club_of(3)
    before = list(Club.objects.values()), list(Member.objects.values())
    assert (
        "Only the club's organiser, Ann"
        in office.reply(office.write(BEN, "standings"), typed).prose
    )
    assert (list(Club.objects.values()), list(Member.objects.values())) == before


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("round length 5 minutes", "from 1 hour to 13 weeks"),
        ("round length soon", "not a length of time"),
        ("season length 0", "from 1 to 52 rounds"),
        ("season length long", "from 1 to 52 rounds"),
        ("club rules xylophone", 'After "club rules" you can put'),
        ("club rules 40 turns", "from 1 to 25 turns"),
        ("club rules own", "no word list of its own"),
        ("remove member Zed", 'No member of the club is called "zed"'),
        ("remove member Ann", "That is you"),
        ("add members", "at least one person"),
        ("round report", "once its round has closed"),
        ("club The owls", "a club of that name already"),
        ("club: " + "Long" * 11, "from 1 to 40 characters"),
        ("standings Larks", "We found no command"),
        ("remove Ben", 'Write "remove member Ann"'),
        ("club help", "We found no command"),
        ("club partner", "Add the name or the address"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(office, typed, cause):
    clubs.club_of(3)
    before = list(Club.objects.values()), list(Member.objects.values())
    assert cause in office.reply(office.write(ANN, "members"), typed).prose
    assert (list(Club.objects.values()), list(Member.objects.values())) == before


def test_the_organisers_settings_are_those_of_the_next_round(office):
    club = clubs.club_of(2)
    office.write(ANN, "members")
    office.reply(ANN, "round length 1 week\nseason length 6 rounds\nclub rules 10 turns phrases")
    office.reply(office.reply(ANN, "words: " + ", ".join(deals.WORDS)), "yes")
    office.reply(ANN, "start round")
    current = club.latest_round()
    (game,) = clubs.tables(current)
    assert current.deadline - current.dealt_at == timedelta(days=7)
    assert (game.turns, game.house_rules, set(game.words)) == (10, ["phrases"], set(deals.WORDS))


def test_a_removed_member_is_told_and_needs_an_invitation_to_return(office):
    code = clubs.club_of(3).shown_code
    office.reply(office.write(ANN, "members"), "remove member ben")
    assert office.latest(BEN).subject == "The organiser has removed you from The Owls"
    assert "would have to invite you again" in office.write(BEN, f"join {code}").prose
    office.reply(ANN, f"add members {BEN}")
    office.reply(BEN, "yes")
    assert members() == [ANN, CAT, BEN]


def test_a_club_is_handed_over_and_otherwise_goes_to_its_longest_standing_member(office):
    clubs.club_of(4)
    office.reply(office.write(ANN, "members"), f"new organiser {CAT}")
    assert office.latest(CAT).subject == "You are now the organiser of The Owls"
    office.reply(CAT, "leave club")
    leaving.delete_account(Club.objects.get().organiser)
    office.work()
    assert Club.objects.get().organiser == Player.objects.get(email=BEN)
    assert office.latest(BEN).subject == "You are now the organiser of The Owls"


def test_a_club_that_everybody_has_left_takes_nobody(office):
    code = clubs.club_of(1).shown_code
    office.reply(office.write(ANN, "members"), "leave club")
    assert "No club has that join code" in office.write(BEN, f"join {code}").prose


def test_a_command_is_about_the_club_whose_mail_it_answers(office):
    owls, larks = clubs.club_of(2), clubs.club_of(2, "The Larks")
    assert "more than one club: The Owls and The Larks" in office.write(ANN, "start round").prose
    office.reply(office.write(ANN, "standings larks"), "start round")
    assert (owls.rounds.count(), larks.rounds.count()) == (0, 1)


@pytest.mark.parametrize(
    "typed",
    ["Club night was great fun", "club was fun", "club 2", "club Sandwich 2", "join tomorrow",
     "Members only tonight", "Standings are overrated", "sit out in the sun"],
)  # fmt: skip
def test_talk_and_clues_in_a_game_are_no_commands_for_a_club(office, typed):
    office.game(house_rules=["phrases"])
    answer = office.reply(deals.ALICE, typed).prose
    assert not re.search("Found the club|join code|your clubs|in a club", answer)


def test_guessing_bare_codes_is_limited_too(office):
    code = clubs.club_of(1).shown_code
    for digit in "234567892":
        office.send(letter(BEN, f"a{digit}aa-aaaa"))
    assert office.send(letter(BEN, code)) == []


def test_a_newcomer_is_asked_in_the_organisers_language_and_offered_the_others(office):
    code = clubs.club_of(1).shown_code
    Player.objects.update(language="de")
    question = office.write(BEN, f"beitreten {code}", subject="")
    assert "beitreten?" in question.subject and 'Reply "English"' in question.prose


def test_a_subject_about_a_club_does_not_override_play(office):
    assert "Confirm your game" in office.write(ANN, f"play {BEN}", subject="Club Night").subject


def test_guests_may_be_listed_one_to_a_line(office):
    clubs.club_of(1)
    office.reply(office.write(ANN, "members"), f"add members\n{BEN}\nCat Lee <{CAT}>\n\nThanks")
    assert members("invited") == [BEN, CAT]


def test_a_club_is_renamed_only_between_rounds(office):
    club = clubs.club_of(2)
    assert (
        "now called Floor 3"
        in office.reply(office.write(ANN, "members"), "club name Floor 3").subject
    )
    clubs.deal(club, office)
    assert "only while none of its tables" in office.reply(ANN, "club name Avoid Whale").prose


def test_the_name_that_we_gave_a_club_forgets_its_founder(office):
    office.reply(office.write(ANN, "play " + " ".join(PEOPLE[1:])), "yes")
    office.reply(BEN, "yes")
    leaving.delete_account(Player.objects.get(email=ANN))
    assert Club.objects.get().name == "a former player's club"
