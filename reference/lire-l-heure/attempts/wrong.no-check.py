def minutes(heure):
    h, m = heure.split("h")
    return 60 * int(h) + int(m)
