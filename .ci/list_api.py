"""Prints the public API of some crates, one item to a line, from the pages that rustdoc wrote.

The pages are read, and not rustdoc's JSON, since they need no nightly compiler and have the items
that `retake` takes from its internal crates.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

# The methods of these sections are the item's own, or belong to a trait that it is.
OWN_METHODS = "#implementations-list .code-header, .methods .code-header"
IMPLS = (
    "#trait-implementations-list .impl > .code-header,"
    "#implementors-list .impl > .code-header,"
    "#foreign-impls ~ details .impl > .code-header,"
    "#foreign-impls ~ section.impl > .code-header,"
    "#synthetic-implementations-list .impl > .code-header"
)
UNPROMISED = re.compile(r"Freeze|Unpin|UnwindSafe|StructuralPartialEq| !Send| !Sync")


def words(tag: Tag) -> str:
    for where in tag.select(".where"):
        where.insert_before(" ")
    text = " ".join(tag.get_text().replace("ⓘ", "").split())
    return text.replace("( ", "(").replace(", )", ")").rstrip(",")


def declaration(kind: str, page: BeautifulSoup) -> Iterator[str]:
    for tag in page.select("pre.item-decl"):
        for attribute in tag.select(".code-attribute"):
            attribute.insert_after(" ")
        for fold in tag.select("summary"):
            fold.decompose()
        if kind == "macro":
            yield words(tag)
            continue
        for where in tag.select(".where"):
            where.replace_with(" " + words(where))
        for line in tag.get_text().replace("\n        ", " ").splitlines():
            line = " ".join(line.split())
            if line.strip("{}") and not line.startswith(("//", "/*")):
                yield line


def item(path: Path) -> Iterator[str]:
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    kind = path.name.split(".")[0]
    if kind in ("fn", "type", "constant"):
        yield words(page.select("pre.item-decl")[0]).split(" // ")[0]
    elif kind == "trait":
        yield from (words(tag).split(" {")[0] for tag in page.select("pre.item-decl"))
        required = "#required-methods + .methods .code-header"
        yield from ("required " + words(tag) for tag in page.select(required))
    else:
        yield from declaration(kind, page)
    yield from map(words, page.select(OWN_METHODS))
    yield from (line for line in map(words, page.select(IMPLS)) if not UNPROMISED.search(line))


def lines(docs: Path, crate: str) -> Iterator[str]:
    for path in (docs / crate).rglob("*.html"):
        module = "::".join(path.parent.relative_to(docs).parts)
        if path.name == "index.html":
            page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
            yield from (f"{module}: {words(tag)}" for tag in page.select(".reexports code"))
        elif path.name.count(".") == 2:
            name = path.name.split(".")[1]
            yield from (f"{module}::{name}: {line}" for line in item(path))


def main(docs: str, *crates: str) -> None:
    print(*sorted({line for crate in crates for line in lines(Path(docs), crate)}), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
