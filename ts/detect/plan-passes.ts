import { TabsightError } from "../errors/tabsight-error.js";
import { unknownName } from "../errors/unknown-name.js";
import { BUDGETS, type Budget, type Detector } from "./detector.js";
import { DETECTORS } from "./registry.js";

export interface PassPlan {
  /** Every detector that coverage speaks of. */
  known: readonly Detector[];
  /** Those whose findings are reported. */
  chosen: ReadonlySet<Detector>;
  /** The chosen ones and their prerequisites, each after all that it needs. */
  order: readonly Detector[];
  /** Why a known detector is not chosen. */
  whyNot(detector: Detector): string;
}

const BUILT_IN: readonly Detector[] = DETECTORS;

/** The ids that `detectors` accepts. */
export const availableDetectors = (): string[] => BUILT_IN.map(({ id }) => id);

export const builtInDetector = (id: string): Detector | undefined => BUILT_IN.find((detector) => detector.id === id);

function resolve(choice: string | Detector): Detector {
  if (typeof choice !== "string") return choice;
  const detector = builtInDetector(choice);
  if (detector) return detector;
  throw unknownName("INVALID_OPTION", "detector", choice, availableDetectors(), "detectors");
}

const isWithin = (budget: Budget, { budget: least }: Detector): boolean =>
  least !== "on-request" && BUDGETS.indexOf(least) <= BUDGETS.indexOf(budget);

export function planPasses(budget: Budget, choices?: readonly (string | Detector)[]): PassPlan {
  const chosen = new Set(choices?.map(resolve) ?? BUILT_IN.filter((detector) => isWithin(budget, detector)));
  const order = new Set<Detector>();
  const add = (detector: Detector): void => {
    if (order.has(detector)) return;
    detector.needs?.forEach(add);
    order.add(detector);
  };
  for (const detector of new Set([...BUILT_IN, ...chosen])) if (chosen.has(detector)) add(detector);
  const known = [...new Set([...BUILT_IN, ...order])];
  const clash = known.find(({ id }, position) => known.findIndex((other) => other.id === id) < position);
  if (clash) {
    const message = `Two detectors have the id ${JSON.stringify(clash.id)}. Give yours another.`;
    throw new TabsightError("INVALID_OPTION", message, { option: "detectors" });
  }
  const whyNot = (detector: Detector): string => {
    if (choices) return "not in the detectors asked for";
    return detector.budget === "on-request" ? "runs only on request" : `not in the ${budget} budget`;
  };
  return { known, chosen, order: [...order], whyNot };
}
