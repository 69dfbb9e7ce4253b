"""Log lines that can be shown to anyone."""

import logging
import re


class Discreet(logging.Formatter):
    """Drops tokens, and cuts a table's id, which lets one watch, down to a name for it."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        line = re.sub(r"[0-9a-f]{33,}", "[token]", super().format(record))
        return re.sub(r"([0-9a-f]{6})[0-9a-f]{26}", r"\1", line)
