# message: Votre fonction accepte 24 heures et 60 minutes. Quelles sont les plus grandes valeurs permises ?
# message.en: Your function accepts 24 hours and 60 minutes. What are the largest values allowed?
def minutes(heure):
    h, m = heure.split("h")
    if int(h) > 24 or int(m) > 60:
        raise ValueError("cette heure n'existe pas")
    return 60 * int(h) + int(m)
