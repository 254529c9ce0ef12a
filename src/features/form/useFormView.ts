import { useReducer } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { namesAlong } from "../../fields/path.ts";
import type { View } from "./rows.ts";

export type Filter = "all" | "changed" | "active" | "problems";

/** What the user has done to the form that is no part of their values. */
export interface FormView {
  query: string;
  filter: Filter;
  /** The folds of the whole form, which outlast a search. */
  views: ReadonlyMap<string, View>;
  /** The folds of the current search or filter. */
  narrowViews: ReadonlyMap<string, View>;
  /** Edited under the current filter. They stay in sight even once it no longer holds for them. */
  touched: ReadonlySet<string>;
  adding: string | undefined;
  /** The keys of the rows that show their effect. The last is the one that had the focus last. */
  noted: readonly string[];
  /** A new object for each request. The row with the key `top` goes to the top of the list. */
  focus: { path: ValuePath; top?: string } | undefined;
}

export type ViewEvent =
  | { type: "narrow"; query?: string; filter?: Filter }
  | { type: "view"; name: string; view: View | undefined }
  | { type: "touch"; path: ValuePath }
  | { type: "add"; name: string | undefined }
  | { type: "note"; keys: readonly string[] }
  | { type: "focus"; path: ValuePath; top?: string };

const UNNARROWED = { narrowViews: new Map(), touched: new Set<string>(), adding: undefined, focus: undefined };
const INITIAL: FormView = { query: "", filter: "all", views: new Map(), noted: [], ...UNNARROWED };

export const isNarrowed = ({ query, filter }: FormView): boolean => query.trim() !== "" || filter !== "all";

function withViews(state: FormView, names: readonly string[], view: View | undefined): FormView {
  const slot = isNarrowed(state) ? "narrowViews" : "views";
  const views = new Map(state[slot]);
  for (const name of names) {
    if (view) views.set(name, view);
    else views.delete(name);
  }
  return { ...state, [slot]: views };
}

function reduce(state: FormView, event: ViewEvent): FormView {
  switch (event.type) {
    case "narrow": {
      const { query = state.query, filter = state.filter } = event;
      const noted = query === state.query && filter === state.filter ? state.noted : [];
      return { ...state, ...UNNARROWED, query, filter, noted };
    }
    case "note":
      return { ...state, noted: event.keys };
    case "view":
      return withViews(state, [event.name], event.view);
    case "touch": {
      const names = namesAlong(event.path);
      if (state.filter === "all" || names.every((name) => state.touched.has(name))) return state;
      return { ...state, touched: new Set([...state.touched, ...names]) };
    }
    case "add":
      return { ...state, adding: event.name };
    case "focus":
      return { ...state, focus: { path: event.path, top: event.top } };
  }
}

export const useFormView = () => useReducer(reduce, INITIAL);
