"""How class lists are read. The names are invented."""

import csv
import io
import json

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from grader.classroom.errors import RefusedError
from grader.classroom.roster.reading import Choices, Column, Entry, Meaning, read_file
from grader.cli.main import main
from grader.store.people import IdentityKind

PUPILS = [("D'ARGENT", "Zoé"), ("DE LA TOUR", "Jean-Loup Noël"), ("LŒUVRE", "Anaïs"), ("LŒUVRE", "Anaïs")]
TWO_PUPILS = [("ABADIE", "Léa"), ("ROUX", "Noé")]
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


def as_workbook(rows_by_sheet):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for name, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def pasted(text, **choices):
    return read_file(text.encode("utf-8-sig"), Choices(**choices))


def names_in(roster):
    assert roster.problem is None
    return [(entry.last_name, entry.first_name) for entry in roster.entries]


def pupils(content):
    return names_in(read_file(content))


def notes_of(roster):
    return "\n".join(note.en for note in roster.notes)


@pytest.mark.parametrize("rows", SHAPES.values(), ids=SHAPES)
def test_a_list_gives_the_same_students_however_it_was_saved(rows):
    untidy = [["Liste des élèves de 1A"], [], *(line for row in rows for line in (row, [""] * len(row)))]
    for table in (rows, untidy):
        assert pupils(as_workbook({"1A": table})) == PUPILS
        for separator in ";,\t":
            for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16"):
                assert pupils(as_text(table, separator, encoding)) == PUPILS, (separator, encoding)


@pytest.mark.parametrize("shape", list(SHAPES)[:4])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_the_letter_case_of_the_header_does_not_matter(shape, case):
    header, *rows = SHAPES[shape]
    assert pupils(as_text([list(map(case, header)), *rows])) == PUPILS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_list_of_one_name_keeps_its_accents(encoding):
    for name in (("BÉRÉ", "Jérôme"), ("BÉRÉ", "Noël"), ("CÈDRE", "Zoé")):
        assert pupils(f"{' '.join(name)}\n".encode(encoding)) == [name]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "no student"),
        (" \n;;\n".encode("utf-8-sig"), "no student"),
        (as_workbook({"1A": []}), "no student"),
        (as_workbook({str(number): [["ROUX Ana"]] for number in range(101)}), "100 sheets"),
        (b"%PDF-1.7 Nom", "neither text"),
        ("LŒUVRE Anaïs".encode("utf-16-le"), "neither text"),
        (b"PK\x03\x04 cut short", "neither text"),
        (b"ROUX Ana\n" * 5001, "5000 rows"),
        (b"x" * 2_000_001, "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_table_is_refused_with_the_cause(content, said):
    with pytest.raises(RefusedError, match=said):
        read_file(content)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Nom;Prénom\n", "no student"),
        ("Jour;Salle;Heure\nlundi;B;midi\n", "No column of names"),
        ("Nom;Prénom\nROUX;Ana\nBLANC;\n", "Line 3"),
        ("Ana ROUX\nzoe@blanc.invalid", "Line 2"),
        ("Nom;Prénom\nROUX;ZoÃ©\n", "damaged accents"),
        ("Nom;Prénom\nROUX;InÃ¨s\n", "damaged accents"),
    ],
)
def test_a_table_with_no_usable_student_has_a_problem(text, said):
    roster = pasted(text)
    assert roster.entries == []
    assert said in roster.problem.en


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("header", ["", "Nom;Prénom\n"])
@pytest.mark.parametrize(
    "row", ["ROUX;Léa", "ROUX;Inès", "ROUX;Anaïs", "CÈDRE;Ana", "ROUX;Émile", "ROUX;María", "ROUX;Björn", "ROUX;Ana"]
)
def test_an_old_encoding_never_gives_wrong_accents_in_silence(encoding, header, row):
    try:
        roster = read_file((header + row).encode(encoding))
    except RefusedError as refusal:
        assert "encoding" in str(refusal)
        return
    if roster.problem:
        assert "encoding" in roster.problem.en
    elif names_in(roster) != [tuple(row.split(";"))]:
        assert "encoding" in notes_of(roster)


def test_an_ordinary_list_from_excel_has_no_note():
    assert read_file("Nom;Prénom;Sexe;Ville\nABADIE;Léa;Féminin;Paris\n".encode("cp1252")).notes == []


@pytest.mark.parametrize(
    "text",
    [
        "Name\tSurname\nLéa\tABADIE\nNoé\tROUX",
        "Name;Vorname\nABADIE;Léa\nROUX;Noé",
        "Nombre,Apellidos\nLéa,ABADIE\nNoé,ROUX",
        "Student's first name;Nom de l'élève\nLéa;ABADIE\nNoé;ROUX",
        "Full name;First name\nLéa ABADIE;Léa\nNoé ROUX;Noé",
        "Nom;Imię\nABADIE;Léa\nROUX;Noé",
        "Nazwisko;Imię;Klasa\nABADIE;Léa;1G3\nROUX;Noé;1G3",
        "Inscrit;Sexe;Classe\nABADIE Léa;F;1G3\nROUX Noé;M;1G3",
        "Élèves\nABADIE, Léa\nROUX, Noé",
    ],
)
def test_names_are_found_under_other_headings(text):
    assert names_in(pasted(text)) == TWO_PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom;Surnom\nABADIE;Léa;Lili\nROUX;Noé;Nono",
        "ABADIE;Léa;Marie\nROUX;Noé;Paul",
        "Élève;Sexe;Binôme\nABADIE Léa;F;ROUX Noé\nROUX Noé;M;ABADIE Léa",
    ],
)
def test_an_unused_column_of_names_gets_a_note(text):
    roster = pasted(text)
    assert names_in(roster) == TWO_PUPILS
    assert "Column 3" in notes_of(roster)


@pytest.mark.parametrize("name", ["{last} {first}", "{first} {last}", "{last}\t{first}", "{first}\t{last}"])
@pytest.mark.parametrize("detail", ["F", "Féminin", "1G3", "2nde 4", "Terminale", "01/02/2010", "1", "a@b.invalid"])
@pytest.mark.parametrize("layout", ["{name}\t{detail}", "{detail}\t{name}", "7\t{name}\t{detail}"])
@pytest.mark.parametrize("count", [1, 2])
def test_with_no_header_a_detail_in_any_column_is_not_a_name(name, detail, layout, count):
    expected = TWO_PUPILS[:count]
    lines = [layout.format(name=name.format(last=last, first=first), detail=detail) for last, first in expected]
    assert names_in(pasted("\n".join(lines))) == expected


@pytest.mark.parametrize(
    "layout",
    [
        "1 {}",
        "12. {}",
        "1) {}",
        "1 - {}",
        "- {}",
        "{} F",
        "{} 1G3",
        "{} (1G3)",
        "1G3 {}",
        "3 {} F 01/02/2010",
        "1 {}\tF",
    ],
)
def test_with_no_header_a_detail_typed_beside_the_name_is_not_part_of_it(layout):
    lines = [layout.format(f"{last} {first}") for last, first in PUPILS]
    assert names_in(pasted("\n".join(lines))) == PUPILS


@pytest.mark.parametrize("text", ["ABADIE\tLéa\t1G3", "1G3;ABADIE Léa", "ABADIE Léa 1G3"])
def test_with_no_header_the_class_is_kept(text):
    assert pasted(text).entries == [Entry("ABADIE", "Léa", group="1G3")]


@pytest.mark.parametrize(
    "row", ["    Points Possible,,10", "Student name,Id,Mark", '"Student, Test",9,', "Moyenne,,12", "Total : 2", ",,5"]
)
def test_a_row_that_is_nobody_is_left_out_with_its_line(row):
    roster = pasted(f'Student,ID,Quiz\n{row}\n"ABADIE, Léa",1,8\n"ROUX, Noé",2,9')
    assert names_in(roster) == TWO_PUPILS
    assert notes_of(roster).startswith("Line 2 was left out, as it is not a student") and len(roster.notes) == 1


@pytest.mark.parametrize("role", ["TA", "instructor", "Non-editing teacher", "TaEnrollment", "CPE", "Parent d'élève"])
@pytest.mark.parametrize("pupil_role", ["Student", "Élève", ""])
def test_staff_are_left_out_with_their_line(role, pupil_role):
    roster = pasted(f"Nom;Prénom;Rôle\nABADIE;Léa;{pupil_role}\nBLANC;Max;{role}\nROUX;Noé;{pupil_role}")
    assert names_in(roster) == TWO_PUPILS
    assert "Line 3 was left out" in notes_of(roster)


def test_an_unknown_role_is_left_out_only_where_pupils_are_marked_as_such():
    assert len(pasted("Nom;Prénom;Type\nABADIE;Léa;Élève\nBLANC;Max;Infirmier").entries) == 1
    assert len(pasted("Nom;Prénom;Type\nABADIE;Léa;Externe\nBLANC;Max;Interne").entries) == 2


def test_a_status_does_not_hide_a_role():
    assert names_in(pasted("Nom;Prénom;Status;Roles\nABADIE;Léa;Active;Student\nROUX;Max;Active;TA")) == TWO_PUPILS[:1]


@pytest.mark.parametrize("surname", ["NOM", "CLASSE", "LISTE", "TOTAL", "ELEVE", "PRENOM", "STUDENT", "PARENT", "Nom"])
@pytest.mark.parametrize(
    ("header", "layout"),
    [("Nom;Prénom\n", "{};{}"), ("Élèves\n", "{} {}"), ("", "{};{}"), ("", "{} {}"), ("", "1;{};{};1G3")],
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_surname_that_is_also_a_heading_is_a_student(surname, header, layout, position):
    expected = [(last if surname.isupper() else last.title(), first) for last, first in TWO_PUPILS]
    expected.insert(position, (surname, "Zoé"))
    roster = pasted(header + "\n".join(layout.format(*name) for name in expected))
    assert [entry.key for entry in roster.entries] == [Entry(*name).key for name in expected]


@pytest.mark.parametrize("name", [("TOTAL", "Max"), ("LISTE", "Le Van"), ("CLASSE DE LA TOUR", "Zoé")])
def test_capitals_tell_a_name_from_a_title_with_the_same_words(name):
    assert names_in(pasted(f"Liste des élèves\n{' '.join(name)}\nTotal : 1")) == [name]


def test_a_quote_that_is_never_closed_hides_nobody():
    assert names_in(pasted('Nom;Prénom;Remarque\nABADIE;Léa;"bien\nROUX;Noé;')) == TWO_PUPILS


def test_a_second_header_in_another_order_gets_a_note():
    assert "Line 3 heads the columns" in notes_of(pasted("Nom;Prénom\nABADIE;Léa\nPrénom;Nom\nNoé;ROUX"))


def test_a_list_with_half_of_each_name_gets_a_note():
    assert "only one name" in notes_of(pasted("Nom;Sexe\nABADIE;F\nROUX;M"))


def test_a_list_may_have_as_many_rows_as_the_limit():
    assert len(pasted("ROUX Ana\n" * 5000).entries) == 5000


def test_a_title_above_the_header_gets_a_note():
    assert (
        notes_of(pasted("Lycée Imaginaire\n\nNom;Prénom\nROUX;Noé"))
        == "Line 1 was left out, as it is not a student: `Lycée Imaginaire`."
    )


def test_a_workbook_with_a_sheet_a_class_offers_a_choice():
    header = ["Nom", "Prénom"]
    content = as_workbook({"Notice": [["À lire"]], "1G3": [header, TWO_PUPILS[0]], "1G4": [header, TWO_PUPILS[1]]})
    roster = read_file(content)
    assert (roster.sheet_names, roster.sheet) == (["Notice", "1G3", "1G4"], 1)
    assert "Only `1G3` was read" in notes_of(roster)
    assert names_in(read_file(content, Choices(sheet=2, class_name="1G3"))) == TWO_PUPILS[1:]
    assert read_file(content, Choices(class_name="1 g4")).sheet == 2
    assert read_file(content, Choices(sheet=9)).sheet == 1


def test_an_empty_sheet_that_is_picked_has_a_problem_and_the_choice_stays():
    roster = read_file(as_workbook({"1G3": [["ROUX Noé"]], "Vide": []}), Choices(sheet=1))
    assert "no student" in roster.problem.en
    assert roster.sheet_names == ["1G3", "Vide"]


def test_a_row_given_twice_with_one_identifier_is_one_student():
    roster = pasted("Nom;Prénom;Id\nABADIE;Léa;7\nROUX;Noé;8\nAbadie;Lea;7")
    assert names_in(roster) == TWO_PUPILS
    assert notes_of(roster) == "Line 4 was left out: it repeats line 2."


def test_an_identifier_under_two_names_is_kept_for_neither():
    roster = pasted("Nom;Prénom;Id\nABADIE;Léa;7\nROUX;Noé;7\nBLANC;Max;8")
    assert [entry.external_id for entry in roster.entries] == ["", "", "8"]
    assert "Lines 2, 3" in notes_of(roster)


def test_namesakes_with_no_identifier_or_different_ones_are_two_students():
    assert len(pasted("Nom;Prénom;Id\nROUX;Noé;\nROUX;Noé;\nROUX;Noé;1\nROUX;Noé;2").entries) == 4


@pytest.mark.parametrize(
    ("headings", "values", "identities"),
    [
        ("Numéro d’identification;Adresse de courriel", "7;a@b.invalid", {IdentityKind.MOODLE_ID: "7"}),
        ("ID number;Email address", ";a@b.invalid", {IdentityKind.EMAIL: "a@b.invalid"}),
        ("Id;Id Siecle", "7;8", {IdentityKind.ENT: "7"}),
        ("Id;Adresse E-mail", "7;a@b.invalid", {IdentityKind.OTHER: "7"}),
    ],
)
def test_an_identifier_has_the_kind_that_the_header_shows(headings, values, identities):
    assert pasted(f"Nom;Prénom;{headings}\nROUX;Noé;{values}").entries[0].identities == identities


def test_the_columns_that_hold_something_are_described():
    roster = pasted("Élève;Vide;Sexe\nA Ana;;F\nB Bob;;M\nC Cyd;;F\nD Dan;;M")
    assert roster.columns == [
        Column(0, "Élève", ("A Ana", "B Bob", "C Cyd"), Meaning.LAST_FIRST),
        Column(2, "Sexe", ("F", "M", "F"), Meaning.IGNORED),
    ]


def test_the_meanings_that_the_teacher_picks_replace_the_guess():
    meanings = {0: Meaning.FIRST, 1: Meaning.LAST, 3: Meaning.EMAIL}
    roster = pasted("Nom;Prénom;Classe;Mail\nNoé;Roux;1G3;a@b.invalid", meanings=meanings)
    assert roster.entries == [Entry("Roux", "Noé", {IdentityKind.EMAIL: "a@b.invalid"})]


@pytest.mark.parametrize(
    "meanings", [{}, {0: Meaning.LAST}, {0: Meaning.LAST_FIRST, 1: Meaning.FIRST}, {9: Meaning.FIRST}]
)
def test_meanings_that_give_no_name_are_a_problem_and_the_columns_stay(meanings):
    roster = pasted("Nom;Prénom\nROUX;Noé", meanings=meanings)
    assert roster.problem is not None
    assert [column.heading for column in roster.columns] == ["Nom", "Prénom"]


@pytest.mark.parametrize("rows", SHAPES.values(), ids=SHAPES)
def test_picking_the_meanings_that_were_guessed_changes_no_student(rows):
    guessed = read_file(as_text(rows))
    meanings = {column.index: column.meaning for column in guessed.columns}
    assert read_file(as_text(rows), Choices(meanings=meanings)).entries == guessed.entries


def run_command(tmp_path, text):
    file = tmp_path / "list.csv"
    file.write_text(text, "utf-8")
    return CliRunner().invoke(main, ["roster", str(file), "--json"])


def test_the_command_prints_one_kind_of_identifier_for_the_whole_list(tmp_path):
    result = run_command(tmp_path, "Nom;Prénom;ID number;Email address\nA;Léa;7;a@b.invalid\nB;Noé;;c@b.invalid")
    assert [json.loads(line)["external_id"] for line in result.stdout.splitlines()] == ["a@b.invalid", "c@b.invalid"]


def test_the_command_fails_on_a_problem(tmp_path):
    result = run_command(tmp_path, "Nom;Prénom\nROUX;Noé\nBLANC;\n")
    assert (result.exit_code, result.stdout) == (2, "")
