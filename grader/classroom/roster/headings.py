"""The headings that class lists use, written as `names.fold` gives them."""

from collections.abc import Sequence

from grader.classroom import names
from grader.classroom.roster.model import NAME_MEANINGS, Meaning

# If two columns have headings of one meaning, the heading that comes first here wins.
_HEADINGS = {
    Meaning.LAST: (
        "nom.de.famille nom noms last.name lastname last.names surname surnames family.name nom.d.usage nom.usage "
        "nom.famille patronyme nom.de.naissance last nachname familienname apellidos apellido cognome achternaam "
        "sobrenome"
    ).split(),
    Meaning.FIRST: (
        "prenom prenoms prenom.s first.name firstname first.names given.name given.names forename forenames prenom.1 "
        "prenom.usuel first vorname vornamen voornaam"
    ).split(),
    Meaning.LAST_FIRST: (
        "eleves eleve eleve.s nom.prenom nom.et.prenom noms.prenoms noms.et.prenoms nom.prenoms nom.et.prenoms "
        "etudiant etudiants etudiant.e identite apprenant apprenants last.name.first.name sortable.name"
    ).split(),
    Meaning.FIRST_LAST: (
        "prenom.nom prenom.et.nom nom.complet name names full.name fullname student students pupil pupils "
        "first.name.last.name nombre nome naam"
    ).split(),
    Meaning.GROUP: "classe classe.s classes classe.de.rattachement class division groupes groups groupe group".split(),
    Meaning.ROLE: "role roles role.s profil profils profile fonction user.type type statut status".split(),
    Meaning.MOODLE_ID: "numero.d.identification id.number idnumber".split(),
    # These are Moodle's own labels: no other list's addresses are kept.
    Meaning.EMAIL: "adresse.de.courriel email.address".split(),
    Meaning.OTHER_ID: "id identifiant numero.etudiant student.id".split(),
}
_MEANING_OF_HEADING = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings}

# These columns are never used, and hold nobody's name.
_UNUSED_HEADINGS = set(
    "sexe sex genre gender civilite ne.e.le date date.de.naissance naissance date.of.birth birthday age email e.mail "
    "mail courriel adresse.e.mail adresse address ville city commune pays country regime option options section "
    "allergies login username nom.d.utilisateur note notes grade remarque remarques commentaire comment "
    "observations institution departement department".split()
)
# Beside a column of last names, these head the first names.
_PLAIN_NAME_HEADINGS = {"name", "names", "nombre", "nome", "naam"}
# `Nom de l'élève` and `Student's name` are read without these words.
_OWNER_WORDS = set("de des du l s of the eleve eleves etudiant etudiants apprenant student students pupil".split())
_ENT_HEADINGS = {"id.siecle", "id.externe", "code.d.activation"}
_ENT_HEADINGS_TOGETHER = {"login", "classe.s"}


def _standard_form(cell: str) -> str:
    """Return the heading as the lists above would write it."""
    folded = names.fold(cell)
    if folded in _MEANING_OF_HEADING:
        return folded
    shortened = ".".join(word for word in folded.split(".") if word not in _OWNER_WORDS)
    if _MEANING_OF_HEADING.get(shortened) in NAME_MEANINGS:
        return shortened
    return folded


def is_heading(cell: str) -> bool:
    """Tell whether the cell is a heading that we know, even one of a column that is never used."""
    return _standard_form(cell) in _MEANING_OF_HEADING or is_unused_heading(cell)


def is_name_heading(cell: str) -> bool:
    """Tell whether the cell heads last names, first names or whole names."""
    return _MEANING_OF_HEADING.get(_standard_form(cell)) in NAME_MEANINGS


def is_plain_name_heading(cell: str) -> bool:
    """Tell whether the cell says only `Name`, which may be a first name, a last name or both."""
    return _standard_form(cell) in _PLAIN_NAME_HEADINGS


def is_unused_heading(cell: str) -> bool:
    """Tell whether the cell heads something that we never keep, such as a town or a date of birth."""
    return names.fold(cell) in _UNUSED_HEADINGS


def find_columns(header: Sequence[str]) -> dict[Meaning, int]:
    """Return the index of the best column for each meaning that the header names."""
    forms = [_standard_form(cell) for cell in header]
    columns = {}
    for meaning, headings in _HEADINGS.items():
        present = [heading for heading in headings if heading in forms]
        if present:
            columns[meaning] = forms.index(present[0])
    is_from_ent = not _ENT_HEADINGS.isdisjoint(forms) or _ENT_HEADINGS_TOGETHER.issubset(forms)
    if is_from_ent and "id" in forms:
        columns[Meaning.ENT] = columns.pop(Meaning.OTHER_ID)
    return columns
