"""The check that every browser test makes of its pages can fail."""

import pytest

from tests.browser.steps import look

PAGE = "<!doctype html><html lang=en><title>Invented</title><main><h1>Invented</h1>{}</main>"


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("<input>", "label"),
        ("<p style='color: #ddd'>Pale</p>", "color-contrast"),
        ("<p style='width: 5000px'>Wide</p>", "wider"),
    ],
)
def test_a_page_with_a_fault_is_refused(chromium, fault, said):
    with chromium.new_page() as page:
        page.set_content(PAGE.format(""))
        look(page, "invented")
        page.set_content(PAGE.format(fault))
        with pytest.raises(AssertionError, match=said):
            look(page, "invented")
