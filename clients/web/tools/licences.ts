import type { Plugin } from "vite";

export const LICENCES = "licences.txt";

// Some bundled packages name this licence but do not include it. This package has a plain copy.
const APACHE = "node_modules/typescript/LICENSE";

/** Adds to Vite's list of licences the notices that packages keep only atop their source files. */
export function sourceNotices(): Plugin {
  return {
    name: "source-notices",
    async writeBundle({ dir }, bundle) {
      const read = (path: string) => this.fs.readFile(path, { encoding: "utf8" });
      const sources = Object.values(bundle)
        .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
        .filter((id) => id.includes("/node_modules/"));
      const notices = new Set<string>();
      for (const source of sources) {
        const notice = /^\/\/ Copyright.*\n(\/\/.*\n)*/.exec(await read(source));
        if (notice) notices.add(notice[0].replace(/^\/\/ ?/gm, ""));
      }
      const parts = [
        ...[...notices].sort().map((notice) => `## A notice in their source\n\n${notice}`),
        `## The Apache License\n\n${await read(APACHE)}`,
      ];
      await this.fs.appendFile(`${dir}/${LICENCES}`, `\n${parts.join("\n")}`);
    },
  };
}
