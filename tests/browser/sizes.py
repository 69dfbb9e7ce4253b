"""Looking at one page at every size. With SCREENSHOTS set to a folder, it keeps the pictures."""

import os
import re
from collections import defaultdict
from pathlib import Path

from tests.browser.chromium import SMALL_PHONE

TOUCH = [(768, 1024), (844, 390), (390, 720), (375, 553), (360, 640)]
MOUSE = [(1920, 1080), (1366, 680)]
FEW = [(1366, 680), (844, 390), (360, 640)]
FAULTS = Path(__file__).with_name("faults.js").read_text()
LOOK = f"""async (leastPlace) => [
    await ({FAULTS})(leastPlace),
    ...["#tabs", "#board > svg"].map((part) => {{
        const {{ width, height }} = document.querySelector(part).getBoundingClientRect();
        return [Math.round(width), Math.round(height)];
    }}),
]"""
# The prompt, and the controls that there are, less their numbers and the names of pieces.
KIND = """() => {
    const kinds = [...document.querySelectorAll("#controls [id]")].map(({ id }) =>
        id.replace(/^sal-/, "").split("-")[0]);
    return document.getElementById("prompt").textContent.split(":").pop() + [...new Set(kinds)];
}"""
FOLDER = os.environ.get("SCREENSHOTS")


class Inspector:
    """Notes every fault, so that one run tells them all."""

    def __init__(self, person, least_place):
        self.person, self.least_place = person, least_place
        self.device = person.context.new_cdp_session(person.page)
        self.faults, self.looks, self.has_touch = defaultdict(list), 0, True
        self.seen = set()
        self.bars, self.boards = defaultdict(set), defaultdict(set)
        person.page.set_viewport_size(SMALL_PHONE)

    def look(self, title, sizes=(*MOUSE, *TOUCH)):
        page = self.person.page
        self.looks += 1
        for size in sizes:
            self._touch(size not in MOUSE)
            page.set_viewport_size({"width": size[0], "height": size[1]})
            faults, bar, board = page.evaluate(LOOK, self.least_place)
            for fault in faults:
                self.faults[fault].append((title, f"{size[0]}x{size[1]}"))
            if "200%" not in title:
                self.bars[size].add(tuple(bar))
                self.boards[size].add(tuple(board))
            if FOLDER:
                name = re.sub(r"\W+", "-", f"{self.looks:02} {title} {size[0]}x{size[1]}")
                page.screenshot(path=Path(FOLDER, f"{name}.png"))

    def _touch(self, enabled):
        if enabled != self.has_touch:
            self.has_touch = enabled
            self.device.send("Emulation.setTouchEmulationEnabled", {"enabled": enabled})

    def looking_before(self, title):
        """Gives a way to press a control, which first looks at any new kind of page."""

        def press(selector):
            kind = self.person.page.evaluate(KIND)
            if kind not in self.seen and "#question" not in selector:
                self.seen.add(kind)
                self.look(f"{title} before {selector.partition('[')[0]}")
            self.person.click_at_once(selector)

        return press

    def look_at_tabs(self):
        """But for the review, which would set the server thinking."""
        tabs = self.person.find("#tabs [data-open-tab]:not(#tab-board, #tab-review)")
        for tab in tabs.evaluate_all("all => all.map((tab) => tab.id)"):
            self.person.click(f"#{tab}")
            self.look(tab, FEW)
        self.person.click("#tab-menu")
        self.look("menu", FEW[1:])
        self.person.click("#tab-menu")

    def look_with_large_text(self, title):
        """At 200%, as a browser's setting makes it. Then one may have to scroll."""
        self.device.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        self.look(f"{title} at 200%", FEW)
        self.device.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})

    def finish(self):
        told = [
            " | ".join([fault, *(", ".join(dict.fromkeys(some)) for some in zip(*at, strict=True))])
            for fault, at in self.faults.items()
        ]
        assert not told, "\n".join(["", *told])
        assert all(len(bars) == 1 for bars in self.bars.values()), "the bar of tabs changes"
