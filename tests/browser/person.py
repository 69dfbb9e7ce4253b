"""Somebody at a browser of their own."""

import json
import math
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
DOUBLE_TAP_SECONDS = 0.45


class Person:
    def __init__(self, browser, url, phone=False, language="en", dark=False):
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
        )
        self.context.set_default_timeout(30_000)
        self.page = self.context.new_page()
        self.faults = []
        """Console errors, and requests to another host. A test that leaves any here fails."""
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_error)
        self.page.on("request", self._note_stranger)

    def _note_error(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _note_stranger(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"request to {request.url}")

    def expect_faults(self, *fragments):
        """Strike off console errors that the test itself caused, such as by stopping the server."""
        self.faults = [fault for fault in self.faults if not any(f in fault for f in fragments)]

    def find(self, selector):
        return self.page.locator(selector) if isinstance(selector, str) else selector

    def press(self, selector):
        """Click, or tap on a phone, and wait for nothing."""
        control = self.find(selector).filter(visible=True).first
        self._tap(control) if self.phone else control.click()

    def _tap(self, control):
        """Two quick taps on one spot are a double tap, whose second the page rightly ignores."""
        box = control.bounding_box()
        spot = box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if not spot or not self._tapped_at or math.dist(spot, self._tapped_at) < 30:
            time.sleep(max(0, self._tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        control.tap()
        self._tapped, self._tapped_at = time.monotonic(), spot

    def click(self, selector):
        """Click or tap, and wait until the table has answered."""
        self.press(selector)
        self.settle()

    def key(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def settle(self):
        self.page.locator('#table[aria-busy="true"]').wait_for(state="detached")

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

    def new_table(self, game, seats, deal=None, options=None):
        """`seats` maps each name to "here", "open" or a bot's level."""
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

    def join(self, invitation, name):
        self.page.goto(invitation)
        self.page.fill('[name="name"]', name)
        self.follow("#take-seat")

    def upload(self, name, content):
        self.page.goto("/")
        file = {"name": name, "mimeType": "application/json", "buffer": content}
        with self.page.expect_navigation():
            self.page.set_input_files('[name="file"]', file)

    def open_game(self, match):
        """Through "Open a game file", with everybody at this screen."""
        self.upload("game.json", json.dumps(match.record()).encode())
        self.arrive()

    @property
    def played(self):
        """How many actions stand at the moment shown."""
        return int(self.find("#table").get_attribute("data-played"))

    def wait_for_played(self, played):
        self.page.locator(f'#table[data-played="{played}"]').wait_for()

    def serious_violations(self):
        found = Axe().run(self.page).response["violations"]
        return [
            (violation["id"], node["html"][:200], node.get("failureSummary"))
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    def scrolls_sideways(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") > width
