// How wide text is in the canvas's font, which only the browser can tell.

const ruler = document.createElement("canvas").getContext("2d");

/**
 * @param {string} text
 * @param {number} size
 */
export function measure(text, size, weight = 400) {
  if (!ruler) throw new Error("This browser cannot measure text.");
  ruler.font = `${weight} ${size}px Inter, system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/**
 * @param {string} text
 * @param {number} width
 * @param {number} size
 */
export function shortened(text, width, size, weight = 400) {
  if (measure(text, size, weight) <= width + 0.5) return text;
  const letters = [...text.slice(0, 120)];
  while (letters.length > 1 && measure(`${letters.join("")}…`, size, weight) > width) letters.pop();
  return `${letters.join("")}…`;
}
