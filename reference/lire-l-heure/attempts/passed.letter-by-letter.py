def minutes(heure):
    avant = ""
    apres = ""
    h_vu = False
    for caractere in heure:
        if h_vu:
            apres += caractere
        elif caractere == "h":
            h_vu = True
        else:
            avant += caractere
    if avant != "" and apres != "" and int(avant) < 24 and int(apres) < 60:
        return int(avant) * 60 + int(apres)
    raise ValueError
