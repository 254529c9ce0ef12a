// Keeps the focus from falling back to the top of the page when the element that had it goes.

const TABBABLE = ":is(a[href], button, input, select, textarea, summary, [tabindex]):not([tabindex='-1'])";
/** The focus would choose such a tab. The others keep a focus that they had until the next frame. */
const UNFIT = "[role=tab][aria-selected=false], :disabled, [inert] *";
const TRAIL_LENGTH = 8;

const tabbablesIn = (root: Element): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(TABBABLE)];

const isLost = (): boolean =>
  document.activeElement === document.body || document.activeElement!.matches(":disabled, [inert] *");

/** Gives the focus to the first of them that takes it, or passes it on as a list of tabs does. */
function focusFirst(candidates: readonly (HTMLElement | null)[]): void {
  for (const candidate of candidates) {
    if (!candidate || candidate.matches(UNFIT)) continue;
    candidate.focus({ preventScroll: true });
    if (candidate.contains(document.activeElement)) return;
  }
}

/** What had the focus lately, latest first, with at most one element of each dialog. */
let trail: HTMLElement[] = [];

function extendTrail({ target }: FocusEvent): void {
  if (!(target instanceof HTMLElement)) return;
  // An item goes with its menu, and the trigger of a menu that a pointer opened never had the focus.
  const trigger = target.closest("[role=menu]")?.getAttribute("aria-labelledby");
  const place = (trigger && document.getElementById(trigger)) || target;
  const dialog = place.closest("[role=dialog]");
  const earlier = trail.filter((each) => each !== place && each.isConnected && !dialog?.contains(each));
  trail = [place, ...earlier].slice(0, TRAIL_LENGTH);
}

/** After a dialog has closed. Whatever has taken the focus since keeps it. */
export function returnFocus(): void {
  if (isLost()) focusFirst(trail);
}

/** A button that the keyboard presses may go, or be disabled. Its nearest neighbour then takes the focus. */
function watchPressed({ target, detail }: MouseEvent): void {
  if (detail > 0 || target !== document.activeElement || !(target instanceof HTMLElement)) return;
  const ancestors: Element[] = [];
  for (let above = target.parentElement; above; above = above.parentElement) ancestors.push(above);
  const all = tabbablesIn(document.body);
  const at = all.indexOf(target);
  const byNearness = [...all.slice(at + 1), ...all.slice(0, at).reverse()];
  const rescue = () => {
    for (const ancestor of ancestors) {
      if (!isLost()) return;
      focusFirst([...byNearness.filter((each) => ancestor.contains(each)), ...tabbablesIn(ancestor)]);
    }
  };
  // Two frames, so that a view which moves the focus itself comes first.
  requestAnimationFrame(() => requestAnimationFrame(rescue));
}

/** For a button that goes with its neighbours once it has done its job. The list around them takes the focus. */
export const passFocusOn = ({ currentTarget }: { currentTarget: Element }): void =>
  currentTarget.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });

export function keepFocus(): void {
  addEventListener("focusin", extendTrail);
  addEventListener("click", watchPressed, true);
}

/** Goes back to where the user was in a pane, or else to its chosen tab or its first control. */
export function focusPane(pane: Element): void {
  const chosenTab = pane.querySelector<HTMLElement>("[role=tab][aria-selected=true]");
  focusFirst([...trail.filter((each) => pane.contains(each)), chosenTab, ...tabbablesIn(pane)]);
}

export const isInModal = (): boolean => document.querySelector("[aria-modal]") !== null;
