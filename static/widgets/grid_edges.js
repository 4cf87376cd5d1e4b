// A grid that is wider than its box says so, and hides the numbers that its edges would cut: 0.49 must not read as 0.4.
import { html, iconButton, MEASURED, setAttribute } from "./dom.js";

const PADDING = 4; // pixels of a cell that hold no text

/** @type {WeakSet<Element>} */
const seen = new WeakSet();

/** Goes straight after a grid. */
export function moreColumns() {
  /** @type {(symbol: string, side: string, sign: number) => Element} */
  const scroller = (symbol, side, sign) =>
    iconButton(
      symbol,
      `More columns to the ${side}`,
      ({ currentTarget }) => {
        const grid = currentTarget.parentElement?.previousElementSibling;
        grid?.scrollBy({
          left: (sign * (grid.clientWidth - (Number.parseFloat(getComputedStyle(grid).scrollPaddingLeft) || 0))) / 2,
        });
      },
      { class: `bb-link is-${side}` },
    );
  const buttons = [scroller("‹ More columns", "left", -1), scroller("More columns ›", "right", 1)];
  return html("div", { key: "more", class: "bb-more" }, buttons);
}

/** Goes after those buttons. While labels are scrolled out of sight, it names the row that the cursor was last in. */
export const rowInHand = () => html("div", { key: "row", class: "bb-row-in-hand" });

/**
 * Keep the grids in `panel` marked as they scroll and as it changes size. Gives what to call after each drawing.
 * @param {Element} panel
 */
export function watchEdges(panel) {
  let frame = 0;
  const markSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => panel.querySelectorAll(".bb-grid").forEach(mark));
  };
  panel.addEventListener("scroll", markSoon, true);
  panel.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (!target.closest(".bb-scroller")) target.closest("td")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    markSoon();
  });
  new ResizeObserver(markSoon).observe(panel);
  return markSoon;
}

/**
 * Where the labels alone fill the box, start at the first numbers.
 * @param {Element} grid
 */
function showNumbers(grid) {
  const [first, second = first] = grid.querySelectorAll("thead .is-number");
  const right = grid.getBoundingClientRect().left + grid.clientLeft + grid.clientWidth;
  if (first.getBoundingClientRect().right > right + PADDING)
    grid.scrollLeft += second.getBoundingClientRect().right - right;
  seen.add(grid);
}

/** @param {Element} grid */
function nameRow(grid) {
  const [row, line] = [grid.querySelector("tr:has(input:focus)"), grid.parentElement?.querySelector(".bb-row-in-hand")];
  if (!row || !line) return;
  const heads = grid.querySelectorAll("thead th");
  const labels = [...row.querySelectorAll("th")].map(({ textContent }, place, { length }) =>
    length > 1 ? `${heads[place].textContent} = ${textContent}` : textContent,
  );
  setAttribute(line, MEASURED, labels.length > 0 && labels.join(", "));
}

/** @param {Element} grid */
function mark(grid) {
  if (!seen.has(grid) && !grid.closest("[aria-busy]")) showNumbers(grid);
  const { scrollLeft, scrollWidth, clientWidth, clientLeft } = grid;
  const sides = [scrollLeft > PADDING && "left", scrollWidth - clientWidth - scrollLeft > PADDING && "right"];
  const left = grid.getBoundingClientRect().left + clientLeft;
  const lastFixed = grid.matches(".has-fixed-labels")
    ? grid.querySelector("thead th:has(+ .is-number):not(.is-number)")
    : null;
  const start = lastFixed?.getBoundingClientRect().right ?? left;
  const cuts = [...grid.querySelectorAll("thead th")].map((head) => {
    const box = head.getBoundingClientRect();
    if (box.left < start - 1 && box.right > start) return "left";
    return box.right > left + clientWidth + PADDING && box.left < left + clientWidth && "right";
  });
  setAttribute(grid, MEASURED, sides.filter(Boolean).join(" "));
  for (const cell of grid.querySelectorAll("td")) {
    setAttribute(cell, MEASURED, cell.matches(".is-number") && cuts[cell.cellIndex]);
  }
  nameRow(grid);
}
