from playwright.sync_api import expect

from grader.exercise import archives
from tests.authoring.samples import BAD, ENSI, files_of
from tests.browser.steps import follow, join, look, open_class, press, submit

SOLUTION = "def majeur(age):\n    return age >= 18\n"
CASES = (
    'from grader.cases import hide, show\nshow("majeur(n)", n=5)\nshow("majeur(n)", n=30)\nhide("majeur(n)", n=17)\n'
)


def fill(page, name, text):
    expect(page.locator("#keys")).to_be_visible()
    page.get_by_role("textbox", name=name).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def start(teacher, server):
    code = open_class(teacher, server)
    follow(teacher, "Grader")
    follow(teacher, "Write or import exercises")
    return code


def create(teacher):
    teacher.get_by_label("Title").fill("Majorité")
    press(teacher, "Create the exercise")


def assign(teacher, title):
    follow(teacher, "Grader")
    follow(teacher, "1re NSI")
    follow(teacher, "Set practice")
    teacher.get_by_label("Title").fill("TP")
    teacher.get_by_role("checkbox", name=title).check()
    press(teacher, "Save")


def test_a_teacher_writes_checks_publishes_and_assigns_and_a_student_solves(computer, server):
    teacher, student = computer(), computer()
    code = start(teacher, server)
    create(teacher)
    fill(teacher, "prompt.md", "# Majorité\n\nÉcrivez `majeur(age)`.\n\n{{ examples }}\n")
    fill(teacher, "starter.py", "def majeur(age):\n    ...\n")
    fill(teacher, "solution.py", SOLUTION)
    expect(teacher.locator("#saved")).to_have_text("Draft saved")
    teacher.reload()
    press(teacher, "Publish")
    expect(teacher.locator("#live")).to_contain_text("name 'double' is not defined")
    expect(teacher.locator("#live")).to_contain_text("Not published")
    fill(teacher, "cases.py", CASES)
    press(teacher, "Try mutants")
    expect(teacher.locator("#live")).to_contain_text("+    return age > 18")
    expect(teacher.locator(".key td:last-child")).to_have_text(["False", "True", "False"])
    look(teacher, "editor")
    fill(teacher, "cases.py", CASES + 'hide("majeur(n)", n=18)\n')
    press(teacher, "Check")
    expect(teacher.locator("#live")).to_contain_text("passes every check")
    press(teacher, "Publish")
    expect(teacher.get_by_role("link", name="Try it as a student")).to_be_visible()
    assign(teacher, "Majorité")
    join(student, code)
    follow(student, "Majorité")
    submit(student, SOLUTION.replace(">=", ">"), "Wrong result")
    submit(student, SOLUTION, "Passed")


def marked_lines(page, name):
    return page.locator(f'[name="file:{name}"] + .cm-editor .marked')


def test_a_finding_marks_its_line_and_leads_to_it_and_the_state_follows_each_edit(computer, server):
    teacher = computer()
    start(teacher, server)
    create(teacher)
    press(teacher, "Publish")
    expect(teacher.locator("#live")).to_contain_text("Published. Earlier")

    fill(teacher, "prompt.md", "---\norder: 1\nsource: 2024-13-03\n---\n# Majorité\n")
    expect(teacher.locator("#live")).to_contain_text("Changed since it was published")
    expect(teacher.locator("#live")).not_to_contain_text("Published")
    expect(marked_lines(teacher, "prompt.md")).to_have_text(["source: 2024-13-03"])
    teacher.reload()
    expect(teacher.locator("#findings")).to_contain_text("no date of the calendar")

    fill(teacher, "prompt.md", "# Majorité\n\n>>> double([1])\n")
    fill(teacher, "cases.py", "from grader.cases import show\n" + "\n" * 60 + 'show("duble([1])")\n')
    press(teacher, "Check")
    expect(teacher.locator("#live")).to_contain_text("Did you mean double?")
    expect(marked_lines(teacher, "prompt.md")).to_have_text([">>> double([1])"])
    follow(teacher, "cases.py, line 62")
    expect(marked_lines(teacher, "cases.py")).to_have_text(['show("duble([1])")'])
    expect(marked_lines(teacher, "cases.py")).to_be_in_viewport()
    look(teacher, "findings")
    teacher.keyboard.press("Shift+Home")
    teacher.keyboard.insert_text('show("double([1])")')
    expect(teacher.locator("#live")).to_contain_text("The files have changed since the last check.")
    expect(marked_lines(teacher, "cases.py")).to_have_count(0)

    press(teacher, "Check")
    expect(teacher.locator("#live")).to_contain_text("passes every check")
    teacher.context.set_offline(True)
    fill(teacher, "solution.py", "# not saved")
    expect(teacher.locator("#live")).not_to_contain_text("passes every check")


def test_an_uploaded_image_is_put_in_the_prompt_whatever_its_name(computer, server):
    teacher = computer()
    start(teacher, server)
    create(teacher)
    expect(teacher.locator(".cm-content").first).to_be_visible()  # A page that is still loading has no screenshot.
    picture = {"name": "Capture d'écran (1).png", "mimeType": "image/png", "buffer": teacher.screenshot()}
    teacher.get_by_label("Images, data files").set_input_files(picture)
    press(teacher, "Upload")
    expect(teacher.locator(".prompt img")).to_have_js_property("naturalWidth", 1360)
    press(teacher, "Insert Capture d'écran (1).png in the prompt")
    press(teacher, "Save and preview")
    expect(teacher.locator(".prompt img")).to_have_count(2)
    look(teacher, "editor-image")


def test_a_teachers_cases_cannot_read_a_file_of_the_server(computer, server, tmp_path):
    canary, teacher = tmp_path / "canary", computer()
    canary.write_text("the canary sings")
    start(teacher, server)
    create(teacher)
    fill(teacher, "cases.py", f'from grader.cases import show\nshow("double(t)", t=[open("{canary}").read()])\n')
    press(teacher, "Check")
    expect(teacher.locator("#live")).to_contain_text("cases.py, line 2")
    assert "Error" in teacher.locator("#live").inner_text() and "sings" not in teacher.content()


def test_an_uploaded_collection_is_imported_and_shown_with_its_tabs(computer, server):
    teacher, archive = computer(), archives.packed(files_of({"bad": BAD["needs a browser"], "good": ENSI}))
    start(teacher, server)
    teacher.get_by_label("A zip archive").set_input_files(
        {"name": "a.zip", "mimeType": "application/zip", "buffer": archive}
    )
    press(teacher, "Import")
    expect(teacher.locator("#live")).to_contain_text("Imported: 1 of 2.")
    expect(teacher.locator("#own li")).to_contain_text(["Tripler"])
    look(teacher, "library")
    follow(teacher, "n01/exo.py")
    follow(teacher, "Try it as a student")
    expect(teacher.get_by_text("Six.")).to_be_hidden()
    teacher.get_by_text("Deux", exact=True).click()
    expect(teacher.get_by_text("Six.")).to_be_visible()
    submit(teacher, "def triple(n):\n    return 3\n", "Wrong result")
    look(teacher, "imported")
