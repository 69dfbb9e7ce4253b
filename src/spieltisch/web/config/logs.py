"""Log lines that can be shown to anyone."""

import logging
import re


class Discreet(logging.Formatter):
    """Drops tokens and passwords. A table's id lets one watch, so only its start is left."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        line = re.sub(r"(?<=://)[^/\s]+@", "[password]@", super().format(record))
        line = re.sub(r"[0-9a-f]{33,}", "[token]", line, flags=re.IGNORECASE)
        return re.sub(r"([0-9a-f]{6})[0-9a-f]{26}", r"\1", line)
