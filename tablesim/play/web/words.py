"""The words that a game's page has beyond a replay's."""

from tablesim.play.live_game import GOAL, TURN

WORDS = {
    "how_to_play": ("How to play", "玩法"),
    "your_goal": GOAL,
    "a_turn": TURN,
    "all_goals": ("Who wins", "各陣營的目標"),
    "moving": (
        "Choose from the list, or click what has a blue edge. On a phone, a tap on the table only "
        "shows the text, with a button to play it. Click a card of yours that has no blue edge, to "
        "see why you cannot play it now.",
        "從清單選擇，或點有藍框的東西。在手機上，點桌面只會顯示說明，再按按鈕才會出手。"
        "點你沒有藍框的牌，可以看到它現在為何不能用。",
    ),
    "do_it": ("Choose this", "就選這個"),
    "do_it_anyway": ("Do it anyway", "仍要這麼做"),
    "go_back": ("Back", "返回"),
    "not_now": ("Not now: ", "現在不能用："),
    "hint": ("Hint", "提示"),
    "undo": ("Undo", "悔棋"),
    "cancel": ("Cancel", "取消"),
    "say": ("Say", "發言"),
    "to_all": ("Speak to all", "對所有人發言"),
    "following": ("The game goes on…", "遊戲進行中…"),
    "looking_back": ("This is an earlier step.", "這是較早的步驟。"),
    "one_on": ("Next", "下一步"),
    "skip": ("Skip to now", "跳到現在"),
    "review": ("Review the game", "檢討這場遊戲"),
    "new_game": ("New game", "新遊戲"),
    "thinking": ("Thinking…", "思考中…"),
    "your_chances": ("Your chance of winning after each move", "每個行動之後你的勝率"),
    "advice": ("The adviser would play", "建議的行動"),
    "likely_roles": ("Likely roles", "可能的陣營"),
    "offline": (
        "The server does not answer. The game is saved: tablesim play --continue FILE --web",
        "伺服器沒有回應。遊戲已存檔：tablesim play --continue 檔案 --web",
    ),
    "play_keys": ("H hint · U undo", "H 提示 · U 悔棋"),
}
YOU = ("You: {who}", "你：{who}")
NO_WINNER = ("Nobody wins.", "沒有人獲勝。")
AGENT_FAILED = (
    "An agent has failed, so your move was taken back. The terminal has the details.",
    "有代理程式出錯，你的行動已收回。詳情請看終端機。",
)
SERVING = ("Play at {address} (Ctrl-C ends it)", "請開啟 {address} 開始遊戲（按 Ctrl-C 結束）")
