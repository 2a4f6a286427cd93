"""The names of the sides, figures, parts and symbols: in English, then as in the post."""

SIDE_NAMES = {"dragon": ("Dragon", "火龍"), "dwarves": ("Dwarves", "矮人")}
FIGURE_NAMES = {
    "dragon": ("Dragon", "火龍"),
    "berserker": ("Berserker", "狂戰士"),
    "archer": ("Archer", "弓箭手"),
    "hunter": ("Hunter", "追獵者"),
}
PART_NAMES = {
    "armour": ("Armour", "第一條血"),
    "legs": ("Legs", "移動部位"),
    "fire": ("Fire", "噴火部位"),
    "wings": ("Wings", "飛行部位"),
}
SYMBOL_NAMES = {
    "move": ("Move", "移動"),
    "two_move": ("Two Move", "雙人腳"),
    "axe": ("Axe", "斧砍"),
    "two_axe": ("Two Axe", "雙人斧"),
    "crossbow": ("Crossbow", "飛箭"),
    "bite": ("Bite", "啃咬"),
    "fire": ("Fire", "噴火"),
    "fly": ("Fly", "飛行"),
    "net": ("Net", "網子"),
    "shield": ("Shield", "盾牌"),
    "fury": ("Fury", "狂化"),
    "escape": ("Escape", "掙脫"),
    "draw": ("Draw", "抽牌"),
}
