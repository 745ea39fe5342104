import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { deflateSync } from "node:zlib";

import { Game, desktop, launch, serve, widget } from "./game.js";

const SAMPLES = new URL("../../tests/samples/", import.meta.url).pathname;
const DUEL = `(name: "Dropped Duel", notes: "SECRET", map: [". . . ."], parties: [
  (name: "Us", control: Player, initiator: true, units: [(sheet: "Ember Knight", at: (0, 0))]),
  (name: "Them", units: [(sheet: "Mire Whelp", at: (3, 0))])])`;

/** @type {Awaited<ReturnType<typeof serve>>} */
let server;
/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  server = await serve();
  browser = await launch();
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close().then(server.close));

/**
 * A browser that has never been here. Its window is small, since software draws it.
 * @returns {Promise<import("playwright-core").BrowserContext>}
 */
function newcomer() {
  const permissions = ["clipboard-read", "clipboard-write"];
  return browser.newContext({ viewport: { width: 640, height: 360 }, permissions });
}

/**
 * @param {import("./game.js").State} state
 * @returns {boolean | undefined}
 */
function hasMoved(state) {
  return state.battle?.units.some((unit) => unit.name === "Kara" && unit.hex === "(5, 3)");
}

/**
 * @param {Game} game
 * @param {string} text
 * @returns {Promise<void>}
 */
async function dropScenario(game, text) {
  const dataTransfer = await game.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "duel.ron"));
    return transfer;
  }, text);
  await game.page.dispatchEvent("#game", "drop", { dataTransfer });
}

/**
 * Attacks with each hero for as long as a foe is marked, and ends the turn.
 * @param {Game} game
 * @returns {Promise<void>}
 */
async function playTurn(game) {
  for (const hero of ["Kara", "Tobin", "Ysolde"]) {
    let state = await game.orders();
    const canAttack = () => state.battle.units.some((unit) => unit.name === hero && unit.can_attack);
    if (canAttack()) state = await game.press(hero).then(() => game.orders());
    for (let foe; canAttack() && (foe = state.battle.units.find((unit) => unit.is_target)); ) {
      await game.click(foe.pixel);
      await game.until("the attack", (now) => now.battle?.revision !== state.battle.revision);
      state = await game.orders();
    }
  }
  if (!widget(await game.orders(), "Rematch") && widget(await game.press("End turn"), "Confirm end of turn")) {
    await game.press("Confirm end of turn");
  }
}

test("a battle survives a reload and a second tab, is played to its end, and its save opens on a desktop", async () => {
  const context = await newcomer();
  const first = await Game.open(context, server.address);
  await first.press("Start battle", "Pace: Normal", "Instant");
  await first.click((await first.orders()).battle.hexes["(5, 3)"]);
  await first.until("the move", hasMoved);
  const { log } = (await first.orders()).battle;

  await first.page.reload();
  await first.press("Continue");
  assert.deepEqual((await first.orders()).battle.log, log);
  await first.press("Pace: Instant", "Instant");
  await playTurn(first);
  const later = (await first.orders()).battle.log;

  const second = await Game.open(context, server.address);
  await second.press("Continue");
  assert.deepEqual((await second.orders()).battle.log, later);
  await second.press("Menu", "Name of a save");
  await second.send(() => second.page.keyboard.type("Friday"));
  const save = await second.download(() => second.press("Save"));
  assert.match(desktop("replay", save, "--verify"), /Kara uses/);
  await second.page.keyboard.press("Escape");
  while (!widget(await second.orders(), "Rematch")) await playTurn(second);

  // The first tab's battle is still its own.
  await second.page.close();
  await first.page.reload();
  await first.press("Continue");
  assert.deepEqual((await first.orders()).battle.log, later);
});

test("links go both ways between a browser and a desktop, without the GM's notes", async () => {
  const gm = await Game.open(await newcomer(), server.address);
  await dropScenario(gm, DUEL);
  await gm.says("Dropped Duel");
  await gm.press("Share", "Copy the link");
  const link = String(await gm.page.evaluate("navigator.clipboard.readText()"));
  assert.match(desktop("run", link, "--seed", "1"), /Dropped Duel/);
  const file = await gm.download(() => gm.press("Share", "Save as a file"));
  assert.match(desktop("check", file), /: ok/);
  assert.doesNotMatch(readFileSync(file, "utf8"), /SECRET/);

  await gm.page.evaluate((link) => navigator.clipboard.writeText(link), desktop("share", `${SAMPLES}scenario-v1.ron`));
  await gm.press("A path or a link, or drop a file");
  await gm.chord("v");
  await gm.send(() => gm.page.keyboard.press("Enter"));
  await gm.says("Watch");

  const friend = await Game.open(await newcomer(), link);
  await friend.press("Start battle");
  assert.deepEqual((await friend.orders()).battle.units.map((unit) => unit.name).sort(), ["Ember Knight", "Mire Whelp"]);

  await friend.page.goto(link.slice(0, -40));
  await friend.says("the link: it is cut short");
  await friend.page.goto(`${server.address}#encounter=${deflateSync(" ".repeat(9 << 20)).toString("base64url")}`);
  await friend.says("more than the limit of 8 MiB");
});

test("a file is picked, edited, recovered after a reload, and downloaded", async () => {
  const game = await Game.open(await newcomer(), server.address);
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.press("Open")]);
  await chooser.setFiles({ name: "duel.ron", mimeType: "text/plain", buffer: Buffer.from(`// Mine\n${DUEL}`) });
  await game.says("Dropped Duel");
  await game.press("Edit");
  await game.says("% to win");
  await game.press("Name of the encounter");
  await game.chord("a");
  await game.send(() => game.page.keyboard.type("Rematch\n"));
  await game.says("Rematch (unsaved)");

  await game.page.reload();
  await game.press("Recover a draft");
  const file = await game.download(() => game.press("Save"));
  assert.equal(readFileSync(file, "utf8"), `// Mine\n${DUEL.replace("Dropped Duel", "Rematch")}`);
});

test("the simulator gives the desktop's figures for every scenario, and the page goes on drawing", async () => {
  const game = await Game.open(await newcomer(), server.address);
  const started = await game.press("Studies", "Every scenario", "50", "Run");
  const done = await game.until("the study", (state) => widget(state, "Save study as CSV"));
  assert(done.frame > started.frame + 3, "no frame was drawn meanwhile");
  const csv = await game.download(() => game.press("Save study as CSV"));
  const figures = (/** @type {string} */ file) => readFileSync(file, "utf8").replace(/^[^]*?Win rates/, "");
  const own = `${csv}.desktop`;
  desktop("sim", "--all", "--battles", "50", "--seed", "1", "--csv", own);
  assert.equal(figures(csv), figures(own));
  assert(figures(csv).length > 5_000);
});

test("a GM's players get a screen of their own", async () => {
  const game = await Game.open(await newcomer(), server.address);
  await game.press("Edit", "Run as GM", "Roll initiative", "GM's desk", "Table");
  const [popUp] = await Promise.all([game.page.waitForEvent("popup"), game.press("Player view")]);
  await popUp.waitForFunction(() => {
    const pixels = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 540, 1920, 1).data;
    return pixels && new Set(new Uint32Array(pixels.buffer)).size > 50;
  });
});

test("on a dense tablet a first tap previews, a second acts, and the board follows a turn of the screen", async (test) => {
  // A density that is only emulated doesn't reach the size that a canvas is told.
  const tablet = await launch("--force-device-scale-factor=2");
  test.after(() => tablet.close());
  const screen = { hasTouch: true, deviceScaleFactor: 2, viewport: { width: 520, height: 320 } };
  const game = await Game.open(await tablet.newContext(screen), server.address);
  const menu = await game.until("the layout", (state) => state.frame > 8);
  await game.tap(widget(menu, "Start battle")?.pixel ?? [0, 0]);
  const { hexes, revision, zoom } = (await game.orders()).battle;
  assert.equal(await game.page.evaluate("document.getElementById('game').width"), 1040);
  const { battle } = await game.tap(hexes["(5, 3)"]);
  assert.deepEqual([battle?.hovered, battle?.revision], ["(5, 3)", revision]);
  await game.tap(hexes["(5, 3)"]);
  await game.until("the move", hasMoved);

  await game.page.setViewportSize({ width: 480, height: 520 });
  await game.until("the new size", (state) => state.battle?.zoom !== zoom);
  assert.equal(await game.page.evaluate("document.getElementById('game').width"), 960);
});

for (const [kind, words] of [["full", /storage is full/], ["forbidden", /doesn't let Fluxhex store/]]) {
  test(`${kind} storage is named, and the battle can be downloaded`, async () => {
    const context = await newcomer();
    if (kind === "forbidden") {
      await context.addInitScript("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }");
    } else {
      const session = await context.newCDPSession(await context.newPage());
      await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(server.address).origin, quotaSize: 1 });
    }
    const game = await Game.open(context, server.address);
    await game.press("Start battle");
    await game.click((await game.orders()).battle.hexes["(5, 3)"]);
    await game.until("the move", hasMoved);
    assert.match(await game.page.locator("#banner").innerText(), /** @type {RegExp} */ (words));
    await game.page.getByText("Download or delete files").click();
    const row = game.page.locator("tr", { hasText: /autosaves.*not stored/ });
    assert.match(desktop("replay", await game.download(() => row.getByText("Download").click())), /Kara moves/);
  });
}

test("a browser that can't pause work still plays", async () => {
  const context = await newcomer();
  await context.addInitScript("delete WebAssembly.Suspending; delete WebAssembly.promising");
  const game = await Game.open(context, server.address);
  await game.press("Start battle", "Pace: Normal", "Instant");
  await playTurn(game);
  assert.match((await game.orders()).battle.log.join(), /Round 2/);
});

test("a battle is heard", async () => {
  const context = await newcomer();
  await context.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (/** @type {[number?]} */ ...times) {
      const isLoud = this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.001);
      if (isLoud && this.context.state === "running") document.title = "heard";
      start.apply(this, times);
    };
  });
  const game = await Game.open(context, server.address);
  await game.press("Start battle");
  await game.page.waitForFunction(() => document.title === "heard");
});

test("without WebGL 2 it says so", async () => {
  const plain = await launch("--disable-webgl2");
  const page = await plain.newPage();
  await page.goto(server.address);
  await page.getByText("Fluxhex needs WebGL 2").waitFor().finally(() => plain.close());
});
