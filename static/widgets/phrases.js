// Small pieces of English.

/** @type {(number: number, noun: string, plural?: string) => string} */
export const counted = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
