// A student's own proof: the variations are its cases, and the engine says what is missing.

import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { asPoints, createDiagram } from "../../views/diagram.js";
import { button, field, select } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { openFileButton, saveFile } from "../../widgets/files.js";
import { icon } from "../../widgets/icons.js";
import { createVariations } from "./variations.js";
import { MARK, OTHER, claimText, fileName, turnText, whereText } from "./words.js";

const FORMAT = { format: "harary-cases", version: 1 };
const CLAIMS = [
  { prover: "first", aim: "win" },
  { prover: "second", aim: "hold" },
  { prover: "second", aim: "win" },
  { prover: "first", aim: "hold" },
];
const MOST_CELLS_NAMED = 4;

/** @type {import("./screen.js").Tool} */
export function casesTool(desk) {
  const { bench, signal, complain } = desk;
  const diagram = createDiagram(bench.info.setup, (cell) => bench.play(cell).catch(complain));
  const variations = createVariations(desk);
  const status = h("div.status", { role: "status" });
  const start = h("p.row.muted");
  /** @type {{node: object, move: string | null} | null} The move that the student asked for. */
  let hint = null;
  let isChecking = false;
  desk.stage(diagram.element);

  function fileText() {
    const lines = bench.lines(bench.reach(bench.claim.moves));
    return `${JSON.stringify({ ...FORMAT, game: bench.info.game, ...bench.claim, lines }, null, 1)}\n`;
  }

  async function check() {
    const text = fileText();
    isChecking = true;
    show();
    try {
      const { fault } = await request("check_cases", { text }, signal);
      bench.verdict = { text, fault };
      if (fault && text === fileText()) await bench.goTo(() => bench.reach(fault.moves));
    } catch (error) {
      complain(error);
    }
    isChecking = false;
    show();
  }

  async function load(text) {
    const { game, moves, prover, aim, lines } = await request("check_cases", { text }, signal);
    await desk.open({ game, moves, tool: "cases" }, (opened) => {
      opened.claim = { moves, prover, aim };
      takeLines(opened, lines);
    });
  }

  async function askForMove() {
    const { node, subject } = bench;
    const { findings } = await request("analyse", { kind: "hint", ...subject }, signal);
    hint = { node, move: findings.move };
    show();
  }

  function changeClaim(changes) {
    Object.assign(bench.claim, changes);
    bench.changed();
  }

  function show() {
    const { node, claim } = bench;
    const verdict = bench.verdict?.text === fileText() ? bench.verdict : null;
    const fault = verdict?.fault;
    const isAtFault = fault && String(fault.moves) === String(node.moves);
    /** @type {Map<string, {kind: string, text?: string}>} */
    const marks = new Map(node.children.map(({ moves }) => [moves.at(-1), { kind: "tried" }]));
    if (node.parent) marks.set(node.moves.at(-1), { kind: "latest" });
    if (isAtFault) for (const [cell, mark] of faultMarks(fault)) marks.set(cell, mark);
    if (hint?.node === node && hint.move) marks.set(hint.move, { kind: "offered", text: "!" });
    const active = Boolean(node.answer.turn);
    diagram.show({ stones: bench.stones(), pairs: asPoints(node.pairs), marks, active });
    const detail = isChecking ? t("Checking…") : turnText(node.answer);
    refresh(status, verdict && !isChecking ? verdictText(fault, claim) : h("strong", {}, detail));
    const startHere = () => changeClaim({ moves: bench.node.moves });
    refresh(
      start,
      h("span.grow", {}, whereText(claim.moves)),
      String(claim.moves) !== String(node.moves) && button(".small", t("Start here"), startHere),
    );
    variations.show();
  }

  const claims = CLAIMS.slice(0, bench.info.setup.rules === "weak" ? 2 : 4);
  const chosen = claims.findIndex((one) => claimText(one) === claimText(bench.claim));
  const choices = Object.entries(claims.map(claimText));
  const save = () =>
    saveFile({
      filename: fileName(bench.info.game, "-cases.json"),
      text: fileText(),
      type: "application/json",
    });
  const panel = h(
    "div.card.stack.panel",
    {},
    h(
      "div.claim",
      {},
      field(
        t("Claim"),
        select(choices, chosen, (index) => changeClaim(claims[index])),
      ),
      start,
    ),
    status,
    h(
      "div.tools",
      {},
      button(".primary", [icon("check"), t("Check")], check),
      button("", [icon("hint"), t("Hint")], () => askForMove().catch(complain)),
      button("", [icon("save"), t("Save")], save),
      openFileButton(t("Open"), ".json", load, complain),
    ),
  );
  return { panel: [panel, variations.element], show };
}

/** Lines that are on the board and not in the file are dropped only if the student says so. */
function takeLines(bench, lines) {
  const start = bench.node;
  const isInFile = ({ moves, pairs }) =>
    lines.some((line) =>
      pairs
        ? line.moves === moves && line.pairs === pairs
        : `${line.moves} `.startsWith(`${moves} `),
    );
  function take(keepsOthers) {
    if (!keepsOthers) Object.assign(start, { children: [], pairs: [] });
    bench.graft(start, lines);
    bench.changed();
  }
  if (bench.lines(start).every(isInFile)) return take(false);
  const join = () => {
    take(true);
    dialog.close();
  };
  const dialog = openDialog({
    title: t("The board has lines that the file does not."),
    body: button("", t("Keep both"), join),
    confirm: t("Keep only the file's"),
    onConfirm: () => take(false),
  });
}

function faultMarks({ kind, moves, cells }) {
  if (kind === "fails" || kind === "idle") return [[moves.at(-1), { kind: "failing" }]];
  return cells.map((cell) => [cell, { kind: "missed", text: "?" }]);
}

function verdictText(fault, claim) {
  const lines = (look, headline, detail) => [
    h(`strong.${look}`, {}, headline),
    h("span.muted", {}, detail),
  ];
  if (!fault) {
    const proved = t("Proved: {claim}.", { claim: claimText(claim) });
    return lines("good", proved, t("Every reply is answered."));
  }
  const { kind, moves, cells } = fault;
  const named =
    cells.slice(0, MOST_CELLS_NAMED).join(", ") + (cells[MOST_CELLS_NAMED] ? ", …" : "");
  const [side, other, move] = [MARK[claim.prover], MARK[OTHER[claim.prover]], moves.at(-1)];
  const headlines = {
    missed: t("What if {other} plays {cells}?", { other, cells: named }),
    unfinished: t("This line stops too soon. What does {side} play?", { side }),
    fails: t("The move {move} fails.", { move }),
    idle: t("The move {move} lies in no shape that can still be built.", { move }),
    uncovered: t("The shape that needs {cells} holds no pair.", { cells: named }),
    false_claim: t("This claim is false, so no proof can show it."),
  };
  const before = kind === "fails" || kind === "idle" ? moves.slice(0, -1) : moves;
  return lines("bad", headlines[kind], whereText(before));
}
