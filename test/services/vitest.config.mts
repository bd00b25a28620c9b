import { defineConfig } from 'vitest/config';

// Each suite starts a real server that its script in .ci has installed.
export default defineConfig({
  test: {
    include: ['test/services/**/*.test.ts'],
    setupFiles: ['test/support/home.ts'],
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
