// Marks the boxes whose beliefs have changed. A halo keeps its width on the screen, so that it shows at any zoom.
import { setAttribute, svg } from "../widgets/dom.js";

/** @import {Box} from "./points.js" */

export class Halos {
  #paths = [1, 2, 3].map((level) => svg("path", { "data-level": level }));
  element = svg("g", { class: "bb-halos" }, this.#paths);

  /** @param {Map<Box, number>} levels from 1 to 3 */
  render(levels) {
    for (const [place, path] of this.#paths.entries()) {
      const boxes = [...levels].filter(([, level]) => level === place + 1);
      setAttribute(path, "d", boxes.map(([box]) => outline(box)).join(""));
    }
  }
}

/** @param {Box} box */
function outline({ x, y, halfWidth, halfHeight }, r = 8) {
  const [across, down] = [2 * (halfWidth - r), 2 * (halfHeight - r)];
  /** @type {(dx: number, dy: number) => string} */
  const corner = (dx, dy) => `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
  const start = `M${x - halfWidth + r} ${y - halfHeight}`;
  return `${start}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}
