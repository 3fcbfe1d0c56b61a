"""The game page's forms. Each does what a reply by mail would, on a locked game."""

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from games.models import Game
from games.play import moves, notify, talk
from games.rules import Clue, Guess, Move, read_move
from games.teams import stand_in, substitutes
from games.text import one_line
from games.web.forms import ActionForm, NumberField, TextField
from games.wording import Ask, Message, Refusal, Refused, Why
from games.wording.story import describe


class MoveForm(ActionForm[Game]):
    """A stop, a foul, a resignation or an undo, which `do` names as a game record does."""

    seen = NumberField(required=False)  # how many moves had been made when the page was shown

    def move(self, game: Game) -> Move:
        return read_move({self.data["do"]: True})

    def save(self) -> Message | HttpResponse:
        game, seen = Game.lock(self.about.pk), self.cleaned_data["seen"]
        if seen != game.move_count:
            raise Refused(Refusal.STALE_PAGE(reason=Why.OVERTAKEN()))
        move, confirmed = self.move(game), bool(self.cleaned_data["confirmed"])
        result = moves.submit(
            game, self.player, [move], seen=seen, confirmed=confirmed, by_mail=False
        )
        if result.pending is None:
            return Message.saying(*result.notes)
        wish = {"move": describe(result.pending.moves)}
        # Translators: a move is such as "guess RANCH" or "resign the game".
        question, button = _("Do you want to %(move)s?") % wish, _("Yes, %(move)s") % wish
        last = result.pending.moves[-1]
        clue = {"clue": last.word} if isinstance(last, Clue) else {}  # which may be respelt
        return self.ask(question, result.pending.doubts, button, editable=bool(clue), changed=clue)


class ClueForm(MoveForm):
    clue = TextField()
    number = NumberField(
        widget=forms.NumberInput({"id": "clue-number", "min": 0, "max": 9, "hx-preserve": True})
    )
    meant = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)

    def prepare(self) -> None:
        self.fields["number"].error_messages["required"] = Refusal.BAD_NUMBER()

    def move(self, game: Game) -> Move:
        typed = self.cleaned_data
        meant = tuple(word for word in game.words if word in typed["meant"])
        return Clue(one_line(typed["clue"]), typed["number"], meant)


class GuessForm(MoveForm):
    word = TextField()

    def move(self, game: Game) -> Move:
        return Guess(one_line(self.cleaned_data["word"])[:100])


class TalkForm(ActionForm[Game]):
    def wake_game(self) -> Game:
        game = Game.lock(self.about.pk)
        notify.restart_reminders(game)
        return game


def _talk_field() -> TextField:
    return TextField(maxlength=talk.LONGEST_TALK, autocomplete="off", required=True)


class TellForm(TalkForm):
    tell = _talk_field()

    def save(self) -> Message:
        self.count_mailing()
        return talk.tell(self.wake_game(), self.player, self.cleaned_data["tell"])


class SayForm(TalkForm):
    remark = _talk_field()

    def save(self) -> Message:
        self.count_mailing()
        return talk.say(self.wake_game(), self.player, self.cleaned_data["remark"])


class WhisperForm(TalkForm):
    whisper = _talk_field()

    def save(self) -> Message:
        self.count_mailing()
        return talk.whisper(self.wake_game(), self.player, self.cleaned_data["whisper"])


class NudgeForm(TalkForm):
    seen = NumberField(required=False)

    def save(self) -> Message:
        return talk.nudge(self.wake_game(), self.player, seen=self.cleaned_data["seen"])


class SubstituteForm(ActionForm[Game]):
    substitute = TextField(forms.EmailInput, required=True)
    leaving = TextField()

    def save(self) -> Message:
        address, leaving = self.cleaned_data["substitute"], self.cleaned_data["leaving"]
        return substitutes.offer_seat(Game.lock(self.about.pk), self.player, address, leaving)


class ComputerForm(ActionForm[Game]):
    whose = TextField()  # "theirs", or else the player's own seat

    def save(self) -> Message | HttpResponse:
        game = Game.lock(self.about.pk)
        own = game.require_scene(self.player).view.side
        side = own.other if self.cleaned_data["whose"] == "theirs" else own
        if side is own or not stand_in.has_gone(game, side):
            self.count_mailing()
            return stand_in.propose(game, self.player, side).message
        stand_in.check(game, side)
        if self.cleaned_data["confirmed"]:
            return stand_in.hand_over(game, side, self.player)
        question = Ask.COMPUTER(leaving=game.players(side))
        reason = _("It would play that side to the end of this game.")
        return self.ask(question, [reason], _("Yes, let it play"))


GAME_FORMS: dict[str, type[ActionForm[Game]]] = {
    "clue": ClueForm,
    "guess": GuessForm,
    **dict.fromkeys(("stop", "foul", "resign", "undo"), MoveForm),
    "tell": TellForm,
    "say": SayForm,
    "whisper": WhisperForm,
    "nudge": NudgeForm,
    "substitute": SubstituteForm,
    "computer": ComputerForm,
}
