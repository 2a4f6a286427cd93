"""The words of a page's controls."""

WORDS = {
    "spectator": ("Spectator", "觀戰"),
    "view": ("Whose view", "視角"),
    "first": ("First step (Home)", "第一步 (Home)"),
    "back": ("Back (←)", "上一步 (←)"),
    "play": ("Play", "播放"),
    "pause": ("Pause", "暫停"),
    "next": ("Forward (→)", "下一步 (→)"),
    "last": ("Last step (End)", "最後一步 (End)"),
    "step": ("Step", "步驟"),
    "speed": ("Steps a second", "每秒步數"),
    "log": ("Log", "紀錄"),
    "legend": ("Legend", "圖例"),
    "close": ("Close", "關閉"),
    "tips": (
        "Point at a card, a character or a figure, tap it, or reach it with Tab, for its text.",
        "把游標移到牌、角色或棋子上，點一下，或用 Tab 選取，就能看到說明。",
    ),
    "keys": ("← → step · ↑ ↓ turn · Space play", "← → 步驟 · ↑ ↓ 回合 · 空白鍵 播放"),
    "view_keys": ("0-{last} seat · S spectator", "0-{last} 座位 · S 觀戰"),
    "changed": (
        "Today's rules do not play this game as the file has it, so the pictures stop where they "
        "differ. The log is the file's. tablesim replay --verify names the difference.",
        "目前的規則無法重現這個檔案的遊戲，圖只畫到出現差異為止，紀錄則照檔案顯示。"
        "tablesim replay --verify 可以指出差異。",
    ),
    "no_picture": ("No picture for this step.", "這一步沒有圖。"),
    "no_script": ("This page needs JavaScript.", "這個頁面需要 JavaScript。"),
    "chances": ("Chances of winning", "勝率"),
    "mistakes": ("Decisions that lost most", "損失最大的決定"),
    "click_a_move": ("Click a move to see it on the board.", "點一個行動，就能在桌面上看到它。"),
    "no_mistakes": ("No decision clearly lost anything.", "沒有明顯失誤的決定。"),
    "played": ("Played", "實際"),
    "better": ("Better", "較佳"),
    "trial": (
        "The better move, as its player would see it. What is hidden from him is guessed.",
        "較佳的行動，以該玩家的視角顯示。他看不到的部分是猜測的。",
    ),
    "to_the_game": ("Back to the game", "回到實際的遊戲"),
    "points": ("points", "個百分點"),
}
