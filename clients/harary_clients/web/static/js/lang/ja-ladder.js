// The sentences of the ladder's screen, in Japanese.

/** @type {Record<string, string>} */
export const LADDER = {
  Ladder: "ラダー",
  "Hand in a file or a zip": "ファイルか zip を提出",
  "That file is empty.": "ファイルが空です。",
  "That file is over {n} MB.": "ファイルが {n} MB を超えています。",
  Ratings: "レーティング一覧",
  Rating: "レート",
  Bot: "ボット",
  "Your bot's games": "あなたのボットの対局",
  "Hand in by {time}": "提出期限 {time}",
  "{n} {n|upload|uploads} left today": "今日はあと {n} 回提出できます",
  "Handing in has ended.": "提出は締め切られました。",
  "Being checked": "検査中",
  "Passed the check": "合格",
  "Failed the check": "不合格",
  "Your bot has printed nothing.": "ボットの出力はありません。",
  "Bot's log": "ログ",
  "No bot has passed the check yet.": "検査に合格したボットはまだありません。",
  "See the game": "棋譜",
  "Your rating over time": "あなたのレートの推移",
};
