# How tests load, run and read the program. The keys are described in ../sample_files.py.

- name: both_files_print_at_import
  module: noisy
  tests: |
    print("Tests de l'exercice 3")
    from noisy import greet

    def test_only_the_call_is_captured(capsys):
        greet("Ada")
        assert capsys.readouterr().out == "Salut Ada\n"
  right: |
    def greet(name):
        print("Salut", name)

    greet("tout le monde")
  also_right: {replace: 'greet("tout le monde")', by: 'print("essai")'}
  wrong: {replace: '"Salut", name', by: '"Salut" + name'}

- name: output_of_an_import_inside_a_test
  module: first_program
  tests: |
    def test_output(capsys):
        import first_program
        assert capsys.readouterr().out == "Bonjour le monde !\n"
  right: |
    print("Bonjour le monde !")
  wrong: {replace: " !", by: ""}

- name: output_captured_around_the_import
  module: evens
  tests: |
    import contextlib
    import io

    with contextlib.redirect_stdout(io.StringIO()) as screen:
        import evens

    def test_output():
        assert screen.getvalue().split() == ["0", "2", "4"]
  right: |
    for n in range(0, 5, 2):
        print(n)
  wrong: {replace: "5", by: "4"}

- name: variables_of_the_top_level
  module: exchange
  tests: |
    import exchange

    def test_swapped():
        assert (exchange.a, exchange.b) == (2, 1)
  right: |
    a = 1
    b = 2
    a, b = b, a
  wrong: {replace: "a, b = b, a", by: "a = b\nb = a"}

- name: import_module_and_getattr
  module: exercise_4
  tests: |
    import importlib
    import pytest

    @pytest.fixture(scope="module")
    def student():
        return importlib.import_module("exercise_" + str(4))

    @pytest.mark.parametrize("name", ["area", "perimeter"])
    def test_defined(student, name):
        assert name in dir(student)
        assert getattr(student, name)(4) == 16
  right: |
    def area(side):
        return side * side

    def perimeter(side):
        return 4 * side
  wrong: {replace: "perimeter", by: "perimetre"}

- name: reload_resets_the_state
  module: counter
  tests: |
    import importlib
    import pytest
    import counter

    @pytest.fixture(autouse=True)
    def fresh():
        importlib.reload(counter)

    def test_once():
        assert counter.tick() == 1

    def test_twice():
        counter.tick()
        assert counter.tick() == 2
  right: |
    count = 0

    def tick():
        global count
        count += 1
        return count
  wrong: {replace: "+= 1", by: "= 1"}

- name: reload_of_a_program_that_reads_input
  module: majority
  tests: |
    import importlib
    import io
    import sys
    import unittest
    from unittest.mock import patch

    def run(age):
        with patch("builtins.input", return_value=age), patch("sys.stdout", new=io.StringIO()) as screen:
            if "majority" in sys.modules:
                importlib.reload(sys.modules["majority"])
            else:
                importlib.import_module("majority")
        return screen.getvalue().strip()

    class TestMajority(unittest.TestCase):
        def test_child(self):
            self.assertEqual(run("10"), "mineur")

        def test_eighteen(self):
            self.assertEqual(run("18"), "majeur")
  right: |
    age = int(input("Âge ? "))
    print("majeur" if age >= 18 else "mineur")
  wrong: {replace: ">=", by: ">"}

- name: removed_from_sys_modules
  module: addition
  tests: |
    import io
    import sys
    import pytest

    @pytest.mark.parametrize("typed, printed", [("0\n0\n", 0), ("2\n3\n", 5)])
    def test_sum(typed, printed, monkeypatch, capsys):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        if "addition" in sys.modules:
            del sys.modules["addition"]
        __import__("addition")
        assert int(capsys.readouterr().out) == printed
  right: |
    a = int(input())
    b = int(input())
    print(a + b)
  wrong: {replace: "+", by: "*"}

- name: runpy_run_module
  module: main
  tests: |
    import runpy

    def test_as_a_script(capsys):
        runpy.run_module("main", run_name="__main__")
        assert capsys.readouterr().out == "42\n"

    def test_as_a_module(capsys):
        assert runpy.run_module("main")["answer"]() == 42
        assert capsys.readouterr().out == ""
  right: |
    def answer():
        return 42

    if __name__ == "__main__":
        print(answer())
  wrong: {replace: '__name__ == "__main__"', by: "True"}

- name: runpy_run_path
  module: discount
  tests: |
    import runpy
    from pathlib import Path
    import pytest

    SCRIPT = str(Path(__file__).with_name("discount.py"))

    @pytest.mark.parametrize("typed, due", [("50", 50), ("100", 90)])
    def test_due(typed, due, monkeypatch):
        monkeypatch.setattr("builtins.input", lambda *_: typed)
        variables = runpy.run_path(SCRIPT, init_globals={"threshold": 100}, run_name="__main__")
        assert variables["due"] == due
  right: |
    due = int(input("Total ? "))
    if due >= threshold:
        due -= 10
  wrong: {replace: ">=", by: ">"}

- name: loaded_from_its_file
  module: minutes
  tests: |
    import importlib.util
    import os

    path = os.path.join(os.path.dirname(__file__), "minutes.py")
    spec = importlib.util.spec_from_file_location("student", path)
    student = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(student)

    def test_minutes():
        assert student.minutes(2, 5) == 125
  right: |
    def minutes(hours, rest):
        return 60 * hours + rest
  wrong: {replace: "60", by: "100"}

- name: source_run_by_the_tests_exec
  module: squares
  tests: |
    def test_squares():
        variables = {"n": 3}
        with open("squares.py", encoding="utf-8") as file:
            exec(file.read(), variables)
        assert variables["squares"] == [1, 4, 9]
  right: |
    squares = [i * i for i in range(1, n + 1)]
  wrong: {replace: "1, n + 1", by: "n"}

- name: sys_path_insert
  module: acronym
  tests: |
    import os
    import sys
    from pathlib import Path

    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    sys.path.append(str(Path(__file__).parent.parent))
    sys.path.append("..")

    try:
        from correction import acronym
    except ImportError:
        from acronym import acronym

    def test_hyphen():
        assert acronym("Haute-Savoie libre") == "HSL"
  right: |
    def acronym(text):
        return "".join(word[0].upper() for word in text.replace("-", " ").split())
  wrong: {replace: '.replace("-", " ")', by: ""}

- name: sys_exit_in_a_function
  module: guard
  tests: |
    import pytest
    from guard import require_positive

    def test_goes_on():
        assert require_positive(1) == 1

    def test_exits():
        with pytest.raises(SystemExit) as excinfo:
            require_positive(-1)
        assert excinfo.value.code == 2
  right: |
    import sys

    def require_positive(n):
        if n < 0:
            sys.exit(2)
        return n
  wrong: {replace: "exit(2)", by: "exit()"}

- name: sys_exit_at_the_top_level
  module: entrance
  tests: |
    import runpy
    from unittest.mock import patch
    import pytest

    def test_welcome(capsys):
        with patch("builtins.input", return_value="sésame"):
            runpy.run_module("entrance", run_name="__main__")
        assert capsys.readouterr().out == "Entrez\n"

    def test_refused():
        with patch("builtins.input", return_value="orge"), pytest.raises(SystemExit, match="Refusé"):
            runpy.run_module("entrance", run_name="__main__")
  right: |
    import sys

    if input() != "sésame":
        sys.exit("Refusé")
    print("Entrez")
  wrong: {replace: "sys.exit(", by: "print("}

- name: exit_that_no_test_expects
  module: positives
  tests: |
    from positives import all_positive

    def test_all():
        assert all_positive([1, 2])

    def test_not_all():
        assert not all_positive([1, -2])
  right: |
    def all_positive(values):
        for value in values:
            if value <= 0:
                return False
        return True
  wrong: {replace: "return False", by: "exit(0)"}

- name: source_read_by_open
  module: solution
  tests: |
    import solution

    def test_largest():
        assert solution.largest([1, 3, 2]) == 3

    def test_without_max():
        with open("solution.py", encoding="utf-8") as file:
            assert "max(" not in file.read()

    def test_has_a_comment():
        with open(solution.__file__, encoding="utf-8") as file:
            assert any(line.lstrip().startswith("#") for line in file)
  right: |
    def largest(values):
        # Le plus grand est à la fin.
        return sorted(values)[-1]
  wrong: {replace: "sorted(values)[-1]", by: "max(values)"}

- name: source_read_by_inspect_and_ast
  module: loops
  tests: |
    import ast
    import inspect
    import loops

    def test_sum():
        assert loops.sum_to(4) == 10

    def test_no_import():
        assert "import" not in inspect.getsource(loops)

    def test_uses_while():
        tree = ast.parse(inspect.getsource(loops.sum_to))
        assert any(isinstance(node, ast.While) for node in ast.walk(tree))
  right: |
    def sum_to(n):
        total = 0
        while n > 0:
            total += n
            n -= 1
        return total
  wrong: |
    def unused():
        while False:
            pass

    def sum_to(n):
        return n * (n + 1) // 2

- name: signature_docstring_and_annotations
  module: documented
  tests: |
    import inspect
    import typing
    import documented
    from documented import repeat

    def test_documented():
        assert documented.__doc__ and repeat.__doc__.strip()
        assert repeat.__module__ == "documented"
        assert [name for name, _ in inspect.getmembers(documented, inspect.isfunction)] == ["repeat"]

    def test_annotated():
        assert typing.get_type_hints(repeat) == {"text": str, "times": int, "return": str}

    def test_default():
        assert repeat.__code__.co_argcount == 2
        assert inspect.signature(repeat).parameters["times"].default == 2
  right: |
    """Exercise 7."""

    def repeat(text: str, times: int = 2) -> str:
        """Repeat a text."""
        return text * times
  wrong: {replace: " = 2", by: ""}
