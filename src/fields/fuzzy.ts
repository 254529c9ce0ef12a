/** A position in a term is one bit of an integer. */
const LONGEST_TERM = 30;
const SHORTEST_MISSPELLING = 4;

/** The words of a dotted path or a key, in lower case. */
export const wordsIn = (name: string): string[] =>
  name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)?.map((word) => word.toLowerCase()) ?? [];

/** Tests for words whose beginnings spell `term`, as in `promret`. It must end in one of the last `ownWords`. */
export function abbreviationTest(term: string): (words: readonly string[], ownWords: number) => boolean {
  const letters = term.replace(/[._/-]/g, "");
  if (letters.length < 2 || letters.length > LONGEST_TERM) return () => false;
  const whole = 1 << letters.length;
  return (words, ownWords) => {
    let reached = 1;
    for (let index = 0; index < words.length; index++) {
      const word = words[index]!;
      const before = reached;
      for (let start = 0; before >> start > 0; start++) {
        if (!((before >> start) & 1)) continue;
        for (let at = 0; at < word.length && word[at] === letters[start + at]; at++) reached |= 2 << (start + at);
      }
      if (reached & whole && index >= words.length - ownWords) return true;
      reached &= ~whole;
    }
    return false;
  };
}

/** Tests for text that holds `term` but for one letter that is missing, extra, wrong, or swapped with the next. */
export function misspellingTest(term: string): (text: string) => boolean {
  if (term.length < SHORTEST_MISSPELLING || term.length > LONGEST_TERM * 3) return () => false;
  const letters = term.split("").map((letter) => letter.replace(/[$()*+.?[\\\]^{|}]/, "\\$&"));
  const part = (start: number, end?: number) => letters.slice(start, end).join("");
  const spellings = letters.flatMap((letter, at) => [
    `${part(0, at)}.${at > 0 ? "?" : ""}${part(at + 1)}`,
    `${part(0, at + 1)}.${part(at + 1)}`,
    `${part(0, at)}${part(at + 1, at + 2)}${letter}${part(at + 2)}`,
  ]);
  const pattern = new RegExp(spellings.join("|"));
  // One slip leaves one of these whole, and looking for them is far quicker than the pattern.
  const middle = term.length >> 1;
  const [head, tail] = [term.slice(0, middle), term.slice(middle + 1)];
  return (text) => (text.includes(head) || text.includes(tail)) && pattern.test(text);
}
