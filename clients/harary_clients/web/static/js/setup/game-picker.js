// Choosing a game and its options, with a picture of the result. The server checks each change.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { catalogue } from "../net/catalogue.js";
import { request } from "../net/session.js";
import { positionPicture } from "../views/view.js";
import { aboutGame } from "../widgets/about.js";
import { field, select, setChoices } from "../widgets/controls.js";
import { openFileButton } from "../widgets/files.js";
import { problemText, rulesText, variantText } from "../wording.js";
import { createAnimalEditor } from "./animal-editor.js";
import { formatGameName, parseGameName } from "./game-name.js";
import { optionFields } from "./options.js";

/** @typedef {import("../net/catalogue.js").GameInfo} GameInfo */

export const DRAWN_ANIMAL = "animal:shape=.X./XXX,board=7x7";
export const OWN_PUZZLE = "river";

/**
 * `chosen` gives the game for a request, or fails with the reason that it cannot be played.
 * @param {string} initial A game's name.
 * @param {(isPuzzle: boolean) => void} onGame
 * @returns {{preview: HTMLElement, fields: HTMLElement, chosen: () => Promise<GameInfo>}}
 */
export function createGamePicker(initial, onGame) {
  const about = h("div");
  const picture = h("div.picture");
  const problem = h("p.problem", { role: "alert" });
  const options = h("div.fields");
  const games = select([], "", pick);
  const spelling = h("input", {
    autocapitalize: "off",
    spellcheck: "false",
    onchange: () => pick(spelling.value),
  });
  const report = (error) => fill(problem, problemText(error));
  const fileButton = openFileButton(t("Open a .toml file"), ".toml", openPuzzle, report);
  /** @type {Promise<GameInfo>} */
  let latest;
  /** @type {GameInfo} The last game that could be played. */
  let shown;
  /** The name as the fields have it, which may not be playable yet. */
  let wanted;
  let editorGrid = null;

  function pick(game) {
    editorGrid = null;
    fileButton.hidden = game !== OWN_PUZZLE;
    if (game !== OWN_PUZZLE) return load({ game });
    awaitUser(t("Open a puzzle file first."));
    onGame(true);
    for (const part of [about, options]) fill(part);
    fill(
      picture,
      h(
        "p.muted",
        {},
        t(
          "A puzzle file says who crosses, who rows, and who may not be left together. This prints one to start from:",
        ),
        " ",
        h("kbd", {}, "harary river template fox-goose-beans"),
      ),
    );
  }

  /** There is no game yet, which is only a mistake once the user tries to play it. */
  function awaitUser(advice) {
    latest = Promise.reject(new Error(advice));
    latest.catch(() => {});
    fill(problem);
  }

  function openPuzzle(toml) {
    load({ game: OWN_PUZZLE, toml });
  }

  function load(fields) {
    const asked = (latest = request("get_position", fields).then(({ info }) => info));
    asked.then(
      (info) => asked === latest && show(info),
      (error) => asked === latest && report(error),
    );
  }

  /** @param {Record<string, string>} changes */
  function change({ width, height, ...changes }) {
    if (width || height) {
      const size = wanted.options.board?.split("x") ?? [];
      changes.board = `${width ?? (size[0] || shown.setup.width)}x${height ?? (size[1] || shown.setup.height)}`;
    }
    Object.assign(wanted.options, changes);
    if (/^[./]+$/.test(wanted.options.shape ?? "")) {
      awaitUser(t("Draw an animal first."));
      // Hidden, not emptied, so that the editor stays where it is under the pointer.
      about.classList.add("blank");
    } else load({ game: formatGameName(wanted) });
  }

  function show(info) {
    shown = info;
    wanted = parseGameName(info.game);
    spelling.value = info.game;
    const { grid, shapes } = info.setup;
    const isDrawn = wanted.base === "animal" && shapes.length === 1;
    if (!isDrawn) fill(picture, positionPicture(info));
    else if (editorGrid !== grid) {
      const editor = createAnimalEditor(grid, shapes[0], (shape) => change({ shape }));
      fill(picture, editor, h("p.muted", {}, t("Press cells to draw the animal.")));
    }
    editorGrid = isDrawn ? grid : null;
    fill(about, aboutGame(info));
    about.classList.remove("blank");
    fill(problem);
    const focused = [...options.children].findIndex((label) =>
      label.contains(document.activeElement),
    );
    fill(options, optionFields(info, change));
    // On a phone, focus would open the list again.
    if (matchMedia("(pointer: fine)").matches) options.children[focused]?.lastChild.focus();
    onGame(info.puzzle);
  }

  catalogue().then((list) => {
    const label = ({ title, setup }) =>
      [rulesText(title).replace(/ \d+x\d+$/, ""), variantText(setup)].filter(Boolean).join(" · ");
    const choices = new Map(list.map((info) => [info.game, label(info)]));
    choices
      .set(DRAWN_ANIMAL, t("Draw your own animal"))
      .set(OWN_PUZZLE, t("Your own river puzzle"));
    if (!choices.has(initial)) choices.set(initial, initial);
    setChoices(games, [...choices], initial);
  }, report);
  pick(initial);

  const byName = h(
    "details",
    {},
    h("summary", {}, t("Type a game's name")),
    field(t("For example, fatty+skinny:board=8x8"), spelling),
  );
  return {
    preview: h(
      "div.stack.preview",
      {},
      field(t("Game"), games),
      fileButton,
      about,
      picture,
      problem,
    ),
    fields: h("div.stack", {}, options, byName),
    chosen: () => latest,
  };
}
