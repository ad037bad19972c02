"""A term of the glossary shows its definition where a page first uses it."""

from collections.abc import Mapping
from copy import copy

from bs4 import BeautifulSoup, Tag

from regcore.course.lessons.glossary import glossary_terms, pattern_of

_NOT_PROSE = ["a", "button", "code", "math", "noscript", "pre", "strong", "summary", "th"]


def definitions(glossary: BeautifulSoup) -> dict[str, Tag]:
    """Each term's paragraph."""
    terms = glossary_terms()
    bold = glossary.select("p > strong:first-child")
    return {words.text: words.parent for words in bold if words.parent and words.text in terms}


def explain_terms(page: BeautifulSoup, terms: Mapping[str, Tag], root: str) -> None:
    """`root` leads from the page to the folder of the glossary."""
    pattern = pattern_of(terms)
    by_lower_case = {term.lower(): p for term, p in terms.items()}
    done = {match[1].lower() for s in page.select("strong") if (match := pattern.fullmatch(s.text))}
    for text in [t for p in page.select(".text_cell :is(p, li)") for t in p.find_all(string=True)]:
        if not text.parent or text.find_parent(_NOT_PROSE):
            continue
        pieces = list[Tag | str]()
        end = 0
        for match in pattern.finditer(text):
            if (term := match[1].lower()) in done:
                continue
            done.add(term)
            name = f"term-{len(done)}"
            opens = {"class": "term", "popovertarget": name}
            # A line could otherwise break between a button and the full stop after it.
            after = match.end() + text.startswith(tuple(".,:;?)"), match.end())
            word = page.new_tag("span", attrs={"class": "unbroken"})
            word.extend(
                [page.new_tag("button", attrs=opens, string=match[0]), text[match.end() : after]]
            )
            pieces += [text[end : match.start()], word]
            page.append(_popover(by_lower_case[term], name, root))
            end = after
        if pieces:
            text.replace_with(*pieces, text[end:])


def _popover(paragraph: Tag, name: str, root: str) -> Tag:
    popover = copy(paragraph)
    popover.attrs = {"id": name, "popover": "", "class": "definition", "data-pagefind-ignore": ""}
    for link in popover.select("a"):
        link["href"] = f"{root}{link['href']}"
    return popover
