// Buttons that ask the server for something, and labelled fields.

import { fill, h } from "../dom.js";
import { toastProblem } from "./toasts.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {[value: string | number, label: string]} Choice */

/**
 * A listener that ignores further presses until `work` is done, and reports its failure.
 * @param {(event: any) => unknown} work
 * @param {(error: Error) => void} [report]
 * @returns {(event: Event) => Promise<void>}
 */
export function action(work, report = toastProblem) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await work(event);
    } catch (error) {
      report(error);
    } finally {
      busy = false;
    }
  };
}

/**
 * @param {string} classes Such as ".primary.small".
 * @param {Child} label
 * @param {() => unknown} work
 * @param {import("../dom.js").Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(classes, label, work, attributes) {
  return h(`button${classes}`, { type: "button", onclick: action(work), ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLLabelElement}
 */
export function field(label, control, classes = "") {
  control.setAttribute("aria-label", label);
  return h(`label.field${classes}`, {}, h("span", {}, label), control);
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {() => void} [onchange]
 * @returns {{element: HTMLLabelElement, input: HTMLInputElement}}
 */
export function checkbox(label, checked, onchange) {
  const input = h("input", { type: "checkbox", checked, onchange });
  return { element: h("label.check", {}, input, h("span", {}, label)), input };
}

/**
 * @param {Choice[]} choices
 * @param {string | number | undefined} chosen
 * @param {(value: string) => void} [onChange]
 * @returns {HTMLSelectElement}
 */
export function select(choices, chosen, onChange) {
  const element = h("select", { onchange: () => onChange?.(element.value) });
  setChoices(element, choices, chosen);
  return element;
}

/**
 * @param {HTMLSelectElement} element
 * @param {Choice[]} choices
 * @param {string | number | undefined} chosen If it is none of them, the first is shown.
 */
export function setChoices(element, choices, chosen) {
  const option = ([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label);
  fill(element, choices.map(option));
}

/**
 * @param {number} least
 * @param {number} most
 * @returns {Choice[]}
 */
export function numbers(least, most) {
  return Array.from({ length: most - least + 1 }, (_, step) => [least + step, `${least + step}`]);
}
