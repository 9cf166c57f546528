import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../../services/clueless_server/transport/web/static",
    emptyOutDir: true,
    // The page's content security policy allows no inlined files.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
