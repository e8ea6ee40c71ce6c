/** Orders with something for each kind of picture: a sum, a gap, a placeholder, a correlation and missing cells. */
export function ordersCsv(rows = 600, separator = ",") {
  let state = 1;
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  const lines = [["id", "day", "region", "net", "tax", "total", "weight", "freight", "note"]];
  for (let row = 0; row < rows; row++) {
    const day = new Date(Date.UTC(2020, 0, 1 + (row % 5000) + (row > 300 ? 9 : 0))).toISOString().slice(0, 10);
    const [net, tax, weight] = [100 + random(900), random(80), 10 + random(4000) / 100];
    const freight = (weight * 2 + random(900) / 100).toFixed(2);
    const region = ["north", "south", "Zürich", "東京"][random(4)];
    const note = random(3) ? "" : ["gift", "rush", "repeat"][random(3)];
    lines.push([row + 1, day, region, net, tax, net + tax, random(25) ? weight.toFixed(2) : -999, freight, note]);
  }
  return `${lines.map((cells) => cells.join(separator)).join("\n")}\n`;
}

export const csvFile = (text, name = "orders.csv") => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
