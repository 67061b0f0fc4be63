# message: Votre fonction renvoie un texte qui nomme l'erreur. Renvoyer une valeur et lever une exception sont deux
#   choses différentes : relisez l'exemple de l'énoncé.
# message.en: Your function returns a text that names the error. Returning a value and raising an exception are two
#   different things: read the prompt's example again.
def minutes(heure):
    h, m = heure.split("h")
    if int(h) > 23 or int(m) > 59:
        return "ValueError"
    return 60 * int(h) + int(m)
