"""Playing any action of 18Chesapeake with the controls that a person would use."""

import json

from spieltisch.catalog import replay_of
from spieltisch.chesapeake.actions import Bid, BuyPrivate, BuyTrain, Run
from spieltisch.web.screens.chesapeake.pointers import selectors, slug

# In the way, 2 and 4 are the bits for a control that comes before and after the focus.
FOCUS_AND_WAY = """(selector) => [
    document.activeElement.id,
    document.activeElement.compareDocumentPosition(document.querySelector(selector)),
]"""


def play(person, action, use=None):
    """Work through the controls to the action and play it. Gives the warning, if one came.

    `use` operates a control, given its selector; by default with a click or a tap.
    """
    use = use or person.click
    final = selectors(action)[0]
    for _ in range(12):
        found = person.first_of(*selectors(action))
        assert found, f"nothing leads to {action!r}"
        if found == final:
            break
        use(found)
    if isinstance(action, Bid | BuyPrivate | BuyTrain) and person.find(f"{final}-price").count():
        set_price(person, final, action.price, use)
    if isinstance(action, Run) and track_of(drawn_routes(person)) != track_of(
        action.as_dict()["routes"]
    ):
        build_run(person, action, use)
    use(final)
    if not person.first_of("#question[open]"):
        return None
    warning = person.find("#question-text").inner_text()
    with person.page.expect_response("**/do/*"):
        use('#question [value="yes"]')
    person.settle()
    return warning


def follow(person, game, until, use=None):
    """Play the game's actions up to that many, but for those that the table makes by itself."""
    while (played := person.played) < until:
        play(person, game.actions[played], use or person.click_at_once)
        assert person.played > played, game.actions[played]


def saved_game(person):
    """The table's game, as it downloads."""
    answer = person.page.request.get(f"/api/tables/{person.page.url.split('/')[4]}/record")
    return replay_of(answer.json()).run()


def set_price(person, button, price, use):
    """With the step buttons alone."""
    field, form = person.find(f"{button}-price"), f"{button}-form"
    has_tens = person.find(f'{form} [data-step="10"]').count()
    for _ in range(200):
        missing = price - int(field.input_value())
        if not missing:
            return
        step = 10 if has_tens and abs(missing) > 6 else 1
        use(f'{form} [data-step="{step if missing > 0 else -step}"]')
    raise AssertionError(f"the price does not get to {price}")


def drawn_routes(person):
    return json.loads(person.find("#move-run").get_attribute("data-move"))["routes"]


def track_of(routes):
    return sorted(sorted(min(leg, leg[::-1]) for leg in route["legs"]) for route in routes)


def build_run(person, run, use):
    """Clear every train's route, then add the stops one by one from a station outwards."""
    trains = [text.strip() for text in person.find("#routes .ch-train").all_inner_texts()]
    for index in range(len(trains)):
        use(f"#change-route-{index}")
        use("#clear-route")
    for route in run.routes:
        index = trains.index(route.train)
        trains[index] = None
        if person.find(f"#change-route-{index}").count():
            use(f"#change-route-{index}")
        starts = [f"#{slug('add', *stop)}" for stop in route.stops]
        start = next(n for n, selector in enumerate(starts) if person.find(selector).count())
        use(starts[start])
        for number in range(start, len(route.legs)):
            use(f"#{slug('add', *route.legs[number], route.stops[number + 1][1])}")
        for number in reversed(range(start)):
            use(f"#{slug('add', *reversed(route.legs[number]), route.stops[number][1])}")


def by_keys(person, keys, selector):
    """Tab to the control, or to the map and on with the arrow keys, and press Enter.

    A button that leads to the map or the holdings is taken. `keys` counts what is pressed.
    """
    hex_id = person.find(selector).first.get_attribute("data-place")
    leader = "#show-map" if hex_id else "#to-holdings" if selector.startswith("#pick-") else None
    if leader and person.first_of(leader):
        by_keys(person, keys, leader)
    for _ in range(150):
        here, way = person.page.evaluate(FOCUS_AND_WAY, selector)
        if not way:
            key = "Enter"
        elif hex_id and here.startswith("hex-"):
            key = arrow(here.removeprefix("hex-"), hex_id)
        else:
            key = "Shift+Tab" if way & 2 else "Tab"
        keys[key] += 1
        if not way:
            return person.key(key)
        person.page.keyboard.press(key)
    raise AssertionError(f"the keyboard does not get to {selector}")


def arrow(here, there):
    if here[0] != there[0]:
        return "ArrowRight" if there[0] > here[0] else "ArrowLeft"
    return "ArrowDown" if int(there[1:]) > int(here[1:]) else "ArrowUp"
