import { allocateBlock, byteWeight } from "../pool/blocks.js";

/** The parts end to end, in a block that workers can share. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const block = new Uint8Array(allocateBlock(byteWeight(parts)));
  let filled = 0;
  for (const part of parts) {
    block.set(part, filled);
    filled += part.length;
  }
  return block;
}
