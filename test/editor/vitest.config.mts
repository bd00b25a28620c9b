import { defineConfig } from 'vitest/config';

// .ci/editor installs the editors and packages the extension first.
export default defineConfig({
  test: {
    include: ['test/editor/*.test.ts'],
    setupFiles: ['test/support/home.ts'],
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
