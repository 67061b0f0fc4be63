def fahrenheit(c):
    resultat = (c + 40) * 9 / 5 - 40
    return resultat


print(fahrenheit(20))
