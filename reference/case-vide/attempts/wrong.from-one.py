# message: Vous comptez les cases vides à partir de 1. La première a le n° 0.
# message.en: You count the empty slots from 1. The first is number 0.
def case_vide(tableau, i):
    vues = 1
    for indice in range(len(tableau)):
        if tableau[indice] is None:
            if vues == i:
                return indice
            vues += 1
