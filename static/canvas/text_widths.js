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

/**
 * Different texts, cut so that they still differ. Those that begin alike lose their middles: "Customer w…in May".
 * @param {string[]} texts
 * @param {number} width
 * @param {number} size
 * @returns {string[]}
 */
export function shortenedApart(texts, width, size, weight = 400) {
  const cuts = texts.map((text) => shortened(text, width, size, weight));
  if (new Set(cuts).size === texts.length) return cuts;
  const starts = texts.map((text) => shortened(text, width / 3, size, weight));
  for (const start of new Set(starts)) {
    const places = [...texts.keys()].filter((place) => starts[place] === start);
    if (new Set(places.map((place) => cuts[place])).size === places.length) continue;
    const endings = withoutSharedStart(places.map((place) => texts[place]));
    const told = shortenedApart(endings, width - measure(start, size, weight), size, weight);
    for (const [turn, place] of places.entries()) cuts[place] = start + told[turn];
  }
  return cuts;
}

/**
 * What is left starts with a whole word, if the one in which the texts part is short.
 * @param {string[]} texts
 */
function withoutSharedStart(texts) {
  let shared = "";
  for (const letter of texts[0]) {
    if (!texts.every((text) => text.startsWith(shared + letter))) break;
    shared += letter;
  }
  const { length } = shared.replace(/(?<=[ _/-])[^ _/-]{1,8}$/u, "");
  return texts.map((text) => text.slice(length));
}
