// Says what the mouse and the keyboard do on the teaching page.

import { byId, counted, make } from "./dom.js";
import { Lesson, ask } from "./lesson.js";
import { finishRename, showPanel } from "./panel.js";
import { pick } from "./picker.js";
import { Sheet } from "./sheet.js";

const [stage, pointer, find, hidden] = ["stage", "pointer", "find", "hidden"].map(byId);
const { file, pages, taught, saved, revision } = await ask("state");
const lesson = new Lesson(taught, saved, revision, show);

let sheet = null;
let current = 0;
let opening = null;
/** This is the span that the mouse or the keyboard is on. */
let cursor = null;
let found = [];
let notice = null;

const same = (a, b) => a.start === b.start && a.end === b.end;
const overlap = (a, b) => a.start < b.end && b.start < a.end;

/**
 * Gives the spans that are lit on this page, those that are painted on top first.
 * Each has its `field` and `kind`, and a `mark` if it was taught.
 */
function lit() {
  const spans = lesson.fields.toReversed().flatMap(({ name: field, marks, learned }) => {
    const here = marks.filter((mark) => mark.page === current);
    const placed = here.filter((mark) => mark.start !== null);
    const typed = (text) => here.find((mark) => mark.start === null && !mark.negative && mark.text === text);
    const matches = (learned?.matches[current] ?? []).map(([start, end, text]) => ({ start, end, text, mark: typed(text) }));
    return [...placed.map((mark) => ({ ...mark, mark })), ...matches.filter((match) => !placed.some((mark) => same(mark, match)))].map(
      (span) => ({ ...span, field, kind: !span.mark ? "match" : span.mark.negative ? "negative" : "example" }),
    );
  });
  return spans.toSorted((a, b) => (a.kind === "negative") - (b.kind === "negative"));
}

function show() {
  document.body.ariaBusy = lesson.isBusy || opening !== null;
  const hasFields = lesson.marks.length > 0;
  const state = lesson.isBusy ? "Learning…" : !hasFields ? "" : lesson.isSaved ? `Saved to ${file}` : "Not saved yet";
  Object.assign(byId("status"), {
    textContent: lesson.refusal ?? lesson.error ?? notice ?? state,
    className: lesson.refusal || lesson.error ? "bad" : hasFields && lesson.isSaved && !notice ? "good" : "",
  });
  byId("undo").disabled = !lesson.canUndo;
  byId("save").disabled = !hasFields;
  byId("pages").value = current;
  byId("previous").disabled = byId("next").disabled = pages.length < 2;
  showPanel(lesson, pages, current, visit);
  paint();
  notice = null;
}

function paint() {
  if (!sheet) return;
  const spans = (sheet.lit = lit());
  const layers = lesson.fields.flatMap(({ name, tint }) => {
    const of = (kind) => spans.filter((span) => span.field === name && span.kind === kind);
    const text = `background-color: ${tint}; color: #1a211d;`;
    return [
      { spans: of("match"), text, outline: `3px solid ${tint}` },
      { spans: of("example"), text: `${text} text-decoration: underline 2px #1a211d`, outline: `4px solid ${tint}` },
    ];
  });
  const wrong = "background-color: #fde5e2; color: #b8322a; text-decoration: line-through 2px";
  sheet.paint([
    { spans: spans.filter((span) => span.kind === "negative"), text: wrong, outline: "2px dashed #b8322a" },
    ...layers,
    { spans: found, text: "background-color: #1a211d; color: #fff" },
  ]);
  point(cursor);
}

/** Gives what is lit at a span: its text, or else the link or image around it. */
function litAt(span) {
  const there = [span, ...sheet.attributesAt(span)];
  const all = there.flatMap((place) => sheet.lit.filter((other) => overlap(other, place)));
  return all.find((other) => same(other, span)) ?? all[0];
}

function point(span) {
  cursor = span;
  const box = span && sheet.boxOf(span);
  pointer.hidden = !box;
  if (!box) return;
  const { field, kind } = (!byId("picker").open && !span.isBare && litAt(span)) || {};
  const labels = { match: `${field} · click if wrong`, example: `${field} · your example`, negative: `not ${field} · click to take back` };
  pointer.firstChild.textContent = labels[kind] ?? "";
  pointer.classList.toggle("high", box.top < 32);
  pointer.classList.toggle("right", box.left > stage.clientWidth - 200);
  for (const side of ["left", "top", "width", "height"]) pointer.style[side] = `${box[side]}px`;
}

/** Puts the cursor on a span for the keyboard, and says what is there. */
function moveTo(span) {
  sheet.scrollTo(span);
  point(span);
  const { field, kind } = litAt(span) ?? {};
  byId("spoken").textContent = sheet.textOf(span).slice(0, 200) + (kind ? `, ${kind} of ${field}` : "");
}

async function visit(page, span) {
  const hasPlace = span?.start != null;
  if (page !== current || !sheet) await open(page);
  if (hasPlace && !sheet.shows(span) && !hidden.checked) setHidden(true);
  if (!hasPlace) return;
  moveTo({ start: span.start, end: span.end });
  stage.focus();
}

async function open(page) {
  document.body.ariaBusy = true;
  const mine = (opening = Sheet.open(stage, `page/${page}`));
  byId("pages").value = page;
  try {
    const opened = await mine;
    if (opening !== mine) return opened.frame.remove();
    if (document.activeElement === sheet?.frame) stage.focus();
    sheet?.frame.remove();
    [sheet, current, cursor, found] = [opened, page, null, []];
    if (hidden.checked) sheet.reveal();
    sheet.frame.style.visibility = "";
    listen(sheet);
  } catch (error) {
    notice = error.message;
  }
  opening = null;
  show();
}

function setHidden(shown) {
  hidden.checked = shown;
  if (!shown) return open(current);
  sheet.reveal();
  sheet.steps = null;
  point(cursor);
}

async function name(span) {
  const picked = await pick(sheet, span, lesson, point);
  sheet.document.getSelection().removeAllRanges();
  [find.value, found] = ["", []];
  stage.focus();
  if (picked) lesson.add({ ...picked, page: current, negative: false });
  else paint();
}

/** A match becomes a negative example, and a negative example a match again. */
function toggleWrong({ kind, mark, field, start, end, text }) {
  if (kind === "match") lesson.add({ field, page: current, start, end, text, negative: true });
  else lesson.remove(mark);
}

/** Gives the lit span under the mouse, or else the text or image there. */
function under({ clientX: x, clientY: y, shiftKey }) {
  const unit = sheet.at(x, y);
  if (!unit) return null;
  const around = shiftKey ? [] : [unit, ...sheet.attributesAt(unit)];
  const near = around.flatMap((place) => sheet.lit.filter((span) => overlap(span, place)));
  return near.find((span) => sheet.covers(span, x, y)) ?? { ...unit, isBare: true };
}

function listen({ document: page }) {
  page.addEventListener("mousemove", (event) => {
    if (event.movementX || event.movementY || !cursor) point(event.buttons ? null : under(event));
  });
  page.addEventListener("scroll", () => point(cursor), true);
  page.addEventListener("mousedown", (event) => {
    if (event.shiftKey) event.preventDefault();
    page.getSelection().removeAllRanges();
  });
  page.addEventListener("mouseup", (event) => {
    if (event.button) return;
    const selection = page.getSelection();
    const span = (!selection.isCollapsed && sheet.spanOf(selection.getRangeAt(0))) || under(event);
    stage.focus({ focusVisible: false });
    if (span?.kind === "match" || span?.kind === "negative") toggleWrong(span);
    else if (span) name(span.kind ? (sheet.at(event.clientX, event.clientY) ?? span) : span);
  });
  for (const type of ["click", "auxclick", "dragstart"]) page.addEventListener(type, (event) => event.preventDefault());
  page.addEventListener("keydown", onKey);
}

function step(by) {
  const units = (sheet.steps ??= sheet.units());
  const isInView = (unit) => sheet.boxOf(unit).top >= 0;
  const at = cursor ? units.findIndex((unit) => overlap(unit, cursor)) : -1;
  const next = at < 0 ? units.find(isInView) : units[Math.min(Math.max(at + by, 0), units.length - 1)];
  if (next) moveTo(next);
}

function turn(by) {
  if (pages.length > 1) open((+byId("pages").value + by + pages.length) % pages.length);
}

function search() {
  found = sheet.find(find.value);
  const shown = found.filter((span) => sheet.shows(span));
  if (find.value.trim()) notice = found.length ? `${counted(found.length, "place")}${shown.length ? "" : ", hidden"}` : "Not on this page";
  found = shown.length ? shown : found;
  cursor = null;
  if (shown.length) moveTo(found[0]);
  show();
}

function onFindKey(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") {
    find.value = "";
    [found] = [[]];
    paint();
    stage.focus();
  } else if (found.length && (by || event.key === "Enter") && !event.isComposing) {
    event.preventDefault();
    const span = found.at((Math.max(found.indexOf(cursor), 0) + (by ?? 0)) % found.length);
    if (!sheet.shows(span) && !hidden.checked) setHidden(true);
    moveTo(span);
    if (!by) name(span);
  }
}

const PAGE_KEYS = {
  ArrowDown: () => step(1),
  ArrowRight: () => step(1),
  ArrowUp: () => step(-1),
  ArrowLeft: () => step(-1),
  PageDown: () => step(10),
  PageUp: () => step(-10),
  Home: () => step(-Infinity),
  End: () => step(Infinity),
  Enter: () => cursor && name(cursor),
  x: () => cursor && litAt(cursor) && toggleWrong(litAt(cursor)),
};
const KEYS = { "/": () => find.select(find.focus()), "[": () => turn(-1), "]": () => turn(1) };

function save() {
  if (finishRename() && lesson.marks.length) lesson.save();
}

function onKey(event) {
  if (byId("picker").open || !sheet) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isTyping = event.target.matches("input:not([type=checkbox]), select");
  const isOnPage = event.target === stage || event.target.ownerDocument !== document;
  // AltGr, which many keyboards need for brackets, comes as Ctrl and Alt.
  const action =
    (event.ctrlKey && !event.altKey) || event.metaKey
      ? { s: save, z: !isTyping && (() => lesson.undo()) }[key]
      : !isTyping && (KEYS[key] ?? (isOnPage && !event.altKey && PAGE_KEYS[key]));
  if (action) action(event.preventDefault());
}

const options = pages.map(({ name, title }, value) => make("option", { value }, `${value + 1} of ${pages.length} · ${name}${title ? ` · ${title}` : ""}`));
byId("pages").append(...options);
byId("pages").onchange = ({ target }) => open(+target.value);
byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);
byId("undo").onclick = () => lesson.undo();
Object.assign(byId("save"), { textContent: `Save ${file.split("/").at(-1)}`, onclick: save });
hidden.onchange = () => setHidden(hidden.checked);
find.oninput = search;
find.onkeydown = onFindKey;
addEventListener("keydown", onKey);
addEventListener("resize", () => sheet && point(cursor));
addEventListener("beforeunload", (event) => lesson.marks.length && !lesson.isSaved && event.preventDefault());

await open(lesson.marks[0]?.page ?? 0);
stage.focus({ focusVisible: false });
if (lesson.marks.length) lesson.learn();
