"""The names are invented."""

import csv
import io

import pytest
from openpyxl import Workbook

from grader.classroom.errors import RefusedError
from grader.classroom.roster import reading, sheets

PUPILS = [("D'ARGENT", "Zoé"), ("DE LA TOUR", "Jean-Loup Noël"), ("LŒUVRE", "Anaïs"), ("LŒUVRE", "Anaïs")]
PRONOTE = ["Élèves", "Encouragement/Valorisation", "Né(e) le", "Sexe", "Adresse E-mail", "", "Classe de rattachement"]
SHAPES = {
    "pronote": [
        PRONOTE,
        *([f"{last} {first}", "", "01/02/2010", "F", "a@b.invalid", "", "1A"] for last, first in PUPILS),
    ],
    "pronote, other screen": [
        ["Nom", "Prénom", "Né(e) le", "Prénom d'usage", "Classe", "Allergies"],
        *([last, first, "01/02/2010", "Lou", "1A", "lait, œuf; noix"] for last, first in PUPILS),
    ],
    "ent": [
        ["Id", "Id Siecle", "Type", "Nom", "Prénom", "Login", "Code d'activation", "Classe(s)"],
        ["p", "", "Parent", "D'ARGENT", "Marc", "m.a", "x", "1A"],
        *([f"e{n}", "7", "Élève", *name, "a.b", "x", "1A"] for n, name in enumerate(PUPILS)),
    ],
    "moodle": [
        ["First name", "Last name", "Email address", "Groups"],
        *([first, last, f"{n}@b.invalid", ""] for n, (last, first) in enumerate(PUPILS)),
    ],
    "plain": [[f"{last} {first}"] for last, first in PUPILS],
    "plain, first name first": [[f"{first} {last}"] for last, first in PUPILS],
}


def as_text(rows, separator=";", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows):
    workbook, stream = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(stream)
    return stream.getvalue()


def read(content):
    return reading.read(sheets.readings(content)).entries


def pupils(content):
    return [(each.last_name, each.first_name) for each in read(content)]


@pytest.mark.parametrize("rows", SHAPES.values(), ids=SHAPES)
def test_a_list_gives_the_same_students_however_it_was_saved(rows):
    untidy = [["Liste des élèves de 1A"], [], *(each for row in rows for each in (row, [""] * len(row)))]
    for table in (rows, untidy):
        assert pupils(as_workbook(table)) == PUPILS
        for separator in ";,\t":
            for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16"):
                assert pupils(as_text(table, separator, encoding)) == PUPILS, (separator, encoding)


@pytest.mark.parametrize("shape", list(SHAPES)[:4])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_the_letter_case_of_the_header_does_not_matter(shape, case):
    header, *rows = SHAPES[shape]
    assert pupils(as_text([list(map(case, header)), *rows])) == PUPILS


def test_an_identifier_is_kept_and_an_address_only_from_moodle():
    found = {shape: read(as_text(rows))[0].external_id for shape, rows in SHAPES.items()}
    assert (found["ent"], found["moodle"], found["pronote"]) == ("e0", "0@b.invalid", "")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "no student"),
        ("Nom;Prénom\n".encode(), "no student"),
        (b"%PDF-1.7 Nom", "neither text"),
        ("LŒUVRE Anaïs".encode("utf-16-le"), "neither text"),
        (b"PK\x03\x04 cut short", "neither text"),
        (b"Jour;Salle;Heure\nlundi;B;midi\n", "No column of names"),
        ("Nom;Prénom\nROUX;Ana\nBLANC;\n".encode(), "Line 3"),
        ("Nom;Prénom\nROUX;ZoÃ©\n".encode(), "damaged accents"),
        (b"ROUX Ana\n" * 5001, "5000 rows"),
        (b"x" * 2_000_001, "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_list_names_the_cause(content, said):
    with pytest.raises(RefusedError, match=said):
        read(content)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_list_of_one_name_keeps_its_accents(encoding):
    for name in (("BÉRÉ", "Jérôme"), ("BÉRÉ", "Noël"), ("CÈDRE", "Zoé")):
        assert pupils(f"{' '.join(name)}\n".encode(encoding)) == [name]
