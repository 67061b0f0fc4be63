"""Reading a student's folder or zip, as people make them."""

import pytest

from grader.exercise import paper_files
from grader.exercise.paper import Paper
from grader.i18n import GraderError

PAPER = Paper({"main.py": "import été\n", "été.py": "x = 1\n"}, {"why": "Déjà\nvu", "which": ("a", "b")})


def refusal(files):
    with pytest.raises(GraderError) as refused:
        paper_files.read(files)
    assert refused.value.text.fr != refused.value.text.en
    return refused.value.text.en


def test_what_is_written_is_read_back():
    assert paper_files.read(paper_files.write(PAPER)) == PAPER
    one_file = Paper({"main.py": "x = 1"}, {"q": "1"})
    assert paper_files.read(paper_files.write(one_file, "answer.sql")) == one_file
    assert paper_files.read(paper_files.write(one_file, "my sum.py"), is_one_program=True) == one_file


def test_a_wrapping_folder_data_and_what_tools_leave_are_passed_over():
    files = {
        f"TP 1\\work\\{name}".replace("é", "e\u0301"): b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")
        for name, content in paper_files.write(PAPER).items()
    }
    litter = "TP 1/work/__pycache__/a.pyc,TP 1/.DS_Store,__MACOSX/TP 1/work/._main.py,TP 1/work/.venv/lib/os.py"
    files |= dict.fromkeys([*litter.split(","), "TP 1/work/data/towns.csv", "TP 1/subject.pdf"], b"\xff")
    files |= {"TP 1/work/__init__.py": b"", "TP 1/work/": b""}
    assert paper_files.read(files) == PAPER


def test_answers_alone_are_a_paper_and_null_is_a_blank():
    assert paper_files.read({"answers.json": b'{"a": "1", "b": null, "c": []}'}) == Paper({}, {"a": "1"})


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({"notes.txt": b""}, "There is no `main.py`"),
        ({"tools.py": b""}, "main.py: This file is missing"),
        ({"a/main.py": b"", "b/main.py": b""}, "main.py: This file is missing"),
        ({"main.py": b"", "lib/tools.py": b""}, "lib/tools.py: This file is in a sub-folder"),
        ({"main.py": b"", "my tools.py": b""}, "my tools.py: Python cannot import"),
        ({"main.py": b"", "class.py": b""}, "class.py: Python cannot import"),
        ({"main.py": b"", "tools.py": b"\n\n\n# \xe9t\xe9"}, "tools.py, line 4: This file is not UTF-8"),
        ({"main.py": "x = 1".encode("utf-16-le")}, "main.py: This file is not UTF-8"),
        ({"main.py": b""} | {f"f{n}.py": b"" for n in range(20)}, "main.py: There may be 20 files"),
        ({"main.py": b"#" * 40_000, "tools.py": b"#" * 40_000}, "The code and the answers may have 65536"),
    ],
)
def test_a_faulty_file_is_named(files, start):
    assert refusal(files).startswith(start)


@pytest.mark.parametrize(
    ("content", "part"),
    [
        (b'{\n"a": "1"\n"b": "2"}', "answers.json, line 3: This is not valid JSON"),
        (b"[" * 100_000, "answers.json: This is not valid JSON"),
        (b'["1"]', "answers.json, line 1: It must hold one object"),
        (b'{\n"a": 2.5}', 'line 2: The answer to `a` must be a text. Put it between double quotes: `"2.5"`.'),
        (b'{"a": true}', '`"True"`'),
        (b'{"a": [1, 2]}', "The answer to `a` must be a text between double quotes"),
        (b'{"a": {}}', "The answer to `a` must be a text between double quotes"),
        (b'{"a": "1",\n"a": "2"}', "line 2: `a` has two answers"),
        (b'{"a": "\xe9"}', "answers.json, line 1: This file is not UTF-8"),
    ],
    ids=range(9),
)
def test_a_bad_answers_file_is_explained(content, part):
    assert part in refusal({"main.py": b"", "answers.json": content})


@pytest.mark.parametrize("path", ["Answers.JSON", "questions/answers.json"])
def test_answers_that_would_be_passed_over_are_refused(path):
    assert refusal({"main.py": b"", path: b'{"q": "1"}'}).startswith(f"{path}: Name this file `answers.json`")
