// Modal dialogs. Escape, a press outside, or going to another screen closes one.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { problemText } from "../wording.js";
import { action, button } from "./controls.js";
import { raiseNotices } from "./on-top.js";

/**
 * @param {object} dialog
 * @param {string} dialog.title
 * @param {import("../dom.js").Child} [dialog.body]
 * @param {string} [dialog.confirm] The label of the main button, if there is one.
 * @param {() => unknown} [dialog.onConfirm] If it fails, the dialog stays and says why.
 * @param {string} [dialog.classes]
 * @returns {HTMLDialogElement}
 */
export function openDialog({ title, body, confirm, onConfirm, classes = "" }) {
  const problem = h("p.problem.grow", { role: "alert" });
  const submit = async () => {
    await onConfirm();
    dialog.close();
  };
  const dialog = h(
    `dialog${classes}`,
    { "aria-label": title, onclose: remove, onmousedown: closeIfOutside },
    h(
      "form.stack",
      {
        onsubmit: action(submit, (error) => (problem.textContent = problemText(error))),
        oninput: () => (problem.textContent = ""),
      },
      h("h1", {}, title),
      body,
      h(
        "footer.row",
        {},
        problem,
        button(".quiet", confirm ? t("Cancel") : t("Close"), () => dialog.close()),
        confirm && h("button.primary", {}, confirm),
      ),
    ),
  );
  function remove() {
    raiseNotices();
    dialog.remove();
  }
  function closeIfOutside({ target, clientX: x, clientY: y }) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  }
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
  raiseNotices();
  return dialog;
}
