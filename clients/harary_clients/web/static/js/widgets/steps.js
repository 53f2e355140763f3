// The four buttons that step through moves, and their keys.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/**
 * @param {Record<"start" | "back" | "forward" | "end", () => unknown>} actions
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function stepButtons(actions, signal) {
  const steps = [
    { name: "start", label: t("To the start"), key: "Home" },
    { name: "back", label: t("One move back"), key: "ArrowLeft" },
    { name: "forward", label: t("One move on"), key: "ArrowRight" },
    { name: "end", label: t("To the end"), key: "End" },
  ];
  function onKey(event) {
    const isTaken = event.defaultPrevented || event.altKey || event.metaKey;
    const step = steps.find(({ key }) => key === event.key);
    if (!step || isTaken || event.target.closest("dialog, input, select")) return;
    event.preventDefault();
    actions[step.name]();
  }
  addEventListener("keydown", onKey, { signal });
  const stepButton = ({ name, label }) =>
    button(".quiet.grow", icon(name), () => void actions[name](), {
      "aria-label": label,
      title: label,
    });
  return h("div.steps", {}, steps.map(stepButton));
}
