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
 * @param {"results" | "standings" | "codes"} table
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
  const finished = h("div");

  function load() {
    request("get_standings", { round: round() }).then(
      (answer) => refresh(standings, standingsTable(answer.standings)),
      toastProblem,
    );
    request("get_matches", { round: round() }).then(
      (answer) => refresh(finished, finishedList(answer.matches)),
      toastProblem,
    );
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
    standings,
    h("h2", {}, t("Finished games")),
    finished,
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
