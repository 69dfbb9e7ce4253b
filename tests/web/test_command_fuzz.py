"""Whatever a page sends gets an answer or a sentence, never a fault."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import fields

from spieltisch.web.pages.table import base, views  # noqa: F401 (it registers the commands)
from spieltisch.web.pages.table.state import PageState
from spieltisch.web.tables.opening import HERE
from tests.web.tables import Browser, move_on, sit_down

WORDS = ["easy", "here", "open", "pass", "bid", "CV", "raise", "review", "result", "table", "e4"]
DRAFTS = ["hex=G7&tile=9", "piece=conde&aim=z9", "review=²", "sell=", "a&" * 1500, "private=%00"]
PLAIN = st.one_of(
    st.integers(-2, 4),
    st.sampled_from([None, True, 1e308, 2**31, 2**63, -(2**70), "\x00", "\ud800", *WORDS, *DRAFTS]),
    st.text(max_size=5),
)
KEYS = st.sampled_from(["type", "private", "price", "ceiling", "value", "seat"])
ANY = st.one_of(PLAIN, st.dictionaries(KEYS, PLAIN, max_size=3), st.lists(PLAIN, max_size=2))
FITTING = {
    int: st.integers(-2, 4) | st.just(2**63),
    bool: st.booleans(),
    str: st.sampled_from([*WORDS, *DRAFTS, "\x00"]),
}


def forms(struct):
    """Mostly of the right types, or few would get past the decoder."""
    values = {f.name: st.one_of(*[FITTING.get(f.type, ANY)] * 4, ANY) for f in fields(struct)}
    required = {f.name: values.pop(f.name) for f in fields(struct) if f.required}
    return st.fixed_dictionaries(required, optional=values)


# A hint would start a worker, and a deletion would leave nothing to try.
REQUESTS = st.one_of(
    st.tuples(st.just(name), forms(command.payload))
    for (_kind, name), command in [
        *base._commands.items(),
        ((None, "look"), base.Command(None, base.Payload)),
    ]
    if name not in ("hint", "delete")
)
STATES = st.one_of(
    st.just({}),
    *(st.fixed_dictionaries({f.name: FITTING.get(f.type, ANY)}) for f in fields(PageState)),
)


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
@pytest.mark.parametrize("kind", ["game", "plan", "lesson"])
def test_no_command_raises(game, kind):
    page = Browser().use(move_on(sit_down(game, [HERE] * 3), 3).table.host_token)
    if kind == "plan":
        page.do("plan")
    elif kind == "lesson":
        page.post(f"/learn/{game}/{base.screen_for(game).lessons()[0].key}")

    @settings(
        derandomize=True, database=None, deadline=None, max_examples=80 if kind == "game" else 25
    )
    @given(REQUESTS, STATES, st.booleans())
    def send(request, state, is_current):
        name, payload = request
        if is_current:
            payload["version"] = page.loaded.table.version
        body = json.dumps({"state": page.page["state"] | state, "payload": payload})
        answer = page.client.post(f"{page.address}do/{name}", body, "text/plain")
        assert answer.json().keys() & {"error", "regions", "go", "confirm"}

    send()
