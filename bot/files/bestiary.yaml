# Creatures whose hit dice need not be typed.
# Each is `name: hit dice`, or a mapping of hd, plural, undead and other names (also).
# In a longer name, a creature counts before one of the people: skeleton archers are skeletons.
#
# The heading of each part says where its figures come from:
#   AD&D           first edition, for which the d6 system was written. Not checked against the book.
#   OSE            the Old-School Essentials System Reference Document (Necrotic Gnome), checked against the
#                  monster data of osrlib 4.3.0.
#   Basic Fantasy  the Core Rules, 4th edition, and Field Guides 1 and 2 (Chris Gonnerman and others), checked against
#                  bfrpg-data 0.1.0.
#   Estimates      our own, with no source.
# Only figures are taken. Where a source has a range or several sizes, we chose a middling one, and anything under one
# hit die is 1/2. Other names are ours: a source may lack them, or rate them differently.

creatures:
  # AD&D
  dwarf: {hd: 1, also: [dwarfs, dwarven, dwarvish]}
  elf: {hd: 1+1, also: [elven, elvish]}
  gnome: 1
  halfling: 1/2
  kobold: 1/2
  goblin: 1-1
  orc: {hd: 1, also: [ork, orcish]}
  hobgoblin: 1+1
  gnoll: 2
  bugbear: 3+1
  lizard man: {hd: 2+1, also: [lizardfolk]}
  troglodyte: 2
  sahuagin: {hd: 2+2, plural: sahuagin}
  ogre: 4+1
  ogre mage: {hd: 5+2, plural: ogre magi}
  troll: 6+6
  minotaur: 6+3
  ettin: 10
  hill giant: 8+1
  stone giant: 9+1
  frost giant: 10+1
  fire giant: 11+2
  centaur: 4
  harpy: 3
  gargoyle: 4+4
  medusa: {hd: 6, also: [medusae]}
  doppelganger: {hd: 4, also: [doppelgänger]}
  wererat: 3+1
  werewolf: 4+3
  owlbear: 5+2
  manticore: 6+3
  griffon: {hd: 7, also: [griffin, gryphon]}
  hippogriff: 3+3
  wyvern: 7+7
  basilisk: 6+1
  cockatrice: 5
  chimera: 9
  gelatinous cube: 4
  gray ooze: {hd: 3+3, also: [grey ooze]}
  rust monster: 5
  stirge: 1+1
  giant rat: 1/2
  giant centipede: 1/2
  giant ant: 2
  giant spider: 4+4
  fire beetle: 1+2
  wolf: 2+2
  dire wolf: 3+3
  worg: {hd: 4+4, also: [warg]}
  war dog: 2+2
  wild boar: 3+3
  black bear: 3+3
  brown bear: 5+5
  skeleton: {hd: 1, undead: true, also: [skeletal, skelly]}
  zombie: {hd: 2, undead: true, also: [walker]}
  ghoul: {hd: 2, undead: true}
  shadow: {hd: 3+3, undead: true}
  ghast: {hd: 4, undead: true}
  wight: {hd: 4+3, undead: true}
  wraith: {hd: 5+3, undead: true}
  mummy: {hd: 6+3, undead: true}
  spectre: {hd: 7+3, undead: true, also: [specter]}
  vampire: {hd: 8+3, undead: true}
  ghost: {hd: 10, undead: true}

  # OSE
  air elemental: 12
  amber golem: 10
  bat: 1/2
  black dragon: 7
  black pudding: 10
  blink dog: 4
  blue dragon: 9
  boar: 3
  bone golem: 8
  bronze golem: 20
  bull shark: 2
  camel: 2
  carcass crawler: {hd: 3+1, also: [carrion crawler]}
  cave bear: 7
  cloud giant: 12+3
  cobra: 1
  crocodile: {hd: 2, also: [croc]}
  cyclops: {hd: 13, plural: cyclopes}
  djinni: {hd: 7+1, also: [djinn, genie]}
  dragon turtle: 30
  dryad: 2
  earth elemental: 12
  efreeti: {hd: 10, also: [efreet, ifrit]}
  elephant: {hd: 9, also: [oliphaunt, mumakil]}
  fire elemental: 12
  flame salamander: {hd: 8, also: [salamander]}
  frost salamander: 12
  giant bat: 2
  giant crab: 3
  giant crocodile: 15
  giant hawk: 3+3
  giant leech: 6
  giant octopus: 8
  giant piranha: 3+3
  giant scorpion: 4
  giant squid: 6
  giant toad: 2+2
  giant weasel: 4+4
  gold dragon: 11
  gorgon: 8
  great white shark: {hd: 8, also: [great white]}
  green dragon: 8
  green slime: 2
  grizzly bear: {hd: 5, also: [grizzly, kodiak]}
  hawk: 1/2
  hellhound: 5
  horse: {hd: 2, also: [stallion]}
  hydra: 8
  insect swarm: 3
  invisible stalker: 8
  killer bee: 1/2
  killer whale: {hd: 6, also: [orca]}
  lion: {hd: 5, also: [lioness]}
  living statue: {hd: 4, also: [statue]}
  mako shark: 4
  mastodon: 15
  merman: {hd: 1, also: [merfolk, triton]}
  mountain lion: {hd: 3+2, also: [cougar, puma]}
  mule: 2
  narwhal: 12
  nixie: 1
  ochre jelly: 5
  panther: {hd: 4, also: [leopard]}
  pegasus: {hd: 2+2, plural: pegasi}
  pit viper: {hd: 2, also: [viper]}
  pixie: 1
  polar bear: 6
  pteranodon: 5
  pterodactyl: 1
  purple worm: 15
  python: {hd: 5, also: [boa, anaconda]}
  rat: 1/2
  red dragon: 10
  rhinoceros: {hd: 6, also: [rhino]}
  roc: 12
  sabre-toothed tiger: {hd: 8, also: [saber-toothed tiger, sabertooth, sabretooth, sabertooth tiger, sabretooth tiger, smilodon]}
  sea dragon: 8
  sea serpent: 6
  shrieker: 3
  sperm whale: 36
  sprite: 1/2
  stegosaurus: 11
  storm giant: 15
  thoul: 3
  tiger: 6
  treant: {hd: 8, also: [ent]}
  triceratops: {hd: 11, plural: triceratops}
  tyrannosaurus: {hd: 20, also: [tyrannosaurus rex, tyrannosaur, T-rex, T-rexes, T. rex, rex]}
  unicorn: 4
  war horse: 3
  water elemental: 12
  werebear: 6
  wereboar: 4+1
  weretiger: 5
  white ape: 4
  white dragon: 6
  wood golem: 2+2
  woolly rhinoceros: {hd: 8, also: [woolly rhino]}
  yellow mould: {hd: 2, also: [yellow mold]}

  # Basic Fantasy
  aboleth: 8
  ankheg: 5
  ankylosaurus: 9
  antelope: {hd: 2, also: [gazelle, wildebeest]}
  baboon: 1
  banshee: {hd: 7, undead: true}
  barghest: 6+3
  behir: 13
  bison: {hd: 4, plural: bison, also: [buffalo]}
  boggart: 6
  brownie: 1
  bulette: 9
  bunyip: 6
  catoblepas: {hd: 7, plural: catoblepas}
  cheetah: 2
  chimpanzee: {hd: 1+1, also: [chimp]}
  chupacabra: 2
  clay golem: 11
  cloaker: 6
  couatl: 9
  cow: {hd: 2+2, also: [cattle]}
  darkmantle: 1+2
  deinonychus: 3
  dog: {hd: 1+1, also: [hound, retriever, labrador, husky, terrier, beagle, bulldog, collie, greyhound, dalmatian, doggo]}
  dolphin: 2
  donkey: 2
  draugr: {hd: 9, plural: draugr, undead: true}
  eagle: 2
  eel: 1
  emu: 2
  ettercap: 6+1
  falcon: 1/2
  faun: 1
  flesh golem: 9
  frost worm: 16
  giant bee: 1/2
  giant eagle: 4
  giant fly: 2
  giant frog: 2
  giant owl: 6
  giant snail: 6
  giant wasp: 4+1
  gibbering mouther: 9
  gorilla: {hd: 4, also: [silverback]}
  grick: 2
  grimlock: 2
  headless horseman: {hd: 7, undead: true}
  hezrou: 10
  hippopotamus: {hd: 6, also: [hippo, hippopotami]}
  homunculus: {hd: 2, plural: homunculi}
  horned devil: 5+5
  hyena: 2+1
  ice elemental: 12
  imp: 2
  iron golem: 17
  jaguar: 4
  kelpie: 2
  komodo dragon: {hd: 2, also: [komodo]}
  kraken: 36
  lemure: 3
  leprechaun: 1
  lich: {hd: 10, undead: true}
  lightning elemental: 12
  mammoth: 15
  mermaid: 1
  mimic: 7
  monitor lizard: 3
  monkey: {hd: 1/2, also: [lemur, gibbon]}
  mountain giant: 16
  orangutan: 2
  ostrich: 3
  otter: 1/2
  otyugh: 6
  owl: 1
  parrot: 1/2
  phase spider: 9+1
  phoenix: {hd: 9, plural: phoenixes}
  pony: 1
  pseudodragon: 2
  quasit: 2
  ram: 2
  redcap: 3
  remorhaz: {hd: 10, plural: remorhazes}
  roper: 10
  sasquatch: {hd: 5+5, also: [bigfoot]}
  satyr: 5
  scarecrow: 4+2
  sea hag: 4+1
  snapping turtle: 1
  sphinx: 12
  stone golem: 14
  succubus: {hd: 7, plural: succubi, also: [incubus]}
  terror bird: 3
  thunderbird: 5
  vampire spawn: {hd: 4, plural: vampire spawn, undead: true}
  velociraptor: 1
  vrock: 8
  weasel: {hd: 1/2, also: [ferret]}
  will-o'-wisp: {hd: 9, also: [wisp]}
  winter wolf: 6
  wolverine: 3
  xorn: 7+1

  # Estimates: monsters
  alien: {hd: 2, also: [martian]}
  ancient dragon: {hd: 20, also: [elder dragon]}
  angel: 12
  animated armor: {hd: 3, also: [animated armour]}
  archangel: 20
  baby dragon: {hd: 2, also: [wyrmling, dragon hatchling, dragon whelp]}
  balor: 16
  balrog: 16
  beastman: 2
  behemoth: 25
  beholder: 11
  brass dragon: 7
  bronze dragon: 9
  bullywug: 1
  copper dragon: 8
  death knight: {hd: 9, undead: true}
  demigod: 20
  demon: {hd: 8, also: [daemon, fiend]}
  demon lord: {hd: 25, also: [demon king, demon prince, archdevil]}
  devil: 8
  displacer beast: 6
  dracolich: {hd: 14, undead: true}
  dragon: {hd: 10, also: [wyrm]}
  dragonborn: {hd: 2, plural: dragonborn}
  drake: 5
  drow: {hd: 2, plural: drow, also: [dark elf]}
  duergar: {hd: 1+2, plural: duergar}
  elemental: 12
  fairy: {hd: 1/2, also: [faerie]}
  fishman: 2
  giant: 10
  giant beetle: 3
  giant lizard: 3+1
  giant snake: 5
  giant worm: 6
  god: {hd: 60, also: [goddess, deity]}
  golem: 11
  gremlin: 1/2
  hag: 8
  half-elf: 1
  half-orc: 1
  hobbit: 1/2
  kaiju: {hd: 80, plural: kaiju}
  lamia: 9
  leviathan: 50
  mech: {hd: 15, also: [mecha]}
  mind flayer: {hd: 8+4, also: [illithid]}
  mutant: 2
  myconid: 2
  naga: 9
  nightmare: 6+6
  nymph: 3
  oni: {hd: 7, plural: oni}
  phantom: {hd: 4, undead: true, also: [spirit, shade]}
  pit fiend: 13
  poltergeist: {hd: 2, undead: true}
  rakshasa: 7
  ratman: {hd: 1, also: [ratfolk, skaven]}
  revenant: {hd: 8, undead: true}
  robot: {hd: 3, also: [android, cyborg, droid, automaton, warforged, transformer]}
  sandworm: 40
  shambling mound: 9
  shoggoth: 20
  silver dragon: 10
  siren: 4
  slime: {hd: 2, also: [ooze, blob]}
  tarrasque: 60
  tiefling: 1
  titan: 20
  uruk: {hd: 2, also: [uruk-hai]}
  valkyrie: 6
  wendigo: 6
  yeti: 4+4
  young dragon: 6

  # Estimates: animals
  alligator: {hd: 3, also: [gator]}
  ant: {hd: 1/2, also: [termite, insect, bug]}
  anteater: 1
  ape: 3
  badger: 1
  bear: 5
  beaver: 1/2
  bee: 1/2
  beetle: 1/2
  bird: {hd: 1/2, also: [sparrow, peacock, pelican, magpie]}
  blue whale: 36
  bull: 4
  capybara: 1
  cassowary: 2
  cat: {hd: 1/2, also: [kitty, housecat]}
  chicken: {hd: 1/2, also: [hen, rooster]}
  chihuahua: {hd: 1/2, also: [corgi, poodle, pug, dachshund]}
  cockroach: {hd: 1/2, also: [roach]}
  coyote: {hd: 1, also: [jackal, dingo]}
  crab: 1/2
  crow: {hd: 1/2, also: [raven]}
  deer: {hd: 2, plural: deer, also: [stag, reindeer, caribou]}
  dodo: 1/2
  duck: 1/2
  elk: {hd: 4, plural: elk}
  fish: {hd: 1/2, plural: fish, also: [goldfish, salmon, shrimp]}
  flamingo: 1/2
  fox: 1/2
  frog: {hd: 1/2, also: [toad]}
  giraffe: 5
  goat: 1
  goose: 1/2
  hamster: {hd: 1/2, also: [guinea pig]}
  hedgehog: 1/2
  honey badger: 1+2
  jellyfish: {hd: 1/2, plural: jellyfish}
  kangaroo: 2
  kitten: 1/2
  koala: {hd: 1/2, also: [wombat, possum, armadillo]}
  lizard: {hd: 1/2, also: [gecko, iguana]}
  llama: {hd: 2, also: [alpaca]}
  lobster: 1/2
  locust: 1/2
  lynx: {hd: 2, also: [bobcat]}
  megalodon: 20
  mongoose: {hd: 1/2, plural: mongooses}
  moose: {hd: 5, plural: moose}
  mosquito: {hd: 1/2, also: [mosquitoes]}
  mouse: {hd: 1/2, also: [gerbil, chipmunk, lemming, meerkat]}
  octopus: {hd: 1, also: [octopi]}
  ox: 3
  panda: 3
  penguin: 1/2
  pig: {hd: 1, also: [hog]}
  pigeon: 1/2
  piranha: 1/2
  pit bull: {hd: 2, also: [rottweiler, mastiff, german shepherd, doberman]}
  platypus: 1/2
  porcupine: 1/2
  puppy: {hd: 1/2, also: [pup, cub]}
  rabbit: {hd: 1/2, also: [bunny, hare]}
  raccoon: 1/2
  scorpion: 1/2
  sea lion: 2
  seagull: {hd: 1/2, also: [gull]}
  seal: 1
  shark: {hd: 4, also: [hammerhead]}
  sheep: {hd: 1, plural: sheep, also: [lamb, ewe]}
  skunk: 1/2
  sloth: 1/2
  snail: 1/2
  snake: {hd: 1, also: [serpent, rattlesnake, mamba, adder]}
  spider: {hd: 1/2, also: [tarantula]}
  squid: 1
  squirrel: 1/2
  swan: 1/2
  turkey: 1/2
  turtle: {hd: 1/2, also: [tortoise]}
  vulture: 1
  walrus: 5
  war elephant: 11
  warthog: 2
  wasp: {hd: 1/2, also: [hornet]}
  whale: 20
  worm: 1/2
  zebra: 2

  # Estimates: dinosaurs
  allosaurus: 15
  brachiosaurus: 36
  brontosaurus: {hd: 30, also: [apatosaurus, sauropod]}
  carnotaurus: 12
  dilophosaurus: 5
  dinosaur: {hd: 10, also: [dino]}
  diplodocus: 24
  giganotosaurus: 20
  iguanodon: 6
  mosasaur: {hd: 20, also: [mosasaurus]}
  plesiosaur: {hd: 15, also: [plesiosaurus]}
  raptor: 3
  spinosaurus: 20

  # Estimates: machines
  ballista: 3
  battleship: 80
  cannon: 5
  catapult: {hd: 4, also: [trebuchet]}
  drone: 1
  fighter jet: {hd: 20, also: [jet]}
  helicopter: 12
  tank: {hd: 20, also: [panzer]}
  warship: {hd: 30, also: [pirate ship, galleon, ship, submarine]}

  # Estimates: from myth, books, films and games
  Achilles: {hd: 12, plural: Achilles}
  Aragorn: 10
  Batman: {hd: 10, plural: Batmen}
  Beowulf: 10
  Boromir: 8
  Bowser: 12
  Bruce Lee: 6
  Captain America: 12
  Cerberus: {hd: 12, plural: Cerberus}
  Charizard: 10
  Chuck Norris: {hd: 12, plural: Chuck Norris}
  Conan: 12
  creeper: 2
  Cthulhu: {hd: 80, plural: Cthulhu}
  dalek: 8
  Darth Vader: {hd: 16, also: [Vader]}
  Deadpool: 12
  dementor: 6
  demogorgon: 8
  Doomguy: {hd: 20, also: [Doom Slayer]}
  Dracula: {hd: 12, plural: Dracula, undead: true}
  Drizzt: 14
  Dumbledore: 16
  enderman: 4
  ewok: 1/2
  Frankenstein: {hd: 9, plural: Frankenstein}
  Frodo: {hd: 2, also: [Bilbo]}
  Gandalf: 18
  Genghis Khan: 8
  Geralt: 10
  Gimli: 8
  Godzilla: 100
  Goku: 90
  Goliath: 5
  Grendel: 9
  Harry Potter: 6
  Hector: 10
  Hercules: {hd: 15, plural: Hercules, also: [Heracles]}
  Hulk: 60
  Iron Man: 25
  James Bond: 7
  jedi: {hd: 8, plural: jedi}
  John Wick: 10
  Jon Snow: 7
  King Arthur: 9
  King Kong: {hd: 50, also: [Kong]}
  klingon: 2
  Kratos: {hd: 40, plural: Kratos}
  Lancelot: 10
  Legolas: {hd: 9, plural: Legolas}
  Link: 9
  Loki: 30
  Luke Skywalker: 12
  Mario: 5
  Master Chief: 12
  Merlin: 15
  Mike Tyson: 4
  murloc: 1
  Napoleon: 5
  nazgul: {hd: 9, plural: nazgul, undead: true, also: [nazgûl, ringwraith]}
  Obi-Wan: {hd: 14, also: [Kenobi]}
  Odin: 60
  oompa loompa: 1/2
  Pikachu: 3
  pokemon: {hd: 3, plural: pokemon, also: [pokémon]}
  Poseidon: 50
  predator: 8
  Rambo: 8
  Robin Hood: 7
  Santa: {hd: 8, also: [Santa Claus]}
  Saruman: 16
  Satan: {hd: 60, also: [Lucifer]}
  Sauron: 40
  Shelob: 12
  Shrek: 6
  sith: {hd: 8, plural: sith}
  Smaug: 30
  smurf: 1/2
  snowman: 1
  Sonic: 6
  space marine: 6
  Spartacus: {hd: 6, plural: Spartacus}
  Spider-Man: 14
  stormtrooper: {hd: 1, also: [clone trooper]}
  Strahd: {hd: 14, undead: true}
  Superman: {hd: 80, plural: Supermen}
  Tarzan: 6
  teddy bear: 1/2
  terminator: 10
  Thanos: {hd: 70, plural: Thanos}
  Thor: 40
  Tiamat: 40
  tyranid: 3
  Vecna: {hd: 30, undead: true}
  Voldemort: 15
  white walker: {hd: 6, undead: true}
  Wonder Woman: 40
  wookiee: {hd: 4, also: [wookie]}
  xenomorph: 6
  Yoda: 18
  zergling: 1
  Zeus: {hd: 60, plural: Zeus}

people:
  # AD&D
  bandit: 1
  berserker: 1
  brigand: 1
  pirate: 1
  man-at-arms: {hd: 1, plural: men-at-arms}
  archer: 1
  cultist: 1
  guard: 1
  soldier: 1
  villager: 1
  caveman: {hd: 2, also: [neanderthal]}

  # OSE
  acolyte: 1
  buccaneer: 1
  commoner: 1/2
  dervish: 1
  merchant: {hd: 1, also: [trader]}
  noble: 3
  nomad: 1
  veteran: 2

  # Estimates: anyone
  boxer: {hd: 2, also: [wrestler, martial artist, bodybuilder, athlete, linebacker, footballer, quarterback, karateka, brawler]}
  chef: 1/2
  child: {hd: 1/2, also: [kid, boy, girl, schoolchild, year old, schoolboy, schoolgirl]}
  clown: {hd: 1, also: [mime, jester]}
  cowboy: {hd: 1, also: [gunslinger]}
  farmer: 1
  firefighter: {hd: 1, also: [fireman]}
  grandma: {hd: 1/2, also: [granny, grandpa, pensioner]}
  human: {hd: 1, also: [mortal]}
  hunter: 1
  lawyer: {hd: 1/2, also: [accountant, politician, teacher, scientist, doctor, programmer, senator, president, banker, manager, intern, influencer, librarian, nurse, dentist, engineer]}
  man: {hd: 1, also: [guy, dude, bloke, lad, bro, gentleman, dad, uncle, friend, mate]}
  nun: 1/2
  outlaw: {hd: 1, also: [robber, highwayman, smuggler]}
  peasant: {hd: 1/2, also: [serf, peon]}
  person: {hd: 1, plural: people, also: [adult, folk, player, fan, customer, passenger, prisoner]}
  police officer: {hd: 1, also: [cop, police, policeman]}
  raider: {hd: 1, also: [marauder]}
  rebel: 1
  sailor: 1
  sheriff: 2
  slave: {hd: 1, also: [thrall, servant, minion]}
  slayer: {hd: 3, also: [killer]}
  spy: 2
  sumo: 3
  survivor: 1
  teenager: {hd: 1/2, also: [teen, student, grader, nerd, gamer]}
  thug: {hd: 1, also: [goon, henchman, ruffian, hooligan, biker, gangster, mobster]}
  toddler: {hd: 1/2, also: [baby, preschooler, kindergartner, kindergartener]}
  townsman: {hd: 1/2, also: [townsfolk, townspeople, citizen, civilian, tourist]}
  woman: {hd: 1, also: [lady, mom, mum, wife, karen, aunt]}
  worker: {hd: 1, also: [miner, lumberjack, blacksmith, fisherman, plumber, builder, janitor, postman, shepherd]}
  zealot: {hd: 1, also: [fanatic]}

  # Estimates: soldiers
  amazon: 2
  aztec: {hd: 1, also: [inca, maya, apache, comanche, sioux, maori]}
  bodyguard: 2
  bowman: {hd: 1, also: [longbowman, crossbowman]}
  captain: {hd: 4, also: [admiral, officer]}
  cataphract: 3
  cavalryman: {hd: 2, also: [cavalry, horseman, rider, lancer, hussar, dragoon, cossack, rohirrim, mamluk, cuirassier]}
  celt: {hd: 1, also: [gaul, highlander, scot]}
  centurion: 3
  chariot: 3
  chief: {hd: 3, also: [chieftain, leader, boss]}
  commando: {hd: 3, also: [navy seal, special forces, sniper, spetsnaz, swat, agent]}
  conquistador: 2
  egyptian: 1
  general: {hd: 5, also: [commander]}
  gladiator: 2
  greek: {hd: 1, also: [athenian, trojan, macedonian]}
  guardsman: {hd: 1, also: [watchman, sentry]}
  hoplite: 1+1
  horse archer: 2
  hun: 2
  infantryman: {hd: 1, also: [infantry, footman, trooper, troop, grunt]}
  janissary: 2
  king: {hd: 6, also: [queen, emperor, pharaoh, sultan, khan, caesar, tsar, empress]}
  knight: {hd: 3, also: [templar, crusader]}
  legionary: {hd: 2, also: [legionnaire]}
  lieutenant: 3
  lord: {hd: 5, also: [baron, prince, princess]}
  marine: {hd: 2, also: [paratrooper]}
  mercenary: {hd: 1, also: [merc, sellsword]}
  militiaman: {hd: 1, also: [militia, levy, conscript, recruit]}
  mongol: 2
  musketeer: {hd: 1, also: [rifleman, gunman, gunner, grenadier, redcoat, minuteman, arquebusier, fusilier]}
  ninja: 2
  persian: {hd: 1, also: [immortal, carthaginian, assyrian, babylonian, ottoman]}
  praetorian: 3
  roman: 1+1
  samurai: {hd: 3, plural: samurai, also: [ronin]}
  saxon: {hd: 1, also: [norman, goth, vandal, pict, briton, dane]}
  scout: 1
  sergeant: 2
  slinger: {hd: 1, also: [skirmisher]}
  spartan: 2
  spearman: {hd: 1, also: [pikeman, halberdier]}
  squire: 1
  swordsman: {hd: 1, also: [axeman, duelist, fencer, swashbuckler]}
  viking: {hd: 1+1, also: [norseman]}
  warlord: 8
  warrior: {hd: 1, also: [tribesman, clansman, guerrilla, defender, attacker, invader]}
  zulu: 1

  # Estimates: adventurers, at a middling level
  adventurer: 3
  apprentice: 1
  archmage: 15
  assassin: 4
  barbarian: 2
  bard: 2
  champion: 6
  cleric: {hd: 3, also: [priest, priestess, bishop, pope, healer]}
  druid: 3
  fighter: 3
  hero: {hd: 4, also: [heroine]}
  inquisitor: 4
  monk: 3
  necromancer: 6
  paladin: 5
  ranger: 3
  rogue: {hd: 2, also: [thief]}
  shaman: 3
  sorcerer: {hd: 4, also: [sorceress]}
  superhero: 12
  warlock: 4
  witch: 4
  witcher: 8
  wizard: {hd: 4, also: [mage, magician, magic-user, illusionist, enchanter, pyromancer, artificer, alchemist]}
