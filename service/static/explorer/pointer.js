// A click is lost if its button moves, or is drawn again, between the press and the release. So the
// page holds still for that long. And when a tap puts its part of the page away, a quick second tap
// is not meant for whatever has come in its place.

const PRESSABLE = "button, a, summary, label, input"; // a select's list swallows the release
const RELEASES = ["pointerup", "pointercancel", "contextmenu"];
const SECOND_TAP = { ms: 1000, pixels: 24 };

let lastTap;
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
  addEventListener("click", dropSecondTap, { capture: true });
}

function dropSecondTap(event) {
  if (event.detail === 0) return; // a key was pressed
  const tap = { x: event.clientX, y: event.clientY, time: Date.now() };
  const isSecond =
    lastTap?.part?.hidden &&
    tap.time - lastTap.time < SECOND_TAP.ms &&
    Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SECOND_TAP.pixels;
  if (isSecond) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { ...tap, part: event.target.closest("[data-part]") };
  }
}
