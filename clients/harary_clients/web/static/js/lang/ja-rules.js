// The games' own English (titles, aims, pieces, and why a move is illegal) in Japanese. The server
// sends these as text, so they are recognised by pattern. What is not recognised stays as it is.

const WORDS = new Map(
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
  }),
);
const GRAPHS = { Cyclic: "巡回", Linear: "直線", Star: "星形" };

/** A name such as wife2 keeps its number. */
const word = (name) => name.replace(/^\D+/, (stem) => WORDS.get(stem) ?? stem);
const either = (names) => names.split(" or ").map(word).join("か");
const aim = (k, which) => {
  if (k) return `石を${k}個並べ`;
  return `${which === "the shape" ? "この形" : "どれかの形"}（回転・裏返しも可）をつくり`;
};
const AIM =
  "(?:get (\\d+) in a row|build (the shape|one of the shapes), turned or flipped in any way)";

/** @type {[string | RegExp, string | ((...found: string[]) => string)][]} Applied in order. */
const PHRASES = [
  // Titles
  [/^Tic-tac-toe$/, "三目並べ"],
  [/^Gomoku$/, "五目並べ"],
  [/^(\d+) in a row /, "$1目並べ "],
  [/^Animal (?=\d+x\d+$)/, "動物 "],
  [/ or (?=[A-Z].* \d+x\d+$)/g, " か "],
  [
    /^(?:(Cyclic|Linear|Star) )?Hanoi, (\d+) disks? on (\d+) pegs$/,
    (_, graph, disks, pegs) => `${GRAPHS[graph] ?? ""}ハノイの塔（${disks}枚・${pegs}本）`,
  ],
  [/^Fox, goose and beans/, "キツネとガチョウと豆"],
  [/^Missionaries and cannibals/, "宣教師と人食い鬼"],
  [/^Jealous husbands/, "嫉妬深い夫たち"],
  [/^The family and the thief/, "家族と泥棒"],
  [/^Bridge and torch/, "橋とたいまつ"],
  [/^Soldiers and boys/, "兵士と少年"],
  [/\bboat=(\d+)(?=[,)])/, "定員$1"],
  [/\btimes=(?=[\d+]+[,)])/, "時間 "],
  ["island=optional)", "中州あり)"],
  ["island=required)", "中州を経由)"],

  // Aims
  [new RegExp(`^Be the first to ${AIM}\\.`), (_, k, which) => `相手より先に${aim(k, which)}ます。`],
  [
    new RegExp(`^The first player tries to ${AIM}; the second only blocks\\.`),
    (_, k, which) => `先手は${aim(k, which)}ます。後手は防ぐだけです。`,
  ],
  [
    / Stones on the first turn: (\d+); on each later one: (\d+)\./,
    "初手は$1個、以後は$2個ずつ置きます。",
  ],
  [/^Bring every disk to peg (\w), /, "すべての円盤を杭 $1 に移します。"],
  ["Arrange the disks as in the goal, ", "円盤を目標の形に並べます。"],
  [
    "moving one at a time and never onto a smaller one.",
    "動かすのは1枚ずつで、小さい円盤の上には置けません。",
  ],
  [/ Here (a disk moves only .*)\.$/, "$1"],
  [
    "a disk moves only to the next peg, or from the last peg to A",
    "円盤は次の杭へ（最後の杭からは A へ）しか動かせません。",
  ],
  ["a disk moves only to a neighbouring peg", "円盤は隣の杭へしか動かせません。"],
  ["a disk moves only to or from the centre, A", "円盤は中心の A との間でしか動かせません。"],
  [
    /^The farmer rows, with room for one more\. .* with the beans\.$/,
    "舟を漕ぐのは農夫で、ほかに1つだけ乗せられます。キツネとガチョウ、ガチョウと豆だけを岸に残さずに、全員を渡します。",
  ],
  [
    /^Get everyone across in a boat for (\d+), and never let the cannibals .* with them\.$/,
    "$1人乗りの舟で全員を渡します。宣教師のいる岸で、人食い鬼のほうが多くなってはいけません。",
  ],
  [
    /^Get every couple across in a boat for (\d+)\. No wife .* husband is there\./,
    "$1人乗りの舟で夫婦を全員渡します。岸でも舟でも、妻は夫のいないところでほかの男性と一緒にはなれません。",
  ],
  [" Every trip starts or ends on the island.", "舟は必ず中州に寄ります。"],
  [
    /^The father, the mother and the officer can row .* without the officer\.$/,
    "2人乗りの舟を漕げるのは父・母・警官です。母がいないと父は娘と、父がいないと母は息子と、警官がいないと泥棒はだれとも、一緒にいられません。",
  ],
  [
    /^Get everyone across in the least time\. The bridge holds (\d+), .* they need\.$/,
    "最短の時間で全員を渡します。橋を渡れるのは$1人までで、1本のたいまつを持ち、遅い人に合わせて歩きます。数字は各人の所要時間です。",
  ],
  [
    "The boat carries one soldier or up to two boys. Get everyone across.",
    "舟に乗れるのは兵士1人か、少年2人までです。全員を渡します。",
  ],
  ["Get everyone to the far bank.", "全員を向こう岸へ渡します。"],
  [/ The boat holds (\d+)\./, "舟の定員は$1です。"],
  [/ Only (.+?) can row\./, (_, names) => `漕げるのは${either(names)}だけです。`],

  // Illegal moves and impossible games
  [/^(\w+) is taken$/, "$1 にはもう石があります。"],
  [
    /^disk (\d+) on (\w) cannot go onto the smaller disk (\d+) on (\w)$/,
    "円盤 $1 は、それより小さい円盤 $3 の上には置けません。",
  ],
  [/^\w\w is not allowed: /, ""],
  [/^the boat holds (\d+), not (\d+)$/, "一度に渡れるのは$1人までです。"],
  [
    /^the boat carries a weight of (\d+), and this load is (\d+)$/,
    "舟に乗せられる重さは $1 までですが、$2 あります。",
  ],
  [
    /^nobody in the boat can row; it needs (.+)$/,
    (_, names) => `舟を漕ぐには${either(names)}が必要です。`,
  ],
  [
    /^the (fox|goose) would eat the (goose|beans)/,
    (_, eater, food) => `${word(eater)}が${word(food)}を食べてしまいます`,
  ],
  ["the cannibals would outnumber the missionaries", "人食い鬼が宣教師より多くなってしまいます"],
  [
    /^wife(\d+) would be with another man while husband\d+ is away/,
    "夫$1のいないところで、妻$1がほかの男性と一緒になってしまいます",
  ],
  [
    /^the (\w+) would be with (?:a (\w+)|the family) without the (\w+)/,
    (_, who, whom, guard) =>
      `${word(guard)}のいないところで、${word(who)}が${word(whom ?? "家族")}と一緒になってしまいます`,
  ],
  [/ \(in the boat\)$/, "（舟の上）"],
  [/ \(on the (.+)\)$/, (_, place) => `（${word(place)}）`],
  [
    /^.* does not fit on a (\d+x\d+) board; it needs at least board=(\d+x\d+)$/,
    "$1 の盤には入りません。$2 以上の盤が必要です。",
  ],
  [/^the shape .* has \d+ cells; draw 1 to (\d+) with X$/, "動物は1〜$1マスで描いてください。"],
  [
    /^a torus of triangles needs an even width and height.*/,
    "三角形のトーラスでは、横も縦も偶数にしてください。",
  ],
];

/**
 * @param {string} english
 * @returns {string}
 */
export function translateRules(english) {
  const apply = (text, [pattern, japanese]) => text.replace(pattern, japanese);
  return word(PHRASES.reduce(apply, english));
}
