reponse = input("Votre année de naissance ? ")
# Calculez l'âge, puis affichez la phrase. / Work out the age, then print the sentence.
