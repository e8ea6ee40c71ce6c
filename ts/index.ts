export { type ErrorCode, TabsightError } from "./errors/tabsight-error.js";
