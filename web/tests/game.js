// The game in a real browser, driven by real input. It is read through its probe: see src/app/probe.rs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

/**
 * @typedef {[number, number]} Pixel
 * @typedef {{label: string, pixel: Pixel, enabled: boolean, role: string}} Widget
 * @typedef {{name: string, hex: string, pixel: Pixel, hp: number, can_attack: boolean, is_target: boolean}} Unit
 * @typedef {{revision: number, takes_orders: boolean, zoom: number, hovered: ?string, units: Unit[],
 *   hexes: Record<string, Pixel>, log: string[]}} Battle
 * @typedef {{frame: number, widgets: Widget[], battle: ?Battle}} State
 */

/** Only bounds a failure; the tests wait for states, not for times. */
const PATIENCE = Number(process.env.PATIENCE ?? 240_000);
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/**
 * The plainest of file servers, with the game in a folder.
 * @returns {Promise<{address: string, close: () => void}>}
 */
export async function serve() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace("/play/", "") || "index.html";
    const body = await readFile(new URL(`../dist/${path}`, import.meta.url)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}/play/`, close: () => server.close() };
}

/**
 * @param {string[]} flags
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launch(...flags) {
  const args = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/**
 * @param {string[]} args
 * @returns {string} what the desktop build prints
 */
export function desktop(...args) {
  return execFileSync(process.env.FLUXHEX ?? "fluxhex", args, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}

/**
 * @param {State} state
 * @param {string} label
 * @returns {Widget | undefined}
 */
export function widget(state, label) {
  const named = state.widgets.filter((it) => it.label === label && it.enabled);
  return named.find((it) => it.role === "Button") ?? named[0];
}

export class Game {
  /** @type {string[]} errors, and requests to other hosts */
  faults = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => /^(blob:)?http:..127.0.0.1:/.test(request.url()) || this.faults.push(request.url()));
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} address
   * @param {(page: import("playwright-core").Page) => Promise<void>} [prepare]
   * @returns {Promise<Game>}
   */
  static async open(context, address, prepare) {
    const game = new Game(await context.newPage());
    game.page.setDefaultTimeout(PATIENCE);
    await game.page.addInitScript("window.fluxhexProbe = 'null'");
    await prepare?.(game.page);
    await game.page.goto(address);
    await game.page.locator("#curtain").waitFor({ state: "hidden" });
    return game;
  }

  /**
   * @param {string} what
   * @param {(state: State) => unknown} isSo
   * @returns {Promise<State>}
   */
  async until(what, isSo) {
    for (const start = Date.now(); ; await sleep(40)) {
      /** @type {?State} */
      const state = JSON.parse(await this.page.evaluate("fluxhexProbe"));
      assert.deepEqual(this.faults, [], `before ${what}`);
      if (state && isSo(state)) return state;
      assert(Date.now() - start < PATIENCE, `timed out before ${what}: ${state?.widgets.map((it) => it.label)}`);
    }
  }

  /**
   * @param {string} words
   * @returns {Promise<State>}
   */
  says(words) {
    return this.until(words, (state) => state.widgets.some((it) => it.label.includes(words)));
  }

  /**
   * @param {() => Promise<unknown>} input
   * @returns {Promise<State>} once a few frames have taken it in
   */
  async send(input) {
    const before = await this.until("a frame", () => true);
    await input();
    return this.until("the input", (state) => state.frame >= before.frame + 4);
  }

  /**
   * @param {Pixel} pixel of the screen
   * @returns {Promise<Pixel>} of the page
   */
  async place([x, y]) {
    const density = Number(await this.page.evaluate("devicePixelRatio"));
    return [x / density, y / density];
  }

  /**
   * @param {Pixel} pixel
   * @returns {Promise<State>}
   */
  async click(pixel) {
    const [x, y] = await this.place(pixel);
    await this.send(() => this.page.mouse.move(x + 1, y).then(() => this.page.mouse.move(x, y)));
    return this.send(() => this.page.mouse.click(x, y));
  }

  /**
   * @param {Pixel} pixel
   * @returns {Promise<State>}
   */
  async tap(pixel) {
    const [x, y] = await this.place(pixel);
    return this.send(() => this.page.touchscreen.tap(x, y));
  }

  /**
   * Ctrl is held over a few frames, as a finger would hold it.
   * @param {string} key
   * @returns {Promise<State>}
   */
  async chord(key) {
    await this.send(() => this.page.keyboard.down("Control"));
    await this.send(() => this.page.keyboard.press(key));
    return this.send(() => this.page.keyboard.up("Control"));
  }

  /**
   * @param {string[]} labels
   * @returns {Promise<State>}
   */
  async press(...labels) {
    let state = await this.until("a frame", () => true);
    for (const label of labels) {
      await this.until(label, (state) => widget(state, label));
      // A dialog takes a frame or two to find its place.
      await this.send(() => this.page.mouse.move(3, 2).then(() => this.page.mouse.move(2, 2)));
      const found = widget(await this.until(label, (state) => widget(state, label)), label);
      state = await this.click(/** @type {Widget} */ (found).pixel);
    }
    return state;
  }

  /** @returns {Promise<State & {battle: Battle}>} once a person can give an order, or the battle is over */
  async orders() {
    const state = await this.until("orders", (state) => state.battle?.takes_orders || widget(state, "Rematch"));
    return /** @type {State & {battle: Battle}} */ (state);
  }

  /**
   * @param {() => Promise<unknown>} cause
   * @returns {Promise<string>} the path of the file that is downloaded
   */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return download.path();
  }
}
