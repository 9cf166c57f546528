// node load.js PEER ADDRESS GAMES SECONDS THINK: plays through the peer's own client library, with
// THINK seconds between a game's actions, and prints the JSON lines of `clueless loadtest --json`.

const { setTimeout: sleep } = require("node:timers/promises");
const game = require("./game");

// Node compiles hot code as it runs, so the peers warm up before they are measured.
const WARM_UP_MS = 3000;
const TIMEOUT_MS = 30000;
const OPENED_AT_ONCE = 16;

const [peerName, address, gameCount, seconds, think] = process.argv.slice(2);
const peer = require(`./${peerName}`);
const print = (line) => console.log(JSON.stringify(line));

class Table {
  counts = Array(game.SEATS).fill(-1);
  awaited = 0;
  arrive = () => {};

  async open() {
    const dealt = this.allReach(0);
    this.senders = await peer.openGame(address, (seat, view) => this.see(seat, view));
    await dealt;
    return this;
  }

  see(seat, view) {
    if (view.hands || !view.hand) throw new Error("A seat must see its own hand and no other.");
    this.counts[seat] = view.count;
    if (Math.min(...this.counts) >= this.awaited) this.arrive();
  }

  allReach(count) {
    this.awaited = count;
    return new Promise((resolve) => (this.arrive = resolve));
  }

  act() {
    const count = this.awaited;
    const seen = this.allReach(count + 1);
    this.senders[game.seatToAct(count)](game.anyAction());
    return seen;
  }
}

async function playFor(tables, milliseconds, pause) {
  const start = performance.now();
  const end = start + milliseconds;
  const latencies = [];
  const stuck = setTimeout(() => {
    throw new Error("An action never reached all four seats.");
  }, milliseconds + TIMEOUT_MS);
  await Promise.all(
    tables.map(async (table, number) => {
      let due = start + (number * pause) / tables.length;
      while (due < end) {
        if (due > performance.now()) await sleep(due - performance.now());
        await table.act();
        latencies.push(performance.now() - due);
        due = pause ? due + pause : performance.now();
      }
    }),
  );
  clearTimeout(stuck);
  return Float64Array.from(latencies).sort();
}

async function main() {
  const tables = [];
  while (tables.length < Number(gameCount)) {
    const length = Math.min(OPENED_AT_ONCE, gameCount - tables.length);
    tables.push(...(await Promise.all(Array.from({ length }, () => new Table().open()))));
  }
  const size = { games: tables.length, streams: tables.length * game.SEATS };
  print({ phase: "warming up", ...size });
  await playFor(tables, WARM_UP_MS, 0);
  print({ phase: "measuring", ...size });
  const start = performance.now();
  const latencies = await playFor(tables, seconds * 1000, think * 1000);
  const elapsed = (performance.now() - start) / 1000;
  print({ phase: "closing", ...size });
  const percentile = (share) => +latencies[Math.ceil(latencies.length * share) - 1].toFixed(2);
  // The server's memory is read while the games are still open.
  await sleep(1000);
  print({
    phase: "done",
    ...size,
    actions: latencies.length,
    actions_per_second: Math.round(latencies.length / elapsed),
    p50_ms: percentile(0.5),
    p99_ms: percentile(0.99),
  });
  process.exit();
}

main();
