"""What each card, character, event and role does, under the default options.

One line each: in English, then in Traditional Chinese with the post's terms.
"""

CARD_HELP = {
    "bang": (
        "Attack a player in range. At most one BANG! a turn.",
        "攻擊射程內的一位玩家。每回合限用1張。",
    ),
    "missed": ("Dodge an attack.", "迴避一次攻擊。"),
    "rob": (
        "Take a random hand card, or a chosen table card, from another player at distance 1.",
        "從距離1的另一位玩家拿走一張牌：隨機的手牌，或指定的裝備。",
    ),
    "destroy": (
        "Discard a random hand card or a chosen table card of any other player, "
        "or one of your own table cards.",
        "不論距離，棄掉另一位玩家隨機的一張手牌或指定的一張裝備；也可棄掉自己的一張裝備。",
    ),
    "supply_2": ("Draw 2 cards.", "抽2張牌。"),
    "supply_3": ("Draw 3 cards.", "抽3張牌。"),
    "la_vie_en_rose": (
        "Draw one card per living player, keep one and pass the rest clockwise; each keeps one.",
        "每有一位存活玩家就抽1張牌，自己留1張，其餘順時針傳下去，每人各留1張。",
    ),
    "duel": (
        "Any other player, then you, in turn discard a BANG!; the first who does not loses 1 life.",
        "指定另一位玩家，由他先開始，兩人輪流出BANG!；先不出的人失去1格血量。",
    ),
    "repair": (
        "Regain 1 life. Also playable when you are dying.",
        "回復1格血量。即將陣亡時也能使用。",
    ),
    "colony_approach": (
        "Every other player discards a BANG! or loses 1 life. It is no attack.",
        "其他每位玩家要出一張BANG!，不出就失去1格血量。這不算攻擊。",
    ),
    "full_salvo": ("Attack every other player.", "攻擊其他每一位玩家。"),
    "hangar": ("Every living player regains 1 life.", "每位存活玩家回復1格血量。"),
    "rescue": (
        "When another player at distance 1 has not dodged an attack, lose the life in his place.",
        "距離1的另一位玩家沒有迴避攻擊時，由你代替他失血。",
    ),
    "melee": ("Attack a player at distance 1.", "攻擊距離1的一位玩家。"),
    "evade": ("Dodge an attack, then draw 1 card.", "迴避一次攻擊，然後抽1張牌。"),
    "snipe": (
        "Discard one more hand card: attack a player at any distance.",
        "多棄1張手牌：不論距離，攻擊一位玩家。",
    ),
    "support": (
        "Discard one more hand card: any living player regains 1 life.",
        "多棄1張手牌：任一位存活玩家回復1格血量。",
    ),
    "assault": (
        "Discard one more hand card: Rob at any distance.",
        "多棄1張手牌：不論距離進行搶劫。",
    ),
    "chain_mine": (
        "Discard one more hand card: Destroy one card of every other player.",
        "多棄1張手牌：破壞其他每位玩家各一張牌。",
    ),
    "nuke_reload": ("Discard one more hand card: regain 2 life.", "多棄1張手牌：回復2格血量。"),
    **{
        f"gun_{reach}": (
            f"Your range is {reach}. It replaces your other gun.",
            f"你的射程為{reach}。原有的槍要棄掉。",
        )
        for reach in range(2, 6)
    },
    "cover": (
        "Check against each attack on you: a heart counts as a dodge.",
        "每次受到攻擊時先檢定：紅心算一次迴避。",
    ),
    "terrain": ("Others see you at distance +1.", "別人對你的距離加1。"),
    "sensor": ("You see others at distance -1.", "你對別人的距離減1。"),
    "jail": (
        "Lay it on another player, never the Colony. He checks in his next turn and discards it: "
        "without a heart he neither draws nor plays.",
        "放在殖民地以外的另一位玩家面前。他在下回合檢定並棄掉此牌：不是紅心就不能抽牌和出牌。",
    ),
    "point_blank": (
        "Your BANG! cards at distance 1 are free of the turn's limit.",
        "對距離1的玩家使用BANG!不受每回合的張數限制。",
    ),
    "nuke": (
        "Its holder checks as his turn starts. Spades 2 to 9: it explodes and he loses 3 life. "
        "Otherwise it moves on clockwise.",
        "持有者在回合開始時檢定。黑桃2到9：核彈爆炸，失去3格血量；否則順時針傳給下一家。",
    ),
    "dash": (
        "Others see you at distance +1. It adds to Terrain.",
        "別人對你的距離加1，可與地形累加。",
    ),
    "boost": (
        "You see others at distance -1. It adds to Sensor.",
        "你對別人的距離減1，可與探測器累加。",
    ),
    **{
        id: (f"Once, from your next turn on: {english}", f"從你的下回合起可用一次：{chinese}")
        for id, english, chinese in (
            ("team_08", "attack a player in range.", "攻擊射程內的一位玩家。"),
            ("gundam_support", "attack a player in range.", "攻擊射程內的一位玩家。"),
            ("beam_saber", "attack a player at distance 1.", "攻擊距離1的一位玩家。"),
            ("val_varo", "Destroy a card.", "破壞一張牌。"),
            ("von_braun", "draw 3 cards.", "抽3張牌。"),
            ("gm_sniper", "attack a player at any distance.", "不論距離，攻擊一位玩家。"),
            ("shield", "dodge an attack.", "迴避一次攻擊。"),
            ("naval_support", "attack every other player.", "攻擊其他每一位玩家。"),
            ("i_field", "dodge an attack, then draw 1 card.", "迴避一次攻擊，然後抽1張牌。"),
            ("maintenance", "regain 1 life.", "回復1格血量。"),
        )
    },
}
CHARACTER_HELP = {
    "none": ("No ability.", "沒有能力。"),
    "monsha": (
        "For each life that another player costs him, he takes a random hand card of that player.",
        "每因另一位玩家失去1格血量，就隨機拿走對方一張手牌。",
    ),
    "gato": (
        "Shows the second card of his draw; on a heart or diamond he draws one more.",
        "抽牌步驟亮出第2張牌；是紅心或方塊就多抽1張。",
    ),
    "layzner": (
        "May take the first card of his draw from the top of the discards.",
        "抽牌步驟的第1張可以改拿棄牌堆頂的牌。",
    ),
    "bete": ("May play any number of BANG! cards a turn.", "每回合使用BANG!的張數不限。"),
    "adel": ("His BANG! cards need two dodges.", "他的BANG!要迴避兩次才躲得掉。"),
    "bask": (
        "May take the first card of his draw at random from another player's hand.",
        "抽牌步驟的第1張可以改從另一位玩家的手牌隨機抽取。",
    ),
    "haman": (
        "May use BANG! as Missed, and Missed as BANG!.",
        "可以把BANG!當Missed用，也可以把Missed當BANG!用。",
    ),
    "garahau": (
        "For her draw she sees three cards, keeps two and puts one back on top.",
        "抽牌步驟看3張牌，留下2張，另1張放回牌庫頂。",
    ),
    "burning": ("Sees others at distance -1.", "他對別人的距離減1。"),
    "synapse": (
        "Has a built-in Cover; with the card as well, two checks.",
        "自帶掩護的效果；再裝備掩護就能檢定兩次。",
    ),
    "keith": (
        "Turns two cards for each of his checks and picks one.",
        "每次檢定翻2張牌，挑1張當結果。",
    ),
    "uraki": ("Others see him at distance +1.", "別人對他的距離加1。"),
    "delaz": (
        "Takes into his hand all the cards of each player who dies.",
        "把每位陣亡玩家的手牌和裝備全部收進手牌。",
    ),
    "mora": ("Draws 1 card for each life that she loses.", "每失去1格血量就抽1張牌。"),
    "lucette": (
        "May discard two hand cards to regain 1 life: in her play and discard steps, "
        "and when dying.",
        "在自己的出牌、棄牌步驟或即將陣亡時，可以棄2張手牌回復1格血量。",
    ),
    "nina": ("Draws 1 card whenever her hand is empty.", "手牌一用完就抽1張牌。"),
    "loran": (
        "As each round starts, copies another living player's ability for that round.",
        "每一輪開始時，複製另一位存活玩家的能力，用到這一輪結束。",
    ),
    "seabook": (
        "Instead of turning a card for his check, may discard two hand cards "
        "and pick one as its result.",
        "檢定時可以不翻牌，改棄2張手牌，挑其中1張當結果。",
    ),
    "aina": (
        "Outside her turn, draws 1 card for each hand card that she must answer with; "
        "in a duel, when it has ended.",
        "在別人的回合每被迫出1張手牌就抽1張牌；決鬥則等結束後才抽。",
    ),
    "shiro": (
        "His draw is 1 card, plus 1 for each life that he has lost.",
        "抽牌步驟抽1張，每少1格血量再多抽1張。",
    ),
    "master_asia": (
        "Another player's diamond has no effect on him, nor against a card that he plays.",
        "別人的方塊牌對他沒有效果，也不能用來抵擋他出的牌。",
    ),
    "domon": ("His Repair regains 2 life.", "他的修理回復2格血量。"),
    "kamille": ("May use any hand card as Missed.", "任何手牌都可以當Missed用。"),
    "scirocco": (
        "When another player takes or destroys a card of his, that player says hand or table, "
        "and he picks the card.",
        "別人要拿走或破壞他的牌時，只能指定手牌或裝備，由他決定是哪一張。",
    ),
    "amuro": ("Has no hand limit.", "手牌沒有上限。"),
    "char": ("His draw is 4 cards.", "抽牌步驟抽4張。"),
    "bright": (
        "In his turn, others' table cards do nothing against him.",
        "他的回合中，別人的裝備對他不起作用。",
    ),
    "zechs": (
        "In his play step may discard a blue hand card to draw 2, any number of times.",
        "出牌步驟可以棄1張藍邊手牌來抽2張牌，次數不限。",
    ),
    "heero": (
        "In his play step may lose 1 life, never the last, to draw 2, any number of times.",
        "出牌步驟可以用1格血量換抽2張牌，次數不限，但不能用掉最後1格。",
    ),
    "setsuna": (
        "While no living player has less life, he gets what others discard over their hand limit.",
        "沒有存活玩家的血量比他少時，別人因超過手牌上限而棄的牌歸他。",
    ),
    "haro": (
        "Once in his turn may play any hand card as La Vie en Rose.",
        "每回合一次，可以把任一張手牌當拉比安羅斯用。",
    ),
    "lockon": (
        "When he lays a blue or green card, every other table card of that name is discarded.",
        "他放下裝備時，場上其他同名的裝備全部棄掉。",
    ),
    "lacus": (
        "Her draw is one card more than there are living players: she keeps two "
        "and gives one to each other player.",
        "抽牌步驟比存活人數多抽1張：自己留2張，再分給其他玩家每人1張。",
    ),
    "kira": (
        "Instead of his draw, may take one table card of any other player into his hand.",
        "可以放棄抽牌，改把另一位玩家的一張裝備收進手牌。",
    ),
}
EVENT_HELP = {
    "solar_system": (
        "Each player loses 1 life as his turn starts. It comes last, and stays.",
        "每位玩家的回合一開始就失去1格血量。這是最後一張事件，持續到遊戲結束。",
    ),
    "dendrobium": (
        "At once, each player who has a blue table card discards one of his choice.",
        "面前有藍邊裝備的玩家，立刻各自挑1張棄掉。",
    ),
    "fierce_battle": ("The limit is two BANG! cards a turn.", "每回合可以使用2張BANG!。"),
    "neue_ziel": ("Characters have no abilities.", "角色的能力全部失效。"),
    "loyalty": ("Every card is a heart.", "每張牌都算紅心。"),
    "misfortune": ("Every card is a spade; ranks stay.", "每張牌都算黑桃，數字不變。"),
    "lunar_orbit": (
        "Turns go anticlockwise; card effects stay clockwise.",
        "回合改為逆時針進行；牌的效果照舊順時針。",
    ),
    "lunar_city": ("After his draw, each player draws one more.", "每位玩家抽牌後再多抽1張。"),
    "titans": (
        "Before his turn, a player may become a random new character for good, with 2 life.",
        "玩家在回合開始前，可以永久換成隨機的新角色，血量變為2格。",
    ),
    "zeon_ghosts": (
        "The dead take their turns as ghosts, drawing one more card, and then leave again.",
        "陣亡的玩家以亡靈身分進行回合，多抽1張牌，回合結束後再度離場。",
    ),
}
ROLE_HELP = {
    "colony": (
        "Known to all, with 1 more life. Wins once no Federation or Cima player lives. "
        "If he kills a Zeon, he discards all his cards.",
        "身分公開，多1格血量。連邦軍和西瑪艦隊全數陣亡就獲勝。誤殺吉翁殘黨要棄掉所有的牌。",
    ),
    "zeon": ("Wins with the Colony, alive or dead.", "與殖民地一同獲勝，陣亡了也算。"),
    "federation": (
        "Wins when the Colony dies, unless only a Cima is left. His killer draws 3 cards.",
        "殖民地陣亡就獲勝，除非場上只剩一位西瑪艦隊。殺死連邦軍的人抽3張牌。",
    ),
    "cima": (
        "Wins alone, as the only player left when the Colony dies.",
        "殖民地陣亡時若場上只剩自己，就獨自獲勝。",
    ),
}
