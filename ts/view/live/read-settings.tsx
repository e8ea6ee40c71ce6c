import type { JSX } from "preact";
import type { SourceInfo } from "../../read/raw-table.js";
import type { ReadOptions } from "../../read/read-options.js";
import { Choice } from "../parts/choice.js";

type Value = string | number | boolean | undefined;

interface Setting {
  key: Exclude<keyof ReadOptions, "missing" | "types">;
  label: string;
  options: [string, Value][];
}

const named = (names: string[]): [string, Value][] => names.map((name) => [name, name]);

const ENCODINGS =
  "utf-8 utf-16le utf-16be windows-1252 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 " +
  "windows-1256 windows-1257 windows-1258 windows-874 iso-8859-2 iso-8859-15 koi8-r macintosh shift_jis euc-jp " +
  "gb18030 big5 euc-kr";

// biome-ignore format: a table reads best with a row to a line.
const settingsOf = (sheets: string[] = []): Setting[] => [
  { key: "sheet", label: "Sheet", options: named(sheets) },
  { key: "delimiter", label: "Separator", options: [["comma", ","], ["semicolon", ";"], ["tab", "\t"], ["pipe", "|"], ["space", " "]] },
  { key: "quote", label: "Quotes", options: [["double", '"'], ["single", "'"], ["none", ""]] },
  { key: "skipRows", label: "Lines to skip", options: Array.from({ length: 21 }, (_, count) => [String(count), count]) },
  { key: "header", label: "First row", options: [["column names", true], ["data", false]] },
  { key: "encoding", label: "Encoding", options: named(ENCODINGS.split(" ")) },
  { key: "decimal", label: "Decimals", options: [["1.5", "."], ["1,5", ","]] },
  { key: "dayFirst", label: "Dates", options: [["day first", true], ["month first", false]] },
  { key: "yearFirst", label: "Short years", options: [["first", true], ["last", false]] },
];

/** The settings that mean something for a format. */
export const settingKeysOf = ({ format }: SourceInfo): string[] =>
  format === "csv"
    ? ["delimiter", "quote", "skipRows", "header", "encoding", "decimal", "dayFirst", "yearFirst"]
    : format === "xlsx"
      ? ["sheet", "skipRows", "header", "decimal", "dayFirst", "yearFirst"]
      : [];

interface ReadSettingsProps {
  keys: string[];
  /** What was chosen or detected. A setting that is in neither shows as automatic. */
  read: ReadOptions;
  sheets?: string[];
  onChange(read: ReadOptions): void;
}

export function ReadSettings({ keys, read, sheets, onChange }: ReadSettingsProps): JSX.Element {
  return (
    <div class="settings">
      {settingsOf(sheets)
        .filter(({ key, options }) => keys.includes(key) && options.length > 0)
        .map(({ key, label, options }) => {
          const value = read[key];
          const isListed = value === undefined || options.some((option) => option[1] === value);
          return (
            <Choice<Value>
              key={key}
              label={label}
              options={[["automatic", undefined], ...(isListed ? [] : [[String(value), value] as const]), ...options]}
              value={value}
              onChoose={(chosen) => onChange({ [key]: chosen })}
            />
          );
        })}
    </div>
  );
}
