// What the element needs to profile a file. It is loaded apart, so that a page with an empty drop zone stays light.
export { check } from "../../checks/check.js";
export { releaseWorkers } from "../../pool/pool.js";
export { findingRows } from "../../profile/finding-rows.js";
export { profile } from "../../profile/profile.js";
export { openTable } from "../../table/open-table.js";
export { rehearse } from "./rehearse.js";
