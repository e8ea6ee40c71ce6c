// Made by scripts/build/bundle-browser.ts.
declare module "tabsight:inlined" {
  type Chunk = () => Promise<{ default: string }>;

  /** The worker's script, and each wasm module as gzip in base64. */
  const chunks: { worker: Chunk; wasm: Record<string, Chunk> };
  export default chunks;
}
