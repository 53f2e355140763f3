// The form that asks for a name, and for a code where the class has one.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { session, signIn } from "../net/session.js";
import { recall, remember } from "../storage.js";
import { problemText } from "../wording.js";
import { action, button, field } from "./controls.js";

const LONGEST_NAME = 40;
const CODE_INPUT = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * `join` resolves to whether the user now has a name; if not, the form says why.
 * @returns {{element: HTMLFormElement, join: () => Promise<boolean>}}
 */
export function createSignIn() {
  const name = h("input", { maxlength: LONGEST_NAME, autocomplete: "nickname", dir: "auto" });
  const joinCode = h("input", { ...CODE_INPUT, maxlength: 128 });
  const code = h("input", { ...CODE_INPUT, maxlength: 128 });
  name.value = recall("name") ?? "";
  joinCode.value = new URLSearchParams(location.search).get("join") ?? "";
  const fields = new Map([
    [name, field(t("Your name"), name, ".grow")],
    [joinCode, field(t("Class code"), joinCode, ".grow")],
    [code, field(t("Personal code"), code, ".grow")],
  ]);
  const problem = h("p.problem", { role: "alert" });
  const switcher = button(".quiet.small", "", () => ask(asked === code ? name : code, true));
  let asked = name;

  function ask(input, takeFocus) {
    asked = input;
    for (const [other, label] of fields) {
      label.hidden = other !== input && !(input === joinCode && other === name);
    }
    fill(switcher, input === code ? t("Join by name") : t("I have a personal code"));
    if (takeFocus) input.focus();
  }

  async function join() {
    if (session.name) return true;
    const wanted = asked === code ? code : name;
    const typed = wanted.value.trim();
    if (!typed) {
      fill(
        problem,
        wanted === code ? problemText({ code: "bad_code" }) : t("Type your name first."),
      );
      wanted.focus();
      return false;
    }
    try {
      const byName = { name: typed, join_code: joinCode.value.trim() || undefined };
      await signIn(wanted === code ? { code: typed } : byName);
      remember("name", session.name);
      return true;
    } catch (error) {
      fill(problem, problemText(error));
      ask({ bad_code: code, bad_join_code: joinCode }[error.code] ?? asked, true);
      return false;
    }
  }

  const hasJoinCode = session.needs === "join_code" && joinCode.value;
  ask(
    hasJoinCode || session.role === "teacher"
      ? name
      : { name, join_code: joinCode, code }[session.needs],
    false,
  );
  if (session.dismissal) fill(problem, problemText(session.dismissal));
  const element = h(
    "form.card.stack.sign-in",
    { onsubmit: action(join) },
    h("div.row", {}, [...fields.values()], h("button.primary", {}, t("Join"))),
    problem,
    switcher,
  );
  return { element, join };
}
