import { expect, test } from "vitest";
import { withLinksSpeltOut } from "./help.ts";

test("spells out a Markdown link, also one whose text is in brackets", () => {
  expect(withLinksSpeltOut("See [docs](https://a.test) [[ref]](https://b.test), not [0](x)")).toBe(
    "See docs (https://a.test) [ref] (https://b.test), not [0](x)",
  );
});
