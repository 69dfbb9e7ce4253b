"""Whatever a program sends, the API answers in JSON, and a refusal changes nothing."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from spieltisch.web.tables.models import Table
from tests.web.tables import sit_down

AWKWARD = [-1, 2**31, 2**63, 10**400, "\x00", "\ud800", "{0}", "x" * 5000, "a" + "\u0301" * 5000]
WORDS = ["type", "seat", "name", "bot", "easy", "salamanca", "18chesapeake", "pass", "end_game"]
texts = st.sampled_from(WORDS) | st.text(max_size=5)
anything = st.recursive(
    st.none() | st.booleans() | st.integers(0, 9) | st.floats() | texts | st.sampled_from(AWKWARD),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


def spoil(data, value):
    """That value with one part, at any depth, replaced or added."""
    if isinstance(value, dict) and data.draw(st.integers(0, 9)) < 9:
        key = data.draw(st.sampled_from([*value, *value, "x" * 5000, "\ud800"]))
        return value | {key: spoil(data, value.get(key))}
    if isinstance(value, list) and value and data.draw(st.integers(0, 3)) < 3:
        return [spoil(data, value[0]), *value[1:]]
    return data.draw(st.sampled_from(AWKWARD) | anything)


@pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_no_body_raises_and_a_refusal_is_short_and_changes_nothing(db, client, game, data):
    loaded = sit_down(game)
    match, table = loaded.match, loaded.table
    seat, host = loaded.seats[match.to_act].token, table.host_token
    seats = [{"name": "Ann", "bot": "easy"}, {"name": "Ben"}]
    action = data.draw(st.sampled_from(match.legal_actions())).as_dict()
    requests = {
        "": (host, {"game": game, "seats": seats, "seed": 1, "options": match.options.as_dict()}),
        "/ID/actions": (seat, {"version": 0, "action": action}),
        "/ID/undo": (seat, {"version": 0}),
        "/ID/undo/answer": (seat, {"version": 0, "agree": True}),
        "/ID/chat": (seat, {"text": "Hello"}),
        "/ID/seats/1": (host, {"name": "Eve", "bot": "easy"}),
    }
    path = data.draw(st.sampled_from(list(requests)))
    token, body = requests[path]
    before = Table.objects.count(), table.revision
    answer = client.post(
        "/api/tables" + path.replace("ID", table.id),
        json.dumps(spoil(data, body)),
        "application/json",
        headers={"Authorization": f"Bearer {token}"},
    )
    if answer.status_code >= 300:
        assert answer.status_code in (403, 409, 413, 422)
        assert 0 < len(answer.json()["message"]) < 500
        assert (Table.objects.count(), Table.objects.get(id=table.id).revision) == before


@pytest.mark.parametrize(
    ("query", "status"),
    [("after=" + "9" * 5000, 422), ("wait=-1", 422), ("&".join(["a=1"] * 2000), 400)],
    ids=["long", "negative", "many"],
)
def test_a_query_that_cannot_be_read_is_refused_in_json(table, query, status):
    answer = table.call("GET", f"?{query}")
    assert (answer.status_code, bool(answer.json()["message"])) == (status, True)
