// Arrow's integration JSON, turned into the cells that tabsight should give. It shares no code with the readers.

const DIGITS = { SECOND: 0, MILLISECOND: 3, MICROSECOND: 6, NANOSECOND: 9 };

/** Parses the file with its 64-bit integers kept exact. */
export const parseIntegrationJson = (text) =>
  JSON.parse(
    text.replace(/"(?:[^"\\]|\\.)*"|(?<![\d.])-?\d{16,}(?![\d.eE])/g, (token) =>
      token[0] === '"' ? token : `"${token}"`,
    ),
  );

/** A tagged value: `{ scaled, scale }`, `{ nanoseconds }`, `{ clock }`, `{ days }`, `{ hex }` and so on. */
export function expectedValue(field, column, row, dictionaries) {
  if (column.VALIDITY?.[row] === 0 || field.type.name === "null") return null;
  if (field.dictionary) {
    const entries = dictionaries.find(({ id }) => id === field.dictionary.id).data.columns[0];
    return expectedValue({ ...field, dictionary: undefined }, entries, Number(column.DATA[row]), dictionaries);
  }
  const { type, children } = field;
  const child = (position, place) => expectedValue(children[position], column.children[position], place, dictionaries);
  const items = (start, end) => Array.from({ length: end - start }, (_, item) => child(0, start + item));
  const stored = column.DATA?.[row];
  const nanoseconds = () => BigInt(stored) * 10n ** BigInt(9 - DIGITS[type.unit]);
  switch (type.name) {
    case "bool":
      return Boolean(stored);
    case "int":
      return { scaled: BigInt(stored), scale: 0 };
    case "decimal":
      return { scaled: BigInt(stored), scale: type.scale };
    case "duration":
      return { scaled: BigInt(stored), scale: DIGITS[type.unit] };
    case "floatingpoint":
      return type.precision === "DOUBLE" ? stored : Math.fround(stored);
    case "utf8":
    case "largeutf8":
      return stored;
    case "binary":
    case "largebinary":
      return stored.toLowerCase();
    case "fixedsizebinary": {
      const isUuid = field.metadata?.some(({ value }) => value === "arrow.uuid");
      return isUuid ? stored.toLowerCase().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-") : stored.toLowerCase();
    }
    case "utf8view":
    case "binaryview": {
      const { INLINED, SIZE, OFFSET, BUFFER_INDEX } = column.VIEWS[row];
      const hex = INLINED ?? column.VARIADIC_DATA_BUFFERS[BUFFER_INDEX].slice(2 * OFFSET, 2 * (OFFSET + SIZE));
      return type.name === "binaryview" ? hex.toLowerCase() : (INLINED ?? Buffer.from(hex, "hex").toString());
    }
    case "date":
      return { instant: type.unit === "DAY" ? BigInt(stored) * 86_400_000_000_000n : nanoseconds() };
    case "timestamp":
      return { instant: nanoseconds() };
    case "time":
      return { clock: nanoseconds() };
    case "interval": {
      const {
        months = 0,
        days = 0,
        milliseconds = 0,
        nanoseconds: rest = 0,
      } = stored.days === undefined ? { months: stored } : stored;
      const parts = { months, days, nanoseconds: BigInt(milliseconds) * 1_000_000n + BigInt(rest) };
      return { members: Object.entries(parts).map(([name, part]) => [name, { scaled: BigInt(part), scale: 0 }]) };
    }
    case "list":
    case "largelist":
      return items(Number(column.OFFSET[row]), Number(column.OFFSET[row + 1]));
    case "fixedsizelist":
      return items(row * type.listSize, (row + 1) * type.listSize);
    case "map":
      return {
        members: items(column.OFFSET[row], column.OFFSET[row + 1]).map(({ members }) =>
          members.map(([, part]) => part),
        ),
      };
    case "struct":
      return { members: children.map(({ name }, position) => [name, child(position, row)]) };
    case "union": {
      const position = type.typeIds.indexOf((column.TYPE_ID ?? column.TYPE)[row]);
      const value = child(position, column.OFFSET?.[row] ?? row);
      return value === null ? null : { members: [[children[position].name, value]] };
    }
    default:
      throw new Error(`No expectation for ${type.name}`);
  }
}

function clockNanoseconds(text) {
  const [, hours, minutes, seconds, fraction = ""] = /^(\d+):(\d\d):(\d\d)(?:\.(\d+))?Z?$/.exec(text);
  return BigInt((hours * 60 + Number(minutes)) * 60 + Number(seconds)) * 10n ** 9n + BigInt(fraction.padEnd(9, "0"));
}

function unscaled(cell, scale) {
  const plain =
    typeof cell === "number" ? cell.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 }) : cell;
  const [whole, fraction = ""] = plain.split(".");
  return BigInt(whole + fraction.padEnd(scale, "0"));
}

/** Whether a cell, or a part of a nested cell's parsed JSON, is the expected value. */
export function matches(cell, expected) {
  if (cell === null || expected === null || typeof expected !== "object") return cell === expected;
  if (Array.isArray(expected)) {
    return cell.length === expected.length && expected.every((item, place) => matches(cell[place], item));
  }
  if ("scaled" in expected) return unscaled(cell, expected.scale) === expected.scaled;
  if ("clock" in expected) return clockNanoseconds(cell) === expected.clock;
  if ("instant" in expected) {
    const [day, clock = "00:00:00"] = cell.split("T");
    return BigInt(Date.parse(`${day}T00:00Z`)) * 1_000_000n + clockNanoseconds(clock) === expected.instant;
  }
  // Parsing keeps only the last value of a repeated key.
  const members = new Map(expected.members);
  return Object.keys(cell).length === members.size && [...members].every(([key, value]) => matches(cell[key], value));
}
