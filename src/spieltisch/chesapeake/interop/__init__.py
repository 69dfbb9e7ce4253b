"""The game files of 18xx.games, in and out. docs/formats.md describes what is read and written."""

from spieltisch.chesapeake.interop.reading import read_export
from spieltisch.chesapeake.interop.writing import export

__all__ = ["export", "read_export"]
