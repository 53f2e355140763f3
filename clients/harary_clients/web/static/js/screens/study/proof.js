// The Proof tab: getting a certificate from the engine, a file or those installed, and reading it.

import { fill, h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { installedProofs } from "../../net/catalogue.js";
import { request } from "../../net/session.js";
import { createDiagram } from "../../views/diagram.js";
import { shapePicture } from "../../views/stones.js";
import { button } from "../../widgets/controls.js";
import { chooseFileButton, saveFile } from "../../widgets/files.js";
import { icon } from "../../widgets/icons.js";
import { rulesText } from "../../wording.js";
import { handoutHtml } from "./handout.js";
import { askingAbout, certificateOf, fetchProof, openProof } from "./open-proof.js";
import { createReader, verifiedText } from "./reader.js";
import { theoremText } from "./sections.js";
import { fileName, whereText } from "./words.js";

const SIMPLIFY_SECONDS = { first: 1, more: 15 };

/** @type {import("./screen.js").Tool} */
export function proofTool(desk) {
  const { bench, signal, complain } = desk;
  const { setup } = bench.info;
  if (`${bench.proof?.moves}` !== `${bench.node.moves}`) bench.proof = null;
  const { key, at, summary: proof } = bench.proof ?? {};
  const status = h("div.status", { role: "status" });
  const tools = h("div.tools");
  const installed = h("section.card.stack.installed");
  const reader =
    proof && createReader({ proof, setup, ask: askingAbout(key, signal), onMove, complain }, at);
  const diagram = !reader && createDiagram(setup);
  /** @type {string | null} What is being waited for. */
  let progress = null;
  desk.stage(reader ? reader.board : diagram.element);

  function onMove(place) {
    bench.proof.at = place;
    bench.changed();
  }

  function showProgress(text) {
    progress = text;
    show();
  }

  async function waitFor(work) {
    showProgress(t("The engine is thinking…"));
    try {
      await work();
    } finally {
      showProgress(null);
    }
  }

  async function prove(simplify) {
    const question = { game: bench.info.game, moves: bench.knownMoves(), simplify };
    return waitFor(async () => openProof(desk, await request("prove", question, signal)));
  }

  const openFile = (file) => waitFor(() => desk.openFile(file));
  const onVerifying = () =>
    showProgress(
      t("The engine is verifying this proof. That is done once, and may take a minute."),
    );
  const close = () => desk.open({ ...bench.subject, tool: "proof" });

  /** The address keeps its proof while the student has still to join, or to finish a game. */
  function followTheAddress() {
    waitFor(async () => openProof(desk, await fetchProof(key, signal, onVerifying), at)).catch(
      (error) => {
        if (error.code === "analysis_failed") {
          bench.proof = null;
          bench.changed();
        }
        complain(error);
      },
    );
  }

  function saveCertificate() {
    const text = Uint8Array.from(atob(certificateOf(key)), (character) => character.charCodeAt(0));
    saveFile({ filename: fileName(proof.game, ".proof"), text, type: "application/octet-stream" });
  }

  async function saveHandout() {
    const text = await handoutHtml(bench.info, proof, await reader.handout());
    saveFile({ filename: fileName(proof.game, "-proof.html"), text, type: "text/html" });
  }

  function toolButtons() {
    const tool = (picture, label, work, look = "") =>
      button(look, [icon(picture), label], () => work().catch(complain), {
        disabled: Boolean(progress),
      });
    if (!proof) {
      return [
        tool("check", t("Prove this position"), () => prove(SIMPLIFY_SECONDS.first), ".primary"),
        chooseFileButton(t("Open a certificate"), null, openFile, complain),
      ];
    }
    return [
      proof.cards === null && tool("hint", t("Simplify"), () => prove(SIMPLIFY_SECONDS.more)),
      reader.handout && tool("pencil", t("Handout"), saveHandout),
      hasFile && button("", [icon("save"), t("Save")], saveCertificate),
      chooseFileButton(t("Open"), null, openFile, complain),
      tool("cut", t("Close"), close),
    ];
  }

  function listInstalled(proofs) {
    const item = ({ proof: name, info, length }) => {
      const { grid, shapes, handicap, rules } = info.setup;
      const claim = [
        t("X wins within {n} {n|move|moves}.", { n: length }),
        handicap > 0 && t("Extra stones at the start: {n}.", { n: handicap }),
      ];
      const variant = rules === "weak" ? ` · ${t("O only blocks")}` : "";
      const title = rulesText(info.title) + variant;
      const text = [title, h("span.muted", {}, claim.filter(Boolean).join(" "))];
      const face = [shapePicture(grid, shapes[0]), h("span.grow", {}, text)];
      const place = { game: info.game, moves: [], tool: "proof", proof: name, at: [] };
      return button("", face, () => desk.open(place).catch(complain), { "data-proof": name });
    };
    fill(installed, h("h2", {}, t("Proofs that come with harary")), proofs.map(item));
  }

  function show() {
    if (diagram) diagram.show({ stones: bench.stones() });
    const [headline, detail] = proof
      ? [theoremText(proof), verifiedText(proof)]
      : [whereText(bench.node.moves), t("Ask the engine for a proof, or open one from a file.")];
    refresh(status, h("strong", {}, headline), h("span.muted", {}, progress ?? detail));
    refresh(tools, toolButtons());
  }

  const hasFile = Boolean(proof && certificateOf(key));
  if (!proof) installedProofs().then(listInstalled, complain);
  if (key && !proof) followTheAddress();
  return {
    panel: [h("div.card.stack.panel", {}, status, tools), reader?.element ?? installed],
    show,
  };
}
