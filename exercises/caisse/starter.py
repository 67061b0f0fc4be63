ligne = input("Prix : ")
