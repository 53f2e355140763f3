// Where the students are to go: the address, in writing and as a QR code.

import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { button } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";

const isLoopback = (address) => /^(localhost|127\..*|\[::1\])$/.test(new URL(address).hostname);

/**
 * @param {any} classroom The `classroom` message.
 * @returns {HTMLElement}
 */
export function joinCard({ addresses: listed, join_code: joinCode }) {
  // Behind a tunnel or a proxy, only this browser knows the address that works.
  const here = `${location.origin}/`;
  const all = [here, ...listed].map((address) => new URL(address).href);
  const reachable = [...new Set(all.filter((address) => !isLoopback(address)))];
  const addresses = reachable.length ? reachable : [here];
  return h(
    "section.card.stack",
    {},
    invitation(addresses[0], joinCode),
    !reachable.length &&
      h(
        "p.problem",
        {},
        t("Only this computer can join. For a class, run harary serve --host 0.0.0.0"),
      ),
    button(".small", [icon("enlarge"), t("Show it large")], () => project(addresses, joinCode)),
  );
}

function invitation(address, joinCode) {
  const link = joinCode ? `${address}?${new URLSearchParams({ join: joinCode })}` : address;
  return h(
    "div.invitation",
    {},
    h("img", {
      src: `qr.svg?${new URLSearchParams({ text: link })}`,
      alt: t("QR code of the address"),
    }),
    h(
      "p",
      {},
      h("strong.address", {}, address.replace(/\/$/, "")),
      joinCode && h("span", {}, t("Class code"), " ", h("strong", {}, joinCode)),
    ),
  );
}

function project(addresses, joinCode) {
  const shown = h("div", {}, invitation(addresses[0], joinCode));
  const other = (address) =>
    button(".small", new URL(address).host, () => refresh(shown, invitation(address, joinCode)));
  const choices = addresses.length > 1 && h("div.row", {}, addresses.map(other));
  openDialog({ title: t("Join the class"), body: [shown, choices], classes: ".projected" });
}
