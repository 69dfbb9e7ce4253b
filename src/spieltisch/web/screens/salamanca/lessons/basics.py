"""The lessons on cards, building up an estate and making money from it."""

from spieltisch.core.language import gettext_noop as _
from spieltisch.web.screens.salamanca.lessons.steps import Chapter, play, read

CARDS = Chapter(
    "cards",
    _("Cards and turn order"),
    "",
    [
        read(
            _(
                "You are Ana, playing against Bruno and Carmen. You will build estates from tiles"
                " and sell them for doubloons. When all tiles are laid, the richest player wins."
            )
        ),
        read(
            _(
                "Each round, new tiles come into the display: here a farm, a castle and a"
                " vineyard. Whoever goes first has the pick of them."
            ),
            at="#sal-display",
        ),
        play(
            _("Everyone plays one card, and the highest goes first. Play your 9."),
            "9",
            then="7 4",
        ),
        read(
            _(
                "Bruno played a 7 and Carmen a 4, so you go first. Nobody may play a value that is"
                " already on the table."
            ),
            at="#sal-order",
        ),
    ],
    _(
        "High cards go first; low cards have functions instead. After the round, your card passes"
        " to the next player, so Bruno will get your 9."
    ),
)

LAYING = Chapter(
    "laying",
    _("Laying and claiming"),
    "",
    [
        play(
            _("On most turns you take a stack from the display. Take A, with the farm."),
            "A",
        ),
        play(
            _(
                "A tile may go on any empty cell. Lay the farm on c3, and leave “Claim it” ticked:"
                " one of your three squires then makes it yours."
            ),
            "farm:c3!",
            then="B castle:g3! C vineyard1:e7 9 10 8",
            instead=_(
                "Lay the farm on c3, with “Claim it” ticked. A building that is not claimed at once"
                " stays ownerless for good."
            ),
        ),
        play(
            _(
                "Your farm is worth 2, as its label shows. In round 2 you go first again, with the"
                " 10. Farms count yellow land, so take the field on A."
            ),
            "A",
        ),
        play(
            _(
                "Land counts if it is joined to the building edge to edge. The labels on the cells"
                " show who would gain. Lay the field on d3."
            ),
            "field1:d3",
            instead=_("Any cell with the label “A +1” would help your farm. This time, take d3."),
        ),
        play(
            _("The farm is now worth 3. You could sell it, but it will grow. End your turn."),
            "done",
            then="C monastery:d7! B lake1:g4 done",
            instead=_("Selling now would bring only 3 doubloons. End your turn instead."),
        ),
    ],
    _(
        "A building and its land are an estate. Farms count fields and pastures, castles count"
        " lakes and forests, and monasteries count vineyards."
    ),
)

SHARING = Chapter(
    "sharing",
    _("Fertile and shared land"),
    "8 7 9",
    [
        play(
            _("A tile with a dotted border is fertile, and worth 2 or 3. Take the pasture on A."),
            "A",
        ),
        play(
            _(
                "Land also counts through a chain of its colour. Lay the pasture on e3, where your"
                " field joins it to your farm."
            ),
            "pasture3:e3",
            then="done B farm:e2! done C forest1:b6 done",
            instead=_("Lay it on e3, to see how a chain of land counts."),
        ),
        read(
            _(
                "Your farm rose to 6, but Bruno has put a farm on e2, and his is worth 6 as well."
                " Land belongs to nobody. Point at a building, or tap it, to see what it counts."
            ),
            at="#sal-e2",
        ),
    ],
    _(
        "Land counts in full for every building that reaches it. A building next to a rival's land"
        " is a quick way to a rich estate."
    ),
)

SELLING = Chapter(
    "selling",
    _("Selling"),
    "6 7 3",
    [
        play(
            _(
                "An estate brings its value only when you sell it, and you may sell only after"
                " taking a stack. Take the field on A."
            ),
            "A",
        ),
        play(
            _("Enlarge before you sell. Lay the field on b3, where only your farm reaches it."),
            "field1:b3",
            instead=_("Lay the field on b3 first: there it helps you and not Bruno."),
        ),
        play(
            _(
                "Now sell the farm on c3. You see first what you get and which tiles leave, and"
                " then confirm."
            ),
            "sell:c3",
            instead=_("If you wait, Bruno may sell first and take the fertile pasture with him."),
        ),
        read(
            _(
                "You have 7 doubloons and your squire back. The farm and the fertile pasture have"
                " left the board, so Bruno's farm fell from 6 to 2."
            ),
            at="#sal-money",
            then="B vineyard2:e8 done C forest1:h3 done",
        ),
    ],
    _(
        "You may sell one estate a turn, but not one that you have just laid. Normal land stays for"
        " the next building; fertile land goes with whoever sells first."
    ),
)

CONDE = Chapter(
    "conde",
    _("The conde"),
    "2 5 6 C vineyard1:f7 done",
    [
        play(
            _(
                "Instead of taking tiles, you can put your conde on a rival's estate worth 6 or"
                " less. Bruno is about to enlarge his castle. Choose “Place your conde”, then g3."
            ),
            "conde:g3",
            then="B lake3:g5",
            instead=_("Put your conde on Bruno's castle on g3: it is about to grow."),
        ),
        read(
            _(
                "Bruno has added a fertile lake: his castle is worth 8, of which 5 is land. Your"
                " conde stays however much it grows. Now Bruno sells."
            ),
            at="#sal-g3",
            then="sell:g3",
        ),
        read(
            _(
                "Bruno got his 8, and the bank paid you the land value of 5. You have 12 doubloons,"
                " and your conde is free again."
            ),
            at="#sal-money",
        ),
    ],
    _("The conde costs you a turn, so choose an estate that will grow and be sold soon."),
)

INCOME = Chapter(
    "income",
    _("The 5, and income"),
    "9 7",
    [
        play(
            _(
                "Nobody took stack A, so it has grown to two tiles. A 9 and a 7 are on the table,"
                " but the 5 goes before all other cards. Play it."
            ),
            "5",
        ),
        play(_("You go first. Take stack A; you must lay all of its tiles."), "A"),
        play(
            _(
                "You choose the order of the tiles. Lay and claim the monastery on g7, where it"
                " shares Carmen's vineyards."
            ),
            "monastery:g7!",
            instead=_("Lay the monastery first, on g7, with “Claim it” ticked."),
        ),
        play(
            _(
                "Lay the fertile vineyard on h7. Land never connects through a building, so there"
                " it counts for you alone."
            ),
            "vineyard3:h7",
            then="B castle:g3! done C field1:b2 done",
            instead=_("Lay it on h7, out of reach of Carmen's monastery."),
        ),
        read(
            _(
                "Your monastery's land is worth 7, which is enough for income: its label has turned"
                " gold. The round has ended and brought you 2 doubloons, so you have 14."
            ),
            at="#sal-g7",
        ),
    ],
    _(
        "Land worth 7 or more earns you 2 doubloons every round until you sell, and a conde on it"
        " earns 1. A second such estate adds nothing."
    ),
)

CHAPTERS = (CARDS, LAYING, SHARING, SELLING, CONDE, INCOME)
