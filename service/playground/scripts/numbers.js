// @ts-check
// Numbers and real dice, as people type them.

const GROUPED = /^[+-]?[1-9]\d{0,2}(?<mark>[ ,.])\d{3}(?:\k<mark>\d{3})*(?<fraction>(?!\k<mark>)[,.]\d+)?$/;
const UNGROUPED = /^[+-]?(\d+([,.]\d+)?|[,.]\d+)$/;

/** @param {string} language */
const decimalMark = (language) => (0.5).toLocaleString(language)[1];

/**
 * Reads a typed number. A mark before exactly three digits groups thousands, unless it is the language's decimal
 * mark and a fraction is allowed. What is no number comes back as text, for the service to refuse.
 * @param {string} text
 * @param {string} language
 * @param {{integer?: boolean}} [options]
 * @returns {number | string}
 */
export function readNumber(text, language, { integer = false } = {}) {
  const tidy = text
    .trim()
    .replaceAll(/\s+/g, " ")
    .replace(/^[-−–] ?/, "-");
  const { mark, fraction } = GROUPED.exec(tidy)?.groups ?? {};
  const couldBeDecimal = !integer && !fraction && mark === decimalMark(language) && UNGROUPED.test(tidy);
  const digits = mark && !couldBeDecimal ? tidy.replaceAll(mark, "") : tidy;
  return UNGROUPED.test(digits) ? Number(digits.replace(",", ".")) : text;
}

/**
 * Writes a number so that `readNumber` reads it back in that language.
 * @param {number} value
 * @param {string} language
 */
export const writeNumber = (value, language) => String(value).replace(".", decimalMark(language));

/**
 * Reads the faces of real dice from one line, such as `17 03, "k6:4"`, into a request's `faces`.
 * @param {string} text
 * @returns {(number | string)[]}
 */
export function readFaces(text) {
  return text
    .replaceAll(/\s*:\s*/g, ":")
    .split(/[\s,;"'„“”[\]]+/)
    .filter(Boolean)
    .map((face) => (/^\d+$/.test(face) ? Number(face) : face));
}
