"""From the auction to the end of the second operating round."""

from spieltisch.core.language import gettext_noop
from spieltisch.web.screens.chesapeake.lessons.steps import lesson, play, read

LESSON = lesson(
    "opening",
    gettext_noop("Your first railroad"),
    [
        read(
            0,
            gettext_noop(
                "You are S1, an investor with $600. You will buy shares in railroad corporations "
                "and run one of them, and whoever is richest at the end wins. The orange frame "
                "always shows where to look or click."
            ),
            "#in-sight",
        ),
        play(
            0,
            gettext_noop(
                "First come six privates: small companies, most of which pay their owner a fixed "
                "income. They are sold in order, and you are waiting for the B&OR. Pass until it "
                "comes up."
            ),
            gettext_noop(
                "You could, but you will need the money for your railroad. Pass for now; the next "
                "lesson is about bidding."
            ),
        ),
        play(
            8,
            gettext_noop(
                "The others have bought four privates, and the B&OR is on offer. It pays no "
                "income, but comes with a share of the B&O railroad. Buy it for $100."
            ),
            gettext_noop("Then somebody else would take the B&OR and its share. Buy it now."),
        ),
        play(
            13,
            gettext_noop(
                "In a stock round you buy one certificate a turn. Choose the B&O and start it at "
                "a par of $95, the price of its new shares. You pay $190 for 20% and become its "
                "president."
            ),
            gettext_noop(
                "You already hold 10% of the B&O, and the highest par will give it the most "
                "money. Start the B&O at $95."
            ),
        ),
        play(
            17,
            gettext_noop(
                "You hold 30%. The B&O floats, which means that it opens for business, once 60% "
                "has been sold. Buy a B&O share from the IPO, where the unsold shares lie."
            ),
            gettext_noop("Until it floats, the B&O earns you nothing. Buy a B&O share."),
        ),
        play(
            21,
            gettext_noop(
                "That makes 40%, and your money went to the bank, not to the B&O. Buy one more "
                "share; S2 will then buy the sixth."
            ),
            gettext_noop("Until it floats, the B&O earns you nothing. Buy a B&O share."),
        ),
        read(
            23,
            gettext_noop(
                "The B&O has floated, and the bank has given it ten times its par: $950. That "
                "treasury pays for track and trains. You decide how it is spent, but it is not "
                "your cash and never counts for you."
            ),
            "#in-sight",
        ),
        play(
            25,
            gettext_noop(
                "A new railroad earns nothing in its first turn, so more shares can wait. Pass. "
                "The stock round ends when everyone passes in a row."
            ),
            gettext_noop(
                "That share would pay you nothing in the coming round. Keep your $120 and pass."
            ),
        ),
        read(
            36,
            gettext_noop(
                "In an operating round the privates pay, and then each corporation takes a turn, "
                "highest price first. A turn always has these five steps. The B&O begins, with a "
                "free home station in Baltimore."
            ),
            "#steps",
        ),
        play(
            36,
            gettext_noop(
                "Trains earn by linking cities, and you may lay one tile a turn. Choose hex G7 on "
                "the map, between Baltimore and Washington. Pick the straight tile and lay it."
            ),
            gettext_noop(
                "That does not lead to Washington, the nearest city. Lay the straight tile on G7."
            ),
        ),
        play(
            37,
            gettext_noop(
                "With no train the B&O earned nothing, so its share price fell from $95 to $85. "
                "Buy a 2-train for $80 from the treasury. Its number is how many stops it can "
                "visit."
            ),
            gettext_noop(
                "Without a train the B&O would earn nothing next time either. Buy a 2-train."
            ),
        ),
        play(
            38,
            gettext_noop(
                "Each train needs track of its own, and there will be only one line. So one train "
                "is enough: end the turn with “Done”."
            ),
            gettext_noop("A second train would have no track to run on. Choose “Done”."),
        ),
        read(
            46,
            gettext_noop(
                "The LV and the C&O have operated too, and then a 2-train was exported: it left "
                "the game unsold. That happens before each new stock round, so better trains "
                "arrive even if nobody buys. The Trains tab shows what is left."
            ),
            "#tab-trains",
        ),
        play(
            47,
            gettext_noop(
                "The B&O is about to earn, so buy another share. From the IPO it still costs the "
                "par of $95, though the price is $85. You then hold 60%, the most that one player "
                "may."
            ),
            gettext_noop(
                "The more of the B&O you hold, the more of its revenue is yours. Buy a B&O share."
            ),
        ),
        play(
            65,
            gettext_noop(
                "It is the B&O’s turn again. Choose Washington (F8) and turn its tile until one "
                "track meets yours and the other points straight down, towards Richmond. Then lay "
                "it."
            ),
            gettext_noop(
                "Later you will build on to Richmond. Lay Washington’s tile with one track "
                "towards Baltimore and one straight down."
            ),
        ),
        play(
            66,
            gettext_noop(
                "Every route needs one of your stations, and you could place another in "
                "Washington. Baltimore’s is enough for now, so place none."
            ),
            gettext_noop(
                "It would cost $40 and add nothing to this run. A later lesson shows when a "
                "station pays."
            ),
        ),
        play(
            67,
            gettext_noop(
                "A train earns the values of its stops: $30 for Baltimore and $30 for Washington. "
                "The best run is always drawn for you. Run it."
            ),
            gettext_noop("That leaves money on the table. Take the best run, for $60."),
        ),
        play(
            68,
            gettext_noop(
                "Paying out gives each share a tenth of the $60, and the price rises. Withholding "
                "puts it all in the treasury, and the price falls. Pay out: your six shares earn "
                "$36."
            ),
            gettext_noop(
                "Withhold only when the treasury lacks money for a train. It has $870, so pay out."
            ),
        ),
        play(
            69,
            gettext_noop(
                "The 2-trains are gone, so buy the first 3-train for $180. The first train of a "
                "type starts a new phase. Phase 3 brings green tiles, and lets corporations buy "
                "privates."
            ),
            gettext_noop(
                "Only a new 3-train starts phase 3, which you need for the next step. Buy it from "
                "the bank."
            ),
        ),
        play(
            70,
            gettext_noop(
                "Now let the B&O buy your own B&OR, at up to twice its face value. That moves "
                "money from the treasury into your pocket, and you keep the share. Choose it "
                "under “Privates”, set the price to $200 and buy."
            ),
            gettext_noop(
                "You are the seller too, so ask the most that the rules allow. Have the B&O buy "
                "the B&OR for $200."
            ),
        ),
        play(
            71,
            gettext_noop(
                "You have $261 to invest, and the B&O keeps $490 for later. End the turn with "
                "“Done”."
            ),
            gettext_noop("The B&O will need its money for track and trains. Choose “Done”."),
        ),
    ],
    until=83,
    closing=gettext_noop(
        "A 3-train has been exported, and stock round 3 opens. That is the whole cycle: "
        "buy shares, build, run, pay out. With cash and shares, your $600 has grown to a "
        "worth of $831."
    ),
)
