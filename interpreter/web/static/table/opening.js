// Fetching what a table's page needs before it can be drawn.
import { pause, request } from "../api.js";
import { h, put } from "../dom.js";

export function showDeadEnd(message) {
  put(
    document.body,
    h(
      "main.dead-end",
      {},
      h("h1", {}, "No table here"),
      h("p", {}, message),
      h("a.button", { href: "/" }, "All games"),
    ),
  );
}

/** Every picture is fetched at once, by every seat alike. */
async function fetchPictures(address, names) {
  const fetched = async (name) => {
    const response = await fetch(`/api/${address}/pictures/${name}`).catch(() => null);
    return [name, response?.ok ? URL.createObjectURL(await response.blob()) : undefined];
  };
  return new Map(await Promise.all(names.map(fetched)));
}

/** Gives {game, pictures}, or nothing if there is no such table. */
export async function fetchTable(id, key) {
  for (;;) {
    const game = await request(`tables/${id}/${key}/game`).catch((error) => error);
    if (!(game instanceof Error)) {
      return { game, pictures: await fetchPictures(`tables/${id}/${key}`, game.scenery.pictures.all) };
    }
    if (game.status >= 400 && game.status < 500 && game.status !== 429) return showDeadEnd(game.message);
    put(document.body, h("main.dead-end", { role: "status" }, h("p", {}, `${game.message} Trying again…`)));
    await pause(1000);
  }
}
