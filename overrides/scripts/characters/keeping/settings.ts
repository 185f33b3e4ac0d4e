/** What a backup holds besides records: the GM screen, and each game's options. */

import { isObject, type JsonObject } from "../../common/json";
import { storedNames } from "../../common/stored";
import { gameOptions } from "../../forms/game-options";
import { changeScreen, type Pin, savedScreen } from "../../reading/pins";
import type { Settings } from "./files";

const OPTIONS = "options/";

export function settingsHere(): Settings {
  const games = storedNames(OPTIONS).filter((game) => !gameOptions(game).isEmpty);
  const screen = savedScreen();
  return {
    pins: typeof screen === "string" ? [] : (screen.pins as unknown as JsonObject[]),
    options: Object.fromEntries(games.map((game) => [game, gameOptions(game).value])),
  };
}

/** Only what this device has not got. What is set here was set later, so it stays. */
export function newsIn({ pins, options }: Settings): Settings {
  const here = settingsHere();
  const unset = Object.entries(options).flatMap(([game, values]) => {
    const left = Object.entries(values).filter(([id]) => !Object.hasOwn(gameOptions(game).value, id));
    return left.length > 0 ? [[game, Object.fromEntries(left)]] : [];
  });
  return {
    pins: pins.filter((pin) => isObject(pin) && !here.pins.some(({ entry }) => entry === pin.entry)),
    options: Object.fromEntries(unset),
  };
}

export function takeSettings(settings: Settings): void {
  const { pins, options } = newsIn(settings);
  const once = new Map(pins.map((pin) => [pin.entry, pin as unknown as Pin]));
  if (once.size > 0) changeScreen((screen) => void screen.pins.push(...once.values()));
  for (const [game, values] of Object.entries(options)) {
    gameOptions(game).value = { ...values, ...gameOptions(game).value };
  }
}
