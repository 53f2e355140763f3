// Building elements. A string child is always a text node, so users' text never becomes markup.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, any>} Attributes A function listens to the event after "on". */

/**
 * An HTML element, from a tag with optional classes such as "button.primary.wide".
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {any}
 */
export function h(selector, attributes, ...children) {
  return build("http://www.w3.org/1999/xhtml", selector, attributes, children);
}

/**
 * An SVG element, written as for `h`.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {any}
 */
export function svg(selector, attributes, ...children) {
  return build("http://www.w3.org/2000/svg", selector, attributes, children);
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/**
 * Replace an element's children only if the new ones look different, so that a frequent update
 * does not take the focus, or a button that is being pressed, from under the user.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refresh(element, ...children) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fill(fresh, children);
  if (fresh.isEqualNode(element)) return;
  const controls = () => [...element.querySelectorAll("button, a")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  fill(element, [...fresh.childNodes]);
  /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
}

/**
 * Attributes that make a shape in a drawing behave as a button for the keyboard.
 * @param {() => void} press
 * @returns {Attributes}
 */
export function keyboardButton(press) {
  return {
    role: "button",
    tabindex: 0,
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  };
}

function build(namespace, selector, attributes = {}, children = []) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

function nodes(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null);
}
