// Runs the small dialog in which a value is given its field.

import { byId, folded, make } from "./dom.js";

const [dialog, field, value] = ["picker", "field", "value"].map(byId);
const CHOICES = { href: "Link", src: "Image" };

/**
 * Resolves to {field, start, end, text}, or to null if it is cancelled.
 * `show` is told each span that the user considers.
 */
export function pick(sheet, first, lesson, show) {
  const { fields } = lesson;
  const widths = [first];
  let chosen = first;
  const { promise, resolve } = Promise.withResolvers();

  /** Ends at once, since the dialog's own `close` event may come after the next key. */
  function finish(result = null) {
    dialog.close();
    resolve(result);
  }

  function choose(span) {
    chosen = span;
    value.value = sheet.textOf(span);
    value.setCustomValidity("");
    const text = widths.at(-1);
    const options = [...(text.name ? [] : [text]), ...sheet.attributesAt(text)];
    const buttons = options.map((option) =>
      make("button", { type: "button", ariaPressed: option === span, onclick: () => choose(option) }, label(option)),
    );
    byId("choices").replaceChildren(...(options.length > 1 ? buttons : []));
    byId("wider").disabled = !sheet.wider(text);
    byId("narrower").disabled = widths.length === 1;
    show(span);
    field.focus();
  }

  function widen() {
    const wide = sheet.wider(widths.at(-1));
    if (wide) choose(widths[widths.push(wide) - 1]);
  }

  function narrow() {
    if (widths.length > 1) widths.pop();
    choose(widths.at(-1));
  }

  /** Gives the chosen span, or the part of it that is left in the box. */
  function taken() {
    const typed = folded(value.value);
    if (typed === sheet.textOf(chosen)) return chosen;
    if (!chosen.name) return sheet.find(typed, chosen)[0];
    // A part of an attribute is left for the learner to find, since entities may shift its place.
    return typed && chosen.text.includes(typed) ? { start: null, end: null, text: typed } : undefined;
  }

  function submit() {
    field.value = folded(field.value);
    field.setCustomValidity(fields.some(({ name }) => name === field.value) ? "" : lesson.clash(field.value));
    if (!dialog.querySelector("form").reportValidity()) return;
    const span = taken();
    finish({ field: field.value, start: span.start, end: span.end, text: sheet.textOf(span) });
  }

  const known = fields.map(({ name, tint }) =>
    make("button", { type: "button", tint, onclick: () => submit((field.value = name)) }, name),
  );
  byId("known").replaceChildren(...known);
  byId("wider").onclick = widen;
  byId("narrower").onclick = narrow;
  byId("cancel").onclick = dialog.oncancel = () => finish();
  value.oninput = () => {
    const span = taken();
    value.setCustomValidity(span ? "" : "Leave a part of the value, as the page has it.");
    show(span?.start == null ? chosen : span);
  };
  dialog.onmousedown = (event) => {
    const box = dialog.getBoundingClientRect();
    const isInside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
    if (!isInside) finish();
  };
  dialog.onsubmit = (event) => submit(event.preventDefault());
  dialog.onkeydown = (event) => {
    const withAlt = event.altKey && { ArrowUp: widen, ArrowDown: narrow }[event.key];
    const action = withAlt || (event.key === "Enter" && event.target === value && !event.isComposing && submit);
    if (action) action(event.preventDefault());
  };
  field.oninput = () => field.setCustomValidity("");
  field.value = "";
  field.setCustomValidity("");
  dialog.showModal();
  choose(first);
  place(sheet, first);
  return promise;
}

const label = (option) => (option.name ? (CHOICES[option.name] ?? option.name) : "Text");

/** Puts the dialog beside a short value, or else below or above it, and always on the screen. */
function place(sheet, span) {
  const frame = sheet.frame.getBoundingClientRect();
  const box = sheet.boxOf(span) ?? new DOMRect(40, 40);
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const beside = frame.left + box.right + 64;
  const below = frame.top + box.bottom + 12;
  const [left, top] =
    beside + width < frame.right
      ? [beside, frame.top + box.top - 40]
      : [frame.left + box.left - 4, below + height < innerHeight ? below : frame.top + box.top - height - 12];
  dialog.style.top = `${Math.max(8, Math.min(top, innerHeight - height - 8))}px`;
  dialog.style.left = `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`;
}
