import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses keep the page working beneath a path prefix.
  base: './',
  build: {
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
