"""Another auction, in which the learner has a rival."""

from functools import partial

from spieltisch.chesapeake.actions import Bid, BuyPrivate, Pass
from spieltisch.core.language import gettext_noop
from spieltisch.web.screens.chesapeake.lessons import story
from spieltisch.web.screens.chesapeake.lessons.steps import move
from spieltisch.web.screens.lessons import Lesson

LESSON = Lesson(
    "bidding",
    gettext_noop("Bidding"),
    partial(story.after, 0),
    story.LEARNER,
    [
        move(
            Bid("B&OR", 105),
            gettext_noop(
                "Back to the auction: waiting for a private is a risk, since anyone may take it "
                "first. A bid on a later private, at least $5 above its face value, keeps you in "
                "the race. Bid $105 on the B&OR."
            ),
            gettext_noop(
                "The lowest bid is enough to stay in the race for the B&OR. Bid $105 on it."
            ),
            then=[Bid("B&OR", 110), BuyPrivate("D&R", 20), BuyPrivate("C-P", 40)],
        ),
        move(
            BuyPrivate("B&S", 50),
            gettext_noop(
                "S2 has bid $110. Only the highest bid ties up cash, so yours is free again, and "
                "you are still in the race. Use your turn to buy the B&S, which pays $10 every "
                "operating round."
            ),
            gettext_noop(
                "You will get your chance to raise when the B&OR comes up. Buy the B&S now."
            ),
            then=[BuyPrivate("C&OC", 80)],
        ),
        move(
            Bid("B&OR", 120),
            gettext_noop(
                "The B&OR has come up with two bidders, so you and S2 raise in turn until one "
                "drops out. It brings a share, and your corporation can later pay you $200 for "
                "it. Raise to $120."
            ),
            gettext_noop(
                "In this lesson S2 gives up at $120, and more would be wasted. Set the price to "
                "$120 and bid."
            ),
            then=[Pass()],
        ),
    ],
    gettext_noop(
        "S2 dropped out and paid nothing; the B&OR is yours for $120. Bid for what you "
        "want, but keep enough to float a corporation: six shares cost at least $420."
    ),
)
