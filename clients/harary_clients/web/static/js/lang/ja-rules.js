// The games' own English (titles, aims, pieces, and the notes of a state graph) in Japanese.
// translate.js explains the templates, and a test keeps them complete.

/** A name such as wife2 keeps its number. */
export const WORDS = new Map(
  Object.entries({
    farmer: "農夫",
    fox: "キツネ",
    goose: "ガチョウ",
    beans: "豆",
    missionary: "宣教師",
    cannibal: "人食い鬼",
    husband: "夫",
    wife: "妻",
    father: "父",
    mother: "母",
    son: "息子",
    daughter: "娘",
    officer: "警官",
    thief: "泥棒",
    walker: "旅人",
    soldier: "兵士",
    boy: "少年",
    island: "中州",
    "near bank": "手前の岸",
    "far bank": "向こう岸",
    near: "手前の岸",
    far: "向こう岸",
    boat: "舟",
    anyone: "だれか",
    eaten: "失敗",
    Animal: "動物",
    Hanoi: "ハノイの塔",
    Cyclic: "巡回",
    Linear: "直線",
    Star: "星形",
  }),
);

/** @type {Record<string, string>} */
export const RULES = {
  // Titles
  "Tic-tac-toe": "三目並べ",
  "Gomoku": "五目並べ",
  "{n} in a row": "{n}目並べ",
  "{name} {n}x{n2}": "{name} {n}x{n2}",
  "{word} on the plane": "無限の盤の{word}",
  "{kind}, {disks} on {n} pegs": "{kind}（{disks}・{n}本）",
  "Fox, goose and beans": "キツネとガチョウと豆",
  "Missionaries and cannibals": "宣教師と人食い鬼",
  "Jealous husbands": "嫉妬深い夫たち",
  "The family and the thief": "家族と泥棒",
  "Bridge and torch": "橋とたいまつ",
  "Soldiers and boys": "兵士と少年",
  "River crossing": "川渡り",

  // Aims
  "Be the first to {aim}.": "相手より先に{aim}ます。",
  "The first player tries to {aim}; the second only blocks.":
    "先手は{aim}ます。後手は防ぐだけです。",
  "Stones on the first turn: {n}; on each later one: {n2}.":
    "初手は{n}個、以後は{n2}個ずつ置きます。",
  "{aim}, moving one at a time and never onto a smaller one.":
    "{aim}。動かすのは1枚ずつで、小さい円盤の上には置けません。",
  "{before?} Here {limit}.": "{before}{limit}",
  "The farmer rows, with room for one more.": "舟を漕ぐのは農夫で、ほかに1つだけ乗せられます。",
  "Get everyone across, and never leave the fox alone with the goose, or the goose with the beans.":
    "キツネとガチョウ、ガチョウと豆だけを岸に残さずに、全員を渡します。",
  "Get everyone across in a boat for {n}, and never let the cannibals outnumber the missionaries who are with them.":
    "{n}人乗りの舟で全員を渡します。宣教師のいる岸で、人食い鬼のほうが多くなってはいけません。",
  "Get every couple across in a boat for {n}.": "{n}人乗りの舟で夫婦を全員渡します。",
  "No wife may be with another man, on land or in the boat, unless her husband is there.":
    "岸でも舟でも、妻は夫のいないところでほかの男性と一緒にはなれません。",
  "Every trip starts or ends on the island.": "舟は必ず中州に寄ります。",
  "The father, the mother and the officer can row a boat for two.":
    "2人乗りの舟を漕げるのは父・母・警官です。",
  "The father may not be with a daughter without the mother, nor the mother with a son without the father, nor the thief with anyone without the officer.":
    "母がいないと父は娘と、父がいないと母は息子と、警官がいないと泥棒はだれとも、一緒にいられません。",
  "Get everyone across in the least time.": "最短の時間で全員を渡します。",
  "The bridge holds {n}, who carry the only torch and go at the pace of the slowest; a walker's number is the time they need.":
    "橋を渡れるのは{n}人までで、1本のたいまつを持ち、遅い人に合わせて歩きます。数字は各人の所要時間です。",
  "The boat carries one soldier or up to two boys.": "舟に乗れるのは兵士1人か、少年2人までです。",
  "Get everyone across.": "全員を渡します。",

  // The aim of a puzzle file
  "Get everyone to the far bank.": "全員を向こう岸へ渡します。",
  "End with {ends}.": "目標の配置：{ends}。",
  "The boat holds {n}.": "舟の定員は{n}です。",
  "The boat carries a weight of {n} ({weights}).":
    "舟に乗せられる重さは {n} までです（{weights}）。",
  "Only {names} can row.": "漕げるのは{names}だけです。",
  "A crossing takes the time of its slowest passenger ({times}).":
    "渡る時間は、いちばん遅い人の時間です（{times}）。",
  "Forbidden: {rule}.": "禁止：{rule}。",

  // A state graph
  "{n} state": "状態 {n} 個",
  "{n} states": "状態 {n} 個",
  "{size} up to symmetry; {note}": "対称なものをまとめて {size}。{note}",
  "{word} has won.": "{word} の勝ちです。",
  "{word} to move: {result} with best play.": "{word} の番：最善を尽くすと{result}です。",
  "Drawn.": "引き分けです。",
  "Solved.": "クリアです。",
  "Unsafe: {danger}": "危険：{danger}",
  "Every unsafe state ends here.": "危険な状態はすべてここに行き着きます。",
  "The goal takes {cost} from here.": "ここからゴールまで {cost} です。",
  "No goal can be reached from here.": "ここからはゴールに着けません。",
};

/** @type {Record<string, string>} Too short to be told from a user's own words, except inside a sentence. */
export const FRAGMENTS = {
  // Of titles and aims
  "{word} Hanoi": "{word}ハノイの塔",
  "{n} pair": "{n}人ずつ",
  "{n} pairs": "{n}人ずつ",
  "{n} couple": "{n}組",
  "{n} couples": "{n}組",
  "{n} soldier": "兵士{n}人",
  "{n} soldiers": "兵士{n}人",
  "{n} at once": "定員{n}",
  "times {list}": "時間 {list}",
  "with an island": "中州あり",
  "by way of an island": "中州を経由",
  "get {n} in a row": "石を{n}個並べ",
  "build {shape}, turned or flipped in any way": "{shape}（回転・裏返しも可）をつくり",
  "the shape": "この形",
  "one of the shapes": "どれかの形",
  "Bring every disk to peg {word}": "すべての円盤を杭 {word} に移します",
  "Arrange the disks as in the goal": "円盤を目標の形に並べます",
  "in the boat": "舟の上",
  "on land": "陸の上",
  "on the {word} bank": "{word}",
  "on the {word}": "{word}",
  "{word} on the {word2} bank": "{word} が{word2}",
  "{word} on the {word2}": "{word} が{word2}",
  "{word} or {others}": "{word}か{others}",
  "{word}+{word2}": "{word}と{word2}",
  "{n}*{word}": "{word}×{n}",
  "{word} {n}": "{word} {n}",
  "anyone anywhere": "だれがどこにいてもかまいません",

  // Of a state graph
  "{n} disk": "{n}枚",
  "{n} disks": "{n}枚",
  "{n} move": "{n} 手",
  "{n} moves": "{n} 手",
  "{n} more move": "{n} 手",
  "{n} more moves": "{n} 手",
  "{n} optimal solution": "最短の解は {n} 通り",
  "{n} optimal solutions": "最短の解は {n} 通り",
  "in {n} move": "{n} 手",
  "in {n} moves": "{n} 手",
  "in a time of {n}": "時間 {n}",
  "a time of {n}": "時間 {n}",
  "{n} safe, {n2} unsafe and the sink": "安全 {n}、危険 {n2}、行き止まり 1",
  "unsolvable": "解はありません",
  "a draw": "引き分け",
  "{word} wins after {moves}": "あと {moves}で {word} の勝ち",

  // Of errors
  "is off the board": "は盤の外です",
  "is not a cell": "はマスの名前ではありません",
  "it takes none": "このゲームにオプションはありません",
  "each time": "それぞれの時間",
  "a whole number from {n} to {n2}": "{n}〜{n2} の整数",
  "text in quotes": "引用符で囲んだ文字列",
  "a table of keys and values": "キーと値のテーブル",
  "a table": "テーブル",
  "the text {word}": "文字列 {word}",
  "this {word}": "{word} 型の値",
  "and, or, without or a comparison": "and・or・without・比較のどれか",
  "a closing bracket": "閉じ括弧",
  "a place ({code})": "場所（{code}）",
  "a number": "数",
  "a piece or a number": "コマか数",
  "nothing": "式の終わり",
  "only {n}": "{n} だけ",
  "piece": "コマ",
  "place": "場所",
  "the file": "このファイル",
  "this case tree": "この場合分け",
  "once": "1 回",
  "three times": "3 回",
  "{n} times": "{n} 回",
  "{word} is used {times} ({cells}), and {others}": "{word} が {times}（{cells}）、{others}",
  "{word} is used {times} ({cells})": "{word} が {times}（{cells}）",
  "{wanted?} after {word}": "{word} のあとには{wanted}",
  "{wanted?} at the start": "最初には{wanted}",
};
