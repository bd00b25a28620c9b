import { defineConfig } from 'vitest/config';

// The suites that need an editor or a service have their own commands.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/services/**'],
    setupFiles: ['test/support/home.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
