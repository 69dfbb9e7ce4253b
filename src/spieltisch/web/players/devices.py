"""Signing a device in and out."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any, cast

from django.contrib.sessions.backends import db
from django.db.models import Q
from django.utils import timezone

from spieltisch.core import language
from spieltisch.web.database.failures import NotStored
from spieltisch.web.database.transactions import storing
from spieltisch.web.players import passes
from spieltisch.web.players.identity import change, deleting, devices_changed, merge, signed_out
from spieltisch.web.players.models import Device, Pass, Player, Seen, session_end

SEEN_WITHIN = timedelta(hours=1)
# The first that a browser's User-Agent names counts, since each also names its forebears.
BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Samsung": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")


class SessionStore(db.SessionStore):
    """Django's sessions, each of which is a `Device`."""

    def __init__(self, session_key: str | None = None, player: Player | None = None) -> None:
        super().__init__(session_key)
        self._player = player

    @classmethod
    def get_model_class(cls) -> type[Device]:
        return Device

    def _get_new_session_key(self) -> str:
        return secrets.token_hex(20)  # as every token, so that the log drops it

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return super().decode(session_data) if session_data else {}

    def create_model_instance(self, data: dict[str, Any]) -> Device:
        new = cast(Device, super().create_model_instance(data))
        stored = Device.objects.select_for_update().filter(session_key=new.session_key).first()
        if stored is None:
            new.player_id = self._player.id if self._player else ""
            return new
        stored.session_data = new.session_data
        return stored


def leave_word(browser: str, **words: str) -> None:
    """For the page to which a form leads, so that reloading it repeats nothing."""
    session = SessionStore(browser)
    session.update(words)
    if session.session_key:
        with storing():
            session.save()


def take_words(device: Device) -> dict[str, str]:
    words = SessionStore().decode(device.session_data)
    if device.session_data:
        with suppress(NotStored), storing():
            Device.objects.filter(session_key=device.session_key).update(session_data="")
    return words


def device_at(browser: str) -> Device | None:
    return Device.objects.select_related("player").filter(session_key=browser).first()


def visiting(browser: str, user_agent: str) -> Device | None:
    """As `device_at`, noting now and then what it is and that it was seen."""
    device = device_at(browser)
    if device and (not device.label or timezone.now() - device.last_seen > SEEN_WITHIN):
        device.label, device.expire_date = _label(user_agent), session_end()
        with suppress(NotStored), storing():
            same = Device.objects.filter(session_key=browser)
            same.update(label=device.label, expire_date=device.expire_date)
            if not device.player.language:
                change(device.player, language=language.current())
    return device


def _label(user_agent: str) -> str:
    browser = next((name for sign, name in BROWSERS.items() if sign in user_agent), "Browser")
    return ", ".join([browser, *[name for name in SYSTEMS if name in user_agent][:1]])


def note_seen(browser: str, *shown: str) -> None:
    with storing():
        for device in Device.objects.select_for_update().filter(session_key=browser):
            new = (Seen(device=device, player_id=device.player_id, secret=one) for one in shown)
            Seen.objects.bulk_create(new, ignore_conflicts=True)


def sign_in(browser: str, found: Pass, borrowed: bool) -> str:
    """Gives the browser's cookie from now on. What it had is merged, unless it is only lent."""
    player = found.player
    with storing():
        passes.use_up(found)
        if (device := device_at(browser)) is None:
            session = SessionStore(player=player)
            session.create()
            browser = str(session.session_key)
        elif device.player != player:
            _take_over(device, player, borrowed)
        if found.expires is None:
            note_seen(browser, found.digest)
    return browser


def _take_over(device: Device, player: Player, borrowed: bool) -> None:
    if device.lender_id:
        sign_out(device, device.player)
    elif not borrowed:
        merge(player, device.player)
        player.lent.filter(player=player).update(lender=None)
        devices_changed.send(None, player=player)
        return
    if (owner := device.player) != player:
        device.player, device.lender, device.session_data = player, owner, ""
        device.save()
        devices_changed.send(None, player=owner)
    devices_changed.send(None, player=player)


def sign_out(device: Device, player: Player, is_lost: bool = False) -> None:
    """It is that player's no longer, whether they have borrowed it, lent it or own it.

    The recovery link ends only with a lost device: whoever signs out may be counting on it.
    """
    with storing():
        if is_lost:
            passes.recovery_links(player, seen_on=device).delete()
        seen = player.seen.filter(device=device)
        shown = list(seen.values_list("secret", flat=True))
        seen.delete()
        if device.lender is None:
            device.delete()
        else:
            if device.lender != player:
                device.player, device.session_data = device.lender, ""
            device.lender = None
            device.save()
        passes.end_codes(player)
        is_last = not (devices_of(player) or passes.recovery_links(player))
        signed_out.send(None, player=player, secrets=shown, is_lost=is_lost, is_last=is_last)
        devices_changed.send(None, player=player)


def devices_of(player: Player) -> list[Device]:
    """With those that they have lent."""
    return list(Device.objects.filter(Q(player=player) | Q(lender=player)).order_by("-expire_date"))


def delete_player(player: Player) -> None:
    deleting.send(None, player=player)
    with storing():
        for device in player.devices.all():
            sign_out(device, player)
        player.delete()
