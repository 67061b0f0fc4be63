"""Carries the fields of one CodeRunner question over to an exercise, and names each that is left out."""

import contextlib
import re
from pathlib import Path
from typing import Any

from grader.authoring.importing import moodle_cases, moodle_draws, moodle_export, moodle_templates, prose, statements
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Material
from grader.authoring.importing.moodle_cases import Test
from grader.authoring.importing.moodle_export import Question
from grader.authoring.importing.moodle_templates import Template
from grader.exercise.model import ExerciseError, imported_names, text_of
from grader.i18n import Text, say
from grader.sandbox.guest.policy import KEYWORDS

_BUILT_IN_TYPES = ("python3", "python3_w_input")
_EDITORS_OF_CODE = ("", "ace", "none", "scratchpad")
_PRECHECK_ON_SELECTED_TESTS, _FOR_PRECHECK_ONLY = "3", "1"
# The parameters of the widely copied types of the University of Canterbury that say how the tests are run.
_RUNNING_PARAMETERS = {
    "imports", "isfunction", "notest", "runextra", "stripmain", "stripmainifpresent", "suppresspassiveoutput",
    "usestandardinput",
}  # fmt: skip


def _words(value: Any) -> list[str]:
    return [str(word) for word in (value if isinstance(value, list) else [value])]


class Conversion:
    """One question on its way to an exercise. An empty field takes the value of the question's prototype."""

    def __init__(self, collection: Collection, path: Path, question: Question, prototype: Question | None) -> None:
        self._collection, self._path = collection, path
        self._question, self._prototype = question, prototype
        self._type = question["coderunnertype"].strip()
        self.material = Material(settings={"tags": question.tags})
        self._parameters: dict[str, Any] = {}
        # Why the template of the question's type was set aside, if it was.
        self.template_problem: Text | None = None

    def _warn(self, text: Text) -> None:
        self.material.warnings.append(text)

    def _inherited(self, field: str) -> str:
        own = self._question[field].strip()
        return own or (self._prototype[field].strip() if self._prototype else "")

    def _text(self, owner: Question, field: str) -> str:
        """Return a field of the question or of a test, with the parameters filled in if “Twig all” is ticked."""
        if self._question["twigall"].strip() != "1":
            return owner[field]
        text = moodle_templates.filled(owner[field], self._variables())
        return moodle_draws.rendered(text, self._parameters, self._question.name)

    def _variables(self) -> dict[str, Any]:
        return self._parameters | {f"QUESTION.parameters.{name}": value for name, value in self._parameters.items()}

    def require_python(self) -> None:
        if self._question.kind != "coderunner":
            raise ExerciseError(
                say("It is a `%(kind)s` question, and not a CodeRunner one.", kind=self._question.kind[:40])
            )
        # A template in Python may grade another language, which is then the editor's.
        language = self._inherited("acelang") or self._inherited("language") or self._type
        is_python = language.lower().startswith("python") and not language.startswith("python2")
        if not is_python or re.search(r"(?i)via_?python", self._type):
            raise ExerciseError(say("It is written for %(language)s, and not for Python 3.", language=self._type[:40]))
        if self._inherited("uiplugin").lower() not in _EDITORS_OF_CODE:
            raise ExerciseError(
                say(
                    "Its answer is given in a `%(kind)s` editor, and is no program.",
                    kind=self._inherited("uiplugin")[:40],
                )
            )
        if self._question["attachmentsrequired"].strip() not in ("", "0"):
            raise ExerciseError(say("It asks the student for attached files."))
        if not self._question["answer"].strip():
            raise ExerciseError(say("It has no solution: fill in its “Answer” field in Moodle, and export it again."))

    def read_parameters(self) -> None:
        source = self._question["templateparams"]
        own = self._question.parameters()
        if own is None:
            own = moodle_export.json_object(moodle_draws.rendered(source, {}, self._question.name))
        if own is None:
            raise moodle_draws.refusal(source)
        is_computed_by_a_program = self._question["templateparamslang"] not in ("", "None", "twig")
        if is_computed_by_a_program or moodle_templates.first_twig(source):
            self._warn(say("Moodle draws its parameters for each student. Here, all get the same draw."))
        self._parameters = ((self._prototype and self._prototype.parameters()) or {}) | own

    def template(self) -> Template:
        """Return the question's own template or its type's. A type that we cannot follow is tried as plain Python."""
        variables = self._variables() | {"QUESTION.globalextra": self._text(self._question, "globalextra")}
        if own := self._question["template"].strip():
            return moodle_templates.understood(own, variables)
        if self._type in _BUILT_IN_TYPES:
            return Template()
        if self._prototype:
            with contextlib.suppress(ExerciseError):
                return moodle_templates.understood(self._prototype["template"], variables)
        self.template_problem = say(
            "The template of its type `%(name)s` was not carried over, nor any check that it makes, such as of style.",
            name=self._type[:60],
        )
        self._warn(self.template_problem)
        fields = ["extra"] if self._parameters.get("runextra") else []
        fields += [] if self._parameters.get("notest") else ["testcode"]
        imports = [f"import {name}" for name in _words(self._parameters.get("imports", []))]
        return Template("\n".join(imports), "\n".join(f"{{{{ TEST.{field} }}}}" for field in fields))

    def take_rules(self) -> None:
        """Keep the bans, the requirements and the limits. Name each other rule in a warning."""
        parameters = dict(self._parameters)
        bans = _words(parameters.pop("proscribedfunctions", []))
        requires: list[str] = []
        for name, kept in (("proscribedconstructs", bans), ("requiredconstructs", requires)):
            constructs = _words(parameters.pop(name, []))
            kept += [construct for construct in constructs if construct in KEYWORDS]
            if others := [construct for construct in constructs if construct not in KEYWORDS]:
                parameters[name] = others
        self.material.settings |= {"bans": bans, "requires": requires}
        places_of_use = "".join([*self._question.element.itertext(), self._inherited("template")])
        for name, value in parameters.items():
            is_filled_in = re.search(rf"\{{[{{%][^}}]*\b{re.escape(name)}\b", places_of_use)
            if name not in _RUNNING_PARAMETERS and (self.template_problem or not is_filled_in):
                self._leave_out_rule(f"{name}: {value}")
        for field in ("penaltyregime", "sandboxparams"):
            if self._question[field].strip() not in ("", "0"):
                self._leave_out_rule(f"{field}: {self._question[field].strip()}")
        limits = {}
        for field, name, least, most in (("cputimelimitsecs", "time", 1, 10), ("memlimitmb", "memory", 32, 1024)):
            typed = self._inherited(field)
            if typed.isdecimal() and least <= int(typed) <= most:
                limits[name] = int(typed)
            elif typed:
                self._leave_out_rule(f"{field}: {typed}")
        self.material.settings["limits"] = limits

    def _leave_out_rule(self, rule: str) -> None:
        self._warn(say("This setting of Moodle's was not carried over: `%(what)s`.", what=" ".join(rule.split())[:150]))

    def take_code(self, template: Template) -> None:
        solution = self._text(self._question, "answer")
        statements.parse(solution, say("the answer"))
        texts = self.material.texts
        texts |= {
            "solution.py": solution,
            "starter.py": self._text(self._question, "answerpreload"),
            "preamble.py": template.before,
        }
        files = (
            self._prototype.files("testcases") if self._prototype and not self.template_problem else {}
        ) | self._question.files("testcases")
        for name, content in files.items():
            self._take_file(name, content)
        self.material.settings["hide_preamble"] = bool(texts["preamble.py"].strip())
        tests = "\n".join(test["testcode"] + "\n" + test["extra"] for test in self._question.tests)
        used = imported_names(f"{self.material.code}\n{tests}")
        self.material.settings["modules"] = sorted(
            name for name in used if f"{name}.py" in files and f"{name}.py" in texts
        )

    def _take_file(self, name: str, content: bytes) -> None:
        texts = self.material.texts
        if re.fullmatch(r"\w+\.py", name) and name not in (*texts, "cases.py"):
            try:
                code = text_of(content)
            except UnicodeDecodeError as error:
                raise ExerciseError(say("The support file `%(name)s` is not UTF-8 text.", name=name)) from error
            if name == "_prefix.py":
                texts["preamble.py"] += f"\n{code}"
            else:
                texts[name] = code
        elif re.fullmatch(r"\w[\w .()-]*", name) and name.lower().endswith(self.material.data_suffixes):
            self.material.binaries[name] = content
        else:
            self._warn(say("The support file `%(name)s` was left out: an exercise cannot hold it.", name=name[:100]))

    def tests(self, template: Template) -> list[Test]:
        tests = [self._test(template, test) for test in self._question.tests]
        if not tests:
            raise ExerciseError(say("It has no tests."))
        if any("__student_answer__" in code for code in (template.before, *(test.code for test in tests))):
            raise ExerciseError(say("Its tests read the text of the answer, through `__student_answer__`."))
        if self._question["globalextra"].strip() and "globalextra" not in self._inherited("template"):
            self._leave_out_rule(f"globalextra: {self._question['globalextra']}")
        return tests

    def _test(self, template: Template, test: Question) -> Test:
        fields = {field: self._text(test, field) for field in ("testcode", "extra", "stdin", "expected")}
        code = moodle_templates.filled(template.each_test, {f"TEST.{name}": text for name, text in fields.items()})
        if self.strips_main and [step.code for step in statements.of(code, "testcode")] == ["main()"]:
            code = ""  # Taking the call away and making it again is running the whole program.
        if fields["extra"].strip() and "TEST.extra" not in template.each_test:
            self._leave_out_rule(f"extra: {fields['extra']}")
        attributes = test.element.attrib
        if attributes.get("hiderestiffail") == "1":
            self._leave_out_rule("hiderestiffail")
        display = test["display"].strip() or "SHOW"
        is_shown = display == "SHOW" or attributes.get("useasexample") == "1"
        if not is_shown and display != "HIDE":
            self._warn(say("The tests that are displayed as `%(what)s` became hidden cases.", what=display[:40]))
        is_for_precheck = (
            self._question["precheck"] == _PRECHECK_ON_SELECTED_TESTS
            and attributes.get("testtype") == _FOR_PRECHECK_ONLY
        )
        mark = 1 if self.is_all_or_nothing else moodle_cases.mark_of(attributes.get("mark", "1"))
        typed = fields["stdin"].removesuffix("\n") + "\n" if fields["stdin"] else ""
        return Test(code, typed, fields["expected"], is_shown, 0 if is_for_precheck else mark)

    @property
    def strips_main(self) -> bool:
        return bool(self._parameters.get("stripmain") or self._parameters.get("stripmainifpresent"))

    @property
    def is_all_or_nothing(self) -> bool:
        return self._question["allornothing"].strip() != "0"

    @property
    def grader(self) -> str:
        grader = self._inherited("grader") or moodle_cases.EQUALITY
        if grader in moodle_cases.COMPARISONS:
            return grader
        if self.template_problem:
            return moodle_cases.EQUALITY
        raise ExerciseError(say("Its template gives the marks itself, as a `%(name)s`.", name=grader[:40]))

    def take_statement(self) -> None:
        self.material.title = moodle_templates.filled(self._question.name, self._variables())
        for name, field in (("prompt.md", "questiontext"), ("remarks.md", "generalfeedback")):
            element = self._question.element.find(field)
            text_format = "html" if element is None else element.get("format", "html")
            text = moodle_export.markdown(
                self.material, self._text(self._question, field), text_format, self._question.files(field)
            )
            prose.add(self.material, name, self._collection, self._path, text)
        lines = [line.strip() for line in self.material.texts["solution.py"].split("\n") if line.strip()]
        if all(line in self.material.texts["prompt.md"] for line in lines):
            self._warn(say("The statement holds the whole solution."))
        self.material.texts["prompt.md"] += self._examples()

    def _examples(self) -> str:
        """Return the tests that Moodle shows under the statement, each with its input and its output."""
        blocks = []
        for test in self._question.tests:
            if test.element.get("useasexample") == "1":
                for field, title in (("testcode", ""), ("stdin", "input()"), ("expected", "print()")):
                    if text := self._text(test, field).strip("\n").rstrip():
                        label = f'text title="{title}"' if title else "python"
                        blocks.append(f"````{label}\n{text}\n````")
                blocks.append("---")
        return "".join(f"\n\n{block}" for block in ["---", *blocks][:-1])
