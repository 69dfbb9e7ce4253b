"""The lessons on the cards' functions, and on the ending."""

from spieltisch.core.language import gettext_noop as _
from spieltisch.web.screens.salamanca.lessons.steps import Chapter, play, read

BLOCKING = Chapter(
    "blocking",
    _("Poison and locust"),
    "8",
    [
        play(
            _(
                "Cards 1 to 4 give you a late turn, but each commands a plague. Play the 1, for the"
                " poison."
            ),
            "1",
            then="10 A forest3:g5 done C farm:c3! done",
        ),
        play(
            _(
                "Bruno's castle is worth 8. The poison blocks a lake or a vineyard, and cuts off"
                " the land behind it. Choose “Place the poison”, then the lake on g4."
            ),
            "plague:g4",
            instead=_("The poison does most harm on g4, the only way to Bruno's fertile forest."),
        ),
        play(
            _(
                "The castle fell to 4: the lake and the forest behind it no longer count. A new"
                " round has begun. Play the 3, for the locust."
            ),
            "3",
            then="7 9 A field2:a3 done B pasture1:f2 lake1:i3 done",
        ),
        play(
            _(
                "The locust does the same to a field, pasture or forest. Carmen's farm is worth 7."
                " Choose “Place the locust”, then b3."
            ),
            "plague:b3",
            instead=_("Put the locust on b3: there it cuts off two more tiles."),
        ),
    ],
    _(
        "Carmen's farm fell to 3. A plague takes your whole turn, and stays until somebody moves it"
        " or its tile leaves the board."
    ),
)

WASTING = Chapter(
    "wasting",
    _("Rat and ruin"),
    "2 9 10 C vineyard1:c7 vineyard1:b7 done A lake2:i4 done",
    [
        play(
            _(
                "You have played the 2. The rat halves the land of every estate that counts its"
                " tile, your own too. Choose “Place the rat”, then c7, which only Carmen counts."
            ),
            "plague:c7",
            instead=_("Put the rat on c7. On the vineyards that you share, it would hurt you too."),
        ),
        play(
            _(
                "Carmen's land fell from 6 to 3, and her monastery from 10 to 7. Now play the 4,"
                " for the ruin."
            ),
            "4",
            then="6 7 A castle:a6! done B pasture1:e1 field1:f1 done",
        ),
        play(
            _(
                "The ruin makes a building itself worth 0, while its land still counts. Choose"
                " “Place the ruin”, then Carmen's monastery on d7."
            ),
            "plague:d7",
            instead=_("A monastery has the most to lose. Put the ruin on Carmen's, on d7."),
        ),
    ],
    _(
        "Her monastery is down to 3. But the cards that you play go round the table, so each plague"
        " may come back to you."
    ),
)

SWAP = Chapter(
    "swap",
    _("Swapping a card"),
    "",
    [
        play(
            _(
                "Bruno has received all your low cards. The 6 lets you swap a card with a rival."
                " Play it."
            ),
            "6",
            then="2 1",
        ),
        play(
            _("Choose “Swap a card”, then Bruno. You draw one of his cards blind."),
            "swap:1",
            instead=_("This time, swap a card with Bruno."),
        ),
        play(
            _("You drew the 5, which goes first. You must give one of your old cards: give a 7."),
            "give:7",
        ),
    ],
    _("Only you and Bruno know which cards changed hands. Hands and money are secret."),
)

ENDING = Chapter(
    "ending",
    _("The ending"),
    """
    A farm:f3! done B sell:d7 field3:c2
    3 5 10 B castle:h2! sell:g7 C forest1:i5 pasture1:d1 lake1:i6 sell:g3 A sell:a6 pasture2:a2
    2 10 5 C monastery:d7! done conde:f3 conde:e2
    5 9 10 B farm:d2! forest2:c1 done C pasture1:g1 done A forest1:h4 vineyard1:i4 done
    5 9 10 A castle:h5! done C monastery:g7! done conde:h2
    5 10 8 B lake1:g2 sell:e2 farm:a4! C sell:d2 castle:g3! A vineyard1:i2 sell:h5
    10 8 5 C sell:g7 farm:d2! A monastery:e6! done B vineyard1:a7 done
    10 9 5 A castle:h5! sell:h2 C sell:f3 farm:h1! B sell:d2 monastery:g7!
    10 9 5 A sell:h1 castle:h2! B sell:g3 field1:d2 C pasture1:b1 sell:h5
    1 3 2 A lake1:h5 sell:h2 B sell:c3 forest1:a6
    """,
    [
        read(
            _(
                "We have skipped to round 20, the last. The pile is empty, and the game ends once"
                " the last tile is laid. The tab “Tiles” always shows what is still to come."
            ),
            at="#tab-tiles",
        ),
        play(
            _(
                "Unsold estates earn nothing at the end, and you still own the monastery on e6."
                " Take the last stack, so that you may sell."
            ),
            "C",
            instead=_("Take stack C: you can sell only in a turn in which you take tiles."),
        ),
        play(_("Lay the vineyard on e5, next to your monastery."), "vineyard1:e5"),
        play(
            _("This is your last chance. Sell the monastery on e6."),
            "sell:e6",
            instead=_("Then the monastery would bring you nothing, and Carmen would win."),
        ),
    ],
    _(
        "You win with 71 doubloons to Carmen's 68, thanks to that sale. You can sell only one"
        " estate a turn, so start selling about three rounds before the end."
    ),
)

CHAPTERS = (BLOCKING, WASTING, SWAP, ENDING)
