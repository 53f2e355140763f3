// Who is here, removing and readmitting, and the roster with its personal codes.

import { fill, h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { request, session } from "../../net/session.js";
import { button, field } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { openFileButton } from "../../widgets/files.js";
import { table } from "../../widgets/tables.js";
import { ENGINE, problemText } from "../../wording.js";
import { csvButton } from "./results.js";

/** @returns {HTMLElement} */
export function presentCard() {
  const present = session.lobby.players.filter(({ name }) => name !== ENGINE);
  const chip = ({ name, playing }) => {
    const remove = { "aria-label": t("Remove {name}?", { name }), title: t("Remove") };
    return h(
      playing ? "li.chip.playing" : "li.chip",
      { title: playing > 0 && t("playing") },
      h("bdi", {}, name),
      button(".quiet", "×", () => confirmRemoval(name), remove),
    );
  };
  const heading = h("h2", {}, t("Who is here"), " ", h("span.tag", {}, present.length));
  return h("section.card.present", {}, heading, h("ul", {}, present.map(chip)));
}

/** @returns {{element: HTMLElement, show: (classroom: any) => void}} */
export function createRoster() {
  const problem = h("p.problem", { role: "alert" });
  const summary = h("p.muted");
  const actions = h("div.row");
  const students = h("div");
  async function setRoster(csv) {
    await request("set_roster", { csv });
    fill(problem);
  }
  const upload = openFileButton(t("Open a roster (CSV)"), ".csv,.txt", setRoster, (error) =>
    fill(problem, problemText(error)),
  );
  const confirmDrop = () =>
    openDialog({
      title: t("Drop the roster?"),
      body: h("p", {}, t("Anyone can then join by name. Results are kept.")),
      confirm: t("Drop the roster"),
      onConfirm: () => setRoster(""),
    });

  function show({ roster, students: listed }) {
    const here = new Set(session.lobby.players.map(({ name }) => name));
    const presence = ({ name, removed }) => {
      if (removed) return button(".small", t("Let back in"), () => readmit(name));
      return here.has(name) ? h("span.tag.good", {}, t("here")) : h("span.tag", {}, t("away"));
    };
    const rows = listed.map((student) => [
      student.name,
      h("code", {}, student.code),
      presence(student),
    ]);
    fill(
      summary,
      roster
        ? t("Only students with a personal code get in. Keep this list off the projector.")
        : t(
            "A roster is a CSV file with a column of names. Each student gets a personal code that works all term.",
          ),
    );
    refresh(
      actions,
      roster && [
        csvButton(t("Codes"), "codes"),
        button(".quiet", t("Drop the roster"), confirmDrop),
      ],
    );
    refresh(students, rows.length > 0 && table([t("Name"), t("Personal code"), ""], rows, 0));
  }

  const buttons = h(
    "div.row",
    {},
    upload,
    button("", t("Let a student back in"), askWhomToReadmit),
    actions,
  );
  return { element: h("div.stack", {}, summary, buttons, problem, students), show };
}

function confirmRemoval(name) {
  openDialog({
    title: t("Remove {name}?", { name }),
    body: h("p", {}, t("Their unfinished games are lost. You can let them back in under Roster.")),
    confirm: t("Remove"),
    onConfirm: () => request("remove_player", { name }),
  });
}

function askWhomToReadmit() {
  const input = h("input", { required: true, maxlength: 40 });
  openDialog({
    title: t("Let a student back in"),
    body: field(t("Name"), input),
    confirm: t("Get their code"),
    onConfirm: () => readmit(input.value.trim()),
  });
}

async function readmit(name) {
  const { students } = await request("readmit", { name });
  const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  const code = students.find((student) => folded(student.name) === folded(name))?.code;
  const advice = t("{name} can join with this personal code:", { name });
  openDialog({ title: t("Personal code"), body: [h("p", {}, advice), h("code.large", {}, code)] });
}
