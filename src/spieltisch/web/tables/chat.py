"""Talk at the table."""

import unicodedata

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError, TooLarge
from spieltisch.web.players.models import Player
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Message

LONGEST_MESSAGE = 500
MOST_MESSAGES = 5_000


def say(loaded: LoadedTable, access: Access, text: str, player: Player | None = None) -> None:
    access.check_at_table()
    if len(text) > LONGEST_MESSAGE:
        message = _("A message can have at most {limit} characters.")
        raise TooLarge(message.format(limit=LONGEST_MESSAGE))
    text = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    if not text:
        raise RequestError(_("The message is empty."))
    table = loaded.table
    if table.messages.count() >= MOST_MESSAGES:
        raise TooLarge(_("The chat of this table is full."))
    name = ", ".join(loaded.names(access.seats))
    line = Message(table=table, version=table.version, name=name, text=text, player=player)
    amend(table, line.save)
