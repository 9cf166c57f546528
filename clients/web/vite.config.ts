import { defineConfig } from "vite";
import { LICENCES, sourceNotices } from "./tools/licences.ts";

export default defineConfig({
  plugins: [sourceNotices()],
  build: {
    outDir: "../../services/clueless_server/transport/web/static",
    emptyOutDir: true,
    // The page's content security policy allows no inlined files.
    assetsInlineLimit: 0,
    license: { fileName: LICENCES },
    modulePreload: { polyfill: false },
  },
});
