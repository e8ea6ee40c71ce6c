import type { FindingOf } from "../detect/finding.js";
import type { ChangeKind } from "./change.js";
import type { columnRetyped } from "./changes/column-retyped.js";
import type { distributionChange, periodChange, rangeChange } from "./changes/distribution-change.js";
import type { duplicatesChange } from "./changes/duplicates-change.js";
import type { formatChange } from "./changes/format-change.js";
import type { labelsChanged, mixChange } from "./changes/labels-changed.js";
import type { labelsRespelled } from "./changes/labels-respelled.js";
import type { columnsAdded, columnsDropped, columnsMoved, columnsRenamed } from "./changes/layout.js";
import type { missingChange, placeholderChange } from "./changes/missing-change.js";
import type { ruleBroken } from "./changes/rule-broken.js";
import type { scaleChange } from "./changes/scale-change.js";
import type { tableEmptied } from "./changes/table-emptied.js";

type FindingFrom<Some> = Some extends ChangeKind<infer Kind, infer Details> ? FindingOf<Kind, Details> : never;

/** A finding of `compare`. Its `kind` tells the type of its evidence. */
export type Change = FindingFrom<
  | typeof tableEmptied
  | typeof columnsDropped
  | typeof columnsAdded
  | typeof columnsRenamed
  | typeof columnsMoved
  | typeof columnRetyped
  | typeof missingChange
  | typeof placeholderChange
  | typeof labelsRespelled
  | typeof labelsChanged
  | typeof mixChange
  | typeof formatChange
  | typeof scaleChange
  | typeof rangeChange
  | typeof distributionChange
  | typeof periodChange
  | typeof duplicatesChange
  | typeof ruleBroken
>;
