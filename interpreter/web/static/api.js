// Talking to the server.

/** The JSON answer. An error has the server's message, and a `status` unless the server could not be reached. */
export async function request(path, { body, method, signal } = {}) {
  const posted = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { method, signal, ...posted }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw Object.assign(new Error(answer?.error ?? "The server failed."), { status: response.status });
}

/** Waits, but no longer than until the tab is shown or hidden. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    document.addEventListener("visibilitychange", end);
  });
}

/**
 * Long polling, until `failed` returns true. `path(wait)` gives the address, and with `wait` one that the
 * server holds until there is news. A hidden tab does not wait, since a browser has only six connections to a server.
 */
export async function follow(path, received, failed) {
  let wait = false;
  for (;;) {
    const controller = new AbortController();
    const abort = () => controller.abort();
    document.addEventListener("visibilitychange", abort);
    const outcome = await request(path(wait && !document.hidden), { signal: controller.signal }).catch((e) => e);
    document.removeEventListener("visibilitychange", abort);
    wait = !(outcome instanceof Error);
    if (wait) await received(outcome);
    else if (controller.signal.aborted) continue;
    else if (failed(outcome)) return;
    if (!wait || document.hidden) await pause(wait ? 3000 : 1000);
  }
}
