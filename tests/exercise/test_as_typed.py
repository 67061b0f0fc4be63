import html

import pytest

from grader.exercise import markup

PLAIN_TEXTS = [
    "Hello <name>!",
    "<nom du joueur> a gagné",
    "<output>",
    "Bonjour <i>, <p> et <class 'int'>",
    "<nom>Ada</nom>",
    "0<x and x>2",
    "a<b and b>c",
    "2*x*y",
    "2*x + 3*y",
    "(a+b)*c*(d)",
    "prix*quantite*taux",
    "x**n + y**n",
    "'*'*3 et '*'*4",
    "__init__ et __str__",
    "__name__ == '__main__'",
    "3$, un livre 12$",
    "3 $, un livre 12$",
    "de $3-$5",
    "t[a:b:c] et t[1:100:2]",
    "i++ et j++",
    "le produit (*) et la puissance (**), puis (*)",
    r"C:\Users\_moi\*.py",
]


@pytest.mark.parametrize("text", PLAIN_TEXTS)
def test_signs_of_python_and_of_prices_are_shown_as_typed(text):
    assert markup.render(text, {}) == f"<p>{html.escape(text, quote=False)}</p>"


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("*un* **mot** __gras__", "<em>un</em> <strong>mot</strong> <strong>gras</strong>"),
        ("**L**ast, *n*ième", "<strong>L</strong>ast, <em>n</em>ième"),
        ("in**dé**pendant", "in<strong>dé</strong>pendant"),
        ("**2*x*y**", "<strong>2*x*y</strong>"),
        ("x<sup>2</sup><br>a<b and b>c", "x<sup>2</sup><br>a&lt;b and b&gt;c"),
        ("1$^{er}$", "1<math"),
        ("$x+3$, $2$", "</math>, <math"),
        ("## Titre {.note}\n\n- a\n- b", "<h2>Titre</h2>\n<ul>\n<li>a</li>"),
        ("++ctrl+c++", "<kbd>C</kbd>"),
        ("<table><tr><td>a<td>b</table>", "<td>a</td><td>b</td>"),
    ],
)
def test_what_is_meant_as_markdown_or_html_still_is(text, page):
    assert page in markup.render(text, {})


@pytest.mark.parametrize("name", ["Capture d'écran 1.png", "a (1) [b].JPG", "100% #2.png", "a_b_c*.png", "%20.gif"])
def test_the_link_to_an_image_shows_it_whatever_its_name(name):
    assert 'src="data:image/' in markup.render(f"{markup.image_link(name)} (c'est l'image)", {name: b"x"})
