// The teacher's switches: new assignments, the clocks, analysis, the round and the class code.

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request, session } from "../../net/session.js";
import { button, field } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";
import { openLessons } from "./lessons.js";
import { openNewAssignment } from "./new-assignment.js";

/**
 * @param {any} classroom The `classroom` message.
 * @returns {HTMLElement}
 */
export function classControls({ paused, analysis, round, join_code: joinCode }) {
  const configure = (settings) => () => request("configure", settings);
  const setting = (label, key, value, help) =>
    h(
      "li",
      {},
      h("span.grow", {}, h("span.muted", {}, label), h("bdi", {}, value ?? t("None"))),
      button(".small.quiet", icon("pencil"), () => edit(label, key, value, help), {
        "aria-label": label,
      }),
    );
  return h(
    "section.card.stack",
    {},
    h(
      "div.row",
      {},
      button(".primary.grow", t("New assignment"), openNewAssignment),
      button("", t("Lessons"), openLessons),
    ),
    h(
      "div.tools",
      {},
      button(
        "",
        [icon("pause"), paused ? t("Resume clocks") : t("Pause clocks")],
        configure({ paused: !paused }),
        { "aria-pressed": paused },
      ),
      button(
        "",
        [icon("hint"), analysis ? t("Analysis is on") : t("Analysis is off")],
        configure({ analysis: !analysis }),
        { "aria-pressed": analysis },
      ),
      button("", [icon("flag"), t("Stop all games")], confirmStopAll, {
        disabled: !session.lobby.matches.length,
      }),
    ),
    h(
      "ul.list",
      {},
      setting(
        t("Round"),
        "round",
        round,
        t("New assignments and games are recorded under this name, such as Week 3."),
      ),
      setting(
        t("Class code"),
        "join_code",
        joinCode,
        t("A newcomer must give it. Leave it empty for none."),
      ),
    ),
  );
}

function edit(title, key, value, help) {
  const input = h("input", { value, maxlength: 40 });
  const onConfirm = () => request("configure", { [key]: input.value.trim() });
  openDialog({ title, body: field(help, input), confirm: t("Save"), onConfirm });
}

function confirmStopAll() {
  const stop = ({ match }) =>
    request("end_match", { match }).catch((error) => {
      if (error.code !== "match_over") throw error;
    });
  openDialog({
    title: t("Stop all games?"),
    body: h("p", {}, t("Unfinished games will not count.")),
    confirm: t("Stop all games"),
    onConfirm: () => Promise.all(session.lobby.matches.map(stop)),
  });
}
