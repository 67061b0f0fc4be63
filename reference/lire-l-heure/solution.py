def minutes(heure):
    h, m = heure.split("h")
    if int(h) > 23 or int(m) > 59:
        raise ValueError("cette heure n'existe pas")
    return 60 * int(h) + int(m)
