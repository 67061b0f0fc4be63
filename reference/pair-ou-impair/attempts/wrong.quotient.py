# message: Votre programme répond `impair` pour presque tous les nombres. Teste-t-il le reste, ou le quotient ?
# message.en: Your program answers `impair` for nearly every number. Does it test the remainder, or the quotient?
nombre = int(input("Un entier ? "))
if nombre // 2 == 0:
    print("pair")
else:
    print("impair")
