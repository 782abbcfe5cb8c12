// Runs in each document before the page's own scripts. tab.py calls what it defines.
(() => {
  const QUIET = 250, LONGEST_TIMER = 2000, PATIENCE = 3000, FEW_CHARACTERS = 30, MOST_STEPS = 60;
  const { setTimeout: later, clearTimeout: cancel } = window, now = performance.now.bind(performance);
  const pause = (time) => new Promise((resolve) => later(resolve, time));
  const timers = new Set();
  let changes = 0, changedAt = 0;

  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"])
    delete window[name];

  // A page that has set a short timer is not done yet.
  window.setTimeout = (work, time, ...rest) => {
    if (typeof work != "function" || time > LONGEST_TIMER) return later(work, time, ...rest);
    const id = later(() => (timers.delete(id), work.apply(window, rest)), time);
    timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), cancel(id));
  new MutationObserver(() => (changes++, (changedAt = now()))).observe(document, {
    subtree: true, childList: true, characterData: true,
  });

  const isBare = () => (document.body?.innerText.trim().length ?? 0) < FEW_CHARACTERS && !hasShadows();
  const hasShadows = () => [...document.querySelectorAll("*")].some((element) => element.shadowRoot);

  // Waits until the page is still, and counts its changes so far. A clock or a carousel never is.
  async function settle() {
    const end = now() + PATIENCE;
    do await pause(QUIET);
    while (now() < end && (timers.size || now() - changedAt < QUIET || isBare()));
    return changes;
  }

  // Goes a screen at a time, since what loads more may stand above a tall footer.
  async function scroll() {
    const scrolls = (box) => box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY);
    const boxes = [document.scrollingElement, ...[...document.querySelectorAll("body, body *")].filter(scrolls)];
    for (const box of boxes.filter((box) => box?.clientHeight > 100).slice(0, 4)) {
      const end = box.scrollHeight, start = Math.min(box.scrollTop, reached.get(box) ?? 0);
      const step = Math.max(box.clientHeight, (end - start) / MOST_STEPS);
      for (let top = start; top < end - box.clientHeight + step; top += step) {
        box.scrollTo({ top: Math.min(top, end - box.clientHeight), behavior: "instant" });
        await pause(40);
      }
      reached.set(box, Math.max(end - 5 * box.clientHeight, 0));
    }
    dispatchEvent(new Event("scroll"));
  }
  const reached = new WeakMap();

  // Copies a node as it is shown: with the content of its shadow root, and with slots filled.
  function flattened(node, into) {
    const copy = into.importNode(node, node.localName == "template");
    const slotted = node.assignedNodes?.() ?? [];
    for (const child of slotted.length ? slotted : (node.shadowRoot ?? node).childNodes)
      copy.appendChild(flattened(child, into));
    return copy;
  }

  // Gives the page's markup, or null if it has over `most` characters.
  function markup(url, most) {
    const inert = document.implementation.createHTMLDocument(), own = document.documentElement;
    const root = hasShadows() ? flattened(own, inert) : inert.importNode(own, true);
    for (const node of root.querySelectorAll("noscript")) node.remove();
    // A router may have changed the address against which links are resolved.
    if (!root.querySelector("base[href]") && location.pathname != new URL(url).pathname)
      root.querySelector("head")?.prepend(Object.assign(inert.createElement("base"), { href: location.href }));
    const text = (document.compatMode == "CSS1Compat" ? "<!DOCTYPE html>" : "") + root.outerHTML;
    return text.length > most ? null : text.toWellFormed();
  }

  Object.defineProperty(window, "__gleanery", { value: Object.freeze({ settle, scroll, markup }) });
})();
