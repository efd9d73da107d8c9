// What this browser keeps: the links that it has been given, and how each form was last filled in.

export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Without storage the links still work, but are not listed.
  }
}

/** By id: {game, players, key, isSeated, seen}, and for a table that was started here also {keys, lot, oneScreen}. */
export function knownTables() {
  return recall("tables", {});
}

export function noteTable(id, facts) {
  const tables = knownTables();
  remember("tables", { ...tables, [id]: facts === null ? undefined : { ...tables[id], ...facts, seen: Date.now() } });
}

/** Keeps what a table's page has learnt of it. The first page goes on linking to the seat that was opened here first. */
export function noteVisit(id, key, hasSeat, facts) {
  const { key: first, keys: had, lot, isSeated = Boolean(had) } = knownTables()[id] ?? {};
  // The keys may come from the table before this one, at which the lot fell otherwise.
  const keys = had && { ...had, seats: startingWith(facts.lot - (lot ?? 0), had.seats) };
  const own = first && (isSeated || !hasSeat) ? first : key;
  noteTable(id, { ...facts, key: own, keys, invite: false, isSeated: isSeated || hasSeat });
}

export function linkTo(id, key, origin = location.origin) {
  return `${origin}/table/${id}/${key}`;
}

/** The same circle of seats, beginning at another place. */
export function startingWith(first, seats) {
  return seats.map((_, at) => seats.at((first + at) % seats.length));
}
