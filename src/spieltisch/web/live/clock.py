"""Looks after the deadlines."""

import asyncio
import logging

from django.conf import settings

from spieltisch.web.common.threads import BACKGROUND, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.tables import deadlines

log = logging.getLogger(__name__)


async def keep_time() -> None:
    while True:
        await asyncio.sleep(min(max(settings.ALERTS_AFTER / 2, 0.1), 30))
        try:
            for table_id in await in_thread(BACKGROUND, deadlines.tables_on_the_clock)():
                await in_thread(BACKGROUND, deadlines.enforce)(table_id)
        except Exception as error:
            if not health.diagnose(error):
                log.exception("could not look after the deadlines")
