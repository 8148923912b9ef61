# The built-in spells. A sheet, or the GM's library, can replace any of them. docs/effects.md has the notation.
# Apart from the Fiend they are recalled from the 5th and 7th editions, and were not checked against a rulebook.
Take That You Fiend: {level: 1, cost: 6, effect: "damage INT past armor, doubles each level"}
Call Flame: {level: 1, cost: 7, effect: damage 1D}
Hold That Pose: {level: 1, cost: 4, effect: held for 1 turn}
Oh Go Away: {level: 1, cost: 5, effect: flees if INT + LK + CHR reaches its MR}
Vorpal Blade: {level: 1, cost: 5, effect: weapon x2 for 1 turn}
Whammy: {level: 2, cost: 10, effect: weapon x3 for 1 turn}
Poor Baby: {level: 2, cost: 2, effect: heal as chosen}
Blasting Power: {level: 3, cost: 9, effect: damage 1D per level + adds}
Freeze Pleeze: {level: 3, cost: 9, effect: damage 1D per level + adds}
Too-Bad Toxin: {level: 4, cost: 7, effect: cure poisoned}
