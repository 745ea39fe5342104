// Takes turns among the game's background work. One turn is one task, so a frame waits for one at most.

/** Whether the browser has JavaScript Promise Integration. Without it, work runs to its end at once. */
const hasIntegration = "Suspending" in WebAssembly;
/** @type {Array<() => void>} */
const turns = [];
// Unlike a timer, a message has no least delay, and isn't slowed in a hidden tab.
const channel = new MessageChannel();
/** @type {() => void} */
let startWork;

channel.port1.onmessage = () => {
  const turn = turns.shift();
  if (turns.length > 0) channel.port2.postMessage(null);
  turn?.();
};

/** @param {() => void} turn */
function enqueue(turn) {
  if (turns.push(turn) === 1) channel.port2.postMessage(null);
}

/** @param {() => void} start runs the next piece of work that hasn't begun */
export function prepareWork(start) {
  startWork = start;
  if (!hasIntegration) {
    // The module can't be loaded without these, though it then never pauses.
    const unwrapped = /** @param {Function} inner */ function (inner) {
      return inner;
    };
    Object.assign(WebAssembly, { Suspending: unwrapped, promising: unwrapped });
  }
}

/** @returns {boolean} */
export function canPause() {
  return hasIntegration;
}

export function startSoon() {
  enqueue(startWork);
}

/** @returns {Promise<void>} */
export function pause() {
  return new Promise(enqueue);
}
