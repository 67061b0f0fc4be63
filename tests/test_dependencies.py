"""The pins of constraints.txt and the floors of pyproject.toml hold for every Python and system of the README."""

import re
import sys
import tomllib
from importlib import metadata

import pytest
import redis
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from grader.jobs import broker
from tests.district import District
from tests.services import redis_server
from tests.support import DOUBLE, ROOT, run, until

UV = [sys.executable, "-m", "uv", "--no-python-downloads"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
# Windows on ARM is absent: the README sends its users to the x64 build of Python.
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
USUAL_SYSTEMS = [{"sys_platform": "linux", "os_name": "posix"}, {"sys_platform": "win32", "os_name": "nt"}]
# It has a pin of its own for cryptography.
INTEL_MAC = {"sys_platform": "darwin", "os_name": "posix", "platform_machine": "x86_64"}


def pythons_of_the_readme():
    """Return the first release of each Python that the README names."""
    oldest, newest = re.search(r"Python 3\.(\d+) to 3\.(\d+)", (ROOT / "README.md").read_text("utf-8")).groups()
    return [f"3.{minor}.0" for minor in range(int(oldest), int(newest) + 1)]


def is_for(requirement, python, systems=USUAL_SYSTEMS):
    """Say whether a requirement holds on that Python, on one of these systems at least."""
    version = {"python_full_version": python, "python_version": python.rpartition(".")[0]}
    return not requirement.marker or any(requirement.marker.evaluate(version | system) for system in systems)


def read_pins(text, python, systems=USUAL_SYSTEMS):
    """Return the version that a list of pins gives to each package on that Python."""
    requirements = [Requirement(line) for line in text.splitlines() if line and not line.startswith("#")]
    assert not any(requirement.url for requirement in requirements)
    pins = [pin for pin in requirements if is_for(pin, python, systems)]
    return {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}


PYTHONS = pythons_of_the_readme()
PINS = {python: read_pins((ROOT / "constraints.txt").read_text(), python) for python in PYTHONS}


def test_the_readme_names_the_pythons_that_the_package_accepts():
    first_releases = [f"3.{minor}.0" for minor in range(100)]
    assert list(SpecifierSet(PROJECT["requires-python"]).filter(first_releases)) == PYTHONS


@pytest.mark.parametrize("python", PYTHONS)
def test_every_dependency_has_a_pin_that_it_accepts(python):
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    for requirement in map(Requirement, PROJECT["dependencies"] + extras):
        if requirement.name != "grader" and is_for(requirement, python):
            assert PINS[python][canonicalize_name(requirement.name)] in requirement.specifier, "Run: make pins"


def test_every_installed_pin_accepts_every_python_that_it_is_for():
    """This needs no network, and so sees only the packages that this system installs."""
    pinned = [
        (package, python)
        for package in metadata.distributions()
        for python in PYTHONS
        if PINS[python].get(canonicalize_name(package.name)) == package.version
    ]
    assert [python for package, python in pinned if package.name == "Flask"] == PYTHONS
    refusals = [
        f"{package.name} {package.version} refuses Python {python}"
        for package, python in pinned
        if python not in SpecifierSet(package.metadata.get("Requires-Python", ""))
    ]
    assert refusals == []


@pytest.mark.long
@pytest.mark.parametrize("extras", [[], ["--all-extras"]], ids=["plain", "extras"])
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_pins_resolve_to_wheels_and_leave_nothing_unpinned(platform, python, extras):
    target = ["--python-version", python, "--python-platform", platform, "--only-binary", ":all:"]
    sources = ["pyproject.toml", *extras, "--constraints", "constraints.txt"]
    resolved = read_pins(run(*UV, "pip", "compile", *sources, *target, "--no-annotate", cwd=ROOT), python)
    assert ("pyseccomp" if "linux" in platform else "wasmtime") in resolved
    systems = [INTEL_MAC] if platform == "x86_64-apple-darwin" else USUAL_SYSTEMS
    assert resolved.items() <= read_pins((ROOT / "constraints.txt").read_text(), python, systems).items()


@pytest.mark.long
def test_the_oldest_versions_allowed_serve_and_grade_on_several_machines(tmp_path, postgres):
    environment = tmp_path / "venv"
    run(*UV, "venv", "--python", sys.executable, environment)
    oldest = ["--resolution", "lowest-direct", "--only-binary", ":all:"]
    # Redis's client comes with Celery. Naming it here takes the oldest one that Celery accepts.
    requirements = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["scale"], "redis>=4"]
    run(*UV, "pip", "install", "--python", environment, *oldest, *requirements)
    run(*UV, "pip", "install", "--python", environment, "--no-deps", ROOT)

    command = [environment / "bin/grader"]
    with (
        redis_server(tmp_path) as server,
        District(tmp_path, 1, postgres.new_database(), server.url, command=command) as district,
    ):
        client = redis.Redis.from_url(server.url)
        district.start_web()
        district.submit(district.teacher, DOUBLE)
        until(lambda: client.llen(broker.QUEUE))
        worker = district.start_worker()
        # A worker says that it is ready before it has spoken to Redis, so wait until it has taken the message.
        until(lambda: not client.llen(broker.QUEUE) or worker.process.poll() is not None)
        assert district.submit(district.students[0], DOUBLE, wait=10)[1]["verdict"] == "passed", worker.log.read_text()
        assert worker.process.poll() is None, worker.log.read_text()
    assert not [service.log for service in district.services if "Traceback" in service.log.read_text()]
