"""A rulebook as one HTML page that prints well, with sheets of the pieces to cut out."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path

from interpreter.book.parts import Book, Entry
from interpreter.engine import Rules
from interpreter.knowledge.display.colours import COLOURS
from interpreter.knowledge.display.pictures import Pictures
from interpreter.knowledge.wording import HOLE, capitalised, wording_of
from interpreter.language.model import Kind
from interpreter.language.types import Named, text_of

_PER_SHEET = {"card": 9, "tile": 24, "token": 54}


def as_html(book: Book, cards_of: Rules | None = None) -> str:
    parts = [f"<h1>{escape(book.title)}</h1><p class=byline>{escape(book.byline)}</p><main>"]
    for chapter in book.chapters:
        parts.append(
            f"<section><h2>{escape(chapter.title)}</h2>{_list(chapter.entries, chapter.is_in_order)}</section>"
        )
    parts += ["</main>", *(_sheets(cards_of) if cards_of else ())]
    style = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")
    head = f'<meta charset=utf-8><meta name=viewport content="width=device-width"><title>{escape(book.title)}</title>'
    return "\n".join([f"<!doctype html>\n<html lang=en>{head}<style>{style}</style>", *parts, "</html>\n"])


def _list(entries: list[Entry], is_in_order: bool) -> str:
    tag = "ol" if is_in_order else "ul"
    return f"<{tag}>{''.join(map(_item, entries))}</{tag}>" if entries else ""


def _item(entry: Entry) -> str:
    parts = [f"<code>{part}</code>" if at % 2 else part for at, part in enumerate(escape(entry.text).split("`"))]
    term = f"<b>{escape(entry.term)}.</b> " if entry.term else ""
    mark = f"<mark>{entry.mark}</mark> " if entry.mark else ""
    return f"<li>{term}{mark}{''.join(parts)}{_list(entry.steps, entry.has_steps_in_order)}</li>"


def _sheets(game: Rules) -> Iterator[str]:
    """Every piece, at a real size. A picture is written once, as a style."""
    model, pictures, styles = game.model, Pictures(game), dict[str, str]()
    for name, sort in model.piece_types.items():
        shape = ((model.display.get("pieces") or {}).get(name) or {}).get("shape") or "card"
        faces = []
        for kind in (model.kinds[at] for at in sort.kinds):
            file = pictures.faces.get(name, {}).get(kind.text)
            art = f'<div class="art {styles.setdefault(file, f"art{len(styles)}")}"></div>' if file else ""
            faces += [_face(game, kind, art)] * len(kind.pieces)
        for start in range(0, len(faces), size := _PER_SHEET[shape]):
            yield f'<div class="sheet {shape}s">{"".join(faces[start : start + size])}</div>'
    for file, style in styles.items():
        media_type, content = pictures.read(file)
        yield f"<style>.{style}{{background-image:url(data:{media_type};base64,{b64encode(content).decode()})}}</style>"


def _face(game: Rules, kind: Kind, art: str) -> str:
    words, display = wording_of(game.model), game.model.display
    style = (display.get("pieces") or {}).get(kind.type.name) or {}
    names = {name: text_of(type, kind.values[name]) for name, type in kind.type.attributes.items()}
    given = {str(name): colour for name, colour in (display.get("colours") or {}).items()}
    sources = [kind.text, *([names[style["colour"]]] if style.get("colour") in names else names.values())]
    colours = (given.get(name) or name for name in sources)
    colour = next((COLOURS.get(each, each) for each in colours if each in COLOURS or each in given.values()), "silver")
    tables = [(type.enum, names[name]) for name, type in kind.type.attributes.items() if isinstance(type, Named)]
    printed = words.printed(kind, str(style.get("text") or ""))
    printed = HOLE.sub(lambda hole: words.label(names.get(hole[1], "")).replace("none", ""), printed).strip()
    name = words.kind(kind.index)
    title = escape(capitalised(printed if printed.lower().startswith(name.lower()) else name))
    lines = [
        printed * (escape(printed).lower() not in title.lower()),
        *(table.about.get(row, "") for table, row in tables),
    ]
    text = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
    middle = art or f"<div class=name>{title}</div>"
    return (
        f'<div class=piece><div class=band style="background:{escape(colour)}"></div><b>{title}</b>{middle}{text}</div>'
    )
