arguments:
  en: '`g` is called with other arguments than it takes.'
  fr: '`g` est appelée avec d’autres arguments que ceux qu’elle attend.'
  line: 2
assertion:
  en: The condition of this `assert` is false.
  fr: La condition de cet `assert` est fausse.
  line: 2
assignment_in_test:
  en: '`=` stores a value. To compare two values, write `==`.'
  fr: '`=` affecte une valeur. Pour comparer deux valeurs, écrivez `==`.'
  line: 2
assignment_target:
  en: On the left of `=` there must be a variable, an element or an attribute.
  fr: À gauche de `=`, il faut une variable, un élément ou un attribut.
  line: 2
attribute_misspelt:
  en: A value of type `list` has no `apend`. Did you mean `append`?
  fr: Une valeur de type `list` n’a pas de `apend`. Vouliez-vous écrire `append` ?
  line: 2
attribute_unknown:
  en: What stands before the dot is of type `int`, which has no `append`.
  fr: Ce qui précède le point est de type `int`, qui n’a pas de `append`.
  line: 2
banned:
  en: This exercise asks you to do without `sum`.
  fr: Cet exercice vous demande de vous passer de `sum`.
  line: 2
bracket_open:
  en: The `(` opened on this line is never closed.
  fr: Le signe `(` ouvert sur cette ligne n’est jamais refermé.
  line: 2
bracket_unmatched:
  en: This `)` matches no opening bracket.
  fr: Ce signe `)` ne correspond à aucun signe ouvrant.
  line: 2
builtin_hidden:
  en: Your variable `sum` (line 2) hides Python's function of that name. Rename it.
  fr: Votre variable `sum` (ligne 2) masque la fonction de Python du même nom. Renommez-la.
  line: 3
changed_while_looping:
  en: A dictionary or set changes while a loop runs over it. Loop over a copy.
  fr: Un dictionnaire ou un ensemble change pendant qu’une boucle le parcourt. Parcourez une copie.
  line: 3
colon_missing:
  en: A line that starts with `if` must end with `:`.
  fr: Une ligne qui commence par `if` doit finir par `:`.
  line: 2
comparison_statement:
  en: Got `1` where `2` is expected. Line 2 compares with `==` and stores nothing. To store, write `=`.
  fr: On obtient `1` au lieu de `2`. La ligne 2 compare avec `==` et n’affecte rien. Pour affecter, écrivez `=`.
  line: 2
console_prompt:
  en: '`>>>` is the console''s prompt, not code: remove it.'
  fr: '`>>>` est l’invite de la console, pas du code : retirez-la.'
  line: 1
cpu:
  en: The program was stopped after 1 s of computing. Look for work that it does many times over.
  fr: Le programme a été arrêté après 1 s de calcul. Cherchez un travail qu’il refait de nombreuses fois.
  line: 2
crashed:
  en: Python itself stopped without an answer. A very deep recursion can do that.
  fr: Python lui-même s’est arrêté sans répondre. Une récursion très profonde peut en être la cause.
  line: null
division_by_zero:
  en: This line divides by zero. Treat the case where the divisor is 0 apart.
  fr: Cette ligne divise par zéro. Traitez à part le cas où le diviseur vaut 0.
  line: 2
else_alone:
  en: '`else` and `elif` must line up with their `if`, and come just after its block.'
  fr: '`else` et `elif` doivent être alignés sur leur `if`, et venir juste après son bloc.'
  line: 5
else_condition:
  en: '`else` takes no condition. Write `elif` for a further test.'
  fr: '`else` ne prend pas de condition. Écrivez `elif` pour un autre test.'
  line: 4
else_if:
  en: In Python, “else if” is written `elif`.
  fr: En Python, « sinon si » s’écrit `elif`.
  line: 4
empty_sequence:
  en: This line takes an element from something that is empty. Treat that case apart.
  fr: Cette ligne prend un élément dans quelque chose de vide. Traitez ce cas à part.
  line: 2
exception:
  en: The program stopped with `NotImplementedError`.
  fr: Le programme s’est arrêté sur `NotImplementedError`.
  line: 2
exception_expected:
  en: This call should raise `ValueError`.
  fr: Cet appel doit lever `ValueError`.
  line: null
exit:
  en: The program stops itself with `exit`. Let it end, and give results with `return`.
  fr: Le programme s’interrompt lui-même avec `exit`. Laissez-le se terminer, et donnez les résultats avec `return`.
  line: 2
foreign_operator:
  en: Python's operators are written `<=`, `>=`, `!=`, `and`, `or` and `+= 1`.
  fr: Les opérateurs de Python s’écrivent `<=`, `>=`, `!=`, `and`, `or` et `+= 1`.
  line: 2
function_as_value:
  en: A function is used here as if it were its result. Call it with `(...)`.
  fr: Une fonction est utilisée ici à la place de son résultat. Appelez-la avec `(...)`.
  line: 2
function_missing:
  en: Your program must define `f`.
  fr: Votre programme doit définir `f`.
  line: null
function_misspelt:
  en: The exercise asks for `f`, and you wrote `F`.
  fr: L’exercice demande `f`, et vous avez écrit `F`.
  line: 1
function_nested:
  en: '`f` is defined inside another block. Start its `def` at the margin.'
  fr: '`f` est définie à l’intérieur d’un autre bloc. Commencez son `def` contre la marge.'
  line: 2
hole:
  en: 'This line still has `...`: replace it with your own code.'
  fr: 'Il reste `...` sur cette ligne : remplacez-le par votre code.'
  line: 2
hole_in_syntax:
  en: 'This line still has `...`: replace it with your own code.'
  fr: 'Il reste `...` sur cette ligne : remplacez-le par votre code.'
  line: 2
immutable:
  en: A `tuple` cannot be changed. Build a new one, or use a list.
  fr: Un `tuple` ne se modifie pas. Construisez-en un nouveau, ou utilisez une liste.
  line: 3
import_from_missing:
  en: '`sqrt` must be imported: write `from math import sqrt` first.'
  fr: 'Il faut importer `sqrt` : écrivez d’abord `from math import sqrt`.'
  line: 2
import_missing:
  en: '`math` is a module: write `import math` first.'
  fr: '`math` est un module : écrivez d’abord `import math`.'
  line: 2
import_name:
  en: The module has no such name. Check its spelling.
  fr: Ce nom n’existe pas dans le module. Vérifiez son orthographe.
  line: 1
in_place:
  en: On line 2, `.sort(...)` changes the list itself and gives `None`. Call it alone on its line, then use the list.
  fr: À la ligne 2, `.sort(...)` modifie la liste elle-même et donne `None`. Appelez cette méthode seule sur sa ligne, puis utilisez la liste.
  line: 3
indent_missing:
  en: After a line that ends in `:`, the next line must be indented further.
  fr: Après une ligne qui finit par `:`, la suivante doit être plus indentée.
  line: 2
indent_uneven:
  en: This line lines up with none of the blocks above it. Use 4 spaces a level.
  fr: Cette ligne n’est alignée sur aucun des blocs qui précèdent. Comptez 4 espaces par niveau.
  line: 4
indent_unexpected:
  en: This line is indented further than the one before, which opens no block.
  fr: Cette ligne est plus indentée que la précédente, qui n’ouvre pourtant aucun bloc.
  line: 3
index:
  en: An index is out of range. Indexes go from 0 to the length minus 1.
  fr: Un indice est hors limites. Les indices vont de 0 à la longueur moins 1.
  line: 2
index_in_empty:
  en: '`t` is empty, so it has no index 0.'
  fr: '`t` est vide, et n’a donc pas d’indice 0.'
  line: 3
index_known:
  en: 'The index is 3, but `t` has length 3: its last index is 2.'
  fr: 'L’indice vaut 3, mais `t` est de longueur 3 : son dernier indice est 2.'
  line: 3
integer_needed:
  en: A whole number is needed here, not a value of type `float`. Note that `/` gives a float and `//` an integer.
  fr: Il faut ici un nombre entier, pas une valeur de type `float`. Notez que `/` donne un flottant et `//` un entier.
  line: 2
interpreter:
  en: '`eval` reaches outside your program, so it is not available here.'
  fr: '`eval` sort du cadre de votre programme, et n’est donc pas disponible ici.'
  line: 2
judge:
  en: This result is not one of the right answers.
  fr: Ce résultat n’est pas l’une des bonnes réponses.
  line: null
key_missing:
  en: The key `1` is not there. Test for it first with `in`.
  fr: La clé `1` est absente. Testez d’abord sa présence avec `in`.
  line: 2
length:
  en: The length is 1 where 2 is expected.
  fr: La longueur est 1 au lieu de 2.
  line: null
loop_endless:
  en: After 1 s the program was still on line 2, in the `while` loop of line 2. Check that its condition ends up false.
  fr: Après 1 s, le programme en était encore à la ligne 2, dans la boucle `while` de la ligne 2. Vérifiez que sa condition finit par être fausse.
  line: 2
loop_frozen:
  en: 'The loop on line 3 never ends: nothing in it changes `i, n`.'
  fr: 'La boucle de la ligne 3 ne se termine jamais : rien n’y modifie `i, n`.'
  line: 3
loop_grows:
  en: The loop on line 3 runs over `t` and keeps adding to it, so it may never end.
  fr: 'La boucle de la ligne 3 parcourt `t` tout en l’allongeant : elle risque de ne jamais finir.'
  line: 3
member_extra:
  en: '`2` should not be there.'
  fr: '`2` est en trop.'
  line: null
member_missing:
  en: '`''a''` is missing.'
  fr: Il manque `'a'`.
  line: null
memory:
  en: The program needs more than 256 MB. Look for a list that grows without end.
  fr: Le programme demande plus de 256 Mo. Cherchez une liste qui grandit sans fin.
  line: 2
module:
  en: The module `numpy` is not available here.
  fr: Le module `numpy` n’est pas disponible ici.
  line: 1
name_misspelt:
  en: '`doubel` is not defined. Did you mean `double`?'
  fr: Le nom `doubel` n’est pas défini. Vouliez-vous écrire `double` ?
  line: 3
name_unknown:
  en: '`zzz` is not defined at this point. Give it a value before using it.'
  fr: Le nom `zzz` n’est pas défini à cet endroit. Donnez-lui une valeur avant de l’utiliser.
  line: 2
no_input:
  en: '`input()` has nothing to read here. A function gets its data from its parameters.'
  fr: '`input()` n’a rien à lire ici. Une fonction reçoit ses données par ses paramètres.'
  line: 2
none_returned:
  en: Got `None` where `2` is expected. Does every path end in a `return`?
  fr: On obtient `None` au lieu de `2`. Chaque cas se termine-t-il par un `return` ?
  line: null
none_used:
  en: A value used here is `None`. It often comes from a function that ends without `return`.
  fr: Une valeur utilisée ici vaut `None`. Elle vient souvent d’une fonction qui se termine sans `return`.
  line: 4
not_a_collection:
  en: A list or another collection is needed here, not a value of type `int`. To count up to n, use `range(n)`.
  fr: Il faut ici une liste ou une autre collection, pas une valeur de type `int`. Pour compter jusqu’à n, utilisez `range(n)`.
  line: 2
not_a_number:
  en: This text does not spell a number, so it cannot be converted to one.
  fr: 'Ce texte n’est pas l’écriture d’un nombre : on ne peut pas le convertir.'
  line: 2
not_callable:
  en: A value of type `int` is called like a function. Use `[...]` for an index, `*` to multiply.
  fr: Une valeur de type `int` est appelée comme une fonction. Utilisez `[...]` pour un indice, `*` pour multiplier.
  line: 2
not_called:
  en: 'Got `1` where `2` is expected. Line 3 names `.pop` without calling it: add `()`.'
  fr: 'On obtient `1` au lieu de `2`. La ligne 3 nomme `.pop` sans l’appeler : ajoutez `()`.'
  line: 3
not_indexable:
  en: A value of type `int` has no elements, so `[...]` cannot follow it.
  fr: 'Une valeur de type `int` n’a pas d’éléments : elle ne peut pas être suivie de `[...]`.'
  line: 2
not_text:
  en: 'This file is not UTF-8 text: save it as UTF-8, as a `.py` file.'
  fr: 'Ce fichier n’est pas du texte UTF-8 : enregistrez-le en UTF-8, comme fichier `.py`.'
  line: null
not_yet_set:
  en: '`total` is read before it has a value. Set it earlier in the function, on every path.'
  fr: '`total` est lue avant d’avoir une valeur. Donnez-lui-en une plus tôt dans la fonction, dans tous les cas.'
  line: 2
nothing_printed:
  en: Your program prints nothing, and this case expects it to print.
  fr: Votre programme n’affiche rien, alors que ce cas attend un affichage.
  line: null
odd_character:
  en: The character `€` cannot be used in code.
  fr: Le caractère `€` ne peut pas figurer dans du code.
  line: 2
odd_spaces:
  en: Non-breaking or invisible spaces, first on line 2, were read as ordinary ones. They come from pasting, and Python itself would refuse them.
  fr: Des espaces insécables ou invisibles, dès la ligne 2, ont été lues comme des espaces ordinaires. Elles viennent d’un copier-coller, et Python lui-même les refuserait.
  line: 2
output:
  en: The program prints more than 512 kB. Look for a `print` in a loop.
  fr: Le programme affiche plus de 512 ko. Cherchez un `print` dans une boucle.
  line: 2
output_differs:
  en: The printed text differs at its line 2, column 2.
  fr: Le texte affiché diffère à sa ligne 2, colonne 2.
  line: null
outside_block:
  en: This `return` is outside its function or loop. Check its indentation.
  fr: Ce `return` est hors de sa fonction ou de sa boucle. Vérifiez son indentation.
  line: 3
parameters:
  en: '`f` does not have the parameters that the exercise gives it.'
  fr: '`f` n’a pas les paramètres que l’exercice lui donne.'
  line: 1
pictures_differ:
  en: 'Your result is not the expected one: compare the two pictures.'
  fr: 'Votre résultat n’est pas celui attendu : comparez les deux images.'
  line: null
print_brackets:
  en: '`print` needs brackets: write `print(x)`.'
  fr: '`print` demande des parenthèses : écrivez `print(x)`.'
  line: 2
print_for_return:
  en: '`f` prints its result, and must return it: use `return`, not `print`.'
  fr: '`f` affiche son résultat, alors qu’elle doit le renvoyer : utilisez `return`, pas `print`.'
  line: 2
recursion:
  en: The function calls itself without end. It needs a base case, and each call must come closer to it.
  fr: La fonction s’appelle sans fin. Il lui faut un cas de base, dont chaque appel doit se rapprocher.
  line: 2
recursion_dropped:
  en: 'Line 4 calls `f` again but drops its result: return it.'
  fr: 'La ligne 4 rappelle `f` mais perd son résultat : renvoyez-le.'
  line: 4
result:
  en: 'The result is too large to be read: more than 1 MB, or nested more than 100 deep.'
  fr: 'Le résultat est trop gros pour être lu : plus de 1 Mo, ou plus de 100 niveaux d’imbrication.'
  line: null
return_in_loop:
  en: Got `1` where `2` is expected. The `return` on line 5 is inside the loop, and ends it at its first turn.
  fr: On obtient `1` au lieu de `2`. Le `return` de la ligne 5 est dans la boucle, et l’arrête dès son premier tour.
  line: 5
return_missing:
  en: '`f` returns nothing: it needs a `return` with its result.'
  fr: '`f` ne renvoie rien : il lui faut un `return` suivi de son résultat.'
  line: 1
separator_missing:
  en: 'Two values stand side by side: a comma or an operator such as `*` is missing.'
  fr: 'Deux valeurs se suivent : il manque une virgule ou un opérateur comme `*`.'
  line: 2
shared_rows:
  en: 'At `[1][0]` in the result: Got `1` where `0` is expected. On line 2, `*` repeats one and the same list: changing a row changes all.'
  fr: 'En `[1][0]` dans le résultat : On obtient `1` au lieu de `0`. À la ligne 2, `*` répète une seule et même liste : modifier une ligne les modifie toutes.'
  line: 2
shrinks_while_looping:
  en: The length is 1 where 0 is expected. Line 4 removes from `t` while a loop runs over it, so elements are skipped.
  fr: 'La longueur est 1 au lieu de 0. La ligne 4 retire des éléments de `t` pendant qu’une boucle la parcourt : certains sont sautés.'
  line: 4
steps:
  en: The program takes more than 10 000 steps (loop turns and calls). It needs a cheaper method.
  fr: Le programme fait plus de 10 000 pas (tours de boucle et appels). Il faut une méthode moins coûteuse.
  line: 2
string_open:
  en: A string is never closed. If it holds an apostrophe, put it between double quotes.
  fr: Une chaîne n’est jamais refermée. Si elle contient une apostrophe, mettez-la entre guillemets doubles.
  line: 2
syntax:
  en: Python cannot read this line. The slip may also be at the end of the line before.
  fr: Python ne comprend pas cette ligne. L’erreur peut aussi être à la fin de la ligne précédente.
  line: 2
tabs_and_spaces:
  en: The indentation mixes tabs and spaces, which only look alike. Indent with spaces only.
  fr: L’indentation mélange tabulations et espaces, qui ne font que se ressembler. Indentez avec des espaces seulement.
  line: 3
text_differs:
  en: The returned text differs at its line 2, column 2.
  fr: Le texte renvoyé diffère à sa ligne 2, colonne 2.
  line: null
too_long:
  en: A program may have 65536 characters at most.
  fr: Un programme compte au plus 65536 caractères.
  line: null
top_level_stopped:
  en: Line 3, outside any function, stopped with `AssertionError`. The cases ran all the same.
  fr: La ligne 3, hors de toute fonction, s’est arrêtée sur `AssertionError`. Les cas ont tout de même été essayés.
  line: 3
types_mixed:
  en: This operation does not work between the types `str` and `int`. Check what each side holds, or convert one.
  fr: Cette opération est impossible entre les types `str` et `int`. Vérifiez ce que contient chaque côté, ou convertissez l’un des deux.
  line: 2
typography:
  en: Python does not know the character `×`, which comes from a word processor. Type `*` instead.
  fr: Python ne connaît pas le caractère `×`, qui vient d’un traitement de texte. Tapez `*` à la place.
  line: 2
unhashable:
  en: A `list` cannot be a key or go in a set. Use a tuple.
  fr: Une valeur de type `list` ne peut ni servir de clé ni entrer dans un ensemble. Utilisez un tuple.
  line: 2
unpacking:
  en: The number of variables on the left does not match the number of values given to them.
  fr: Le nombre de variables à gauche ne correspond pas au nombre de valeurs qu’on leur donne.
  line: 2
value:
  en: 'At `[0][''a''][1]` in the result: Got `3` where `2` is expected.'
  fr: 'En `[0][''a''][1]` dans le résultat : On obtient `3` au lieu de `2`.'
  line: null
value_absent:
  en: The value sought is not there. Test for it first with `in`.
  fr: La valeur cherchée est absente. Testez d’abord sa présence avec `in`.
  line: 2
wall:
  en: The program was stopped after waiting 3 s. Remove its pauses.
  fr: Le programme a été arrêté après 3 s d’attente. Retirez ses pauses.
  line: 3
whitespace:
  en: The text differs only by spaces or line breaks.
  fr: Le texte ne diffère que par des espaces ou des retours à la ligne.
  line: null
wrong_type:
  en: Got a value of type `str` where one of type `int` is expected.
  fr: On obtient une valeur de type `str` au lieu d’une valeur de type `int`.
  line: null
