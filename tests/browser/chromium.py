"""The system's Chromium, or else the one that Playwright has installed."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The headless shell is the same engine, and takes less time over each page.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A request to another host fails, and so leaves an error on the console.
NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SMALL_PHONE = {"width": 360, "height": 640}


@contextmanager
def chromium(*options, **environment):
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, NAMES)), None)
        browser = playwright.chromium.launch(
            executable_path=program, args=[NO_OTHER_HOST, *options], env=os.environ | environment
        )
        yield browser
        browser.close()
