import { bundleForNode } from "../../scripts/build/bundle-node.js";

// Tests import the sources, but a worker and the command run from their bundles.
export default async function buildFirst() {
  await bundleForNode();
}
