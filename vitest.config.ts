import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test:
    mode === 'device'
      ? { include: ['tests/android/driver.test.ts'], testTimeout: 300_000, hookTimeout: 120_000 }
      : { include: ['tests/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000, maxWorkers: 2 },
}));
