import json
import re
from html.parser import HTMLParser

import pytest
from support.pictures import ids

import tablejudge
from tablejudge.questions.cases import read_cases, run_case
from tablejudge.study.book import book_page

HOSTILE = '<img src=x onerror="alert(1)">'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    case = {
        "table": tablejudge.example("valley").to_dict(),
        "question": {"ask": "move", "model": "second", "path": [[530, 440]], "orders": "advance"},
    }
    cases = [
        case | {"name": "right", "why": "The Marine holds it.", "expect": {"legal": False}},
        case | {"name": HOSTILE, "why": HOSTILE, "expect": {"legal": True}},
    ]
    file = tmp_path_factory.mktemp("book") / "club.json"
    file.write_text(json.dumps({"cases": cases}))
    return book_page([run_case(case) for case in read_cases(file)], HOSTILE)


def articles(html):
    return [Page(article) for article in re.findall("<article.*?</article>", html, re.DOTALL)]


def test_a_case_has_its_question_picture_verdict_and_reason(html):
    first = articles(html)[0]
    assert first.tags.count("svg") == 1
    assert "Right: may the second take this path to (530, 440)?" in first.text
    assert "orders: advance" in first.text
    assert "Illegal: " in first.text
    assert "The Marine holds it." in first.text


def test_no_two_headings_are_alike(html):
    headings = re.findall(r"<h3>\d+\. (.*?)</h3>", html)
    assert len(set(headings)) == len(headings) == 2
    assert all(heading.endswith("?") for heading in headings)


def test_only_the_failing_case_is_marked_in_words_with_what_differs(html):
    holds, fails = articles(html)
    assert "FAILED" not in holds.text
    assert "FAILED" in fails.text
    assert "legal: expected true, got false" in fails.text
    assert "1 of 2 cases FAILED" in Page(html).text


def test_it_stands_alone_and_keeps_text_as_text(html):
    page = Page(html)
    assert not {"img", "script", "link"} & set(page.tags)
    assert HOSTILE in page.text
    assert {link.removeprefix("#") for link in page.links} <= set(ids(html))
    assert len(ids(html)) == len(set(ids(html)))
