"""Talk at the table."""

import unicodedata

from spieltisch.core.language import gettext as _
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.errors import TableError, TooLarge
from spieltisch.web.tables.models import Message
from spieltisch.web.tables.sitting import Sitting, Visitor

LONGEST_MESSAGE = 500
MOST_MESSAGES = 5_000


def say(sitting: Sitting, visitor: Visitor, text: str) -> None:
    visitor.check_at_table()
    if len(text) > LONGEST_MESSAGE:
        message = _("A message can have at most {limit} characters.")
        raise TooLarge(message.format(limit=LONGEST_MESSAGE))
    text = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    if not text:
        raise TableError(_("The message is empty."))
    table = sitting.table
    if table.messages.count() >= MOST_MESSAGES:
        raise TooLarge(_("The chat of this table is full."))
    line = Message(table=table, version=table.version, name=sitting.name_of(visitor), text=text)
    amend(table, line.save)
