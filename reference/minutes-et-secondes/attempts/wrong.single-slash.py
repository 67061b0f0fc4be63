# message: Vos minutes sont un nombre à virgule. La division `/` ne donne pas le quotient entier.
# message.en: Your minutes are a decimal number. The division `/` does not give the whole quotient.
duree = int(input("Durée en secondes ? "))
print(duree / 60, "min", duree % 60, "s")
