"""Reads a file of notes in either format."""

import json

from clueless.companion.json_notes import read_json
from clueless.companion.notes import Notes
from clueless.companion.text_notes import read_text
from clueless.problem import Problem
from clueless.v1.edition_pb2 import Edition


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_notes(text: str, edition: Edition) -> Notes:
    """Raises a Problem that says where the notes are malformed, and how."""
    if not text.strip():
        raise Problem("The notes are empty.")
    return (read_json if text.lstrip()[0] in "{[" else read_text)(text, edition)
