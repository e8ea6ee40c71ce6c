// Dates as ISO 8601 text, by integer arithmetic, so that neither the time zone nor the range of `Date` matters.

export const MICROSECONDS_PER_DAY = 86_400_000_000;

/** The Gregorian calendar repeats after 400 years, which lets `Date` serve any year. */
const DAYS_PER_ERA = 146_097;
const NANOSECONDS_PER_DAY = 86_400_000_000_000n;

const pad = (value: number | bigint, width: number): string => String(value).padStart(width, "0");

/** Year, month and day of the month, from days since 1970-01-01. */
export function civilDate(days: number): [number, number, number] {
  const era = Math.floor(days / DAYS_PER_ERA);
  const date = new Date((days - era * DAYS_PER_ERA) * 86_400_000);
  return [date.getUTCFullYear() + era * 400, date.getUTCMonth() + 1, date.getUTCDate()];
}

export function isoDate(days: number): string {
  const [year, month, day] = civilDate(Math.floor(days));
  const yearText = year >= 0 && year <= 9999 ? pad(year, 4) : (year < 0 ? "-" : "+") + pad(Math.abs(year), 6);
  return `${yearText}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** `HH:MM:SS`, with as many groups of three decimals as the value needs. */
function isoClock(nanoseconds: bigint): string {
  const seconds = Number(nanoseconds / 1_000_000_000n);
  const fraction = pad(nanoseconds % 1_000_000_000n, 9).replace(/(000)+$/, "");
  const clock = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return clock.map((part) => pad(part, 2)).join(":") + (fraction && `.${fraction}`);
}

export function isoDatetime(nanoseconds: bigint, zoned: boolean): string {
  const clock = ((nanoseconds % NANOSECONDS_PER_DAY) + NANOSECONDS_PER_DAY) % NANOSECONDS_PER_DAY;
  return `${isoDate(Number((nanoseconds - clock) / NANOSECONDS_PER_DAY))}T${isoClock(clock)}${zoned ? "Z" : ""}`;
}
