"""Rust, what it can cost a president, and the end of the game."""

from functools import partial

from spieltisch.chesapeake.actions import SellShares
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.language import gettext_noop
from spieltisch.web.screens.chesapeake.lessons import steps, story
from spieltisch.web.screens.chesapeake.lessons.steps import lesson, move, play, read
from spieltisch.web.screens.lessons import Lesson, Step


def _last_figures(view: ChesapeakeView) -> list[tuple[str, str]]:
    return [
        (_("Bank"), money(view.bank)),
        (_("Your cash"), money(view.cash[story.LEARNER])),
        (_("Your worth"), money(view.worth[story.LEARNER])),
    ]


_RUSTING = lesson(
    "rusting",
    gettext_noop("Rusting and exports"),
    [
        read(
            134,
            gettext_noop(
                "Old trains rust, which means that they leave the game unpaid. The first 4-train "
                "rusts all 2-trains, the first 6-train all 3-trains, and the first D-train all "
                "4-trains. The Trains tab shows how close that is."
            ),
            "#tab-trains",
        ),
        play(
            134,
            gettext_noop(
                "One 3-train is left, and a train is exported after this round. If you buy that "
                "one, the export takes the first 4-train instead. Buy it: you own one 2-train, "
                "and your rivals own five."
            ),
            gettext_noop(
                "Then the export would only take that 3-train, and your rivals’ 2-trains would "
                "run on. Buy it from the bank."
            ),
        ),
        play(
            135,
            gettext_noop(
                "The B&O now has a 3-train to take over from its 2-train. End the turn with "
                "“Done”, and see what the export does."
            ),
            gettext_noop("The B&O has all the trains it needs. Choose “Done”."),
        ),
    ],
    until=151,
    closing=gettext_noop(
        "The export started phase 4, and every 2-train has rusted: you still have two "
        "trains, each rival one. Before you buy a train, ask how soon it will rust. Only "
        "5-, 6- and D-trains last."
    ),
)

_FORCED_PURCHASE = lesson(
    "forced-purchase",
    gettext_noop("A forced purchase"),
    [
        read(
            324,
            gettext_noop(
                "Much later, the first 6-train has rusted both your 3-trains. A corporation with "
                "a route and no train must buy one, and its president pays what the treasury "
                "lacks. The 6-train costs $630, and together you are $32 short."
            ),
            "#shortfall",
        ),
        play(
            324,
            gettext_noop(
                "You have to sell shares until the money is enough. Each share sold drops its "
                "price a row on the Market tab, so pick one that you hold little of. Sell your "
                "only PRR share."
            ),
            gettext_noop(
                "Your rivals hold 90% of the PRR, so its fall costs them and not you. They would "
                "hardly sell you a train, either. Sell the PRR share."
            ),
        ),
        play(
            325,
            gettext_noop(
                "Now buy the 6-train. The treasury’s $190 goes first, and you pay the other $440 "
                "out of your own pocket."
            ),
            gettext_noop(
                "Another president would have to agree, and none will. Buy the bank’s 6-train."
            ),
        ),
    ],
    until=326,
    closing=gettext_noop(
        "That cost you $440. A president who cannot raise the money goes bankrupt, which "
        "ends the game at once. So plan for a lasting train: withhold in time, or keep "
        "cash."
    ),
)

_DUMPING = Lesson(
    "dumping",
    gettext_noop("Dumping a corporation"),
    partial(story.after, 251),
    story.LEARNER,
    [
        Step(
            gettext_noop(
                "There was another way, in the stock round before. The B&O has just two 3-trains, "
                "soon to rust, and only $190. You hold 60%, and S2 has been careless enough to "
                "hold 20%."
            ),
            points_at=["#holdings-BO"],
        ),
        move(
            SellShares("B&O", 5),
            gettext_noop(
                "Whoever holds the most shares is president, like it or not, provided that they "
                "hold 20%. Sold shares go to the pool, which takes up to 50%. Choose the B&O and "
                "sell five shares."
            ),
            gettext_noop(
                "You stay president until S2 holds more than you; a tie is not enough. Sell five "
                "B&O shares at once."
            ),
        ),
        Step(
            gettext_noop(
                "You have taken $900, and the president’s star has moved to S2, who will have to "
                "pay for the next train. Five sales would usually drop the price five rows, but "
                "the market has no cell below this one."
            ),
            points_at=["#holdings-BO"],
        ),
    ],
    gettext_noop(
        "The same can be done to you. Hold at most one share of a rival’s corporation "
        "that has no lasting train, unless you act before its president in the next stock "
        "round."
    ),
    steps.baltimore_and_ohio,
)

_ENDING = lesson(
    "ending",
    gettext_noop("The ending"),
    [
        play(
            506,
            gettext_noop(
                "You kept the B&O, and dividends have emptied the bank. The game ends after this "
                "set of operating rounds, and everyone is still paid in full. Run the 6-train one "
                "last time."
            ),
            gettext_noop("Every dollar counts now. Take the best run, for $330."),
        ),
        play(
            507,
            gettext_noop(
                "Treasuries and trains count for nothing at the end. Pay out: you get $198, and "
                "each of your six shares rises by $25."
            ),
            gettext_noop(
                "Money in the treasury is lost to you now, and the price would fall too. Pay out."
            ),
        ),
        read(
            532,
            gettext_noop(
                "The game is over. Your worth is your cash plus your shares at their last price. "
                "With $7,144 you have won."
            ),
            "#holdings-worth",
        ),
    ],
    until=532,
    closing=gettext_noop(
        "You are ready for a game of your own. Float a corporation early, keep your cash "
        "in shares, pay out, and watch for rust. In a game, the light bulb at the top "
        "gives a hint, and the arrow beside it takes a move back."
    ),
    in_sight=_last_figures,
)

LESSONS = (_RUSTING, _FORCED_PURCHASE, _DUMPING, _ENDING)
