// Shows a stored page in a frame that runs nothing, and turns places on the screen into spans and back:
// a span is {start, end}, in characters of the page's source, as the server counts them.

import { folded, pattern } from "./dom.js";

const MARK = /\ufdd0(\d+),(\d+),(\d+)\ufdd1/g;
const MOST_FOUND = 1000;
/** These elements have an attribute to teach, and no text to click on. */
const WORDLESS = "img, [data-g-bare]";

export class Sheet {
  /** Resolves once the page can be shown. The frame is hidden until then, since its text holds marks. */
  static open(parent, address) {
    const frame = document.createElement("iframe");
    Object.assign(frame, { sandbox: "allow-same-origin", src: address, tabIndex: -1, title: "Stored page" });
    frame.style.visibility = "hidden";
    return new Promise((resolve, reject) => {
      const ready = () => {
        if (frame.contentDocument?.contentType === "text/html") return resolve(new Sheet(frame));
        frame.remove();
        reject(new Error("The page did not load. Is `gleanery teach` still running?"));
      };
      frame.addEventListener("load", ready, { once: true });
      parent.append(frame);
    });
  }

  constructor(frame) {
    this.frame = frame;
    this.document = frame.contentDocument;
    this.window = frame.contentWindow;
    /** These are the stretches of text, in the order of the screen: {node, at, length, start, end}. */
    this.pieces = [];
    this.#readMarks();
    this.inSource = this.pieces.toSorted((a, b) => a.start - b.start);
    this.ofNode = Map.groupBy(this.pieces, (piece) => piece.node);
    /** These are the start tags: {element, start, end, values}. Values are attributes that can be taught. */
    this.tags = [...this.document.querySelectorAll("[data-g]")].map(readTag).sort((a, b) => a.start - b.start);
    this.ofElement = new Map(this.tags.map((tag) => [tag.element, tag]));
    for (const { element, values } of this.tags) {
      const isBare = values.length && !element.textContent.trim() && !element.matches("img, input, :has(img)");
      if (isBare) element.setAttribute("data-g-bare", values[0].text.slice(0, 60));
    }
    this.style = new this.window.CSSStyleSheet();
    this.document.adoptedStyleSheets = [this.style];
    this.#restyle((style) => ["fixed", "sticky"].includes(style.position) && { position: "static" });
  }

  #readMarks() {
    const walker = this.document.createTreeWalker(this.document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node.parentNode.localName === "style") continue;
      let removed = 0;
      const text = node.data.replace(MARK, (mark, start, end, length, index) => {
        this.pieces.push({ node, at: index - removed, length: +length, start: +start, end: +end });
        removed += mark.length;
        return "";
      });
      if (removed) node.data = text;
    }
  }

  /** All styles are read before any is written, or each would cost a new layout. */
  #restyle(change) {
    const elements = [...this.document.body.querySelectorAll(":not(style, input, g-data)")];
    const changes = elements.map((element) => change(this.window.getComputedStyle(element), element));
    elements.forEach((element, index) => {
      for (const [name, value] of Object.entries(changes[index] || {})) {
        element.style.setProperty(name, value, "important");
      }
    });
  }

  /** Shows what the page hides. Only a new sheet hides it again. */
  reveal() {
    this.document.documentElement.classList.add("g-revealed");
    for (const details of this.document.querySelectorAll("details")) details.open = true;
    const shown = { visibility: "visible", opacity: "1", position: "static", "max-height": "none" };
    this.#restyle((style, element) => {
      if (style.display === "none") return { ...shown, display: element.matches("dialog, [hidden]") ? "block" : "revert" };
      return (style.visibility !== "visible" || style.opacity === "0") && shown;
    });
  }

  /** Gives a Range for a span of text, or the element in whose tag it lies, or else null. */
  locate({ start, end }) {
    const first = this.inSource[firstWhere(this.inSource, (piece) => piece.end > start)];
    const last = this.inSource[firstWhere(this.inSource, (piece) => piece.start >= end) - 1];
    if (first && first.start < end) {
      const range = this.document.createRange();
      range.setStart(first.node, first.at + (isEven(first) ? Math.max(start - first.start, 0) : 0));
      range.setEnd(last.node, last.at + last.length - (isEven(last) ? Math.max(last.end - end, 0) : 0));
      return range;
    }
    const tag = this.tags[firstWhere(this.tags, (tag) => tag.end > start)];
    return tag && tag.start <= start ? tag.element : null;
  }

  /** Gives the span of the text in a Range, without the white space around it, or else null. */
  spanOf(range) {
    const from = firstWhere(this.pieces, (piece) => range.comparePoint(piece.node, piece.at + piece.length) >= 0);
    const to = firstWhere(this.pieces, (piece) => range.comparePoint(piece.node, piece.at) > 0);
    const spans = this.pieces.slice(from, to).map((piece) => {
      const low = piece.node === range.startContainer ? range.startOffset - piece.at : 0;
      const high = piece.node === range.endContainer ? range.endOffset - piece.at : piece.length;
      return partOf(piece, low, high);
    });
    return joined(spans);
  }

  textOf(span) {
    const place = this.locate(span);
    return span.text ?? (isRange(place) ? folded(place.toString()) : "");
  }

  /** Gives what a click on this node takes at first. */
  unitOf(node) {
    if (node.nodeType !== Node.TEXT_NODE) return node.matches(WORDLESS) ? (this.ofElement.get(node)?.values[0] ?? null) : null;
    return joined((this.ofNode.get(node) ?? []).map((piece) => partOf(piece, 0, piece.length)));
  }

  /** Gives what the keyboard steps through: every text and image that shows. */
  units() {
    const walker = this.document.createTreeWalker(this.document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    const units = [];
    while (walker.nextNode()) units.push(this.unitOf(walker.currentNode));
    return units.filter((unit) => unit && this.shows(unit));
  }

  /** Gives the text or image under a point of the frame. */
  at(x, y) {
    const wordless = this.document.elementFromPoint(x, y)?.closest(WORDLESS);
    if (wordless) return this.unitOf(wordless);
    // Safari has only the older of the two.
    const caret = this.document.caretPositionFromPoint?.(x, y) ?? this.document.caretRangeFromPoint?.(x, y);
    const node = caret?.offsetNode ?? caret?.startContainer;
    const unit = this.ofNode.has(node) && this.unitOf(node);
    return unit && this.covers(unit, x, y) ? unit : null;
  }

  covers(span, x, y) {
    const boxes = [...(this.locate(span)?.getClientRects() ?? [])];
    return boxes.some((box) => x >= box.left - 2 && x <= box.right + 2 && y >= box.top - 3 && y <= box.bottom + 3);
  }

  /** Gives the text of the nearest element that holds more than the span. */
  wider(span) {
    const range = this.document.createRange();
    for (let element = this.#holder(span); element && element !== this.document.body; element = element.parentElement) {
      range.selectNodeContents(element);
      const wide = this.spanOf(range);
      if (wide && (wide.start < span.start || wide.end > span.end)) return wide;
    }
    return null;
  }

  /** Gives the attributes that can be taught in place of a span: its element's, and the link around it. */
  attributesAt(span) {
    const element = this.#holder(span);
    const holders = new Set([element, element?.parentElement, element?.closest("a")]);
    return [...holders].flatMap((holder) => this.ofElement.get(holder)?.values ?? []);
  }

  /** Gives the spans at which the page, or a span of it, has this text. */
  find(text, within = { start: 0, end: Infinity }) {
    const pieces = this.inSource.filter((piece) => piece.end > within.start && piece.start < within.end);
    let length = 0;
    const ends = pieces.map((piece) => (length += piece.length));
    const whole = pieces.map((piece) => piece.node.data.substr(piece.at, piece.length)).join("");
    const found = [];
    for (const { index, 0: match } of text.trim() ? whole.matchAll(pattern(text)) : []) {
      const [first, last] = [index, index + match.length - 1].map((at) => firstWhere(ends, (end) => end > at));
      const part = (n) => partOf(pieces[n], index - ends[n] + pieces[n].length, index + match.length - ends[n] + pieces[n].length);
      const span = joined([part(first), part(last)]);
      if (span.start >= within.start && span.end <= within.end && found.push(span) === MOST_FOUND) break;
    }
    return found;
  }

  shows(span) {
    const box = this.locate(span)?.getBoundingClientRect();
    return box?.width > 0 && this.#holder(span).checkVisibility({ visibilityProperty: true, opacityProperty: true });
  }

  boxOf(span) {
    const box = this.locate(span)?.getBoundingClientRect();
    return box?.width ? box : null;
  }

  scrollTo(span) {
    const isInView = (box) => box.top >= 30 && box.bottom <= this.window.innerHeight - 10 && box.left >= 0 && box.left < this.window.innerWidth;
    if (!this.boxOf(span) || isInView(this.boxOf(span))) return;
    this.#holder(span).scrollIntoView({ block: "center", inline: "nearest" });
    if (!isInView(this.boxOf(span))) this.window.scrollBy(0, this.boxOf(span).top - this.window.innerHeight / 3);
  }

  /** Each layer is {spans, text, outline}: the CSS for text, and the outline for a link or an image. */
  paint(layers) {
    this.window.CSS.highlights.clear();
    for (const element of this.document.querySelectorAll("[data-g-lit]")) element.removeAttribute("data-g-lit");
    const rules = layers.map(({ spans, text, outline }, number) => {
      const highlight = new this.window.Highlight();
      for (const place of spans.map((span) => this.locate(span))) {
        if (isRange(place)) highlight.add(place);
        else place?.setAttribute("data-g-lit", number);
      }
      this.window.CSS.highlights.set(`layer-${number}`, highlight);
      return `::highlight(layer-${number}) { ${text} }
        [data-g-lit="${number}"] { outline: ${outline} !important; outline-offset: 1px !important }`;
    });
    this.style.replaceSync(rules.join("\n"));
  }

  #holder(span) {
    const place = this.locate(span);
    const node = place?.commonAncestorContainer ?? place;
    return node?.nodeType === Node.TEXT_NODE ? node.parentElement : node;
  }
}

export const isRange = (place) => Boolean(place?.startContainer);

function readTag(element) {
  const [start, end, values] = JSON.parse(element.getAttribute("data-g"));
  return { element, start, end, values: values.map(([name, start, end, text]) => ({ name, start, end, text })) };
}

/** Tells whether each character on the screen is one of the source. An entity is not, and is taken whole. */
const isEven = (piece) => piece.end - piece.start === piece.length;

function partOf(piece, low, high) {
  [low, high] = [Math.max(low, 0), Math.min(high, piece.length)];
  const text = piece.node.data.slice(piece.at + low, piece.at + Math.max(low, high));
  if (!text.trim()) return null;
  if (!isEven(piece)) return { start: piece.start, end: piece.end };
  const start = piece.start + low + text.length - text.trimStart().length;
  return { start, end: start + text.trim().length };
}

function joined(spans) {
  const wider = (a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) });
  return spans.some(Boolean) ? spans.filter(Boolean).reduce(wider) : null;
}

/** Gives the first index at which a test holds. Once true, the test must stay true. */
export function firstWhere(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
