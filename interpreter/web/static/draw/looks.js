// The words, colour and symbol of each thing: from `display` where it says, and else from the thing's name and type.
import { capital, h } from "../dom.js";
import { along, isColour, SEAT_COLOURS, SERIES, shades } from "./colours.js";
import { iconCalled, SHAPES, symbol } from "./icons.js";

/** A map's own entry, whatever the spec has called it: `constructor` is a name like any other. */
export function entry(map, name) {
  return map && Object.hasOwn(map, name) ? (map[name] ?? undefined) : undefined;
}

const SUIT_COLOURS = new Map(Object.entries({ heart: "red", diamond: "red", spade: "black", club: "black" }));

export const seatName = (seat) => `P${seat + 1}`;
export const seatNumber = (name) => Number(name.slice(1)) - 1;

export class Looks {
  /** `pictures` gives an address for each picture's name. */
  constructor(rules, players, pictures = new Map()) {
    this.pictures = pictures;
    this.rules = rules;
    this.players = players;
    this.display = rules.display;
    this.styles = new Map(Object.keys(rules.kinds).map((type) => [type, this.#pieceStyle(type)]));
  }

  /** A CSS image for one of the names in `rules.pictures`, if there is one. */
  picture(name) {
    return this.pictures.get(name) && `url(${this.pictures.get(name)})`;
  }

  label(name) {
    return String(entry(this.display.labels, name) ?? String(name).replaceAll("_", " "));
  }

  place(family) {
    return entry(this.display.places, family) ?? {};
  }

  colour(name) {
    return entry(this.display.colours, name) ?? (isColour(name) ? name : SUIT_COLOURS.get(iconCalled(String(name))));
  }

  symbol(name) {
    return entry(this.display.symbols, name)?.toString() ?? iconCalled(String(name));
  }

  /** {colour, symbol} for a value of a type. One that has a colour always has a shape as well. */
  value(type, value) {
    const index = this.rules.types[type]?.values.indexOf(value) ?? -1;
    const colour = this.colour(value) ?? (type === "Player" ? SEAT_COLOURS[index % SEAT_COLOURS.length] : undefined);
    return { colour, symbol: this.symbol(value) ?? (colour && index >= 0 ? SHAPES[index % SHAPES.length] : undefined) };
  }

  /** The colour in which a value paints a space, even if it has none of its own. */
  paint(type, value) {
    const index = this.rules.types[type]?.values.indexOf(value) ?? -1;
    return this.value(type, value).colour ?? SERIES[Math.max(0, index) % SERIES.length];
  }

  seat(seat) {
    return this.value("Player", seatName(seat));
  }

  /** A player's mark, in their colour. */
  badge(seat) {
    const look = this.seat(seat);
    return h("span.badge", { style: shades(look.colour) }, symbol(look.symbol));
  }

  /** A sentence of the game's, with the players' names for P1, P2 and so on. */
  text(sentence) {
    return sentence.replace(/\bP\d+\b/g, (seat) => this.players[seatNumber(seat)]?.name ?? seat);
  }

  /** The same, with each name marked. */
  words(sentence) {
    return sentence.split(/\b(P\d+)\b/).map((part, at) => {
      const seat = seatNumber(part);
      if (at % 2 === 0 || !this.players[seat]) return part;
      return h("b.name", { style: shades(this.seat(seat).colour) }, this.players[seat].name);
    });
  }

  /** {colour, symbol} that one value of an attribute gives a piece. */
  attribute(type, attribute, value) {
    const style = this.styles.get(type);
    const index = style.values.get(attribute).indexOf(value);
    const count = style.values.get(attribute).length;
    const look = this.value(this.rules.attributes[type][attribute], value);
    const isPrinted = style.printed.includes(attribute);
    const spare = isPrinted || count > SERIES.length ? along(index / Math.max(1, count - 1)) : SERIES[index];
    const shape = isPrinted || style.symbol !== style.colour ? undefined : (look.symbol ?? SHAPES[index]);
    return {
      colour: attribute === style.colour && value !== null ? (look.colour ?? spare) : undefined,
      symbol: attribute === style.symbol && value !== null ? (this.symbol(value) ?? shape) : undefined,
    };
  }

  /** How a value is printed on a piece: its symbol if that is characters, or else its words. */
  print(value) {
    const mark = entry(this.display.symbols, value)?.toString();
    return mark !== undefined && !iconCalled(mark) ? mark : this.text(this.label(value));
  }

  /** All that is on the face of a kind of piece. */
  face(type, kind) {
    const style = this.styles.get(type);
    const { name, attributes } = this.rules.kinds[type][kind];
    const from = (attribute) => (attribute ? this.attribute(type, attribute, attributes[attribute]) : {});
    const drawing = style.printed.map((each) => this.symbol(attributes[each])).find((mark) => mark && iconCalled(mark));
    const text = (this.rules.kinds[type][kind].text ?? style.text).replace(/\{\s*(\w+)\s*\}/g, (hole, attribute) => {
      const value = Object.hasOwn(attributes, attribute) ? attributes[attribute] : hole;
      if (typeof value === "boolean") return value ? this.label(attribute) : "";
      return value === null || iconCalled(entry(this.display.symbols, value)?.toString() ?? "")
        ? ""
        : this.print(value);
    });
    const mark = from(style.symbol).symbol ?? drawing ?? entry(this.display.symbols, kind)?.toString();
    return {
      name: this.text(name),
      about: Object.entries(attributes)
        .flatMap(([attribute, value]) => {
          const table = this.rules.attributes[type][attribute];
          // Unless the spec says what is printed on a piece, that includes the numbers of its row.
          const facts = !style.isGiven && entry(entry(this.rules.facts, table), value);
          return [facts && `${capital(facts)}.`, this.about(table, value)].filter(Boolean);
        })
        .join(" "),
      text: text.trim(),
      footnote: text.trim() && attributes[style.footnote] ? this.print(attributes[style.footnote]) : undefined,
      colour: (kind !== text.trim() && entry(this.display.colours, kind)) || from(style.colour).colour,
      symbol: mark === text.trim() ? undefined : mark,
    };
  }

  /** What the spec says of a table's row, if anything. */
  about(type, value) {
    return entry(this.rules.types[type]?.about, value);
  }

  #pieceStyle(type) {
    const given = entry(this.display.pieces, type) ?? {};
    const types = this.rules.attributes[type];
    const names = Object.keys(types);
    const kinds = Object.values(this.rules.kinds[type]);
    const values = new Map(
      names.map((name) => {
        const found = [...new Set(kinds.map((kind) => kind.attributes[name]))].filter((value) => value !== null);
        const order = (value) => this.rules.types[types[name]]?.values.indexOf(value) ?? Number(value);
        return [name, found.sort((a, b) => order(a) - order(b))];
      }),
    );
    // The attribute most like a suit: one whose values have a look already, or else the one with fewest words.
    const hasLook = (name) => values.get(name).every((value) => this.value(types[name], value).symbol);
    const worded = names.filter((name) => this.rules.types[types[name]] && values.get(name).length <= SHAPES.length);
    const fewest = worded.reverse().sort((a, b) => values.get(a).length - values.get(b).length)[0];
    const known = (name) => (names.includes(name) ? name : undefined);
    const suit = names.length > 1 ? (worded.find(hasLook) ?? fewest) : undefined;
    const colour = known(given.colour) ?? suit ?? names[0];
    const mark = known(given.symbol) ?? (names.length > 1 && worded.includes(colour) ? colour : undefined);
    // A shape of our own choosing needs its word beside it.
    const footnote = mark && !hasLook(mark) && !given.symbol && !given.text ? mark : undefined;
    const holes = names.filter((name) => name !== mark).map((name) => `{${name}}`);
    const text = String(given.text ?? holes.join(" "));
    const printed = names.filter((name) => [...text.matchAll(/\{\s*(\w+)\s*\}/g)].some((hole) => hole[1] === name));
    const filled = given.filled ?? (colour !== undefined && values.get(colour).some(isColour));
    const isGiven = given.text !== undefined;
    return {
      isGiven,
      shape: given.shape ?? (given.edges ? "tile" : "card"),
      colour,
      symbol: mark,
      text,
      footnote,
      printed,
      filled,
      values,
    };
  }
}
