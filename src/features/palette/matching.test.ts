import { expect, test } from "vitest";
import { matching } from "./matching.ts";

const COMMANDS = [
  "Theme/Dark",
  "Chart/Web service",
  "Resources/Service web",
  "Help/Manual",
  "Profile/Rename",
  "Chart/Undo the rename",
  "Actions/Undo",
  "View/Show Form",
].map((name) => ({ name, section: name.split("/")[0], label: name.split("/")[1] }));

test.each([
  [
    "",
    [
      "View/Show Form",
      "Actions/Undo",
      "Resources/Service web",
      "Profile/Rename",
      "Chart/Web service",
      "Chart/Undo the rename",
      "Theme/Dark",
      "Help/Manual",
    ],
  ],
  ["  RENAME   profile ", ["Profile/Rename"]],
  ["undo the", ["Chart/Undo the rename"]],
  ["the", ["Chart/Undo the rename", "Theme/Dark"]],
  ["service", ["Resources/Service web", "Chart/Web service"]],
  ["dark manual", []],
])("%j finds %j", (query, expected) => {
  expect(matching(COMMANDS, query).map(({ name }) => name)).toEqual(expected);
});
