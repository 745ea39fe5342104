// Prints the browser's figures in docs/performance.md.

import { Game, desktop, launch, serve, widget } from "./game.js";

const BATTLES = "200";
const server = await serve();
const browser = await launch();

/**
 * @param {() => unknown} work
 * @returns {Promise<string>}
 */
async function timed(work) {
  const start = performance.now();
  await work();
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

/**
 * @param {string} address
 * @param {number} megabits a second, or -1 for no limit
 * @returns {Promise<Game>} on a first visit, once Start battle is shown
 */
async function visit(address, megabits) {
  const context = await browser.newContext({ viewport: { width: 640, height: 360 } });
  const game = await Game.open(context, address, async (page) => {
    const downloadThroughput = Math.max(-1, (megabits * 1e6) / 8);
    const conditions = { offline: false, latency: 20, downloadThroughput, uploadThroughput: -1 };
    await (await context.newCDPSession(page)).send("Network.emulateNetworkConditions", conditions);
  });
  await game.says("Start battle");
  return game;
}

const link = desktop("share", "toll-bridge", "--address", server.address).trim();
for (const megabits of [-1, 25]) {
  const line = megabits < 0 ? "no limit" : `${megabits} Mbit/s`;
  console.log(`To the menu, with ${line}:`, await timed(() => visit(server.address, megabits)));
  await browser.contexts()[0].close();
  const toBattle = () => visit(link, megabits).then((game) => game.page.keyboard.press("Enter").then(() => game.orders()));
  console.log(`From a link to the first order, with ${line}:`, await timed(toBattle));
  await browser.contexts()[0].close();
}

const game = await visit(server.address, -1);
await game.press("Studies", "Every scenario", BATTLES);
await game.page.evaluate(() => {
  const tasks = /** @type {number[]} */ ([]);
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((it) => it.duration))).observe({ type: "longtask" });
  Object.assign(window, { tasks });
});
const study = () => game.press("Run").then(() => game.until("the study", (state) => widget(state, "Save study as CSV")));
console.log(`${BATTLES} battles of each scenario, in the browser:`, await timed(study));
console.log("Tasks of over 50 ms meanwhile:", await game.page.evaluate("tasks.map(Math.round).join(' ') || 'none'"));
await browser.close();
server.close();
for (const threads of ["1", "2"]) {
  const sim = () => desktop("sim", "--all", "--battles", BATTLES, "--seed", "1", "--threads", threads, "--json");
  console.log(`The same on a desktop, with --threads ${threads}:`, await timed(sim));
}
