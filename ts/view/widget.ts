// The browser's end of the notebook widget. The kernel's end is python/tabsight/_widget.py.
import "../element.js";
import type { TabsightReportElement } from "../element.js";

interface Piece {
  view: string;
  isLast: boolean;
}

type OnPiece = (piece: Piece, buffers: DataView<ArrayBuffer>[]) => void;

/** The part of anywidget's model that is used. */
interface Model {
  get(trait: "_name"): string;
  get(trait: "_options"): TabsightReportElement["options"];
  on(event: "msg:custom", listener: OnPiece): void;
  off(event: "msg:custom", listener: OnPiece): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
}

/** Notebook servers drop a message of more than about 10 MB. */
const PIECE_BYTES = 4 * 2 ** 20;

function receiveTable(model: Model, view: string): Promise<File> {
  const pieces: Blob[] = [];
  return new Promise((resolve) => {
    const onPiece: OnPiece = (piece, buffers) => {
      if (piece.view !== view) return;
      pieces.push(new Blob(buffers));
      if (!piece.isLast) return;
      model.off("msg:custom", onPiece);
      resolve(new File(pieces, model.get("_name")));
    };
    model.on("msg:custom", onPiece);
    model.send({ kind: "send-table", view });
  });
}

function sendReport(model: Model, view: string, report: object): void {
  const bytes = new TextEncoder().encode(JSON.stringify(report));
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    model.send({ kind: "report", view, isLast: end >= bytes.length }, undefined, [bytes.slice(start, end).buffer]);
  }
}

/** JupyterLab and VS Code each have a theme of their own, which need not be the system's. */
function hostTheme(): string {
  const { jpThemeLight, vscodeThemeKind } = document.body.dataset;
  if (jpThemeLight) return jpThemeLight === "true" ? "light" : "dark";
  if (vscodeThemeKind) return vscodeThemeKind.endsWith("light") ? "light" : "dark";
  return "auto";
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  // One widget can be shown in several places, and each asks for the table by itself.
  const view = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const element = document.createElement("tabsight-report");
  element.setAttribute("theme", hostTheme());
  element.toggleAttribute("no-picker", true);
  // Or the notebook would take keys typed in the search box for its own shortcuts.
  element.dataset.lmSuppressShortcuts = "true";
  element.options = model.get("_options");
  element.addEventListener("tabsight-report", ({ detail }) => sendReport(model, view, detail));
  element.addEventListener("tabsight-error", ({ detail: { code, message } }) =>
    model.send({ kind: "error", error: { code, message } }),
  );
  element.source = receiveTable(model, view);
  el.append(element);
  return () => {
    element.source = undefined;
  };
}

export default { render };
