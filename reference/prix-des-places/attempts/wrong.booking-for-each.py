# message: Votre programme fait payer la réservation à chaque personne. Le groupe ne la paie qu'une fois.
# message.en: Your program charges each person for the booking. The group pays it only once.
adultes = int(input("Combien d'adultes ? "))
enfants = int(input("Combien d'enfants ? "))
print((9 + 2) * adultes + (5 + 2) * enfants)
