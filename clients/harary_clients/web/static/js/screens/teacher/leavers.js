// Students whose partner has left in the middle of a game.

import { findAssignment } from "../../assignments/list.js";
import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request, session } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { ENGINE } from "../../wording.js";
import { confirmRemoval } from "./students.js";

/** @typedef {{match: string, players: string[], assignment: string | null, done: string[]}} LiveMatch */

/**
 * @param {import("./audience.js").Classroom} classroom
 * @returns {HTMLElement | false}
 */
export function leaversCard({ students, others }) {
  /** @type {{players: {name: string}[], matches: LiveMatch[]}} */
  const { players, matches } = session.lobby;
  const here = new Set(players.map(({ name }) => name));
  const items = matches.flatMap(({ match, players: pair, assignment, done }) => {
    const [name, leaver] = here.has(pair[0]) ? pair : [...pair].reverse();
    // A seat that a tournament's director plays is never connected, and is no student's.
    const isStudent = [...students, ...others].some((student) => student.name === leaver);
    const hasLeft = isStudent && !here.has(leaver) && !done.includes(leaver);
    if (!hasLeft || name === ENGINE || !here.has(name)) return [];
    const label = findAssignment(assignment)?.puzzle
      ? t("Let {name} finish alone", { name })
      : t("Give {name} the engine", { name });
    return h(
      "li",
      { "data-match": match },
      h("span.grow", {}, t("{leaver} has left the game with {name}.", { leaver, name })),
      button(".small.primary", label, () => request("replace_partner", { match, leaver })),
      button(".small", t("Remove {leaver}", { leaver }), () => confirmRemoval(leaver)),
    );
  });
  return items.length > 0 && h("section.card.leavers", {}, h("ul.list", {}, items));
}
