import html
import json
import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.http import QueryDict
from markupsafe import Markup

import spieltisch
from spieltisch.core.match import Match, read_action
from spieltisch.salamanca.actions import Conde, Done, Lay, Plague, PlayCard, Sell, Take
from spieltisch.salamanca.view import estates_of
from spieltisch.web.screens.base import Scene
from spieltisch.web.screens.salamanca.previews import preview
from spieltisch.web.screens.salamanca.screen import SCREEN
from spieltisch.web.screens.salamanca.situation import Situation
from tests.salamanca.positions import ANN, BEN, board, changed, holding, turn_of

GAMES = Path(__file__).parents[2] / "salamanca" / "games"


def markup(match, draft="", seat="to act", deciding=True, panels=False):
    view = match.view(match.to_act if seat == "to act" else seat)
    drawing = SCREEN.draw(Scene(view, deciding, QueryDict(draft)))
    parts = [drawing.controls, drawing.board, *(p.draw() for p in drawing.panels if panels)]
    return "".join(map(Markup, parts))


def offered(markup, attribute):
    """Its values on the elements that are not dimmed."""
    found = re.finditer(f'<[^>]* {attribute}="([^"]*)"[^>]*>', markup)
    return [html.unescape(tag[1]) for tag in found if "aria-disabled" not in tag[0]]


class Page(HTMLParser):
    """The screen for one seat, as the attributes of its elements and its text."""

    def __init__(self, match, draft="", panels=False):
        super().__init__()
        self.html = markup(match, draft, panels=panels)
        self.elements, self.text = [], ""
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.text += data

    def __getitem__(self, name):
        return next(element for element in self.elements if element.get("id") == f"sal-{name}")


def reachable_moves(match):
    """By clicking anything that is not dimmed."""
    drafts, moves = [""], set()
    for draft in drafts:
        page = markup(match, draft)
        drafts += dict.fromkeys(new for new in offered(page, "data-draft") if new not in drafts)
        moves |= {read_action(match.rules, json.loads(move)) for move in offered(page, "data-move")}
    return moves


@cache
def kinds_of_decision():
    """A position for each mix of action types that the kept games have."""
    found = {}
    for path in sorted(GAMES.glob("*.json")):
        match = spieltisch.load(path)
        for played, step in enumerate(match.steps):
            legal = match.rules.legal_actions(step.state)
            kinds = frozenset((type(action), getattr(action, "claim", None)) for action in legal)
            found[kinds, len(set(step.state.held)) > 1, step.state.closing] = match, played
    return [match.at(played) for match, played in found.values()]


def test_exactly_the_legal_moves_can_be_clicked():
    positions = kinds_of_decision()
    assert len(positions) > 20
    for match in positions:
        assert reachable_moves(match) == set(match.legal_actions())


def test_whoever_may_not_move_is_offered_nothing():
    for match in kinds_of_decision():
        for page in markup(match, "piece=conde", None, panels=True), markup(match, deciding=False):
            assert offered(page, "data-move") == offered(page, "data-draft") == []


def test_the_screen_does_not_depend_on_secrets():
    match = spieltisch.load(GAMES / "009.json", until=150)
    seat, state = match.to_act, match.state
    other = changed(
        match,
        hands=tuple(h if s == seat else (1,) * len(h) for s, h in enumerate(state.hands)),
        money=tuple(m if s == seat else 99 for s, m in enumerate(state.money)),
        pile=state.pile[::-1],
    )
    assert markup(other, panels=True) == markup(changed(match), panels=True)


def test_cues_are_alike_for_every_seat_and_tell_no_total():
    match = spieltisch.load(GAMES / "041.json")
    seats = [None, *range(len(match.players))]
    [cues] = {json.dumps([*map(SCREEN.cue, match.view(seat).events)]) for seat in seats}
    kinds = {cue["kind"] for cue in json.loads(cues) if cue}
    script = (SCREEN.folder / "static" / "salamanca" / "motion.js").read_text(encoding="utf-8")
    assert kinds == set(re.findall(r"^  (\w+)\(.*, at\) \{$", script, re.MULTILINE))
    assert json.loads(cues)[-1] == {"kind": "end"}


def test_every_picture_on_the_screen_is_in_its_artwork():
    shown = "".join(markup(match, panels=True) for match in kinds_of_decision())
    shown = f"{shown}{SCREEN.artwork()}"
    defined = set(re.findall('id="([^"]*)"', shown))
    assert {"sal-screen", "sal-hand-5"} < set(re.findall('href="#([^"]*)"', shown)) <= defined


@pytest.mark.parametrize(
    ("stack", "owners", "options", "ends"),
    [
        (["field1"], {"a1": ANN}, {}, True),
        (["field1"], {}, {}, False),
        (["field1", "lake1"], {"a1": ANN}, {}, False),
        (["field1"], {"a1": ANN}, {"last_player_bonus": True}, False),
    ],
)
def test_laying_ends_the_turn_too_if_only_a_sale_could_follow(stack, owners, options, ends):
    match = turn_of(ANN, board("FA f1"), owners, card=2, stack=stack, last=True, **options)
    match.play(Take("A"))
    then = Page(match, "aim=c1")["confirm"].get("data-then")
    assert then == ('{"type":"done"}' if ends else None)


@pytest.mark.parametrize(("round_number", "counts_down"), [(5, True), (19, False)])
def test_no_countdown_passes_up_one_of_the_last_sales(round_number, counts_down):
    match = changed(turn_of(ANN, board("FA f1"), {"a1": ANN}), round=round_number)
    match.play(Take("A"))
    assert ("sal-wait" in offered(markup(match, "aim=c1"), "id")) == counts_down


def test_a_mat_shows_estates_squires_and_conde():
    match = turn_of(ANN, board("MO v3 v2 v1 v1 / .. .. .. FA"), {"a1": ANN, "d2": BEN}, {"d2": ANN})
    mats = Markup(SCREEN.draw(Scene(match.view(None), False)).panels[0].draw())
    assert offered(mats, "aria-label")[:5] == [
        "3 cards and the money are behind the screen.",
        "Ann's monastery on a1: 11 doubloons. It earns income.",
        "A free squire",
        "A free squire",
        "The conde is on d2.",
    ]


@pytest.mark.parametrize(
    "draft", ["tile=dragon", "aim=z9", "aim=a1", "sell=b1", "piece=conde", "piece=<b>", "%ff=%00&&"]
)
def test_an_impossible_draft_is_ignored(draft):
    match = turn_of(ANN, board("FA f1"), {"a1": ANN})
    match.play(Take("A"))
    assert markup(match, draft) == markup(match)


def test_names_stay_text():
    names = ('<script>"x"</script>', "' onclick='x {0}", "<i>%(a)s")
    match = turn_of(ANN, board("FA f1 .. CA"), {"a1": ANN, "d1": BEN}, {"a1": BEN}, card=6)
    match = Match(match.rules, names, match.options, None, match.steps[0])
    pages = [Page(match, draft, panels=True) for draft in ("", "piece=swap", "piece=conde&aim=d1")]
    match.play(Take("A"))
    pages += [Page(match, draft) for draft in ("aim=c1", "sell=a1")]
    for page in pages:
        assert not [e for e in page.elements if e["tag"] in ("script", "i") or "onclick" in e]
        assert names[0] in page["a1"]["aria-label"]


def test_a_cell_says_what_it_holds_and_what_it_is_joined_to():
    drawn = board("CA w1 l1 w1 l3 / l3", poison="c1", rat="a2", ruin="a1")
    page = Page(turn_of(ANN, drawn, {"a1": ANN}, {"a1": BEN}))
    assert page["a1"]["aria-label"] == (
        "a1: Ann's castle. Building 0 + land 2 = 2. The ruin takes the building's 3."
        " Land worth 5 is blocked or cut off. The rat halves the land from 4."
        " Ben's conde is here. Its land: b1 and a2."
    )
    assert page["a2"]["aria-label"] == (
        "a2: fertile lake (3). Plague: rat. Counts for: Ann's castle on a1. Adjacent: castle a1."
    )
    assert page["c2"]["aria-label"] == "c2: empty. Adjacent: lake c1."


def test_a_held_tile_shows_which_estates_it_would_change():
    match = turn_of(ANN, board("FA .. p3 FA"), {"a1": ANN, "d1": BEN})
    match.play(Take("A"))
    page = Page(match)
    assert page["b1"]["data-tip"] == "Ann's farm on a1: from 2 to 6. Ben's farm on d1: from 5 to 6."
    assert page["b1"]["data-marks"] == "a1 d1"
    assert "A+4B+1" in page.text
    assert "data-tip" not in page["i8"]


def test_a_preview_names_exactly_the_estates_that_the_move_changes():
    changed_any = 0
    for match in kinds_of_decision():
        now = Situation(Scene(match.view(match.to_act), True, QueryDict("piece=plague")))
        before = {estate.cell: estate.value for estate in now.view.estates}
        for move in match.legal_actions():
            if isinstance(move, Lay | Plague | Sell):
                after = estates_of(match.rules.apply(match.state, move)[0])
                real = {e.cell: e.value for e in after if before.get(e.cell, e.value) != e.value}
                assert {c.estate.cell: c.value for c in preview(now, move).changes} == real
                changed_any += bool(real)
    assert changed_any > 20


def test_a_sale_shows_who_gets_what_and_which_tiles_leave():
    match = turn_of(ANN, board("MO v3 v1 MO / v1 .. v1"), {"a1": ANN, "d1": BEN}, {"a1": BEN})
    match.play(Take("A"))
    text = Page(match, "sell=a1").text
    assert "You get 10 doubloons. Building 4 + land 6 = 10." in text
    assert "The bank pays Ben 6 doubloons for the conde." in text
    assert "The tiles on a1 and b1 leave the board" in text
    assert "Ben's monastery on d1: from 9 to 6." in text


def test_what_is_not_allowed_says_why():
    match = holding([[7], [5, 7, 9]])
    match.play(PlayCard(7))
    assert Page(match)["card-7"]["data-tip"] == "The 7 has already been played this round."
    match = turn_of(ANN, board("MO v3 .. FA"), {"a1": BEN, "d1": BEN})
    assert Page(match)["take-C"]["data-rule"] == "S27"
    assert Page(match)["use-plague"]["data-rule"] == "S39"
    too_rich = Page(match, "piece=conde")["a1"]
    assert (too_rich["aria-disabled"], too_rich["data-rule"]) == ("true", "S32")
    assert "worth 7; the conde needs one worth 6 or less" in too_rich["data-tip"]


@pytest.mark.parametrize(
    ("round_number", "owned", "options", "warns"),
    [
        (20, ["a1"], {}, True),
        (19, ["a1"], {}, False),
        (19, ["a1", "c1"], {}, True),
        (20, ["a1"], {"final_scoring": "full"}, False),
    ],
)
def test_giving_up_a_last_sale_brings_a_warning(round_number, owned, options, warns):
    owners = dict.fromkeys(owned, ANN) | {"e1": BEN}
    match = changed(turn_of(ANN, board("FA .. FA .. FA"), owners, **options), round=round_number)

    def warned(action):
        return SCREEN.warning(Scene(match.view(ANN), True), action) is not None

    assert (warned(Conde("e1")), warned(Take("A"))) == (warns, False)
    match.play(Take("A"))
    match.play(Lay("field1", "i8"))
    assert (warned(Done()), warned(Sell("a1"))) == (warns, False)


@pytest.mark.parametrize("name", ["009.json", "041.json"])
def test_score_parts_and_payments_add_up_to_the_scores(name):
    match = spieltisch.load(GAMES / name)
    view = match.view(None)
    parts = [amounts for _label, amounts in SCREEN.score_parts(view)]
    assert [sum(amounts) for amounts in zip(*parts, strict=True)] == match.scores
    paid = [payment for event in view.events for payment in SCREEN.payments(event, view.players)]
    assert match.scores == [
        sum(int(payment.amount.split()[0]) for payment in paid if payment.payee == player)
        for player in view.players
    ]


def test_every_option_is_explained_and_the_published_ones_start_a_game():
    introduction = SCREEN.introduce()
    match = spieltisch.new("salamanca", ["Ann", "Ben"], options=introduction.published)
    assert {option.name for option in introduction.options} == set(match.options.as_dict())
    assert len(match.view(None).display) == 4


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_rules_page_has_every_rule(language):
    text = (SCREEN.folder / "rules" / f"{language}.md").read_text(encoding="utf-8")
    assert re.findall(r"^\*\*S(\d+)\.", text, re.MULTILINE) == [str(n) for n in range(1, 45)]


@pytest.mark.parametrize(
    ("key", "steps", "money", "estates"),
    [
        ("laying", 2, 0, {"c3": 2}),
        ("laying", 4, 0, {"c3": 3}),
        ("sharing", 2, 0, {"c3": 6, "e2": 6}),
        ("selling", 3, 7, {"e2": 2}),
        ("conde", 1, 7, {"g3": 8}),
        ("conde", 2, 12, {}),
        ("income", 4, 14, {"g7": 11}),
        ("blocking", 1, 14, {"g3": 8}),
        ("blocking", 2, 16, {"g3": 4}),
        ("blocking", 3, 16, {"c3": 7}),
        ("blocking", 4, 18, {"c3": 3}),
        ("wasting", 0, 18, {"d7": 10}),
        ("wasting", 1, 20, {"d7": 7, "g7": 11}),
        ("wasting", 3, 22, {"d7": 3}),
        ("ending", 4, 71, {}),
    ],
)
def test_the_figures_that_a_lesson_names_are_on_the_board(key, steps, money, estates):
    lesson = next(lesson for lesson in SCREEN.lessons() if lesson.key == key)
    match = lesson.start()
    for step in lesson.steps[:steps]:
        for action in filter(None, (step.move, *step.then)):
            match.play(action)
    assert match.scores[lesson.seat] == money
    assert estates.items() <= match.snapshot()["estates"].items()


def test_the_pointer_leads_on_from_a_piece_picked_up_before_next():
    lesson = SCREEN.lessons()[-1]
    match, points_at = lesson.start(), lesson.steps[1].points_at
    for draft in offered(markup(match), "data-draft"):
        ids = {f"#{name}" for name in offered(markup(match, draft), "id")}
        assert ids.intersection(points_at), draft
