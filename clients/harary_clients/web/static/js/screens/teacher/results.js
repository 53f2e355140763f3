// The standings of a round or of the whole term, its finished games, and both as CSV.

import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { button, field, select, setChoices } from "../../widgets/controls.js";
import { saveFile } from "../../widgets/files.js";
import { icon } from "../../widgets/icons.js";
import { finishedList, table } from "../../widgets/tables.js";
import { toastProblem } from "../../widgets/toasts.js";

/**
 * @param {string} label
 * @param {"results" | "standings" | "codes" | "marks"} table
 * @param {() => string | undefined} [round]
 * @returns {HTMLButtonElement}
 */
export function csvButton(label, table, round = () => undefined) {
  const save = async () => saveFile(await request("get_csv", { table, round: round() }));
  return button("", [icon("save"), `${label} (CSV)`], save);
}

/** @returns {{element: HTMLElement, show: (classroom: any) => void}} */
export function createResults() {
  const rounds = select([], "", load);
  const round = () => rounds.value || undefined;
  const standings = h("div");
  const finished = h("div.all-games");
  const older = button("", t("Show older games"), loadOlder, { hidden: true });
  /** The games that are listed, the newest first, and the round that they are of. */
  let [listed, listedRound] = [[], undefined];

  function list(matches, hasOlder) {
    listed = matches;
    older.hidden = !hasOlder;
    refresh(finished, finishedList(listed));
  }

  async function loadOlder() {
    const before = listed.at(-1).match;
    const { matches, more } = await request("get_matches", { round: round(), before });
    if (listed.at(-1)?.match === before) list([...listed, ...matches], more);
  }

  /** The older pages that the teacher has asked for stay, if the newest one joins up with them. */
  async function loadNewest() {
    const wanted = round();
    const { matches, more } = await request("get_matches", { round: wanted });
    const overlap = listed.findIndex(({ match }) => match === matches.at(-1)?.match);
    const kept = wanted === listedRound && overlap >= 0 ? listed.slice(overlap + 1) : [];
    listedRound = wanted;
    list([...matches, ...kept], kept.length ? !older.hidden : more);
  }

  function load() {
    request("get_standings", { round: round() }).then(
      (answer) => refresh(standings, standingsTable(answer.standings)),
      toastProblem,
    );
    loadNewest().catch(toastProblem);
  }

  function show(classroom) {
    const choices = [["", t("The whole term")], ...classroom.rounds.map((name) => [name, name])];
    if (choices.length !== rounds.length) setChoices(rounds, choices, rounds.value);
    load();
  }

  const element = h(
    "div.stack",
    {},
    h(
      "div.row.level",
      {},
      field(t("Standings for"), rounds),
      csvButton(t("Standings"), "standings", round),
      csvButton(t("Results"), "results", round),
    ),
    h("p.muted", {}, t("Every game for points is counted here, set or not. These are not marks.")),
    h(
      "div.halves",
      {},
      standings,
      h("div.stack", {}, h("h2", {}, t("Finished games")), finished, older),
    ),
  );
  return { element, show };
}

function standingsTable(standings) {
  if (!standings.length)
    return h("p.muted", {}, t("Practice games are left out of the standings."));
  const rank = (points) => standings.findIndex((other) => other.points === points) + 1;
  const rows = standings.map(({ name, points, games, wins, draws, losses }) => [
    rank(points),
    name,
    h("strong", {}, points),
    games,
    wins,
    draws,
    losses,
  ]);
  return table(["#", t("Name"), t("Points"), t("Games"), t("Won"), t("Drawn"), t("Lost")], rows, 1);
}
