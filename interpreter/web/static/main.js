// lobby/ is the first page, table/ runs a game's page, and draw/ turns a seat's view into the table.
import { showLobby } from "./lobby/games.js";
import { showTable } from "./table/page.js";

const link = location.pathname.match(/^\/table\/([^/]+)\/([^/]+)$/);
if (link) showTable(link[1], link[2]);
else showLobby();
