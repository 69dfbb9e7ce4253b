"""Two games of Salamanca that differ only in what Ann and a spectator may not know."""

import json
import re
from functools import cache
from itertools import count, product
from random import Random

import spieltisch
from spieltisch.salamanca.actions import Give, PlayCard, Swap
from spieltisch.salamanca.components import STAR_TILES
from spieltisch.web.tables.moves import skip_forced
from tests.forked import ForkedServer
from tests.hosting.remote import CSRF, NAMES, Page, Table, running_first

ANN, BEN = 0, 1
MOVES = 36
IDS_TOKENS_AND_TIMES = [
    "[0-9a-f]{32,40}",
    r'csrfmiddlewaretoken" value="\w+',
    r"line-chat-\d+",
    r"notes-[0-9a-f]{24}",  # this and the next are digests of the table's id
    r'data-key=\\"[0-9a-f]{24}',
    r'"(overlay|banners|notices|log)": ?"[0-9a-f]{24}"',  # digests of ids and times
    r'data-time=\\*"\d+',
    r'"seconds": ?\[[\d, ]+\]',
    r"[0-9]+ (second|minute)s? ago",
    r"'date', '[^']+ GMT",
    r"expires=[^;]+ GMT",
]
# A plan deals afresh, by chance. With that chance fixed, only a secret could make it differ.
# The look for unannounced changes goes by the clock. Between a socket's opening and its first
# report, it would send who is present in a message of its own.
NO_CHANCE = """
import secrets, sys
secrets.randbits = lambda bits: 7
if hub := sys.modules.get("spieltisch.web.live.hub"):  # a worker has none
    hub.CHECK_SECONDS = 3600
"""


def masked(text):
    for pattern in IDS_TOKENS_AND_TIMES:  # one at a time takes far less than all at once
        text = re.sub(pattern, "*", text)
    return text


def redealt(setup, chance):
    """With other cards for all but Ann, other draws, and another bottom half of the pile."""
    mine, *others = setup["hands"]
    cards = [card for hand in others for card in hand]
    chance.shuffle(cards)
    hands = [mine, *(sorted(cards[n :: len(others)]) for n in range(len(others)))]
    pile, stars = setup["pile"], len(STAR_TILES)
    pile = pile[:32] + pile[32:-stars][::-1] + pile[-stars:][::-1]
    return setup | {"hands": hands, "pile": pile, "draws": setup["draws"][::-1]}


def look_alike(matches):
    one, other = matches
    return all(one.view(seat) == other.view(seat) for seat in (ANN, None))


def after(match, action):
    match = match.copy()
    match.play(action)
    skip_forced(match)
    return match


def next_pair(matches, chance):
    """A move for each game that looks the same from outside; a swap of cards if there is one."""
    legal = [match.legal_actions() for match in matches]
    pairs = [(a, b) for a, b in product(*legal) if a == b or type(a) is type(b) is Give]
    chance.shuffle(pairs)
    pairs.sort(key=lambda pair: pair[0] not in (PlayCard(6), Swap(1), Swap(2), Swap(3)))
    return next((pair for pair in pairs if look_alike(map(after, matches, pair))), None)


@cache
def twins():
    """Each game's start and moves. They include a swap in which different cards change hands."""
    for seed in count():
        chance, first = Random(seed), spieltisch.new("salamanca", NAMES, seed=seed)
        setup = redealt(first.record()["setup"], chance)
        matches = starts = [first, spieltisch.new("salamanca", NAMES, setup=setup)]
        pairs = []
        while len(pairs) < MOVES and (pair := next_pair(matches, chance)):
            matches = list(map(after, matches, pair))
            pairs.append(pair)
        if len(pairs) == MOVES and any(a != b for a, b in pairs):
            return list(zip(starts, zip(*pairs, strict=True), strict=True))
    raise AssertionError


class Witness(Page):
    """Keeps all that it is sent."""

    def __init__(self, table, who):
        self.table, self.who, self.heard = table, who, []
        super().__init__(table, who)

    def note(self, what, text):
        self.heard.append((what, masked(text)))

    def request(self, method, path, headers=None, **request):
        answer = super().request(method, path, headers, **request)
        # Its length follows from the body.
        headers = [line for line in answer.headers.multi_items() if line[0] != "content-length"]
        headers = re.sub(r"spieltisch_csrf=\w+", "*", str(headers))
        self.note(masked(path), f"{answer}{headers}{answer.text}")
        return answer

    def receive(self):
        message = super().receive()
        self.note("socket", json.dumps(message))
        return message

    def call(self, method, path="", **request):
        token = (
            {} if self.who is None else {"Authorization": f"Bearer {self.table.tokens[self.who]}"}
        )
        return self.request(method, f"/api/tables/{self.table.id}{path}", token, **request)

    def pry(self):
        """Everything that can be asked for without changing the table."""
        version, played = self.shown["version"], self.shown["state"]["played"]
        for path in ("/", self.path, f"{self.path}download", f"{self.path}review/rounds.csv"):
            self.request("GET", path)
        for tab in [*re.findall(r'data-open-tab="(\w+)"', self.shown["regions"]["tabs"]), "result"]:
            self.do("look", {"tab": tab, "payments": True, "lines": 500})
        for at, seat in zip(range(0, played, 9), count()):
            self.do("look", {"at": at, "seat": seat})
        self.do("play_on", seat=BEN, to="easy")
        self.call("GET", "/record")
        self.call("GET", "/chat")
        for action in ({"type": "give", "value": 1}, {"type": "play_card", "value": 99}):
            self.do("move", action=action)
            self.call("POST", "/actions", json={"version": version, "action": action})

    def plan(self):
        plan = self.do("plan").json()["go"]
        self.request("GET", plan)
        self.request("GET", f"{plan}download")
        self.do("look", {"tab": "tiles"}, at=plan)


def open_from_file(server, match):
    host, file = Page(Table(server, "", {})), {"file": ("game.json", json.dumps(match.record()))}
    host.path = host.request("POST", "/open", {"X-CSRFToken": CSRF}, files=file).headers["Location"]
    links = host.request("GET", f"{host.path}links").text
    table = Table(server, host.path.split("/")[2], {"host": re.findall(r"/k/(\w+)", links)[-1]})
    for seat in range(len(NAMES)):
        table.tokens[seat] = table.post(f"/seats/{seat}", "host").json()["token"]
    return table


def all_that_is_sent(server, start, moves):
    table = open_from_file(server, start)
    ben = Page(table, BEN)
    with Witness(table, ANN) as ann, Witness(table, None) as spectator:

        def everybody_looks():
            position = table.seen_by()
            for witness in ann, spectator:
                witness.reaches(position["version"])
                witness.call("GET")
            return position

        position = everybody_looks()
        for number, action in enumerate(moves):
            move = {"version": position["version"], "action": action.as_dict()}
            table.post("/actions", position["to_act"], **move).raise_for_status()
            position = everybody_looks()
            if position["to_act"] == BEN and number < 10:
                assert "regions" in ben.do("hint", version=position["version"]).json()
                position = everybody_looks()
            if type(action) is Swap or number == len(moves) - 1:
                for witness in ann, spectator:
                    witness.pry()
                    witness.plan()
        for seat in range(len(NAMES)):
            table.post("/undo", seat, version=position["version"]).raise_for_status()
            while request := (position := everybody_looks())["undo_request"]:
                table.post(
                    "/undo/answer", request["needs"][0], version=position["version"], agree=True
                )
    return ann.heard, spectator.heard, [table.seen_by(seat)["view"]["hand"] for seat in range(4)]


def test_ann_and_a_spectator_are_sent_the_same_bytes_in_both_games(tmp_path):
    with ForkedServer(tmp_path / "data", **running_first(tmp_path, NO_CHANCE)) as server:
        (*one, hands), (*other, other_hands) = (all_that_is_sent(server, *game) for game in twins())
    assert hands != other_hands
    assert one[0] != one[1]
    for heard, heard_in_the_other in zip(one, other, strict=True):
        assert len(heard) > 100
        for sent, sent_in_the_other in zip(heard, heard_in_the_other, strict=True):
            assert sent == sent_in_the_other
    assert "Traceback" not in server.log.read_text()


def test_the_reason_that_the_log_gives_for_a_bots_move_tells_no_secret():
    def reasons(match, moves):
        for action in moves:
            for level in ("easy", "normal", "hard"):
                yield spieltisch.bot(level, seed=1).explain(match.view(match.to_act), action)
            match = after(match, action)

    one, other = (list(reasons(*game)) for game in twins())
    assert one == other
