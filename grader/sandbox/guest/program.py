"""Loads a program after the exercise's preamble, then runs cases on it.

There are two namespaces, so that a program cannot replace what a case relies on:

- the cases' namespace has the real builtins, the preamble's names, and the names that cases take from the program;
- the program's module has the guarded builtins, and starts with a copy of the preamble's names. So does the module
  of each other file that it has.
"""

import builtins
import importlib
import random
import sys
import types
from collections.abc import Callable, Collection, Iterator
from types import CodeType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest import exports, fresh_start, guards, modules, policy, precompiled, stages, steps, unwinding
from grader.sandbox.guest.case_code import compile_case
from grader.sandbox.guest.end_of_input import AskedAgain, EndOfInput
from grader.sandbox.guest.files import Files
from grader.sandbox.guest.imported_tests.suite import Suite
from grader.sandbox.guest.left_out import refuse_if_left_out
from grader.sandbox.guest.names import free_names
from grader.sandbox.guest.program_files import ProgramFiles
from grader.sandbox.guest.statements import Statement
from grader.sandbox.guest.top_level import Fault, Omissions

# The function by which a case runs the whole program afresh.
RUN_PROGRAM = "run_program"

_MISSING = object()


class LoadedProgram:
    """The one program that this process serves.

    `on_exhausted` is called when it has spent its budget of steps. `describe` gives the outcome of an exception.
    """

    def __init__(
        self,
        on_exhausted: Callable[[], object],
        describe: Callable[[BaseException], dict[str, Any]],
        end_of_input: EndOfInput,
    ) -> None:
        self._on_exhausted = on_exhausted
        self._end_of_input = end_of_input
        self.omissions = Omissions(describe, self._may_skip)
        # While the top level is run one statement at a time, the next statement and those after it.
        self._next_statement: Statement | None = None
        self._later_statements: Iterator[Statement] = iter(())
        # The running case's own fields, and its copies of the given values.
        self._call: dict[str, Any] = {}
        self.given: dict[str, Any] = {}
        self._program: dict[str, Any] = {}
        self._step_budget: int | None = None
        # The builtins of the program, which are guarded.
        self.builtins: dict[str, Any] = {}
        self._module = types.ModuleType("__main__")
        self._case_namespace: dict[str, Any] = {"__name__": "__main__", "__builtins__": builtins}
        self._defined: Collection[str] = ()
        self._files: Files | None = None
        self._suite: Suite | None = None
        self.counter: steps.Counter | None = None

    @property
    def defined(self) -> list[str]:
        """The names that the program's top level defined."""
        return sorted(name for name in self._defined if name.isidentifier())

    @property
    def next_line(self) -> int | None:
        """The line of the statement that `run_next_statement` would run."""
        return self._next_statement.line if self._next_statement else None

    @property
    def reached_fault(self) -> Fault | None:
        """The fault of a left-out statement that the last case needed. The case then fails, whatever it did."""
        return self._code.reached.fault if self._call else None

    def load(self, program: dict[str, Any]) -> None:
        """Compile a program, run the preamble, then run the program's top level.

        `program` has the fields of `protocol.Program`, `limits`, and `stop_after` when WASI seeks a stuck line.
        With `stepwise`, the top level is left to `run_next_statement`.
        """
        self._program = program
        self._step_budget = program["limits"]["steps"]
        self._compile()
        self._end_of_input.adapt_to(program["source"])
        self._connect_input_and_output()
        self._reset_seed_and_steps(seed=0)
        self._load_given_modules()
        preamble = precompiled.code_of(program["preamble"], precompiled.PREAMBLE_FILENAME, program["compiled_preamble"])
        exec(preamble, self._case_namespace)
        fresh_start.remember()
        if self._files:
            self._files.keep()
        bans = program["rules"]["bans"] if program["rules"] else ()
        self._starting_names = {name: value for name, value in self._case_namespace.items() if name not in bans}
        self._starting_names["__builtins__"] = self.builtins
        self._case_namespace[RUN_PROGRAM] = self._run_whole_program
        vars(self._module).update(self._starting_names, __name__=program["import_name"] or "__main__")
        sys.modules["__main__"] = self._module
        sys.modules.setdefault(self._module.__name__, self._module)
        if "console" not in program:
            self._code.offer_modules(self._starting_names)
            self._code.omissions = self.omissions
            for listener in stages.listeners:
                listener.start_top_level(program.get("tested_names", ()))
        if program.get("stepwise"):
            self._later_statements = self._top_level.statements_to_try(self.omissions)
            self._next_statement = next(self._later_statements, None)
        elif program["runs_top_level"]:
            self._top_level.run_forgivingly(vars(self._module), self.omissions)
            for name in program.get("case_modules", ()):
                self._case_namespace.setdefault(name, importlib.import_module(name))
            self._share_names_with_cases()

    def run_next_statement(self) -> None:
        """Run one more statement of a top level that was loaded `stepwise`."""
        if self._next_statement:
            self._top_level.try_statement(self._next_statement, vars(self._module), self.omissions)
        self._next_statement = next(self._later_statements, None)

    def run_case(self, call: dict[str, Any]) -> object:
        """Run one case and return its value. `call` has the fields of `protocol.Call` that are not empty."""
        self._code.reached.fault = None
        # A test that imports a file is forgiven its faults as one that imports the program is.
        forgives_imports = call.get("test") and self._program["runs_top_level"]
        self._code.omissions = _unreported_omissions() if forgives_imports else None
        self._call = call
        self._reset_seed_and_steps(call["seed"])
        has_new_folder = call.get("test") not in ("unit", "collect")  # As under pytest, tests share a folder.
        if self._files and has_new_folder:
            self._files.reset(call.get("files", []))
        for listener in stages.listeners:
            listener.start_case(has_new_folder=has_new_folder)
        if call.get("test"):
            if self._suite is None:
                if self._program["import_name"]:  # Such tests import the program afresh, and so all its files.
                    self._code.modules.forget()
                self._suite = Suite(self._case_namespace, self._module, self._program, self._import_afresh)
            return self._suite.run(call["test"], call["file"], call["code"], call.get("modules", []))
        statements, last_expression = compile_case(call["code"])
        self.given = values.decode(call["given"])
        scope = self._case_namespace | self.given
        if self.omissions.faults:
            for name in sorted(free_names(call["code"])):
                refuse_if_left_out(scope.get(name))
        if statements:
            exec(statements, scope)
        value = eval(last_expression, scope) if last_expression else None
        refuse_if_left_out(value)
        return value

    def offer_files_at_console(self, source: str, code_of: Callable[[str], CodeType]) -> None:
        """Let the console's program and lines import the files of `source`. `code_of` compiles a module, by name."""
        self._code.declare(source)
        self._code.offer_modules(self._starting_names, code_of)

    def run_at_console(self, code: CodeType) -> None:
        """Run code among the program's variables, with a new budget of steps."""
        self._renew_steps()
        try:
            exec(code, vars(self._module))
        finally:
            self._share_names_with_cases()  # The preamble may call what this code has defined.

    def _run_whole_program(self) -> None:
        """Run the program afresh for a case. It may end by `exit()`, or by asking for more lines than it is given."""
        fresh_start.restore()
        for listener in stages.listeners:
            listener.start_top_level_again()
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        vars(module).update(self._starting_names)
        try:
            self._code.run_as_new_program(vars(module))
        except (SystemExit, EOFError, AskedAgain) as ending:
            if self._call.get("raises") or not self._ends_program(ending):
                raise
            if not isinstance(ending, SystemExit):
                self._end_of_input.end_program(ending)
            elif not isinstance(ending.code, int | None):
                print(ending.code, file=sys.stderr)
        finally:
            sys.modules["__main__"] = self._module

    def _ends_program(self, error: BaseException) -> bool:
        return isinstance(error, SystemExit) or self._end_of_input.caused(error)

    def _may_skip(self, error: BaseException) -> bool:
        """Say whether loading goes on after a statement that raised `error`.

        The reference must run as written up to where it would end. What follows may rest on a skipped statement.
        """
        if self._program.get("forgiving"):
            return True
        has_ended = bool(self.omissions.skipped) or self._ends_program(error)
        return has_ended and not isinstance(error, policy.Forbidden)

    def _import_afresh(self, namespace: dict[str, Any], forgiving: bool) -> None:
        """Run the top level again in `namespace`, for an imported test that imports or reloads the program.

        With `forgiving`, a statement that fails is skipped, as at loading. Without, its exception goes to the test.
        """
        for listener in stages.listeners:
            listener.start_top_level_again()
        namespace.update(self._starting_names | {"__name__": namespace["__name__"]})
        if forgiving:
            self._top_level.run_forgivingly(namespace, _unreported_omissions())
        else:
            self._top_level.run_as_python(namespace)

    def _compile(self) -> None:
        """Compile the program under its rules, and choose the builtins that go with them."""
        policy.SchoolPolicy.count_steps = self._step_budget is not None
        rules = self._program["rules"]
        # The policy is off only to prove that the confinement holds by itself.
        self.builtins = guards.enforce(**rules) if rules else dict(vars(builtins))
        self.builtins[unwinding.NAME] = unwinding.Unwinding
        self._code = ProgramFiles(self._program)
        self._top_level = self._code.main
        for statement, fault in self._code.faults:
            self.omissions.add_fault(statement, fault)

    def _connect_input_and_output(self) -> None:
        """Give the program the `input`, `open` and `print` that the cases control."""
        rules = self._program["rules"]
        if rules:  # With the policy off there is no folder in memory, so that the confinement itself is tried.
            self._files = Files(self._program["files"])
            vars(builtins)["open"] = self._files.open
        # Only imported tests patch `print`.
        names = {"input", "open", "print"} if self._program["import_name"] else {"input", "open"}
        for name in names.difference(rules["bans"] if rules else ()):
            self.builtins[name] = _through_builtins(name)

    def _load_given_modules(self) -> None:
        """Run the exercise's own modules, so that the program can import them."""
        rules = self._program["rules"]
        if not rules:
            return
        for name in rules["modules"]:
            module = types.ModuleType(name)
            sys.modules[name] = module
            exec(compile(self._program["module_sources"][name], name + ".py", "exec"), vars(module))

    def _reset_seed_and_steps(self, seed: int) -> None:
        """Seed `random` and renew the budget of steps. The program's own variables do last from case to case."""
        self.seed(seed)
        self._renew_steps()

    def seed(self, seed: int) -> None:
        """Seed `random`, and the libraries that have random numbers of their own."""
        random.seed(seed)
        for seed_library in modules.seeders:
            seed_library(seed)

    def _renew_steps(self) -> None:
        if self._step_budget is not None:
            self.counter = steps.Counter(self._step_budget, self._on_exhausted, self._program.get("stop_after"))
            self.builtins[steps.TICK] = self.counter.tick

    def _share_names_with_cases(self) -> None:
        """Copy into the cases' namespace what they may take from the program, and note what it defined."""
        own_values = {
            name: value
            for name, value in vars(self._module).items()
            if not name.startswith("__") and self._case_namespace.get(name, _MISSING) is not value
        }
        wanted_names = self._program["exported_names"]
        if wanted_names is None:
            # This is the reference. Its imports are left out: a case must not need a student to repeat them.
            shared_names = own_values.keys() - exports.imported_names(self._program["source"])
            self._defined = shared_names
        else:
            shared_names = own_values.keys() & wanted_names
            self._defined = own_values.keys()
        for name in shared_names:
            self._case_namespace[name] = own_values[name]


def _unreported_omissions() -> Omissions:
    return Omissions(describe=lambda _: {}, may_skip=lambda _: True)


def _through_builtins(name: str) -> Callable[..., Any]:
    """Return a function that looks up the real builtin `name` at each call, since an imported test may patch it."""

    def call(*arguments: object, **named: object) -> Any:
        return vars(builtins)[name](*arguments, **named)

    call.__name__ = call.__qualname__ = name
    return call
