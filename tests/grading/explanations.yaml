absent_from_file:
  en: '`tools.py` does not define `doubel`. It has `double`: check the spelling.'
  fr: '`tools.py` ne définit pas `doubel`. Il contient `double` : vérifiez l’orthographe.'
  line: 3
accent_apart:
  en: The two `é` look alike, but one is a single character, and the other a letter followed by its accent.
  fr: Les deux `é` se ressemblent, mais l’un est un seul caractère, et l’autre une lettre suivie de son accent.
  line: null
added_without_append:
  en: A list or another collection is needed here, not a value of type `int`. To add one element to a list, use `.append(...)`.
  fr: Il faut ici une liste ou une autre collection, pas une valeur de type `int`. Pour ajouter un seul élément à une liste, utilisez `.append(...)`.
  line: 3
arguments:
  en: '`g` is called with other arguments than it takes.'
  fr: '`g` est appelée avec d’autres arguments que ceux qu’elle attend.'
  line: 2
array_as_condition:
  en: This condition has a value for each cell, so it is neither true nor false. Use `.any()` or `.all()`. To combine two such conditions, write `(a) & (b)` or `(a) | (b)`, and not `and` or `or`.
  fr: 'Cette condition a une valeur par case : elle n’est donc ni vraie ni fausse. Utilisez `.any()` ou `.all()`. Pour combiner deux telles conditions, écrivez `(a) & (b)` ou `(a) | (b)`, et non `and` ou
    `or`.'
  line: 3
array_for_number:
  en: This line gives a whole array where one number is needed. Use `numpy.sqrt`, say, for `math.sqrt`.
  fr: Cette ligne donne tout un tableau là où il faut un seul nombre. Utilisez par exemple `numpy.sqrt` à la place de `math.sqrt`.
  line: 3
array_index:
  en: The index is 3, but the array has length 3 along its axis 1.
  fr: L’indice est 3, mais le tableau a pour longueur 3 selon son axe 1.
  line: 3
array_shapes:
  en: 'This line combines arrays whose shapes do not fit together: `(2,3)` and `(2,)`.'
  fr: 'Cette ligne combine des tableaux dont les formes ne s’accordent pas : `(2,3)` et `(2,)`.'
  line: 3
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
attribute_extra:
  en: The object should not have an attribute `y`.
  fr: L’objet ne doit pas avoir d’attribut `y`.
  line: null
attribute_missing:
  en: The object has no attribute `y`.
  fr: L’objet n’a pas d’attribut `y`.
  line: null
attribute_misspelt:
  en: What stands before `.apend` is of type `list`, which has no `apend`. Did you mean `append`?
  fr: Ce qui précède `.apend` est de type `list`, qui n’a pas de `apend`. Vouliez-vous écrire `append` ?
  line: 2
attribute_of_function:
  en: '`[n].copy` is a function that was not called, so it has no `.pop`.'
  fr: '`[n].copy` est une fonction qui n’a pas été appelée, et n’a donc pas de `.pop`.'
  line: 2
attribute_unknown:
  en: What stands before `.append` is of type `int`, which has no `append`.
  fr: Ce qui précède `.append` est de type `int`, qui n’a pas de `append`.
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
brackets_crossed:
  en: This `]` comes while a `(` is still open.
  fr: Ce signe `]` arrive alors qu’un signe `(` est encore ouvert.
  line: 2
builtin_hidden:
  en: Your variable `sum` (line 2) hides Python's function of that name. Rename it.
  fr: Votre variable `sum` (ligne 2) masque la fonction de Python du même nom. Renommez-la.
  line: 2
bytes_differ:
  en: The bytes differ from index 98 on.
  fr: Les octets diffèrent à partir de l’indice 98.
  line: null
caret_for_power:
  en: 'Got `1` where `9` is expected. In Python, `^` is not a power: write `**`, as in `x**2`.'
  fr: 'On obtient `1` au lieu de `9`. En Python, `^` n’est pas une puissance : écrivez `**`, comme dans `x**2`.'
  line: 2
caret_on_float:
  en: 'In Python, `^` is not a power: write `**`, as in `x**2`.'
  fr: 'En Python, `^` n’est pas une puissance : écrivez `**`, comme dans `x**2`.'
  line: 2
changed_while_looping:
  en: A collection changes while a loop runs over it. Loop over a copy.
  fr: Une collection change pendant qu’une boucle la parcourt. Parcourez une copie.
  line: 3
character_differs:
  en: The text has the character `'’' (U+2019)` where `"'" (U+0027)` is expected.
  fr: Le texte a le caractère `'’' (U+2019)` au lieu de `"'" (U+0027)`.
  line: null
circular_import:
  en: '`x` does not exist yet: `a.py` is still being loaded, since two files import each other. Move this import into the function that needs it.'
  fr: '`x` n’existe pas encore : `a.py` est toujours en cours de chargement, car deux fichiers s’importent l’un l’autre. Déplacez cet import dans la fonction qui en a besoin.'
  line: 1
collection_called:
  en: '`t` is of type `list`, not a function, so `(...)` cannot follow it. An element is read with `[...]`.'
  fr: '`t` est de type `list`, et non une fonction : on ne peut pas le faire suivre de `(...)`. Un élément se lit avec `[...]`.'
  line: 3
colon_missing:
  en: A line that starts with `if` must end with `:`.
  fr: Une ligne qui commence par `if` doit finir par `:`.
  line: 2
columns_not_split:
  en: '`row` has no key `''age''`. It has: `''name;age''`. The columns were not split: they are separated by `;`.'
  fr: '`row` n’a pas de clé `''age''`. On y trouve : `''name;age''`. Les colonnes n’ont pas été découpées : elles sont séparées par `;`.'
  line: 4
comparison_statement:
  en: Got `1` where `2` is expected. Line 2 compares with `==` and stores nothing. To store, write `=`.
  fr: On obtient `1` au lieu de `2`. La ligne 2 compare avec `==` et n’affecte rien. Pour affecter, écrivez `=`.
  line: 2
console_prompt:
  en: '`>>>` is the console''s prompt, not code: remove it.'
  fr: '`>>>` est l’invite de la console, pas du code : retirez-la.'
  line: 1
cpu:
  en: The program was stopped after 1 s of computing. It needs a cheaper method.
  fr: Le programme a été arrêté après 1 s de calcul. Il faut une méthode moins coûteuse.
  line: 2
crashed:
  en: Python itself stopped without an answer.
  fr: Python lui-même s’est arrêté sans répondre.
  line: null
cycle_differs:
  en: 'At `[0][0]` in the result: This leads back to another part of the value than it should.'
  fr: 'En `[0][0]` dans le résultat : Ceci ramène à une autre partie de la valeur que celle attendue.'
  line: null
cycle_extra:
  en: 'At `[1]` in the result: The value contains itself here, where `[1]` is expected.'
  fr: 'En `[1]` dans le résultat : La valeur se contient elle-même à cet endroit, où l’on attend `[1]`.'
  line: null
cycle_missing:
  en: 'At `[1]` in the result: Got `[1]` where the value should lead back to itself.'
  fr: 'En `[1]` dans le résultat : On obtient `[1]` là où la valeur devrait ramener à elle-même.'
  line: null
decimal_comma:
  en: 'Got a value of type `tuple` where one of type `float` is expected. A decimal number is written with a point, as in `2.5`: a comma separates two values.'
  fr: 'On obtient une valeur de type `tuple` au lieu d’une valeur de type `float`. Un nombre décimal s’écrit avec un point, comme `2.5` : une virgule sépare deux valeurs.'
  line: 2
decimal_comma_and_zero:
  en: 'A decimal number is written with a point, as in `2.5`: a comma separates two values.'
  fr: 'Un nombre décimal s’écrit avec un point, comme `2.5` : une virgule sépare deux valeurs.'
  line: 2
division_by_zero:
  en: This line divides by zero.
  fr: Cette ligne divise par zéro.
  line: 2
divisor_is_zero:
  en: This line divides by `n - 1`, which is 0 here.
  fr: Cette ligne divise par `n - 1`, qui vaut 0 ici.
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
  en: This line takes an element from something that is empty.
  fr: Cette ligne prend un élément dans quelque chose de vide.
  line: 2
end_without_return:
  en: Got `None` where `2` is expected. With these values, `f` reaches its end without meeting a `return`.
  fr: On obtient `None` au lieu de `2`. Avec ces valeurs, `f` arrive à sa fin sans rencontrer de `return`.
  line: 2
equal_but_for_type:
  en: Got `1`, of type `int`, where `True`, of type `bool`, is expected.
  fr: On obtient `1`, de type `int`, au lieu de `True`, de type `bool`.
  line: null
exception:
  en: The program stopped with `OverflowError`.
  fr: Le programme s’est arrêté sur `OverflowError`.
  line: 2
exception_expected:
  en: This call should raise `ValueError`.
  fr: Cet appel doit lever `ValueError`.
  line: null
exit:
  en: The program stops itself with `exit`. Let it end, and give results with `return`.
  fr: Le programme s’interrompt lui-même avec `exit`. Laissez-le se terminer, et donnez les résultats avec `return`.
  line: 2
f_string:
  en: Python cannot read the braces `{...}` of an f-string on this line.
  fr: Python ne comprend pas les accolades `{...}` d’une f-string sur cette ligne.
  line: 2
f_string_quotes:
  en: 'Between the braces of an f-string, use other quotes than those around it: `f"{d[''key'']}"`.'
  fr: 'Entre les accolades d’une f-string, utilisez d’autres guillemets que ceux qui l’entourent : `f"{d[''cle'']}"`.'
  line: 3
float_for_integer:
  en: A whole number is needed here, not a value of type `float`. Note that `/` gives a float and `//` an integer.
  fr: Il faut ici un nombre entier, pas une valeur de type `float`. Notez que `/` donne un flottant et `//` un entier.
  line: 2
foreign_operator:
  en: Python's operators are written `<=`, `>=`, `!=`, `and`, `or` and `+= 1`.
  fr: Les opérateurs de Python s’écrivent `<=`, `>=`, `!=`, `and`, `or` et `+= 1`.
  line: 2
function_as_value:
  en: This line uses a function itself where a value is needed. A function gives a value when called.
  fr: Cette ligne utilise une fonction elle-même là où il faut une valeur. Une fonction donne une valeur quand on l’appelle.
  line: 2
function_hidden:
  en: Line 3 gives the name `f` to a value, so it is no longer your function. Rename the variable.
  fr: 'La ligne 3 donne le nom `f` à une valeur : il ne désigne plus votre fonction. Renommez la variable.'
  line: 3
function_in_variable:
  en: '`t` holds a function, not its result. A `(...)` is missing, here or where it got its value.'
  fr: '`t` contient une fonction, et non son résultat. Il manque des `(...)`, ici ou là où cette variable a reçu sa valeur.'
  line: 3
function_indexed:
  en: '`abs` is a function or a type, and has no elements: it takes `(...)`, not `[...]`.'
  fr: '`abs` est une fonction ou un type, et n’a pas d’éléments : il faut `(...)`, pas `[...]`.'
  line: 2
function_missing:
  en: Your program must define `f`.
  fr: Votre programme doit définir `f`.
  line: null
function_misspelt:
  en: The exercise asks for `f`, and you wrote `F`.
  fr: L’exercice demande `f`, et vous avez écrit `F`.
  line: 1
function_needed:
  en: This line calls `g`, which your program must define too.
  fr: Cette ligne appelle `g`, que votre programme doit aussi définir.
  line: 2
function_nested:
  en: '`f` is defined inside another block. Start its `def` at the margin.'
  fr: '`f` est définie à l’intérieur d’un autre bloc. Commencez son `def` contre la marge.'
  line: 2
function_not_imported:
  en: 'The cases look for `f` in `main.py`: write `from tools import f` there.'
  fr: 'Les cas cherchent `f` dans `main.py` : écrivez-y `from tools import f`.'
  line: null
function_unknown:
  en: No function named `twice` is defined.
  fr: Aucune fonction nommée `twice` n’est définie.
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
import_as_missing:
  en: '`np` must be imported: write `import numpy as np` first.'
  fr: '`np` doit être importé : écrivez d’abord `import numpy as np`.'
  line: 2
import_from_missing:
  en: '`sqrt` must be imported: write `from math import sqrt` first.'
  fr: 'Il faut importer `sqrt` : écrivez d’abord `from math import sqrt`.'
  line: 2
import_missing:
  en: '`math` is a module: write `import math` first.'
  fr: '`math` est un module : écrivez d’abord `import math`.'
  line: 2
import_name:
  en: The module has no such name here. Check its spelling.
  fr: Ce nom n’existe pas ici dans le module. Vérifiez son orthographe.
  line: 1
in_place:
  en: On line 3, `t` is `None`. On line 2, `sort(...)` works in place and gives `None`. Call it alone on its line, then use what it changed.
  fr: À la ligne 3, `t` vaut `None`. À la ligne 2, `sort(...)` travaille en place et donne `None`. Faites cet appel seul sur sa ligne, puis utilisez ce qu’il a modifié.
  line: 2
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
input_empty:
  en: 'The input ran out: this case types no line at all.'
  fr: 'L’entrée est épuisée : ce cas ne tape aucune ligne.'
  line: 1
input_is_text:
  en: The `input()` on line 1 gives text, even when digits are typed. Convert it with `int(...)` or `float(...)`.
  fr: Le `input()` de la ligne 1 donne du texte, même si l’on tape des chiffres. Convertissez-le avec `int(...)` ou `float(...)`.
  line: 1
input_not_converted:
  en: The printed text differs at its line 1, column 1. The `input()` on line 1 gives text, even when digits are typed. Convert it with `int(...)` or `float(...)`.
  fr: Le texte affiché diffère à sa ligne 1, colonne 1. Le `input()` de la ligne 1 donne du texte, même si l’on tape des chiffres. Convertissez-le avec `int(...)` ou `float(...)`.
  line: 1
input_of_one_line:
  en: 'The input ran out: this case types only 1 line, and the program asks for another.'
  fr: 'L’entrée est épuisée : ce cas ne tape qu’une ligne, et le programme en demande une autre.'
  line: 1
input_outside_case:
  en: '`input()` has nothing to read here.'
  fr: '`input()` n’a rien à lire ici.'
  line: 1
input_ran_out:
  en: 'The input ran out: this case types 2 lines, and the program asks for another.'
  fr: 'L’entrée est épuisée : ce cas tape 2 lignes, et le programme en demande une autre.'
  line: 2
inside_a_call:
  en: A function that this line calls stopped with `ValueError`. Check the values that the line gives it.
  fr: Une fonction que cette ligne appelle s’est arrêtée sur `ValueError`. Vérifiez les valeurs que la ligne lui donne.
  line: 3
integer_needed:
  en: A whole number is needed here, not a value of type `str`.
  fr: Il faut ici un nombre entier, pas une valeur de type `str`.
  line: 2
integer_too_large:
  en: This long integer is too large by `7`.
  fr: Ce long entier est trop grand de `7`.
  line: null
integer_too_small:
  en: This long integer is too small by `1`.
  fr: Ce long entier est trop petit de `1`.
  line: null
interpreter:
  en: '`eval` reaches outside your program, so it is not available here.'
  fr: '`eval` sort du cadre de votre programme, et n’est donc pas disponible ici.'
  line: 2
judge:
  en: This result is not one of the right answers.
  fr: Ce résultat n’est pas l’une des bonnes réponses.
  line: null
key_among_others:
  en: '`ages` has no key `1`. It has: `''a''`, `''b''`, `''c''`, `''d''`, `''e''`, `''f''`, ….'
  fr: '`ages` n’a pas de clé `1`. On y trouve : `''a''`, `''b''`, `''c''`, `''d''`, `''e''`, `''f''`, ….'
  line: 3
key_in_empty:
  en: '`ages` is empty, so it has no key `1`.'
  fr: '`ages` est vide, et n’a donc pas de clé `1`.'
  line: 3
key_missing:
  en: The key `1` is not there.
  fr: La clé `1` est absente.
  line: 2
keyword_as_name:
  en: '`class` is one of Python''s own words, and cannot name a variable.'
  fr: '`class` est un mot réservé de Python, et ne peut pas nommer une variable.'
  line: 2
length:
  en: The length is 1 where 2 is expected.
  fr: La longueur est 1 au lieu de 2.
  line: null
local_hides_function:
  en: This function has a variable `total`, which hides the function of that name. Rename the variable.
  fr: Cette fonction a une variable `total`, qui masque la fonction du même nom. Renommez la variable.
  line: 3
local_hides_variable:
  en: This function assigns to `total`, which makes it a variable of its own, with no value yet. It is not the `total` of the rest of the program.
  fr: Cette fonction affecte `total`, qui devient ainsi une variable locale, encore sans valeur. Ce n’est pas le `total` du reste du programme.
  line: 3
loop_endless:
  en: 'The loop on line 2 does not seem to end: it was still turning when the program was stopped. `n` goes from `1` to `10000`, and on. Check what should make it stop.'
  fr: 'La boucle de la ligne 2 ne semble pas se terminer : elle tournait encore quand le programme a été arrêté. `n` passe de `1` à `10000`, et ainsi de suite. Vérifiez ce qui doit l’arrêter.'
  line: 2
loop_frozen:
  en: 'The loop on line 3 never ends: nothing in it changes `i, n`.'
  fr: 'La boucle de la ligne 3 ne se termine jamais : rien n’y modifie `i, n`.'
  line: 3
loop_grows:
  en: The loop on line 3 runs over `t` and keeps adding to it, so it may never end.
  fr: 'La boucle de la ligne 3 parcourt `t` tout en l’allongeant : elle risque de ne jamais finir.'
  line: 3
loop_over_number:
  en: A list or another collection is needed here, not a value of type `int`. To count up to n, use `range(n)`.
  fr: Il faut ici une liste ou une autre collection, pas une valeur de type `int`. Pour compter jusqu’à n, utilisez `range(n)`.
  line: 2
loop_repeats:
  en: 'The loop on line 3 never ends: it comes back to the same values for ever. `len(t)` stays at `1`.'
  fr: 'La boucle de la ligne 3 ne se termine jamais : elle repasse sans fin par les mêmes valeurs. `len(t)` reste à `1`.'
  line: 3
loop_variable_unset:
  en: '`i` has no value: only a `for` loop sets it, and that has made no turn.'
  fr: '`i` n’a pas de valeur : seule une boucle `for` lui en donne, et elle n’a fait aucun tour.'
  line: 4
member_extra:
  en: '`2` should not be there.'
  fr: '`2` est en trop.'
  line: null
member_missing:
  en: '`''a''` is missing.'
  fr: Il manque `'a'`.
  line: null
member_not_defined:
  en: The exercise uses `.size`, which your `Box` does not have.
  fr: L’exercice utilise `.size`, qui manque à votre `Box`.
  line: null
memory:
  en: The program needs more than 256 MB.
  fr: Le programme demande plus de 256 Mo.
  line: 2
method_hidden:
  en: Line 3 makes an attribute `size`, which hides the method of that name. Rename the attribute.
  fr: La ligne 3 crée un attribut `size`, qui masque la méthode du même nom. Renommez l’attribut.
  line: 3
module:
  en: The module `socket` is not available here.
  fr: Le module `socket` n’est pas disponible ici.
  line: 3
module_member_unknown:
  en: The module `math` has no `racine` here.
  fr: Le module `math` n’a pas de `racine` ici.
  line: 3
module_prefix_missing:
  en: '`forward` belongs to the module: write `turtle.forward`.'
  fr: '`forward` appartient au module : écrivez `turtle.forward`.'
  line: 3
name_attribute:
  en: '`count` belongs to the object: write `self.count`.'
  fr: '`count` appartient à l’objet : écrivez `self.count`.'
  line: 4
name_later:
  en: '`TWO` has no value yet: the line that gives it one has not run.'
  fr: '`TWO` n’a pas encore de valeur : la ligne qui lui en donne une n’a pas été exécutée.'
  line: 2
name_local:
  en: '`two` is not defined here. The one in `g` exists only inside that function.'
  fr: Le nom `two` n’est pas défini ici. Celui de `g` n’existe qu’à l’intérieur de cette fonction.
  line: 5
name_misspelt:
  en: '`doubel` is not defined. Did you mean `double`?'
  fr: Le nom `doubel` n’est pas défini. Vouliez-vous écrire `double` ?
  line: 3
name_nested:
  en: '`twice` is not defined here. The one in `g` exists only inside that function.'
  fr: Le nom `twice` n’est pas défini ici. Celui de `g` n’existe qu’à l’intérieur de cette fonction.
  line: 4
name_unknown:
  en: '`zzz` is not defined here: no variable or parameter has this name.'
  fr: 'Le nom `zzz` n’est pas défini ici : ce n’est ni une variable ni un paramètre.'
  line: 2
no_input:
  en: '`input()` has nothing to read: this case types no line. The function''s data are its parameters.'
  fr: '`input()` n’a rien à lire : ce cas ne tape aucune ligne. Les données de la fonction sont ses paramètres.'
  line: 2
none_from_expression:
  en: Got `None` where `2` is expected. This `None` comes from `{}.get(n)`, on line 2.
  fr: On obtient `None` au lieu de `2`. Ce `None` vient de `{}.get(n)`, à la ligne 2.
  line: 2
none_from_print:
  en: Got `None` where `2` is expected. On line 2, `print(...)` shows a value but gives `None`.
  fr: On obtient `None` au lieu de `2`. À la ligne 2, `print(...)` affiche une valeur mais donne `None`.
  line: 2
none_from_return:
  en: Got `None` where `2` is expected. This `None` comes from the `return` on line 3.
  fr: On obtient `None` au lieu de `2`. Ce `None` vient du `return` de la ligne 3.
  line: 3
none_named:
  en: On line 3, `t[0]` is `None`.
  fr: À la ligne 3, `t[0]` vaut `None`.
  line: 3
none_returned:
  en: 'At `[0]` in the result: Got `None` where `1` is expected.'
  fr: 'En `[0]` dans le résultat : On obtient `None` au lieu de `1`.'
  line: null
none_used:
  en: A value used on this line is `None`.
  fr: Une valeur utilisée sur cette ligne vaut `None`.
  line: 2
none_written:
  en: Got `None` where `2` is expected. This `None` is the one written on line 2.
  fr: On obtient `None` au lieu de `2`. Ce `None` est celui qui est écrit à la ligne 2.
  line: 2
not_a_collection:
  en: A list or another collection is needed here, not a value of type `int`.
  fr: Il faut ici une liste ou une autre collection, pas une valeur de type `int`.
  line: 2
not_a_number:
  en: This line converts the text `'deux'`, which does not spell one number.
  fr: Cette ligne convertit le texte `'deux'`, qui n’est pas l’écriture d’un seul nombre.
  line: 2
not_an_integer:
  en: '`int` cannot read `''2.5''`, which is not a whole number. `float` can.'
  fr: '`int` ne peut pas lire `''2.5''`, qui n’est pas un entier. `float` le peut.'
  line: 2
not_callable:
  en: '`n` is of type `int`, not a function, so `(...)` cannot follow it.'
  fr: '`n` est de type `int`, et non une fonction : on ne peut pas le faire suivre de `(...)`.'
  line: 2
not_called:
  en: 'Got `1` where `2` is expected. Line 3 names `.pop` without calling it: add `()`.'
  fr: 'On obtient `1` au lieu de `2`. La ligne 3 nomme `.pop` sans l’appeler : ajoutez `()`.'
  line: 3
not_indexable:
  en: '`n` is of type `int`, which `[...]` cannot follow.'
  fr: '`n` est de type `int`, qu’on ne peut pas faire suivre de `[...]`.'
  line: 2
not_text:
  en: 'This file is not UTF-8 text: save it as UTF-8, as a `.py` file.'
  fr: 'Ce fichier n’est pas du texte UTF-8 : enregistrez-le en UTF-8, comme fichier `.py`.'
  line: null
not_yet_set:
  en: '`total` is read before it has a value: no line that sets it has run in this call.'
  fr: '`total` est lue avant d’avoir une valeur : aucune ligne qui lui en donne une n’a été exécutée dans cet appel.'
  line: 2
nothing_printed:
  en: Your program prints nothing, and this case expects it to print.
  fr: Votre programme n’affiche rien, alors que ce cas attend un affichage.
  line: null
number_called:
  en: A number is followed by `(`, which Python reads as a call. To multiply, write `*`.
  fr: Un nombre est suivi de `(`, ce que Python lit comme un appel. Pour multiplier, écrivez `*`.
  line: 2
odd_character:
  en: The character `€` cannot be used in code.
  fr: Le caractère `€` ne peut pas figurer dans du code.
  line: 2
odd_spaces:
  en: Non-breaking or invisible spaces, first on line 2, were read as ordinary ones. They come from pasting, and Python itself would refuse them.
  fr: Des espaces insécables ou invisibles, dès la ligne 2, ont été lues comme des espaces ordinaires. Elles viennent d’un copier-coller, et Python lui-même les refuserait.
  line: 2
operator_word:
  en: In Python, this `x` is written `*`.
  fr: En Python, ce `x` s’écrit `*`.
  line: 2
other_exception:
  en: This call should raise `ValueError`, and it raises `KeyError`.
  fr: Cet appel doit lever `ValueError`, et il lève `KeyError`.
  line: 2
output:
  en: The program prints more than 512 kB.
  fr: Le programme affiche plus de 512 ko.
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
pixel_outside:
  en: This pixel is outside the image. In `(x, y)`, `x` is less than the width, and `y` than the height.
  fr: Ce pixel est hors de l’image. Dans `(x, y)`, `x` est inférieur à la largeur, et `y` à la hauteur.
  line: 3
pixel_type:
  en: A pixel is a whole number in a grey image, and a tuple of whole numbers in a colour one.
  fr: Un pixel est un entier dans une image en gris, et un tuple d’entiers dans une image en couleurs.
  line: 3
plot_colour:
  en: matplotlib does not know this colour. Give its English name, such as `red`, or a code such as `#ff0000`.
  fr: matplotlib ne connaît pas cette couleur. Donnez son nom anglais, comme `red`, ou un code comme `#ff0000`.
  line: 3
plot_lengths:
  en: A plot needs as many values of x as of y. Their shapes are `(2,)` and `(1,)`.
  fr: Un tracé demande autant de valeurs de x que de y. Leurs formes sont `(2,)` et `(1,)`.
  line: 3
print_brackets:
  en: '`print` needs brackets: write `print(x)`.'
  fr: '`print` demande des parenthèses : écrivez `print(x)`.'
  line: 2
print_for_return:
  en: '`f` prints, and returns nothing. Give its result with `return`, not `print`.'
  fr: '`f` affiche, et ne renvoie rien. Donnez son résultat avec `return`, pas avec `print`.'
  line: 2
pyplot_not_imported:
  en: '`plot` is in `matplotlib.pyplot`. Write `import matplotlib.pyplot as plt`.'
  fr: '`plot` se trouve dans `matplotlib.pyplot`. Écrivez `import matplotlib.pyplot as plt`.'
  line: 3
question_printed:
  en: The printed text differs at its line 1, column 1. What line 1 prints before `input()` counts as part of your answer. Write a question between the brackets instead, as in `input("Your age? ")`.
  fr: Le texte affiché diffère à sa ligne 1, colonne 1. Ce que la ligne 1 affiche avant `input()` compte dans votre réponse. Écrivez plutôt la question entre les parenthèses, comme dans `input("Votre âge
    ? ")`.
  line: 1
raised:
  en: This line raises `NotImplementedError`, and no exception is expected here.
  fr: Cette ligne lève `NotImplementedError`, alors qu’aucune exception n’est attendue ici.
  line: 2
recursion:
  en: 'The recursion of `f` does not end: after 20 000 calls, it has still reached no base case. `n` goes from `1` to `-19998`, and on. Each call must come closer to a base case.'
  fr: 'La récursion de `f` ne se termine pas : après 20 000 appels, elle n’a toujours pas atteint de cas de base. `n` passe de `1` à `-19998`, et ainsi de suite. Chaque appel doit se rapprocher d’un cas
    de base.'
  line: 2
recursion_dropped:
  en: 'Line 4 calls `f` again but drops its result: return it.'
  fr: 'La ligne 4 rappelle `f` mais perd son résultat : renvoyez-le.'
  line: 4
recursion_limit:
  en: The calls go deeper than Python allows, about 1000. Either the recursion never reaches a base case, or this input is too large for it.
  fr: Les appels s’emboîtent plus que Python ne le permet, soit environ 1000. Ou bien la récursion n’atteint jamais un cas de base, ou bien cette entrée est trop grande pour elle.
  line: 2
recursion_required:
  en: 'This exercise asks you to use recursion: a function that calls itself.'
  fr: 'Cet exercice vous demande d’utiliser la récursivité : une fonction qui s’appelle elle-même.'
  line: 1
recursion_too_deep:
  en: This recursion does end, but on this input it goes deeper than Python allows, about 1000 calls. Use a loop, or a recursion that is less deep.
  fr: Cette récursion se termine, mais sur cette entrée elle est plus profonde que Python ne le permet, soit environ 1000 appels. Utilisez une boucle, ou une récursion moins profonde.
  line: 2
required:
  en: This exercise asks you to use `while`.
  fr: Cet exercice vous demande d’utiliser `while`.
  line: 1
result:
  en: 'The result is too large to be read: more than 1 MB, or nested too deep.'
  fr: 'Le résultat est trop gros pour être lu : plus de 1 Mo, ou trop de niveaux d’imbrication.'
  line: null
result_unusable:
  en: The exercise's own code stopped with `IndexError` as it used what your program gave it.
  fr: Le code de l’exercice s’est arrêté sur `IndexError` en utilisant ce que votre programme lui a donné.
  line: 2
return_for_print:
  en: 'Your function returns a value, and this exercise asks it to print: use `print`, not `return`.'
  fr: 'Votre fonction renvoie une valeur, alors que l’exercice lui demande d’afficher : utilisez `print`, pas `return`.'
  line: 2
return_in_loop:
  en: Got `1` where `2` is expected. The `return` on line 5 is inside the loop, and ends it at its first turn.
  fr: On obtient `1` au lieu de `2`. Le `return` de la ligne 5 est dans la boucle, et l’arrête dès son premier tour.
  line: 5
return_missing:
  en: '`f` returns nothing: it needs a `return` with its result.'
  fr: '`f` ne renvoie rien : il lui faut un `return` suivi de son résultat.'
  line: 1
returns_besides_printing:
  en: The printed text is right, but the function also returns a value. It should only print.
  fr: Le texte affiché est juste, mais la fonction renvoie aussi une valeur. Elle doit seulement afficher.
  line: 3
self_missing:
  en: The method `Box.size` needs `self` as its first parameter.
  fr: La méthode `Box.size` doit avoir `self` pour premier paramètre.
  line: 2
separator_missing:
  en: 'Two values stand side by side: a comma or an operator such as `*` is missing.'
  fr: 'Deux valeurs se suivent : il manque une virgule ou un opérateur comme `*`.'
  line: 2
shared_attribute:
  en: 'At `[1]` in the result: Got `2` where `1` is expected. `items` is made in the class itself, so all its objects share it, with what earlier calls left there. Make it in `__init__`.'
  fr: 'En `[1]` dans le résultat : On obtient `2` au lieu de `1`. `items` est créé dans la classe elle-même : tous ses objets le partagent, avec ce que les appels précédents y ont laissé. Créez-le dans
    `__init__`.'
  line: 2
shared_default:
  en: 'At `[0]` in the result: Got `1` where `2` is expected. The default value of `seen` is made only once, so it keeps what earlier calls put in it. Use `None` as the default, and make a new one inside
    the function.'
  fr: 'En `[0]` dans le résultat : On obtient `1` au lieu de `2`. La valeur par défaut de `seen` n’est créée qu’une fois : elle garde ce que les appels précédents y ont mis. Prenez `None` par défaut, et
    créez-en une nouvelle dans la fonction.'
  line: 1
shared_global:
  en: 'At `[0]` in the result: Got `1` where `2` is expected. `seen` is made outside the function, so it keeps what earlier calls left in it. The case passes when it is the first call.'
  fr: 'En `[0]` dans le résultat : On obtient `1` au lieu de `2`. La variable `seen` est créée hors de la fonction : elle garde ce que les appels précédents y ont laissé. Le cas réussit quand il est le
    premier appel.'
  line: 1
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
stopped_in_loop:
  en: The program takes more than 100 steps (loop turns and calls). It was in the `while` loop of line 2, which either never ends or makes too many turns.
  fr: Le programme fait plus de 100 pas (tours de boucle et appels). Il était dans la boucle `while` de la ligne 2, qui ne se termine jamais ou bien fait trop de tours.
  line: 2
string_open:
  en: A string is never closed. If it holds an apostrophe, put it between double quotes.
  fr: Une chaîne n’est jamais refermée. Si elle contient une apostrophe, mettez-la entre guillemets doubles.
  line: 2
syntax:
  en: Python cannot read this line.
  fr: Python ne comprend pas cette ligne.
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
turtle_colour_form:
  en: 'A colour is a name between quotes, or three numbers: its red, its green and its blue.'
  fr: 'Une couleur est un nom entre guillemets, ou trois nombres : son rouge, son vert et son bleu.'
  line: 3
turtle_colour_name:
  en: The turtle knows no colour `rouge`. Give its name in English, such as `red`, or a code such as `#ff0000`.
  fr: La tortue ne connaît pas la couleur `rouge`. Donnez son nom en anglais, comme `red`, ou un code comme `#ff0000`.
  line: 3
turtle_colour_numbers:
  en: The three numbers of a colour go from 0 to 1, or from 0 to 255 after `colormode(255)`.
  fr: Les trois nombres d’une couleur vont de 0 à 1, ou de 0 à 255 après `colormode(255)`.
  line: 3
turtle_not_made:
  en: 'Brackets are missing on line 3: write `t = turtle.Turtle()`.'
  fr: 'Il manque des parenthèses à la ligne 3 : écrivez `t = turtle.Turtle()`.'
  line: 3
turtle_set_up:
  en: The strokes are in their places, but a line from (0, 0) to (50, 0) is `red`, and it should be `black`. What your program sets with `color` outside its functions (line 2) still holds in this case,
    which passes without it.
  fr: Les traits sont à leur place, mais un segment de (0, 0) à (50, 0) est en `red` au lieu de `black`. Ce que votre programme règle avec `color` hors de ses fonctions (ligne 2) vaut encore dans ce cas,
    qui passe sans ce réglage.
  line: 2
turtle_shape:
  en: The turtle has no shape `tortue`. It has `arrow`, `turtle`, `circle`, `square`, `triangle` and `classic`.
  fr: La tortue n’a pas de forme `tortue`. Elle a `arrow`, `turtle`, `circle`, `square`, `triangle` et `classic`.
  line: 3
type_as_value:
  en: This line uses the name of a type, such as `list`, where a value is needed.
  fr: Cette ligne utilise le nom d’un type, comme `list`, là où il faut une valeur.
  line: 2
types_mixed:
  en: This operation does not work between the types `str` and `int`. Check what each side holds.
  fr: Cette opération est impossible entre les types `str` et `int`. Vérifiez ce que contient chaque côté.
  line: 2
typography:
  en: Python does not know the character `×`, which comes from a word processor. Type `*` instead.
  fr: Python ne connaît pas le caractère `×`, qui vient d’un traitement de texte. Tapez `*` à la place.
  line: 2
unhashable:
  en: A value of type `list` cannot be a key or go in a set.
  fr: Une valeur de type `list` ne peut ni servir de clé ni entrer dans un ensemble.
  line: 2
unpacking:
  en: The number of variables on the left does not match the number of values given to them.
  fr: Le nombre de variables à gauche ne correspond pas au nombre de valeurs qu’on leur donne.
  line: 2
unpacking_one_value:
  en: Several variables are to share one value of type `int`, which has no elements to give them.
  fr: Plusieurs variables doivent se partager une seule valeur de type `int`, qui n’a pas d’éléments à leur donner.
  line: 2
value:
  en: 'At `[0][''a''][1]` in the result: Got `3` where `2` is expected.'
  fr: 'En `[0][''a''][1]` dans le résultat : On obtient `3` au lieu de `2`.'
  line: null
value_absent:
  en: This line looks for a value that is not there.
  fr: Cette ligne cherche une valeur qui est absente.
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
wrong_type_returned:
  en: '`f` returns a value of type `int`, and the exercise needs one of type `list`.'
  fr: '`f` renvoie une valeur de type `int`, alors que l’exercice a besoin d’une valeur de type `list`.'
  line: 2
