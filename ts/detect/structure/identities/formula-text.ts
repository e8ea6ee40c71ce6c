// Writes a formula as a person would: shared factors pulled out, additions before subtractions.
import type { Formula, Term } from "../recount/count-identities.js";

const POWERS = ["", "", "²", "³"];
/** A weight with up to this many decimal places is shown whole. A longer one was only fitted, and is cut short. */
const MOST_PLACES = 8;
const FITTED_DIGITS = 7;

const numberText = (value: number): string =>
  String(Number(value.toFixed(MOST_PLACES)) === value ? value : Number(value.toPrecision(FITTED_DIGITS)));

/** A third reads better as a division than as 0.3333333. */
function wholeInverse(weight: number): number | undefined {
  const inverse = Math.round(1 / weight);
  return inverse > 2 && 1 / inverse === weight && numberText(weight).length > 5 ? inverse : undefined;
}

/** The parts multiplied together, and by a positive weight. */
function weighted(weight: number, parts: string[]): string {
  if (parts.length === 0) return numberText(weight);
  const inverse = wholeInverse(weight);
  if (inverse) return `${parts.join(" × ")} / ${inverse}`;
  return [...(weight === 1 ? [] : [numberText(weight)]), ...parts].join(" × ");
}

function factorTexts({ factors, previous }: Pick<Term, "factors" | "previous">, names: readonly string[]): string[] {
  return [...new Set(factors)].map((at) => {
    const power = factors.filter((other) => other === at).length;
    return `${previous ? "the previous " : ""}${names[at]}${POWERS[power] ?? `^${power}`}`;
  });
}

function sumText(terms: readonly Term[], names: readonly string[]): string {
  // A constant goes last, but for `1 + rate` and where nothing else is positive.
  const constantLeads = isOnePlus(terms) || terms.every(({ weight, factors }) => weight < 0 || factors.length === 0);
  function rank({ weight, factors, previous }: Term): number {
    if (factors.length === 0) return constantLeads && weight > 0 ? 0 : 5;
    return (weight < 0 ? 3 : 1) + (previous || factors.length > 1 ? 0 : 1);
  }
  return [...terms]
    .sort((a, b) => rank(a) - rank(b) || (a.factors[0] ?? -1) - (b.factors[0] ?? -1))
    .map((term, at) => {
      const sign = term.weight < 0 ? ["-", " - "] : ["", " + "];
      return sign[Math.min(at, 1)] + weighted(Math.abs(term.weight), factorTexts(term, names));
    })
    .join("");
}

const isOne = ({ weight, factors }: Term): boolean => weight === 1 && factors.length === 0;

const isOnePlus = (terms: readonly Term[]): boolean => terms.length === 2 && terms.some(isOne);

/** The weight and the factors that every term has. */
function commonPart(terms: readonly Term[]): Term {
  const [shortest] = [...terms].sort((a, b) => a.factors.length - b.factors.length);
  const isShared = (at: number): boolean => terms.every(({ factors, previous }) => !previous && factors.includes(at));
  const size = Math.abs(shortest.weight);
  const weight = terms.every((term) => Math.abs(term.weight) === size) ? size : 1;
  return { weight, factors: [...new Set(shortest.factors)].filter(isShared) };
}

/** `isOperand` asks for brackets round a sum. */
function expressionText(terms: readonly Term[], names: readonly string[], isOperand: boolean): string {
  if (terms.length === 1) return sumText(terms, names);
  const common = commonPart(terms);
  const rest = terms.map(({ weight, factors, previous }) => ({
    weight: weight / common.weight,
    factors: factors.filter((at, place) => !common.factors.includes(at) || factors.indexOf(at) !== place),
    previous,
  }));
  const sum = sumText(rest, names);
  if (isOne(common)) return isOperand ? `(${sum})` : sum;
  return weighted(common.weight, [...factorTexts(common, names), `(${sum})`]);
}

/** The computed column is the last of the names. */
export function formulaText({ terms, divisor }: Pick<Formula, "terms" | "divisor">, names: readonly string[]): string {
  const target = names[names.length - 1];
  const constant = terms.find(({ factors }) => factors.length === 0);
  const isRemainder = terms.every((term) => term === constant || (term.weight === -1 && term.factors.length === 1));
  if (constant && isRemainder && divisor.length === 0 && terms.length > 2) {
    return `${names.join(" + ")} = ${numberText(constant.weight)}`;
  }
  const above = `${target} = ${expressionText(terms, names, divisor.length > 0)}`;
  if (divisor.length === 0) return above;
  const below = expressionText(divisor, names, true);
  const isProduct = divisor.length === 1 ? new Set(divisor[0].factors).size > 1 : !isOne(commonPart(divisor));
  return `${above} / ${isProduct ? `(${below})` : below}`;
}
