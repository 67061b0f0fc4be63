# The fixtures that come with pytest, and files. The keys are described in ../sample_files.py.

- name: capsys
  module: report
  tests: |
    from report import announce

    def test_streams(capsys):
        announce(12)
        assert capsys.readouterr().out == "Note : 12\n"
        with capsys.disabled():
            print("half way")
        announce(25)
        out, err = capsys.readouterr()
        assert (out, err) == ("", "Note invalide\n")
  right: |
    import sys

    def announce(mark):
        if mark > 20:
            print("Note invalide", file=sys.stderr)
        else:
            print("Note :", mark)
  wrong: {replace: ", file=sys.stderr", by: ""}

- name: capfd
  module: stairs
  tests: |
    from stairs import draw

    def test_stairs(capfd):
        draw(3)
        assert capfd.readouterr().out.splitlines() == ["#", "##", "###"]
  right: |
    def draw(height):
        for width in range(1, height + 1):
            print("#" * width)
  wrong: {replace: "range(1, ", by: "range("}

- name: capsysbinary
  module: seasons
  tests: |
    from seasons import say

    def test_bytes(capsysbinary):
        say()
        assert capsysbinary.readouterr().out == "été\n".encode()
  right: |
    def say():
        print("été")
  wrong: {replace: '"été"', by: '"été", end=""'}

- name: caplog
  module: door
  tests: |
    import logging
    from door import enter

    def test_levels(caplog):
        with caplog.at_level(logging.INFO):
            enter("1234")
            enter("0000")
        assert "refused 0000" in caplog.text
        assert caplog.record_tuples == [("door", logging.INFO, "opened"), ("door", logging.WARNING, "refused 0000")]
  right: |
    import logging

    logger = logging.getLogger(__name__)

    def enter(code):
        if code == "1234":
            logger.info("opened")
        else:
            logger.warning("refused %s", code)
  wrong: {replace: "logger.warning", by: "logger.error"}

- name: recwarn
  module: battery
  tests: |
    from battery import level

    def test_one_warning(recwarn):
        assert [level(20), level(5)] == [0.2, 0.05]
        assert len(recwarn) == 1
        assert str(recwarn.pop(RuntimeWarning).message) == "5% left"
  right: |
    import warnings

    def level(percent):
        if percent < 20:
            warnings.warn(f"{percent}% left", RuntimeWarning)
        return percent / 100
  wrong: {replace: "<", by: "<="}

- name: monkeypatch_attribute_is_undone
  module: taxes
  tests: |
    import taxes

    def test_other_rate(monkeypatch):
        monkeypatch.setattr(taxes, "RATE", 10)
        assert taxes.with_tax(100) == 110

    def test_in_a_context(monkeypatch):
        with monkeypatch.context() as patches:
            patches.setattr("taxes.RATE", 0)
            assert taxes.with_tax(100) == 100

    def test_usual_rate():
        assert taxes.with_tax(100) == 120
  right: |
    RATE = 20

    def with_tax(price):
        return price + price * RATE / 100
  wrong: {replace: "* RATE", by: "* 20"}

- name: monkeypatch_item
  module: scrabble
  tests: |
    import pytest
    from scrabble import POINTS, score

    def test_new_letter(monkeypatch):
        monkeypatch.setitem(POINTS, "z", 10)
        assert score("az") == 11

    def test_removed_letter(monkeypatch):
        monkeypatch.delitem(POINTS, "b")
        with pytest.raises(KeyError):
            score("b")

    def test_usual():
        assert score("ab") == 4
  right: |
    POINTS = {"a": 1, "b": 3}

    def score(word):
        return sum(POINTS[letter] for letter in word)
  wrong: {replace: "POINTS[letter]", by: "POINTS.get(letter, 0)"}

- name: monkeypatch_environment
  module: player
  tests: |
    from player import player_name

    def test_default(monkeypatch):
        monkeypatch.delenv("PLAYER", raising=False)
        assert player_name() == "anonymous"

    def test_set(monkeypatch):
        monkeypatch.setenv("PLAYER", "Ada")
        assert player_name() == "Ada"
  right: |
    import os

    def player_name():
        return os.environ.get("PLAYER", "anonymous")
  wrong: {replace: '"PLAYER"', by: '"player"'}

- name: monkeypatch_chdir
  module: scores
  tests: |
    from scores import record

    def test_appends(tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        record(10)
        record(20)
        assert [file.name for file in tmp_path.iterdir()] == ["scores.txt"]
        assert (tmp_path / "scores.txt").read_text() == "10\n20\n"
  right: |
    def record(score):
        with open("scores.txt", "a") as file:
            print(score, file=file)
  wrong: {replace: '"a"', by: '"w"'}

- name: monkeypatch_stdin
  module: adder
  tests: |
    import io
    from adder import main

    def test_dialogue(monkeypatch, capsys):
        monkeypatch.setattr("sys.stdin", io.StringIO("2\n3\n"))
        main()
        assert capsys.readouterr().out == "a ? b ? 5\n"
  right: |
    def main():
        a = int(input("a ? "))
        b = int(input("b ? "))
        print(a + b)
  wrong: {replace: '"b ? "', by: '"a ? "'}

- name: monkeypatch_input
  module: asking
  tests: |
    from asking import ask_mark

    def test_asks_again(monkeypatch):
        answers = iter(["vingt", "25", "14"])
        monkeypatch.setattr("builtins.input", lambda prompt="": next(answers))
        assert ask_mark() == 14
  right: |
    def ask_mark():
        while True:
            text = input("Note ? ")
            if text.isdigit() and int(text) <= 20:
                return int(text)
  wrong: {replace: " and int(text) <= 20", by: ""}

- name: monkeypatch_argv
  module: repeat
  tests: |
    import sys
    from repeat import main

    def test_arguments(monkeypatch, capsys):
        monkeypatch.setattr(sys, "argv", ["repeat.py", "ha", "3"])
        main()
        assert capsys.readouterr().out == "hahaha\n"
  right: |
    import sys

    def main():
        print(sys.argv[1] * int(sys.argv[2]))
  wrong: {replace: "argv[1]", by: "argv[0]"}

- name: input_that_no_test_gave
  module: twice
  tests: |
    from twice import twice

    def test_twice():
        assert twice(4) == 8
  right: |
    def twice(n):
        return 2 * n
  wrong: {replace: "    return", by: "    input('Entrée pour continuer')\n    return"}

- name: tmp_path
  module: table
  tests: |
    from table import load, save

    def test_round_trip(tmp_path):
        file = tmp_path / "classe" / "élèves.csv"
        file.parent.mkdir()
        save(file, [["Zoé", "12,5"]])
        assert load(str(file)) == [["Zoé", "12,5"]]
        assert file.read_bytes() == "Zoé;12,5\r\n".encode("utf-8")

    def test_each_test_has_its_own_folder(tmp_path):
        assert list(tmp_path.iterdir()) == []
  right: |
    import csv

    ENCODING = "utf-8"

    def save(path, rows):
        with open(path, "w", newline="", encoding=ENCODING) as file:
            csv.writer(file, delimiter=";").writerows(rows)

    def load(path):
        with open(path, newline="", encoding=ENCODING) as file:
            return list(csv.reader(file, delimiter=";"))
  wrong: {replace: "utf-8", by: "cp1252"}

- name: tmp_path_factory
  module: poems
  tests: |
    import pytest
    from poems import count_verses

    @pytest.fixture(scope="session")
    def poem(tmp_path_factory):
        file = tmp_path_factory.mktemp("poems") / "poem.txt"
        file.write_text("un\ndeux\n\ntrois\n")
        return file

    def test_type(poem):
        assert isinstance(count_verses(poem), int)

    def test_blank_lines(poem):
        assert count_verses(poem) == 3
  right: |
    def count_verses(path):
        with open(path) as file:
            return len([line for line in file if line.strip()])
  wrong: {replace: "line.strip()", by: "line"}

- name: tmpdir
  module: shout
  tests: |
    from shout import shout

    def test_copy(tmpdir):
        source = tmpdir.mkdir("in").join("a.txt")
        source.write("salut")
        target = tmpdir.join("b.txt")
        shout(str(source), target.strpath)
        assert target.check(file=True)
        assert target.read() == "SALUT"
  right: |
    from pathlib import Path

    def shout(source, target):
        Path(target).write_text(Path(source).read_text().upper())
  wrong: {replace: "upper", by: "title"}

- name: tempfile
  module: settings
  tests: |
    import json
    import os
    import shutil
    import tempfile
    import unittest
    from settings import load

    class TestLoad(unittest.TestCase):
        def test_named_file(self):
            with tempfile.NamedTemporaryFile("w", suffix=".json", delete=False) as file:
                json.dump({"level": 3}, file)
            self.addCleanup(os.remove, file.name)
            self.assertEqual(load(file.name), {"level": 3})

        def test_absent_file(self):
            folder = tempfile.mkdtemp()
            self.addCleanup(shutil.rmtree, folder)
            self.assertEqual(load(os.path.join(folder, "absent.json")), {})

        def test_leaves_nothing(self):
            with tempfile.TemporaryDirectory() as folder:
                load(os.path.join(folder, "absent.json"))
                self.assertEqual(os.listdir(folder), [])
  right: |
    import json
    import os.path

    def load(path):
        if not os.path.exists(path):
            return {}
        with open(path) as file:
            return json.load(file)
  wrong: {replace: "        return {}", by: "        open(path, 'w').close()\n        return {}"}

- name: data_files_beside_the_tests
  module: rain
  tests: |
    import os
    from rain import wettest

    HERE = os.path.dirname(os.path.abspath(__file__))

    def test_by_a_relative_name():
        assert wettest("spring.csv") == "mai"

    def test_in_a_folder():
        assert wettest(os.path.join(HERE, "data", "summer.csv")) == "août"
  files:
    spring.csv: "month,mm\navril,50\nmai,70\n"
    data/summer.csv: "month,mm\njuillet,9\naoût,41\n"
  right: |
    import csv

    def wettest(path):
        with open(path, encoding="utf-8") as file:
            return max(csv.DictReader(file), key=lambda row: int(row["mm"]))["month"]
  wrong: {replace: 'int(row["mm"])', by: 'row["mm"]'}
