import { expect, test } from "vitest";
import { matching } from "./matching.ts";

const COMMANDS = [
  "Theme/Dark",
  "Help/Manual",
  "Profile/Rename",
  "Chart/Undo the rename",
  "Actions/Undo",
  "View/Show Form",
].map((name) => ({ name, section: name.split("/")[0], label: name.split("/")[1] }));

test.each([
  ["", ["View/Show Form", "Actions/Undo", "Profile/Rename", "Chart/Undo the rename", "Theme/Dark", "Help/Manual"]],
  ["  RENAME   profile ", ["Profile/Rename"]],
  ["undo the", ["Chart/Undo the rename"]],
  ["the", ["Chart/Undo the rename", "Theme/Dark"]],
  ["dark manual", []],
])("%j finds %j", (query, expected) => {
  expect(matching(COMMANDS, query).map(({ name }) => name)).toEqual(expected);
});
