const WORD = String.raw`\p{L}\p{M}\p{N}`;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;

const TOKEN = [
  `[${UNSPACED}]`,
  // A number keeps its sign and its inner marks: -5, -$5, .5, 3.14, 10:30.
  String.raw`(?:(?<![${WORD}])-\p{Sc}?)?(?:(?<![${WORD}.])\.)?\d+(?:[.,:]\d+)*(?:(?![${UNSPACED}])[${WORD}])*`,
  `(?:(?![${UNSPACED}])[${WORD}]|(?<=[${WORD}])_+(?=[${WORD}]))+`,
  // Marks that change the meaning: C++, C#, 50%, 1/2, x != y, 2*3, 3-5, -x, grade B-.
  String.raw`(?!\x60)[\p{S}%#&@/]|!(?==)|(?<=[${WORD})])\*(?=[${WORD}(])|(?<=\S )[-*](?= \S)`,
  String.raw`(?<=\d)-(?=\d)|(?<![${WORD}-])-(?=[\p{L}\p{N}\p{S}(])|(?<=[${WORD}])-(?![${WORD}-])`,
].join("|");
/** Made on first use, since its Unicode classes would slow the start of every command. */
let token: RegExp | undefined;

/**
 * The default normaliser. It ignores case, spacing, a leading article, thousands separators and punctuation that
 * carries no meaning, and returns the remaining tokens joined by single spaces.
 */
export function normalizeText(text: string): string {
  const plain = text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g, (number) => number.replaceAll(",", ""))
    // U.S.A. is USA.
    .replace(/(?<![\p{L}\p{N}])\p{L}(?:\.\p{L})+(?![\p{L}\p{N}])/gu, (letters) => letters.replaceAll(".", ""))
    // Only before a word: in "A", "A, C" and "Vitamin A" the letter is the answer.
    .replace(/^([\s"'“‘*]*)(?:an?|the)\s+(?=\p{L}{2})/u, "$1");
  token ??= new RegExp(TOKEN, "gu");
  return (plain.match(token) ?? plain.match(/\S+/g) ?? []).join(" ");
}

// Python's idea of white space and of word characters differs from JavaScript's \s and \b.
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python splits on the separator controls
const PYTHON_SPACE = /[\p{White_Space}\x1c-\x1f]+/u;

/** The normaliser of SQuAD as DSPy applies it. It drops signs and decimal points, so −5 equals 5 and 3.14 equals 314. */
export function normalizeSquad(text: string): string {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[!-/:-@[-`{-~]/g, "")
    .replace(/(?<![\p{L}\p{N}])(?:an?|the)(?![\p{L}\p{N}])/gu, " ")
    .split(PYTHON_SPACE)
    .filter(Boolean)
    .join(" ");
}
