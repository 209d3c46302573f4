// Seeded sequences of things to do to the model.

const PIECES = ["bo$2bo$3o!", "b2o$2o$bo!", "3o!", "bo2bo$o$o3bo$4o!"];

/**
 * Yields [method, argument, how] for things that can be done to the model as it is at each moment. Where
 * there are several ways to do one, `how` is a number to choose by.
 */
export function* randomActions(model, seed, count) {
  let state = seed;
  const below = (n) => {
    state = (state * 48271 + 11) % 2147483647;
    return (state >> 4) % n;
  };
  const pick = (list) => list[below(list.length)];
  const spot = () => ({ x: below(13) - 6, y: below(13) - 6 });
  const turn = () => ({ way: pick(["right", "left", "flip-x", "flip-y"]) });
  const nudge = () =>
    pick([
      { dx: 1, dy: 0 },
      { dx: -1, dy: 0 },
      { dx: 0, dy: 1 },
      { dx: 0, dy: -1 },
    ]);
  const drag = () => ({ dx: pick([-3, -1, 2]), dy: below(5) - 2 });
  const always = [
    [3, "step", () => ({ by: pick([1, 1, -1]) })],
    [1, "go", () => ({ generation: below(9) })],
    [1, "reset"],
    [3, "undo"],
    [1, "redo"],
  ];
  const withNoPiece = [
    [3, "draw", () => ({ ...spot(), length: 1 + below(5), state: 1 })],
    [1, "draw", () => ({ ...spot(), length: 1 + below(8), state: 0 })],
    [6, "paste", () => ({ text: pick(PIECES), ...spot() })],
    [1, "rule", () => ({ rule: pick(["B3/S23", "B36/S23", "B37/S23"]) })],
    [
      4,
      "select",
      () => ({ x: -below(7), y: -below(7), width: 4 + below(7), height: 4 + below(7) }),
    ],
  ];
  const onSelection = [
    [1, "delete"],
    [1, "deselect"],
    [4, "turn", turn],
    [6, "nudge", nudge],
    [3, "move", drag],
    [3, "lift"],
    [2, "cutAndPaste", spot],
  ];
  const onPiece = [
    [4, "hover", spot],
    [4, "turn", turn],
    [3, "nudge", nudge],
    [2, "drag", drag],
    [2, "stamp"],
    [7, "put"],
    [1, "discard"],
  ];
  const inReach = (...numbers) => numbers.every((number) => Math.abs(number) < 11);
  const choices = () => {
    const { piece, selected, cells, state } = model;
    if (piece && !inReach(...piece.middle)) return [[1, "discard"]];
    if (piece)
      return [...always, ...onPiece, ...(model.nextPhase.length > 0 ? [[2, "phase"]] : [])];
    if (cells.length > 90) return [[1, "clear"]];
    const workable = selected.length > 0 && inReach(state.selection.x, state.selection.y);
    return [...always, ...withNoPiece, ...(workable ? onSelection : [])];
  };
  for (let i = 0; i < count; i++) {
    const [, name, argument] = pick(choices().flatMap((choice) => Array(choice[0]).fill(choice)));
    yield [name, argument?.(), below(12)];
  }
}
