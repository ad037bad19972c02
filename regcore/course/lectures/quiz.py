"""`regcore quiz`: a notebook's questions, with their pictures, for Moodle or Canvas."""

import base64
import tempfile
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from nbformat import NotebookNode
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from regcore.course.files import write_whole
from regcore.course.lectures.pictures import PICTURED, pictured
from regcore.course.lessons.notebook_files import title_of
from regcore.course.live import Question
from regcore.course.live.question import inline_html

Shown = Mapping[str, Any]  # see pictures.py


def write_quiz(notebook: NotebookNode, source: Path, file: Path) -> int:
    """Returns the number of questions."""
    if not (export := {".xml": _for_moodle, ".zip": _for_canvas}.get(file.suffix.lower())):
        raise ValueError(f"end the name {file} with .xml for Moodle, or with .zip for Canvas")
    if file.exists():
        raise ValueError(f"{file} exists; name a new file")
    outputs = (output for block in pictured(notebook, source).code for output in block.cell.outputs)
    shown = (output.get("data", {}).get(PICTURED, {}) for output in outputs)
    if not (asked := [item for item in shown if "question" in item]):
        raise ValueError(f"{source} has no questions")
    write_whole(file, export(title_of(notebook) or source.stem, asked))
    return len(asked)


def _caption(picture: Mapping[str, str]) -> str:
    return ". ".join(filter(None, [picture["settings"], picture["outcome"]]))


def _for_moodle(title: str, asked: Sequence[Shown]) -> bytes:
    quiz = Element("quiz")
    category = SubElement(SubElement(quiz, "question", type="category"), "category")
    SubElement(category, "text").text = f"$course$/top/{title.replace('/', '//')}"
    for number, item in enumerate(asked, 1):
        question = Question(**item["question"])
        node = SubElement(quiz, "question", type="multichoice")
        SubElement(SubElement(node, "name"), "text").text = f"{title}, question {number:02}"
        _add_html(node, "questiontext", question.text, item.get("opening"))
        _, explanation = question.lettered[question.answer]
        _add_html(node, "generalfeedback", explanation, item.get("deciding"))
        # Many choices are numbers in rising order, so they are not shuffled.
        options = {"single": "true", "shuffleanswers": "false", "answernumbering": "ABCD"}
        for tag, value in ({"defaultgrade": "1"} | options).items():
            SubElement(node, tag).text = value
        for letter, (choice, reason) in question.lettered.items():
            right = letter == question.answer
            answer = _add_html(node, "answer", choice)
            answer.set("fraction", "100" if right else "0")
            _add_html(answer, "feedback", "Right." if right else reason)
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))


def _add_html(parent: Element, tag: str, words: str, picture: Shown | None = None) -> Element:
    node = SubElement(parent, tag, format="html")
    text = SubElement(node, "text")
    text.text = f"<p>{inline_html(words)}</p>"
    if picture:
        image = f'<img src="@@PLUGINFILE@@/{tag}.png" alt="{escape(picture["alt"])}" width="720">'
        text.text += f"<p>{image}<br>{escape(_caption(picture))}</p>"
        file = SubElement(node, "file", name=f"{tag}.png", path="/", encoding="base64")
        file.text = picture["png"]
    return node


def _for_canvas(title: str, asked: Sequence[Shown]) -> bytes:
    """QTI 1.2, through text2qti's own format, which takes its pictures from files."""
    lines = [f"Quiz title: {' '.join(title.split())}"]
    with tempfile.TemporaryDirectory() as folder:

        def image_of(picture: Shown | None) -> str:
            if not picture:
                return ""
            path = Path(folder, f"figure-{len(lines)}.png")
            path.write_bytes(base64.b64decode(picture["png"]))
            image = f"![{_as_text(picture['alt'])}](<{path.as_posix()}>)"
            return f"<br>{image}<br>{_as_text(_caption(picture))}"

        for number, item in enumerate(asked, 1):
            question = Question(**item["question"])
            _, explanation = question.lettered[question.answer]
            lines.append(f"{number}. {_markdown(question.text)}{image_of(item.get('opening'))}")
            lines.append(f"... {_markdown(explanation)}{image_of(item.get('deciding'))}")
            for letter, (choice, reason) in question.lettered.items():
                if letter == question.answer:
                    lines.append(f"*{letter}) {_markdown(choice)}")
                else:
                    lines += [f"{letter}) {_markdown(choice)}", f"... {_markdown(reason)}"]
        return bytes(QTI(Quiz("\n".join(lines), config=Config())).zip_bytes())


def _markdown(words: str) -> str:
    return _inert(inline_html(words))


def _as_text(words: str) -> str:
    return _inert(escape(words))


def _inert(html: str) -> str:
    """One line in which text2qti finds no list, link, file, emphasis, formula or quotation."""
    codes = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_[]{}$|!.+-#'\""}
    return " ".join(html.replace("&#x27;", "'").split()).translate(codes)
