# message: `0` et `()` sont pris pour des cases vides. Seul `None` compte : testez avec `is None`.
# message.en: `0` and `()` are taken for empty slots. Only `None` counts: test with `is None`.
def case_vide(tableau, i):
    vues = 0
    for indice in range(len(tableau)):
        if not tableau[indice]:
            if vues == i:
                return indice
            vues += 1
