import { createElement } from "react";
import { renderToString } from "react-dom/server";
import "tabsight";
import "tabsight/slim";
import { Upload } from "../react/upload.js";

console.log(renderToString(createElement(Upload)));
