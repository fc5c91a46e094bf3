// Finds what is clipped or overlaps on a page. layout.py evaluates it, and it returns one sentence for each fault.

async () => {
  // Two frames let resize observers run, and then whatever they set moving comes to rest.
  for (let n = 0; n < 2; n++) await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }

  const SLACK_PX = 1.5;
  const LEAST_CONTROL_PX = 16;
  const LEAST_SLIDER_PX = 100;
  const LEAST_SHORTENED_PX = 40;
  const CONTROLS = "button, .button, input, select, textarea";
  // Cards lie on each other by design, and the rest is hidden on purpose or is drawn by its control.
  const IGNORED = ".card, .place, svg, option, textarea *";

  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const shown = (element) =>
    !element.closest(IGNORED) &&
    element.checkVisibility({ visibilityProperty: true }) &&
    lineage(element).every((each) => getComputedStyle(each).clipPath === "none");
  const quoted = (text) => `"${text.trim().slice(0, 40)}"`;

  /** The part of a box that its ancestors let show. Scrolling down to something is no fault. */
  function visiblePart(name, box, parent) {
    let { left, right, top, bottom } = box;
    let scrolls = false;
    for (const ancestor of lineage(parent)) {
      const style = getComputedStyle(ancestor);
      if (style.overflowX !== "visible" && style.display !== "inline") {
        const edge = ancestor.getBoundingClientRect();
        const kept = Math.min(right, edge.right) - Math.max(left, edge.left);
        const shortened = style.textOverflow === "ellipsis" && kept >= LEAST_SHORTENED_PX;
        // A wide table may scroll sideways, in a region that the keyboard can reach.
        const pans = style.overflowX === "auto" && ancestor.matches("section[aria-label][tabindex='0']");
        if (kept < right - left - SLACK_PX && !shortened && !pans) faults.add(`${name} is clipped at the side`);
        scrolls ||= ["auto", "scroll"].includes(style.overflowY);
        if (!scrolls && (top < edge.top - SLACK_PX || bottom > edge.bottom + SLACK_PX)) {
          faults.add(`${name} is clipped at the top or bottom`);
        }
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      }
      if (style.position === "fixed") break;
    }
    if (right > left && (left < -SLACK_PX || right > document.documentElement.clientWidth + SLACK_PX)) {
      faults.add(`${name} is off the screen`);
    }
    return { left, right, top, bottom };
  }

  /** What floats over the page, such as a notice, is compared only with what floats with it. */
  const layerOf = (element) =>
    lineage(element).find((each) => ["fixed", "sticky"].includes(getComputedStyle(each).position));
  const pieces = [];

  for (const element of [...root.querySelectorAll(CONTROLS)].filter(shown)) {
    const name = `the control ${quoted(element.ariaLabel || element.name || element.textContent || element.type)}`;
    const box = element.getBoundingClientRect();
    const least = element.type === "range" ? LEAST_SLIDER_PX : LEAST_CONTROL_PX;
    if (box.width < least) faults.add(`${name} is only ${Math.round(box.width)} px wide`);
    if (element.matches("button, .button") && element.scrollWidth > element.clientWidth + SLACK_PX) {
      faults.add(`${name} is narrower than its label`);
    }
    pieces.push({ name, node: element, layer: layerOf(element), ...visiblePart(name, box, element.parentElement) });
  }

  const range = document.createRange();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || parent.matches("textarea") || !shown(parent)) continue;
    const name = quoted(node.data);
    range.selectNodeContents(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const letters = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      pieces.push({ name, node, layer: layerOf(parent), ...visiblePart(name, letters, parent) });
    }
    // A longer run of letters is a name or a key, which may have to break.
    for (const word of node.data.matchAll(/(?<!\S)[A-Za-z]{2,12}(?=[.,:]?(\s|$))/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].filter((box) => box.width).map((box) => box.top));
      if (lines.size > 1) faults.add(`the word ${quoted(word[0])} is broken across lines`);
    }
  }

  pieces.forEach((a, n) => {
    for (const b of pieces.slice(n + 1)) {
      if (a.layer !== b.layer || a.node.contains(b.node)) continue;
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > SLACK_PX && down > SLACK_PX) faults.add(`${a.name} overlaps ${b.name}`);
    }
  });

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth + SLACK_PX) faults.add("the page scrolls sideways");
  return [...faults];
};
