# Five delvers and ten goblins, with the figures of The Lone Delver's worked example.
system: tnt
options: {range: near, range_turns: 1}
sides:
  - name: Delvers
    fighters:
      - {name: Brion, type: warrior, level: 2, st: 22, dex: 16, lk: 16, spd: 16, con: 14, armor: 12, shield: 6, weapon: 5D+1}
      - {name: Freya, type: warrior, level: 1, st: 17, dex: 13, lk: 16, spd: 12, con: 11, armor: 8, shield: 5, weapon: 3D+4}
      - {name: Olaf, type: warrior, level: 1, st: 16, dex: 13, lk: 16, spd: 12, con: 11, ca: 15, armor: 8, shield: 5, weapon: 3D+4}
      - {name: Horace, type: warrior, level: 1, st: 15, dex: 16, lk: 13, spd: 12, con: 10, armor: 8, weapon: 3D+4, missile: 4D+0}
      - {name: Cirreth, type: rogue, level: 1, st: 10, dex: 14, lk: 16, spd: 10, con: 10, int: 14, wiz: 12, ca: 10, armor: 5, shield: 3, weapon: 3D+4, spells: [Take That You Fiend]}
  - name: Goblins
    fighters:
      - {name: Leader, mr: 30, armor: 12, shield: 4, weapon: 3D+4}
      - {name: Sergeant, mr: 20, armor: 8, shield: 4, weapon: 4D}
      - {name: Soldier, count: 8, mr: 15, armor: 5, shield: 4, weapon: 3D+1, missile: 2D}
