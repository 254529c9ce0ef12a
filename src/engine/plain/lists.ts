// kubectl prints all that it finds as one List, of which an edit changes one item.

/** Joined, these are the text again. */
interface ListText {
  /** It ends with the line `items:`. */
  head: string;
  items: string[];
  tail: string;
}

const ITEMS = /^items:\r?\n(?=- )/m;
/** An anchor ties items together. */
const ANCHOR = /[:\-,[{] *&[\w-]+(?: |\r?$)/m;

/** Undefined unless the text has items laid out as kubectl does it. */
export function cutList(text: string): ListText | undefined {
  const start = ITEMS.exec(text);
  if (!start || (text.includes("&") && ANCHOR.test(text))) return undefined;
  const first = start.index + start[0].length;
  const nextLine = /\n(?=[^\s#])/g;
  const items: string[] = [];
  let at = first;
  while (text.startsWith("- ", at)) {
    nextLine.lastIndex = at;
    const end = nextLine.test(text) ? nextLine.lastIndex : text.length;
    items.push(text.slice(at, end));
    at = end;
  }
  return { head: text.slice(0, first), items, tail: text.slice(at) };
}

/** Applies `edit` to a List of just this item. Undefined if the item cannot stand alone, or does not stay. */
export function editListItem(text: string, item: number, edit: (alone: string) => string | undefined) {
  const { head = "", items = [], tail } = cutList(text) ?? {};
  const key = head.slice(head.lastIndexOf("items:"));
  const edited = item < items.length ? edit(key + items[item]) : undefined;
  return edited?.startsWith(`${key}- `) ? head + items.with(item, edited.slice(key.length)).join("") + tail : undefined;
}
