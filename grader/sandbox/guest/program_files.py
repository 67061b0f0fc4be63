"""The compiled files of the program that this process serves, and how each runs when it is imported."""

from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

from grader.sandbox.guest import joined_source, own_modules
from grader.sandbox.guest.own_modules import OwnModules
from grader.sandbox.guest.policy import SchoolPolicy
from grader.sandbox.guest.program_code import compile_files
from grader.sandbox.guest.statements import Statement
from grader.sandbox.guest.top_level import Fault, Omissions, Reached


class ProgramFiles:
    """`program` has the fields of `protocol.Program`. Raises a fault that it cannot leave out."""

    def __init__(self, program: dict[str, Any]) -> None:
        self._program = program
        self.reached = Reached()
        # While this is set, an imported file goes on after a statement that fails, which is noted here.
        self.omissions: Omissions | None = None
        self.declare(program["source"])
        self._top_levels = compile_files(SchoolPolicy.files, program, self.reached)
        self.main = self._top_levels[SchoolPolicy.files[0].module]

    @property
    def faults(self) -> list[tuple[Statement, Fault]]:
        """The statements of all the files that are left out, each with its fault."""
        return [fault for top_level in self._top_levels.values() for fault in top_level.faults]

    def declare(self, source: str) -> None:
        """Tell the policy which files the program has. One that is alone cannot be imported, unless by a case."""
        files = SchoolPolicy.files = joined_source.split(source)
        SchoolPolicy.own_modules = ()
        if len(files) > 1 or self._program.get("case_modules"):
            rules = self._program["rules"]
            SchoolPolicy.own_modules = own_modules.importable(files, rules["modules"] if rules else ())

    def offer_modules(
        self, starting_names: Mapping[str, Any], code_of: Callable[[str], CodeType] | None = None
    ) -> None:
        """From now on the files can be imported. Each starts with these names, and runs as `code_of` says, if given."""

        def run(name: str, namespace: dict[str, Any]) -> None:
            namespace.update(starting_names, __name__=name)
            if code_of:
                exec(code_of(name), namespace)
            elif self.omissions:
                self._top_levels[name].run_forgivingly(namespace, self.omissions)
            else:
                self._top_levels[name].run_as_python(namespace)

        self.modules = OwnModules(SchoolPolicy.own_modules, run)

    def run_as_new_program(self, namespace: dict[str, Any]) -> None:
        """Run the main file up to its first exception, and each file that it imports afresh."""
        omissions, self.omissions = self.omissions, None
        try:
            with self.modules.afresh():
                self.main.run_as_python(namespace)
        finally:
            self.omissions = omissions
