"""A term of the glossary shows its definition where a page first uses it."""

import re
from collections.abc import Iterator, Mapping
from copy import copy

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from regcore.course.lessons.glossary import glossary_terms, pattern_of

_PUNCTUATION = re.compile(r"[.,:;?)]")
_NOT_PROSE = ["a", "button", "code", "math", "noscript", "pre", "strong", "summary", "th"]


def definitions(glossary: BeautifulSoup) -> dict[str, Tag]:
    """Each term's paragraph."""
    terms = glossary_terms()
    bold = glossary.select("p > strong:first-child")
    return {words.text: words.parent for words in bold if words.parent and words.text in terms}


def explain_terms(page: BeautifulSoup, terms: Mapping[str, Tag], root: str) -> None:
    """`root` leads from the page to the folder of the glossary."""
    pattern = pattern_of(terms)
    by_lower_case = {term.lower(): paragraph for term, paragraph in terms.items()}
    in_bold = (pattern.fullmatch(bold.text) for bold in page.select("strong"))
    done = {match[1].lower() for match in in_bold if match}
    for text in _prose_of(page):
        pieces = list[Tag | str]()
        end = 0
        for match in pattern.finditer(text):
            term = match[1].lower()
            if term in done:
                continue
            done.add(term)
            name = f"term-{len(done)}"
            punctuation = _PUNCTUATION.match(text, match.end())
            tail = punctuation[0] if punctuation else ""
            pieces += [text[end : match.start()], _button(page, match[0], name, tail)]
            page.append(_popover(by_lower_case[term], name, root))
            end = match.end() + len(tail)
        if pieces:
            text.replace_with(*pieces, text[end:])


def _prose_of(page: BeautifulSoup) -> Iterator[NavigableString]:
    paragraphs = page.select(".text_cell :is(p, li)")
    for text in [text for paragraph in paragraphs for text in paragraph.find_all(string=True)]:
        if text.parent and not text.find_parent(_NOT_PROSE):
            yield text


def _button(page: BeautifulSoup, words: str, popover: str, punctuation: str) -> Tag:
    """A line could otherwise break between the button and the full stop after it."""
    button = page.new_tag("button", attrs={"class": "term", "popovertarget": popover}, string=words)
    unbroken = page.new_tag("span", attrs={"class": "unbroken"})
    unbroken.extend([button, punctuation])
    return unbroken


def _popover(paragraph: Tag, name: str, root: str) -> Tag:
    popover = copy(paragraph)
    popover.attrs = {"id": name, "popover": "", "class": "definition", "data-pagefind-ignore": ""}
    for link in popover.select("a"):
        link["href"] = f"{root}{link['href']}"
    return popover
