"""What the API takes and gives."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

MOST_ITEMS = 20
"""Of a list or an object. Pydantic would word an error for each, and take over a second."""

Action = Annotated[dict[str, Any], Field(examples=[{"type": "play_card", "value": 5}])]


class Sent(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _is_small(cls, sent: object) -> object:
        if isinstance(sent, dict) and len(sent) > MOST_ITEMS:
            raise ValueError(f"it has over {MOST_ITEMS} fields")
        return sent


class NewSeat(Sent):
    name: str
    bot: str | None = Field(None, description="`random`, `easy`, `normal`, `hard` or `expert`")


class NewTable(Sent):
    game: str = Field(examples=["salamanca"])
    seats: list[NewSeat] = Field(
        max_length=MOST_ITEMS, examples=[[{"name": "Ann"}, {"name": "Robo", "bot": "normal"}]]
    )
    options: dict[str, Any] | None = Field(None, examples=[{}])
    seed: int | None = Field(None, description="Every seat is told that the deal was chosen")


class Versioned(Sent):
    version: int = Field(description="The version that the caller has seen")


class MoveRequest(Versioned):
    action: Action


class Answer(Versioned):
    agree: bool


class Successor(Sent):
    name: str = Field("", description="By default the name stays")
    bot: str | None = None


class SeatLink(BaseModel):
    name: str
    token: str | None
    url: str | None


class OpenedTable(BaseModel):
    id: str
    url: str
    host_token: str
    seats: list[SeatLink]


class UndoRequest(BaseModel):
    seat: int | None = Field(description="Who asks; null for a host with no seat")
    to: int = Field(description="How many actions would stand")
    needs: list[int] = Field(description="The seats that have yet to agree")


class Error(BaseModel):
    message: str
    rule: str | None = Field(None, description="The rule that an action breaks")


class Position(BaseModel):
    version: int
    to_act: int | None
    is_over: bool
    view: dict[str, Any]
    legal_actions: list[Action]
    deal_chosen: bool = Field(description="Somebody can know the deal")
    undo_request: UndoRequest | None
    fault: Error | None = Field(description="Why a stored game replays no further than this")


class ChatText(Sent):
    text: str


class ChatLine(BaseModel):
    name: str = Field(description="Empty for a host with no seat")
    text: str
    version: int
