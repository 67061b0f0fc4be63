"""A small invented database, and exercises on it."""

from grader.exercise.model import Exercise

DATABASE = """\
CREATE TABLE auteur (id INTEGER PRIMARY KEY, nom TEXT NOT NULL UNIQUE, pays TEXT);
CREATE TABLE livre (
    id INTEGER PRIMARY KEY, titre TEXT, pages INTEGER CHECK (pages > 0), prix REAL, auteur_id INTEGER REFERENCES auteur
);
INSERT INTO auteur VALUES (1, 'Ada', 'FR'), (2, 'Bob', NULL), (3, 'Cléo', 'FR');
INSERT INTO livre VALUES (1, 'a', 200, 0.1, 1), (2, 'b', 100, 0.2, 1), (3, 'c', 100, 0.3, 2), (4, 'd', 51, 7.5, 2);
"""
SECRET = "INSERT INTO auteur VALUES (7351, 'Secret', 'BE')"
CASES = f'show("run_query()")\nhide("run_query(setup)", setup="{SECRET}")\n'


def sql_files(solution, cases=CASES, database=DATABASE, front="", others=None):
    files = {
        "prompt.md": f"---\n{front}\n---\n# Livres\n\n{{{{ examples }}}}\n",
        "cases.py": "from grader.cases import *\n" + cases,
        "database.sql": database,
        "solution.sql": solution,
    }
    return {name: text.encode() for name, text in (files | (others or {})).items()}


def sql_exercise(*arguments, **named):
    return Exercise("livres", sql_files(*arguments, **named))
