import { describe, expect, test } from "vitest";
import { findingRows, profile } from "../../ts/index.js";
import { csv, refusal } from "./read-text.js";

const PEOPLE = {
  names: ["name", "age", "city"],
  values: [
    ["Ann", "Bob"],
    [31, 42],
    ["Oslo", "Rome"],
  ],
};
const CLEAN = "name,age,city\nAnn,31,Oslo\nBob,42,Rome\n";

describe("a file reads like a clean one", () => {
  test.each([
    ["semicolons", CLEAN.replaceAll(",", ";")],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["pipes", CLEAN.replaceAll(",", "|")],
    ["a space after each separator", CLEAN.replaceAll(",", ", ")],
    ["a space before each quote", CLEAN.replace(/\w+/g, '"$&"').replaceAll(",", ", ")],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["no last line end", CLEAN.trim()],
    ["DOS's end-of-file mark", `${CLEAN}\x1a`],
    ["a byte-order mark", `\ufeff${CLEAN}`],
    ["Excel's sep= line", `sep=;\r\n${CLEAN.replaceAll(",", ";")}`],
    ["a title", `People\n${CLEAN}`],
    ["a title with a comma", `People, 2024\n\n${CLEAN.replaceAll(",", ";")}`],
    ["a padded title", `People,,\n,,\n${CLEAN}`],
    ["export details", `Exported,2024-01-31\nBy,Kim\n${CLEAN}`],
    ["padded export details", `Exported,2024-01-31,\nBy,Kim,\n,,\n${CLEAN}`],
    ["padded export details and no blank row", `Exported,2024-01-31,\nBy,Kim,\n${CLEAN}`],
    ["comments", `${'# a "long, odd; note\n'.repeat(300)}#\n# the end\n${CLEAN}`],
    ["blank lines", `\n\n${CLEAN.replaceAll("\n", "\n \n")},,\n"","",""\n`],
    ["trailing separators", CLEAN.replaceAll("\n", ",,\n")],
    ["a separator after the header alone", CLEAN.replace("\n", ",\n")],
    ["a separator after every row but the header", CLEAN.replace(/(Oslo|Rome)/g, "$1,")],
    ["spaces after names", CLEAN.replace("name,age", "name ,age ")],
  ])("with %s", async (_, text) => {
    const table = await csv(text);
    expect(table).toMatchObject(PEOPLE);
    expect(table.notes).toEqual({});
    expect(await csv(text, table.source.read)).toEqual(table);
  });
});

describe("the header", () => {
  test.each([
    ["1,a\n2,b\n", ["column_1", "column_2"]],
    ["?,5\n1,6\n2,7\n", ["column_1", "column_2"]],
    ["term,(1),(2)\nage,0.5,0.25\n", ["term", "(1)", "(2)"]],
    ["a,b\n", ["a", "b"]],
    ["a,b\nx,y\n", ["a", "b"]],
    [",name\n0,x\n1,y\n", ["column_1", "name"]],
    ["country,2019,2020\nPeru,1.5,2\nChad,3,4\n", ["country", "2019", "2020"]],
    ["0,1,2\n0.5,1.5,2\n", ["0", "1", "2"]],
    [",0,1,2\n0,27,29,10\n1,59,53,14\n2,28,32,14\n", ["column_1", "0", "1", "2"]],
    ["z,\nw,4\n", ["z", "column_2"]],
    [",,c\nx,y,z\nu,v,w\n", ["column_1", "column_2", "c"]],
    ["#,name\n1,x\n", ["#", "name"]],
    ["x,x,x_1\n1,a,2\n", ["x", "x_2", "x_1"]],
    ["index,__proto__,constructor,2024\n1,2,3,4\n", ["index", "__proto__", "constructor", "2024"]],
    ['\ufeff"a,b",c\n1,2\n', ["a,b", "c"]],
    ["name,tags\nx,a;b\ny,c;d\n", ["name", "tags"]],
    ["id;price, net\n1;2,5\n2;3\n", ["id", "price, net"]],
    ["name\nSmith, Ann\nDoe, Bob\n", ["name"]],
    ["tags\na|b\nc|d\n", ["tags"]],
    ["amount\n1,234\n1,234,567\n", ["amount"]],
    ["sales\nitem;sum\nx;1\n", ["item", "sum"]],
    ["price\n1,5\n2,25\n", ["price"]],
    ["note\nplain\nwith, comma\nplain\n", ["note"]],
    ["a,b\n1,2\n3,4\n\nc,d\n5,6\n", ["a", "b"]],
  ])("of %j gives %j", async (text, names) => {
    expect((await csv(text)).names).toEqual(names);
  });

  test("can be declared, and so can the lines above it", async () => {
    expect((await csv("1,2\n3,4\n", { header: true })).names).toEqual(["1", "2"]);
    expect((await csv("a,,\nx,y,z\n", { header: false })).rowCount).toBe(2);
    expect((await csv(`"odd,1,2\nx,y,z\n${CLEAN}`, { skipRows: 2 })).names).toEqual(PEOPLE.names);
  });

  test("that was renamed or skipped is reported", async () => {
    const { source } = await csv("Title\n\nx,x\n1,2\n\n,\n");
    expect(source.renamedColumns).toEqual([{ position: 1, from: "x", to: "x_2" }]);
    expect(source.skippedRows).toEqual({ aboveHeader: 2, blank: 2 });
  });

  test("that was trimmed is reported in a read for cleaning", async () => {
    const { source } = await csv(" a ,b\n1,2\n", {}, { asText: true });
    expect(source.renamedColumns).toEqual([{ position: 0, from: " a ", to: "a" }]);
  });
});

describe("rows", () => {
  test("with too few or too many fields are kept and reported with their lines", async () => {
    const { values, notes } = await csv('a,b\n1,"x\ny"\n2\n\n3,z,extra\n4,w\n');
    expect(values).toEqual([
      [1, 2, 3, 4],
      ["x\ny", null, "z", "w"],
      [null, null, "extra", null],
    ]);
    const examples = [
      { row: 1, line: 4, fields: 1 },
      { row: 2, line: 6, fields: 3 },
    ];
    expect(notes.malformedRows).toEqual({ expectedFields: 2, short: 1, long: 1, rows: Uint32Array.of(1, 2), examples });
  });

  test("that are malformed can all be listed from the finding", async () => {
    const bytes = Buffer.from(`a,b\n${"1,2\n1,2\n3\n".repeat(50)}`);
    const { findings } = await profile(bytes, { budget: "quick" });
    const { count, rows } = await findingRows(
      bytes,
      findings.find(({ kind }) => kind === "malformed-rows"),
    );
    expect([count, rows.at(-1).line]).toEqual([50, 151]);
  });

  test("with very many fields lose none", async () => {
    const fields = Array.from({ length: 100 }, (_, position) => `v${position}`);
    const { values } = await csv(`a,b\nx,y\nx,y\n${fields}\n`);
    expect(values).toHaveLength(34);
    expect(values.map((cells) => cells[2]).join()).toBe(fields.join());
  });

  test("are mapped to their lines", async () => {
    expect((await csv('T\na,b\n1,"x\r\ny"\n2,z\n\n3,z\n4,z\n')).lineMap).toEqual({ rows: [0, 1, 2], lines: [3, 5, 7] });
  });

  test("may have line breaks in quotes that follow a space", async () => {
    expect((await csv('a, b\n1, "x\ny\n"\n2, z')).values[1]).toEqual(["x\ny\n", "z"]);
  });

  test("keep a stray quote as a character", async () => {
    const { values } = await csv('a,b\n5" pipe,1\n"big" one,2\n"open,3\n"x",4\n');
    expect(values[0]).toEqual(['5" pipe', '"big" one', '"open', "x"]);
  });

  test("of one column write a missing value as a pair of quotes", async () => {
    expect((await csv('x\n1\n""\n\n2\n')).values).toEqual([[1, null, 2]]);
  });

  test("that end inside quotes are refused, unless quotes are turned off", async () => {
    const text = `a,b\n${"1,2\n".repeat(200)}3,"cut`;
    await expect(csv(text)).rejects.toMatchObject(refusal("MALFORMED_FILE", /line 202.*read\.quote/));
    expect((await csv(text, { quote: "" })).values[1].at(-1)).toBe('"cut');
  });
});

describe("encodings", () => {
  const legacy = Buffer.from("name,price\nplain,1\ncaf\xe9 \x80,2\n", "latin1");

  test("UTF-16 is read by its byte-order mark", async () => {
    const little = Buffer.from(`\ufeff${CLEAN}`, "utf16le");
    expect(await csv(little)).toMatchObject({ ...PEOPLE, source: { read: { encoding: "utf-16le" } } });
    expect(await csv(Buffer.from(little).swap16())).toMatchObject(PEOPLE);
  });

  test("invalid bytes are refused with their line and the option", async () => {
    await expect(csv(legacy)).rejects.toMatchObject(refusal("INVALID_ENCODING", /Line 3 .*read\.encoding/));
    await expect(csv(Buffer.from("a,\xe9\n1,2\n", "latin1"))).rejects.toMatchObject(
      refusal("INVALID_ENCODING", /Line 1 /),
    );
    await expect(csv(legacy, { encoding: "shift_jis" })).rejects.toMatchObject(refusal("INVALID_ENCODING", /Line 3 /));
  });

  test("the option reads them, euro sign included", async () => {
    expect((await csv(legacy, { encoding: "windows-1252" })).values[0][1]).toBe("café €");
    await expect(csv(legacy, { encoding: "martian" })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  });
});

describe("limits", () => {
  test.each(["", "\n \n", "\ufeff", ",,\n,,\n"])("%j is empty", async (text) => {
    await expect(csv(text)).rejects.toMatchObject({ code: "EMPTY_INPUT" });
  });

  test.each(["maxRows", "maxColumns"])("%s is refused just past its value", async (limit) => {
    const text = "a,b\n1,2\n3,4\n";
    expect((await csv(text, {}, { limits: { [limit]: 2 } })).rowCount).toBe(2);
    await expect(csv(text, {}, { limits: { [limit]: 1 } })).rejects.toMatchObject({ option: `limits.${limit}` });
  });

  test("short rows under a very wide header are refused before they fill memory", async () => {
    const header = Array.from({ length: 19_000 }, (_, position) => `c${position}`);
    await expect(csv(`${header}\n${"1\n".repeat(1_000_000)}`)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  });

  test("a cell far larger than a block is read whole", async () => {
    const cell = "word, word\n".repeat(50_000);
    const { values } = await csv(`a,b\n1,"${cell}"\n2,x\n`, {}, { blockBytes: 50_000 });
    expect(values[1]).toEqual([cell, "x"]);
  });
});
