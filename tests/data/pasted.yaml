# The shapes that modules, encounter tables and forums use, with names and figures of our own.
# `faces` are the dice that the case is given, in order. `refused` and `remark` are phrases that a message must hold.
# `is` lists [count, hit dice] for troops, and otherwise the stats to check.
troops:
  - {text: "Orc (2d4)", faces: [3, 2], is: [[5, 1]]}
  - {text: "3d6 bandits", faces: [1, 6, 4], is: [[11, 1]]}
  - {text: "kobolds (1d6 × 10)", faces: [4], is: [[40, 0.5]]}
  - {text: "3 Skeleton, Giant HD 4", is: [[3, 4]], names: [Giant Skeletons]}
  - {text: "Rat, Giant (12)", is: [[12, 0.5]], names: [giant rats]}
  - text: "Cave Moths (3): AC 7 [12], HD 2* (9hp), Att 1 × bite (1d4), ML 8, XP 25"
    is: [[3, 2]]
    names: [Cave Moths]
    notes: ["AC 7 [12], 9hp, Att 1 × bite (1d4), ML 8, XP 25"]
  - {text: "3 skeletons, 1 giant HD 8", is: [[3, 1], [1, 8]]}
  - {text: "1 ogre, giant HD 8", is: [[1, 4.5], [1, 8]]}
  - {text: "3 Orcs, Black Knight HD 5", is: [[3, 1], [1, 5]]}
  - {text: "a pack of 6 wolves", is: [[6, 2.5]]}
  - {text: "2 lurkers HD 4*+1", is: [[2, 4.5]]}
  - {text: "6 midges HD ½ (1d4 hp)*", is: [[6, 0.5]]}
  - {text: "1d4 Wisps, Lesser HD 1", faces: [2], is: [[2, 1]], names: [Lesser Wisps]}
  - {text: "gnolls 1d6+1", faces: [5], is: [[6, 2]]}
  - {text: "Orc\nNo. Appearing: 2d6\nHit Dice: 1", faces: [2, 5], is: [[7, 1]]}
  - {text: "Clay idol AC4, HD5, hp 21, 17, at2, D2-8/2-8, save F5", is: [[1, 5]]}
  - {text: "12 orcs with spears", is: [[12, 1]], notes: [with spears]}
  - {text: "3 ogres, 10 feet tall, HD 5", is: [[3, 5]]}
  - text: "12 orcs. They are bored, and owe 30 gp each. A cook sleeps nearby."
    is: [[12, 1]]
    notes: ["“They are bored, and owe 30 gp each. A cook sleeps nearby.”"]
  - {text: "12 orcs\nLanguages: orc, goblin\nQuirk: hums", is: [[12, 1]], notes: ["Languages: orc, goblin", "Quirk: hums"]}
  # A second group that is misspelt or unknown is refused, or else remarked on.
  - {text: "12 orcs, 3 ogers", refused: "Did you mean ogres"}
  - {text: "12 orcs, ogr", refused: "Did you mean ogre"}
  - {text: "12 orcs and snark", refused: "hit dice of “snark”"}
  - {text: "12 orcs\n2 gold snarks", refused: "hit dice of “gold snarks”"}
  - {text: "12 orcs: D 1-6, 3 snarks", is: [[12, 1]], remark: "3 snarks"}
  - {text: "12 orcs, snark", refused: "hit dice of “snark”"}
heroes:
  - {text: "Anselm C3 14hp", is: {role: cleric, level: 3, hp: 14}}
  - {text: "Wren, Elf 2, hp 9, 4,100 xp", is: {role: elf, level: 2, hp: 9, xp: 4100}}
  - {text: "Wren the elf, level 2, 9 hp", is: {name: Wren, role: elf, level: 2}}
  - {text: "Odo, fighter/thief 2/3, 13 hp", is: {role: fighter/thief, level: 3, hp: 13}}
  - {text: "Zed F2/MU3 hp 9, AC 5, STR 15", is: {role: fighter/magic-user, level: 3, notes: [F2/MU3, AC 5, STR 15]}}
  - {text: "Thrain, dwarf fighter 3, hp 20", is: {role: fighter, level: 3, notes: [dwarf]}}
  - {text: "Pip halfling 2 hp 7", is: {name: Pip, role: halfling, level: 2, hp: 7}}
monsters:
  - {text: "Gnat\nMR: 8\nCombat Dice: 1+4", is: {mr: 8, weapon: 1D, adds: null}}
  - {text: "Wyrm\nMonster Rating: 120\nCombat Dice: 13D6+70", is: {weapon: 13D+10, adds: null}, remark: "+70 in all"}
  - text: "Weaver\nMonster Rating: 30\nSpecial Damage: 3/Poison\nSpecial Abilities: climbs walls"
    is: {specials: [[3, Poison, ""]], notes: [climbs walls]}
  - {text: "3 husks. MR 14 each (2 + 7)", is: {name: Husk, count: 3, mr: 14, weapon: 2D}}
  - {text: "3 foxes MR 10", is: {name: Fox, side: Foxes}}
  - {text: "3 Romans MR 10", is: {name: Roman, side: Romans}}
  - {text: "3 yetis MR 10", is: {name: Yeti, side: Yetis}}
  - {text: "3 genies MR 10", is: {name: Genie, side: Genies}}
  - {text: "troll MR 27, 2 rats MR 9", is: {count: 3, side: Troll and Rats}}
  - {text: "chief MR 30, 8 goblins MR 15", is: {count: 9, side: Goblins}}
  - text: "2 bog cats. Waist high, with matted fur.\n  MR 22 each (3 + 11)"
    is: {name: Bog cat, count: 2, mr: 22, notes: ["“Waist high, with matted fur.”"]}
  - {text: "A pale shade. MR 35, WIZ 4", is: {name: Pale shade, mr: 35, wiz: 4}}
  - {text: "Snow ape MR- 55", is: {mr: 55}}
  - text: "Gorgon MR 66 Adds 7d6+33\n4/Petrify\nINT 20 WIZ 15"
    is: {mr: 66, weapon: 7D, wiz: 15, specials: [[4, Petrify, ""]], notes: [INT 20]}
  - text: "Eel, Giant\nType: Fish MR: 90 Dice: 10 + 45 #App: 1-2"
    is: {name: Giant Eel, count: 1, mr: 90, weapon: 10D}
  - {text: "1d6 cutpurses MR 3d6", faces: [4, 2, 3, 6], is: {count: 4, mr: 11}}
  - {text: "Cloud ray / MR: 2d6 × 15", faces: [1, 3], is: {name: Cloud ray, mr: 60}}
  - {text: "Orc (2d4) MR 20", faces: [1, 2], is: {count: 3, weapon: 3D}}
  - {text: "Black knight CON: 18 Dice+Adds: 4+12 Armour: 18", is: {mr: 18, weapon: 4D, adds: 12, armor: 18}, remark: "no MR"}
  - text: "troll MR 60, regenerates 5, breath (damage 6D, all foes), 3/poison (damage 2 each turn), 1/2, armor 4"
    is:
      weapon: 7D
      armor: 4
      specials: [[3, poison, damage 2 each turn], [1, "2", ""]]
      notes: [regenerates 5, "breath (damage 6D, all foes)"]
  - {text: "troll MR 60. Level 2 saving roll or flee. Heals 2D each turn.", is: {level: 6, weapon: 7D}}
  - {text: "imp MR 20, adds 4", is: {adds: 4}, remark: "states 4 adds, and MR 20 gives 10"}
  - {text: "imp MR 20, club, dirk", is: {weapon: 3D, notes: [dirk]}}
  - {text: "man in black MR 20", is: {name: Man in black}}
  - text: |
      Mire toad
      Monster Rating: 44
      Combat Dice: 5d+22
      Special Damage: 2/tongue - pulls one foe in, unless it makes a roll.
      It sits in pools of 3-12, and waits. (STR:20 / DEX:9 / CON:44)
      Reed stalker
      Monster Rating: 31
      Armor= 3 point reed coat
    is: {count: 2, name: Mire toad, weapon: 5D, side: Mire toad and Reed stalker, specials: [[2, tongue, "pulls one foe in"]]}
  - {text: "ogre MR 9, the ancient wyrm of the far north MR 200", is: {count: 2}}
  - {text: "ogre MR 50, 3 goblins", refused: "“3 goblins” needs a Monster Rating"}
  - {text: "ogre MR 50, chief RM 30", is: {count: 1}, remark: "RM 30"}
  - {text: "ogre MR 50 and a goblin", refused: "“a goblin” needs a Monster Rating"}
  - {text: "ogre MR 50, chief 30", is: {count: 1}, remark: "left out: “chief”"}
characters:
  - text: "Ita, wizard, ST 14 IQ 14 LK 14 CON 9 DEX 12, 295 sp"
    is: {spd: 0, adds: 4, ca: 13, spell_pool: 14, items: [[sp, 295, ""]]}
    remark: 5th-edition
  - text: "Gorm, warrior, ST 15 DEX 13 LK 10 SPD 10 CON 13, Scale Mail (16), Kite Shield (12)"
    is: {protection: 28}
    remark: already doubled
  - text: "Durin, dwarf warrior, ST 26 DEX 11 LK 8 SPD 10 CON 24, broad axe, gold 50"
    is: {kindred: dwarf, gold: 50, notes: []}
  - text: |
      Sela Vane / Rogue / Elf / 2
      STR 9 CON 7 DEX 15 SPD 16
      INT 20 WIZ 12 LK 19 CHR 24
      Height 5′ 9″ Weight 120 lbs.
      Combat Adds +14
      Talents Roguery (+3), Climbing (Dex +2)
      Languages: Elvish, Common
      Short Sword (3+0), Dirk (2+1), Cuirboille (7)
    is:
      level: 2
      adds: 14
      weapon: 3D
      spare: [Dirk]
      protection: 7
      talents: [[Roguery, 27], [Climbing, 17]]
      notes: ["Height 5′ 9″", "Weight 120 lbs", "Languages: Elvish, Common"]
  - text: |
      Name: Brokk.
      Type: Warrior.
      Level: 3.
      Strength: 34 (was 17)
      Constitution: 30
      Dexterity: 14
      Speed: 9
      Luck: 11
      Charisma: 8+2 = 10
      Missile Adds: +29
      War Axe (5+2, STR: 20, DEX: 8, 200 WU).
      Steel cap (1 hit), greaves (2 hits), breastplate (5 hits).
    is: {name: Brokk, st: 34, dex: 14, cha: 10, weapon: 5D+2, protection: 16, adds: 27}
  - text: |
      Name: Tam
      Type: Rogue
      Kindred: Lizard man
      ST: 11 IQ: 8 LK: 8 CON: 14 DEX: 12 SPD: 15
      Weight possible: 1100
      Weapons: short sword, dagger, light bow
      Equipment:
      - 50' rope
      - 3 torches
      - healing potion (heal 2D)
      Spells:
      - Oh Go Away
      - Take That, You Fiend
      Tam grew up on the docks, and never lost the accent.
    is:
      kindred: lizard man
      weapon: 3D
      spare: [dagger]
      items: [["50' rope", 1, ""], [torches, 3, ""], [healing potion, 1, heal 2D]]
      spells: [[Oh Go Away, 1, null, ""], [Take That You Fiend, 1, null, ""]]
      notes: ["“Weight possible: 1100 Tam grew up on the docks, and never lost the accent.”"]
  - text: "Ana, ST 9 DEX 9 LK 9 SPD 9 CON 9 WIS 12 WIZ 15, spells: Frost Lance (level 2, cost 8, damage 4D past armor)"
    is: {wiz: 15, spells: [[Frost Lance, 2, 8, damage 4D past armor]], notes: [WIS 12]}
  - {text: "Al, ST 14 DEX 9 LK 9 SPD 9 CON 9, adds 5", is: {adds: 5}, remark: "states 5 adds, and the attributes give 2"}
  - {text: "Al, ST 9 DEX 9 LK 9 SPD 9 CON 9, talents: Juggling (+2)", is: {talents: [], notes: [Juggling (+2)]}}
  - {text: "Al, ST 9 DEX 9 LK 9 SPD 9 CON 9, glaive", is: {weapon: 1D, notes: [glaive]}, remark: "no weapon"}
  - {text: "Al, rogue 4 ST 16 CON 22 DEX 6 LK 19 SPD 10 AP 300", is: {level: 4, st: 16, spd: 10, ap: 300}}
  - {text: "Al, 9 ST 9 DEX 9 LK 16 SP 9 CON", is: {spd: 16, items: []}}
  - {text: "Al, ST 9 DEX 9 LK 9 WIZ 9 CON 9", refused: "needs SPD"}
  - {text: "Al, ST 9 DEX 9 LK 9 SPD 9 CON 9, mail, leather", refused: "more than once"}
