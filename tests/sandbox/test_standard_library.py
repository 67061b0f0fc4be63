"""Ordinary programs get the real streams, every codec, and a folder in memory."""

import encodings.aliases
import textwrap

import pytest

from tests.support import BOTH_SANDBOXES, make_exercise

pytestmark = BOTH_SANDBOXES

# The body of a function, and what it returns under plain Python. `notes.csv` is given, and two lines are typed.
PROGRAMS = {
    "the buffer of stdin": ("import sys\nreturn sys.stdin.buffer.readline()", b"3\n"),
    "stdin by its descriptor": ("return open(0).read().split()", ["3", "é"]),
    "input after a closed stdin": ("import sys\nline = input()\nsys.stdin.close()\nreturn line", "3"),
    "the streams are real": (
        "import io, sys\nreturn [type(f) is io.TextIOWrapper for f in (sys.stdin, sys.stdout, open('notes.csv'))]",
        [True, True, True],
    ),
    "a file's attributes": (
        "f = open('notes.csv')\nreturn f.name, f.mode, f.closed, type(f.buffer).__name__",
        ("notes.csv", "r", False, "BufferedReader"),
    ),
    "seek and tell": (
        "f = open('a', 'w+b')\nf.write(b'abcdef')\nf.seek(-2, 2)\nend = f.tell(), f.read()\nf.truncate(1)\n"
        "f.seek(0)\nreturn end, f.read()",
        ((4, b"ef"), b"a"),
    ),
    "appending": ("open('notes.csv', 'a').write('x')\nreturn open('notes.csv').read()[-3:]", "2\nx"),
    "line ends": (
        "open('a', 'wb').write(b'a\\r\\nb')\nreturn open('a').read(), open('a', newline='').read()",
        ("a\nb", "a\r\nb"),
    ),
    "a long file": (
        "with open('a', 'w') as f:\n    for n in range(50000): print(n, file=f)\nreturn sum(map(int, open('a')))",
        1249975000,
    ),
    "csv": (
        "import csv\nreturn list(csv.DictReader(open('notes.csv', newline=''), delimiter=';'))",
        [{"nom": "Zoé", "note": "12"}],
    ),
    "pathlib": (
        "from pathlib import Path\nPath('d/e').mkdir(parents=True)\nPath('d/e/a.txt').write_text('é')\n"
        "return [(p.name, p.read_text(), p.stat().st_size) for p in Path().rglob('*.txt')], Path('b').exists()",
        ([("a.txt", "é", 2)], False),
    ),
    "os and os.path": (
        "import os.path\nos.makedirs('d')\nos.rename('notes.csv', os.path.join('d', 'n'))\n"
        "return os.listdir(), os.path.isfile('d/n'), os.path.getsize('d/n'), list(os.walk('d'))",
        (["d"], True, 17, [("d", [], ["n"])]),
    ),
    "from os.path": (
        "from os.path import exists\nfrom os import path\nreturn exists('notes.csv'), path.isdir('x')",
        (True, False),
    ),
    "glob and shutil": (
        "import glob, shutil, os\nos.mkdir('d')\nshutil.copy('notes.csv', 'd')\nfound = glob.glob('*/*.csv')\n"
        "shutil.rmtree('d')\nreturn found, os.listdir()",
        (["d/notes.csv"], ["notes.csv"]),
    ),
    "tempfile": (
        "import tempfile\nwith tempfile.TemporaryDirectory() as d, tempfile.NamedTemporaryFile('w+', dir=d) as f:\n"
        "    f.write('a')\n    f.flush()\n    return open(f.name).read()",
        "a",
    ),
    "a missing file": (
        "try:\n    open('absent.txt')\nexcept FileNotFoundError as error:\n    return error.filename",
        "absent.txt",
    ),
    "listing draws no random number": (
        "import os, random\nopen('a', 'w').close()\nstate = random.getstate()\nos.listdir()\n"
        "return state == random.getstate()",
        True,
    ),
    "logging": (
        "import logging\nlogging.basicConfig(filename='log', level=logging.INFO, format='%(levelname)s %(message)s')\n"
        "logging.info('%d', 3)\nreturn open('log').read()",
        "INFO 3\n",
    ),
    "a replaced stdout": (
        "import io, sys\nbefore, sys.stdout = sys.stdout, io.StringIO()\nprint(1)\n"
        "kept, sys.stdout = sys.stdout, before\n"
        "return kept.getvalue()",
        "1\n",
    ),
    "redirect_stdout": (
        "import contextlib, io, sys\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n"
        "    sys.stdout.write('a')\n"
        "return out.getvalue()",
        "a",
    ),
    "the platform": ("import os, sys\nreturn sys.platform == 'win32', os.name", (False, "posix")),
    "files in other encodings": (
        "for name in ('iso-8859-15', 'utf-16-le', 'cp850', 'mac-roman'):\n"
        "    open(name, 'w', encoding=name).write('é')\n"
        "return [open(name, 'rb').read() for name in ('iso-8859-15', 'utf-16-le', 'cp850', 'mac-roman')]",
        [b"\xe9", b"\xe9\x00", b"\x82", b"\x8e"],
    ),
    "codecs that are not for text": (
        "import codecs\nreturn codecs.encode('a', 'rot13'), codecs.encode(b'a', 'hex')",
        ("n", b"61"),
    ),
    "hashes": ("import hashlib, base64\nreturn base64.b64encode(hashlib.sha256(b'').digest()[:3])", b"47DE"),
    "a real file": (
        "import os\nreturn os.path.exists('/etc/passwd'), sorted(os.listdir('/'))",
        (False, ["exercise", "tmp"]),
    ),
}


def value_of(engine, body):
    """Returns what a function with that body returns, as the reference of an exercise."""
    source = "def f():\n" + textwrap.indent(body, "    ")
    exercise = make_exercise(source, 'show("f()").stdin("3\\né\\n")', notes_csv="nom;note\nZoé;12\n")
    return engine.key(exercise, 0).entries[0].expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_gets_what_plain_python_gives(engine, name):
    body, expected = PROGRAMS[name]
    assert value_of(engine, body) == expected


def test_every_standard_codec_is_there(engine):
    only_on_windows_or_not_for_text = ("mbcs", "oem", "_codec", "rot_13")
    names = sorted(
        {name for name in encodings.aliases.aliases.values() if not name.endswith(only_on_windows_or_not_for_text)}
    )
    names += ["idna", "punycode", "utf_8_sig", "koi8_u"]
    assert value_of(engine, f"return ['a'.encode(name) for name in {names}]") == ["a".encode(name) for name in names]


def test_the_folder_is_bounded_and_the_next_case_gets_it_back(grade):
    reference = "def f(size):\n    return 1"
    program = "def f(size):\n    with open('a', 'wb') as file:\n        file.write(bytes(size))\n    return 1"
    report = grade(program, reference, "show('f(20_000_000)'); show('f(15_000_000)'); show('f(15_000_000)')")
    assert [case.verdict for case in report.cases] == ["error", "passed", "passed"]
    assert "No space left" in report.detail.python


def test_a_file_opened_at_the_top_level_or_made_by_the_preamble_lasts(grade):
    program = "file = open('a.txt')\ndef f():\n    return file.readline() + open('made.txt').read()"
    files = {"a_txt": "1\n2\n", "preamble_py": "open('made.txt', 'w').write('!')"}
    report = grade(program, program, "show('f()'); show('f()')", **files)
    assert [case.detail.got for case in report.cases] == [r"'1\n!'", r"'2\n!'"]


@pytest.mark.parametrize(
    "trick", ["sys.stdout = io.TextIOWrapper(sys.stdout.buffer)", "sys.stdout = io.TextIOWrapper(sys.stdout.detach())"]
)
def test_output_that_is_wrapped_anew_is_still_read(grade, trick):
    report = grade(f"import io, sys\n{trick}\nprint(1)", "print(1)", "show('run_program()'); show('run_program()')")
    assert report.verdict == "passed"


@pytest.mark.parametrize("call", ["os.system('cls')", "os.write(1, b'x')", "sys.modules"])
def test_what_leads_outside_is_refused_where_it_is_used(grade, call):
    report = grade(f"import os, sys\ndef f(n):\n    {call}")
    assert (report.verdict, report.line) == ("forbidden", 3)


def test_a_path_does_not_lead_to_the_real_modules(grade):
    module = "(getattr(Path, 'parser', None) or Path()._flavour.pathmod)"
    program = f"from pathlib import Path\nf = lambda n: {module}.sys and 2 * n"
    assert grade(program).detail.python.startswith("AttributeError")


def test_an_exercises_module_hides_a_standard_one_of_its_name(grade):
    program = "import html\nf = lambda n: html.TWO * n"
    assert grade(program, program, html_py="TWO = 2", front="modules: [html]").verdict == "passed"
