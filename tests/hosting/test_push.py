"""Web Push, against a service on loopback. The guard is tried on addresses as text only."""

import json
import re

import pytest
from django.utils import timezone

from spieltisch.web.alerts import letters, push, sending
from spieltisch.web.alerts.models import Channel, Letter
from spieltisch.web.common.errors import RequestError
from tests.hosting.pushing import PushService
from tests.web.tables import party
from tests.web.test_players import code_of, leave, named, second_device


@pytest.fixture
def service(monkeypatch, db):
    with PushService() as service:
        monkeypatch.setattr(push, "SERVICES", service.pattern)
        yield service


def subscribe(browser, service, name="phone"):
    return browser.post("/me/alerts/push", {"subscription": service.subscription(name)}).text


def try_it(browser):
    return browser.post("/me/alerts/test", {"channel": Channel.objects.get().id}).text


def send_all():
    Letter.objects.update(due=timezone.now())
    for letter, send in sending.take_due(10):
        sending.note_outcome(letter, send())


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:B_c-1",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA",
        "https://web.push.apple.com/QAbc",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b1%3d",
    ],
)
def test_the_browser_makers_services_are_known(endpoint):
    assert push.is_known_service(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.elsewhere.example/a",
        "https://fcm.googleapis.com@elsewhere.example/a",
        "https://elsewhere.example\\@fcm.googleapis.com/a",
        "https://elsewhere.example/fcm.googleapis.com/a",
        "https://elsewhere.example#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://127.0.0.1/a",
    ],
)
def test_no_other_address_is(endpoint):
    assert not push.is_known_service(endpoint)


def test_an_unknown_service_is_refused_when_subscribing_and_again_when_sending(
    service, monkeypatch
):
    subscribe(ann := named("Ann"), service)
    monkeypatch.undo()
    assert "test failed" in try_it(ann)
    assert "does not know the push service" in subscribe(ann, service)
    assert (service.received.empty(), Channel.objects.get().push) == (True, None)


def test_keys_that_are_none_are_refused(service):
    sent = json.loads(service.subscription("phone"))
    for keys in {}, {"p256dh": "AAAA", "auth": "AAAA"}, sent["keys"] | {"auth": "é"}:
        with pytest.raises(RequestError):
            push.read_subscription(json.dumps(sent | {"keys": keys}))


def test_a_turn_reaches_each_device_signed_and_encrypted_with_names_as_text(service):
    ann, _ben = party(2, name="<b>Ann</b>", title="[Friday](x)")
    key = re.search('data-key="(.+?)"', ann.get("/me/").text)[1]
    for device, name in (ann, "laptop"), (ann, "laptop"), (second_device(ann), "phone"):
        subscribe(device, service, name)
    letters.settle(ann.loaded.table.id, present=())
    send_all()
    message = {
        "title": "Spieltisch: [Friday](x)",
        "body": "<b>Ann</b>, it is your turn in 18Chesapeake.",
        "path": ann.address,
    }
    assert [service.next(), service.next()] == [
        (name, key, message) for name in ("laptop", "phone")
    ]
    assert (service.received.empty(), Letter.objects.count()) == (True, 0)


def test_a_failing_service_is_tried_five_times_but_not_after_the_move_is_made(service):
    ann, ben = party(2)
    service.status = 503
    subscribe(ann, service)
    letters.settle(ann.loaded.table.id, present=())
    for _look in range(7):
        send_all()
    assert service.received.qsize() == 5
    ben.do("nudge", confirmed=True)
    send_all()
    ann.move()
    send_all()
    assert (service.received.qsize(), Letter.objects.count()) == (6, 0)


def test_a_redirect_is_not_followed_and_an_ended_subscription_is_reported_and_left_alone(service):
    subscribe(ann := named("Ann"), service)
    service.status = 307
    assert "test failed" in try_it(ann)
    assert service.received.qsize() == 1
    service.status = 410
    for _time in range(2):
        assert "Notify me on this device" in try_it(ann)
    assert service.received.qsize() == 2
    assert "could not be delivered" in ann.get("/").text
    subscribe(ann, service, "again")
    assert "could not be delivered" not in ann.get("/").text


def test_signing_out_ends_the_notifications_of_that_player_on_that_device(service):
    ann, ben = named("Ann"), named("Ben")
    subscribe(ben, service)
    ben.post("/sign-in", {"code": code_of(ann), "how": "borrow"})
    subscribe(ben, service)
    leave(ben, "sign-out")
    assert Channel.objects.get().player.name == "Ben"
    leave(ben, "sign-out")
    assert not Channel.objects.exists()
