// Panning and zooming an SVG by its viewBox.

const CLICK_PIXELS = 4;
const ZOOM_A_WHEEL_PIXEL = 1.002;
const NARROWEST_VIEW = 150;

class Camera {
  constructor(picture, onClick) {
    this.picture = picture;
    this.view = picture.viewBox.baseVal;
    const { x, y, width, height } = this.view;
    this.whole = { x, y, width, height };
    picture.addEventListener("pointerdown", (event) => this.#drag(event, onClick));
    picture.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(ZOOM_A_WHEEL_PIXEL ** -event.deltaY, this.#pointAt(event));
    }, { passive: false });
  }

  fit() {
    Object.assign(this.view, this.whole);
  }

  zoom(wanted, about = this.#centre()) {
    const { x, y, width, height } = this.view;
    const longest = Math.max(width, height);
    const widest = 2 * Math.max(this.whole.width, this.whole.height, NARROWEST_VIEW);
    const shrink = Math.min(Math.max(1 / wanted, NARROWEST_VIEW / longest), widest / longest);
    Object.assign(this.view, {
      x: about.x + (x - about.x) * shrink,
      y: about.y + (y - about.y) * shrink,
      width: width * shrink,
      height: height * shrink,
    });
  }

  /** Centre a point of the picture, unless it is already in sight. */
  reveal(point) {
    const { x, y } = point.matrixTransform(this.picture.getScreenCTM());
    const { left, right, top, bottom } = this.picture.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) this.#pan(this.#centre(), point);
  }

  #centre() {
    const { x, y, width, height } = this.view;
    return new DOMPoint(x + width / 2, y + height / 2);
  }

  #pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM().inverse());
  }

  #pan(from, to) {
    this.view.x += to.x - from.x;
    this.view.y += to.y - from.y;
  }

  #drag(press, onClick) {
    if (!press.isPrimary || press.button) return;
    const held = this.#pointAt(press);
    const released = new AbortController();
    const listen = (type, act) => addEventListener(type, act, { signal: released.signal });
    let dragging = false;
    listen("pointermove", (event) => {
      if (!event.isPrimary) return;
      dragging ||= Math.hypot(event.x - press.x, event.y - press.y) > CLICK_PIXELS;
      if (dragging) this.#pan(this.#pointAt(event), held);
    });
    listen("pointercancel", () => released.abort());
    listen("pointerup", () => {
      released.abort();
      if (!dragging) onClick(held, press.target);
    });
  }
}
