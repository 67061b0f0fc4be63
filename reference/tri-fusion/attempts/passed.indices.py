def trier_entre(t, debut, fin):
    if fin - debut < 2:
        return [t[i] for i in range(debut, fin)]
    m = (debut + fin) // 2
    seconde = trier_entre(t, m, fin)
    return fusion(seconde, trier_entre(t, debut, m))


def tri_fusion(t):
    return trier_entre(t, 0, len(t))
