nombre = int(input("Un entier ? "))
# Affichez pair ou impair. / Print pair or impair.
