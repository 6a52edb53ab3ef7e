import { createHash } from 'node:crypto';
import { COMMIT_ENDINGS } from '../cluster/iceberg/table.js';
import { LOAD_ENDINGS } from '../http/load-endings.js';

/**
 * What goes wrong on purpose. A `match` is a RegExp, a text that the statement contains, or a
 * function of the statement's log entry. A rule passes over `skip` matches, then acts `times` times.
 */
export class Faults {
  /** Added to each round trip, those of a login included. */
  latencyMs = 0;
  /** The cluster's `publishMs`, `schemaChangeMs` and `refreshMs`. */
  delays;
  #frontends;
  #backends;
  #rules = [];
  #loadRules = [];
  #commitRules = [];

  constructor(delays, frontends, backends) {
    this.#backends = backends;
    this.delays = delays;
    this.#frontends = frontends;
  }

  /** The connection breaks before the statement runs. */
  drop(match, options) {
    this.#add({ kind: 'drop' }, match, options);
  }

  /** The statement runs, and the connection breaks before its reply. */
  loseReply(match, options) {
    this.#add({ kind: 'loseReply' }, match, options);
  }

  /** The statement runs, and its FE dies before the reply. */
  crash(match, options) {
    this.#add({ kind: 'crash' }, match, options);
  }

  /** The statement neither runs nor gets a reply, and the connection stays open. */
  stall(match, options) {
    this.#add({ kind: 'stall' }, match, options);
  }

  /** The statement fails with this message, or what that makes of its log entry, and does not run. */
  refuse(match, message, options) {
    this.#add({ kind: 'refuse', message }, match, options);
  }

  /** Gives each matching statement these chances of a fault. It spares the last living FE. */
  random({ seed, match = '', drop = 0, loseReply = 0, crash = 0 }) {
    const draw = randomNumbers(seed);
    const others = () => this.#frontends.filter((frontend) => frontend.alive).length > 1;
    this.drop((entry) => matches(match, entry) && draw() < drop, { times: Infinity });
    this.loseReply((entry) => matches(match, entry) && draw() < loseReply, { times: Infinity });
    this.crash((entry) => matches(match, entry) && draw() < crash && others(), { times: Infinity });
  }

  /**
   * A Stream Load ends in one of the ways of `http/load-endings.js`. `match` is tried on its
   * `database.table`, `ms` is how long the fault lasts, and `message` is that of 'refuse'.
   */
  load(kind, { match = '', ms = 20, message, ...options } = {}) {
    if (!Object.hasOwn(LOAD_ENDINGS, kind)) throw new Error(`There is no load fault ${kind}.`);
    this.#loadRules.push(rule({ kind, ms, message }, match, options));
  }

  /** A statement's Iceberg commit ends in one of the ways of `COMMIT_ENDINGS`. */
  commit(kind, { match = '', ...options } = {}) {
    if (!Object.hasOwn(COMMIT_ENDINGS, kind)) throw new Error(`There is no commit fault ${kind}.`);
    this.#commitRules.push(rule({ kind }, match, options));
  }

  /** Awaits `meanwhile()` after a statement has read its input, and before its Iceberg commit. */
  beforeCommit(match, meanwhile, options) {
    this.#commitRules.push(rule({ meanwhile }, match, options));
  }

  /** Unless it is `noticed`, the FEs go on sending loads to the dead BE in its turn. */
  killBackend(index, { noticed = false } = {}) {
    this.#backends[index].knownDead = noticed;
    return this.#backends[index].kill();
  }

  reviveBackend(index) {
    this.#backends[index].knownDead = false;
    return this.#backends[index].revive();
  }

  /** Breaks an FE's connections and refuses new ones. */
  killFrontend(index) {
    return this.#frontends[index].kill();
  }

  reviveFrontend(index) {
    return this.#frontends[index].revive();
  }

  /** Forgets the rules. Latency, delays and dead nodes stay as they are. */
  clear() {
    this.#rules = [];
    this.#loadRules = [];
    this.#commitRules = [];
  }

  /** The fault that befalls this statement, if any. */
  choose(entry) {
    return this.#rules.find(({ fires }) => fires(entry))?.fault;
  }

  chooseForLoad(entry) {
    return this.#loadRules.find(({ fires }) => fires(entry))?.fault;
  }

  chooseForCommit(entry) {
    return this.#commitRules.find(({ fires }) => fires(entry))?.fault;
  }

  #add(fault, match, options) {
    this.#rules.push(rule(fault, match, options));
  }
}

function rule(fault, match, { skip = 0, times = 1 } = {}) {
  let seen = 0;
  const fires = (entry) => seen < skip + times && matches(match, entry) && ++seen > skip;
  return { fault, fires };
}

function matches(match, entry) {
  if (typeof match === 'function') return match(entry);
  const text = entry.sql ?? entry.table;
  return typeof match === 'string' ? text.includes(match) : text.search(match) >= 0;
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function randomNumbers(seed) {
  let drawn = 0;
  return () => createHash('sha1').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
