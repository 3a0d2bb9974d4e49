// A click is lost if its button moves, or is drawn again, between the press and the release. So the
// page holds still for that long.

const PRESSABLE = "button, a, summary, label, input"; // a select's list swallows the release
const RELEASES = ["pointerup", "pointercancel", "contextmenu"];

let released = Promise.resolve();
let release;

export const whenReleased = () => released;

export function setUp() {
  addEventListener("pointerdown", ({ target }) => {
    release?.();
    if (target.closest(PRESSABLE)) released = new Promise((resolve) => (release = resolve));
  });
  // The click comes just after the release.
  for (const type of [...RELEASES, "blur"])
    addEventListener(type, () => release && setTimeout(release));
}
