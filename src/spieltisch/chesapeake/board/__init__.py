"""Hexes, tiles, stations, and what a corporation reaches."""

from spieltisch.chesapeake.board import wording as wording
from spieltisch.chesapeake.board.board import Board, Reach
from spieltisch.chesapeake.board.checks import lay_refusal, station_refusal
from spieltisch.chesapeake.board.faces import Face, Misfit, face, misfit, successors, upgrades
from spieltisch.chesapeake.board.grid import NEIGHBOURS, facing

__all__ = [
    "NEIGHBOURS",
    "Board",
    "Face",
    "Misfit",
    "Reach",
    "face",
    "facing",
    "lay_refusal",
    "misfit",
    "station_refusal",
    "successors",
    "upgrades",
]
