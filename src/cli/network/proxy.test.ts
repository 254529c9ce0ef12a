import { expect, test } from "vitest";
import { proxyFor } from "./proxy.ts";

const isProxied = (url, no_proxy) => proxyFor(new URL(url), { https_proxy: "proxy.test:3128", no_proxy }) !== undefined;

// As the documentation of Go's httpproxy has it.
test.each([
  ["https://foo.test", "", true],
  ["http://foo.test", "", false],
  ["https://localhost:5000", "", false],
  ["https://foo.test", "*", false],
  ["https://foo.test", "a.test, FOO.test", false],
  ["https://bar.foo.test", "foo.test", false],
  ["https://barfoo.test", "foo.test", true],
  ["https://foo.test", ".foo.test", true],
  ["https://bar.foo.test", "*.foo.test", false],
  ["https://foo.test", "foo.test:443", false],
  ["https://foo.test", "foo.test:80", true],
  ["https://10.1.2.3", "fd00::/8,10.0.0.0/8", false],
  ["https://11.1.2.3", "10.0.0.0/8", true],
  ["https://[fd00::1]", "fd00::1", false],
])("%s with NO_PROXY=%s goes through the proxy: %s", (url, exempt, expected) => {
  expect(isProxied(url, exempt)).toBe(expected);
});

test("a proxy of another kind is refused without showing its password", () => {
  expect(() => proxyFor(new URL("https://foo.test"), { HTTPS_PROXY: "socks5://me:secret@proxy.test" })).toThrow(
    /^HTTPS_PROXY must be an http\(s\) URL\.$/,
  );
});
