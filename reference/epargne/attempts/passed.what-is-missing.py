depart = int(input())
manque = int(input()) - depart
versement = 1
while manque > 0:
    manque -= versement
    versement += 1
print(versement - 1)
