// Elements are built from text alone: no string is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

/** `name` may end in classes, as `td.number`. `tint` sets the colour of a field; other keys are properties. */
export function make(name, { tint, ...properties } = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  if (tint) {
    element.classList.add("tinted");
    element.style.setProperty("--tint", tint);
  }
  element.append(...children.flat().filter((child) => child || child === ""));
  return element;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const folded = (text) => text.replace(/\s+/g, " ").trim();

/** Finds `text` whatever its case and spacing, and also where the page parts its words by tags alone. */
export function pattern(text) {
  const letters = [...text.replace(/\s/g, "")].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  return new RegExp(letters.join("\\s*"), "gi");
}
