"""Nothing is wider than a small phone, in German and with a font wider than any usual one."""

import spieltisch
from spieltisch.core.values import EndGame
from tests.browser.chromium import SMALL_PHONE
from tests.chesapeake.recorded import WALKTHROUGH

TOO_WIDE = """() => {
  document.body.style.letterSpacing = "0.08em";
  for (const details of document.querySelectorAll("details")) details.open = true;
  return [...document.querySelectorAll("html, #sheet, .panel")]
    .filter((part) => part.scrollWidth > part.clientWidth)
    .map((part) => part.id);
}"""


def test_wide_letters_make_nothing_scroll_sideways(person):
    ann = person(phone=True, language="de")
    ann.page.set_viewport_size(SMALL_PHONE)
    for page in ("new", "rules", "learn"):
        for game in ("salamanca", "18chesapeake"):
            ann.page.goto(f"/{page}/{game}/")
            assert ann.page.evaluate(TOO_WIDE) == [], (page, game)

    salamanca = spieltisch.new("salamanca", ["Ann", "Ben"], options={"final_scoring": "full"})
    for match in (salamanca, spieltisch.load(WALKTHROUGH, until=68)):
        ann.open_game(match)
        ann.click("#tab-reference")
        assert ann.page.evaluate(TOO_WIDE) == []
        match.play(EndGame())
        ann.open_game(match)
        assert ann.page.evaluate(TOO_WIDE) == []
