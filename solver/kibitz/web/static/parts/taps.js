// The second tap of a double tap is dropped, wherever it lands: by then the next move may lie under the finger.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

export function dropSecondTaps() {
  let first = null;
  function check(event) {
    if (!event.detail) return; // It came from the keyboard.
    const isSoon = first && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
    if (isSoon && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_PIXELS) {
      event.stopPropagation();
      event.preventDefault();
      first = event;
    } else {
      first = event.target.closest("[data-once]") ? event : null;
    }
  }
  document.addEventListener("click", check, true);
}
