// Draws the list of fields and the table of records.

import { byId, counted, folded, make } from "./dom.js";

const TYPES = ["text", "integer", "decimal", "money", "date", "url"];
const NUMERIC = ["integer", "decimal", "money"];
const explained = new Set();
let renaming = null;

/** Carries out a rename that is being typed or has just been left. Gives false if the name is refused. */
export function finishRename() {
  const rename = renaming;
  renaming = null;
  return rename?.() ?? true;
}

/** `visit(page, span)` shows a place. The keyboard's focus stays on the control that had it. */
export function showPanel(lesson, pages, current, visit) {
  const panel = document.querySelector("aside");
  const controls = () => [...panel.querySelectorAll("button, input, select")];
  const focused = controls().indexOf(document.activeElement);
  const fields = lesson.fields;
  byId("welcome").hidden = fields.length > 0;
  // A name that is being typed must outlive an answer from the server.
  if (!renaming || !document.activeElement.matches(".field > input")) {
    byId("fields").replaceChildren(...fields.map((field) => fieldItem(field, lesson, pages, visit)));
  }
  showRecords(lesson.learned, fields, pages, current, visit);
  if (focused >= 0) (controls()[focused] ?? byId("stage")).focus({ preventScroll: true });
}

function fieldItem({ name, tint, marks, learned }, lesson, pages, visit) {
  const type = ({ target }) => {
    renaming = () => {
      const given = folded(target.value);
      target.value = target.defaultValue;
      return !given || given === name || lesson.rename(name, given);
    };
  };
  // This waits until the focus has moved on, so that it is not lost with the control.
  const leave = () => setTimeout(finishRename);
  const chosen = lesson.hintOf(name).type ?? learned?.type;
  const isList = lesson.hintOf(name).many ?? learned?.many ?? false;
  const setList = () => lesson.setHint(name, { many: !isList, role: null });
  const filled = learned?.matches.filter((matches) => matches.length).length;
  const rule = learned && make("p.rule", { hidden: !explained.has(name) }, learned.rule);
  const explain = ({ target }) => {
    rule.hidden = explained.delete(name);
    if (!rule.hidden) explained.add(name);
    target.ariaExpanded = !rule.hidden;
  };
  const head = make(
    "div.field",
    {},
    make("input", { tint, defaultValue: name, maxLength: 100, ariaLabel: `Name of ${name}`, oninput: type, onchange: leave }),
    make("div.row", {}, marks.map((mark) => chip(mark, lesson, visit))),
    make(
      `button.plain.number.${learned && filled < pages.length ? "warn" : ""}`,
      { title: "Show the rule", ariaExpanded: explained.has(name), disabled: !learned, onclick: explain },
      !learned ? "…" : pages.length > 1 ? `${filled} of ${pages.length} pages` : counted(learned.matches[0].length, "value"),
    ),
    make("button.toggle", { ariaPressed: isList, ariaLabel: `${name} is a list`, title: "Whether a page has several", onclick: setList }, "list"),
    make(
      "select",
      { ariaLabel: `Type of ${name}`, onchange: ({ target }) => lesson.setHint(name, { type: target.value }) },
      TYPES.map((type) => make("option", { selected: type === chosen }, type)),
    ),
    make("button.plain", { ariaLabel: `Remove ${name}`, title: "Remove", onclick: () => lesson.remove(...marks) }, "×"),
  );
  const column = learned && learned.column !== name ? `Its column is ${learned.column}.` : null;
  const notes = [column, ...(learned?.warnings ?? []).map((said) => `May be wrong: ${said}`)].filter(Boolean);
  const problem = learned?.problem ? make("p.problem", {}, learned.problem) : null;
  return make("li", {}, head, rule, problem, notes.map((note) => make("p.note", {}, note)));
}

function chip(mark, lesson, visit) {
  const kind = mark.negative ? "wrong match" : "example";
  return make(
    `span.chip.${mark.negative ? "negative" : ""}`,
    {},
    make("button.plain", { dir: "auto", title: `Go to this ${kind}`, onclick: () => visit(mark.page, mark) }, mark.text.slice(0, 200)),
    make("button.plain", { ariaLabel: `Remove the ${kind} ${mark.text.slice(0, 60)}`, onclick: () => lesson.remove(mark) }, "×"),
  );
}

function showRecords({ fields: learned, records, total }, fields, pages, current, visit) {
  const shown = records.filter(({ cells }) => cells.some(Boolean)).length;
  const of = shown < total ? `${shown} of ` : "";
  byId("count").textContent = learned.length
    ? `${of}${counted(total, "record")} from ${counted(pages.length, "page")}`
    : "They appear here as you teach.";
  const align = (column) => (NUMERIC.includes(learned[column].type) ? "number" : "");
  const heads = learned.map(({ name }, column) =>
    make(`th.${align(column)}`, { scope: "col" }, make("span", { tint: fields.find((f) => f.name === name)?.tint }, name)),
  );
  const hasPages = pages.length > 1;
  const link = (page) =>
    make("button.plain.page", { title: pages[page].url, onclick: () => visit(page) }, make("bdi", {}, pages[page].name));
  const rows = records.map(({ page, cells }, row) =>
    make(
      `tr.${page === current && hasPages ? "current" : ""}`,
      {},
      hasPages && make("td.quiet", {}, records[row - 1]?.page !== page && link(page)),
      cells.map((cell, column) => make(`td.${cell ? "" : "quiet"}.${align(column)}`, {}, cell ? value(cell, page, visit) : "–")),
    ),
  );
  const head = make("thead", {}, make("tr", {}, hasPages && make("th", { scope: "col" }, "Page"), heads));
  // Long values give way first, so that as many columns as possible show without scrolling.
  const widths = learned.map(({ type }) => (["text", "url"].includes(type) ? "minmax(6em, auto)" : "fit-content(12em)"));
  byId("records").style.gridTemplateColumns = [hasPages ? "fit-content(8.5em)" : "", ...widths].join(" ");
  byId("records").replaceChildren(...(learned.length ? [head, make("tbody", {}, rows)] : []));
}

function value(cell, page, visit) {
  const title = cell.typed === null ? "This cannot be read as the field's type, and would be null." : cell.typed;
  const properties = { dir: "auto", tabIndex: -1, title, onclick: () => visit(page, cell) };
  const count = cell.count > 1 ? make("span.quiet", {}, `${cell.count}× `) : null;
  return make(`button.plain.${cell.typed === null ? "unreadable" : ""}`, properties, count, cell.text);
}
