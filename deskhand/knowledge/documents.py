"""A document, cut into passages that are short enough to quote and to embed."""

import os
import re
from pathlib import Path, PurePosixPath

from pydantic import Field
from semantic_text_splitter import TextSplitter

from deskhand.core.errors import InvalidInput
from deskhand.core.model import Record
from deskhand.core.text import Language, clean, cut_text, is_language, language_of, nearest
from deskhand.importing.files import read_bytes, read_text
from deskhand.knowledge.formats.sections import Outline, Section
from deskhand.knowledge.formats.text import from_markdown, from_plain_text

SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".pdf", ".docx")
MOST_BYTES = 30_000_000  # of a PDF or a Word document, which is mostly pictures

_MOST_CHARACTERS: dict[Language, int] = {"en": 800, "zh": 300, "ja": 400}
_MOST_LABEL_BYTES = 400
_LANGUAGE_IN_NAME = re.compile(r"\.([a-z]{2})(?=\.\w+$)")


class Piece(Record, frozen=True):
    section_no: int
    part: int
    section: str
    keywords: str
    text: str


class Document(Record, frozen=True):
    name: str
    family: str
    language: Language
    title: str
    pieces: list[Piece]
    left_out: str = Field(default="", exclude=True)  # what could not be read, and why


def parse_document(name: str, text: str) -> Document:
    """`name` is a file's name, such as returns.zh.md, and identifies it within its pack."""
    name, text = clean(name), clean(text)
    is_plain = name.lower().endswith(".txt")
    return _document(name, from_plain_text(text) if is_plain else from_markdown(text), text)


def one_section(name: str, heading: str, text: str, keywords: list[str]) -> Document:
    """An entry of an FAQ: plain text under its heading, with nothing in it read as markup."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    title = "常见问题" if language_of(text) == "zh" else "FAQ"
    return _document(name, Outline(title, [Section((heading,), lines, keywords)]))


# The readers below are slow to import, and most commands need none of them.


def parse_html(name: str, html: str, title: str = "") -> Document:
    from deskhand.knowledge.formats.html import from_html

    outline = from_html(clean(html), name)
    return _document(name, outline._replace(title=clean(title).strip() or outline.title))


def parse_pdf(name: str, raw: bytes) -> Document:
    from deskhand.knowledge.formats.pdf import from_pdf

    return _document(name, from_pdf(raw, name))


def parse_word(name: str, raw: bytes) -> Document:
    from deskhand.knowledge.formats.word import from_word

    return _document(name, from_word(raw, name))


def _document(name: str, outline: Outline, text: str = "") -> Document:
    name, (title, sections, left_out) = clean(name), outline
    text = text or " ".join(line for section in sections for line in section.lines)
    family, named = _family_and_language(name)
    language = named or language_of(text) or "en"
    splitter = TextSplitter(_MOST_CHARACTERS[nearest(_MOST_CHARACTERS, language)])
    pieces = [
        Piece(
            section_no=number,
            part=part,
            section=_label(" › ".join(section.headings)),
            keywords=_label(" ".join(section.keywords)),
            text=chunk,
        )
        for number, section in enumerate(section for section in sections if section.lines)
        for part, chunk in enumerate(splitter.chunks("\n".join(section.lines)))
    ]
    if not pieces:
        raise InvalidInput(f"{name} has no text to search. Write some under its headings.")
    title = _label(title or PurePosixPath(family).stem)
    return Document(
        name=name, family=family, language=language, title=title, pieces=pieces, left_out=left_out
    )


def find_documents(path: Path) -> dict[str, Path]:
    """A file, or the documents anywhere in a folder, by the names to store them under."""
    if not path.is_dir():
        return {path.name: path}
    return {name: file for name, file in _entries(path).items() if not _why_skipped(file)}


def find_skipped(folder: Path) -> dict[str, str]:
    """What else a folder holds, by name, and why it is no document."""
    reasons = {name: _why_skipped(file) for name, file in _entries(folder).items()}
    return {name: reason for name, reason in reasons.items() if reason}


def _entries(folder: Path) -> dict[str, Path]:
    """Its files, and the folders within it that are not entered."""
    entries: dict[str, Path] = {}
    for entry in sorted(folder.iterdir()):
        is_open = entry.is_dir() and not entry.is_symlink() and os.access(entry, os.R_OK | os.X_OK)
        if is_open and not entry.name.startswith("."):
            entries |= {f"{entry.name}/{name}": file for name, file in _entries(entry).items()}
        else:
            entries[entry.name] = entry
    return entries


def _why_skipped(path: Path) -> str | None:
    if path.name.startswith("."):
        return "its name starts with a dot, so it is hidden."
    if not path.is_file():
        return "it is a link, or cannot be opened. Import what it holds by itself."
    return _why_unreadable(path)


def _why_unreadable(path: Path) -> str | None:
    if path.suffix.lower() == ".doc":
        return "it is in Word's old .doc format. Save it as .docx."
    if path.suffix.lower() not in SUFFIXES:
        return "it is not Markdown, plain text, HTML, PDF or Word (.docx). Save it as one of those."
    return None


def read_document(name: str, path: Path) -> Document:
    if reason := _why_unreadable(path):
        raise InvalidInput(f"Cannot import {path}: {reason}")
    match path.suffix.lower():
        case ".pdf":
            return parse_pdf(name, read_bytes(path, MOST_BYTES))
        case ".docx":
            return parse_word(name, read_bytes(path, MOST_BYTES))
        case ".html" | ".htm":
            from deskhand.knowledge.formats.html import decode_html

            return parse_html(name, decode_html(read_bytes(path), name))
        case _:
            return parse_document(name, read_text(path))


def _family_and_language(name: str) -> tuple[str, Language | None]:
    if (named := _LANGUAGE_IN_NAME.search(name)) and is_language(named[1]):
        return _LANGUAGE_IN_NAME.sub("", name), named[1]
    return name, None


def _label(text: str) -> str:
    return cut_text(text, _MOST_LABEL_BYTES, "…")
