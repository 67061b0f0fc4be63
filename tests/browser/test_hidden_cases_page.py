from playwright.sync_api import expect

from tests.browser.steps import follow, look, open_class, press
from tests.browser.tabs import PHONE

SOURCE = '''"""Le mot le plus long

Écrire `plus_long(mots)`, sans utiliser `max`."""
def plus_long(mots):
    """
    >>> plus_long(["anticonstitutionnellement", "un", "labyrinthe", "chemin"])
    'anticonstitutionnellement'
    >>> plus_long(["a", "mur"])
    'mur'
    """
    return sorted(mots, key=len)[-1]
'''


def look_wide_and_narrow(page, name):
    wide = page.viewport_size
    look(page, name)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    look(page, f"phone-{name}")
    page.set_viewport_size(wide)


def test_a_teacher_imports_one_file_and_makes_it_fit_for_a_mark(computer, server):
    teacher = computer()
    open_class(teacher, server)
    teacher.goto("/library")
    upload = {"name": "plus long.py", "mimeType": "text/x-python", "buffer": SOURCE.encode()}
    teacher.get_by_label("A zip archive").set_input_files(upload)
    press(teacher, "Import")
    expect(teacher.locator("#own")).to_contain_text("Not fit for a mark")
    look(teacher, "unfit")
    follow(teacher, "Français")
    expect(teacher.locator("html")).to_have_attribute("lang", "fr")
    look_wide_and_narrow(teacher, "unfit-fr")
    follow(teacher, "English")

    follow(teacher, "Add hidden cases")
    teacher.get_by_role("button", name="Generate inputs").dblclick()
    expect(teacher.get_by_role("checkbox")).to_have_count(12)
    look(teacher, "hidden-cases")
    follow(teacher, "Français")
    expect(teacher.locator("html")).to_have_attribute("lang", "fr")
    look_wide_and_narrow(teacher, "hidden-cases-fr")
    follow(teacher, "English")
    expect(teacher.locator("html")).to_have_attribute("lang", "en")
    teacher.get_by_role("checkbox").first.uncheck()
    teacher.get_by_role("button", name="Add the ticked cases").dblclick()
    expect(teacher.get_by_text("Hidden cases added to cases.py: 11.")).to_be_visible()
    press(teacher, "Publish")
    expect(teacher.locator("#live")).to_contain_text("Published. Earlier")
    teacher.goto("/library")
    expect(teacher.locator("#own")).not_to_contain_text("Not fit for a mark")
