import { strToU8, zipSync } from "fflate";

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/** Excel's own formats: general, date, date and time, time of day, duration. */
const FORMAT_IDS = [0, 14, 22, 21, 46];

const styled = (style) => (serial) => ({ xml: `s="${style}"><v>${serial}</v>` });
export const [date, datetime, time, duration] = [1, 2, 3, 4].map(styled);
export const error = (text) => ({ xml: `t="e"><v>${text}</v>` });

function cellXml(value) {
  if (typeof value === "string") return `t="inlineStr"><is><t xml:space="preserve">${value}</t></is>`;
  return value.xml ?? `t="${typeof value === "boolean" ? "b" : "n"}"><v>${Number(value)}</v>`;
}

function sheetXml({ rows = [], extra = "" }) {
  const cell = (value, column, row) =>
    value === null ? "" : `<c r="${"ABCDEFGH"[column]}${row + 1}" ${cellXml(value)}</c>`;
  const xml = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`,
  );
  return `<worksheet><sheetData>${xml.join("")}${extra}</sheetData></worksheet>`;
}

const relationships = (targets) =>
  `<Relationships>${targets.map(([type, target], id) => `<Relationship Id="r${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/** An xlsx file. Each sheet has a `name`, `rows`, and perhaps a `state` and `extra` XML after its rows. */
export function workbook(sheets, { is1904 = false } = {}) {
  const list = sheets.map(
    ({ name, state = "visible" }, id) => `<sheet name="${name}" sheetId="${id + 1}" state="${state}" r:id="r${id}"/>`,
  );
  const files = [
    ["_rels/.rels", relationships([["officeDocument", "xl/workbook.xml"]])],
    [
      "xl/workbook.xml",
      `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${Number(is1904)}"/><sheets>${list.join("")}</sheets></workbook>`,
    ],
    ["xl/_rels/workbook.xml.rels", relationships(sheets.map((_, id) => ["worksheet", `worksheets/sheet${id}.xml`]))],
    [
      "xl/styles.xml",
      `<styleSheet><cellXfs>${FORMAT_IDS.map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    ],
    ...sheets.map((sheet, id) => [`xl/worksheets/sheet${id}.xml`, sheetXml(sheet)]),
  ];
  return zipSync(Object.fromEntries(files.map(([path, xml]) => [path, strToU8(xml)])));
}
