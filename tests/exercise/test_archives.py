import pytest

from grader.exercise import archives, folders, markup
from tests.support import exercise_files, write_exercise

PROMPT = "# Schéma\n\n![](schéma.png)\n"
DECOMPOSED = "sche\u0301ma.png"


def zipped_with_image_named(raw_name):
    """An archive in which the image's name is these bytes, with no flag that says their encoding."""
    stand_in = "x" * len(raw_name)
    files = exercise_files(prompt_md=PROMPT) | {stand_in: b"picture", "__MACOSX/._prompt.md": b"\0"}
    return archives.packed(files).replace(stand_in.encode(), raw_name)


@pytest.mark.parametrize(
    "archive",
    [
        zipped_with_image_named("schéma.png".encode()),
        zipped_with_image_named(DECOMPOSED.encode()),
        zipped_with_image_named("schéma.png".encode("cp850")),
        archives.packed(exercise_files(prompt_md=PROMPT) | {DECOMPOSED: b"picture"}),
    ],
    ids=["UTF-8 with no flag", "decomposed with no flag", "from Windows", "decomposed"],
)
def test_an_archive_gives_each_file_the_name_that_people_type(archive):
    with archives.extracted(archive, "double") as folder:
        assert sorted(path.name for path in folder.iterdir()) == ["cases.py", "prompt.md", "schéma.png", "solution.py"]
        assert folders.load(folder).files["schéma.png"] == b"picture"


def test_a_folder_or_a_prompt_with_decomposed_names_finds_its_image(tmp_path):
    folder = write_exercise(tmp_path / "double", prompt_md=PROMPT)
    (folder / DECOMPOSED).write_bytes(b"picture")
    files = folders.load(folder).files
    assert "schéma.png" in files
    assert "data:image/png" in markup.render(f"![]({DECOMPOSED})", files)
