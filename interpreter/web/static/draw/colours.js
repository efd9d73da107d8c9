// The named colours, and the shades that make any colour readable.

const NAMED = new Map(
  Object.entries({
    red: "#d9413a",
    orange: "#f08a2c",
    yellow: "#f5cd3a",
    green: "#3f9e50",
    teal: "#22a5a0",
    blue: "#3577d4",
    purple: "#8d5bc9",
    pink: "#e86fae",
    brown: "#8a5a36",
    black: "#23262d",
    grey: "#8c939c",
    gray: "#8c939c",
    white: "#f6f4ee",
    sand: "#e6d5a8",
    water: "#7db3cf",
    rainbow: "#8d5bc9",
  }),
);
const RAINBOW = "linear-gradient(150deg, #d9413a 5%, #d98a1c 30%, #3f9e50 52%, #3577d4 74%, #8d5bc9 95%)";

export const SEAT_COLOURS = ["#f5b73a", "#5fb2f2", "#f2766e", "#b995f0", "#7fd48a", "#f29ccb", "#5fd6cf", "#d8d2c4"];
export const SERIES = ["red", "blue", "green", "orange", "purple", "teal", "pink", "brown", "grey", "black"];

export function isColour(name) {
  return NAMED.has(name);
}

function channels(colour) {
  const digits = (NAMED.get(colour) ?? colour).slice(1);
  const full = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  return [0, 2, 4].map((at) => Number.parseInt(full.slice(at, at + 2), 16));
}

function lightness([red, green, blue]) {
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

/** The colour at a fraction of the way from blue round to red. */
export function along(fraction) {
  const hue = (225 - fraction * 290 + 360) % 360;
  const channel = (offset) => {
    const k = (offset + hue / 30) % 12;
    return 255 * (0.5 - 0.32 * Math.max(-1, Math.min(k - 3, 9 - k, 1)));
  };
  const rgb = [0, 8, 4].map(channel);
  const dimmed = rgb.map((each) => Math.round(each * Math.min(1, 0.54 / lightness(rgb))));
  return `#${dimmed.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

/** CSS variables: --tint is the colour, --fill a background, --on its text, --ink is for paper and --glow for felt. */
export function shades(colour) {
  if (!colour) return {};
  const rgb = channels(colour);
  const light = lightness(rgb);
  const css = (change) => `rgb(${rgb.map((each) => Math.round(change(each))).join(" ")})`;
  const tint = css((each) => each);
  return {
    "--tint": tint,
    "--fill": colour === "rainbow" ? RAINBOW : tint,
    "--on": light > 0.58 ? "#20242b" : "#fff",
    "--ink": css((each) => each * Math.min(1, 0.45 / light)),
    "--glow": css((each) => each + (255 - each) * Math.max(0, (0.62 - light) / (1.01 - light))),
  };
}
