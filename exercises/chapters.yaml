# The course's chapters, in teaching order. docs/library.md describes this file.
- name: premiers-pas
  title: {fr: Premiers pas, en: First steps}
  summary:
    fr: Afficher, calculer, ranger une valeur dans une variable et lire une réponse au clavier. Pour la première semaine.
    en: Print, calculate, keep a value in a variable and read a typed answer. For the first week.
  exercises: [bonjour, prix-des-places, suivre-des-variables, saluer, age-en-2050, minutes-et-secondes]

- name: conditions
  title: {fr: Conditions, en: Conditions}
  summary:
    fr: Choisir avec if, elif et else, et combiner des conditions.
    en: Choose with if, elif and else, and combine conditions.
  exercises: [pair-ou-impair, tarif-du-musee, plus-grand-des-trois, annee-bissextile]

- name: boucles
  title: {fr: Boucles, en: Loops}
  summary:
    fr: Répéter avec for et while, compter et cumuler.
    en: Repeat with for and while, count and add up.
  exercises: [table-de-multiplication, somme-des-carres, epargne, caisse, pyramide]

- name: fonctions
  title: {fr: Fonctions, en: Functions}
  summary:
    fr: Définir une fonction, renvoyer un résultat, s'en resservir et la tester.
    en: Define a function, return a result, use it again and test it.
  exercises: [degres-fahrenheit, afficher-ou-renvoyer, perimetre-du-triangle, nombre-premier, tester-une-fonction]

- name: tortue
  title: {fr: La tortue, en: The turtle}
  summary:
    fr: Dessiner avec des boucles et des fonctions.
    en: Draw with loops and functions.
  exercises: [carre-tortue, escalier-tortue, polygone, rosace]

- name: textes
  title: {fr: Textes, en: Texts}
  summary:
    fr: Parcourir, découper et construire des chaînes de caractères.
    en: Go through strings, cut them up and build them.
  exercises: [compter-les-voyelles, palindrome, initiales, chiffre-de-cesar, lire-l-heure]

- name: listes
  title: {fr: Listes, en: Lists}
  summary:
    fr: Parcourir une liste, en construire une, la modifier, et passer à deux dimensions.
    en: Go through a list, build one, change one, and move on to two dimensions.
  exercises: [moyenne, indice-du-maximum, listes-en-comprehension, tasser, carre-magique]

- name: dictionnaires
  title: {fr: Dictionnaires, en: Dictionaries}
  summary:
    fr: Retrouver, compter et regrouper grâce à des clés.
    en: Look up, count and group by keys.
  exercises: [panier, depouillement, doublons, regrouper-par-initiale]

- name: binaire
  title: {fr: Binaire et codages, en: Binary and encodings}
  summary:
    fr: Écrire des entiers et des textes avec des bits.
    en: Write integers and texts with bits.
  exercises: [binaire-vers-entier, entier-vers-binaire, couleur-hexadecimale, complement-a-deux, octets-utf8]

- name: tables
  title: {fr: Tables CSV, en: CSV tables}
  summary:
    fr: Lire un fichier CSV, puis filtrer, trier et joindre ses lignes.
    en: Read a CSV file, then filter, sort and join its rows.
  exercises: [lire-un-csv, pluie, filtrer-une-table, joindre-deux-tables]

- name: images
  title: {fr: Images et graphiques, en: Images and plots}
  summary:
    fr: Transformer une image pixel par pixel, et tracer des courbes.
    en: Change an image pixel by pixel, and draw plots.
  exercises: [negatif, niveaux-de-gris, quart-de-tour, syracuse, deux-des]

- name: recherche-et-tri
  title: {fr: Rechercher et trier, en: Searching and sorting}
  summary:
    fr: Les recherches et les tris du programme de première, et ce qu'ils coûtent.
    en: The searches and the sorts of the first NSI year, and what they cost.
  exercises: [recherche-sequentielle, dichotomie, tri-par-selection, tri-par-insertion]

- name: gloutons-et-voisins
  title: {fr: Algorithmes gloutons et plus proches voisins, en: Greedy methods and nearest neighbours}
  summary:
    fr: Prendre le meilleur choix du moment, et classer un point d'après ses voisins.
    en: Take the best choice at hand, and classify a point by its neighbours.
  exercises: [rendu-de-monnaie, planning-de-salle, plus-proche-point, plus-proches-voisins]

- name: recursivite
  title: {fr: Récursivité, en: Recursion}
  summary:
    fr: Ramener un problème à un problème plus petit, jusqu'au cas de base.
    en: Bring a problem down to a smaller one, as far as the base case.
  exercises: [somme-des-chiffres, mots-binaires, tours-de-hanoi, flocon-de-koch]

- name: classes
  title: {fr: Classes et objets, en: Classes and objects}
  summary:
    fr: Écrire une classe, avec ses attributs et ses méthodes.
    en: Write a class, with its attributes and its methods.
  exercises: [classe-rectangle, guichet, classe-fraction]

- name: structures-lineaires
  title: {fr: "Piles, files et listes chaînées", en: "Stacks, queues and linked lists"}
  summary:
    fr: Se servir d'une structure par son interface, puis la construire.
    en: Use a structure through its interface, then build it.
  exercises: [parentheses, notation-polonaise, file-avec-deux-piles, parcourir-une-liste-chainee, inserer-un-maillon]

- name: arbres
  title: {fr: Arbres, en: Trees}
  summary:
    fr: Mesurer et parcourir un arbre binaire, puis chercher et insérer dans un arbre de recherche.
    en: Measure and traverse a binary tree, then search and insert in a search tree.
  exercises: [taille-et-hauteur, parcours-en-profondeur, arbre-par-niveaux, chercher-dans-un-abr, inserer-dans-un-abr]

- name: graphes
  title: {fr: Graphes, en: Graphs}
  summary:
    fr: Représenter un graphe, le parcourir, y trouver un chemin ou un cycle.
    en: Represent a graph, traverse it, and find a path or a cycle in it.
  exercises: [matrice-d-adjacence, sommets-accessibles, plus-court-chemin, detecter-un-cycle]

- name: diviser-pour-regner
  title: {fr: Diviser pour régner, en: Divide and conquer}
  summary:
    fr: Couper un problème en deux pour le résoudre bien plus vite.
    en: Cut a problem in two to solve it much faster.
  exercises: [puissance-rapide, fusionner-deux-listes, tri-fusion]

- name: programmation-dynamique
  title: {fr: Programmation dynamique, en: Dynamic programming}
  summary:
    fr: Garder les résultats des sous-problèmes pour ne jamais les recalculer.
    en: Keep the results of subproblems, so as never to compute them again.
  exercises: [monter-les-marches, monnaie-optimale, sous-sequence-commune]

- name: recherche-textuelle
  title: {fr: Recherche textuelle, en: Text search}
  summary:
    fr: Trouver un motif dans un texte, pas à pas puis par sauts.
    en: Find a pattern in a text, step by step and then by jumps.
  exercises: [chercher-un-motif, horspool]

- name: sql
  title: {fr: Bases de données et SQL, en: Databases and SQL}
  summary:
    fr: Interroger une table, en joindre deux, puis modifier les données.
    en: Query one table, join two, then change the data.
  exercises: [sql-selection, sql-agregats, sql-jointure, emprunts, sql-insertion, fin-de-saison]

- name: labyrinthes
  title: {fr: "Projet : les labyrinthes", en: "Project: mazes"}
  summary:
    fr: Le projet de fin d'année. Construire des labyrinthes, les dessiner et en sortir.
    en: The project that ends the year. Build mazes, draw them and find the way out.
  exercises:
    - kruskal
    - kruskal-rapide
    - murs-au-hasard
    - affichage
    - sortie-dfs
    - case-vide
    - permutation
    - joli-labyrinthe
    - labyrinthe-tortue

- name: epreuves-blanches
  title: {fr: Épreuves blanches, en: Mock exams}
  summary:
    fr: Deux sujets d'une heure, dans la forme qu'a l'épreuve pratique depuis 2026.
    en: Two subjects of one hour, in the form that the practical exam has had since 2026.
  exercises: [velos, ruches]

- name: numpy-et-pandas
  title: {fr: "Pour aller plus loin : numpy et pandas", en: "Going further: numpy and pandas"}
  summary:
    fr: Calculer sur des tableaux et des tables entières, comme en première année du supérieur.
    en: Compute on whole arrays and tables, as in the first year of higher education.
  exercises: [ecarts-a-la-moyenne, jeu-de-la-vie, retards, duree-par-genre]
