"""The form for a new table."""

from itertools import count
from random import SystemRandom
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from spieltisch.catalog import GAMES
from spieltisch.core import language
from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME, check_new_name
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.database.transactions import storing
from spieltisch.web.pages.html import hours, render
from spieltisch.web.pages.occupants import bot_name, level_names, occupant_called, occupant_names
from spieltisch.web.pages.rules import reading
from spieltisch.web.players.identity import player_at, player_for
from spieltisch.web.screens.registry import game_or_404, screen_for
from spieltisch.web.tables import rated
from spieltisch.web.tables.access import claim
from spieltisch.web.tables.deadlines import HOURS
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, Occupant, open_game, table_name
from spieltisch.web.tables.seats import usual_level


class NewTableForm(forms.Form):
    def __init__(self, game: AnyGame, mode: str, me: str, data: Any = None) -> None:
        super().__init__(data, label_suffix="", initial={"name_0": me})
        self.me = me
        self.game, self.introduction = game, screen_for(game.name).introduce()
        self.fields["seats"] = forms.TypedChoiceField(
            choices=[(seats, seats) for seats in game.seats],
            coerce=int,
            initial=self.introduction.usual_seats,
            widget=forms.RadioSelect,
        )
        usual, easiest = usual_level(game.name), next(iter(level_names(game.name)))
        others = {"computer": usual, "practice": easiest, "online": "open"}.get(mode, "here")
        for seat in range(game.seats[-1]):
            self._add_seat(seat, others if seat else "here")
        self._add_options()
        self._add_terms()
        self.fields["hints"] = forms.BooleanField(initial=True, required=False)
        self.fields["deal"] = forms.IntegerField(
            label=_("Deal number"), min_value=0, max_value=10**15, required=False
        )

    def _add_terms(self) -> None:
        self.fields["title"] = forms.CharField(
            label=_("Name of the table"),
            required=False,
            widget=forms.TextInput({"maxlength": LONGEST_NAME, "dir": "auto"}),
        )
        self.fields["move_hours"] = forms.TypedChoiceField(
            label=_("Time for each move"),
            choices=[("", _("No limit")), *((count, hours(count)) for count in HOURS)],
            coerce=int,
            empty_value=None,
            required=False,
        )
        for name in "listed", "shuffled", "rated":
            self.fields[name] = forms.BooleanField(required=False)

    def _add_seat(self, seat: int, occupant: str) -> None:
        self.fields[f"name_{seat}"] = forms.CharField(
            label=_("Name in seat {number}").format(number=seat + 1),
            required=False,
            widget=forms.TextInput(
                {"placeholder": _("Name"), "maxlength": LONGEST_NAME, "dir": "auto"}
            ),
        )
        self.fields[f"occupant_{seat}"] = forms.ChoiceField(
            label=_("Who plays seat {number}").format(number=seat + 1),
            choices=list(occupant_names(self.game.name).items()),
            initial=occupant,
        )

    def _add_options(self) -> None:
        usual = self.game.options_type().as_dict()
        for option in self.introduction.options:
            field: forms.Field = forms.BooleanField(required=False)
            if option.choices:
                values = {str(value): value for value, _label in option.choices}
                field = forms.TypedChoiceField(choices=option.choices, coerce=values.get)
            field.label, field.initial = option.title, usual[option.name]
            self.fields[option.name] = field

    def seat_fields(self) -> list[tuple[Any, Any]]:
        return [(self[f"name_{n}"], self[f"occupant_{n}"]) for n in range(self.game.seats[-1])]

    def option_fields(self) -> list[tuple[Any, Any]]:
        return [(option, self[option.name]) for option in self.introduction.options]

    def rule_sets(self) -> list[tuple[str, dict[str, Any]]]:
        usual, published = self.game.options_type().as_dict(), self.introduction.published
        summarised = {name: usual[name] for name in published}
        sets = [(_("As summarised"), summarised), (_("As published"), dict(published))]
        return sets if published else []

    def presets(self) -> list[tuple[str, dict[str, Any]]]:
        usual = self.game.options_type().as_dict()
        return [(preset.title, {**usual, **preset.options}) for preset in self.introduction.presets]

    def open(self, browser: str) -> Table:
        data = self.cleaned_data
        seats = [
            (data[f"name_{seat}"], occupant_called(data[f"occupant_{seat}"]))
            for seat in range(data["seats"])
        ]
        mine = self._my_seat(seats)
        terms = self._terms([occupant for _name, occupant in seats], mine)
        order = list(range(len(seats)))
        if data["shuffled"]:
            SystemRandom().shuffle(order)
        typed, occupants = [seats[n][0] for n in order], [seats[n][1] for n in order]
        names: list[str] = []
        for seat, name in enumerate(typed):
            names.append(
                check_new_name(name or _stand_in(seat, occupants[seat], typed + names), names)
            )
        options = {option.name: data[option.name] for option in self.introduction.options}
        match = Match.start(self.game, names, seed=data["deal"], options=options)
        table = open_game(match, occupants, browser, **terms)
        if mine is not None:
            with storing():
                claim(table.seats.get(number=order.index(mine)), player_for(browser))
        return table

    def _my_seat(self, seats: list[tuple[str, Occupant]]) -> int | None:
        """The one in my name, or else the only one at this screen. Typing one makes a player."""
        here = {n: name for n, (name, occupant) in enumerate(seats) if occupant == HERE}
        if not self.me:
            return next((number for number, name in here.items() if name), None)
        named = [number for number, name in here.items() if name.casefold() == self.me.casefold()]
        return next(iter(named or (here if len(here) == 1 else ())), None)

    def _terms(self, occupants: list[Occupant], mine: int | None) -> dict[str, Any]:
        data = self.cleaned_data
        terms = {
            name: data[name] for name in ("hints", "listed", "shuffled", "rated", "move_hours")
        }
        terms["name"] = table_name(data["title"])
        terms["deal"] = Table.Deal.UNKNOWN if data["deal"] is None else Table.Deal.NUMBER
        if not data["rated"]:
            return terms
        if terms["deal"]:
            raise SetupError(_("A rated game cannot have a deal number."))
        if occupants.count(HERE) != (mine is not None):
            raise SetupError(_("A rated game has at most one seat at this screen, with your name."))
        return terms | {"hints": False, "move_hours": data["move_hours"] or rated.USUAL_HOURS}


def _stand_in(seat: int, occupant: Occupant, taken: list[str]) -> str:
    if occupant.level:
        return bot_name(seat, taken)
    folded = {name.casefold() for name in taken}
    names = (_("Player {number}").format(number=number) for number in count(seat + 1))
    return next(name for name in names if name.casefold() not in folded)


def new_table(request: HttpRequest, game: str) -> HttpResponse:
    rules, mode = game_or_404(game), request.GET.get("mode", "screen")
    with translation.override(language.current()):  # for the words of Django's own fields
        me = player.name if (player := player_at(browser_in(request.COOKIES))) else ""
        form = NewTableForm(rules, mode, me, request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                return redirect(form.open(browser_in(request.COOKIES)))
            except SetupError as error:
                form.add_error(None, str(error))
        context = {"form": form, "has_export": bool(GAMES[game].export), "reading": reading(game)}
        return render(request, "new", game=rules, is_online=mode == "online", **context)
