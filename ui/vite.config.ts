import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Relative, since a proxy may serve the canvas under a path.
  base: "./",
  plugins: [react()],
  build: {
    outDir: "target/classes/dev/millrace/ui",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    // React Flow carries a directive for the React Compiler, which the bundler has no use for.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: "licenses.txt" },
  },
  server: { proxy: { "/api": "http://127.0.0.1:8080" } },
  test: { include: ["src/**/*.test.ts"], isolate: false },
});
