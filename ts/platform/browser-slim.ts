export * from "../index.js";
export { type AssetUrls, hostAssets } from "./browser-hosted.js";
