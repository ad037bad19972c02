"""`regcore quiz`, against what Moodle's importer reads, and the content models of QTI 1.2."""

import base64
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regcore.course.cli import main
from tests.course.catalogue import LESSONS

PNG = b"\x89PNG"
ODD = r"""1. *a_b* costs $5 or $6, <i>x</i> & ![p](/no/such.png) \n C# it's "so" -- yes"""
# From the DTD of IMS QTI 1.2.1, without the comments and extensions that we never write.
CHILDREN = {
    "item": "(itemmetadata )?(presentation )?(resprocessing )*(itemfeedback )*",
    "resprocessing": "outcomes (respcondition )+",
    "respcondition": "conditionvar (setvar )*(displayfeedback )*",
    "response_lid": "render_choice ",
    "render_choice": "(response_label )*",
}


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def for_moodle(source, folder):
    """Each question as its text, choices, right choice, reasons and number of pictures."""
    main(["quiz", source, str(folder / "quiz.xml")])
    assert (folder / "quiz.xml").read_bytes().startswith(b"<?xml")
    category, *nodes = ElementTree.parse(folder / "quiz.xml").getroot()
    assert category.findtext("category/text").startswith("$course$/")
    for node in nodes:
        assert (node.get("type"), node.findtext("single")) == ("multichoice", "true")
        assert node.findtext("name/text")
        for part in node.findall("*[@format='html']"):
            files = {file.get("name"): base64.b64decode(file.text) for file in part.findall("file")}
            assert re.findall(r'@@PLUGINFILE@@/([^"]+)', part.findtext("text")) == [*files]
            assert all(content.startswith(PNG) for content in files.values())
        (right,) = node.findall("answer[@fraction='100']/text")
        choices = [words(text.text) for text in node.findall("answer/text")]
        reasons = node.findall("answer/feedback/text") + node.findall("generalfeedback/text")
        text = words(node.findtext("questiontext/text"))
        pictures = len(node.findall(".//file"))
        yield text, choices, words(right.text), words(" ".join(r.text for r in reasons)), pictures


def for_canvas(source, folder):
    main(["quiz", source, str(folder / "quiz.zip")])
    with zipfile.ZipFile(folder / "quiz.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    assert {unquote(file.get("href")) for file in manifest.findall(".//{*}file")} <= files.keys()
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    for item in ElementTree.fromstring(re.sub(rb' xmlns="[^"]+"', b"", files[quiz])).iter("item"):
        for node in item.iter():
            assert re.fullmatch(CHILDREN.get(node.tag, ".*"), "".join(f"{c.tag} " for c in node))
        feedback = {f.get("ident"): f.findtext(".//mattext") for f in item.iter("itemfeedback")}
        assert {link.get("linkrefid") for link in item.iter("displayfeedback")} == feedback.keys()
        labels = {
            r.get("ident"): words(r.findtext(".//mattext")) for r in item.iter("response_label")
        }
        (right,) = item.findall(".//respcondition[setvar='100']/conditionvar/varequal")
        text = item.findtext("presentation/material/mattext")
        reasons = " ".join(feedback.values())
        pictures = re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)', text + reasons)
        assert all(files[unquote(name)].startswith(PNG) for name in pictures)
        yield words(text), [*labels.values()], labels[right.text], words(reasons), len(pictures)


each_platform = pytest.mark.parametrize("exported", [for_moodle, for_canvas])


@each_platform
@pytest.mark.slow
def test_a_lesson_arrives_with_its_answers_reasons_and_pictures(exported, tmp_path):
    questions = LESSONS[1].questions.values()
    for question, found in zip(questions, exported("01", tmp_path), strict=True):
        text, choices, right, reasons, pictures = found
        assert text.startswith(question.text)
        assert (choices, right) == ([*question.choices], question.lettered[question.answer][0])
        assert all(reason in reasons for reason in question.choices.values())
        assert pictures == (2 if question.show else 0)


@each_platform
@pytest.mark.slow
def test_an_authors_text_stays_text(exported, tmp_path):
    arguments = ODD, {ODD: "a", "- b": ODD}, "A"
    code = f"from regcore.course.live import Question\nQuestion{arguments!r}"
    cells = [new_markdown_cell("# <Week> 1/2"), new_code_cell(code)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    ((text, choices, right, reasons, _),) = exported(str(tmp_path / "mine.ipynb"), tmp_path)
    assert (text, choices, right, ODD in reasons) == (ODD, [ODD, "- b"], ODD, True)


@pytest.mark.slow
def test_a_plan_gives_the_questions_of_its_sections(tmp_path):
    assert len([*for_moodle("fifteen-minutes", tmp_path)]) == 3


@pytest.mark.parametrize(
    ("name", "message"),
    [("mine.xml", "exists"), ("a.txt", "for Moodle"), ("a.zip", "no questions")],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, capsys, name, message):
    nbformat.write(new_notebook(), tmp_path / "empty.ipynb")
    (tmp_path / "mine.xml").write_bytes(b"mine")
    with pytest.raises(SystemExit):
        main(["quiz", str(tmp_path / "empty.ipynb"), str(tmp_path / name)])
    assert message in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.glob("[!e]*")] == [b"mine"]
