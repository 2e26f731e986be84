#!/usr/bin/python3
"""Checks the manual's links to files and headings, and that its index lists every page.

Links to other sites are not followed.
"""
import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token


def parse(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page: Path) -> Iterator[str]:
    """Yields the names that GitHub gives to the page's headings."""
    uses: Counter[str] = Counter()
    tokens = parse(page)
    for opening, heading in zip(tokens, tokens[1:]):
        if opening.type == "heading_open":
            text = "".join(part.content for part in heading.children or [])
            name = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            yield f"{name}-{uses[name]}" if uses[name] else name
            uses[name] += 1


def local_links(page: Path) -> Iterator[tuple[str, Path, str]]:
    """Yields each link or image as it is written, its file, and its anchor or ""."""
    for block in parse(page):
        for token in block.children or []:
            link = str(token.attrGet("href") or token.attrGet("src") or "")
            url = urlsplit(link)
            if link and not url.scheme and not url.netloc:
                file = (page.parent / unquote(url.path)).resolve() if url.path else page
                yield link, file, unquote(url.fragment)


def problems(root: Path, manual: Path) -> Iterator[str]:
    pages = sorted(manual.rglob("*.md"))
    for page in sorted({*pages, *root.glob("*.md")}):
        for link, file, anchor in local_links(page):
            if not file.exists() or not file.is_relative_to(root):
                yield f"{page}: {link}: no such file in {root}"
            elif anchor and file.suffix == ".md" and anchor not in anchors(file):
                yield f"{page}: {link}: no such heading"
    index = manual / "README.md"
    listed = {index, *(file for _, file, _ in local_links(index))}
    for page in pages:
        if page.parent == manual and page not in listed:
            yield f"{index}: add a link to {page.name}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the tree that links must stay in")
    parser.add_argument("manual", type=Path, help="the manual's folder, from the root")
    arguments = parser.parse_args()
    root = arguments.root.resolve()
    found = list(problems(root, root / arguments.manual))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
