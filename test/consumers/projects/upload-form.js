// What each consumer does: the element for its user, and the library for itself.
import { profile } from "tabsight";
import "tabsight/element";

window.profile = profile;
document.body.append(document.createElement("tabsight-report"));
