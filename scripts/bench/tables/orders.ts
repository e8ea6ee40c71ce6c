import type { Shape } from "./shape.js";

const LABELS = {
  status: "['delivered', 'shipped', 'processing', 'cancelled', 'returned']",
  category: "['Electronics', 'Home and garden', 'Clothing', 'Books', 'Toys', 'Sports', 'Grocery', 'Beauty']",
};

/** The mixed table: 5 integer, 6 float, 5 text, 2 date, 1 datetime and 1 boolean column, 6 of them nearly unique. */
export const orders = (rows: number): Shape => ({
  name: "orders",
  rows,
  columns: [
    ["order_id", "1000000 + i"],
    ["customer_id", "1 + skewed(i, 1, 200000)"],
    ["product_id", "1 + skewed(i, 2, 5000)"],
    ["quantity", "1 + skewed(i, 3, 12)"],
    ["rating", "CASE WHEN uniform(i, 4) < 0.7 THEN 5 - skewed(i, 5, 5) END"],
    ["unit_price", "round(exp(3 + normal(product_id, 6)), 2)"],
    ["shipping", "round(uniform(i, 7) * 20, 2)"],
    ["total", "round(quantity * unit_price + shipping, 2)"],
    ["weight_kg", "round(quantity * exp(normal(i, 8) / 2), 6)"],
    ["latitude", "round(40 + 5 * normal(i, 9), 6)"],
    ["longitude", "round(-95 + 12 * normal(i, 10), 6)"],
    ["status", `pick(i, 11, ${LABELS.status})`],
    ["category", `pick(product_id, 12, ${LABELS.category})`],
    ["city", "word(skewed(customer_id, 13, 800)) || 'ville'"],
    ["email", "word(customer_id) || customer_id || '@example.com'"],
    ["tracking_code", "upper(substr(md5(i::VARCHAR), 1, 20))"],
    ["order_date", "DATE '2021-01-01' + below(i, 14, 1461)::INTEGER"],
    ["ship_date", "CASE WHEN status <> 'cancelled' THEN order_date + skewed(i, 15, 10)::INTEGER END"],
    ["updated_at", "order_date::TIMESTAMP + to_seconds(below(i, 16, 1209600))"],
    ["is_gift", "uniform(i, 17) < 0.1"],
  ],
});
