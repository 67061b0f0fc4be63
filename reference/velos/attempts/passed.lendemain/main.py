import trajets


def departs_par_station(liste):
    """Renvoie un dictionnaire qui donne le nombre de trajets partis de chaque station."""
    stations = [trajet["station"] for trajet in liste]
    return {station: stations.count(station) for station in stations}


if __name__ == "__main__":
    for trajet in trajets.charger("trajets.csv"):
        print(trajet["station"], trajets.duree(trajet["depart"], trajet["arrivee"]), "min")
