// A bot that speaks the protocol itself, with no SDK and no package (Node 20.10 or later).
// It completes a shape if it can, blocks one if it must, and otherwise plays at random.
//
//     node websocket_bot.mjs ws://localhost:8765/ws elly:board=4x4 engine

import { spawnSync } from "node:child_process";

// Before Node 22, WebSocket is behind a flag.
if (typeof WebSocket === "undefined") {
  const again = ["--experimental-websocket", "--no-warnings", ...process.argv.slice(1)];
  process.exit(spawnSync(process.execPath, again, { stdio: "inherit" }).status);
}

const [url = "ws://localhost:8765/ws", game = "elly:board=4x4", opponent = "engine"] =
  process.argv.slice(2);
const socket = new WebSocket(url);
const send = (message) => socket.send(JSON.stringify(message));
let winningSets = [];

function markAt(board, cell) {
  const column = cell.charCodeAt(0) - "a".charCodeAt(0);
  return board[board.length - Number(cell.slice(1))][column]; // Rows run from the top.
}

// The last empty cell of a set in which `mark` has all the others.
function finishingCell(board, mark) {
  return winningSets
    .map((cells) => cells.filter((cell) => markAt(board, cell) !== mark))
    .find((missing) => missing.length === 1 && markAt(board, missing[0]) === ".")?.[0];
}

function choose({ board, seat, legal }) {
  const [mine, theirs] = seat === "first" ? "XO" : "OX";
  const anyMove = legal[Math.floor(Math.random() * legal.length)];
  return finishingCell(board, mine) ?? finishingCell(board, theirs) ?? anyMove;
}

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

socket.onerror = () => fail(`cannot reach ${url}`);
socket.onopen = () => send({ type: "hello", protocol: 1, name: `node-${process.pid}` });
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "error") fail(message.message);
  if (message.type === "welcome") send({ type: "play", game, opponent, seat: "random" });
  if (message.type === "start") winningSets = message.winning_sets ?? [];
  if (message.type !== "state") return;
  const { match, ply, seat, result } = message;
  if (message.your_turn) send({ type: "move", match, ply, move: choose(message) });
  if (result) {
    console.log(result.winner === null ? "draw" : result.winner === seat ? "won" : "lost");
    process.exit(0);
  }
};
