// Bundles the editor into the package, with the licence of everything that went in.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const target = "../grader/web/static/vendor";
const { metafile } = await build({
  entryPoints: ["editor.js"],
  outfile: `${target}/editor.js`,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2020",
  metafile: true,
  banner: { js: "/* Built from frontend/editor.js. Includes CodeMirror and fflate: see LICENSES.txt. */" },
});
const folders = Object.keys(metafile.inputs).map((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const licences = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${target}/LICENSES.txt`, licences.join("\n\n"));
