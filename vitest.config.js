import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build-first.ts",
    // Only there to end a hang: speed is measured in the benchmark.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    isolate: false,
  },
});
