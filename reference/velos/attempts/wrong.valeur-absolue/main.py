# message: La durée est positive, mais de 23:50 à 00:15, il s'écoule 25 minutes.
# message.en: The length is positive, but 25 minutes pass from 23:50 to 00:15.
import trajets


def departs_par_station(liste):
    """Renvoie un dictionnaire qui donne le nombre de trajets partis de chaque station."""
    departs = {}
    for trajet in liste:
        station = trajet["station"]
        departs[station] = departs.get(station, 0) + 1
    return departs


if __name__ == "__main__":
    for trajet in trajets.charger("trajets.csv"):
        print(trajet["station"], trajets.duree(trajet["depart"], trajet["arrivee"]), "min")
