"""Ordinary programs that the policy must let run. Each asserts what it does under plain Python."""

PROGRAMS = {
    "a dataclass with postponed annotations and a ClassVar": """
        from __future__ import annotations
        from dataclasses import dataclass, fields
        from typing import ClassVar
        @dataclass
        class Cell:
            made: ClassVar[int] = 0
            value: int
            following: Cell | None = None
        assert Cell(3).value == 3 and len(fields(Cell)) == 2
    """,
    "markers named through their module, an alias or quotes": """
        import dataclasses, typing as t
        from typing import ClassVar as Shared
        @dataclasses.dataclass
        class Pupil:
            everybody: t.ClassVar[list] = []
            school: Shared[str] = "Jaurès"
            level: "t.ClassVar[int]" = 1
            name: str
            birth: dataclasses.InitVar[int]
            _: dataclasses.KW_ONLY
            age: int = 0
            def __post_init__(self, birth):
                self.age = 2030 - birth
        assert dataclasses.asdict(Pupil("Léa", 2014)) == {"name": "Léa", "age": 16}
    """,
    "a frozen, ordered dataclass with slots": """
        from dataclasses import dataclass, field, replace
        @dataclass(frozen=True, order=True, slots=True)
        class Card:
            rank: int
            marks: tuple = field(default_factory=tuple)
            def __post_init__(self):
                object.__setattr__(self, "rank", abs(self.rank))
        assert replace(Card(-2), rank=3) > Card(2) and list(Card.__dataclass_fields__) == ["rank", "marks"]
    """,
    "fields converted by their type": """
        from dataclasses import dataclass, fields
        @dataclass
        class Row:
            town: str
            size: int
        assert Row(*(f.type(text) for f, text in zip(fields(Row), ["Pau", "7"]))) == Row("Pau", 7)
    """,
    "annotations that are read": """
        def area(side: float) -> float:
            return side * side
        assert area.__annotations__ == {"side": float, "return": float}
    """,
    "enumerations": """
        from enum import Enum, Flag, IntEnum, auto, unique
        @unique
        class Suit(Enum):
            HEART = auto()
            SPADE = auto()
        Right = Flag("Right", "READ WRITE")
        assert list(Suit.__members__) == ["HEART", "SPADE"] and Right.READ in Right.READ | Right.WRITE
        assert IntEnum("Day", "MON TUE").TUE == 2
    """,
    "a script's header": """
        __author__ = "Léa"
        __version__ = "1.0"
        __all__ = ["main"]
        assert __file__.endswith(".py") and __doc__ is None and not __package__ and __debug__
    """,
    "class patterns": """
        class Point:
            __match_args__ = ("x", "y")
            def __init__(self, x, y):
                self.x, self.y = x, y
        match Point(0, 2):
            case Point(0, height):
                assert height == 2 and Point.__match_args__ == ("x", "y")
    """,
    "a descriptor": """
        class Positive:
            def __set_name__(self, owner, name):
                self.name = name
            def __get__(self, instance, owner=None):
                return instance.__dict__[self.name] if instance else self
            def __set__(self, instance, value):
                instance.__dict__[self.name] = abs(value)
        class Box:
            side = Positive()
        box = Box()
        Box.side.__set__(box, -2)
        assert Box.side.__get__(box) == box.side == 2
    """,
    "generic classes": """
        from typing import Generic, Optional, Protocol, TypeVar, runtime_checkable
        T = TypeVar("T")
        class Stack(Generic[T]):
            def top(self) -> Optional[T]: ...
        class Grid:
            def __class_getitem__(cls, item):
                return list.__class_getitem__(item)
        @runtime_checkable
        class HasTop(Protocol):
            def top(self): ...
        assert isinstance(Stack[int](), HasTop) and Grid[int].__origin__ is list and Grid[int].__args__ == (int,)
    """,
    "decorators": """
        import functools
        def counted(function):
            @functools.wraps(function)
            def wrapper(*arguments):
                wrapper.calls += 1
                return function(*arguments)
            wrapper.calls = 0
            return wrapper
        @counted
        def one():
            "Return one."
            return 1
        assert one() == one.__wrapped__() == one.calls and (one.__name__, one.__doc__) == ("one", "Return one.")
    """,
    "total ordering": """
        from functools import total_ordering
        @total_ordering
        class Mark:
            def __init__(self, n): self.n = n
            def __eq__(self, other): return self.n == other.n
            def __lt__(self, other): return self.n.__lt__(other.n)
        assert Mark(2) >= Mark(1)
    """,
    "dispatch and cached properties": """
        from functools import cached_property, singledispatch
        @singledispatch
        def size(thing): return 1
        @size.register
        def _(thing: list): return len(thing)
        class Disc:
            @cached_property
            def area(self): return 3
        assert size([0, 0]) == 2 and Disc().area == 3
    """,
    "named tuples and typed dictionaries": """
        from collections import namedtuple
        from typing import NamedTuple, TypedDict
        class Town(NamedTuple):
            name: str
            size: int = 0
        class Row(TypedDict, total=False):
            name: str
        Pair = namedtuple("Pair", "a b", defaults=[0])
        assert Town("Pau")._replace(size=2)._asdict() == {"name": "Pau", "size": 2} and Pair(1) == (1, 0)
        assert Row(name="a") == {"name": "a"} and not Row.__total__
    """,
    "abstract classes": """
        from abc import ABC, abstractmethod
        class Shape(ABC):
            @abstractmethod
            def area(self): ...
        class Square(Shape):
            def area(self): return 1
        assert Shape.__abstractmethods__ == {"area"} and Square.__base__ is Shape
        assert [kind.__name__ for kind in Shape.__subclasses__()] == ["Square"]
    """,
    "a default argument on show": """
        def add(x, seen=[]):
            seen.append(x)
        add(1)
        assert add.__defaults__ == ([1],)
    """,
    "special names of one's own": """
        class Queue:
            def __init__(self):
                self.__items__ = []
            def __taille__(self):
                return len(self.__items__)
        assert Queue().__taille__() == 0
    """,
    "chained exceptions": """
        try:
            try:
                1 / 0
            except ZeroDivisionError as error:
                raise ValueError("no").with_traceback(error.__traceback__) from None
        except ValueError as error:
            error.add_note("why")
            assert error.__suppress_context__ and error.__notes__ == ["why"] and error.__traceback__.tb_lineno
    """,
    "numbers of one's own": """
        import math
        class Length:
            def __init__(self, n): self.n = n
            def __floor__(self): return self.n.__floor__()
            def __ceil__(self): return self.n.__ceil__()
            def __complex__(self): return complex(self.n)
        assert (math.floor(Length(1.5)), math.ceil(Length(1.5)), Length(1).__complex__()) == (1, 2, 1)
    """,
    "attributes by name": """
        class Bag:
            def __delattr__(self, name):
                super().__delattr__(name)
            def method(self): ...
        bag = Bag()
        setattr(bag, "a", 1)
        assert getattr(bag, "__dict__") == vars(bag) == {"a": 1} and "method" in Bag.__dict__
        del bag.a
        assert "a" not in bag.__dir__() and bag.method.__func__ is Bag.method and [].__sizeof__()
    """,
    "a metaclass and a registry": """
        class Single(type):
            def __call__(cls):
                cls.only = getattr(cls, "only", None) or super().__call__()
                return cls.only
        class Game(metaclass=Single):
            kinds = []
            def __init_subclass__(cls, name):
                cls.kinds.append(name)
        class Chess(Game, name="chess"): ...
        assert Game() is Game() and Game.kinds == ["chess"]
    """,
    "containers built on the library's": """
        from collections import ChainMap, UserDict
        from collections.abc import Sequence
        class Squares(Sequence):
            def __len__(self): return 3
            def __getitem__(self, i): return [0, 1, 4][i]
        class Zeros(UserDict):
            def __missing__(self, key): return 0
        assert 4 in Squares() and ChainMap(Zeros())["a"] == 0
    """,
    "coroutines by hand": """
        async def answer():
            return 42
        try:
            answer().__await__().send(None)
        except StopIteration as stop:
            assert stop.value == 42
    """,
    "copies": """
        import copy
        class Node:
            __slots__ = ("rest",)
        node = Node()
        node.rest = [node]
        twin = copy.deepcopy(node)
        assert twin.rest[0] is twin
    """,
    "huge numbers and formats": """
        from decimal import Decimal
        from fractions import Fraction
        assert len(str(7**4000)) == 3381 and f"{Decimal('1234.5'):,}" == "1,234.5" and Fraction("1/3") * 3 == 1
    """,
}
