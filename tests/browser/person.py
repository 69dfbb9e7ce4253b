"""Somebody at a browser of their own."""

import json
import math
import os
import re
import time

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

import spieltisch

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
DOUBLE_TAP_SECONDS = 0.45
MOST_SEATS = 6
IN_MENU = re.compile(r"#(tab-\w+|plan|earlier|language button|rules)$")

ANSWERED = """() => new Promise((resolve) => {
    const table = document.getElementById("table");
    const check = () => table?.ariaBusy !== "true" && (watch.disconnect(), resolve());
    const watch = new MutationObserver(check);
    if (table) watch.observe(table, { attributeFilter: ["aria-busy"] });
    check();
})"""
FREE_MIDDLE = """(selector) => {
    const control = document.querySelector(selector);
    if (!control || control.matches(':disabled, [aria-disabled="true"]')) return null;
    const { x, y, width, height } = control.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    return control.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""
UNPAINTED = """
    window.veil = new CSSStyleSheet({ media: "screen" });
    veil.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [veil];
"""
# Axe spends a fifth of its time on parsing the same few colours.
PARSING_ONCE = """() => {
    const { Color } = axe.commons.color;
    const [parse, known] = [Color.prototype.parseString, new Map()];
    Color.prototype.parseString = function (text) {
        if (!known.has(text)) known.set(text, parse.call(new Color(), text));
        const { r, g, b, alpha } = known.get(text);
        return Object.assign(this, { r, g, b, alpha });
    };
}"""
# Axe can judge the contrast of no text on the board, and spends a quarter of its time trying.
SERIOUS_VIOLATIONS = """async () => {
    const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
    const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
    axe.configure({ rules: [{ id: "color-contrast", selector: ":not(#board *)" }] });
    document.adoptedStyleSheets = [];
    const { violations } = await axe.run({ resultTypes: ["violations"], rules });
    if (window.veil) document.adoptedStyleSheets = [veil];
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html.slice(0, 200), n.failureSummary]));
}"""


def _file(name, content):
    return {"name": name, "mimeType": "application/json", "buffer": content}


class Person:
    def __init__(self, browser, url, phone=False, language="en", dark=False, app=False):
        self.url, self.phone = url, phone
        self._tapped, self._tapped_at = 0, None
        self.context = browser.new_context(
            base_url=url,
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            is_mobile=phone,
            locale={"en": "en-GB", "de": "de-DE"}[language],
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            service_workers="allow" if app else "block",
        )
        self.context.set_default_timeout(30_000)
        self.page = self.context.new_page()
        self.faults = []
        """Errors of the page and on its console. A test that leaves any here fails."""
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_error)

    def unpainted(self):
        """Pages are laid out and take clicks all the same. Only pictures need the paint."""
        if not os.environ.get("SCREENSHOTS"):
            self.context.add_init_script(UNPAINTED)
        return self

    def forget_everything(self):
        """Become a stranger to the server again, at the browser as it was made."""
        for other in self.context.pages[1:]:
            other.close()
        self.page.unroute_all(behavior="ignoreErrors")
        if self.page.url.startswith(self.url):
            self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")
        self.page.set_viewport_size(PHONE if self.phone else LAPTOP)
        self.page.mouse.move(0, 0)
        self.context.set_offline(False)
        self.context.clear_cookies()
        self.faults = []

    def _note_error(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def expect_faults(self, *fragments):
        """Strike off console errors that the test itself caused, such as by stopping the server."""
        self.faults = [fault for fault in self.faults if not any(f in fault for f in fragments)]

    def find(self, selector):
        return self.page.locator(selector) if isinstance(selector, str) else selector

    def press(self, selector):
        """Click, or tap on a phone, and wait for nothing."""
        if self.phone and isinstance(selector, str) and IN_MENU.match(selector):
            selector = self._by_menu(selector)
        control = self.find(selector).filter(visible=True).first
        if not self.phone:
            return control.click()
        box = control.bounding_box()
        spot = box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return self._tap(spot, control.tap)

    def _by_menu(self, selector):
        if selector == "#tab-menu" or self.find(selector).is_visible():
            return selector
        self.press("#tab-menu")
        return selector.replace("#tab-", "#menu-")

    def _tap(self, spot, tap):
        """Two quick taps on one spot are a double tap, whose second the page rightly ignores."""
        if not spot or not self._tapped_at or math.dist(spot, self._tapped_at) < 30:
            time.sleep(max(0, self._tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        tap()
        self._tapped, self._tapped_at = time.monotonic(), spot

    def click(self, selector):
        """Click or tap, and wait until the table has answered."""
        self.press(selector)
        self.settle()

    def click_at_once(self, selector):
        """For a page that nobody else changes. Waiting until it stands still costs a third more."""
        spot = self.page.evaluate(FREE_MIDDLE, selector)
        if spot is None:  # out of sight or covered
            self.press(selector)
        elif self.phone:
            self._tap(spot, lambda: self.page.touchscreen.tap(*spot))
        else:
            self.page.mouse.click(*spot)
        self.settle()

    def key(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def settle(self):
        self.page.evaluate(ANSWERED)  # the page gives up on a request after a minute

    def follow(self, selector):
        """Click something that leads to another table."""
        with self.page.expect_navigation():
            self.press(selector)
        self.arrive()

    def arrive(self):
        self.page.locator('#table[data-live="true"]').wait_for()

    def go(self, address):
        self.page.goto(address)
        self.arrive()

    def confirm(self):
        """Say yes to the question or warning that is up, and give its words."""
        expect(self.find("#question")).to_be_visible()
        question = self.find("#question-text").inner_text()
        with self.page.expect_response("**/do/*"):
            self.press('#question [value="yes"]')
        self.settle()
        return question

    def decline(self):
        self.click('#question [value=""]')
        expect(self.find("#question")).to_be_hidden()

    def new_table(self, game, seats, deal=None, options=None):
        """By the form. `seats` maps each name to "here", "open" or a bot's level."""
        self.page.goto(f"/new/{game}/")
        self.page.check(f'[name="seats"][value="{len(seats)}"]')
        for seat, (name, occupant) in enumerate(seats.items()):
            self.page.fill(f'[name="name_{seat}"]', name)
            self.page.select_option(f'[name="occupant_{seat}"]', occupant)
        if deal is not None or options:
            self.press("summary")
            self.page.fill('[name="deal"]', "" if deal is None else str(deal))
        for name, value in (options or {}).items():
            field = self.find(f'[name="{name}"]')
            field.set_checked(value) if isinstance(value, bool) else field.select_option(str(value))
        self.follow("#start")

    def send_form(self, address, fields):
        """Get to a table without loading and filling in the form, where that is not the point."""
        request = self.context.request
        request.get(self.url)
        [csrf] = [each["value"] for each in self.context.cookies() if "csrf" in each["name"]]
        fields = {**fields, "csrfmiddlewaretoken": csrf}
        answer = request.post(address, multipart=fields, max_redirects=0)
        assert answer.status == 302, answer.text()
        self.go(answer.headers["location"])

    def open_table(self, game, seats, deal=""):
        """As `new_table` does, with the usual options."""
        fields = spieltisch.new(game, list(seats)).options.as_dict()
        fields |= {f"occupant_{seat}": "here" for seat in range(MOST_SEATS)}
        for seat, (name, occupant) in enumerate(seats.items()):
            fields |= {f"name_{seat}": name, f"occupant_{seat}": occupant}
        fields |= {"seats": len(seats), "deal": deal, "hints": True}
        self.send_form(f"/new/{game}/", {name: str(value) for name, value in fields.items()})

    def join(self, invitation, name):
        self.send_form(invitation, {"name": name, "seats_held": "0"})

    def open_game(self, match):
        """As "Open a game file" does, with everybody at this screen."""
        self.send_form("/open", {"file": _file("game.json", json.dumps(match.record()).encode())})

    def upload(self, name, content):
        self.page.goto("/")
        with self.page.expect_navigation():
            self.page.set_input_files('[name="file"]', _file(name, content))

    @property
    def played(self):
        """How many actions stand at the moment shown."""
        return int(self.page.evaluate("document.getElementById('table').dataset.played"))

    def wait_for_played(self, played):
        self.page.locator(f'#table[data-played="{played}"]').wait_for()

    def serious_violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
            self.page.evaluate(PARSING_ONCE)
        return self.page.evaluate(SERIOUS_VIOLATIONS)

    def first_of(self, *selectors):
        """The first of these CSS selectors that finds anything, in one trip to the browser."""
        return self.page.evaluate("all => all.find((s) => document.querySelector(s))", [*selectors])

    def scrolls_sideways(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") > width
