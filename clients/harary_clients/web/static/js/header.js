// The bar above every screen, and the banners under it.

import { h, refresh } from "./dom.js";
import { language, switchLanguage, t } from "./i18n.js";
import { myMatches } from "./net/matches.js";
import { connect, on, session, signOut } from "./net/session.js";
import { currentRoute, shownMatch } from "./router.js";
import { button } from "./widgets/controls.js";
import { openDialog } from "./widgets/dialog.js";
import { problemText, rulesText } from "./wording.js";

/** @returns {HTMLElement[]} */
export function createHeader() {
  const bar = h("header.top");
  const banners = h("div.banners", { role: "status" });
  function update() {
    refresh(bar, links());
    refresh(
      banners,
      notices().map((notice) => h("div.banner", {}, notice)),
    );
  }
  for (const type of ["status", "lobby", "state"]) on(type, update);
  addEventListener("hashchange", update);
  update();
  return [bar, banners];
}

function links() {
  const link = (screen, label) => {
    const current = currentRoute().screen === screen ? "page" : null;
    return h("a", { href: `#/${screen}`, "aria-current": current }, label);
  };
  const other =
    language === "ja" ? { lang: "en", name: "English" } : { lang: "ja", name: "日本語" };
  return [
    h(
      "a.brand",
      { href: "#/" },
      h("img", { src: "icon.svg", alt: "harary" }),
      h("span", {}, "harary"),
    ),
    link("", t("Play")),
    link("lobby", t("Lobby")),
    link("study", t("Study")),
    session.role === "teacher" && link("teacher", t("Class")),
    h("span.grow"),
    session.role !== "guest" &&
      button(".quiet.small.me", h("bdi", {}, session.name ?? t("Teacher")), confirmSignOut),
    button(".quiet.small", other.name, switchLanguage, { lang: other.lang }),
  ];
}

function notices() {
  if (session.status === "offline") return [t("The connection is lost. Reconnecting…")];
  if (session.status === "replaced") {
    return [[t("You are playing in another window."), button(".small", t("Play here"), connect)]];
  }
  const counting = myMatches().filter(({ start }) => !start.practice);
  const waiting = !counting.some(({ start }) => start.match === shownMatch()) && counting[0];
  return [
    // The other screens have a form that says why.
    session.dismissal &&
      shownMatch() && [
        problemText(session.dismissal),
        h("a.button.small", { href: "#/" }, t("Join")),
      ],
    session.lobby?.paused && t("The teacher has paused the clocks."),
    waiting && [
      t("Your game is waiting: {title}", { title: rulesText(waiting.start.title) }),
      h("a.button.small.primary", { href: `#/game/${waiting.start.match}` }, t("Continue")),
    ],
  ].filter(Boolean);
}

function confirmSignOut() {
  const warning = t(
    "Your unfinished games will be lost, unless you come back with a personal code.",
  );
  openDialog({
    title: t("Sign out?"),
    body: myMatches().length > 0 && h("p", {}, warning),
    confirm: t("Sign out"),
    onConfirm: signOut,
  });
}
