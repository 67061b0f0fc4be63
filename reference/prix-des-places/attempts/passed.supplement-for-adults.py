adultes = int(input())
enfants = int(input())
print(2 + 5 * (adultes + enfants) + 4 * adultes)
