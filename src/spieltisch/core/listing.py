"""All that shared code gets from a game. Only the rules are required."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from spieltisch.core.bots import LEVELS, ExpertBot, RandomBot
from spieltisch.core.encoding import Encoding
from spieltisch.core.game import AnyGame
from spieltisch.core.judge import AnyJudge
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import SetupError, quoted
from spieltisch.core.replay import Replay


@dataclass(frozen=True)
class Listing:
    rules: AnyGame
    bots: Mapping[str, Callable[[int | None], Any]] = field(default_factory=dict)
    """A class for each level that it has, called with a seed. `random` and `expert` need none."""
    judge: Callable[[], AnyJudge] | None = None
    """It brings `analyse`, `review` and the level `expert`. Only they call it and load NumPy."""
    screen: str = ""
    """The package whose `screen.SCREEN` shows it in the browser. Only the server imports it."""
    encodings: Mapping[str, Callable[[], Encoding]] = field(default_factory=dict)
    """By name; "plain" is the default. Only an environment calls one, and pays for building it."""
    read_export: Callable[[dict[str, Any]], Replay] | None = None
    export: Callable[[Match], dict[str, Any]] | None = None
    """Both for the files of 18xx.games. They raise `RecordError`."""
    export_titles: tuple[str, ...] = ()
    """The `title`s of the files that `read_export` takes."""

    @property
    def levels(self) -> tuple[str, ...]:
        """Of its bots, weakest first."""
        return tuple(level for level in LEVELS if level in self._bots)

    @property
    def _bots(self) -> dict[str, Callable[[int | None], Any]]:
        judge = self.judge
        expert = {"expert": lambda seed: ExpertBot(judge(), seed)} if judge else {}
        return {"random": RandomBot, **expert, **self.bots}

    def check_level(self, level: str) -> None:
        if level not in self.levels:
            message = _("{game} has no bot {level}; its levels are {known}.")
            raise SetupError(
                message.format(
                    game=self.rules.title, level=quoted(level), known=", ".join(self.levels)
                )
            )

    def bot(self, level: str, seed: int | None) -> Any:
        self.check_level(level)
        return self._bots[level](seed)
