import { createElement, useState } from "react";
import "tabsight/element";

export function Upload() {
  const [file, setFile] = useState();
  const [report, setReport] = useState();
  return createElement(
    "main",
    null,
    createElement("input", { type: "file", id: "file", onChange: (event) => setFile(event.target.files[0]) }),
    createElement("tabsight-report", { source: file, "ontabsight-report": (event) => setReport(event.detail) }),
    report && createElement("output", null, `${report.overview.rowCount} rows`),
  );
}
