prenom = input("Votre prénom ? ")
# Écrivez vos deux lignes ici. / Write your two lines here.
