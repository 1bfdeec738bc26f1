// Opens every page of a built site in the Chromium found on PATH, at phone and desktop widths, light and dark.
// Fails on a broken link, an outside request, a script error, sideways scrolling or an axe-core violation.
//
//   npm install --prefix TOOLS playwright-core axe-core
//   node tests/browser/check_site.mjs TOOLS SITE [SCREENSHOTS]

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [tools, site, screenshots] = process.argv.slice(2).map((each) => path.resolve(each));
if (!site) throw new Error("Usage: check_site.mjs TOOLS SITE [SCREENSHOTS]");
const require = createRequire(path.join(tools, "index.js"));
const { chromium } = require("playwright-core");
const axe = require("axe-core").source;

const executablePath = process.env.PATH.split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file));
if (!executablePath) throw new Error("There is no chromium on PATH.");

const views = [
  { name: "phone-light", width: 360, colorScheme: "light" },
  { name: "phone-dark", width: 360, colorScheme: "dark" },
  { name: "desktop-light", width: 1280, colorScheme: "light" },
  { name: "desktop-dark", width: 1280, colorScheme: "dark" },
];
const pages = fs.readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".html")).sort();
// A page that only forwards would be left before it could be checked.
const forwards = (name) => fs.readFileSync(path.join(site, name), "utf8").includes('http-equiv="refresh"');
const home = pathToFileURL(site + path.sep).href;
const problems = new Set();
const links = new Map();
const anchors = new Set();

// No name resolves, so neither a page nor the browser itself can reach anything.
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
for (const { name: view, width, colorScheme } of views) {
  const page = await (await browser.newContext({ viewport: { width, height: 800 }, colorScheme })).newPage();
  let name;
  const report = (text) => problems.add(`${name} (${view}): ${text}`);
  page.on("request", (request) => request.url().startsWith(home) || report(`requests ${request.url()}`));
  page.on("requestfailed", (request) => report(`cannot load ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && report(message.text()));
  page.on("pageerror", (error) => report(error.message));
  page.on("dialog", (dialog) => (report("ran someone's script"), dialog.dismiss()));
  for (name of pages.filter((each) => !forwards(each))) {
    await page.goto(pathToFileURL(path.join(site, name)).href);
    if (screenshots) {
      const file = `${name.replaceAll(path.sep, "_")}.${view}.png`;
      await page.screenshot({ path: path.join(screenshots, file), fullPage: true });
    }
    const found = await page.evaluate(() => {
      document.querySelectorAll("details").forEach((details) => (details.open = true));
      return {
        links: [...document.querySelectorAll("a[href], link[href]")].map((link) => link.href),
        ids: [...document.querySelectorAll("[id]")].map((element) => element.id),
        overflow: document.documentElement.scrollWidth - innerWidth,
        foreign: document.querySelector("main :is(img, script, iframe, style, b)")?.outerHTML,
        wrongNotice: [...document.querySelectorAll(".lapsed")].some(
          (notice) => notice.hidden === Date.now() > Date.parse(notice.dataset.validUntil) + 1000,
        ),
      };
    });
    for (const id of found.ids) anchors.add(`${page.url()}#${id}`);
    for (const link of found.links) links.set(link, name);
    if (found.overflow > 0) report(`scrolls sideways by ${found.overflow} pixels`);
    if (found.foreign) report(`holds markup that should be text: ${found.foreign}`);
    if (found.wrongNotice) report("is wrong about having lapsed");
    await page.evaluate(axe);
    // Without preloading, axe would itself request the stylesheet, which a file may not.
    for (const { id, nodes } of (await page.evaluate(() => axe.run({ preload: false }))).violations) {
      report(`axe-core ${id} on ${nodes.length}, such as ${nodes[0].html.slice(0, 160)}`);
    }
  }
  await page.context().close();
}
await browser.close();

for (const [link, name] of links) {
  if (/^(https?|mailto):/.test(link)) continue; // a citation, which is never followed
  const isThere = link.startsWith(home) && (link.includes("#") ? anchors.has(link) : fs.existsSync(fileURLToPath(link)));
  if (!isThere) problems.add(`${name}: broken link ${link}`);
}
console.log([...problems, `${pages.length} pages, ${views.length} views, ${problems.size} problems`].join("\n"));
process.exitCode = problems.size ? 1 : 0;
