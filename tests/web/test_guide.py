import re

import pytest
from bs4 import BeautifulSoup

from grader.i18n import translate
from grader.web.teacher import guide
from tests.test_translations import translated


def source(page, language):
    return (guide.FOLDER / (f"{page}.fr.md" if language == "fr" else f"{page}.md")).read_text("utf-8")


def plain(text):
    return " ".join(text.replace("’", "'").split())


@pytest.mark.parametrize("page", guide.PAGES)
def test_the_guide_names_buttons_as_the_site_does_in_both_languages(page):
    english, french = (
        [plain(name) for name in re.findall(r"(?s)\*\*(.+?)\*\*", source(page, code))] for code in ("en", "fr")
    )
    assert set(english) <= translated().keys()
    assert [plain(translate(name, "fr")) for name in english] == french


@pytest.mark.parametrize(("language", "title"), [("en", "Your first lesson"), ("fr", "Votre première séance")])
def test_the_site_shows_each_page_of_the_guide_with_its_pictures(school, language, title):
    school.teacher.get(f"/language/{language}")
    links = BeautifulSoup(school.teacher.get("/guide").text, "html.parser").select("article a")
    assert [link["href"] for link in links] == [f"/guide/{page}" for page in guide.PAGES]
    assert links[1].text == title
    for link in links:
        article = BeautifulSoup(school.teacher.get(link["href"]).text, "html.parser").article
        assert article.h1.text == link.text
        assert article.select("img[alt][src^='data:image/png']")
        assert all(inner["href"].startswith("/guide/") for inner in article.select("a"))
    assert school.teacher.get("/guide/README").status_code == 404
