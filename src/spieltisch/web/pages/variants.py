"""The number of players and the options that a rulebook is written for, as its address has them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

from django.http import QueryDict

from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.setup import read_options
from spieltisch.web.screens.base import Introduction, Option
from spieltisch.web.screens.registry import screen_for


class Variant:
    def __init__(self, game: AnyGame, seats: int, options: Any) -> None:
        self.game, self.seats, self.options = game, seats, options
        self.values: dict[str, Any] = options.as_dict()
        self._usual: dict[str, Any] = game.options_type().as_dict()

    @classmethod
    def asked_for(cls, game: AnyGame, query: QueryDict) -> tuple[Self, list[str]]:
        """With the title of each setting whose value makes no sense, and is left as usual."""
        introduction = screen_for(game.name).introduce()
        settings: list[tuple[str, str, Any]] = [("seats", _("Players"), game.seats)]
        for option in introduction.options:
            values = [value for value, _label in option.choices] or [False, True]
            settings.append((option.name, option.title, values))
        chosen, faults = {}, []
        for name, title, values in settings:
            known = {_written(value): value for value in values}
            if (given := query.get(name)) in known:
                chosen[name] = known[given]
            elif given is not None:
                faults.append(title)
        seats = chosen.pop("seats", introduction.usual_seats)
        return cls(game, seats, read_options(game, chosen)), faults

    @cached_property
    def introduction(self) -> Introduction:
        return screen_for(self.game.name).introduce()

    def query(self, changes: Mapping[str, Any] | None = None) -> str:
        """It names only the options that are not as usual."""
        settings = {"seats": self.seats, **self.values, **(changes or {})}
        return "?" + urlencode(
            {name: _written(v) for name, v in settings.items() if v != self._usual.get(name)}
        )

    def rule_sets(self) -> list[tuple[str, str, bool]]:
        """The title and query of each, and whether it is this variant."""
        sets = {_("As summarised"): {}, _("As published"): self.introduction.published}
        sets |= {preset.title: preset.options for preset in self.introduction.presets}
        whole = {title: {**self._usual, **values} for title, values in sets.items()}
        return [(title, self.query(each), each == self.values) for title, each in whole.items()]

    def name(self) -> str:
        named = (title for title, _query, is_chosen in self.rule_sets() if is_chosen)
        return next(named, _("With options of your own"))

    def choices(self) -> list[tuple[Option, Any]]:
        return [(option, self.values[option.name]) for option in self.introduction.options]


def _written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
