import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Upload } from "./upload.js";

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <StrictMode>
    <Upload />
  </StrictMode>,
);
