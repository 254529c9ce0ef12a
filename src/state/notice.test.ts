import { beforeEach, expect, test, vi } from "vitest";
import { copyText, useNotice } from "./notice.ts";

let offered;

beforeEach(() => {
  offered = undefined;
  vi.stubGlobal("isSecureContext", true);
  vi.stubGlobal(
    "ClipboardItem",
    class {
      constructor(byType) {
        this.text = byType["text/plain"];
      }
    },
  );
  // A browser does not pass on why the promised text failed.
  const write = ([item]) => (offered = item.text).catch(() => Promise.reject(new Error("Not allowed.")));
  vi.stubGlobal("navigator", { clipboard: { write } });
});

test("text that takes a while is offered to the clipboard during the click, as WebKit demands", async () => {
  const copying = copyText("the manifests", Promise.resolve("kind: Pod\n"));
  expect(offered).toBeDefined();
  await copying;
  expect(await (await offered).text()).toBe("kind: Pod\n");
  expect(useNotice.getState().notice.text).toBe("Copied the manifests");
});

test("a copy that fails names its own cause", async () => {
  await copyText("the manifests", Promise.reject(new Error("It does not render.")));
  expect(useNotice.getState().notice.text).toBe("Nothing was copied. It does not render.");
  vi.stubGlobal("isSecureContext", false);
  await copyText("the path", "image.tag");
  expect(useNotice.getState().notice.text).toMatch(/^Nothing was copied\. .* HTTPS/);
});
