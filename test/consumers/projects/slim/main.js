import { hostAssets, profile } from "tabsight/slim";
import "tabsight/slim/element";
import worker from "tabsight/slim/worker.js?url";
import core from "tabsight/wasm/core.wasm?url";

hostAssets({ worker, wasm: () => core });
window.profile = profile;
document.body.append(document.createElement("tabsight-report"));
