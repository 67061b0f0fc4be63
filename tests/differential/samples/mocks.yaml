# unittest.mock. The keys are described in ../sample_files.py.

- name: random_randint
  module: game
  tests: |
    from unittest.mock import patch
    from game import roll_two

    @patch("random.randint", side_effect=[2, 5])
    def test_two_rolls(randint):
        assert roll_two() == 7
  right: |
    import random

    def roll_two():
        return random.randint(1, 6) + random.randint(1, 6)
  wrong: {replace: "random.randint(1, 6) + ", by: "2 * "}

- name: random_through_the_programs_module
  module: coin
  tests: |
    import unittest
    from unittest import mock
    import coin

    class TestCoin(unittest.TestCase):
        @mock.patch("coin.choice", return_value="pile")
        @mock.patch("coin.random.random", return_value=0.5)
        def test_half_is_a_loss(self, random, choice):
            self.assertEqual(coin.play(), ("pile", False))
  right: |
    import random
    from random import choice

    def play():
        return choice(["pile", "face"]), random.random() < 0.5
  wrong: {replace: "<", by: "<="}

- name: only_mock_assertions
  module: alarm
  tests: |
    from unittest.mock import Mock
    from alarm import watch

    def test_cool():
        bell = Mock()
        watch([20, 25], bell)
        bell.ring.assert_not_called()

    def test_hot():
        bell = Mock()
        watch([20, 41, 45], bell)
        bell.ring.assert_called_once_with(41)
  right: |
    def watch(temperatures, bell):
        for temperature in temperatures:
            if temperature > 40:
                bell.ring(temperature)
                break
  wrong: {replace: "break", by: "continue"}

- name: input_and_print
  module: guess
  tests: |
    import unittest
    from unittest.mock import call, patch
    from guess import play

    class TestGuess(unittest.TestCase):
        @patch("builtins.print")
        @patch("builtins.input", side_effect=["3", "9", "7"])
        def test_hints(self, typed, printed):
            play(7)
            self.assertEqual(typed.call_count, 3)
            self.assertEqual(printed.call_args_list, [call("plus"), call("moins"), call("gagné")])
  right: |
    def play(secret):
        while (number := int(input("? "))) != secret:
            print("plus" if number < secret else "moins")
        print("gagné")
  wrong: {replace: "<", by: ">"}

- name: builtin_patched_in_the_programs_module
  module: hello
  tests: |
    from unittest.mock import patch
    import hello

    def test_hello():
        with patch("hello.input", return_value=" Ada ") as typed, patch("hello.print", create=True) as printed:
            hello.main()
        typed.assert_called_once()
        printed.assert_called_with("Bonjour Ada")
  right: |
    def main():
        print("Bonjour " + input("Nom ? ").strip())
  wrong: {replace: ".strip()", by: ""}

- name: sorted_is_not_allowed
  module: bubble
  tests: |
    from unittest.mock import patch
    from bubble import ordered

    def test_without_sorted():
        with patch("builtins.sorted", wraps=sorted) as builtin:
            result = ordered([3, 1, 2])
        assert result == [1, 2, 3]
        builtin.assert_not_called()
  right: |
    def ordered(values):
        for _ in values:
            for i in range(len(values) - 1):
                if values[i] > values[i + 1]:
                    values[i], values[i + 1] = values[i + 1], values[i]
        return values
  wrong: |
    def ordered(values):
        return sorted(values)

- name: mock_open_for_reading
  module: numbers_file
  tests: |
    from unittest.mock import mock_open, patch
    from numbers_file import total

    def test_total():
        with patch("builtins.open", mock_open(read_data="10\n20\n")) as opened:
            assert total("absent.txt") == 30
        opened.assert_called_once_with("absent.txt", encoding="utf-8")

    def test_error():
        with patch("builtins.open", side_effect=PermissionError):
            assert total("secret.txt") is None
  right: |
    def total(path):
        try:
            with open(path, encoding="utf-8") as file:
                return sum(int(line) for line in file)
        except OSError:
            return None
  wrong: {replace: "OSError", by: "FileNotFoundError"}

- name: mock_open_for_writing
  module: names
  tests: |
    from unittest.mock import call, mock_open, patch
    from names import save

    @patch("builtins.open", new_callable=mock_open)
    def test_lines(opened):
        save(["Ana", "Bob"])
        opened().write.assert_has_calls([call("Ana\n"), call("Bob\n")])
  right: |
    def save(names):
        with open("names.txt", "w") as file:
            for name in names:
                file.write(name + "\n")
  wrong: {replace: ' + "\n"', by: ""}

- name: time
  module: timer
  tests: |
    from unittest.mock import patch
    from timer import countdown, duration

    def test_duration():
        with patch("time.time", side_effect=[100.0, 102.5]):
            assert duration(lambda: None) == 2.5

    def test_sleeps():
        with patch("time.sleep") as sleep:
            countdown(3)
        assert [arguments.args for arguments in sleep.mock_calls] == [(60,)] * 3
  right: |
    import time

    def duration(function):
        start = time.time()
        function()
        return time.time() - start

    def countdown(minutes):
        for _ in range(minutes):
            time.sleep(60)
  wrong: {replace: "range(minutes)", by: "range(1, minutes)"}

- name: today
  module: birthday
  tests: |
    import datetime
    from unittest.mock import patch
    from birthday import age

    def test_the_day_before():
        with patch("birthday.date") as date:
            date.today.return_value = datetime.date(2020, 6, 14)
            assert age(datetime.date(2005, 6, 15)) == 14
  right: |
    from datetime import date

    def age(birth):
        today = date.today()
        too_early = (today.month, today.day) < (birth.month, birth.day)
        return today.year - birth.year - too_early
  wrong: {replace: " - too_early", by: ""}

- name: standard_streams
  module: echo
  tests: |
    import io
    import unittest
    from unittest.mock import patch
    from echo import number_lines

    class TestEcho(unittest.TestCase):
        @patch("sys.stdin", io.StringIO("a\nb\n"))
        @patch("sys.stdout", new_callable=io.StringIO)
        def test_numbers(self, screen):
            number_lines()
            self.assertEqual(screen.getvalue(), "1 a\n2 b\n")
  right: |
    import sys

    def number_lines():
        for number, line in enumerate(sys.stdin, 1):
            sys.stdout.write(f"{number} {line}")
  wrong: {replace: ", 1)", by: ")"}

- name: spy_on_recursion
  module: dichotomy
  tests: |
    from unittest.mock import patch
    import dichotomy

    def test_is_recursive():
        with patch.object(dichotomy, "power", wraps=dichotomy.power) as spy:
            assert dichotomy.power(2, 16) == 65536
        assert 2 <= spy.call_count <= 7
  right: |
    def power(x, n):
        if n == 0:
            return 1
        return power(x * x, n // 2) * (x if n % 2 else 1)
  also_right: {replace: "if n == 0:\n        return 1", by: "if n <= 1:\n        return x if n else 1"}
  wrong: {replace: "power(x * x, n // 2) * (x if n % 2 else 1)", by: "x * power(x, n - 1)"}

- name: the_programs_own_function
  module: bills
  tests: |
    import unittest
    from unittest.mock import patch
    import bills

    class TestBill(unittest.TestCase):
        def setUp(self):
            patcher = patch("bills.price", side_effect={"tea": 10, "cake": 100}.get)
            self.price = patcher.start()
            self.addCleanup(patcher.stop)

        def test_uses_price(self):
            self.assertEqual(bills.bill(["tea", "cake"]), 110)
            self.price.assert_any_call("cake")
  right: |
    def price(item):
        return len(item)

    def bill(items):
        return sum(price(item) for item in items)
  wrong: {replace: "sum(price(item)", by: "sum(len(item)"}

- name: autospec_of_a_class
  module: robots
  tests: |
    from unittest.mock import create_autospec
    from robots import Robot, walk

    def test_walk():
        robot = create_autospec(Robot, instance=True)
        walk(robot)
        assert robot.move.called
  right: |
    class Robot:
        def move(self, dx, dy):
            pass

    def walk(robot):
        robot.move(1, 0)
  wrong: {replace: "(1, 0)", by: "((1, 0))"}

- name: autospec_of_a_method_and_a_property
  module: heating
  tests: |
    from unittest.mock import ANY, PropertyMock, patch
    from heating import Room

    def test_heats():
        with patch.object(Room, "temperature", new_callable=PropertyMock, return_value=15):
            with patch.object(Room, "heat", autospec=True) as heat:
                Room().regulate()
        heat.assert_called_once_with(ANY, degrees=4)
  right: |
    class Room:
        @property
        def temperature(self):
            return 19

        def heat(self, degrees):
            print("heating by", degrees)

        def regulate(self):
            self.heat(19 - self.temperature)
  wrong: {replace: "19 - self.temperature", by: "self.temperature - 19"}

- name: magic_mock_and_side_effects
  module: retries
  tests: |
    from unittest.mock import MagicMock, call, sentinel
    from retries import read_with_retries

    def test_third_try():
        sensor = MagicMock()
        sensor.__enter__.return_value = sensor
        sensor.read.side_effect = [TimeoutError, TimeoutError, sentinel.value]
        assert read_with_retries(sensor) == sentinel.value
        assert sensor.method_calls == [call.read()] * 3
        sensor.__exit__.assert_called_once()
  right: |
    def read_with_retries(sensor):
        with sensor as opened:
            for _ in range(3):
                try:
                    return opened.read()
                except TimeoutError:
                    pass
  wrong: {replace: "range(3)", by: "range(1, 3)"}

- name: patch_dict_on_a_class
  module: glossary
  tests: |
    import unittest
    from unittest.mock import patch
    import glossary

    @patch.dict(glossary.WORDS, {"chien": "dog"}, clear=True)
    @patch.multiple(glossary, UNKNOWN="***")
    class TestPatched(unittest.TestCase):
        def test_translate(self):
            self.assertEqual(glossary.translate("chien chat"), "dog ***")

    class TestUsual(unittest.TestCase):
        def test_translate(self):
            self.assertEqual(glossary.translate("chien chat"), "? cat")
  right: |
    WORDS = {"chat": "cat"}
    UNKNOWN = "?"

    def translate(text):
        return " ".join(WORDS.get(word, UNKNOWN) for word in text.split())
  wrong: {replace: "word, UNKNOWN", by: "word, '?'"}

- name: sys_exit
  module: menu
  tests: |
    from unittest.mock import patch
    from menu import choose

    def test_quit():
        with patch("sys.exit") as leave:
            choose("q")
        leave.assert_called_once_with(0)
  right: |
    import sys

    def choose(key):
        if key == "q":
            sys.exit(0)
  wrong: {replace: "exit(0)", by: "exit(1)"}
