// Lessons: setting the tasks of a ready one or of a file, and saving assignments as one.

import { knownAssignments } from "../../assignments/list.js";
import { joined, taskTitle } from "../../assignments/words.js";
import { fill, h } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { field, select, setChoices } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { openFileButton, saveFile } from "../../widgets/files.js";
import { toast } from "../../widgets/toasts.js";
import { problemText } from "../../wording.js";
import { classNames, createAudience, createChecklist } from "./audience.js";
import { setAssignment } from "./new-assignment.js";

/** @typedef {import("../../assignments/list.js").Task} Task */
/** @typedef {{title: string, summary: string, tasks: Task[]}} Lesson */

export async function openLessons() {
  const [names, ready] = await Promise.all([classNames(), request("get_lessons", { language })]);
  /** @type {Lesson[]} */
  const lessons = ready.lessons;
  const titles = knownAssignments().map(({ task }) => task.title);
  const audience = createAudience(names, t("Start the first now on the students' screens"));
  const choice = select([], 0, showLesson);
  const contents = h("div.stack.lesson");
  const problem = h("p.problem", { role: "alert" });
  const status = h("p.muted", { role: "status" });
  let checklist = createChecklist([]);

  /** @param {number} index */
  function choose(index) {
    setChoices(
      choice,
      lessons.map(({ title }, at) => [at, title]),
      index,
    );
    showLesson();
  }

  function showLesson() {
    const { summary, tasks } = lessons[Number(choice.value)];
    const isSet = tasks.map(({ title }) => titles.includes(title));
    const labels = tasks.map((task, index) => [
      h("strong", {}, taskTitle(task) || task.game),
      isSet[index] && [" ", h("span.tag", {}, t("already set"))],
      task.mode === "pairs" && [" ", h("span.tag.partly", {}, t("starts as soon as it is set"))],
      h("span.muted", {}, task.instructions),
    ]);
    checklist = createChecklist(labels, (index) => !isSet[index] && tasks[index].mode !== "pairs");
    fill(contents, h("p", { dir: "auto" }, summary), checklist.element);
    fill(problem);
  }

  /** @param {string} text */
  async function openFile(text) {
    choose(lessons.push(...(await request("open_lesson", { text })).lessons) - 1);
  }

  async function onConfirm() {
    const { tasks } = lessons[Number(choice.value)];
    const { inputs } = checklist;
    const indices = checklist.chosen();
    const { start, ...terms } = audience.chosen();
    if (!indices.length) throw new Error(t("Choose at least one assignment."));
    for (const index of indices) {
      const task = tasks[index];
      await setAssignment({ ...terms, task, start: start && index === indices[0] }, status);
      // If a later one fails, a second press must not set this one again.
      inputs[index].checked = false;
    }
    toast(t("{n} {n|assignment is|assignments are} set.", { n: indices.length }));
  }

  const report = (/** @type {Error} */ error) => fill(problem, problemText(error));
  const fileButton = openFileButton(t("Open a lesson file"), null, openFile, report);
  choose(0);
  openDialog({
    title: t("Lessons"),
    body: [
      h("div.row.level", {}, field(t("Lesson"), choice, ".grow"), fileButton),
      problem,
      contents,
      audience.element,
      status,
    ],
    classes: ".roomy",
    confirm: t("Set those ticked"),
    onConfirm,
  });
}

/** @param {import("../../assignments/list.js").Assignment[]} assignments The oldest first. */
export function openSaveLessonDialog(assignments) {
  const latestRound = assignments.at(-1)?.round;
  const title = h("input", { value: latestRound, required: true, maxlength: 100, dir: "auto" });
  const labels = assignments.map(({ task, round }) => joined([round, taskTitle(task)]));
  const checklist = createChecklist(labels, (index) => assignments[index].round === latestRound);

  async function onConfirm() {
    const tasks = checklist.chosen().map((index) => assignments[index].task);
    if (!tasks.length) throw new Error(t("Choose at least one assignment."));
    const file = await request("save_lesson", { lesson: { title: title.value.trim(), tasks } });
    saveFile({ ...file, type: "text/plain" });
  }

  const advice = t("The file holds the tasks, without students, deadlines or marks.");
  openDialog({
    title: t("Save as a lesson"),
    body: [
      field(t("Title"), title),
      h("div.lesson", {}, checklist.element),
      h("p.muted", {}, advice),
    ],
    confirm: t("Save"),
    onConfirm,
  });
  checklist.element.scrollTop = checklist.element.scrollHeight;
}
