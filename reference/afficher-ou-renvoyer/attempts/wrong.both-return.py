# message: La fonction `annoncer` renvoie la phrase, mais rien n'apparaît à l'écran.
# message.en: The function `annoncer` returns the sentence, but nothing appears on the screen.
def points(victoires, nuls):
    return 3 * victoires + nuls


def annoncer(equipe, total):
    return f"{equipe} a {total} points"
