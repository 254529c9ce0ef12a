import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../core/budget.ts";
import { Failure } from "../../../core/diagnostic.ts";
import { unpackArchive } from "./archive.ts";

const END = Buffer.alloc(1024);

function entry(name, body = "", { type = "0", size = Buffer.byteLength(body), prefix = "" } = {}) {
  const header = Buffer.alloc(512);
  header.write(name);
  header.write(size.toString(8).padStart(11, "0"), 124);
  header.write(`        ${type}`, 148);
  header.write("ustar\x0000", 257);
  header.write(prefix, 345);
  header.write(
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, "0")}\0`,
    148,
  );
  return Buffer.concat([header, Buffer.from(body), Buffer.alloc(-Buffer.byteLength(body) & 511)]);
}

const pack = (...entries) => gzipSync(Buffer.concat([...entries, END]));
const unpack = (bytes, name = "c.tgz") =>
  Object.fromEntries([...unpackArchive(bytes, name)].map(([path, content]) => [path, Buffer.from(content).toString()]));

describe("reading", () => {
  test("drops the first folder, and skips folders and global headers", () => {
    const bytes = pack(
      entry("pax_global_header", "13 comment=x\n", { type: "g" }),
      entry("c/", "", { type: "5" }),
      entry("c/old/", "", { type: "\0" }),
      entry("c/Chart.yaml", "a"),
      entry("other/templates/./x/../b.yaml", "b"),
      entry("c\\files\\d.txt", "d"),
      entry("e.txt", "e", { prefix: "c/deep" }),
    );
    expect(unpack(bytes)).toEqual({
      "Chart.yaml": "a",
      "templates/b.yaml": "b",
      "files/d.txt": "d",
      "deep/e.txt": "e",
    });
  });

  test("takes a GNU or PAX name for the next entry only", () => {
    const long = "x".repeat(200);
    const bytes = pack(
      entry("././@LongLink", `c/${long}\0`, { type: "L" }),
      entry("c/short", "1"),
      entry("c/PaxHeaders/y", "13 path=c/é\n", { type: "x" }),
      entry("c/y", "2"),
      entry("c/z", "3"),
    );
    expect(unpack(bytes)).toEqual({ [long]: "1", é: "2", z: "3" });
  });

  test.each(["1", "2"])("a link of type %s is an empty file", (type) => {
    expect(unpack(pack(entry("c/link", "", { type }), entry("c/a", "a")))).toEqual({ link: "", a: "a" });
  });

  test("reads on through several gzip members, and stops at the tar's end", () => {
    const bytes = Buffer.concat([
      gzipSync(entry("c/a", "a")),
      pack(entry("c/b", "b")),
      Buffer.from("trailing garbage here"),
    ]);
    expect(unpack(bytes)).toEqual({ a: "a", b: "b" });
  });

  test("needs no end marker", () => {
    expect(unpack(gzipSync(entry("c/a", "a")))).toEqual({ a: "a" });
  });

  test("reads a large file that does not compress", () => {
    const noise = Buffer.from(Uint32Array.from({ length: 1_000_000 }, (_, i) => Math.sin(i) * 2 ** 52).buffer);
    expect(noise.equals(unpackArchive(pack(entry("c/a", noise)), "c.tgz").get("a"))).toBe(true);
  });

  test("reads whatever another tar writer packs", async () => {
    const paths = fc
      .array(fc.stringMatching(/^[a-zé日 _-]{1,70}$/), { minLength: 1, maxLength: 5 })
      .map((s) => s.join("/"));
    const charts = fc.uniqueArray(fc.tuple(paths, fc.uint8Array({ maxLength: 2000, size: "max" })), {
      minLength: 1,
      selector: ([path]) => path,
    });
    const property = fc.asyncProperty(charts, async (files) => {
      const tar = await packTar(
        files.map(([path, body]) => ({ header: { name: `c/${path}`, size: body.length }, body })),
      );
      expect([...unpackArchive(gzipSync(tar), "c.tgz")]).toEqual(files);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe("refusing", () => {
  test.each([
    ["c/../../etc/x", "leads out of the chart"],
    ["c/a/../../x", "leads out of the chart"],
    ["c\\..\\x", "leads out of the chart"],
    ["c\\a/../../x", "leads out of the chart"],
    ["c//etc/x", "has an absolute path"],
    ["c\\d:\\x", "has an absolute path"],
    ["Chart.yaml", "is not in a folder"],
  ])("the entry %s", (name, why) => {
    expect(() => unpack(pack(entry(name)))).toThrow(`its entry ${JSON.stringify(name)} ${why}`);
  });

  test.each([
    ["c.tgz", Buffer.alloc(0), "it is empty"],
    ["c.tgz", Buffer.from("\n<!DOCTYPE html>\n<html>"), "an HTML page"],
    ["values.yaml", Buffer.from("a: 1"), "a YAML file"],
    ["c.zip", Buffer.from("PK\x03\x04"), "a zip file"],
    ["c.tgz", Buffer.from("version https://git-lfs.github.com/spec/v1"), "Git LFS"],
    ["c.tar", entry("c/a"), "a tar file that is not gzipped"],
    ["c.tgz", Buffer.from("hello"), "not gzipped"],
    ["c.tgz", gzipSync("text ".repeat(200)), "not a tar file"],
    ["c.tgz", pack(), "no files"],
    ["c.tgz", pack(entry("c/x", "99 path=a\n", { type: "x" })), "damaged"],
    ["c.tgz", pack(entry("c/x", "", { type: "S" })), "sparse"],
  ])("%s that is no chart (%#)", (name, bytes, why) => {
    expect(() => unpack(bytes, name)).toThrow(new RegExp(`^${name} is not a usable chart archive: .*${why}`));
  });

  const whole = pack(entry("c/a", Array.from({ length: 500 }, (_, i) => i * i).join()), entry("c/b", "b"));

  test("an archive that is cut short, wherever", () => {
    for (let length = 2; length < whole.length - 30; length += 7) {
      expect(() => unpack(whole.subarray(0, length))).toThrow("cut short");
    }
  });

  test("damage never ends in anything but a Failure", () => {
    const property = fc.property(fc.nat(whole.length - 1), fc.nat(255), (index, byte) => {
      let outcome;
      try {
        outcome = unpackArchive(Uint8Array.from(whole).with(index, byte), "c.tgz");
      } catch (error) {
        outcome = error;
      }
      expect([Map, Failure]).toContain(outcome.constructor);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("limits", () => {
  test("a file is refused by its header alone", () => {
    const header = gzipSync(entry("c/big", "", { size: LIMITS.fileBytes + 1 }));
    expect(() => unpack(header)).toThrow("the file c.tgz/c/big exceeds the limit of 5 MiB");
  });

  test("a bomb is refused at the limit, and the rest is not inflated", () => {
    const member = gzipSync(entry("c/a", Buffer.alloc(LIMITS.fileBytes)));
    expect(() => unpack(Buffer.concat(Array(4000).fill(member)))).toThrow("exceeds the limit of 100 MiB");
  });

  test("entries count even if they are empty", () => {
    const folders = Buffer.concat(Array(LIMITS.archiveEntries + 1).fill(entry("c/a/", "", { type: "5" })));
    expect(() => unpack(pack(folders))).toThrow("exceeds the limit of 20,000 files and folders");
  });

  test("input that inflates to nothing", () => {
    const endlessName = Buffer.concat([Buffer.from([0x1f, 0x8b, 8, 8, 0, 0, 0, 0, 0, 0]), Buffer.alloc(50e6, "a")]);
    expect(() => unpack(endlessName)).toThrow("damaged");
    expect(() => unpack(Buffer.concat(Array(100_000).fill(gzipSync(""))))).toThrow("damaged");
  });
});
